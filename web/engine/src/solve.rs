//! Solving, rating, checking and hints.

use celldance::{Cell, Digit};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{Answer, Candidate, answer, board, indices, puzzle};
use crate::watch;

#[derive(Serialize)]
struct Verdict {
    kind: &'static str,
    solution: Option<String>,
}

#[derive(Serialize)]
struct Rating {
    rating: String,
    level: String,
}

#[derive(Serialize)]
struct Check {
    outcome: &'static str,
    cells: Vec<usize>,
}

#[derive(Serialize)]
struct Hint {
    steps: Vec<HintStep>,
    remark: Option<String>,
}

#[derive(Serialize)]
struct HintStep {
    technique: String,
    rating: String,
    text: String,
    marks: Vec<u16>,
    place: Vec<Candidate>,
    eliminate: Vec<Candidate>,
    pattern: Vec<Candidate>,
    region: Vec<usize>,
    links: Vec<Link>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Link {
    from: Candidate,
    to: Candidate,
    is_strong: bool,
}

#[wasm_bindgen]
pub fn solve(cells: &[u16]) -> Answer {
    let verdict = puzzle(cells).solve();
    let kind = match verdict {
        celldance::Verdict::None => "none",
        celldance::Verdict::Unique(_) => "unique",
        celldance::Verdict::Multiple(_) => "multiple",
    };
    answer(Verdict { kind, solution: verdict.solution().map(ToString::to_string) })
}

#[wasm_bindgen]
pub fn rate(cells: &[u16]) -> Answer {
    let difficulty = puzzle(cells).difficulty()?;
    answer(Rating { rating: difficulty.rating.to_string(), level: difficulty.level.to_string() })
}

#[wasm_bindgen]
pub fn check(cells: &[u16], entries: &[u8]) -> Answer {
    let puzzle = puzzle(cells);
    let attempt = Cell::all().zip(entries).fold(puzzle, |attempt, (cell, &entry)| {
        Digit::new(entry).map_or(attempt, |digit| attempt.with_given(cell, digit))
    });
    answer(match puzzle.check(&attempt) {
        celldance::Check::Right => Check { outcome: "right", cells: Vec::new() },
        celldance::Check::Open => Check { outcome: "open", cells: Vec::new() },
        celldance::Check::Wrong(cells) => Check { outcome: "wrong", cells: indices(cells) },
        _ => return Err(JsError::new("the puzzle has no solution")),
    })
}

#[wasm_bindgen]
pub fn hint(cells: &[u16]) -> Answer {
    let hint = puzzle(cells).hint_with(watch)?;
    answer(Hint { steps: hint.steps.iter().map(HintStep::from).collect(), remark: hint.remark() })
}

impl From<&celldance::HintStep> for HintStep {
    fn from(step: &celldance::HintStep) -> HintStep {
        let evidence = &step.evidence;
        let candidates = |list: &[celldance::Candidate]| list.iter().map(Candidate::from).collect();
        let houses = evidence.houses.iter().map(|house| house.cells());
        HintStep {
            technique: step.title().to_string(),
            rating: step.rating.to_string(),
            text: step.text(),
            marks: board(&evidence.marks),
            place: candidates(&step.place),
            eliminate: candidates(&step.eliminate),
            pattern: candidates(&evidence.pattern),
            region: indices(houses.fold(evidence.cells, |region, house| region | house)),
            links: evidence.links.iter().map(Link::from).collect(),
        }
    }
}

impl From<&celldance::Link> for Link {
    fn from(link: &celldance::Link) -> Link {
        Link {
            from: Candidate::from(&link.from.candidate),
            to: Candidate::from(&link.to.candidate),
            is_strong: link.to.is_true,
        }
    }
}
