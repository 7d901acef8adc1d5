//! Proofs, replayed against the definitions and held against the reference's solutions.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use celldance::{
    Candidate, Cell, Digit, End, Forced, Ladder, Line, Puzzle, Rating, Rung, Step, Why,
};
use proptest::prelude::*;

use super::{INKALA, go_on, minimal_givens, unique_puzzle};
use crate::support::{oracle, run, shared, shared_rows};

fn all_candidates() -> impl Iterator<Item = Candidate> {
    Cell::all().flat_map(|cell| Digit::all().map(move |digit| Candidate::new(cell, digit)))
}

/// The live candidates, as the steps so far leave them.
#[derive(Clone)]
struct Replay(BTreeSet<Candidate>);

impl Replay {
    fn new(puzzle: &Puzzle) -> Replay {
        let marked = all_candidates().filter(|c| puzzle.marks(c.cell()).contains(c.digit()));
        let mut replay = Replay(marked.collect());
        for cell in Cell::all().filter(|_| !puzzle.has_marks()) {
            puzzle.given(cell).into_iter().for_each(|d| replay.place(Candidate::new(cell, d)));
        }
        replay
    }

    fn place(&mut self, candidate: Candidate) {
        self.0.retain(|other| !other.is_linked_to(candidate));
    }

    fn on(&self, line: Line) -> Vec<Candidate> {
        line.candidates().into_iter().filter(|candidate| self.0.contains(candidate)).collect()
    }

    fn can_serve(&self, lines: &[Line], picks: &[Candidate]) -> bool {
        let Some((&line, rest)) = lines.split_first() else { return true };
        let mut fitting = self.on(line);
        fitting.retain(|candidate| !picks.iter().any(|pick| pick.is_linked_to(*candidate)));
        fitting.into_iter().any(|pick| self.can_serve(rest, &[picks, &[pick]].concat()))
    }

    /// Checks a step and takes it.
    fn take(&mut self, step: &Step) {
        let candidate = step.candidate();
        assert!(self.0.contains(&candidate), "{step:?} is about a dead candidate");
        match step {
            Step::Place { line, .. } => {
                assert_eq!(self.on(*line), [candidate]);
                return self.place(candidate);
            }
            Step::Eliminate(pattern) => {
                let base = pattern.base();
                assert!(!self.can_serve(base, &[candidate]), "{step:?} is not valid");
                for (index, (line, live)) in pattern.evidence().enumerate() {
                    assert_eq!(self.on(line), live);
                    let fewer = [&base[..index], &base[index + 1..]].concat();
                    assert!(self.can_serve(&fewer, &[candidate]), "{step:?} is not minimal");
                }
            }
            Step::Assume { steps, empty, .. } => {
                let mut trial = self.clone();
                trial.place(candidate);
                assert!(!steps.iter().any(|step| matches!(step, Step::Assume { .. })));
                steps.iter().for_each(|step| trial.take(step));
                assert_eq!(trial.on(*empty), []);
            }
        }
        self.0.remove(&candidate);
    }

    fn of(puzzle: &Puzzle, steps: &[Step]) -> Replay {
        let mut replay = Replay::new(puzzle);
        steps.iter().for_each(|step| replay.take(step));
        let marks = puzzle.marks_after(steps);
        let marked = all_candidates().filter(|c| marks.marks(c.cell()).contains(c.digit()));
        assert_eq!(marked.collect::<BTreeSet<_>>(), replay.0);
        replay
    }
}

/// The candidates that the reference's solutions use.
fn used(puzzle: &Puzzle) -> BTreeSet<Candidate> {
    let solutions = oracle::solutions(puzzle);
    let uses =
        |grid: &String, c: &Candidate| grid.as_bytes()[c.cell().index()] == b'0' + c.digit().get();
    all_candidates().filter(|c| solutions.iter().any(|grid| uses(grid, c))).collect()
}

/// A hard puzzle with one given dropped or changed, so that deep steps meet several solutions or
/// none.
fn spoiled(seed: u64) -> Puzzle {
    let puzzle = minimal_givens(seed);
    let mut givens: Vec<_> = Cell::all().map(|cell| puzzle.given(cell)).collect();
    let last = givens.iter_mut().rfind(|given| given.is_some()).unwrap();
    *last = Digit::new((seed % 18) as u8);
    Puzzle::from_givens(givens.try_into().unwrap())
}

fn check_against_the_reference(puzzle: &Puzzle, ladder: Ladder) {
    let proof = puzzle.explain_with(ladder, go_on).unwrap();
    let (left, used) = (Replay::of(puzzle, &proof.steps), used(puzzle));
    assert!(used.is_subset(&left.0), "{puzzle} lost a candidate that a solution uses");
    match proof.end {
        End::Solved => assert_eq!((&left.0, used.len()), (&used, 81)),
        End::Contradiction(line) => {
            assert_eq!((left.on(line), proof.rating), (vec![], Rating::None))
        }
        End::Stuck => {
            assert_eq!(BTreeSet::from_iter(proof.unrefuted), &left.0 - &used);
            assert_eq!(proof.rating.rung(), None);
        }
    }
}

proptest! {
    #![proptest_config(oracle::seeded(48))]

    #[test]
    fn no_step_removes_a_candidate_that_some_solution_uses(seed: u64, size in 0..8_usize, all: bool) {
        let limited = Ladder::new().max_size(size).all_triples(all).level_one(seed.is_multiple_of(2));
        check_against_the_reference(&oracle::small_puzzle(seed), Ladder::new());
        check_against_the_reference(&oracle::small_puzzle(!seed), limited);
    }

    #[test]
    fn a_proof_solves_its_puzzle_within_its_rung_and_size(seed: u64) {
        let puzzle = unique_puzzle(seed);
        let (proof, rung) = (puzzle.explain(), puzzle.rate().rung().unwrap());
        prop_assert_eq!(Replay::of(&puzzle, &proof.steps).0.len(), 81);
        prop_assert_eq!((proof.end, proof.rating), (End::Solved, Rating::Rung(rung)));
        prop_assert_eq!(Some(proof.size()), puzzle.size_at(rung));
        let assumes = proof.steps.iter().any(|step| matches!(step, Step::Assume { .. }));
        prop_assert_eq!(assumes, rung.is_level_one());
    }

    #[test]
    fn why_not_gives_a_solution_or_a_reason(seed: u64) {
        let puzzle = oracle::small_puzzle(seed);
        let (used, start) = (used(&puzzle), Replay::new(&puzzle));
        for candidate in all_candidates().skip(seed as usize % 37).step_by(37) {
            let why = puzzle.why_not(candidate);
            prop_assert_eq!(matches!(why, Why::Possible(_)), used.contains(&candidate));
            match why {
                Why::Possible(grid) => prop_assert_eq!(grid.digit(candidate.cell()), candidate.digit()),
                Why::Given(given) => {
                    prop_assert_eq!(puzzle.given(given.cell()), Some(given.digit()));
                    prop_assert!(given.is_linked_to(candidate));
                }
                Why::Unmarked => prop_assert!(puzzle.has_marks() && !start.0.contains(&candidate)),
                Why::Removed(steps) => {
                    prop_assert!(Replay::of(&puzzle, &steps[..steps.len() - 1]).0.contains(&candidate));
                    prop_assert!(!Replay::of(&puzzle, &steps).0.contains(&candidate));
                }
                other => prop_assert_eq!((other, used.len()), (Why::NoSolution, 0)),
            }
        }
    }
}

#[test]
fn spoiled_hard_puzzles_keep_all_their_solutions() {
    (0..18).for_each(|seed| check_against_the_reference(&spoiled(seed), Ladder::new()));
}

#[test]
fn assumptions_with_patterns_inside_hold() {
    let puzzle: Puzzle = INKALA.parse().unwrap();
    let proof = puzzle.explain();
    assert_eq!((Replay::of(&puzzle, &proof.steps).0.len(), proof.size()), (81, 3));
    let too_weak = puzzle.why_not_with("r1c2n4".parse().unwrap(), Ladder::new().max_size(0), go_on);
    assert_eq!(too_weak, Ok(Why::Unrefuted));
}

#[test]
fn sparse_boards_stop_where_every_candidate_is_possible() {
    for clues in [0, 4, 10, 16, 20] {
        let puzzle = oracle::random_givens(clues as u64, clues);
        let proof = puzzle.explain();
        assert_eq!((proof.end, proof.rating), (End::Stuck, Rating::Multiple));
        let left = Replay::of(&puzzle, &proof.steps);
        for candidate in Replay::new(&puzzle).0 {
            let is_possible = matches!(puzzle.why_not(candidate), Why::Possible(_));
            assert_eq!(left.0.contains(&candidate), is_possible, "{candidate} of {puzzle}");
        }
    }
}

/// The name of the pattern that removes `target` from a blank board whose `lines` keep only the
/// listed candidates.
fn name_on_a_blank_board(lines: &[(&str, &str)], target: &str) -> Option<&'static str> {
    let mut marks = [celldance::DigitSet::ALL; 81];
    for (line, kept) in lines {
        for candidate in all_candidates().filter(|&candidate| lies_on(candidate, line)) {
            if !kept.contains(&candidate.to_string()) {
                let cell = candidate.cell().index();
                marks[cell] = marks[cell] - candidate.digit().into();
            }
        }
    }
    match Puzzle::from_marks(marks).why_not(target.parse().unwrap()) {
        Why::Removed(steps) => match &steps[..] {
            [Step::Eliminate(pattern)] => pattern.name(),
            _ => panic!("{target} takes {steps:?}"),
        },
        other => panic!("{target}: {other:?}"),
    }
}

fn lies_on(candidate: Candidate, line: &str) -> bool {
    let (cell, digit) = (candidate.cell(), candidate.digit());
    let (row, column) = (cell.row() + 1, cell.column() + 1);
    let square = cell.row() / 3 * 3 + cell.column() / 3 + 1;
    format!("{cell} r{row}n{digit} c{column}n{digit} b{square}n{digit}").contains(line)
}

#[test]
fn familiar_patterns_have_their_names() {
    type Case<'a> = (&'a str, &'a str, &'a [(&'a str, &'a str)]);
    #[rustfmt::skip]
    let cases: [Case<'_>; 14] = [
        ("pointing", "r1c9n1", &[("b1n1", "r1c1n1 r1c2n1")]),
        ("claiming", "r2c3n1", &[("r1n1", "r1c1n1 r1c2n1")]),
        ("naked pair", "r1c9n1", &[("r1c1", "r1c1n1 r1c1n2"), ("r1c5", "r1c5n1 r1c5n2")]),
        ("hidden pair", "r1c1n9", &[("r1n1", "r1c1n1 r1c5n1"), ("r1n2", "r1c1n2 r1c5n2")]),
        ("X-wing", "r9c1n1", &[("r1n1", "r1c1n1 r1c5n1"), ("r5n1", "r5c1n1 r5c5n1")]),
        ("skyscraper", "r2c6n1", &[("r1n1", "r1c1n1 r1c5n1"), ("r5n1", "r5c1n1 r5c6n1")]),
        ("finned X-wing", "r2c5n1", &[("r1n1", "r1c1n1 r1c5n1 r1c6n1"), ("r5n1", "r5c1n1 r5c5n1")]),
        ("two-string kite", "r7c7n1", &[("r1n1", "r1c2n1 r1c7n1"), ("c1n1", "r2c1n1 r7c1n1")]),
        ("empty rectangle", "r7c1n1",
            &[("b1n1", "r1c2n1 r1c3n1 r2c1n1 r3c1n1"), ("c5n1", "r1c5n1 r7c5n1")]),
        ("naked triple", "r1c9n1",
            &[("r1c1", "r1c1n1 r1c1n2"), ("r1c4", "r1c4n2 r1c4n3"), ("r1c7", "r1c7n1 r1c7n3")]),
        ("hidden triple", "r1c1n9",
            &[("r1n1", "r1c1n1 r1c4n1"), ("r1n2", "r1c4n2 r1c7n2"), ("r1n3", "r1c1n3 r1c7n3")]),
        ("swordfish", "r9c1n1",
            &[("r1n1", "r1c1n1 r1c4n1"), ("r4n1", "r4c4n1 r4c7n1"), ("r7n1", "r7c1n1 r7c7n1")]),
        ("XY-wing", "r5c5n3",
            &[("r1c1", "r1c1n1 r1c1n2"), ("r1c5", "r1c5n1 r1c5n3"), ("r5c1", "r5c1n2 r5c1n3")]),
        ("XYZ-wing", "r1c2n3",
            &[("r1c1", "r1c1n1 r1c1n2 r1c1n3"), ("r1c5", "r1c5n1 r1c5n3"), ("r2c1", "r2c1n2 r2c1n3")]),
    ];
    for (name, target, lines) in cases {
        assert_eq!(name_on_a_blank_board(lines, target), Some(name));
    }
}

#[test]
fn candidates_are_read_as_they_are_written() {
    assert!(all_candidates().all(|candidate| candidate.to_string().parse() == Ok(candidate)));
    for text in ["R4C5N7", "r4c5=7", "r4c5<>7"] {
        assert_eq!(text.parse::<Candidate>().unwrap().to_string(), "r4c5n7");
    }
    for text in ["", "r4c5", "r0c5n7", "r4c5n0", "r4c5n77", "c5r4n7", "r4c5né"] {
        assert!(text.parse::<Candidate>().is_err(), "{text}");
    }
}

/// What the independent checker says of our proof for `puzzle`.
fn independent_verdict(puzzle: &str) -> String {
    let proof = run(&["explain", "--format", "json"], puzzle).stdout;
    let mut checker = Command::new("python3");
    checker.arg(shared("baselines/check_proof.py")).arg(puzzle);
    let mut checker = checker.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    checker.stdin.take().unwrap().write_all(proof.as_bytes()).unwrap();
    let output = checker.wait_with_output().unwrap();
    assert!(output.status.success(), "the proof of {puzzle} is refused");
    String::from_utf8(output.stdout).unwrap()
}

/// The first puzzle of each rung and size, short of the slowest. `benches/rate.rs` checks all 300.
#[test]
#[ignore = "needs CELLDANCE_SHARED"]
fn the_independent_checker_finds_the_reference_rungs_and_sizes() {
    let mut kinds = BTreeSet::new();
    for row in shared_rows("puzzles/rungs.tsv") {
        let (rung, size) = (&row[1], row[2].parse::<usize>().unwrap());
        let largest = if rung.starts_with("l1") { 6 } else { 11 };
        if size <= largest && kinds.insert((rung.clone(), size)) {
            let verdict = independent_verdict(&row[0]);
            let expected = format!(" size={size} rung={rung} solved=yes\n");
            assert!(verdict.ends_with(&expected), "{}: {verdict}", row[0]);
        }
    }
    assert!(kinds.len() >= 20);
}

#[test]
#[ignore = "needs CELLDANCE_SHARED"]
fn the_independent_checker_takes_pencil_marks_and_unfinished_proofs() {
    let puzzles = [unique_puzzle(0), unique_puzzle(3)].into_iter().chain((8..14).map(spoiled));
    for puzzle in puzzles.filter(|puzzle| puzzle.clash().is_none()) {
        let solved = independent_verdict(&puzzle.to_string()).contains("solved=yes");
        assert_eq!(solved, puzzle.rate().rung().is_some(), "{puzzle}");
    }
}

#[test]
fn lines_rungs_and_ratings_read_as_they_print() {
    for text in ["r4c5", "r9n1", "c1n9", "b5n7"] {
        assert_eq!(text.to_uppercase().parse::<Line>().unwrap().to_string(), text);
    }
    assert!(["r0c1", "c4r5", "b1c1", "r1n10", ""].iter().all(|text| text.parse::<Line>().is_err()));
    for rung in Rung::ALL {
        assert_eq!(rung.to_string().parse(), Ok(rung));
        assert_eq!(rung.to_string().parse(), Ok(Rating::Rung(rung)));
    }
    assert_eq!("multiple".parse(), Ok(Rating::Multiple));
    assert!("beyond".parse::<Rung>().is_err());
}

#[test]
fn a_forced_digit_is_placed_by_the_last_step_of_its_reason() {
    for puzzle in (0..4).flat_map(|seed| [unique_puzzle(seed), spoiled(seed)]) {
        let used = used(&puzzle);
        for candidate in all_candidates().step_by(13) {
            let in_cell = used.iter().filter(|other| other.cell() == candidate.cell());
            let forced = puzzle.why_forced(candidate);
            assert_eq!(forced.is_some(), in_cell.eq([&candidate]), "{puzzle} {candidate}");
            match forced {
                Some(Forced::Given) => assert!(puzzle.given(candidate.cell()).is_some()),
                Some(Forced::Placed(steps)) => {
                    let (last, before) = steps.split_last().unwrap();
                    let Step::Place { candidate: placed, line } = last else { panic!("{last:?}") };
                    let marks = puzzle.marks_after(before);
                    let is_live =
                        |other: &Candidate| marks.marks(other.cell()).contains(other.digit());
                    let live: Vec<_> = line.candidates().into_iter().filter(is_live).collect();
                    assert_eq!((*placed, live), (candidate, vec![candidate]));
                }
                _ => {}
            }
        }
    }
}
