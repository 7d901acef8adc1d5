//! Follows an assumption as far as the kind of net allows.
//!
//! The order is the Explainer's, since the first way to a claim is the one that counts: false
//! candidates are taken from a queue, and a harder pattern or net is tried only when the easier
//! ones are stuck.

use super::confinements::{self, Confinement};
use super::deduction::Deduction;
use super::distances::Distances;
use super::graph::{Graph, MET, Remaining};
use super::trail::{Cause, Event, Strike, Trail, place_of};
use super::{NetKind, cases};
use crate::techniques::finding::Claim;
use crate::techniques::marks::Numbers;

pub(super) struct Tracer<'a, const WORDS: usize> {
    graph: &'a Graph<WORDS>,
    /// A false candidate leaves `open` when it joins the queue, and its slots when it is taken.
    remaining: Remaining<WORDS>,
    queue: [u16; 1024],
    taken: usize,
    queued: usize,
    /// Memory for the patterns, and for the trails of nested nets.
    confinements: Vec<Confinement>,
    nested: Vec<Trail<WORDS>>,
}

impl<'a, const WORDS: usize> Tracer<'a, WORDS> {
    pub fn new(graph: &'a Graph<WORDS>) -> Self {
        Tracer {
            graph,
            remaining: graph.start.clone(),
            queue: [0; 1024],
            taken: 0,
            queued: 0,
            confinements: Vec::new(),
            nested: Vec::new(),
        }
    }

    /// Writes into `trail` what follows if `assumption` is made when `before` remains.
    pub fn follow(
        &mut self,
        assumption: Claim,
        before: &Remaining<WORDS>,
        kind: NetKind,
        trail: &mut Trail<WORDS>,
    ) {
        trail.clear();
        self.remaining.clone_from(before);
        (self.taken, self.queued) = (0, 0);
        let number = self.graph.number(assumption.candidate);
        if assumption.is_true {
            trail.events.push(Event::Assumed(number));
            self.make_true(number, trail);
        } else {
            trail.events.push(Event::Denied(number));
            self.make_false(Numbers::only(number));
        }
        loop {
            trail.clash = self.place_singles(trail);
            if trail.clash.is_some() || kind < NetKind::Patterns || !self.strike(kind, trail) {
                break;
            }
        }
        trail.made_false = before.open - self.remaining.open - trail.made_true;
    }

    #[inline(always)]
    fn make_true(&mut self, number: u16, trail: &mut Trail<WORDS>) {
        let vertex = self.graph.vertex(number);
        for need in vertex.needs {
            self.remaining.slots[usize::from(need)] |= MET;
        }
        // A rival that is already false is written too, and then overwritten: that needs no branch.
        let mut queued = self.queued;
        for &rival in self.graph.rivals(number) {
            self.queue[queued % 1024] = rival;
            queued += usize::from(self.remaining.open.contains(rival));
        }
        self.queued = queued;
        trail.made_true = trail.made_true | Numbers::only(number);
        self.remaining.open = self.remaining.open - vertex.rivals - Numbers::only(number);
    }

    fn make_false(&mut self, candidates: Numbers<WORDS>) {
        for number in candidates.iter() {
            self.queue[self.queued] = number;
            self.queued += 1;
        }
        self.remaining.open = self.remaining.open - candidates;
    }

    /// Empties the queue. Stops at a candidate that would be both true and false, and returns it.
    fn place_singles(&mut self, trail: &mut Trail<WORDS>) -> Option<u16> {
        while self.taken < self.queued {
            let vertex = self.graph.vertex(self.queue[self.taken % 1024]);
            self.taken += 1;
            let mut has_single = false;
            for (need, bit) in vertex.needs.into_iter().zip(vertex.bits) {
                let slots = &mut self.remaining.slots[usize::from(need)];
                *slots &= !bit;
                has_single |= *slots & slots.wrapping_sub(1) == 0;
            }
            if !has_single {
                continue;
            }
            for need in vertex.needs {
                let slots = self.remaining.slots[usize::from(need)];
                if slots.is_power_of_two() {
                    let number = self.graph.first_in(need.into(), slots);
                    trail.events.push(Event::Last { number, need });
                    if !self.remaining.open.contains(number) {
                        return Some(number);
                    }
                    self.make_true(number, trail);
                }
            }
        }
        None
    }

    /// Removes all that the easiest patterns or nested nets can. Returns whether there was
    /// anything.
    fn strike(&mut self, kind: NetKind, trail: &mut Trail<WORDS>) -> bool {
        let first = trail.strikes.len();
        let mut strikes = Strikes { open: self.remaining.open, all: &mut trail.strikes };
        self.confinements.clear();
        confinements::find(self.graph, &self.remaining, &mut self.confinements);
        for &confinement in &self.confinements {
            let [removed, premises] = confinement.effect(self.graph);
            strikes.add(removed, Cause::Pattern(confinement), || premises);
        }
        if self.confinements.is_empty() && kind > NetKind::Patterns {
            match kind {
                NetKind::Nets => self.strike_by_nets(&mut strikes),
                _ => self.strike_by_chains(kind, &mut strikes),
            }
        }
        for (place, strike) in trail.strikes.iter().enumerate().skip(first) {
            trail.events.push(Event::Struck(place as u16));
            self.make_false(strike.removed);
        }
        trail.strikes.len() > first
    }

    fn strike_by_chains(&self, kind: NetKind, strikes: &mut Strikes<WORDS>) {
        let distances = Distances::new(self.graph, &self.remaining);
        let mut deductions = distances.single_chains();
        if deductions.is_empty() && kind == NetKind::Cases {
            deductions = distances.multiple_chains(true);
        }
        for deduction in deductions {
            let cause = Cause::Links(deduction, self.remaining.open);
            let premises = || self.premises(&deduction, distances.support(&deduction));
            strikes.add(deduction.removed(self.graph), cause, premises);
        }
    }

    fn strike_by_nets(&mut self, strikes: &mut Strikes<WORDS>) {
        let (graph, remaining) = (self.graph, &self.remaining);
        self.nested.iter_mut().for_each(Trail::clear);
        self.nested.resize_with(2 * graph.len(), Trail::default);
        let mut tracer = Tracer::new(graph);
        for claim in cases::assumptions(graph, remaining) {
            let trail = &mut self.nested[place_of(claim, graph)];
            tracer.follow(claim, remaining, NetKind::Singles, trail);
        }
        for deduction in cases::compare(graph, remaining, &mut self.nested) {
            let cause = Cause::Singles(deduction, remaining.open);
            let support = || cases::support(graph, remaining, &self.nested, &deduction);
            strikes.add(deduction.removed(graph), cause, || self.premises(&deduction, support()));
        }
    }

    /// The candidates that the assumption had to remove for a nested deduction to hold.
    fn premises(&self, deduction: &Deduction, support: Numbers<WORDS>) -> Numbers<WORDS> {
        let cases = deduction.split.need().map(|need| self.graph.members[need.number()]);
        (support | cases.unwrap_or_default()) - self.remaining.open
    }
}

/// The strikes of a trail, while one round of them is added.
struct Strikes<'a, const WORDS: usize> {
    open: Numbers<WORDS>,
    all: &'a mut Vec<Strike<WORDS>>,
}

impl<const WORDS: usize> Strikes<'_, WORDS> {
    /// Adds a strike if it removes something new, and would not hold without the assumption.
    fn add(
        &mut self,
        removed: Numbers<WORDS>,
        cause: Cause<WORDS>,
        premises: impl FnOnce() -> Numbers<WORDS>,
    ) {
        let removed = removed & self.open;
        if removed.is_empty() {
            return;
        }
        let premises = premises();
        if !premises.is_empty() {
            self.open = self.open - removed;
            self.all.push(Strike { removed, premises, cause });
        }
    }
}
