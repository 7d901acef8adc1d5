//! Level zero: applying a rule until nothing changes, the cheapest deductions first.

use super::finder::Finder;
use crate::planes::geometry::{CandidatePlanes, Contradiction, Plane, PlaneSet, State, spots};
use crate::planes::rule::{ANY_SIZE, LadderRule, Strength};
use crate::planes::tables::{View, short_base};
use crate::progress::{Cancelled, Watcher};
use crate::vector::Cpu;

/// Why a closure ended early.
pub(crate) enum Stop {
    Contradiction,
    Cancelled,
}

impl From<Contradiction> for Stop {
    fn from(_: Contradiction) -> Stop {
        Stop::Contradiction
    }
}

impl From<Cancelled> for Stop {
    fn from(_: Cancelled) -> Stop {
        Stop::Cancelled
    }
}

/// Where the round of one rule's sets has got to.
#[derive(Default)]
struct Round {
    /// Going on from here, instead of from the first set, gives every set its turn.
    next: usize,
    /// For each set, the last view in which all its candidates had a witness.
    settled: Vec<View>,
}

/// Closes states of one puzzle.
pub(crate) struct LevelZero<'a> {
    pub finder: Finder<'a>,
    pub all_triples: bool,
    rounds: [Round; 5],
}

impl<'a> LevelZero<'a> {
    pub fn new(cpu: Cpu, all_triples: bool, watcher: Watcher<'a>) -> LevelZero<'a> {
        LevelZero { finder: Finder::new(cpu, watcher), all_triples, rounds: Default::default() }
    }

    /// Closes `state` under `strength`, and tells whether it is free of contradiction. The
    /// `trusted` candidates must each be in some solution of the state.
    pub fn close(
        &mut self,
        state: &mut State,
        strength: Strength,
        trusted: &CandidatePlanes,
    ) -> Result<bool, Cancelled> {
        match self.deduce(state, strength, trusted) {
            Ok(()) => Ok(true),
            Err(Stop::Contradiction) => Ok(false),
            Err(Stop::Cancelled) => Err(Cancelled),
        }
    }

    fn deduce(
        &mut self,
        state: &mut State,
        strength: Strength,
        trusted: &CandidatePlanes,
    ) -> Result<(), Stop> {
        let quick_limit = strength.quick().limit;
        'changed: loop {
            state.place_singles()?;
            if state.is_solved() || strength.rule == LadderRule::Singles {
                return Ok(());
            }
            while let Some(plane) = state.take_stale_plane(quick_limit) {
                if self.clear_plane(state, plane, quick_limit, trusted)? {
                    continue 'changed;
                }
            }
            for stage in strength.slow_stages() {
                if self.try_sets(state, stage, trusted)? {
                    continue 'changed;
                }
            }
            return Ok(());
        }
    }

    /// Removes the targets of all of a plane's patterns, and tells whether there were any.
    fn clear_plane(
        &mut self,
        state: &mut State,
        plane: Plane,
        limit: usize,
        trusted: &CandidatePlanes,
    ) -> Result<bool, Stop> {
        let live = state.square(plane);
        let suspects = match self.finder.tables.update(plane, live) {
            Some(support) => live & !support,
            None => {
                let set = &PlaneSet::added_by(LadderRule::Planes, false)[plane.index()];
                self.finder.unsupported(set, state, None, trusted)?[0]
            }
        };
        if limit == ANY_SIZE {
            if suspects == live {
                return Err(Stop::Contradiction);
            }
            state.remove_square(plane, suspects);
            state.mark_cleared(plane);
        } else {
            for spot in spots(suspects) {
                if short_base(plane, state.square(plane), spot, limit).is_some() {
                    state.remove(plane.candidate(spot));
                }
            }
        }
        Ok(state.square(plane) != live)
    }

    /// Tries the sets that a rule adds until one removes something, and tells whether one did.
    fn try_sets(
        &mut self,
        state: &mut State,
        strength: Strength,
        trusted: &CandidatePlanes,
    ) -> Result<bool, Stop> {
        let sets = PlaneSet::added_by(strength.rule, self.all_triples);
        let round = &mut self.rounds[strength.rule as usize];
        round.settled.resize(sets.len(), View::default());
        for index in (round.next..sets.len()).chain(0..round.next) {
            let set = &sets[index];
            let view = View::of(set, state);
            if view == Some(round.settled[index]) {
                continue;
            }
            let unsupported = self.finder.unsupported(set, state, view.as_ref(), trusted)?;
            if unsupported == [0; 3] {
                round.settled[index] = view.unwrap_or_default();
                continue;
            }
            if strength.limit == ANY_SIZE {
                for (&plane, square) in set.planes.iter().zip(unsupported) {
                    state.remove_square(plane, square);
                }
            } else if let Some((target, _)) =
                self.finder.eliminate(set, state, unsupported, strength.limit)?
            {
                state.remove(target);
            } else {
                continue;
            }
            round.next = index;
            return Ok(true);
        }
        Ok(false)
    }
}
