//! `canon` and `count --up-to-symmetry` beside their peers: whole processes, in CPU time.
//!
//!     cargo bench --bench canon -- --peer '/path/to/minlex {}' --baseline /path/to/count_baseline

mod support;

use std::fs::File;
use std::time::Instant;

use celldance::{Candidate, Cell, Puzzle, Symmetry};
use clap::{Parser, ValueEnum};
use support::{celldance, data, extra, file_of, measure, peer, puzzles_in, race};

#[derive(Parser)]
struct Args {
    /// A command that prints the canonical forms of the puzzles in the file {}
    #[arg(long)]
    peer: Option<String>,
    /// A command that counts the solutions of the puzzle on its standard input
    #[arg(long)]
    baseline: Option<String>,
    /// The parts to run
    #[arg(long, value_delimiter = ',', default_value = "forms,worst,orbits,unique")]
    only: Vec<Part>,
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Forms,
    Worst,
    Orbits,
    Unique,
}

fn main() {
    let args: Args = support::args();
    for part in &args.only {
        match part {
            Part::Forms => forms(&args),
            Part::Worst => worst(&args),
            Part::Orbits => orbits(&args),
            Part::Unique => unique(&args),
        }
        println!();
    }
}

/// Random full grids.
fn grids(seed: u64) -> impl Iterator<Item = Puzzle> {
    Puzzle::BLANK.samples(seed).map(Puzzle::from)
}

fn forms(args: &Args) {
    let collections = ["17-clue", "typical", "hardest-11plus"].into_iter().filter_map(|name| {
        Some((name, puzzles_in(&extra(&format!("puzzles/{name}.txt"))?), 100_000))
    });
    let full = ("full grids", grids(args.seed).take(25_000).collect(), 50_000);
    println!("Thousands of forms a CPU second ({}):\n", celldance::instruction_set());
    println!("| Set | One thread | Default flags | Peer | One thread over the peer |");
    println!("|---|---:|---:|---:|---:|");
    for (name, puzzles, size) in collections.chain([full]) {
        let shuffle = |(index, puzzle)| Symmetry::random(args.seed, index).apply(puzzle);
        let file = file_of((0..size).zip(puzzles.iter().cycle()).map(shuffle));
        let path = file.path().to_str().unwrap();
        let costs = race(args.rounds, || {
            let ours = ["-j 1", ""].map(|flags| celldance(&format!("canon {flags} {path}")));
            let theirs = args.peer.iter().map(|command| peer(&command.replace("{}", path)));
            ours.into_iter().chain(theirs).collect()
        });
        let rate = |index: usize| format!("{:.0}", size as f64 / costs[index].cpu / 1e3);
        let theirs = match costs.get(2) {
            Some(cost) => format!("{} | {:.2}", rate(2), cost.cpu / costs[0].cpu),
            None => "- | -".into(),
        };
        println!("| {name} | {} | {} | {theirs} |", rate(0), rate(1));
    }
}

/// The slowest of many very symmetric boards: a pattern in the first rows, and the rest blank or else
/// one row that spoils it.
fn worst(args: &Args) {
    let patterns: [fn(usize, usize) -> usize; 7] = [
        |_, _| 0,
        |row, _| row,
        |_, column| column,
        |row, column| row / 3 * 3 + column % 3,
        |row, column| row / 3 * 3 + column / 3,
        |row, column| row + column,
        |row, column| (row / 3 + column) % 3 + 3 * (row + column / 3),
    ];
    let time = |puzzle: &Puzzle| {
        let start = Instant::now();
        std::hint::black_box(puzzle.canonical().unwrap());
        start.elapsed()
    };
    let mut times = Vec::new();
    for pattern in patterns {
        for rows in 0..=9 {
            for last_row in [[0; 9], [1, 2, 3, 4, 5, 6, 7, 8, 9], [1, 2, 4, 3, 5, 7, 6, 9, 8]] {
                let digit = |cell: usize| match (cell / 9, cell % 9) {
                    (row, column) if row < rows => pattern(row, column) as u8 % 9 + 1,
                    (8, column) => last_row[column],
                    _ => 0,
                };
                let puzzle = Puzzle::from_bytes(&std::array::from_fn(digit)).unwrap();
                times.push(((0..args.rounds).map(|_| time(&puzzle)).min().unwrap(), puzzle));
            }
        }
    }
    let (time, puzzle) = times.iter().max().unwrap();
    println!("The slowest form of {} symmetric boards takes {time:.1?}: {puzzle}", times.len());
}

fn orbits(args: &Args) {
    let blank = file_of([Puzzle::BLANK]);
    let costs = race(args.rounds, || {
        let ours = ["-j 1", ""].map(|j| celldance(&format!("count blank --up-to-symmetry {j}")));
        let theirs = args.baseline.iter().map(|command| {
            let mut command = peer(command);
            command.stdin(File::open(blank.path()).unwrap());
            command
        });
        ours.into_iter().chain(theirs).collect()
    });
    for (flags, cost) in ["one thread", "default flags"].iter().zip(&costs) {
        let ratio =
            costs.get(2).map(|base| format!(", {:.2} baseline counts", cost.cpu / base.cpu));
        let (cpu, wall, ratio) = (cost.cpu, cost.wall, ratio.unwrap_or_default());
        let memory = cost.megabytes;
        println!("Blank board, {flags}: {cpu:.2} s CPU, {wall:.2} s wall, {memory:.0} MB{ratio}");
    }

    println!(
        "\n| Clues | CPU seconds | Over the blank board | Over `count` |\n|---|---:|---:|---:|"
    );
    // Those of two or four clues have half turns, whose fixed solutions take longest to count.
    let few = ["r1c1n1", "r1c1n1 r9c9n2", "r1c1n1 r4c4n2 r7c7n3", "r4c4n1 r4c6n2 r6c4n3 r6c6n4"];
    let give = |puzzle: Puzzle, clue: &str| {
        let clue: Candidate = clue.parse().unwrap();
        puzzle.with_given(clue.cell(), clue.digit())
    };
    let few = few.map(|clues| (clues, clues.split(' ').fold(Puzzle::BLANK, give)));
    let mut sparse = puzzles_in(&data("sparse.tsv")).into_iter();
    let plain = sparse.find(|puzzle| puzzle.canonical().unwrap().automorphisms == 1).unwrap();
    for (name, puzzle) in few.into_iter().chain([("No symmetry", plain)]) {
        let count = |flag| celldance(&format!("count -j 1 {flag} {puzzle}"));
        let own = race(args.rounds, || ["--up-to-symmetry", ""].map(count).into());
        let cpu = own[0].cpu;
        println!("| {name} | {cpu:.2} | {:.2} | {:.2} |", cpu / costs[0].cpu, cpu / own[1].cpu);
    }
}

/// Ten million puzzles of 27 clues, hardly any two equivalent: 400 layouts on each of 25,000 grids.
fn unique(args: &Args) {
    let layout = |index| {
        let symmetry = Symmetry::random(args.seed, index);
        Vec::from_iter(Cell::all().step_by(2).take(27).map(|cell| symmetry.apply_to_cell(cell)))
    };
    let layouts = Vec::from_iter((0..400).map(layout));
    let file = file_of(grids(args.seed).take(25_000).flat_map(|grid| {
        let give = move |puzzle: Puzzle, &cell| puzzle.with_marks(cell, grid.marks(cell));
        layouts.iter().map(move |cells| cells.iter().fold(Puzzle::BLANK, give))
    }));
    let cost = measure(&mut celldance(&format!("canon --unique {}", file.path().display())));
    let (cpu, wall, memory) = (cost.cpu, cost.wall, cost.megabytes);
    println!("`canon --unique`, ten million: {cpu:.1} s CPU, {wall:.1} s wall, {memory:.0} MB");
}
