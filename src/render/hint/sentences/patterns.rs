//! The words for singles, locked candidates, subsets, fish, wings and aligned exclusions.

use super::phrases::{houses, kind_of, removal, spelled};
use crate::board::{Candidate, Cell, CellSet, Digit, DigitSet, House};
use crate::render::words::{capitalised, joined, joined_clauses, with_article};
use crate::techniques::{HintStep, HouseSet, Subset, Technique};

pub(super) fn hidden_single(step: &HintStep, house: House) -> String {
    let (house, cell) = (capitalised(house), step.place[0].cell());
    let digit = with_article(step.place[0].digit());
    match step.technique {
        Technique::FullHouse => {
            format!("{house} needs only {digit}, and {cell} is its last empty cell.")
        }
        _ => format!("{house} needs {digit}, and {cell} is the only place left for it."),
    }
}

pub(super) fn naked_single(step: &HintStep) -> String {
    let (cell, digit) = (step.place[0].cell(), step.place[0].digit());
    format!("Every other digit is ruled out of {cell}, so it is {digit}.")
}

pub(super) fn locked(
    step: &HintStep,
    digit: Digit,
    base: House,
    cover: House,
    single_in: Option<House>,
) -> String {
    let places = joined(step.places_of(digit) & base.cells(), "or");
    let lock = format!(
        "In {base}, the {digit} can go only in {places}. Those cells are in {cover}, so the rest of \
         {cover} cannot hold {}",
        with_article(digit)
    );
    match single_in {
        Some(house) => format!("{lock}. {}", single_left(step, house)),
        None => format!("{lock}: {}.", removal(&step.eliminate)),
    }
}

pub(super) fn naked_subset(step: &HintStep, Subset { house, cells, digits }: Subset) -> String {
    format!(
        "In {house}, the {size} cells {} can hold only {}. They use up those {size} digits, so {}.",
        joined(cells, "and"),
        joined(digits, "and"),
        removal(&step.eliminate),
        size = spelled(cells.len()),
    )
}

pub(super) fn hidden_subset(step: &HintStep, Subset { house, cells, digits }: Subset) -> String {
    let subset = format!(
        "In {house}, the {size} digits {} can go only in {}. They fill those {size} cells",
        joined(digits, "and"),
        joined(cells, "and"),
        size = spelled(cells.len()),
    );
    match step.place.is_empty() {
        true => format!("{subset}, so {}.", removal(&step.eliminate)),
        false => format!("{subset}, so no other digit can go there. {}", single_left(step, house)),
    }
}

/// How a direct technique ends.
fn single_left(step: &HintStep, house: House) -> String {
    let (cell, digit) = (step.place[0].cell(), with_article(step.place[0].digit()));
    format!("That leaves {cell} as the only place for {digit} in {house}.")
}

pub(super) fn fish(step: &HintStep, digit: Digit, base: HouseSet, cover: HouseSet) -> String {
    format!(
        "In {}, the {digit} can go only in {}. So those {size} {} take the {digit}s of the {size} \
         {covers}, and the rest of those {covers} cannot hold one: {}.",
        houses(base),
        houses(cover),
        kind_of(base),
        removal(&step.eliminate),
        size = spelled(base.iter().count()),
        covers = kind_of(cover),
    )
}

pub(super) fn wing(step: &HintStep, pivot: Cell, pincers: [Cell; 2], digit: Digit) -> String {
    let case = |pincer: Cell| {
        let shared = step.digits_in(pincer) - digit.into();
        format!("If it is {shared}, then {pincer} is {digit}.")
    };
    let mut holders = CellSet::from_iter(pincers);
    if step.digits_in(pivot).contains(digit) {
        holders = holders | pivot.into();
    }
    format!(
        "The cell {pivot} is {}. {} {} So one of {} is {digit}, and no cell that sees {} can be: {}.",
        joined(step.digits_in(pivot), "or"),
        case(pincers[0]),
        case(pincers[1]),
        joined(holders, "and"),
        if holders.len() == 2 { "both" } else { "all three" },
        removal(&step.eliminate),
    )
}

pub(super) fn aligned_pair(step: &HintStep, pair: [Cell; 2], excluders: CellSet) -> String {
    let mut sentences = vec![format!("Take {} and {} together.", pair[0], pair[1])];
    for target in &step.eliminate {
        let (cell, digit) = (target.cell(), target.digit());
        let partner = if cell == pair[0] { pair[1] } else { pair[0] };
        let objection = |other: Digit| {
            let both = DigitSet::from_iter([digit, other]);
            match excluders.iter().find(|&excluder| step.digits_in(excluder) == both) {
                Some(excluder) => format!("{other} would leave nothing for {excluder}"),
                None => format!("{other} would repeat it"),
            }
        };
        let objections = joined_clauses(step.digits_in(partner).iter().map(objection), "and");
        sentences
            .push(format!("If {cell} is {digit}, then no digit fits {partner}: {objections}."));
    }
    format!("{} So {}.", sentences.join(" "), removal(&step.eliminate))
}

/// A line for each digit that is ruled out, and under it one for each digit of the first partner.
pub(super) fn aligned_triple(
    step: &HintStep,
    triple: [Cell; 3],
    excluders: CellSet,
) -> Vec<String> {
    let with_digits = |cell: Cell| format!("{cell} ({})", joined(step.digits_in(cell), "or"));
    let mut lines = vec![format!(
        "Take {} together. They all see {}.",
        joined(triple, "and"),
        joined(excluders.iter().map(with_digits), "and")
    )];
    for &target in &step.eliminate {
        let partners = Vec::from_iter(triple.into_iter().filter(|&cell| cell != target.cell()));
        let [first, second] = [partners[0], partners[1]];
        let (cell, digit) = (target.cell(), target.digit());
        lines.push(format!("If {cell} is {digit}, then no digits fit {first} and {second}:"));
        // Why the last of these candidates cannot join the others.
        let objection = |chosen: &[Candidate]| {
            let (last, others) = chosen.split_last()?;
            let digits = DigitSet::from_iter(chosen.iter().map(|candidate| candidate.digit()));
            let repeated = others.iter().find(|other| other.is_linked_to(*last));
            let emptied = excluders.iter().find(|&cell| (step.digits_in(cell) - digits).is_empty());
            let repeats = repeated.map(|other| format!("would repeat {}", other.cell()));
            repeats.or(emptied.map(|cell| format!("would leave nothing for {cell}")))
        };
        for (number, digit) in (1..).zip(step.digits_in(first)) {
            let chosen = Candidate::new(first, digit);
            let of_second = |other: Digit| {
                let objection = objection(&[target, chosen, Candidate::new(second, other)])?;
                Some(format!("{other} {objection}"))
            };
            lines.push(match objection(&[target, chosen]) {
                Some(objection) => format!("{number}. {digit} in {first} {objection}."),
                None => {
                    let objections =
                        joined_clauses(step.digits_in(second).iter().filter_map(of_second), "and");
                    format!(
                        "{number}. With {digit} in {first}, no digit fits {second}: {objections}."
                    )
                }
            });
        }
    }
    lines.push(format!("So {}.", removal(&step.eliminate)));
    lines
}
