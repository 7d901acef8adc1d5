//! The words for a net: a numbered line for each inference, and indented ones for a net within it.

use super::phrases::{conclusion, houses, stated};
use crate::board::{Candidate, Digit, House};
use crate::render::words::{capitalised, joined, joined_clauses, with_article};
use crate::techniques::{
    Action, CandidateSet, HintStep, HouseSet, Inference, Link, Need, Net, Split, Technique,
};

/// A false candidate, and the number of the line that makes it so.
type Cited = (Candidate, String);

pub(super) fn lines(step: &HintStep, net: &Net) -> Vec<String> {
    let mut lines = Vec::from_iter(cases(net, &[]).map(|cases| format!("We know that {cases}.")));
    add_lines(&mut lines, net, "", &[]);
    let conclusion = conclusion(step);
    lines.push(match net.split {
        Split::Wrong(_) => format!("That cannot be, so {conclusion}."),
        _ => format!("Every case ends the same way, so {conclusion}."),
    });
    lines
}

/// The first line that uses a link.
pub(super) fn line_of(net: &Net, link: Link) -> Option<usize> {
    let uses =
        net.cases.iter().flat_map(|case| (0..case.len()).map(|index| Net::links(case, index)));
    (1..).zip(uses).find_map(|(line, mut links)| links.any(|used| used == link).then_some(line))
}

/// Adds the numbered lines of a net. One within another has that line's number as its `prefix`,
/// and may cite the `outer` premises.
fn add_lines(lines: &mut Vec<String>, net: &Net, prefix: &str, outer: &[Cited]) {
    let indent = if prefix.is_empty() { "" } else { "    " };
    let mut first = 1;
    for case in &net.cases {
        let number = |index: usize| format!("{prefix}{}", first + index);
        for (index, Inference { premises, action }) in case.iter().enumerate() {
            let own = premises.iter().map(|premise| (premise.candidate, number(premise.source)));
            let cited = Vec::from_iter(own.chain(outer.iter().cloned()));
            let opening = if first > 1 && index == 0 { "Now suppose" } else { "Suppose" };
            lines.push(format!("{indent}{}. {}", number(index), sentence(action, &cited, opening)));
            if let Action::Nest(inner) = action {
                add_lines(lines, inner, &format!("{}.", number(index)), &cited);
            }
        }
        first += case.len();
    }
}

fn sentence(action: &Action, cited: &[Cited], opening: &str) -> String {
    match action {
        Action::Assume(claim) => format!("{opening} {}.", stated(*claim)),
        Action::Place(candidate, need) => {
            let (cell, digit) = (candidate.cell(), candidate.digit());
            let subject = match need {
                Need::Cell(_) => "it is not".into(),
                Need::Place(house, _) => format!("the {digit} of {house} is not in"),
            };
            format!("{cell} is {digit}, as {subject} {}.", gone(*need, cited))
        }
        Action::Empty(need @ Need::Cell(cell)) => {
            format!("Nothing is left for {cell}: it is not {}.", gone(*need, cited))
        }
        Action::Empty(need @ Need::Place(house, digit)) => format!(
            "{} has no place left for {}: it is not in {}.",
            capitalised(house),
            with_article(*digit),
            gone(*need, cited)
        ),
        Action::Exclude => {
            let (candidate, line) = &cited[0];
            format!("So {} is not {} (line {line}).", candidate.cell(), candidate.digit())
        }
        Action::Pattern { technique, bases, covers, removed } => {
            let name =
                |candidate: Candidate| format!("{} in {}", candidate.digit(), candidate.cell());
            let removed = removed.iter().map(|&candidate| name(candidate));
            format!(
                "{}: with no {}, {}. That rules out {}.",
                capitalised(technique),
                by_line(cited.iter(), name),
                pattern(*technique, bases, covers),
                joined(removed, "and"),
            )
        }
        Action::Nest(net) => {
            let candidate = net.conclusion.candidate;
            let claim = match net.conclusion.is_true {
                true => format!("{} can only be {}", candidate.cell(), candidate.digit()),
                false => stated(net.conclusion),
            };
            match cases(net, cited) {
                Some(cases) => format!("{claim}, as {cases}, and every case ends the same way:"),
                None => format!("{claim}, as the opposite cannot be:"),
            }
        }
    }
}

/// The cases of a net that has several.
fn cases(net: &Net, outer: &[Cited]) -> Option<String> {
    let assumed = net.cases.iter().filter_map(|case| Some(case[0].made_true()?.candidate));
    let cases = match net.split {
        Split::Wrong(_) => return None,
        Split::Either(candidate) => {
            format!("either {} is {} or it is not", candidate.cell(), candidate.digit())
        }
        Split::Cell(cell) => format!("{cell} is {}", joined(assumed.map(Candidate::digit), "or")),
        Split::Places(first, house) => {
            let cells = joined(assumed.map(Candidate::cell), "or");
            format!("the {} of {house} is in {cells}", first.digit())
        }
    };
    Some(match net.split.need().map(|need| gone(need, outer)) {
        Some(gone) if !gone.is_empty() => format!("{cases} but not {gone}"),
        _ => cases,
    })
}

/// The digits or the cells that can no longer meet `need`, with their lines.
fn gone(need: Need, cited: &[Cited]) -> String {
    let candidates = need.candidates();
    let within = cited.iter().filter(|(candidate, _)| candidates.contains(*candidate));
    by_line(within, |candidate| match need {
        Need::Cell(_) => candidate.digit().to_string(),
        Need::Place(..) => candidate.cell().to_string(),
    })
}

/// `3 or 5 (line 1), or 8 (line 4)`.
fn by_line<'a>(
    cited: impl Iterator<Item = &'a Cited>,
    name: impl Fn(Candidate) -> String,
) -> String {
    let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
    for (candidate, line) in cited {
        match groups.iter_mut().find(|(other, _)| other == line) {
            Some((_, names)) => names.push(name(*candidate)),
            None => groups.push((line, vec![name(*candidate)])),
        }
    }
    let has_lists = groups.iter().any(|(_, names)| names.len() > 1);
    let phrases =
        groups.into_iter().map(|(line, names)| format!("{} (line {line})", joined(names, "or")));
    if has_lists { joined_clauses(phrases, "or") } else { joined(phrases, "or") }
}

/// What a pattern says, given that its bases lie within its covers.
fn pattern(technique: Technique, bases: &[Need], covers: &[Need]) -> String {
    let cells = |needs: &[Need]| {
        let all = needs.iter().fold(CandidateSet::EMPTY, |all, need| all | need.candidates());
        joined(all.cells(), "and")
    };
    let places = |needs: &[Need]| -> (Vec<House>, Vec<Digit>) {
        let place = |need: &Need| match *need {
            Need::Place(house, digit) => Some((house, digit)),
            Need::Cell(_) => None,
        };
        needs.iter().filter_map(place).unzip()
    };
    let ((base_houses, base_digits), (cover_houses, cover_digits)) =
        (places(bases), places(covers));
    match technique {
        Technique::HiddenPair => {
            let digits = joined(base_digits, "and");
            format!("the {digits} of {} fill {}", base_houses[0], cells(covers))
        }
        Technique::NakedPair => {
            let digits = joined(cover_digits, "and");
            format!("{} hold the {digits} of {}", cells(bases), cover_houses[0])
        }
        Technique::XWing => {
            let [bases, covers] =
                [base_houses, cover_houses].map(|all| houses(HouseSet::from_iter(all)));
            format!("the {}s of {bases} are in {covers}", base_digits[0])
        }
        _ => format!("the {} of {} is in {}", base_digits[0], base_houses[0], cover_houses[0]),
    }
}
