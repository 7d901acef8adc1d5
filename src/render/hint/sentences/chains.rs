//! The words for forcing chains and cycles.

use super::phrases::{conclusion, removal, stated};
use crate::board::CellSet;
use crate::render::words::{joined, joined_clauses};
use crate::techniques::{HintStep, Link, house_of_only};

pub(super) fn forcing(step: &HintStep) -> Vec<String> {
    let start = step.evidence.links[0].from;
    let conclusion = conclusion(step);
    let opposite = if start.is_true { "it is" } else { "it is not" };
    sentences(step, format!("But we assumed that {opposite}, so {conclusion}."))
}

pub(super) fn cycle(step: &HintStep) -> Vec<String> {
    let start = step.evidence.links[0].from.candidate;
    let ending = format!(
        "That closes the cycle. If {} is not {}, the same links run backwards, and each of those \
         claims is reversed. Either way, {}, so {}.",
        start.cell(),
        start.digit(),
        joined_clauses(certainties(step), "and"),
        removal(&step.eliminate),
    );
    sentences(step, ending)
}

/// For each candidate that a cycle rules out: two cells that it sees, one of which has its digit.
fn certainties(step: &HintStep) -> Vec<String> {
    let mut clauses = Vec::new();
    for target in &step.eliminate {
        let rivals = [true, false].into_iter().filter_map(|is_true| {
            let mut claims = step.evidence.links.iter().map(|link| link.to);
            claims.find(|claim| claim.is_true == is_true && claim.candidate.is_linked_to(*target))
        });
        let cells: CellSet = rivals.map(|claim| claim.candidate.cell()).collect();
        let clause = format!("{} is {}", joined(cells, "or"), target.digit());
        if !clauses.contains(&clause) {
            clauses.push(clause);
        }
    }
    clauses
}

/// The chain, with a sentence for each digit that it places, and then the `ending`.
fn sentences(step: &HintStep, ending: String) -> Vec<String> {
    let links = &step.evidence.links;
    let sentence = |(index, links): (usize, &[Link])| {
        let opening = match index {
            0 => format!("If {}, then", stated(links[0].from)),
            _ => "Then".into(),
        };
        let clause = |&link: &Link| match link.to.is_true {
            true => format!("{} ({})", stated(link.to), strong_link(step, link)),
            false => stated(link.to),
        };
        format!("{opening} {}.", Vec::from_iter(links.iter().map(clause)).join(", so "))
    };
    let parts = links.split_inclusive(|link| link.to.is_true);
    parts.enumerate().map(sentence).chain([ending]).collect()
}

/// A short chain as one line, and a long one with a numbered line for each sentence but the ending.
pub(super) fn laid_out(mut sentences: Vec<String>) -> Vec<String> {
    const MOST_IN_A_LINE: usize = 5;

    if sentences.len() <= MOST_IN_A_LINE {
        return vec![sentences.join(" ")];
    }
    let ending = sentences.pop();
    let numbered = (1..).zip(sentences).map(|(number, text)| format!("{number}. {text}"));
    numbered.chain(ending).collect()
}

/// Why the link's second candidate is true if its first is false.
fn strong_link(step: &HintStep, Link { from, to }: Link) -> String {
    let cells = CellSet::from_iter([from.candidate.cell(), to.candidate.cell()]);
    match house_of_only(cells, step.places_of(to.candidate.digit())) {
        Some(house) => format!("the only other place in {house}"),
        None => "its only other candidate".into(),
    }
}
