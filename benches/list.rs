//! `list` beside a peer's enumerator, and on puzzles built to stall a search.
//!
//!     cargo bench --bench list -- --peer '/path/to/driver list'

mod support;
#[path = "../tests/suite/listing/two_halves.rs"]
mod two_halves;

use std::process::Stdio;

use celldance::{Puzzle, Symmetry};
use clap::Parser;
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

fn scattered(args: &Args, command: &str) {
    const FLAGS: [&str; 4] = ["-j 1 --order any", "-j 1", "-j 2 --order any", "-j 2"];
    println!("\nScattered clues, every solution. One thread over the peer, and two over one:\n");
    println!(
        "| Clues | Solutions | Peer, millions a second | Any order | In order | Two threads, any order | In order | Memory |"
    );
    println!("|---:|---:|---:|---:|---:|---:|---:|---:|");
    for puzzle in puzzles_in(&data("sparse.tsv")) {
        let clues = puzzle.given_count();
        if !(17..=21).contains(&clues) {
            continue;
        }
        let Ok(count @ 100_000..=10_000_000) = u32::try_from(puzzle.count()) else { continue };
        let costs = race(args.rounds, || {
            let ours = FLAGS.map(|flags| celldance(&format!("list {flags} {puzzle}")));
            [peer(&format!("{command} {puzzle} {count}"))].into_iter().chain(ours).collect()
        });
        let rate = f64::from(count) / costs[0].cpu / 1e6;
        let [any, ordered] = [1, 2].map(|ours| costs[0].cpu / costs[ours].cpu);
        let [any_gain, ordered_gain] = [1, 2].map(|one| costs[one].wall / costs[one + 2].wall);
        let memory = costs[1..].iter().map(|cost| cost.megabytes).fold(0.0, f64::max);
        println!(
            "| {clues} | {count} | {rate:.1} | {any:.1} | {ordered:.1} | {any_gain:.2} | {ordered_gain:.2} | {memory:.0} MB |"
        );
    }
}
