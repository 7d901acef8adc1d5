//! Every back end that this processor runs, against the portable one and against fixed bytes.

use std::fmt::Write;

use celldance::{Cell, DigitSet, Puzzle};
use rand::RngExt;

use super::*;
use crate::oracle;

/// Holds for every tier, word size and thread count. Seeded samples are tied to the version: when
/// they change, paste the report from the failure into the file.
const REPORT: &str = include_str!("../../tests/data/every-path.txt");

/// Arto Inkala's puzzle of 2012, and three rows of `sparse.tsv`.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const SPARSE: [&str; 3] = [
    "....8...9......1..........4.8.........9..2...2....8...8.......6...7.4...........2",
    "...5...4.......6......6...8......58........6..3..9..........896.9......5.83......",
    "...9......8..756....6....4.....1..9..2...97.....2..1..8...4......2.....8...8....3",
];

/// Counts, lists, seeded samples and ratings, through the public library.
fn report() -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    let mut boards: Vec<Puzzle> = SPARSE.iter().map(|line| line.parse().unwrap()).collect();
    let odd = DigitSet::from_bits(0b1_0101_0101);
    boards.push(Cell::all().step_by(40).fold(boards[2], |board, cell| board.with_marks(cell, odd)));
    boards.push(Puzzle::BLANK);
    for board in boards {
        writeln!(text, "count {}", board.count())?;
        writeln!(text, "solve {:?}", board.solve())?;
        for grid in board.solutions().step_by(2500).take(3) {
            writeln!(text, "list {grid}")?;
        }
        for grid in board.samples(7).take(2) {
            writeln!(text, "sample {grid}")?;
        }
    }

    let mut puzzles: Vec<Puzzle> = (0..6).map(proper_puzzle).collect();
    puzzles.push(HARD.parse().unwrap());
    for puzzle in puzzles {
        writeln!(text, "rate {puzzle} {:?} {:?}", puzzle.rate(), puzzle.difficulty())?;
    }
    Ok(text)
}

/// A random grid less every clue that it can spare.
fn proper_puzzle(seed: u64) -> Puzzle {
    Cell::all().fold(oracle::random_givens(seed, 81), |puzzle, cell| {
        let fewer = puzzle.without_given(cell);
        if matches!(fewer.solve(), celldance::Verdict::Unique(_)) { fewer } else { puzzle }
    })
}

/// Runs `work` on threads that take `cpu` for the best tier.
fn on_tier<T: Send>(cpu: Cpu, work: impl FnOnce() -> T + Send) -> T {
    if cfg!(target_family = "wasm") {
        let best = Cpu::best();
        cpu.choose();
        let result = work();
        best.choose();
        return result;
    }
    let pool = rayon::ThreadPoolBuilder::new().start_handler(move |_| cpu.choose());
    pool.build().unwrap().install(work)
}

#[test]
fn every_path_gives_the_same_bytes() {
    for cpu in Cpu::available() {
        let (name, report) = on_tier(cpu, || (celldance::instruction_set(), report().unwrap()));
        assert_eq!(name, cpu.name());
        assert!(report.lines().eq(REPORT.lines()), "{name} gave:\n{report}");
    }
}

/// `.ci/cross` reads the printed line, to say which paths were run.
#[test]
fn the_target_has_its_vectors() {
    let names: Vec<_> = Cpu::available().into_iter().map(Cpu::name).collect();
    println!("tiers: {}", names.join(" "));
    assert_eq!(names[0], "portable");
    assert_eq!(names.contains(&"neon"), cfg!(target_arch = "aarch64"));
    assert_eq!(names.contains(&"simd128"), cfg!(target_family = "wasm"));
}

#[test]
fn every_tier_moves_bits_and_bytes_as_defined() {
    struct Check(u64);

    impl Kernel for Check {
        type Output = ();

        fn run<I: InstructionSet>(self) {
            let mut rng = oracle::rng(self.0);
            let numbers: [u16; 32] = rng.random();
            for (k, word) in I::Words::split_bits(&numbers).into_iter().enumerate() {
                assert!((0..32).all(|i| word >> i & 1 == u32::from(numbers[i] >> k & 1)));
            }

            let bits: [u128; 4] = rng.random();
            let mut bytes = [0; 81];
            I::Words::join_bits(bits, 100, &mut bytes);
            for (i, byte) in bytes.into_iter().enumerate() {
                let number: u128 = (0..4).map(|k| (bits[k] >> i & 1) << k).sum();
                assert_eq!(u128::from(byte), 100 + number);
            }

            let table: [u8; 16] = rng.random();
            let places = rng.random::<[u8; 16]>().map(|place| place % 16);
            assert_eq!(I::look_up(table, places), places.map(|place| table[usize::from(place)]));
        }
    }
    for cpu in Cpu::available() {
        for seed in 0..50 {
            cpu.run(Check(seed));
        }
    }
}
