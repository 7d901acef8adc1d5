//! `solve` beside its peers: whole processes, one thread, freshly shuffled puzzles.
//!
//!     cargo bench --bench solve -- --peer 'tdoku=/path/to/driver solve {}'
//!
//! The public collections come from `CELLDANCE_SHARED`. One set is made from the seed.

mod support;

use celldance::{Puzzle, Symmetry};
use clap::Parser;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use support::{celldance, extra, file_of, peer, puzzles_in, race};

/// Each collection, and how many puzzles to draw from it: a second or so for the peers.
const SETS: [(&str, usize); 7] = [
    ("hardest-11plus", 12_000),
    ("hardest-1106", 7_500),
    ("tridagon", 25_000),
    ("top1465", 75_000),
    ("17-clue", 250_000),
    ("typical", 250_000),
    ("two-plus-solutions", 250_000),
];

/// How many minimal puzzles are made from the seed, and how many shuffles of them are solved.
const GENERATED: (usize, usize) = (5_000, 250_000);

#[derive(Parser)]
struct Args {
    /// NAME=COMMAND, in which {} stands for a file of puzzles to solve and check for uniqueness
    #[arg(long)]
    peer: Vec<String>,
    /// Take this share of each set's usual number of puzzles
    #[arg(long, default_value_t = 1.0)]
    share: f64,
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() {
    let args: Args = support::args();
    let peers: Vec<_> = args
        .peer
        .iter()
        .map(|peer| peer.split_once('=').expect("a peer is NAME=COMMAND"))
        .collect();
    let names: String = peers.iter().map(|(name, _)| format!(" {name} |")).collect();
    println!("Thousands of puzzles a CPU second ({}):\n", celldance::instruction_set());
    println!("| Set | celldance |{names} Over the best peer | Two threads over one |");
    println!("|---|{}", "---:|".repeat(peers.len() + 3));

    let mut rng = ChaCha8Rng::seed_from_u64(args.seed);
    for (set, mut puzzles, size) in sets(args.seed) {
        let size = (size as f64 * args.share) as usize;
        puzzles.shuffle(&mut rng);
        let drawn = (0..).zip(puzzles.iter().cycle().take(size));
        let file = file_of(drawn.map(|(i, puzzle)| Symmetry::random(args.seed, i).apply(puzzle)));
        let path = file.path().to_str().unwrap();
        let costs = race(args.rounds, || {
            let theirs = peers.iter().map(|(_, command)| peer(&command.replace("{}", path)));
            [celldance(&format!("solve -j 1 {path}"))].into_iter().chain(theirs).collect()
        });
        // Four times over, so that the run is long enough for a wall clock.
        let paths = format!("{path} ").repeat(4);
        let scaling = race(args.rounds, || {
            [1, 2].map(|threads| celldance(&format!("solve -j {threads} {paths}"))).into()
        });

        let rates: String =
            costs.iter().map(|cost| format!(" {:.1} |", size as f64 / cost.cpu / 1e3)).collect();
        let best_peer = costs[1..].iter().map(|cost| cost.cpu).reduce(f64::min);
        let lead = best_peer.map_or("-".into(), |cpu| format!("{:.2}", cpu / costs[0].cpu));
        println!("| `{set}` |{rates} {lead} | {:.2} |", scaling[0].wall / scaling[1].wall);
    }
}

/// Each set that is at hand: its name, its puzzles, and how many to draw.
fn sets(seed: u64) -> impl Iterator<Item = (&'static str, Vec<Puzzle>, usize)> {
    let (made, drawn) = GENERATED;
    let generated = Puzzle::BLANK
        .generator()
        .seed(seed)
        .puzzles()
        .unwrap()
        .take(made)
        .map(|new| new.puzzle)
        .collect();
    let collections = SETS.into_iter().filter_map(|(set, size)| {
        Some((set, puzzles_in(&extra(&format!("puzzles/{set}.txt"))?), size))
    });
    [("generated", generated, drawn)].into_iter().chain(collections)
}
