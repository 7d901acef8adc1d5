//! One search written three ways, and the call stack that each needs to fill the blank board.
//!
//!     cargo run --release --example three_ways

use std::cell::Cell;
use std::hint::black_box;
use std::pin::Pin;
use std::time::Instant;

use celldance::{Move, Puzzle};
use genawaiter::GeneratorState::Yielded;
use genawaiter::rc::Gen;

struct Board {
    digits: [Cell<u8>; 81],
    /// Where the stack stood when the last cell was filled.
    stack_mark: Cell<usize>,
}

impl Board {
    /// The digits that no earlier cell of the same row, column or box holds.
    fn digits_for(&self, here: usize) -> impl Iterator<Item = u8> {
        let houses = |at: usize| [at / 9, at % 9, at / 27 * 3 + at % 9 / 3];
        let sees = move |at| houses(at).into_iter().zip(houses(here)).any(|(a, b)| a == b);
        (1..=9)
            .filter(move |&digit| (0..here).all(|at| !sees(at) || self.digits[at].get() != digit))
    }
}

#[inline(never)]
fn stack_position() -> usize {
    let local = 0u8;
    std::ptr::from_ref(black_box(&local)).addr()
}

/// Recursion: a stack frame for each cell, and the search is over once it returns.
fn recurse(board: &Board, here: usize) -> bool {
    if here == 81 {
        board.stack_mark.set(stack_position());
        return true;
    }
    board.digits_for(here).any(|digit| {
        board.digits[here].set(digit);
        recurse(board, here + 1)
    })
}

/// Nested generators: lazy, but each cell resumes the next, so every yield passes through all.
fn nest(board: &Board, here: usize) -> Gen<(), (), Pin<Box<dyn Future<Output = ()> + '_>>> {
    Gen::new(|caller| {
        Box::pin(async move {
            if here == 81 {
                board.stack_mark.set(stack_position());
                return caller.yield_(()).await;
            }
            for digit in board.digits_for(here) {
                board.digits[here].set(digit);
                for solution in nest(board, here + 1) {
                    caller.yield_(solution).await;
                }
            }
        }) as Pin<Box<_>>
    })
}

fn main() {
    let board = Board { digits: [const { Cell::new(0) }; 81], stack_mark: Cell::new(0) };
    let top = stack_position();
    assert!(recurse(&board, 0));
    println!("recursion:         {:>6} bytes of stack", top.abs_diff(board.stack_mark.get()));
    assert_eq!(nest(&board, 0).resume(), Yielded(()));
    println!("nested generators: {:>6} bytes of stack", top.abs_diff(board.stack_mark.get()));

    // The driven chain is the library's own; examples/dance.rs has it in full.
    let mut dance = Puzzle::BLANK.plain_dance();
    dance.find(|step| matches!(step, Move::Solution(_)));
    println!("driven chain:      {:>6} bytes of stack", dance.stack_bytes());

    const RESUMES: u32 = 2_000_000;
    let mut idle = Gen::new(|driver| async move {
        loop {
            driver.yield_(()).await;
        }
    });
    let start = Instant::now();
    for _ in 0..RESUMES {
        black_box(black_box(&mut idle).resume());
    }
    println!(
        "one resume:        {:>6.1} ns",
        start.elapsed().as_secs_f64() * 1e9 / f64::from(RESUMES)
    );
}
