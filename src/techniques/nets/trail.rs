//! Everything that follows from one assumption, and what each claim of it rests on.

use super::confinements::Confinement;
use super::deduction::Deduction;
use super::graph::{Graph, Remaining};
use crate::techniques::finding::Claim;
use crate::techniques::marks::Numbers;
use crate::vector::Cpu;

/// One event of a trail. Each makes some candidates false, which are not listed.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// The assumption, that this candidate is true.
    Assumed(u16),
    /// The assumption, that this candidate is false.
    Denied(u16),
    /// The candidate is the last that can meet the need.
    Last { number: u16, need: u16 },
    /// The strike at this place of [`Trail::strikes`].
    Struck(u16),
}

/// Candidates that a pattern or a nested net makes false.
pub(super) struct Strike<const WORDS: usize> {
    pub removed: Numbers<WORDS>,
    /// The candidates that had to be false first.
    pub premises: Numbers<WORDS>,
    pub cause: Cause<WORDS>,
}

/// Why the candidates of a strike are false.
#[derive(Clone, Copy)]
pub(super) enum Cause<const WORDS: usize> {
    Pattern(Confinement),
    /// A deduction along strong links, when these candidates were open.
    Links(Deduction, Numbers<WORDS>),
    /// A deduction by singles, when these candidates were open.
    Singles(Deduction, Numbers<WORDS>),
}

/// What an event rests on.
#[derive(Clone, Copy)]
struct Support<const WORDS: usize> {
    /// The candidates that the event depends on, and the one that it makes true. Those that were
    /// false before the assumption are included, which is how a nested net finds its premises.
    candidates: Numbers<WORDS>,
    /// How many claims those are, with the claims of their nested nets.
    size: usize,
}

#[derive(Default)]
pub(super) struct Trail<const WORDS: usize> {
    pub made_true: Numbers<WORDS>,
    pub made_false: Numbers<WORDS>,
    pub events: Vec<Event>,
    pub strikes: Vec<Strike<WORDS>>,
    /// A candidate that the last event makes true, though it is false.
    pub clash: Option<u16>,
    /// By candidate: the first event that decides it. Empty until [`Trail::measure`].
    sources: Vec<u16>,
    /// By event.
    supports: Vec<Support<WORDS>>,
}

/// Trails are kept by their assumptions, in this order.
pub(super) fn place_of<const WORDS: usize>(claim: Claim, graph: &Graph<WORDS>) -> usize {
    2 * usize::from(graph.number(claim.candidate)) + usize::from(!claim.is_true)
}

impl<const WORDS: usize> Trail<WORDS> {
    /// Forgets the assumption, and keeps the memory.
    pub fn clear(&mut self) {
        (self.made_true, self.made_false, self.clash) = (Numbers::EMPTY, Numbers::EMPTY, None);
        self.events.clear();
        self.strikes.clear();
        self.supports.clear();
    }

    /// Works out what each event rests on. Most trails conclude nothing, and never need it.
    /// `before` is what remained when the assumption was made.
    pub fn measure(&mut self, graph: &Graph<WORDS>, before: &Remaining<WORDS>) {
        if self.supports.is_empty() {
            Cpu::best().vectorised(
                #[inline(always)]
                || self.add_supports(graph, before),
            );
        }
    }

    #[inline(always)]
    fn add_supports(&mut self, graph: &Graph<WORDS>, before: &Remaining<WORDS>) {
        self.sources.clear();
        self.sources.resize(graph.len(), u16::MAX);
        for index in 0..self.events.len() {
            let event = self.events[index];
            let candidates = self.support_of(event, graph, before);
            let mut decide = |number: u16| {
                let source = &mut self.sources[usize::from(number)];
                *source = (index as u16).min(*source);
            };
            let mut struck = Numbers::EMPTY;
            match event {
                Event::Denied(number) => decide(number),
                Event::Assumed(number) | Event::Last { number, .. } => {
                    decide(number);
                    graph.rivals(number).iter().copied().for_each(decide);
                }
                Event::Struck(place) => {
                    struck = self.strikes[usize::from(place)].removed;
                    struck.iter().for_each(decide);
                }
            }
            let size = (candidates & before.open).len() + self.nested_size(candidates | struck);
            self.supports.push(Support { candidates, size });
        }
    }

    #[inline(always)]
    fn support_of(
        &self,
        event: Event,
        graph: &Graph<WORDS>,
        before: &Remaining<WORDS>,
    ) -> Numbers<WORDS> {
        let add = |all, premise| all | self.support(premise);
        match event {
            Event::Assumed(number) => Numbers::only(number),
            Event::Denied(_) => Numbers::EMPTY,
            Event::Last { number, need } => {
                let need = usize::from(need);
                let others = before.slots[need] ^ graph.vertex(number).bits[need / 81];
                graph.in_slots(need, others).fold(graph.members[need], add)
            }
            Event::Struck(place) => {
                let premises = self.strikes[usize::from(place)].premises;
                premises.iter().fold(premises, add)
            }
        }
    }

    /// The claims of the nested nets that removed any of `candidates`.
    #[inline(always)]
    fn nested_size(&self, candidates: Numbers<WORDS>) -> usize {
        let size = |strike: &Strike<WORDS>| match strike.cause {
            Cause::Pattern(_) => 0,
            Cause::Links(deduction, _) | Cause::Singles(deduction, _) => {
                deduction.size * usize::from(!(strike.removed & candidates).is_empty())
            }
        };
        self.strikes.iter().map(size).sum()
    }

    /// The first event that decides a candidate.
    #[inline]
    pub fn source(&self, number: u16) -> usize {
        self.sources[usize::from(number)].into()
    }

    /// What a decided candidate rests on.
    #[inline]
    pub fn support(&self, number: u16) -> Numbers<WORDS> {
        self.supports[self.source(number)].candidates
    }

    /// How many claims it takes to decide a candidate.
    #[inline]
    pub fn size(&self, number: u16, is_true: bool) -> usize {
        self.supports[self.source(number)].size + usize::from(!is_true)
    }

    /// What the two sides of the clash rest on.
    pub fn clash_supports(&self, clash: u16) -> [Numbers<WORDS>; 2] {
        [self.supports[self.supports.len() - 1].candidates, self.support(clash)]
    }

    /// The Explainer counts the two sides of a clash apart, but a nested net only once.
    pub fn clash_size(&self, clash: u16, before: &Remaining<WORDS>) -> usize {
        let [on, off] = self.clash_supports(clash);
        (on & before.open).len() + (off & before.open).len() + 1 + self.nested_size(on | off)
    }
}
