//! Helping the player of a game. The last hint is kept between calls, so that its steps can be taken.

use std::cell::RefCell;

use celldance::{Cell, Digit};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{Answer, Candidate, answer, board, indices, puzzle, sets};
use crate::watch;

thread_local! {
    static LAST_STEPS: RefCell<Vec<celldance::HintStep>> = const { RefCell::new(Vec::new()) };
}

#[wasm_bindgen]
pub struct Game(celldance::Game);

#[derive(Serialize)]
struct Writing {
    entries: Vec<u8>,
    notes: Vec<u16>,
}

#[derive(Serialize, Default)]
#[serde(rename_all = "camelCase")]
struct Mistakes {
    wrong_entries: Vec<usize>,
    lost_notes: Vec<Candidate>,
}

#[derive(Serialize)]
struct Nudge {
    text: String,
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
    nudge: Nudge,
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
impl Game {
    /// In the page, a cell without an entry has 0, and one without notes the empty set.
    #[wasm_bindgen(constructor)]
    pub fn new(cells: &[u16], entries: &[u8], notes: &[u16]) -> Game {
        let notes = puzzle(notes);
        let mut game = celldance::Game::new(puzzle(cells));
        for (cell, &entry) in Cell::all().zip(entries) {
            game = match Digit::new(entry) {
                Some(digit) => game.with_entry(cell, digit),
                None if notes.marks(cell).is_empty() => game,
                None => game.with_notes(cell, notes.marks(cell)),
            };
        }
        Game(game)
    }
}

#[wasm_bindgen]
pub fn mistakes(game: Game) -> Answer {
    answer(game.0.mistakes().map_or_else(Mistakes::default, |found| Mistakes {
        wrong_entries: indices(found.wrong_entries()),
        lost_notes: found.lost_notes().map(|lost| Candidate::from(&lost)).collect(),
    }))
}

/// The digits that each cell's notes and its filled peers still allow.
#[wasm_bindgen]
pub fn allowed(game: Game) -> Answer {
    answer(board(&game.0.candidates()))
}

#[wasm_bindgen]
pub fn hint(game: Game) -> Answer {
    let hint = game.0.hint_with(watch)?;
    let shown =
        Hint { steps: hint.steps.iter().map(HintStep::from).collect(), remark: hint.remark() };
    LAST_STEPS.set(hint.steps);
    answer(shown)
}

/// What is written after step `number` of the last hint, counting from 0.
#[wasm_bindgen]
pub fn take_step(game: Game, number: usize) -> Answer {
    let taken = LAST_STEPS.with_borrow(|steps| Some(game.0.with_step(steps.get(number)?)));
    let game =
        taken.ok_or_else(|| JsError::new("the engine has lost this hint: ask for it again"))?;
    answer(Writing {
        entries: Cell::all().map(|cell| game.entry(cell).map_or(0, Digit::get)).collect(),
        notes: sets(|cell| game.notes(cell)),
    })
}

impl From<&celldance::HintStep> for HintStep {
    fn from(step: &celldance::HintStep) -> HintStep {
        let evidence = &step.evidence;
        let candidates = |list: &[celldance::Candidate]| list.iter().map(Candidate::from).collect();
        let houses = evidence.houses.iter().map(|house| house.cells());
        let nudge = step.nudge();
        HintStep {
            technique: step.title().to_string(),
            rating: step.rating.to_string(),
            text: step.lines().join("\n"),
            nudge: Nudge { text: nudge.text, cells: indices(nudge.cells) },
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
