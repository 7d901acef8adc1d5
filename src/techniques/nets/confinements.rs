//! The patterns that may be used inside an assumption.
//!
//! Pointing, claiming, pairs and X-wings are all one thing: the candidates of one or two *base*
//! needs lie within as many *cover* needs, whose other candidates are therefore false.

use super::graph::{BOX, CELL, COLUMN, Graph, Need, ROW, Remaining};
use crate::techniques::marks::Numbers;
use crate::techniques::technique::Technique::{self, *};

/// A pattern. One with a single base and cover has each twice.
#[derive(Clone, Copy)]
pub(super) struct Confinement {
    pub technique: Technique,
    pub bases: [u16; 2],
    pub covers: [u16; 2],
}

/// Each pattern with the kinds of its bases and covers. The Explainer takes all of the first group
/// that has any.
const GROUPS: [&[(Technique, usize, usize)]; 4] = [
    &[(Pointing, BOX, COLUMN), (Pointing, BOX, ROW), (Claiming, COLUMN, BOX), (Claiming, ROW, BOX)],
    &[(HiddenPair, BOX, CELL), (HiddenPair, COLUMN, CELL), (HiddenPair, ROW, CELL)],
    &[(NakedPair, CELL, BOX), (NakedPair, CELL, COLUMN), (NakedPair, CELL, ROW)],
    &[(XWing, COLUMN, ROW), (XWing, ROW, COLUMN)],
];

impl Confinement {
    /// The candidates that it rules out, and those that had to be false first.
    pub fn effect<const WORDS: usize>(self, graph: &Graph<WORDS>) -> [Numbers<WORDS>; 2] {
        let [bases, covers] = [self.bases, self.covers].map(|[first, second]| {
            graph.members[usize::from(first)] | graph.members[usize::from(second)]
        });
        [covers - bases, bases - covers]
    }
}

/// Adds the easiest patterns that an assumption has brought about, and that rule something out.
pub(super) fn find<const WORDS: usize>(
    graph: &Graph<WORDS>,
    remaining: &Remaining<WORDS>,
    found: &mut Vec<Confinement>,
) {
    let narrowed = [CELL, BOX, ROW, COLUMN].map(|kind| remaining.narrowed(kind, &graph.start));
    for group in GROUPS {
        for &(technique, base_kind, cover_kind) in group {
            let is_lock = matches!(technique, Pointing | Claiming);
            for position in narrowed[base_kind].iter() {
                let base = 81 * base_kind + usize::from(position);
                if !is_lock && remaining.count(base) > 2 {
                    continue;
                }
                let slots = remaining.slots[base];
                let ends = [slots, 1 << slots.ilog2()].map(|slots| graph.first_in(base, slots));
                let covers = ends.map(|end| graph.vertex(end).needs[cover_kind]);
                let second = match is_lock {
                    true => (covers[0] == covers[1]).then_some(base as u16),
                    false => twin(graph, remaining, base, covers[0].into()),
                };
                let Some(second) = second else { continue };
                let confinement = Confinement { technique, bases: [base as u16, second], covers };
                let [removed, premises] = confinement.effect(graph);
                let holds = !premises.is_empty() && (premises & remaining.open).is_empty();
                if holds && !(removed & remaining.open).is_empty() && is_sought(graph, confinement)
                {
                    found.push(confinement);
                }
            }
        }
        if !found.is_empty() {
            return;
        }
    }
}

/// Another need of the kind of `base`, with the same two slots, that crosses `cover` too.
fn twin<const WORDS: usize>(
    graph: &Graph<WORDS>,
    remaining: &Remaining<WORDS>,
    base: usize,
    cover: usize,
) -> Option<u16> {
    let crossing = graph.in_slots(cover, remaining.slots[cover]);
    crossing.map(|number| graph.vertex(number).needs[base / 81]).find(|&other| {
        usize::from(other) != base && remaining.slots[usize::from(other)] == remaining.slots[base]
    })
}

/// Whether the Explainer looks for this pattern in its house.
fn is_sought<const WORDS: usize>(graph: &Graph<WORDS>, confinement: Confinement) -> bool {
    match (confinement.technique, Need::numbered(confinement.bases[0].into())) {
        (HiddenPair, Need::Place(house, _)) => graph.mostly_empty.0 >> house.index() & 1 == 1,
        _ => true,
    }
}
