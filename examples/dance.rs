//! The whole dance, with nothing from celldance: a generator for each open cell, and one driver.
//!
//!     cargo run --example dance [PUZZLE]
//!
//! A puzzle is 81 characters, with `.` or `0` for a blank.

use std::cell::Cell;
use std::process::ExitCode;

use genawaiter::GeneratorState::Yielded;
use genawaiter::rc::{Co, Gen};

/// The puzzle of Benoit Daloze's TRICK 2015 entry, whose idea this is. It has two solutions.
const PUZZLE: &str =
    "19...8..5..2.5..898.674.........4.92.23.7.81.56.8.........279.393..8.1..2..5...48";

/// All the generators share the board. An empty cell holds a dot.
type Board = [Cell<u8>];

enum Step {
    Forward,
    Back,
}

/// Whether no other cell in the row, column or box of `here` holds `digit`.
fn fits(board: &Board, here: usize, digit: u8) -> bool {
    let same_row = |there: usize| there / 9 == here / 9;
    let same_column = |there: usize| there % 9 == here % 9;
    let same_box = |there: usize| there / 27 == here / 27 && there % 9 / 3 == here % 9 / 3;
    let mut peers = (0..81).filter(|&at| same_row(at) || same_column(at) || same_box(at));
    peers.all(|peer| peer == here || board[peer].get() != digit)
}

/// One cell. It never calls another: it only tells the driver which way to step.
async fn cell(board: &Board, here: usize, driver: Co<Step>) {
    loop {
        for digit in b'1'..=b'9' {
            if fits(board, here, digit) {
                board[here].set(digit);
                driver.yield_(Step::Forward).await;
            }
        }
        board[here].set(b'.');
        driver.yield_(Step::Back).await;
    }
}

/// Prints every solution of a board whose givens do not clash.
fn dance(board: &Board) {
    let print = || println!("{}", String::from_iter(board.iter().map(|c| char::from(c.get()))));
    let open = (0..81).filter(|&here| board[here].get() == b'.');
    let mut row: Vec<_> = open.map(|here| Gen::new(|driver| cell(board, here, driver))).collect();
    if row.is_empty() {
        return print();
    }

    // The driver. `at` is the depth of the search, and the call stack is no part of it.
    let mut at = 0;
    loop {
        match row[at].resume() {
            // Off the right end: a solution. The last cell is resumed again, for its next digit.
            Yielded(Step::Forward) if at + 1 == row.len() => print(),
            Yielded(Step::Forward) => at += 1,
            Yielded(Step::Back) if at > 0 => at -= 1,
            // Off the left end: there are no more.
            _ => break,
        }
    }
}

fn main() -> ExitCode {
    let puzzle = std::env::args().nth(1).unwrap_or(PUZZLE.into()).replace('0', ".");
    if puzzle.len() != 81 || !puzzle.chars().all(|symbol| matches!(symbol, '.' | '1'..='9')) {
        eprintln!("a puzzle is 81 characters: the digits 1 to 9, and . or 0 for a blank");
        return ExitCode::from(2);
    }
    let board: Vec<Cell<u8>> = puzzle.bytes().map(Cell::new).collect();
    let mut givens = puzzle.bytes().enumerate().filter(|&(_, symbol)| symbol != b'.');
    if !givens.all(|(here, digit)| fits(&board, here, digit)) {
        eprintln!("no solution: two givens clash");
        return ExitCode::FAILURE;
    }
    dance(&board);
    ExitCode::SUCCESS
}
