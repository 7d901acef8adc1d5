//! Loose pencil marks: `sample`, `candidates`, `--estimate`, `explain` and `--why` against a
//! baseline's count of the blank board, and the cost of `count --limit N` as N grows.
//!
//! `cargo bench --bench marks -- --baseline COMMAND`
//!
//! Every job is a whole process on one thread.

#[path = "../tests/suite/marks/boards.rs"]
mod boards;
mod support;

use boards::{odd_corners, odd_even, slow_marks, struck};
use celldance::{Candidate, Cell, Puzzle};
use clap::{Parser, ValueEnum};
use support::{celldance, file_of, measure, peer};

#[derive(Parser)]
struct Args {
    /// A counter that reads puzzles on standard input. Times are also given in its blank boards
    #[arg(long, value_name = "COMMAND")]
    baseline: Option<String>,

    /// How many seeded boards of each kind; a row shows the slowest
    #[arg(long, value_name = "N", default_value_t = 3)]
    seeds: u64,

    /// The tables to make
    #[arg(long, value_delimiter = ',', default_value = "file,seeded,limits")]
    only: Vec<Table>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// The solvable boards of `slow-marks.tsv`
    File,
    /// Seeded boards of the same kinds
    Seeded,
    /// `count --limit N`
    Limits,
}

/// A name, and the board that it gives for a seed.
type Kind = (&'static str, fn(u64) -> Puzzle);

const KINDS: [Kind; 10] = [
    ("6 odd or even", |seed| odd_even(seed, 6)),
    ("16 odd or even", |seed| odd_even(seed, 16)),
    ("24 odd or even", |seed| odd_even(seed, 24)),
    ("32 odd or even", |seed| odd_even(seed, 32)),
    ("40 odd or even", |seed| odd_even(seed, 40)),
    ("16 odd in corners", odd_corners),
    ("20 struck", |seed| struck(seed, 20, 0)),
    ("100 struck", |seed| struck(seed, 100, 0)),
    ("150 struck", |seed| struck(seed, 150, 0)),
    ("10 struck, 5 given", |seed| struck(seed, 10, 5)),
];

fn main() {
    let args: Args = support::args();
    let baseline = args.baseline.map(|line| {
        let blank = file_of([Puzzle::BLANK]);
        measure(peer(&line).stdin(blank.reopen().unwrap())).cpu
    });
    if let Some(baseline) = baseline {
        println!(
            "The baseline counts the blank board in {baseline:.2} s. Ratios are in brackets.\n"
        );
    }
    for table in args.only {
        match table {
            Table::File => {
                let rows = (1..).zip(slow_marks());
                let solvable = rows.filter(|(_, puzzle)| puzzle.solve().solution().is_some());
                jobs(solvable.map(|(row, puzzle)| (format!("Row {row}"), vec![puzzle])), baseline);
            }
            Table::Seeded => {
                let boards =
                    |(name, board): Kind| (name.into(), (1..=args.seeds).map(board).collect());
                jobs(KINDS.into_iter().map(boards), baseline);
            }
            Table::Limits => limits(),
        }
        println!();
    }
}

fn seconds(job: &str, puzzle: &Puzzle) -> f64 {
    measure(&mut celldance(&format!("{job} -j 1 {puzzle}"))).cpu
}

fn jobs(rows: impl Iterator<Item = (String, Vec<Puzzle>)>, baseline: Option<f64>) {
    println!("| CPU seconds | `sample` | `candidates` | `--estimate` | `explain` | `--why` |");
    println!("|---|---:|---:|---:|---:|---:|");
    for (name, puzzles) in rows {
        let mut slowest = [0.0; 5];
        for (seed, puzzle) in (1..).zip(&puzzles) {
            let jobs = [
                format!("sample --seed {seed}"),
                "candidates".into(),
                format!("count --estimate --seed {seed}"),
                "explain".into(),
                format!("explain --why {}", hard_question(puzzle)),
            ];
            for (slowest, job) in slowest.iter_mut().zip(jobs) {
                *slowest = seconds(&job, puzzle).max(*slowest);
            }
        }
        let cells = slowest.map(|seconds| match baseline {
            Some(baseline) => format!("{seconds:.2} ({:.2})", seconds / baseline),
            None => format!("{seconds:.2}"),
        });
        println!("| {name} | {} |", cells.join(" | "));
    }
}

/// A candidate that no solution has, and that singles do not remove, if there is one.
fn hard_question(puzzle: &Puzzle) -> Candidate {
    let truly = puzzle.candidates();
    let marked = |cell| puzzle.marks(cell).iter().map(move |digit| Candidate::new(cell, digit));
    let all: Vec<Candidate> = Cell::all().flat_map(marked).collect();
    let sees_given = |candidate: Candidate| {
        puzzle.givens().any(|(cell, digit)| Candidate::new(cell, digit).is_linked_to(candidate))
    };
    let is_false =
        |candidate: Candidate| !truly.marks(candidate.cell()).contains(candidate.digit());
    all.iter()
        .copied()
        .rfind(|&candidate| is_false(candidate) && !sees_given(candidate))
        .unwrap_or(all[0])
}

/// The largest step shows how smoothly the cost grows: it is 2 for a cost in proportion to N.
fn limits() {
    let slow = slow_marks();
    let limits: Vec<u64> = (10..26).flat_map(|power| [1 << power, (1 << power) + 1]).collect();
    println!(
        "| Milliseconds | N = 4,096 | 4,097 | 2^16 | 2^20 | 2^24 | Largest step as N doubles |"
    );
    println!("|---|---:|---:|---:|---:|---:|---:|");
    for (name, puzzle) in
        [("Blank", Puzzle::BLANK), ("Row 1", slow[0]), ("Row 8", slow[7]), ("Row 9", slow[8])]
    {
        let cost = |limit: &u64| 1e3 * seconds(&format!("count --limit {limit}"), &puzzle);
        let costs: Vec<f64> = limits.iter().map(cost).collect();
        let at = |limit| format!("{:.0}", costs[limits.binary_search(&limit).unwrap()]);
        let step = costs.windows(2).map(|pair| pair[1] / pair[0]).fold(1.0, f64::max);
        println!(
            "| {name} | {} | {step:.1} |",
            [4096, 4097, 1 << 16, 1 << 20, 1 << 24].map(at).join(" | ")
        );
    }
}
