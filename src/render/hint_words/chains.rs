//! The words for forcing chains and cycles.

use super::phrases::{listed, removal};
use crate::board::CellSet;
use crate::render::words::joined;
use crate::techniques::{Claim, HintStep, Link, house_of_only};

pub(super) fn forcing(step: &HintStep) -> String {
    let start = step.evidence.links[0].from;
    let conclusion = match step.place.first() {
        Some(placed) => format!("{} is {}", placed.cell(), placed.digit()),
        None => removal(&step.eliminate),
    };
    let opposite = if start.is_true { "it is" } else { "it is not" };
    format!("{} But we assumed that {opposite}, so {conclusion}.", told(step))
}

pub(super) fn cycle(step: &HintStep) -> String {
    let start = step.evidence.links[0].from.candidate;
    format!(
        "{} That closes the cycle. If {} is not {}, the same links run backwards, and each of those \
         claims is reversed. Either way, {}, so {}.",
        told(step),
        start.cell(),
        start.digit(),
        listed(certainties(step), "and"),
        removal(&step.eliminate),
    )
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

/// The chain, with a sentence for each digit that it places.
fn told(step: &HintStep) -> String {
    let links = &step.evidence.links;
    let mut text = format!("If {}", claim(links[0].from));
    for (index, &link) in links.iter().enumerate() {
        let joint = match (index, link.to.is_true) {
            (0, _) => ", then",
            (_, true) => ", so",
            (_, false) => ". Then",
        };
        text += &format!("{joint} {}", claim(link.to));
        if link.to.is_true {
            text += &format!(" ({})", strong_link(step, link));
        }
    }
    text + "."
}

fn claim(Claim { candidate, is_true }: Claim) -> String {
    format!("{} is {}{}", candidate.cell(), if is_true { "" } else { "not " }, candidate.digit())
}

/// Why the link's second candidate is true if its first is false.
fn strong_link(step: &HintStep, Link { from, to }: Link) -> String {
    let cells = CellSet::from_iter([from.candidate.cell(), to.candidate.cell()]);
    match house_of_only(cells, step.places_of(to.candidate.digit())) {
        Some(house) => format!("the only other place in {house}"),
        None => "its only other candidate".into(),
    }
}
