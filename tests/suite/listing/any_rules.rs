//! The public chain, on rules that are not the library's own.

use celldance::chain::{self, Chain, Move, Rules};
use celldance::{Cell, Digit, Puzzle};
use proptest::prelude::*;
use rand::RngExt;
use rayon::prelude::*;

use crate::support::oracle;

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

#[test]
fn published_counts_come_out() {
    let queens = rules(8, 8, |above, column| {
        let mut queens = above.iter().rev().zip(1..);
        queens.all(|(&other, rows)| other != column && other.abs_diff(column) != rows)
    });
    assert_eq!(chain::par_solutions(queens).count(), 92);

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
