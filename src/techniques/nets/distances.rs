//! Chains along the strong links as they stand, from all candidates at once.
//!
//! Layer `k` holds, for each candidate, the set of those that it makes false by chains of at most
//! `k` strong links. Such a chain has `2k + 2` claims. One pass over the links adds a layer.
//!
//! `chains::reach` makes the same pass, but keeps no layers and stops at the shortest chain. Cases
//! need every chain's length, and must work inside an assumption.

use super::deduction::{Deduction, LeastDeductions, Split};
use super::graph::{CELL, Graph, Remaining};
use crate::techniques::finding::Claim;
use crate::techniques::marks::Numbers;
use crate::vector::Cpu;

/// One strong link of a chain: `off` is false, so only `on` can meet `need`.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub off: u16,
    pub on: u16,
    pub need: u16,
}

pub(super) struct Distances<'a, const WORDS: usize> {
    graph: &'a Graph<WORDS>,
    remaining: &'a Remaining<WORDS>,
    /// Every strong link, both ways round.
    hops: Vec<Hop>,
    /// The layers one after another, each with a set for every candidate.
    layers: Vec<Numbers<WORDS>>,
}

impl<'a, const WORDS: usize> Distances<'a, WORDS> {
    pub fn new(graph: &'a Graph<WORDS>, remaining: &'a Remaining<WORDS>) -> Self {
        let mut hops = Vec::with_capacity(256);
        for need in remaining.needs::<2, 2>() {
            let slots = remaining.slots[need];
            let [a, b] = [slots, slots & (slots - 1)].map(|slots| graph.first_in(need, slots));
            let need = need as u16;
            hops.extend([Hop { off: a, on: b, need }, Hop { off: b, on: a, need }]);
        }
        let mut layers = Vec::with_capacity(12 * graph.len());
        let rivals = |number| graph.vertex(number).rivals & remaining.open;
        layers.extend((0..graph.len() as u16).map(rivals));
        let mut distances = Distances { graph, remaining, hops, layers };
        Cpu::best().vectorised(
            #[inline(always)]
            || while distances.lengthen() {},
        );
        distances
    }

    /// Adds a layer, unless no chain would get any further.
    #[inline(always)]
    fn lengthen(&mut self) -> bool {
        let (size, end) = (self.graph.len(), self.layers.len());
        self.layers.extend_from_within(end - size..);
        let (layers, next) = self.layers.split_at_mut(end);
        let (earlier, last) = layers.split_at(end - size);
        let before_last = &earlier[earlier.len().saturating_sub(size)..];
        let mut has_grown = false;
        for hop in &self.hops {
            let reached = last[usize::from(hop.on)];
            if before_last.get(usize::from(hop.on)) != Some(&reached) {
                has_grown = true;
                for &cause in self.graph.rivals(hop.off) {
                    next[usize::from(cause)] = next[usize::from(cause)] | reached;
                }
            }
        }
        if !has_grown {
            self.layers.truncate(end);
        }
        has_grown
    }

    fn layers(&self) -> impl Iterator<Item = &[Numbers<WORDS>]> {
        self.layers.chunks_exact(self.graph.len())
    }

    fn last_layer(&self) -> &[Numbers<WORDS>] {
        &self.layers[self.layers.len() - self.graph.len()..]
    }

    /// The fewest strong links by which `from` makes `to` false.
    fn distance(&self, from: u16, to: u16) -> Option<usize> {
        let is_reached = |layer: &[Numbers<WORDS>]| layer[usize::from(from)].contains(to);
        is_reached(self.last_layer()).then(|| self.layers().position(is_reached))?
    }

    /// The strong links that start at `off`.
    fn hops_from(&self, off: u16) -> impl Iterator<Item = Hop> {
        let vertex = self.graph.vertex(off);
        let strong = vertex.needs.into_iter().zip(vertex.bits);
        strong.filter(|&(need, _)| self.remaining.count(need.into()) == 2).map(
            move |(need, bit)| {
                let on =
                    self.graph.first_in(need.into(), self.remaining.slots[usize::from(need)] ^ bit);
                Hop { off, on, need }
            },
        )
    }

    /// The last link of the shortest chain by which `from` makes `to` true, and how many come
    /// before it.
    fn last_hop(&self, from: u16, to: u16) -> Option<(usize, Hop)> {
        let reversed = self.hops_from(to).map(|hop| Hop { off: hop.on, on: to, ..hop });
        let reached = reversed.filter_map(|hop| Some((self.distance(from, hop.off)?, hop)));
        reached.min_by_key(|&(distance, _)| distance)
    }

    /// The size of the shortest chain by which `from` makes `to` true.
    fn size_to_true(&self, from: u16, to: u16) -> Option<usize> {
        if from == to { Some(1) } else { Some(2 * self.last_hop(from, to)?.0 + 3) }
    }

    /// The first link of the shortest chain by which `number`, if false, makes itself true, and
    /// that chain's size.
    fn first_hop(&self, number: u16) -> Option<(usize, Hop)> {
        let sized = |hop: Hop| Some((1 + self.size_to_true(hop.on, number)?, hop));
        self.hops_from(number).filter_map(sized).min_by_key(|&(size, _)| size)
    }

    /// The forcing chains: each claim that leads to its own opposite.
    pub fn single_chains(&self) -> Vec<Deduction> {
        let mut found = Vec::new();
        let mut refuted = Numbers::<WORDS>::EMPTY;
        for number in self.remaining.open.iter() {
            if let Some(distance) = self.distance(number, number) {
                let claim = Claim::on(self.graph.candidate(number));
                found.push(Deduction::refuting(claim, 2 * distance + 2));
                refuted = refuted | Numbers::only(number);
            }
        }
        // A chain that makes a candidate true also refutes each of its rivals.
        let open = self.remaining.open;
        let may_be_forced = |&number: &u16| {
            !found.is_empty() && ((self.graph.vertex(number).rivals & open) - refuted).is_empty()
        };
        let forced = Vec::from_iter(open.iter().filter(may_be_forced).filter_map(|number| {
            let claim = Claim::off(self.graph.candidate(number));
            Some(Deduction::refuting(claim, self.first_hop(number)?.0))
        }));
        found.extend(forced);
        found.sort_unstable();
        found
    }

    /// The cell and region forcing chains, least first. Unless `wants_all`, only the first is sure
    /// to be there.
    pub fn multiple_chains(&self, wants_all: bool) -> Vec<Deduction> {
        let mut needs = Vec::from_iter(
            self.remaining
                .needs::<3, 9>()
                .filter(|&need| !self.common(need, self.last_layer()).is_empty())
                .filter(|&need| self.is_split(need))
                .map(|need| (need, Numbers::EMPTY)),
        );
        let mut least = LeastDeductions::default();
        let mut limit = usize::MAX;
        for (distance, layer) in self.layers().enumerate() {
            needs.retain(|&(need, _)| 2 * distance + 2 * self.remaining.count(need) <= limit);
            for (need, done) in &mut needs {
                let common = self.common(*need, layer);
                for target in (common - *done).iter() {
                    self.conclude(*need, target, &mut |deduction| {
                        limit = if wants_all { limit } else { limit.min(deduction.size) };
                        if deduction.size <= limit {
                            least.offer(deduction);
                        }
                    });
                }
                *done = common;
            }
        }
        least.sorted()
    }

    /// The Explainer passes over a region whose first place is in a bivalue cell.
    fn is_split(&self, need: usize) -> bool {
        let first = self.graph.first_in(need, self.remaining.slots[need]);
        self.remaining.count(self.graph.vertex(first).needs[CELL].into()) > 2
    }

    fn cases(&self, need: usize) -> impl Iterator<Item = u16> {
        self.graph.in_slots(need, self.remaining.slots[need])
    }

    /// What every candidate of `need` makes false.
    fn common(&self, need: usize, layer: &[Numbers<WORDS>]) -> Numbers<WORDS> {
        self.cases(need).fold(self.remaining.open, |all, case| all & layer[usize::from(case)])
    }

    /// Every case of `need` makes `target` false, and may make one of its strong partners true.
    fn conclude(&self, need: usize, target: u16, visit: &mut impl FnMut(Deduction)) {
        let split = Split::on(need, self.graph, self.remaining);
        let mut offer = |size: Option<usize>, conclusion| {
            size.into_iter().for_each(|size| visit(Deduction { size, split, conclusion }));
        };
        let sizes = self.cases(need).map(|case| Some(2 * self.distance(case, target)? + 2));
        offer(sizes.sum(), Claim::off(self.graph.candidate(target)));
        for Hop { on, .. } in self.hops_from(target) {
            let sizes = self.cases(need).map(|case| self.size_to_true(case, on));
            offer(sizes.sum(), Claim::on(self.graph.candidate(on)));
        }
    }

    /// The strong links of the shortest chain from `start` to `end`, which must exist.
    pub fn route(&self, start: Claim, end: Claim) -> Vec<Hop> {
        const EXISTS: &str = "the chain was found before it was traced";
        let [mut from, mut to] = [start, end].map(|claim| self.graph.number(claim.candidate));
        let mut route = Vec::new();
        if !start.is_true {
            route.push(self.first_hop(from).expect(EXISTS).1);
            from = route[0].on;
        }
        if end.is_true && from == to {
            return route;
        }
        let last = end.is_true.then(|| self.last_hop(from, to).expect(EXISTS).1);
        to = last.map_or(to, |hop| hop.off);
        for distance in (0..self.distance(from, to).expect(EXISTS)).rev() {
            let layer = &self.layers[distance * self.graph.len()..];
            let falsified = self.graph.rivals(from).iter().copied();
            let mut hops = falsified
                .filter(|&off| self.remaining.open.contains(off))
                .flat_map(|off| self.hops_from(off));
            let hop = hops.find(|hop| layer[usize::from(hop.on)].contains(to)).expect(EXISTS);
            route.push(hop);
            from = hop.on;
        }
        route.extend(last);
        route
    }

    /// Every candidate, open or not, of the needs that a deduction uses.
    pub fn support(&self, deduction: &Deduction) -> Numbers<WORDS> {
        let starts = deduction.split.assumptions(self.graph, self.remaining);
        let hops = starts.flat_map(|start| self.route(start, deduction.conclusion));
        hops.fold(Numbers::EMPTY, |all, hop| all | self.graph.members[usize::from(hop.need)])
    }
}
