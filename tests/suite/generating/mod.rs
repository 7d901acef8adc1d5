//! Making, finishing and minimising puzzles.

mod variants;
mod wishes;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use celldance::{
    Cancelled, Cell, CellSet, ClueLayout, GenerateError, Generated, Generator, Level, Minimizer,
    NotUnique, Puzzle, Verdict,
};
use proptest::prelude::*;

use crate::support::oracle::{self, random_givens, random_marks, seeded, small_puzzle};
use crate::support::{TRICK, on_threads, run};

/// Twenty clues with half-turn symmetry, and 3,910 solutions.
const DRAFT: &str =
    "...8.......7...524...2..1...9..6..5...........8..1..7...1..5...964...2.......3...";

fn layouts() -> impl Strategy<Value = ClueLayout> {
    proptest::sample::select(ClueLayout::ALL)
}

fn take(generator: &Generator, count: usize) -> Vec<Generated> {
    let mut puzzles = generator.puzzles().unwrap();
    let mut made = Vec::new();
    while made.len() < count {
        let go_on = |_| ControlFlow::Continue(());
        let batch = puzzles.next_batch_with(count - made.len(), go_on).unwrap();
        assert!(!batch.is_empty(), "the stream ended after {} puzzles", made.len());
        made.extend(batch);
    }
    made
}

fn without(puzzle: &Puzzle, cells: CellSet) -> Puzzle {
    cells.iter().fold(*puzzle, Puzzle::without_given)
}

fn is_unique(puzzle: &Puzzle) -> bool {
    oracle::first_solutions(puzzle, 2).len() == 1
}

fn has_layout(cells: CellSet, layout: ClueLayout) -> bool {
    cells.iter().all(|cell| (layout.partners(cell) - cells).is_empty())
}

/// Holds `made` against the reference: one solution, the whole draft, and the layout.
fn assert_finishes(draft: &Puzzle, layout: ClueLayout, made: &Generated) {
    assert_eq!(oracle::first_solutions(&made.puzzle, 2), [made.solution.to_string()]);
    assert!(has_layout(made.puzzle.given_cells(), layout), "{made:?}");
    assert!(draft.is_solved_by(&made.solution));
    for cell in Cell::all() {
        let is_added = made.puzzle.given(cell).is_some();
        assert!(is_added || made.puzzle.marks(cell) == draft.marks(cell), "{made:?}");
    }
}

#[test]
fn each_layout_maps_cells_as_its_name_says() {
    let partners = ["", " r9c8", " r2c9 r8c1 r9c8", " r1c8", " r9c2", " r2c1"];
    let full = " r1c8 r2c1 r2c9 r8c1 r8c9 r9c2 r9c8";
    for (layout, others) in ClueLayout::ALL.iter().zip(partners.into_iter().chain([full])) {
        assert_eq!(layout.partners("r1c2".parse().unwrap()).to_string(), format!("r1c2{others}"));
        assert_eq!(layout.to_string().parse(), Ok(*layout));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn puzzles_are_unique_and_minimal(seed: u64, layout in layouts()) {
        let made = take(&Generator::default().layout(layout).seed(seed), 100);
        for made in made.iter().step_by(50) {
            assert_finishes(&Puzzle::BLANK, layout, made);
            for cell in made.puzzle.given_cells() {
                prop_assert!(!is_unique(&without(&made.puzzle, layout.partners(cell))));
            }
        }
    }

    #[test]
    fn a_draft_is_kept_and_no_added_clue_can_go(seed: u64, layout in layouts(), has_marks: bool) {
        let draft = if has_marks { random_marks(seed, 0.4) } else { random_givens(seed, 24) };
        let puzzles = draft.generator().layout(layout).seed(seed).puzzles().unwrap();
        let made = puzzles.take(30).last().unwrap();
        assert_finishes(&draft, layout, &made);
        for cell in made.puzzle.given_cells() {
            let partners = layout.partners(cell);
            if (partners & draft.given_cells()).is_empty() {
                let undo = |puzzle: Puzzle, cell| puzzle.with_marks(cell, draft.marks(cell));
                prop_assert!(!is_unique(&partners.iter().fold(made.puzzle, undo)));
            }
        }
    }

    #[test]
    fn clues_stay_within_their_range(seed: u64, layout in layouts(), least in 28..80usize) {
        let range = least..=least + 3;
        for made in take(&Generator::default().layout(layout).clues(range.clone()).seed(seed), 20) {
            assert_finishes(&Puzzle::BLANK, layout, &made);
            prop_assert!(range.contains(&made.puzzle.given_count()));
        }
    }

    #[test]
    fn minimising_keeps_the_solution_and_leaves_nothing_redundant(seed: u64, layout in layouts()) {
        let puzzles = Vec::from_iter((0..20).map(|index| small_puzzle(seed ^ index)));
        let minimizer = Minimizer::new().layout(layout).seed(seed);
        for (puzzle, result) in puzzles.iter().zip(minimizer.minimize_all(&puzzles)) {
            match &oracle::first_solutions(puzzle, 2)[..] {
                [] => prop_assert_eq!(result, Err(NotUnique::NoSolution)),
                [solution] => {
                    let minimal = result.unwrap();
                    let clues = minimal.given_cells();
                    prop_assert_eq!(minimal, without(puzzle, puzzle.given_cells() - clues));
                    // The reference is too slow on minimal pencil marks.
                    let solution = solution.parse::<Puzzle>().unwrap().solve();
                    prop_assert_eq!(minimal.solve(), solution);
                    for cell in clues {
                        let fewer = without(&minimal, layout.partners(cell) & clues);
                        prop_assert!(matches!(fewer.solve(), Verdict::Multiple(_)));
                    }
                }
                _ => prop_assert_eq!(result, Err(NotUnique::Multiple)),
            }
        }
    }

    #[test]
    fn a_redundant_clue_lets_in_no_solution(seed: u64, layout in layouts()) {
        let puzzle = small_puzzle(seed);
        let count = oracle::solutions(&puzzle).len();
        let clues = puzzle.given_cells();
        let can_go = |&cell: &Cell| {
            let fewer = without(&puzzle, layout.partners(cell) & clues);
            oracle::first_solutions(&fewer, count + 1).len() == count
        };
        let expected = (count > 0).then(|| clues.iter().filter(can_go).collect());
        prop_assert_eq!(Minimizer::new().layout(layout).redundant_in_all(&[puzzle]), [expected]);
    }

    #[test]
    fn the_fewest_clues_agree_with_brute_force(seed: u64, layout in layouts(), has_marks: bool) {
        let draft = if has_marks { random_marks(seed, 0.38) } else { random_givens(seed, 33) };
        let made = take(&draft.generator().layout(layout).fewest(true).seed(seed), 1)[0];
        assert_finishes(&draft, layout, &made);
        prop_assert!(made.is_proven_least);
        prop_assert_eq!(made.puzzle.given_count(), least_by_brute_force(&draft, layout));
    }
}

/// Tries every set of cells, smallest first, until one shows some solution and no other.
fn least_by_brute_force(draft: &Puzzle, layout: ClueLayout) -> usize {
    let solutions = oracle::solutions(draft);
    let singles_one_out = |cells: CellSet| {
        let shown =
            |grid: &String| Vec::from_iter(cells.iter().map(|c| grid.as_bytes()[c.index()]));
        let mut shown = Vec::from_iter(solutions.iter().map(shown));
        shown.sort();
        shown.chunk_by(|a, b| a == b).any(|same| same.len() == 1)
    };
    let with_partners = |cells: CellSet, cell| cells | layout.partners(cell);
    let start = draft.given_cells().iter().fold(CellSet::EMPTY, with_partners);
    let mut waiting = std::collections::BTreeSet::from([(start.len(), start)]);
    loop {
        let (count, cells) = waiting.pop_first().unwrap();
        if singles_one_out(cells) {
            return count;
        }
        let larger = (CellSet::ALL - cells).iter().map(|cell| with_partners(cells, cell));
        waiting.extend(larger.map(|cells| (cells.len(), cells)));
    }
}

#[test]
fn every_level_is_made_as_asked() {
    for level in Level::ALL.iter().copied() {
        let generator = Generator::default().layout(ClueLayout::HalfTurn).clues(22..=32);
        for made in take(&generator.level(level), 3) {
            assert_finishes(&Puzzle::BLANK, ClueLayout::HalfTurn, &made);
            assert_eq!(made.puzzle.difficulty().unwrap().level, level);
            assert!((22..=32).contains(&made.puzzle.given_count()));
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_however_they_are_fetched() {
    let draft: Puzzle = DRAFT.parse().unwrap();
    let requests = [
        (Generator::default(), 3000),
        (Generator::default().layout(ClueLayout::Mirror).clues(24..=26).level(Level::Medium), 20),
        (draft.generator().fewest(true), 3),
    ];
    for (generator, count) in requests {
        let generator = generator.seed(5);
        let made = on_threads(1, || take(&generator, count));
        assert_eq!(on_threads(3, || take(&generator, count)), made);
        assert_eq!(Vec::from_iter(generator.puzzles().unwrap().take(count)), made);
        assert_ne!(take(&generator.seed(6), count), made);
    }
}

#[test]
fn parts_of_a_list_are_minimised_as_the_whole_is() {
    let grids = Vec::from_iter(Puzzle::BLANK.solutions().take(600).map(Puzzle::from));
    let minimizer = Minimizer::new().seed(3);
    let whole = minimizer.minimize_all(&grids);
    assert_eq!(minimizer.numbered_from(400).minimize_all(&grids[400..]), whole[400..]);
    assert_eq!(minimizer.numbered_from(77).minimize(&grids[77]), whole[77]);
    assert_eq!(grids[0].minimize(3), whole[0]);
}

#[test]
fn a_cancelled_batch_loses_no_puzzle() {
    let generator = Generator::default().clues(22..=22);
    let mut puzzles = generator.puzzles().unwrap();
    let reports = AtomicU32::new(0);
    let stop = |_| match reports.fetch_add(1, Relaxed) {
        0..3 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    assert_eq!(puzzles.next_batch_with(2000, stop), Err(Cancelled));
    assert_eq!(Vec::from_iter(puzzles.take(5)), take(&generator, 5));
}

/// Berthier's shares of minimal puzzles with 21 to 28 clues, in per cent.
#[test]
fn the_clues_follow_the_published_distribution() {
    const SHARES: [f64; 8] = [0.24, 3.45, 17.25, 34.23, 29.78, 12.21, 2.53, 0.27];
    let made = take(&Generator::default().seed(1), 100_000);
    let counts = Vec::from_iter(made.iter().map(|made| made.puzzle.given_count()));
    let mean = counts.iter().sum::<usize>() as f64 / 1e5;
    assert!((mean - 24.38).abs() < 0.05, "{mean}");
    for (clues, expected) in (21..).zip(SHARES) {
        let share = counts.iter().filter(|&&count| count == clues).count() as f64 / 1e3;
        assert!((share - expected).abs() < 0.5, "{clues} clues: {share}%");
    }
    let puzzles = Vec::from_iter(made.iter().map(|made| made.puzzle));
    let expected = made.iter().map(|made| Verdict::Unique(made.solution));
    assert!(celldance::solve_all(&puzzles).into_iter().eq(expected));
}

#[test]
fn one_pair_of_clues_finishes_the_symmetric_draft() {
    let draft: Puzzle = DRAFT.parse().unwrap();
    let made = take(&draft.generator().layout(ClueLayout::HalfTurn).fewest(true), 1)[0];
    assert_finishes(&draft, ClueLayout::HalfTurn, &made);
    assert_eq!((made.puzzle.given_count(), made.is_proven_least), (22, true));
}

#[test]
fn the_fewest_clues_keep_to_the_other_bounds() {
    let draft: Puzzle = DRAFT.parse().unwrap();
    let generator = draft.generator().layout(ClueLayout::HalfTurn).fewest(true);
    let made = take(&generator.clone().clues(26..=40), 1)[0];
    assert_eq!((made.puzzle.given_count(), made.is_proven_least), (26, false));
    let made = take(&generator.level(Level::Easy), 1)[0];
    assert_finishes(&draft, ClueLayout::HalfTurn, &made);
    assert_eq!(made.puzzle.difficulty().unwrap().level, Level::Easy);
    assert_eq!(made.is_proven_least, made.puzzle.given_count() == 22);
}

#[test]
fn a_sparse_draft_gets_few_clues_but_no_proof() {
    let draft = random_givens(4, 12);
    let made = take(&draft.generator().fewest(true), 1)[0];
    assert_finishes(&draft, ClueLayout::None, &made);
    assert!(made.puzzle.given_count() <= 22 && !made.is_proven_least, "{made:?}");
}

#[test]
fn impossible_requests_are_refused_with_the_reason() {
    use GenerateError::*;
    let blank = Generator::default;
    let draft = || DRAFT.parse::<Puzzle>().unwrap().generator();
    let clash: Puzzle = format!("11{}", ".".repeat(79)).parse().unwrap();
    let easy = Puzzle::from(Puzzle::BLANK.solutions().next().unwrap());
    let layout = ClueLayout::QuarterTurn;
    let cases = [
        (blank().clues(10..=16), TooFewClues),
        (blank().clues(82..=90), TooManyClues),
        (blank().clues(std::ops::RangeInclusive::new(30, 20)), EmptyRange),
        (blank().layout(layout).clues(26..=27), ClueCountOffLayout { layout, nearest: 28 }),
        (blank().clues(77..=81).level(Level::Medium), TooFullForLevel),
        (clash.generator(), NoSolution),
        (draft().clues(17..=20), DraftNeedsMore { least: 21 }),
        (draft().clues(21..=21), DraftNeedsMore { least: 22 }),
        (easy.generator().level(Level::Hard), DraftHasLevel { level: Level::Easy }),
    ];
    for (generator, expected) in cases {
        assert_eq!(generator.puzzles().err(), Some(expected), "{generator:?}");
    }
}

#[test]
fn the_command_prints_the_library_s_puzzles_in_every_format() {
    let made = take(&Generator::default().seed(9), 3);
    let lines: String = made.iter().map(|made| format!("{}\n", made.puzzle)).collect();
    for format in ["line", "grid", "json", "csv"] {
        let out = run(&["generate", "-n", "3", "--seed", "9", "--format", format], "");
        assert_eq!((out.status, &*out.stderr), (0, ""));
        assert_eq!(run(&["convert"], &out.stdout).stdout, lines, "{format} reads back");
    }
    let Generated { puzzle, solution, .. } = made[0];
    let (clues, difficulty) = (puzzle.given_count(), puzzle.difficulty().unwrap());
    let row = format!(
        "{puzzle},{solution},{clues},{},{},{}",
        difficulty.rating,
        difficulty.level,
        difficulty.technique.unwrap()
    );
    let table = run(&["generate", "--seed", "9", "--format", "csv"], "").stdout;
    assert_eq!(table, format!("puzzle,solution,clues,rating,level,technique\n{row}\n"));
}

#[test]
fn the_command_says_what_is_proven_and_what_is_impossible() {
    let out = run(&["generate", DRAFT, "--symmetry", "half-turn", "--fewest"], "");
    assert_eq!(out.stdout.trim().parse::<Puzzle>().unwrap().given_count(), 22);
    assert_eq!(out.stderr, "argument:1: 22 clues, 2 added: proven least\n");

    let out = run(&["generate", "--clues", "16"], "");
    assert_eq!((out.status, &*out.stdout), (2, ""));
    assert!(out.stderr.contains("fewer than 17 clues"), "{}", out.stderr);
    let out = run(&["generate", "-"], format!("11{}", ".".repeat(79)));
    assert_eq!((out.status, &*out.stdout), (1, ""));
    assert!(out.stderr.contains("r1c1 and r1c2 both hold 1"), "{}", out.stderr);
}

#[test]
fn the_minimize_command_does_not_depend_on_its_threads() {
    let grids = Vec::from_iter(Puzzle::BLANK.solutions().take(2000).map(Puzzle::from));
    let input: String = grids.iter().map(|grid| format!("{grid}\n")).collect();
    let results = Minimizer::new().seed(2).minimize_all(&grids);
    let expected: String = results.iter().map(|result| format!("{}\n", result.unwrap())).collect();
    for threads in ["1", "3"] {
        assert_eq!(run(&["minimize", "--seed", "2", "-j", threads], &input).stdout, expected);
    }
}

#[test]
fn the_minimize_command_names_what_it_cannot_minimise() {
    let finished = TRICK.replacen("19...8", "194..8", 1);
    let clash = format!("11{}", ".".repeat(79));
    let input = format!("{finished}\n{TRICK}\n{clash}\n");
    let others = format!("{TRICK}\tmultiple\n{clash}\tnone\n");
    let puzzle: Puzzle = finished.parse().unwrap();

    let out = run(&["minimize", "--seed", "1"], &input);
    assert_eq!((out.status, out.stdout), (1, format!("{}\n{others}", puzzle.minimize(1).unwrap())));
    let out = run(&["minimize", "--redundant"], &input);
    let redundant = puzzle.redundant_clues().unwrap();
    assert_eq!((out.status, out.stdout), (1, format!("{redundant}\n{others}")));

    let out = run(&["minimize", "--format", "json"], TRICK);
    let end = r#""verdict":"multiple","minimal":null,"clues":null}"#;
    assert!(out.stdout.trim_end().ends_with(end), "{}", out.stdout);
}

/// Here a lane is often left after one question, and used again for another puzzle.
#[test]
fn redundant_clues_are_the_same_in_a_batch() {
    let made = take(&Generator::default().clues(30..=30), 200);
    let puzzles = Vec::from_iter(made.iter().map(|made| made.puzzle));
    for (puzzle, found) in puzzles.iter().zip(Minimizer::new().redundant_in_all(&puzzles)) {
        let can_go =
            |&cell: &Cell| matches!(puzzle.without_given(cell).solve(), Verdict::Unique(_));
        assert_eq!(found, Some(puzzle.given_cells().iter().filter(can_go).collect()));
    }
}
