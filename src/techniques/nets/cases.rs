//! What the trails prove: that an assumption is wrong, or that a claim holds in every case.

use super::deduction::{Deduction, LeastDeductions, Split};
use super::graph::{CELL, Graph, Remaining};
use super::trail::{Trail, place_of};
use crate::techniques::finding::Claim;
use crate::techniques::marks::Numbers;

/// The assumptions that are worth following.
///
/// A candidate is assumed false only if that makes two others true at once. The Explainer tries
/// each, but the same follows from assuming that a rival is true, and the net is seldom larger.
pub(super) fn assumptions<const WORDS: usize>(
    graph: &Graph<WORDS>,
    remaining: &Remaining<WORDS>,
) -> impl Iterator<Item = Claim> {
    remaining.open.iter().flat_map(move |number| {
        let needs = graph.vertex(number).needs.into_iter();
        let strong_links = needs.filter(|&need| remaining.count(need.into()) == 2).count();
        let candidate = graph.candidate(number);
        let denial = (strong_links > 1).then_some(Claim::off(candidate));
        [Claim::on(candidate)].into_iter().chain(denial)
    })
}

/// The least deduction of each conclusion, least first. The `trails` are in the order of
/// [`place_of`], and those that were not followed are empty.
pub(super) fn compare<const WORDS: usize>(
    graph: &Graph<WORDS>,
    remaining: &Remaining<WORDS>,
    trails: &mut [Trail<WORDS>],
) -> Vec<Deduction> {
    let least = LeastDeductions::default();
    let mut comparison = Comparison { graph, remaining, trails, least };
    for number in remaining.open.iter() {
        let (candidate, place) = (graph.candidate(number), 2 * usize::from(number));
        comparison.refute(Claim::on(candidate), place);
        comparison.refute(Claim::off(candidate), place + 1);
        // In a bivalue cell, these two cases are the cell's own.
        if remaining.count(graph.vertex(number).needs[CELL].into()) > 2 {
            comparison.meet(|| [place, place + 1].into_iter(), || Split::Either(candidate));
        }
    }
    for need in remaining.needs::<2, 9>() {
        let cases = || graph.in_slots(need, remaining.slots[need]);
        let places = || cases().map(|number| 2 * usize::from(number));
        comparison.meet(places, || Split::on(need, graph, remaining));
    }
    comparison.least.sorted()
}

struct Comparison<'a, const WORDS: usize> {
    graph: &'a Graph<WORDS>,
    remaining: &'a Remaining<WORDS>,
    trails: &'a mut [Trail<WORDS>],
    least: LeastDeductions,
}

impl<const WORDS: usize> Comparison<'_, WORDS> {
    fn refute(&mut self, assumption: Claim, place: usize) {
        let trail = &mut self.trails[place];
        if let Some(clash) = trail.clash {
            trail.measure(self.graph, self.remaining);
            let size = trail.clash_size(clash, self.remaining);
            self.least.offer(Deduction::refuting(assumption, size));
        }
    }

    /// Concludes what the trails at `places` have in common.
    fn meet<I: Iterator<Item = usize>>(
        &mut self,
        places: impl Fn() -> I,
        split: impl FnOnce() -> Split,
    ) {
        let [mut all_true, mut all_false] = [self.remaining.open; 2];
        for place in places() {
            all_true = all_true & self.trails[place].made_true;
            all_false = all_false & self.trails[place].made_false;
        }
        if (all_true | all_false).is_empty() {
            return;
        }
        for place in places() {
            self.trails[place].measure(self.graph, self.remaining);
        }
        let split = split();
        for number in (all_true | all_false).iter() {
            let is_true = all_true.contains(number);
            let size = places().map(|place| self.trails[place].size(number, is_true)).sum();
            let conclusion = Claim { candidate: self.graph.candidate(number), is_true };
            self.least.offer(Deduction { size, split, conclusion });
        }
    }
}

/// Every candidate, open or not, that a deduction from these `trails` rests on.
pub(super) fn support<const WORDS: usize>(
    graph: &Graph<WORDS>,
    remaining: &Remaining<WORDS>,
    trails: &[Trail<WORDS>],
    deduction: &Deduction,
) -> Numbers<WORDS> {
    deduction.split.assumptions(graph, remaining).fold(Numbers::EMPTY, |all, assumption| {
        let trail = &trails[place_of(assumption, graph)];
        match (deduction.split, trail.clash) {
            (Split::Wrong(_), Some(clash)) => {
                let [on, off] = trail.clash_supports(clash);
                on | off
            }
            _ => all | trail.support(graph.number(deduction.conclusion.candidate)),
        }
    })
}
