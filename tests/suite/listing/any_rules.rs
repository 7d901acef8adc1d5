//! The public chain, on rules that are not the library's own.

use std::collections::HashSet;
use std::ops::{ControlFlow, RangeFrom};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use celldance::chain::{self, Chain, Move, Rules};
use celldance::{Cancelled, Cell, Digit, Progress, Puzzle};
use proptest::prelude::*;
use rand::RngExt;
use rayon::prelude::*;

use crate::support::{on_threads, oracle};

/// Rules given as a test of whether a value may follow the values before it.
#[derive(Clone)]
struct Follows<F> {
    cells: usize,
    values: u8,
    fits: F,
    written: Vec<u8>,
}

fn rules<F: Fn(&[u8], u8) -> bool>(cells: usize, values: u8, fits: F) -> Follows<F> {
    Follows { cells, values, fits, written: Vec::new() }
}

impl<F: Fn(&[u8], u8) -> bool> Rules for Follows<F> {
    type Value = u8;
    type Values = std::ops::Range<u8>;
    type Solution = Vec<u8>;

    fn cells(&self) -> usize {
        self.cells
    }

    fn values(&mut self, _: usize) -> Self::Values {
        0..self.values
    }

    fn write(&mut self, cell: usize, &value: &u8) -> bool {
        assert_eq!(cell, self.written.len());
        let fits = (self.fits)(&self.written, value);
        self.written.extend(fits.then_some(value));
        fits
    }

    fn erase(&mut self, cell: usize) {
        self.written.pop();
        assert_eq!(cell, self.written.len());
    }

    fn solution(&self) -> Vec<u8> {
        self.written.clone()
    }
}

/// The reference: plain recursion.
fn backtrack<F: Fn(&[u8], u8) -> bool>(rules: &Follows<F>, written: &[u8]) -> Vec<Vec<u8>> {
    if written.len() == rules.cells {
        return vec![written.to_vec()];
    }
    let fitting = (0..rules.values).filter(|&value| (rules.fits)(written, value));
    fitting.flat_map(|value| backtrack(rules, &[written, &[value]].concat())).collect()
}

proptest! {
    #![proptest_config(oracle::seeded(100))]

    #[test]
    fn random_constraints_give_what_recursion_does(
        seed: u64,
        cells in 0..7usize,
        values in 0..5u8,
        share in 0.6..1.0,
    ) {
        let mut rng = oracle::rng(seed);
        let allowed: Vec<bool> = (0..35 * 35).map(|_| rng.random_bool(share)).collect();
        // The rules borrow their table.
        let rules = rules(cells, values, |written, value| {
            let number = |cell: usize, value: u8| 5 * cell + usize::from(value);
            let mut placed = written.iter().chain([&value]).enumerate();
            placed.all(|(cell, &other)| allowed[35 * number(written.len(), value) + number(cell, other)])
        });
        let expected = backtrack(&rules, &[]);
        prop_assert_eq!(&Chain::new(rules.clone()).collect::<Vec<_>>(), &expected);
        prop_assert_eq!(&chain::par_solutions(rules.clone()).collect::<Vec<_>>(), &expected);
        prop_assert_eq!(Chain::new(rules.clone()).count(), expected.len());
        prop_assert_eq!(chain::par_count(rules.clone()), expected.len() as u64);
        let watched = chain::par_solutions_with(rules.clone(), |_| ControlFlow::Continue(()));
        prop_assert_eq!(&watched.collect::<Result<Vec<_>, _>>().unwrap(), &expected);

        // The moves alone are enough to rebuild each solution.
        let (mut board, mut replayed) = (Vec::new(), Vec::new());
        for step in Chain::new(rules).moves() {
            match step {
                Move::Forward(cell, value) => board = [&board[..cell], &[value]].concat(),
                Move::Back(cell) => board.truncate(cell),
                Move::Solution(solution) => {
                    prop_assert_eq!(&solution, &board);
                    replayed.push(solution);
                }
                _ => prop_assert!(false, "an unknown move"),
            }
        }
        prop_assert_eq!(replayed, expected);
    }

    #[test]
    fn a_users_sudoku_gives_what_the_reference_does(seed: u64) {
        let puzzle: Puzzle = oracle::random_givens(seed, 34);
        let cells: Vec<Cell> = Cell::all().collect();
        let sudoku = rules(81, 9, |written, value| {
            let (cell, digit) = (cells[written.len()], Digit::new(value + 1).unwrap());
            let holds = |peer: Cell| {
                written.get(peer.index()) == Some(&value) || puzzle.given(peer) == Some(digit)
            };
            puzzle.marks(cell).contains(digit) && !cell.peers().iter().any(holds)
        });
        let text = |values: Vec<u8>| values.iter().map(|value| char::from(b'1' + value)).collect();
        let listed: Vec<String> = Chain::new(sudoku).map(text).collect();
        prop_assert_eq!(listed, oracle::solutions(&puzzle));
    }
}

fn is_safe_for_a_queen(above: &[u8], column: u8) -> bool {
    let mut queens = above.iter().rev().zip(1..);
    queens.all(|(&other, rows)| other != column && other.abs_diff(column) != rows)
}

#[test]
fn published_counts_come_out() {
    assert_eq!(chain::par_solutions(rules(8, 8, is_safe_for_a_queen)).count(), 92);

    let four_by_four = rules(16, 4, |written, value| {
        let houses = |cell: usize| [cell / 4, 4 + cell % 4, 8 + cell / 8 * 2 + cell % 4 / 2];
        let sees = |cell| houses(cell).iter().any(|house| houses(written.len()).contains(house));
        written.iter().enumerate().all(|(cell, &other)| other != value || !sees(cell))
    });
    assert_eq!(Chain::new(four_by_four).count(), 288);
}

#[test]
fn a_chain_is_lazy_and_needs_no_stack_for_its_depth() {
    let mut chain = Chain::new(rules(100_000, 2, |_, _| true));
    assert_eq!(chain.resumes(), 0);
    assert_eq!(chain.next(), Some(vec![0; 100_000]));
    assert_eq!((chain.resumes(), chain.row().len()), (100_000, 100_000));
}

/// No thread that reaches a seventh queen may go on until 32 have. A split on the first branch
/// alone would give work to eight.
#[test]
fn the_queens_keep_32_threads_busy() {
    let (busy, arrival) = (Mutex::new(HashSet::new()), Condvar::new());
    let queens = rules(8, 8, |above, column| {
        if above.len() == 6 {
            let mut busy = busy.lock().unwrap();
            busy.insert(std::thread::current().id());
            arrival.notify_all();
            let wait = arrival.wait_timeout_while(busy, Duration::from_secs(120), |b| b.len() < 32);
            assert!(!wait.unwrap().1.timed_out(), "some threads got no work");
        }
        is_safe_for_a_queen(above, column)
    });
    // Ten queens leave enough branches above the seventh row.
    let queens = Follows { cells: 10, values: 10, ..queens };
    assert_eq!(on_threads(32, || chain::par_count(queens)), 724);
    assert_eq!(busy.into_inner().unwrap().len(), 32);
}

/// Cells whose values never end. Only the odd values fit, and none in the last cell.
#[derive(Clone)]
struct Endless(usize);

impl Rules for Endless {
    type Value = u64;
    type Values = RangeFrom<u64>;
    type Solution = u8;

    fn cells(&self) -> usize {
        self.0
    }

    fn values(&mut self, _: usize) -> RangeFrom<u64> {
        0..
    }

    fn write(&mut self, cell: usize, value: &u64) -> bool {
        cell + 1 < self.0 && value % 2 == 1
    }

    fn erase(&mut self, _: usize) {}

    fn solution(&self) -> u8 {
        unreachable!("the last cell takes no value")
    }
}

#[test]
fn a_search_that_never_ends_can_be_cancelled() {
    fn assert_stops<R: Rules<Solution: Send> + Clone + Send>(rules: R) {
        let stop = |progress: Progress| match progress.done < 5000.0 {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        let mut chain = Chain::new(rules.clone());
        assert!(chain.next_with(stop).is_err());
        let resumes = chain.resumes();
        assert!(chain.next_with(stop).is_err());
        assert!(5000 <= resumes && resumes < chain.resumes());
        assert_eq!(chain.count_with(stop), Err(Cancelled));
        assert_eq!(chain::par_count_with(rules.clone(), stop), Err(Cancelled));
        let items: Vec<_> = chain::par_solutions_with(rules, stop).collect();
        assert!(!items.is_empty() && items.iter().all(Result::is_err));
    }
    assert_stops(rules(100, 9, |written, _| written.len() < 99));
    assert_stops(Endless(3));
}

#[test]
fn a_count_builds_no_solution() {
    #[derive(Clone)]
    struct Bits;

    impl Rules for Bits {
        type Value = bool;
        type Values = [bool; 2];
        type Solution = u8;

        fn cells(&self) -> usize {
            10
        }
        fn values(&mut self, _: usize) -> [bool; 2] {
            [false, true]
        }
        fn write(&mut self, _: usize, _: &bool) -> bool {
            true
        }
        fn erase(&mut self, _: usize) {}
        fn solution(&self) -> u8 {
            panic!("a solution was built")
        }
    }
    assert_eq!(Chain::new(Bits).count(), 1024);
    assert_eq!(on_threads(40, || chain::par_count(Bits)), 1024);
}
