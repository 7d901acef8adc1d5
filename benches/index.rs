//! `list --skip`, `sample`, `candidates` and `count --estimate`, each against the cost of a count.
//!
//! `cargo bench --bench index -- --baseline COMMAND`
//!
//! Every job is a whole process on one thread.

mod support;

use std::path::PathBuf;
use std::process::Command;

use celldance::Puzzle;
use clap::Parser;
use support::{Cost, celldance, file_of, measure, peer, puzzles_in, race};

#[derive(Parser)]
struct Args {
    /// A counter that reads puzzles on standard input, to set the blank board's jobs against
    #[arg(long, value_name = "COMMAND")]
    baseline: Option<String>,

    /// Sparse puzzles, in the first column
    #[arg(long, value_name = "FILE", default_value_os_t = support::data("sparse.tsv"))]
    sparse: PathBuf,

    /// Only these puzzles of the file, counting from 1; 0 is the blank board
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    rows: Vec<usize>,
}

fn main() {
    let args: Args = support::args();
    if args.rows.is_empty() || args.rows.contains(&0) {
        blank_board(args.baseline.as_deref());
    }
    let puzzles = (1..).zip(puzzles_in(&args.sparse));
    sparse(puzzles.filter(|(row, _)| args.rows.is_empty() || args.rows.contains(row)));
}

fn on_one_thread(args: &str, puzzle: &Puzzle) -> Command {
    celldance(&format!("{args} -j 1 {puzzle}"))
}

/// The slowest of the skips to these thousandths of the count.
fn slowest_skip(puzzle: &Puzzle, places: &[u32]) -> Cost {
    let last = puzzle.count() - 1u8;
    let skip = |place: &u32| format!("list --limit 1 --skip {}", &last * place / 1000u32);
    let costs = places.iter().map(|place| measure(&mut on_one_thread(&skip(place), puzzle)));
    costs.max_by(|a, b| a.cpu.total_cmp(&b.cpu)).unwrap()
}

fn blank_board(baseline: Option<&str>) {
    let (blank, file) = (Puzzle::BLANK, file_of([Puzzle::BLANK]));
    let baseline = baseline.map(|line| {
        race(2, || {
            let mut command = peer(line);
            command.stdin(file.reopen().unwrap());
            vec![command]
        })[0]
    });
    let skip = slowest_skip(&blank, &[0, 1, 137, 300, 500, 618, 777, 999, 1000]);
    let samples = race(2, || vec![on_one_thread("sample -n 200000 --seed 1", &blank)])[0];
    println!("| Blank board | CPU seconds | Baseline counts | MB |\n|---|---|---|---|");
    for (job, cost) in [("Slowest `--skip` of nine", skip), ("200,000 samples", samples)] {
        let ratio =
            baseline.map_or("-".into(), |baseline| format!("{:.2}", cost.cpu / baseline.cpu));
        println!("| {job} | {:.3} | {ratio} | {:.0} |", cost.cpu, cost.megabytes);
    }
    println!();
}

fn sparse(puzzles: impl Iterator<Item = (usize, Puzzle)>) {
    println!("CPU seconds, and in brackets how many counts that is beyond the first second.\n");
    println!(
        "| Row | Clues | `count` | `--skip` | `candidates --counts` | 1,000 samples | `candidates` \
         | `--estimate` | Its error | Most MB |\n|{}",
        "---|".repeat(10)
    );
    for (row, puzzle) in puzzles {
        let jobs = [
            "count",
            "candidates --counts",
            "sample -n 1000 --seed 1",
            "candidates",
            "count --estimate --seed 1",
        ];
        let costs = race(3, || jobs.map(|args| on_one_thread(args, &puzzle)).into());
        let [count, counts, samples, candidates, estimate] = std::array::from_fn(|job| costs[job]);
        let skip = slowest_skip(&puzzle, &[618]);
        let in_counts =
            |cost: Cost| format!("{:.2} ({:.1})", cost.cpu, (cost.cpu - 1.0).max(0.0) / count.cpu);
        let error = puzzle.estimate(1);
        println!(
            "| {row} | {} | {:.3} | {} | {:.3} | {:.2} | {:.2}% | {:.0} |",
            puzzle.given_count(),
            count.cpu,
            [skip, counts, samples].map(in_counts).join(" | "),
            candidates.cpu,
            estimate.cpu,
            100.0 * error.standard_error / error.value,
            costs.iter().map(|cost| cost.megabytes).fold(skip.megabytes, f64::max),
        );
    }
}
