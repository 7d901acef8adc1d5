//! The paths that this processor and the planner would not choose.

use std::sync::Arc;

use proptest::prelude::*;
use rand::RngExt;

use super::*;
use crate::board::{Cell, Digit, DigitSet, Puzzle};
use crate::count::stream;
use crate::oracle::{self, random_givens, seeded, small_puzzle};
use crate::progress::unwatched;
use crate::vector::Cpu;

fn total(sum: &Sum) -> u128 {
    unwatched(|watcher| sum.count(0..sum.choices(), watcher))
}

fn without_tables(mut sum: Sum) -> Sum {
    sum.lower.tables.iter_mut().for_each(|table| Arc::get_mut(table).unwrap().keep_nothing());
    sum
}

/// A full top band, and one candidate struck from each band below it. Those bands then have no
/// rows alike, so their table entries take two layers.
fn large_entries() -> Puzzle {
    let top = random_givens(1, 81);
    Puzzle::from_marks(std::array::from_fn(|index| match index {
        0..27 => top.marks(Cell::from_index(index)),
        27 | 40 | 62 | 65 => DigitSet::ALL - Digit::from_index(index % 7).into(),
        _ => DigitSet::ALL,
    }))
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn every_tier_and_every_top_agree_with_the_reference(seed: u64) {
        let puzzle = small_puzzle(seed);
        let solutions = oracle::solutions(&puzzle);
        let tops = [false, true].map(Chute::side_by_side).concat();
        for (top, cpu) in tops.into_iter().zip(Cpu::available().into_iter().cycle()) {
            let sum = |purpose| Sum::new(cpu, Plan::topped_by(&puzzle, &[top], purpose));
            prop_assert_eq!(total(&sum(Purpose::Count)), solutions.len() as u128);
            prop_assert_eq!(total(&without_tables(sum(Purpose::Terms))), solutions.len() as u128);

            let cells: Vec<_> = Cell::all().collect();
            let marginals = unwatched(|watcher| sum(Purpose::Band).marginals(&cells, watcher));
            prop_assert_eq!(marginals.len(), 27);
            for (cell, counts) in marginals {
                let mut expected = [0; 9];
                for grid in &solutions {
                    expected[usize::from(grid.as_bytes()[cell.index()] - b'1')] += 1;
                }
                prop_assert_eq!(counts, expected);
            }
        }
    }
}

#[test]
fn the_vector_kernels_agree_with_the_portable_one_on_large_sums() {
    for puzzle in [Puzzle::BLANK, random_givens(2, 15), large_entries()] {
        let plan = Plan::new(&puzzle, Purpose::Count);
        let totals = Cpu::available().into_iter().map(|cpu| total(&Sum::new(cpu, plan.clone())));
        let totals: Vec<_> = totals.collect();
        assert!(totals[0] > 0 && totals.iter().all(|&total| total == totals[0]), "{totals:?}");
    }
}

#[test]
fn the_blank_board_splits_on_its_second_stack() {
    let sum = Sum::new(Cpu::best(), Plan::new(&Puzzle::BLANK, Purpose::Count));
    assert_eq!((sum.branches.len(), sum.branch_count()), (1, 5));
}

#[test]
fn the_kernel_holds_its_largest_possible_sum() {
    let row = [127; 16];
    let choices = [[&row[..]; 2]; kernel::LANE_CAPACITY];
    for cpu in Cpu::available() {
        let kernel = kernel::Multiplier::new(cpu, [16; 2], &[vec![[3, 15]; 336]]);
        assert_eq!(kernel.run(&[&choices])[0], [256 * 336 * 127 * 127, 0, 0, 0, 0, 0, 0, 0]);
    }
}

/// The two widths lie on either side of the choice between one tile and two.
#[test]
fn every_kernel_sums_lanes_of_every_length() {
    let mut rng = oracle::rng(1);
    for (width, longest) in [48, 400].into_iter().flat_map(|w| (0..20).map(move |n| (w, n))) {
        let rows: Vec<Vec<u8>> =
            (0..9).map(|_| (0..width).map(|_| rng.random_range(0..128)).collect()).collect();
        let mut choice = || [(); 2].map(|()| &rows[rng.random_range(0..9)][..]);
        let lanes: Vec<Vec<_>> =
            (1..8).map(|lane| (0..longest / lane).map(|_| choice()).collect()).collect();
        let mut option = || [(); 2].map(|()| rng.random_range(0..width));
        let options: Vec<Vec<_>> = (0..6).map(|n| (0..n).map(|_| option()).collect()).collect();

        let direct = |lane: &[kernel::RowPair<'_>], options: &[[u16; 2]]| -> u32 {
            let entry = |row: &[u8], column: u16| u32::from(row[usize::from(column)]);
            let pairs = lane.iter().flat_map(|rows| options.iter().map(move |at| (rows, at)));
            pairs.map(|(rows, at)| entry(rows[0], at[0]) * entry(rows[1], at[1])).sum()
        };
        let loads: Vec<_> = lanes.iter().map(Vec::as_slice).collect();
        for cpu in Cpu::available() {
            let sums = kernel::Multiplier::new(cpu, [width.into(); 2], &options).run(&loads);
            for (sums, options) in sums.iter().zip(&options) {
                let expected: Vec<_> = loads.iter().map(|lane| direct(lane, options)).collect();
                assert_eq!(sums[..7], expected);
            }
        }
    }
}

#[test]
fn two_layers_give_the_entries_that_direct_counting_does() {
    let sum = Sum::new(Cpu::best(), Plan::new(&large_entries(), Purpose::Terms));
    let [middle, bottom] = &sum.lower.tables;
    let [firsts, seconds, lasts] =
        [0, 1, 2].map(|i| sum.lower.classes_under(i, sum.partitions[i][0]));
    let (mut direct, mut largest) = (0, 0);
    for (a, b) in firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))) {
        let classes = |c: &[u16; 2], below: usize| [a[below], b[below], c[below]];
        for c in &lasts {
            let entries = [middle.entry(classes(c, 0)), bottom.entry(classes(c, 1))];
            direct += u128::from(entries[0] * entries[1]);
            largest = largest.max(entries[0].min(entries[1]));
        }
        assert_eq!(
            middle.entry(classes(&lasts[0], 0)),
            middle.band.fillings(classes(&lasts[0], 0))
        );
    }
    assert!(largest >= 128);
    assert_eq!(total(&sum), direct * u128::from(sum.scale));
}

#[test]
fn samples_are_uniform_without_kept_tables() {
    let puzzle = random_givens(5, 29);
    let solutions = oracle::solutions(&puzzle);
    let sum = without_tables(Sum::new(Cpu::best(), Plan::new(&puzzle, Purpose::Terms)));
    let numbered = unwatched(|watcher| NumberedSum::new(sum, watcher));
    let (draws, mut rng) = (30 * solutions.len(), stream(1, u64::MAX));
    let mut tickets: Vec<_> = (0..draws)
        .map(|sample| Ticket { solution: rng.random_range(0..numbered.total), sample })
        .collect();
    tickets.sort();
    let mut seen = vec![0.0; solutions.len()];
    for (_, grid) in
        unwatched(|watcher| numbered.redeem(&tickets, |at| stream(1, at as u64), watcher))
    {
        seen[solutions.binary_search(&grid.to_string()).unwrap()] += 1.0;
    }
    let statistic: f64 = seen.iter().map(|n| (n - 30.0) * (n - 30.0) / 30.0).sum();
    let freedom = solutions.len() as f64 - 1.0;
    assert!((statistic - freedom).abs() < 3.5 * (2.0 * freedom).sqrt(), "{statistic}, {freedom}");
}
