//! Hints for a game: mistakes, steps that are taken, nudges and the whole path.

use std::collections::HashSet;

use celldance::render::{self, Colour};
use celldance::{Candidate, Cell, CellSet, DigitSet, Game, HintEnd, Puzzle, SeRating};
use rand::seq::IteratorRandom;

use super::{famous, proper_marks, rated};
use crate::support::{TRICK, oracle, svg_texts};

/// Givens, and pencil marks.
fn puzzles() -> impl Iterator<Item = Puzzle> {
    rated().into_iter().step_by(2).map(|(puzzle, _)| puzzle).chain((0..6).map(proper_marks))
}

fn solution(puzzle: &Puzzle) -> Puzzle {
    puzzle.solutions().next().unwrap().into()
}

#[test]
fn the_hardest_of_all_the_steps_is_the_rating() {
    for puzzle in puzzles().chain(famous().map(|(puzzle, _)| puzzle).into_iter().take(3)) {
        let path = Game::new(puzzle).all_steps();
        let hardest = path.steps.iter().map(|step| step.rating).max();
        let rating = puzzle.difficulty().unwrap().rating;
        assert_eq!(hardest.unwrap_or(SeRating::default()), rating, "{puzzle}");
        let played = path.steps.iter().fold(Game::new(puzzle), Game::with_step);
        assert_eq!(played.progress().to_bytes(), solution(&puzzle).to_bytes());
        assert_eq!((path.end, path.remark()), (HintEnd::Solved, None));
    }
}

/// One player takes a hint's first step alone. The other takes it all, and keeps the game as the
/// pencil marks that `hint --format marks` prints.
#[test]
fn a_game_that_takes_its_hints_is_solved_and_gets_no_step_twice() {
    let mut eliminations = 0;
    for (puzzle, keeps_marks) in puzzles().zip([false, true].into_iter().cycle()) {
        let (mut game, mut told) = (Game::new(puzzle), HashSet::new());
        loop {
            let hint = game.hint();
            if hint.end == HintEnd::Solved {
                break;
            }
            assert!(hint.placed().is_some(), "{puzzle}: {:?}", hint.end);
            for step in hint.steps.iter().take(if keeps_marks { usize::MAX } else { 1 }) {
                assert!(step.place.iter().chain(&step.eliminate).all(|&c| told.insert(c)));
                eliminations += step.eliminate.len();
                game = game.with_step(step);
            }
            if keeps_marks {
                game = Game::from_progress(puzzle, &game.candidates());
            }
        }
        assert_eq!(game.progress().to_bytes(), solution(&puzzle).to_bytes());
    }
    assert!(eliminations > 50, "{eliminations}");
}

#[test]
fn every_mistake_is_named_before_any_step() {
    for (puzzle, seed) in puzzles().zip(0..) {
        let (solved, mut rng) = (solution(&puzzle), oracle::rng(seed));
        let mut game = Game::new(puzzle);
        let (mut wrong, mut lost) = (CellSet::EMPTY, Vec::new());
        for cell in CellSet::ALL - puzzle.given_cells() {
            let digit = solved.given(cell).unwrap();
            let other = (DigitSet::ALL - digit.into()).iter().choose(&mut rng).unwrap();
            game = match (cell.index() + seed as usize) % 12 {
                0 => {
                    wrong = wrong | cell.into();
                    game.with_entry(cell, other)
                }
                1 => {
                    lost.push(Candidate::new(cell, digit));
                    game.with_notes(cell, other.into())
                }
                2..5 => game.with_entry(cell, digit),
                5..8 => game.with_notes(cell, DigitSet::ALL - other.into()),
                _ => game,
            };
        }
        let (hint, mistakes) = (game.hint(), game.mistakes().unwrap());
        assert_eq!((mistakes.wrong_entries(), mistakes.lost_notes().collect()), (wrong, lost));
        assert!(hint.steps.is_empty() && hint.end == HintEnd::Mistaken(mistakes));
        assert_eq!(game.all_steps(), hint);
        assert_eq!(mistakes.cells().iter().fold(game, Game::cleared).mistakes(), None);
    }
}

#[test]
fn mistakes_are_told_and_drawn() {
    let puzzle: Puzzle =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
            .parse()
            .unwrap();
    let game = Game::new(puzzle)
        .with_entry("r1c3".parse().unwrap(), "2".parse().unwrap())
        .with_notes("r1c4".parse().unwrap(), "2".parse().unwrap());
    let hint = game.hint();
    assert_eq!(hint.remark().unwrap(), "Mend these first: r1c3 is wrong, and r1c4 has lost its 6.");
    assert!(hint.nudge().text.ends_with("r1c4 has lost its true digit."));
    let drawn = render::hint(game, &hint, true, Colour::Off);
    assert!(drawn.contains("(2)") && drawn.contains("2{6}"), "{drawn}");
    assert!(svg_texts(&render::hint_svg(game, &hint)).contains(&"wrong".to_owned()));
}

#[test]
fn a_given_is_never_blamed() {
    let puzzle: Puzzle = format!("1...1{}", ".".repeat(76)).parse().unwrap();
    let remark = Game::new(puzzle).hint().remark().unwrap();
    assert!(remark.contains("no solution") && !remark.contains("clear"), "{remark}");
}

#[test]
fn a_single_note_is_not_yet_an_entry() {
    let full = solution(&rated()[0].0);
    let cell = Cell::all().next().unwrap();
    let game = Game::new(full.without_given(cell)).with_notes(cell, full.marks(cell));
    assert_eq!(game.hint().placed().map(Candidate::cell), Some(cell));
}

#[test]
fn all_the_steps_end_where_the_solutions_part() {
    let puzzle: Puzzle = TRICK.parse().unwrap();
    let path = Game::new(puzzle).all_steps();
    let played = path.steps.iter().fold(Game::new(puzzle), Game::with_step);
    let solutions = oracle::solutions(&puzzle);
    let shared = solutions[0].bytes().zip(solutions[1].bytes()).filter(|(a, b)| a == b);
    assert_eq!((path.end, played.filled().len()), (HintEnd::Stuck, shared.count()));
}

#[test]
fn a_nudge_points_at_the_step_and_names_no_cell() {
    for step in puzzles().flat_map(|puzzle| Game::new(puzzle).all_steps().steps) {
        let nudge = step.nudge();
        let (title, place) = nudge.text.split_once(" in ").unwrap();
        let kinds = ["row", "column", "box"];
        assert!(title.starts_with(&step.title()) && kinds.iter().any(|k| place.starts_with(k)));
        assert!(!Cell::all().any(|cell| place.contains(&cell.to_string())), "{place}");
        let placed = step.place.iter().map(|placed| placed.cell()).collect();
        assert!(nudge.cells.len() >= 9, "{}", nudge.text);
        assert!(!(nudge.cells & (step.evidence.cells | placed)).is_empty(), "{}", nudge.text);
    }
}
