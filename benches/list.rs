//! `list` beside a peer's enumerator, and on puzzles built to stall a search.
//!
//!     cargo bench --bench list -- --peer '/path/to/driver list'

mod support;
#[path = "../tests/suite/listing/two_halves.rs"]
mod two_halves;

use std::process::Stdio;

use celldance::{Cell, Puzzle, Symmetry};
use clap::Parser;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use support::{celldance, data, extra, measure, peer, puzzles_in, race};

#[derive(Parser)]
struct Args {
    /// A command that, given PUZZLE and LIMIT as two more arguments, prints so many solutions
    #[arg(long)]
    peer: Option<String>,
    /// How many odd/even and low/high boards to try
    #[arg(long, default_value_t = 2000)]
    boards: u64,
    /// How many shuffles of each awkward puzzle to try
    #[arg(long, default_value_t = 100)]
    shuffles: u64,
    /// How many seeded puzzles to list whole
    #[arg(long, default_value_t = 20)]
    puzzles: u64,
    #[arg(long, default_value_t = 3)]
    rounds: usize,
}

fn main() {
    let args: Args = support::args();
    stalls(&args);
    match &args.peer {
        Some(command) => {
            blank(&args, command);
            scattered(&args, command);
        }
        None => println!("\nWithout --peer there is nothing to compare the rates with."),
    }
}

fn stalls(args: &Args) {
    let mut sets = vec![
        ("Odd/even and low/high", (0..args.boards).map(two_halves::board).collect()),
        ("`slow-marks.tsv`", puzzles_in(&data("slow-marks.tsv"))),
    ];
    if let Some(path) = extra("counts/awkward.tsv") {
        let shuffles =
            |puzzle| (0..args.shuffles).map(move |i| Symmetry::random(1, i).apply(&puzzle));
        sets.push((
            "Awkward, shuffled",
            puzzles_in(&path).into_iter().flat_map(shuffles).collect(),
        ));
    }
    println!("`list --limit 2`, CPU milliseconds:\n");
    println!("| Set | Boards | Median | Worst | Worst with `--method chain` |");
    println!("|---|---:|---:|---:|---:|");
    for (name, puzzles) in sets.into_iter().filter(|(_, puzzles)| !puzzles.is_empty()) {
        let [auto, chain] = ["auto", "chain"].map(|method| {
            let time = |puzzle| {
                let mut list = celldance(&format!("list --limit 2 --method {method} {puzzle}"));
                measure(list.stderr(Stdio::null())).cpu * 1e3
            };
            let mut times: Vec<f64> = puzzles.iter().map(time).collect();
            times.sort_by(f64::total_cmp);
            times
        });
        let boards = puzzles.len();
        let (median, worst) = (auto[boards / 2], auto[boards - 1]);
        println!("| {name} | {boards} | {median:.1} | {worst:.1} | {:.1} |", chain[boards - 1]);
    }
}

fn blank(args: &Args, command: &str) {
    const THEIRS: f64 = 2e6;
    const OURS: [(&str, f64); 3] = [("-j 1", 3e7), ("", 3e7), ("-j 1 --method chain", 3e6)];
    let costs = race(args.rounds, || {
        let ours =
            OURS.map(|(flags, limit)| celldance(&format!("list blank --limit {limit} {flags}")));
        [peer(&format!("{command} {} {THEIRS}", Puzzle::BLANK))].into_iter().chain(ours).collect()
    });
    let theirs = THEIRS / costs[0].wall / 1e6;
    println!("\nThe blank board, where the peer lists {theirs:.1} million solutions a second:\n");
    println!("| Flags | Millions a second | Over the peer | Memory |\n|---|---:|---:|---:|");
    for ((flags, limit), cost) in OURS.iter().zip(&costs[1..]) {
        let ours = limit / cost.wall / 1e6;
        println!("| {flags} | {ours:.1} | {:.1} | {:.0} MB |", ours / theirs, cost.megabytes);
    }
}

/// Clues of a random grid that leave 10^6 to 10^7 solutions. For an odd seed, one band has two of
/// them at most.
fn sparse_puzzle(seed: u64) -> (Puzzle, u32) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (band, most) =
        (seed as usize / 2 % 3, if seed % 2 == 1 { seed as usize / 6 % 3 } else { 27 });
    for grid in Puzzle::BLANK.samples(seed) {
        let mut cells = Vec::from_iter(Cell::all());
        cells.shuffle(&mut rng);
        let (mut puzzle, mut in_band) = (Puzzle::BLANK, 0);
        for cell in cells {
            in_band += usize::from(cell.row() / 3 == band);
            if cell.row() / 3 != band || in_band <= most {
                puzzle = puzzle.with_given(cell, grid.digit(cell));
            }
            match (puzzle.given_count() >= 16).then(|| u32::try_from(puzzle.count())) {
                Some(Ok(..1_000_000)) => break,
                Some(Ok(count @ ..=10_000_000)) => return (puzzle, count),
                _ => {}
            }
        }
    }
    unreachable!("the samples never end")
}

fn scattered(args: &Args, command: &str) {
    const FLAGS: [&str; 4] = ["-j 1", "-j 1 --order any", "-j 1 --method chain", "-j 2"];
    println!("\nSeeded puzzles, every solution. One thread over the peer, and two over one:\n");
    println!(
        "| Clues by band | Solutions | Peer, millions a second | In order | Any order | Chain | Two threads | Memory |"
    );
    println!("|---|---:|---:|---:|---:|---:|---:|---:|");
    for (puzzle, count) in (0..args.puzzles).map(sparse_puzzle) {
        let in_band = |band| puzzle.givens().filter(|(cell, _)| cell.row() / 3 == band).count();
        let [top, middle, bottom] = [0, 1, 2].map(in_band);
        let costs = race(args.rounds, || {
            let ours = FLAGS.map(|flags| celldance(&format!("list {flags} {puzzle}")));
            [peer(&format!("{command} {puzzle} {count}"))].into_iter().chain(ours).collect()
        });
        let rate = f64::from(count) / costs[0].cpu / 1e6;
        let [ordered, any, chain] = [1, 2, 3].map(|ours| costs[0].cpu / costs[ours].cpu);
        let gain = costs[1].wall / costs[4].wall;
        let memory = costs[1..].iter().map(|cost| cost.megabytes).fold(0.0, f64::max);
        println!(
            "| {top}, {middle}, {bottom} | {count} | {rate:.1} | {ordered:.1} | {any:.1} | {chain:.1} | {gain:.2} | {memory:.0} MB |"
        );
    }
}
