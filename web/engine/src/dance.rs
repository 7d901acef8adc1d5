//! The dance, as a frame for each move.
//!
//! The page names a frame by its number. The last dance is kept between calls, so going on from it
//! costs nothing; any earlier frame is reached by starting again.

use std::cell::RefCell;

use celldance::{Cancelled, Cell, Digit, Move, Opening, Show};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::go_on;
use crate::values::{Answer, Variant, answer, indices, sets};

const MOVES_BETWEEN_REPORTS: u64 = 1024;

thread_local! {
    static LAST: RefCell<Option<Playback>> = const { RefCell::new(None) };
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    r#move: u64,
    kind: &'static str,
    opening: &'static str,
    active: Option<usize>,
    digits: Vec<u8>,
    holders: Vec<usize>,
    tried: Vec<u16>,
    left: Vec<u16>,
    /// The digits that the active generator has just passed over.
    struck: Vec<Struck>,
    resumes: u64,
    solutions: u64,
}

#[derive(Serialize)]
struct Struck {
    digit: u8,
    reason: String,
}

/// A show, and what the page asked for to get it.
struct Playback {
    request: (celldance::Variant, bool),
    show: Show,
}

/// The number of the frame that the show has come to. Its end counts as one more move.
fn frame_number(show: &Show) -> u64 {
    show.moves() + u64::from(show.is_over())
}

/// Steps up to frame `end` or the end of the dance, or until `stops_at` a move.
fn run(show: &mut Show, end: u64, stops_at: impl Fn(Move) -> bool) -> Result<(), Cancelled> {
    while show.moves() < end && show.advance().is_some_and(|step| !stops_at(step)) {
        let is_due = show.moves().is_multiple_of(MOVES_BETWEEN_REPORTS);
        if is_due && go_on(Some(show.moves() as f64 / end as f64)).is_break() {
            return Err(Cancelled);
        }
    }
    Ok(())
}

fn frame(show: &Show) -> Frame {
    let dance = show.dance();
    let (kind, active) = match show.last_move() {
        None if show.is_over() => ("over", None),
        None => ("ready", None),
        Some(Move::Forward(cell, _)) => ("forward", Some(cell)),
        Some(Move::Back(cell)) => ("back", Some(cell)),
        Some(Move::Solution(_)) => ("solution", dance.holders().pop()),
    };
    let struck = dance.struck().into_iter();
    Frame {
        r#move: frame_number(show),
        kind,
        opening: match show.opening() {
            Opening::PlainInstead => "plainInstead",
            Opening::PlainOnOffer => "plainOnOffer",
            _ => "asAsked",
        },
        active: active.map(Cell::index),
        digits: Cell::all().map(|cell| dance.digit(cell).map_or(0, Digit::get)).collect(),
        holders: indices(dance.holders()),
        tried: sets(|cell| show.tried(cell)),
        left: sets(|cell| dance.left(cell)),
        struck: struck.map(|s| Struck { digit: s.digit.get(), reason: s.reason }).collect(),
        resumes: dance.resumes(),
        solutions: show.solutions(),
    }
}

/// Gives `work` the show as it stands at frame `number`.
fn show_at(
    variant: Variant,
    is_plain: bool,
    number: u64,
    work: impl FnOnce(&mut Show) -> Answer,
) -> Answer {
    let request = (variant.0, is_plain);
    LAST.with_borrow_mut(|last| {
        last.take_if(|last| last.request != request || frame_number(&last.show) > number);
        let Playback { show, .. } = last.get_or_insert_with(|| {
            let dance = if is_plain { request.0.plain_dance() } else { request.0.dance() };
            Playback { request, show: Show::new(dance) }
        });
        run(show, number, |_| false)?;
        work(show)
    })
}

/// The frames `from` to `to`, both included, or as far as the dance goes.
#[wasm_bindgen]
pub fn frames(variant: Variant, is_plain: bool, from: f64, to: f64) -> Answer {
    show_at(variant, is_plain, from as u64, |show| {
        let mut frames = vec![frame(show)];
        while show.moves() < to as u64 && !show.is_over() {
            show.advance();
            frames.push(frame(show));
        }
        answer(frames)
    })
}

/// The frame that is `moves` after `from`, or that of a solution if one comes first.
#[wasm_bindgen]
pub fn advance(variant: Variant, is_plain: bool, from: f64, moves: f64) -> Answer {
    show_at(variant, is_plain, from as u64, |show| {
        run(show, (from + moves) as u64, |last| matches!(last, Move::Solution(_)))?;
        answer(frame(show))
    })
}
