//! `count` beside a baseline counter, on two threads, beside `solve`, and on its hardest puzzles.
//!
//! `cargo bench --bench count -- --baseline COMMAND [--only PART,PART] [--path NAME=COMMAND]`

mod support;

use std::time::Instant;

use celldance::{Cell, Digit, Puzzle};
use clap::{Parser, ValueEnum};
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use support::{Cost, celldance, data, extra, file_of, measure, peer, puzzles_in, race};

#[derive(Parser)]
struct Args {
    /// A counter that reads puzzles on standard input
    #[arg(long, value_name = "COMMAND")]
    baseline: Option<String>,

    /// The parts to run; the paths and the search run only when named
    #[arg(long, value_delimiter = ',', default_value = "blank,sparse,proper,clues")]
    only: Vec<Part>,

    /// Only these puzzles of the sparse file, counting from 1
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    rows: Vec<usize>,

    /// Keep the best of this many runs of each sparse puzzle
    #[arg(long, default_value_t = 3)]
    rounds: usize,

    /// How many changes the search tries for each number of clues
    #[arg(long, default_value_t = 400)]
    changes: usize,

    /// Another build, for `--only paths`. In its command {} stands for a puzzle
    #[arg(long, value_name = "NAME=COMMAND")]
    path: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// The blank board beside the baseline
    Blank,
    /// The sparse puzzles beside the baseline, and on two threads
    Sparse,
    /// Files of proper puzzles beside `solve`
    Proper,
    /// Time against the number of clues, from 0 to 30
    Clues,
    /// The slowest sparse puzzles beside builds for other instruction sets
    Paths,
    /// A search for the slowest set of givens
    Search,
}

fn main() {
    let args: Args = support::args();
    let baseline = args.baseline.as_deref();
    for part in &args.only {
        match part {
            Part::Blank => beside_baseline([(0, Puzzle::BLANK)], baseline, 5),
            Part::Sparse => {
                let puzzles = (1..).zip(puzzles_in(&data("sparse.tsv")));
                let is_wanted = |row: &usize| args.rows.is_empty() || args.rows.contains(row);
                beside_baseline(puzzles.filter(|(row, _)| is_wanted(row)), baseline, args.rounds);
            }
            Part::Proper => proper(),
            Part::Paths => paths(&args.path, args.rounds),
            Part::Clues => by_clues(),
            Part::Search => search(args.changes),
        }
        println!();
    }
}

fn count_on(threads: usize, puzzle: &Puzzle) -> std::process::Command {
    celldance(&format!("count -j {threads} {puzzle}"))
}

fn beside_baseline(
    puzzles: impl IntoIterator<Item = (usize, Puzzle)>,
    baseline: Option<&str>,
    rounds: usize,
) {
    println!(
        "| Row | Clues | Baseline CPU s | Our CPU s | Ratio | Two threads, wall s | Speed-up | MB |\n|{}",
        "---|".repeat(8)
    );
    for (row, puzzle) in puzzles {
        let file = file_of([puzzle]);
        let costs = race(rounds, || {
            let mut rivals = vec![count_on(1, &puzzle), count_on(2, &puzzle)];
            rivals.extend(baseline.map(peer));
            for rival in &mut rivals {
                rival.stdin(file.reopen().unwrap());
            }
            rivals
        });
        let (one, two) = (costs[0], costs[1]);
        let beside =
            |theirs: &Cost| (format!("{:.2}", theirs.cpu), format!("{:.1}", theirs.cpu / one.cpu));
        let (theirs, ratio) = costs.get(2).map_or(("-".into(), "-".into()), beside);
        println!(
            "| {row} | {} | {theirs} | {:.3} | {ratio} | {:.3} | {:.2} | {:.0} |",
            puzzle.given_count(),
            one.cpu,
            two.wall,
            one.wall / two.wall,
            two.megabytes.max(one.megabytes),
        );
    }
}

/// The six rows of the sparse file that take longest.
const SLOWEST_ROWS: [usize; 6] = [16, 41, 42, 43, 44, 45];

fn paths(others: &[String], rounds: usize) {
    let others: Vec<_> =
        others.iter().map(|path| path.split_once('=').expect("a path is NAME=COMMAND")).collect();
    let names: String = others.iter().map(|(name, _)| format!(" {name} |")).collect();
    println!("Wall seconds on one thread, and in brackets the ratio to this build.\n");
    println!("| Row | {} |{names}", celldance::instruction_set());
    println!("|{}", "---|".repeat(others.len() + 2));
    let puzzles = puzzles_in(&data("sparse.tsv"));
    for row in SLOWEST_ROWS {
        let puzzle = puzzles[row - 1];
        let costs = race(rounds, || {
            let theirs =
                others.iter().map(|(_, line)| peer(&line.replace("{}", &puzzle.to_string())));
            [count_on(1, &puzzle)].into_iter().chain(theirs).collect()
        });
        let ours = costs[0].wall;
        let cell = |cost: &Cost| format!(" {:.2} ({:.2}) |", cost.wall, cost.wall / ours);
        println!("| {row} | {ours:.2} |{}", costs[1..].iter().map(cell).collect::<String>());
    }
}

fn proper() {
    println!("| File | `solve` CPU s | `count` CPU s | Ratio |\n|---|---|---|---|");
    let generated = file_of(
        Puzzle::BLANK.generator().seed(1).puzzles().unwrap().take(30_000).map(|new| new.puzzle),
    );
    let collections = ["17-clue", "typical", "top1465", "hardest-1106"]
        .into_iter()
        .filter_map(|name| Some((name, extra(&format!("puzzles/{name}.txt"))?)));
    for (name, path) in [("generated", generated.path().into())].into_iter().chain(collections) {
        let costs = race(5, || {
            let mut rivals = vec![celldance("solve -j 1"), celldance("count -j 1")];
            for rival in &mut rivals {
                rival.arg(&path);
            }
            rivals
        });
        let (solve, count) = (costs[0].cpu, costs[1].cpu);
        println!("| {name} | {solve:.3} | {count:.3} | {:.2} |", count / solve);
    }
}

/// So many cells of a uniformly random grid.
fn random_givens(clues: usize, rng: &mut ChaCha8Rng) -> Puzzle {
    let grid = Puzzle::BLANK.samples(rng.random()).next().unwrap();
    let mut cells: Vec<_> = Cell::all().collect();
    cells.shuffle(rng);
    cells[..clues].iter().fold(Puzzle::BLANK, |puzzle, &c| puzzle.with_given(c, grid.digit(c)))
}

fn by_clues() {
    const PUZZLES: usize = 9;
    println!("CPU seconds on one thread, for {PUZZLES} random puzzles of each size.\n");
    println!("| Clues | Median | Slowest | Most MB |\n|---|---|---|---|");
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for clues in 0..=30 {
        let mut costs =
            [(); PUZZLES].map(|()| measure(&mut count_on(1, &random_givens(clues, rng))));
        costs.sort_by(|a, b| a.cpu.total_cmp(&b.cpu));
        let memory = costs.iter().map(|cost| cost.megabytes).fold(0.0, f64::max);
        let (median, slowest) = (costs[PUZZLES / 2].cpu, costs[PUZZLES - 1].cpu);
        println!("| {clues} | {median:.3} | {slowest:.3} | {memory:.0} |");
    }
}

/// The number of terms in the puzzle's sum, which its first progress report gives.
fn planned_terms(puzzle: &Puzzle) -> f64 {
    let total = std::sync::OnceLock::new();
    let _cancelled = puzzle.count_with(|progress| {
        total.get_or_init(|| progress.total);
        std::ops::ControlFlow::Break(())
    });
    total.into_inner().flatten().unwrap_or(0.0)
}

/// Climbs from random givens by moving or relabelling one clue, and keeps each change that plans
/// no fewer terms. The best of each size is then timed.
fn search(changes: usize) {
    println!(
        "| Clues | Slowest found | Terms | CPU s | Two threads, wall s | MB |\n|{}",
        "---|".repeat(6)
    );
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let start = Instant::now();
    for size in 4..=13 {
        let mut best = random_givens(size, rng);
        let mut most = planned_terms(&best);
        for _ in 0..changes {
            let changed = with_one_change(&best, rng);
            let terms = if changed.given_count() == size { planned_terms(&changed) } else { 0.0 };
            if terms >= most {
                best = changed;
                most = terms;
            }
        }
        let costs = race(2, || vec![count_on(1, &best), count_on(2, &best)]);
        let (cpu, wall, memory) = (costs[0].cpu, costs[1].wall, costs[1].megabytes);
        println!("| {size} | `{best}` | {most:.1e} | {cpu:.2} | {wall:.2} | {memory:.0} |");
    }
    println!("\nThe search took {:.0} s.", start.elapsed().as_secs_f64());
}

/// The puzzle with one clue moved or relabelled.
fn with_one_change(puzzle: &Puzzle, rng: &mut ChaCha8Rng) -> Puzzle {
    let (cell, digit) = puzzle.givens().choose(rng).unwrap();
    if rng.random() {
        puzzle.without_given(cell).with_given(Cell::all().choose(rng).unwrap(), digit)
    } else {
        puzzle.with_given(cell, Digit::all().choose(rng).unwrap())
    }
}
