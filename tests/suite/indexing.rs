//! The nth solution and its rank, list shards, uniform samples and candidate counts.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::ControlFlow;

use celldance::{BigUint, Cancelled, Cell, Digit, DigitSet, Grid, Puzzle, Shard};
use proptest::prelude::*;
use rand::seq::SliceRandom;

use crate::counting::{ALL_GRIDS, TWELVE_CLUES, clues_and_marks, too_big_to_count};
use crate::support::on_threads;
use crate::support::oracle::{
    self, random_givens, random_grid, random_marks, seeded, small_puzzle,
};

fn grid_of(full: &Puzzle) -> Grid {
    *full.solve().solution().unwrap()
}

fn solves(grid: &Grid, puzzle: &Puzzle) -> bool {
    Puzzle::from(*grid).clash().is_none()
        && Cell::all().all(|cell| puzzle.marks(cell).contains(grid.digit(cell)))
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn nth_is_the_listed_solution_and_rank_inverts_it(seed: u64, place in 0.0..1.0) {
        let puzzle = small_puzzle(seed);
        let all = oracle::solutions(&puzzle);
        for index in [0, (place * all.len() as f64) as usize, all.len().saturating_sub(1), all.len()] {
            let grid = puzzle.nth(&index.into());
            prop_assert_eq!(grid.map(|grid| grid.to_string()), all.get(index).cloned());
            prop_assert!(grid.is_none_or(|grid| puzzle.rank(&grid) == index.into()));
        }
    }

    #[test]
    fn any_grid_has_a_rank(seed: u64, kept in 0usize..40) {
        // A grid that starts like a solution and then leaves the puzzle.
        let puzzle = small_puzzle(seed);
        let all = oracle::solutions(&puzzle);
        let start = all.get(all.len() / 2).map_or("", |solution| &solution[..kept]);
        let near = grid_of(&format!("{start:.<81}").parse().unwrap());
        for grid in [near, grid_of(&random_grid(&mut oracle::rng(!seed)))] {
            let before = all.partition_point(|solution| *solution < grid.to_string());
            prop_assert_eq!(puzzle.rank(&grid), before.into());
        }
    }

    #[test]
    fn shards_join_to_the_list(total in 0u32..500, n in 1u32..40) {
        let ranges: Vec<_> = (1..=n).map(|k| Shard::new(k, n).unwrap().range(&total.into())).collect();
        prop_assert_eq!((&ranges[0].start, &ranges[ranges.len() - 1].end), (&0u8.into(), &total.into()));
        prop_assert!(ranges.windows(2).all(|pair| pair[0].end == pair[1].start));
        let lengths = [(total / n).into(), total.div_ceil(n).into()];
        prop_assert!(ranges.iter().all(|range| lengths.contains(&(&range.end - &range.start))));
    }

    #[test]
    fn candidates_and_their_counts_are_those_of_the_list(seed: u64) {
        let puzzle = small_puzzle(seed);
        let all = oracle::solutions(&puzzle);
        let (marks, counts) = (puzzle.candidates(), puzzle.candidate_counts());
        prop_assert_eq!(counts.total(), all.len().into());
        for (cell, digit) in Cell::all().flat_map(|cell| Digit::all().map(move |d| (cell, d))) {
            let has_it = |grid: &&String| grid.as_bytes()[cell.index()] == b'0' + digit.get();
            let expected = all.iter().filter(has_it).count();
            prop_assert_eq!(counts.get(cell, digit), expected.into());
            prop_assert_eq!(marks.marks(cell).contains(digit), expected > 0);
        }
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn nth_and_rank_reach_deep_into_sparse_puzzles(seed: u64, clues in prop_oneof![0usize..3, 13usize..21], share: u64) {
        let puzzle = clues_and_marks(seed, clues, clues / 4);
        let index = (puzzle.count() * share) >> 64;
        let grid = puzzle.nth(&index).unwrap();
        prop_assert!(solves(&grid, &puzzle));
        prop_assert_eq!(puzzle.rank(&grid), index);
    }

    #[test]
    fn nth_is_the_chains_solution_far_down_the_list(seed: u64, clues in 0usize..21, index in 16_000usize..200_000) {
        for puzzle in [random_givens(seed, clues), random_marks(seed, 0.6)] {
            let grid = puzzle.nth(&index.into());
            prop_assert_eq!(grid, puzzle.solutions().nth(index));
            prop_assert!(grid.is_none_or(|grid| puzzle.rank(&grid) == index.into()));
        }
    }

    #[test]
    fn candidate_counts_equal_direct_counts(seed: u64, clues in prop_oneof![1usize..4, 14usize..21]) {
        let puzzle = clues_and_marks(seed, clues, clues / 4);
        let counts = puzzle.candidate_counts();
        prop_assert_eq!(counts.total(), puzzle.count());
        // One candidate in each box.
        for (index, digit) in (seed % 9..).zip(Digit::all()) {
            let (square, place) = (usize::from(digit.get() - 1), index as usize % 9);
            let cell = Cell::new(square / 3 * 3 + place / 3, square % 3 * 3 + place % 3).unwrap();
            let is_marked = puzzle.marks(cell).contains(digit);
            let direct = if is_marked { puzzle.with_given(cell, digit).count() } else { 0u8.into() };
            prop_assert_eq!(counts.get(cell, digit), direct);
        }
    }
}

#[test]
fn the_blank_board_has_a_first_and_a_last_grid() {
    let total: BigUint = ALL_GRIDS.parse().unwrap();
    let first = oracle::first_solutions(&Puzzle::BLANK, 1).remove(0);
    let mirrored: String = first.bytes().map(|digit| char::from(b'1' + b'9' - digit)).collect();
    assert_eq!(Puzzle::BLANK.nth(&0u8.into()).unwrap().to_string(), first);
    assert_eq!(Puzzle::BLANK.nth(&(&total - 1u8)).unwrap().to_string(), mirrored);
    assert_eq!(Puzzle::BLANK.nth(&total), None);
    assert_eq!(Puzzle::BLANK.nth(&total.pow(3)), None);
}

#[test]
fn an_early_solution_needs_no_count() {
    let puzzle = too_big_to_count();
    let grid = puzzle.nth(&100_000u32.into()).unwrap();
    assert_eq!(Some(grid), puzzle.solutions().nth(100_000));
    assert_eq!(puzzle.rank(&grid), 100_000u32.into());
}

#[test]
fn long_calls_can_be_cancelled() {
    let (puzzle, stop) = (too_big_to_count(), |_| ControlFlow::Break(()));
    let last = Puzzle::BLANK.samples(0).take(50).max().unwrap();
    assert_eq!(puzzle.nth_with(&BigUint::from(10u8).pow(19), stop), Err(Cancelled));
    assert_eq!(puzzle.rank_with(&last, stop), Err(Cancelled));
    assert_eq!(puzzle.candidates_with(stop), Err(Cancelled));
    assert_eq!(puzzle.candidate_counts_with(stop), Err(Cancelled));
    assert_eq!(puzzle.samples(0).next_batch_with(1, stop), Err(Cancelled));
}

/// How many standard deviations Pearson's statistic lies above its mean, for `draws` from `kinds`
/// equally likely outcomes.
fn chi_square_score<T: Hash + Eq>(kinds: usize, draws: impl Iterator<Item = T>) -> f64 {
    let mut seen = HashMap::new();
    draws.for_each(|draw| *seen.entry(draw).or_insert(0.0) += 1.0);
    assert!(seen.len() <= kinds);
    let (total, freedom) = (seen.values().sum::<f64>(), kinds as f64 - 1.0);
    let statistic = seen.values().map(|n| n * n).sum::<f64>() * kinds as f64 / total - total;
    (statistic - freedom) / (2.0 * freedom).sqrt()
}

/// The usual way to make a random grid: backtracking that tries the digits in random order.
fn random_order_backtracking(solutions: &[String], rng: &mut impl rand::Rng) -> String {
    // It ends on the first digit that has a solution, which is any such digit equally often.
    let mut left = solutions;
    for cell in 0..81 {
        let mut branches: Vec<_> = left.chunk_by(|a, b| a[..=cell] == b[..=cell]).collect();
        branches.shuffle(rng);
        left = branches[0];
    }
    left[0].clone()
}

#[test]
fn samples_pass_the_chi_square_test_that_backtracking_fails() {
    let puzzle = random_givens(7, 29);
    let all = oracle::solutions(&puzzle);
    let (kinds, rng) = (all.len(), &mut oracle::rng(1));
    assert!((20..4000).contains(&kinds), "{kinds}");
    let backtracked = (0..20 * kinds).map(|_| random_order_backtracking(&all, rng));
    assert!(chi_square_score(kinds, backtracked) > 10.0);
    assert!(chi_square_score(kinds, puzzle.samples(1).take(20 * kinds)).abs() < 3.5);
}

#[test]
fn samples_are_uniform_over_thousands_of_solutions() {
    // This one has interchangeable digits, rows and columns.
    let full = random_grid(&mut oracle::rng(2));
    let kept =
        |cell: &Cell| cell.row() > 1 && cell.column() > 1 && full.given(*cell).unwrap().get() > 3;
    let symmetric = Cell::all()
        .filter(kept)
        .fold(Puzzle::BLANK, |puzzle, cell| puzzle.with_given(cell, full.given(cell).unwrap()));
    let has_some = |p: &Puzzle| (5_000u32.into()..30_000u32.into()).contains(&p.count());
    let scattered = (0..).map(|seed| clues_and_marks(seed, 23, 6)).find(has_some).unwrap();
    // Tight marks are sampled by listing.
    let tight = (0..).map(|seed| random_marks(seed, 0.55)).find(has_some).unwrap();
    for puzzle in [scattered, symmetric, tight] {
        let kinds: usize = puzzle.count().try_into().unwrap();
        assert!((5_000..300_000).contains(&kinds), "{kinds}");
        let samples = puzzle.samples(1).take(60_000).inspect(|grid| assert!(solves(grid, &puzzle)));
        assert!(chi_square_score(kinds, samples).abs() < 3.5, "{puzzle}");
    }
}

#[test]
fn samples_of_sparse_puzzles_match_the_candidate_counts() {
    const DRAWS: usize = 20_000;
    for puzzle in [Puzzle::BLANK, random_givens(4, 3), TWELVE_CLUES.0.parse().unwrap()] {
        let counts = puzzle.candidate_counts();
        let float = |number: BigUint| number.to_string().parse::<f64>().unwrap();
        let samples: Vec<_> = puzzle.samples(9).take(DRAWS).collect();
        assert!(samples.iter().all(|grid| solves(grid, &puzzle)));
        for (cell, digit) in Cell::all().flat_map(|cell| Digit::all().map(move |d| (cell, d))) {
            let share = float(counts.get(cell, digit)) / float(counts.total());
            let seen = samples.iter().filter(|grid| grid.digit(cell) == digit).count() as f64;
            let deviation = (DRAWS as f64 * share * (1.0 - share)).sqrt();
            assert!((seen - DRAWS as f64 * share).abs() <= 4.5 * deviation, "{cell} {digit}");
        }
    }
}

#[test]
fn blank_samples_have_the_right_share_of_a_rare_band() {
    // No relabelling changes whether a band repeats its first box's rows in the other boxes.
    let rows = "123456789456789123789123456";
    let row_sets = |text: &[u8], stack: usize| {
        let digits =
            |row: usize| text[row * 9 + stack * 3..][..3].iter().map(|d| Digit::new(d - b'0'));
        let mut sets = [0, 1, 2].map(|row| digits(row).flatten().collect::<DigitSet>().to_string());
        sets.sort();
        sets
    };
    let is_pure = |band: &[u8]| row_sets(band, 0) == row_sets(band, 1);
    assert!(is_pure(rows.as_bytes()));
    // With the first box fixed, the second has 2 such row partitions, and they are as likely as
    // this count of one of them says.
    let mut marks = [DigitSet::ALL; 81];
    for (index, digit) in rows.bytes().enumerate() {
        let triple = Digit::all().filter(|d| (d.get() - 1) / 3 == (digit - b'1') / 3);
        marks[index] = triple.collect();
    }
    let pure = Puzzle::from_marks(marks).count() * 1680u32 * 2u32 * 1_000_000u32;
    let share = u32::try_from(pure / ALL_GRIDS.parse::<BigUint>().unwrap()).unwrap() as f64 / 1e6;
    let samples: Vec<_> = Puzzle::BLANK.samples(3).take(40_000).collect();
    for band in 0..3 {
        let seen = samples.iter().filter(|grid| is_pure(&grid.as_ascii()[band * 27..])).count();
        let expected = share * samples.len() as f64;
        assert!((seen as f64 - expected).abs() < 4.0 * expected.sqrt(), "{seen}, {expected}");
    }
}

#[test]
fn a_seed_fixes_the_samples_whatever_the_threads_and_batches() {
    for puzzle in [TWELVE_CLUES.0.parse().unwrap(), random_givens(5, 29)] {
        let expected: Vec<_> = on_threads(1, || puzzle.samples(4).take(1500).collect());
        let (mut samples, mut batched) = (puzzle.samples(4), Vec::new());
        for most in [1, 0, 499, 1000] {
            let batch = || samples.next_batch_with(most, |_| ControlFlow::Continue(())).unwrap();
            batched.extend(on_threads(3, batch));
        }
        assert_eq!(batched, expected);
        assert_ne!(puzzle.samples(5).take(1500).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_puzzle_with_no_solution_has_no_sample() {
    assert_eq!(Puzzle::from_marks([DigitSet::EMPTY; 81]).samples(1).next(), None);
}
