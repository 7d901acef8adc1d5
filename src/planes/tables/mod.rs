//! The permutations of each single plane, listed once and then only filtered by `sieve`.
//! `join` combines the lists of several planes. `two_line` finds the short patterns of one.

mod join;
mod sieve;
mod two_line;

pub(crate) use join::{Joiner, View};
use sieve::Sieve;
pub(crate) use two_line::short_base;

use super::geometry::{Plane, Square, State, spots};
use crate::vector::Cpu;

/// A plane may have 9! permutations. Beyond this many, searching for witnesses beats listing.
const MOST_PERMUTATIONS: usize = 4096;

/// All the permutations of one plane that lie within `bounds`.
#[derive(Default)]
struct PermutationList {
    bounds: Square,
    permutations: Vec<Square>,
    /// The candidates that they use.
    support: Square,
}

impl PermutationList {
    fn covers(&self, live: Square) -> bool {
        live & !self.bounds == 0
    }

    /// Becomes the part of `wider` that lies within `live`.
    fn narrow(&mut self, cpu: Cpu, wider: &PermutationList, live: Square) {
        self.support =
            Sieve::avoiding(!live).sift(cpu, &wider.permutations, &mut self.permutations);
        self.bounds = live;
    }
}

/// Two tables for each plane: one for the state last seen, and one for the real state, from which
/// the trials of level one are sifted.
pub(crate) struct PlaneTables {
    pub cpu: Cpu,
    latest: [PermutationList; 36],
    before_trials: [PermutationList; 36],
    /// The fewest candidates with which each plane has had too many permutations. As many again
    /// are not worth another try.
    too_wide: [u32; 36],
    spare: PermutationList,
}

impl PlaneTables {
    pub fn new(cpu: Cpu) -> PlaneTables {
        let blank = || std::array::from_fn(|_| PermutationList::default());
        PlaneTables {
            cpu,
            latest: blank(),
            before_trials: blank(),
            too_wide: [81; 36],
            spare: PermutationList::default(),
        }
    }

    /// The permutations that the last successful [`PlaneTables::update`] of `plane` found.
    #[inline]
    pub fn permutations(&self, plane: Plane) -> &[Square] {
        &self.latest[plane.index()].permutations
    }

    /// Lists the permutations of `plane` within `live`, and returns the candidates they use.
    /// `None` if there are too many. `live` must come from a state that has no single.
    #[inline]
    pub fn update(&mut self, plane: Plane, live: Square) -> Option<Square> {
        let latest = &mut self.latest[plane.index()];
        let wider = &self.before_trials[plane.index()];
        if latest.covers(live) {
            if latest.support & !live != 0 {
                self.spare.narrow(self.cpu, latest, live);
                std::mem::swap(latest, &mut self.spare);
            }
        } else if wider.covers(live) {
            latest.narrow(self.cpu, wider, live);
        } else {
            self.list(plane, live)?;
        }
        Some(self.latest[plane.index()].support)
    }

    /// Prepares for many states that all lie within `state`.
    pub fn prepare_trials(&mut self, state: &State) {
        for plane in Plane::all() {
            let index = plane.index();
            let live = state.square(plane);
            if self.before_trials[index].bounds != live && self.update(plane, live).is_some() {
                self.before_trials[index].narrow(self.cpu, &self.latest[index], live);
            }
        }
    }

    /// Grows all permutations together, a field at a time.
    fn list(&mut self, plane: Plane, live: Square) -> Option<()> {
        if live.count_ones() >= self.too_wide[plane.index()] {
            return None;
        }
        let table = &mut self.latest[plane.index()];
        let (partial, longer) = (&mut table.permutations, &mut self.spare.permutations);
        table.bounds = 0;
        partial.clear();
        partial.reserve(64);
        // The fields with one candidate cannot clash, since the state has placed them.
        let fields: [Square; 9] = std::array::from_fn(|field| live & plane.lines()[field]);
        let placed =
            fields.iter().filter(|field| field.is_power_of_two()).fold(0, |all, f| all | f);
        partial.push(placed);
        table.support = placed;
        for field in fields.iter().filter(|field| !field.is_power_of_two()) {
            longer.clear();
            table.support = 0;
            for spot in spots(*field) {
                let compatible = Sieve::avoiding(plane.links()[spot]);
                table.support |= compatible.append(self.cpu, partial, 1 << spot, longer);
            }
            std::mem::swap(partial, longer);
            if partial.len() > MOST_PERMUTATIONS {
                self.too_wide[plane.index()] = live.count_ones();
                return None;
            }
        }
        scatter(partial);
        table.bounds = live;
        Some(())
    }
}

/// Neighbours in the list differ in only a few candidates. Moved apart, each next witness clears
/// more doubts.
fn scatter(list: &mut [Square]) {
    for index in 1..list.len() {
        let fraction = (index as u32).wrapping_mul(0x9e37_79b9);
        list.swap(index, ((u64::from(fraction) * index as u64) >> 32) as usize);
    }
}
