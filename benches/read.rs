//! What reading costs: in each format, and as a share of `solve`.

mod support;

use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use celldance::{Digit, Puzzle, Reader, Symmetry};
use clap::Parser;
use tempfile::NamedTempFile;

use support::{celldance, file_of, peer, puzzles_in, race};

/// Times the reader on a collection, and sets that against solving it.
#[derive(Parser)]
struct Args {
    /// Puzzles, one a line, repeated as often as needed; easy ones make the hardest test
    /// [default: puzzles from a seed]
    collection: Option<PathBuf>,
    /// Another build of celldance, to set its `convert` against ours on each input
    #[arg(long)]
    peer: Option<String>,
    /// How many plain lines to read and solve; the other formats get a fiftieth
    #[arg(long, default_value_t = 1_000_000)]
    lines: usize,
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// Time the reader only
    #[arg(long)]
    no_solve: bool,
}

fn main() {
    let args: Args = support::args();
    let collection = args.collection.as_deref().map_or_else(seeded_puzzles, puzzles_in);
    let puzzles = |count: usize| collection.iter().copied().cycle().take(count);
    let nanoseconds = |count: usize, read: &dyn Fn() -> usize| {
        let time = |_| {
            let start = Instant::now();
            assert_eq!(read(), count);
            start.elapsed().as_secs_f64() * 1e9 / count as f64
        };
        (0..args.rounds).map(time).fold(f64::INFINITY, f64::min)
    };

    let plain = file_of(puzzles(args.lines));
    let baseline = nanoseconds(args.lines, &|| read_naively(plain.path()));
    let reading = nanoseconds(args.lines, &|| read(plain.path()));
    let row = |name: &str, time: f64| println!("| {name} | {time:.0} | {:.2} |", time / baseline);
    println!("| Input | ns a puzzle | Against the baseline |\n|---|---|---|");
    row("Plain lines, by the baseline: `read_line` and no checks", baseline);
    row("Plain lines", reading);

    let few = args.lines / 50;
    let written = |head: &str, tail: &str| {
        let mut file = NamedTempFile::new().unwrap();
        let lines: String = puzzles(few).map(|puzzle| format!("{puzzle}{tail}\n")).collect();
        write!(file, "{head}{lines}").unwrap();
        file
    };
    let converted = |format: &str| {
        let (source, file) = (file_of(puzzles(few)), NamedTempFile::new().unwrap());
        let mut convert = celldance(&format!("convert --format {format}"));
        assert!(
            convert.arg(source.path()).stdout(file.reopen().unwrap()).status().unwrap().success()
        );
        file
    };
    let solution =
        "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    let mut files = Vec::new();
    for (name, file) in [
        ("Lines with a rating", written("", " ED=7.2/1.2/1.2")),
        ("CSV with solutions", written("quizzes,solutions\n", &format!(",{solution}"))),
        ("JSON Lines", converted("json")),
        ("Boxed grids", converted("grid")),
        ("Pencil-mark grids", converted("marks")),
    ] {
        row(name, nanoseconds(few, &|| read(file.path())));
        files.push((name, file));
    }

    if let Some(other) = &args.peer {
        println!(
            "\n| Input | `convert -j1`, CPU s | The peer's | Times as fast |\n|---|---|---|---|"
        );
        let files = files.iter().map(|(name, file)| (*name, file));
        for (name, file) in [("Plain lines", &plain)].into_iter().chain(files) {
            let convert = format!("convert -j1 {}", file.path().display());
            let costs = race(args.rounds, || {
                vec![celldance(&convert), peer(&format!("{other} {convert}"))]
            });
            let (ours, theirs) = (costs[0].cpu, costs[1].cpu);
            println!("| {name} | {ours:.3} | {theirs:.3} | {:.2} |", theirs / ours);
        }
    }

    if !args.no_solve {
        let solve = || vec![celldance(&format!("solve -j1 {}", plain.path().display()))];
        let cost = race(args.rounds, solve)[0];
        let share = reading * args.lines as f64 / 1e7 / cost.cpu;
        println!(
            "\n| Plain lines | `solve -j1`, CPU s | Reading's share | Peak MB |\n|---|---|---|---|"
        );
        println!("| {} | {:.2} | {share:.1}% | {:.1} |", args.lines, cost.cpu, cost.megabytes);
    }
}

/// Equivalents of the example of Ruby Quiz 43.
fn seeded_puzzles() -> Vec<Puzzle> {
    let easy = ".6.1.4.5...83.56..2.......18..4.7..6..6...3..7..9.1..45.......2..72.69...4.5.8.7.";
    let easy: Puzzle = easy.parse().unwrap();
    (0..10_000).map(|index| Symmetry::random(1, index).apply(&easy)).collect()
}

/// Reads the file as the command line does, and counts its puzzles.
fn read(path: &Path) -> usize {
    let (mut reader, mut count) = (Reader::new(File::open(path).unwrap()), 0);
    loop {
        let mut batch = Vec::new();
        reader.read_batch(&mut batch, 2048).unwrap();
        if batch.is_empty() {
            return count;
        }
        count += black_box(&batch).iter().flatten().count();
    }
}

/// The loop that one would write first.
fn read_naively(path: &Path) -> usize {
    let mut input = BufReader::new(File::open(path).unwrap());
    let (mut line, mut count) = (String::new(), 0);
    while input.read_line(&mut line).unwrap() > 0 {
        let given = |cell: usize| Digit::new(line.as_bytes()[cell].wrapping_sub(b'0'));
        black_box(Puzzle::from_givens(std::array::from_fn(given)));
        line.clear();
        count += 1;
    }
    count
}
