//! `generate` and `minimize` beside their peers: whole processes, on one thread unless it says two.
//!
//!     cargo bench --bench generate -- --minimize-peer '/path/to/driver minimize {}' \
//!         --generate-peer '/path/to/driver generate {}' \
//!         --level-peer 'qqwing --generate {} --symmetry rotate180 --one-line'

mod support;

use std::process::Command;

use celldance::{ClueLayout, Generator, Level, Puzzle};
use clap::Parser;
use support::{Cost, celldance, file_of, measure, peer, race};

/// How many puzzles make half a second or so, for us and for the peers.
const OURS: usize = 100_000;
const THEIRS: usize = 3000;
const OURS_AT_A_LEVEL: usize = 1000;
const THEIRS_AT_A_LEVEL: usize = 100;
/// So that a wall clock can tell two threads from one.
const FOR_SCALING: usize = 400_000;

#[derive(Parser)]
struct Args {
    /// A command in which {} stands for a file of full grids to minimise
    #[arg(long)]
    minimize_peer: Option<String>,
    /// A command in which {} stands for a number of minimal puzzles to make
    #[arg(long)]
    generate_peer: Option<String>,
    /// A command in which {} stands for a number of graded puzzles to make
    #[arg(long)]
    level_peer: Option<String>,
    /// A counter that reads puzzles on standard input, whose blank board is a unit of time
    #[arg(long, value_name = "COMMAND")]
    baseline: Option<String>,
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Some of our commands and one peer's, which are run in turn.
struct Heat {
    ours: Vec<String>,
    our_puzzles: usize,
    theirs: Option<String>,
    their_puzzles: usize,
}

impl Heat {
    fn run(&self, args: &Args) {
        let costs = race(args.rounds, || {
            let ours = self.ours.iter().map(|line| ours(args, line, 1));
            ours.chain(self.theirs.as_deref().map(peer)).collect()
        });
        let their_rate = costs.get(self.ours.len()).map(|cost| rate(self.their_puzzles, cost));
        for (line, cost) in self.ours.iter().zip(&costs) {
            let ours = rate(self.our_puzzles, cost);
            let theirs = |theirs: f64| format!("{theirs:.0} | {:.1}", ours / theirs);
            println!("| `{line}` | {ours:.0} | {} |", their_rate.map_or("- | -".into(), theirs));
        }
    }
}

fn ours(args: &Args, line: &str, threads: usize) -> Command {
    celldance(&format!("{line} --seed {} -q -j {threads}", args.seed))
}

fn rate(puzzles: usize, cost: &Cost) -> f64 {
    puzzles as f64 / cost.cpu
}

fn main() {
    let args: Args = support::args();
    let grids = |count| file_of(Puzzle::BLANK.samples(args.seed).take(count).map(Puzzle::from));
    let (our_grids, their_grids) = (grids(OURS), grids(THEIRS));
    let fill = |peer: &Option<String>, with: String| Some(peer.as_ref()?.replace("{}", &with));
    let at_level =
        |level| format!("generate -n {OURS_AT_A_LEVEL} --symmetry half-turn --level {level}");
    let heats = [
        Heat {
            ours: vec![format!("minimize {}", our_grids.path().display())],
            our_puzzles: OURS,
            theirs: fill(&args.minimize_peer, their_grids.path().display().to_string()),
            their_puzzles: THEIRS,
        },
        Heat {
            ours: vec![format!("generate -n {OURS}")],
            our_puzzles: OURS,
            theirs: fill(&args.generate_peer, THEIRS.to_string()),
            their_puzzles: THEIRS,
        },
        Heat {
            ours: Level::ALL.iter().map(at_level).collect(),
            our_puzzles: OURS_AT_A_LEVEL,
            theirs: fill(&args.level_peer, THEIRS_AT_A_LEVEL.to_string()),
            their_puzzles: THEIRS_AT_A_LEVEL,
        },
    ];
    println!("Puzzles a CPU second ({}):\n", celldance::instruction_set());
    println!("| Command | celldance | Peer | Ratio |\n|---|---:|---:|---:|");
    for heat in heats {
        heat.run(&args);
    }

    let many = format!("generate -n {FOR_SCALING}");
    let rare = "generate -n 5 --clues 20";
    let costs = race(args.rounds, || {
        vec![ours(&args, &many, 1), ours(&args, &many, 2), ours(&args, rare, 1)]
    });
    let (gain, megabytes) = (costs[0].wall / costs[1].wall, costs[1].megabytes);
    println!("\n`{many}`: two threads are {gain:.2} times one, in {megabytes:.0} MB.");
    println!("`{rare}`: {:.2} s a puzzle.", costs[2].cpu / 5.0);
    wishes(&args);
}

/// The time for a pattern, a technique, the fewest clues and variant rules.
fn wishes(args: &Args) {
    let seconds = |line: &str| measure(&mut ours(args, line, 1)).cpu;
    println!("\n| Command | CPU seconds |\n|---|---:|");
    if let Some(line) = &args.baseline {
        let blank = file_of([Puzzle::BLANK]);
        let cost = measure(peer(line).stdin(blank.reopen().unwrap()));
        println!("| The baseline's blank board | {:.2} |", cost.cpu);
    }
    for (layout, clues) in [(ClueLayout::HalfTurn, 22..=24), (ClueLayout::None, 20..=20)] {
        let generator = Generator::default().layout(layout).clues(clues.clone()).seed(args.seed);
        let sources = generator.puzzles().unwrap().take(20);
        let lines = sources.map(|made| format!("generate --pattern {}", made.puzzle));
        let mut times = Vec::from_iter(lines.map(|line| seconds(&line)));
        times.sort_by(f64::total_cmp);
        let (median, slowest) = (times[10], times[19]);
        println!(
            "| `--pattern`, {clues:?} clues, median and slowest | {median:.2}, {slowest:.2} |"
        );
    }
    for line in [
        "generate -n 50 --technique x-wing",
        "generate --fewest --level easy",
        "generate --clues 21 --level easy",
        "generate -n 1000 --rule diagonals",
    ] {
        println!("| `{line}` | {:.2} |", seconds(line));
    }
}
