//! `rate` on both scales, against other raters and against known results.
//!
//! ```text
//! cargo bench --bench rate -- [--skfr /path/to/skfr]
//! cargo bench --bench rate -- --reglib reglib-1.3.txt
//! cargo bench --bench rate -- --puzzles DIR --baseline 'ladder_baseline rate'
//! cargo bench --bench rate -- --puzzles DIR --checker check_proof.py
//! ```

mod explainer;
mod reglib;
#[path = "../support/mod.rs"]
mod support;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;
use support::{celldance, file_of, peer, puzzles_in, race};
use tempfile::NamedTempFile;

/// Each collection, with a sample size that takes the baseline a few seconds.
const SAMPLES: [(&str, usize); 4] =
    [("typical", 5000), ("top1465", 1465), ("tridagon", 400), ("hardest-11plus", 100)];

#[derive(Parser)]
struct Args {
    /// The folder with typical.txt, top1465.txt, tridagon.txt, hardest-11plus.txt and rungs.tsv
    #[arg(long)]
    puzzles: Option<PathBuf>,

    /// The absolute path of skfr, to time the rating against
    #[arg(long)]
    skfr: Option<String>,

    /// HoDoKu's reglib-1.3.txt, to check the techniques against
    #[arg(long)]
    reglib: Option<PathBuf>,

    /// A command that reads puzzles on standard input and prints each with a tab and its rung
    #[arg(long, requires = "puzzles")]
    baseline: Option<String>,

    /// A command that takes a puzzle, reads its proof, and prints `size=K rung=NAME solved=yes`
    #[arg(long, requires = "puzzles")]
    checker: Option<String>,

    /// Multiply the sample sizes by this
    #[arg(long, default_value_t = 1.0)]
    scale: f64,

    /// Keep the best of this many runs
    #[arg(long, default_value_t = 3)]
    rounds: usize,
}

fn main() {
    let args: Args = support::args();
    if let Some(library) = &args.reglib {
        reglib::check(library);
    }
    if let Some((puzzles, baseline)) = args.puzzles.as_ref().zip(args.baseline.as_ref()) {
        compare(&args, puzzles, baseline);
    }
    if let Some((puzzles, checker)) = args.puzzles.as_ref().zip(args.checker.as_ref()) {
        check(&puzzles.join("rungs.tsv"), checker);
    }
    if args.skfr.is_some() || args.reglib.is_none() && args.puzzles.is_none() {
        explainer::compare(args.skfr.as_deref(), args.scale, args.rounds);
    }
}

fn compare(args: &Args, puzzles: &Path, baseline: &str) {
    let rivals = |input: &NamedTempFile| {
        let mut rivals = vec![celldance("rate --scale ladder -j 1"), peer(baseline)];
        for rival in &mut rivals {
            rival.stdin(File::open(input).unwrap());
        }
        rivals
    };
    let one_easy = file_of(puzzles_in(&puzzles.join("rungs.tsv")).into_iter().take(1));
    let start_up = race(args.rounds, || rivals(&one_easy));

    println!("CPU time a puzzle on one thread, less start-up. Both gave the same rungs.\n");
    println!("| Collection | Sample | celldance | Baseline | Ratio |\n|---|--:|--:|--:|--:|");
    for (name, size) in SAMPLES {
        let all = puzzles_in(&puzzles.join(format!("{name}.txt")));
        let size = ((size as f64 * args.scale) as usize).clamp(1, all.len());
        let sample = file_of((0..size).map(|index| all[index * all.len() / size]));

        let rungs: Vec<_> =
            rivals(&sample).iter_mut().map(|rival| column(&output(rival), 1)).collect();
        assert!(rungs[0].len() == size && rungs[0] == rungs[1], "the rungs of {name} differ");

        let costs = race(args.rounds, || rivals(&sample));
        let [ours, theirs] = [0, 1].map(|i| (costs[i].cpu - start_up[i].cpu) * 1e3 / size as f64);
        println!("| {name} | {size} | {ours:.3} ms | {theirs:.2} ms | {:.1} |", theirs / ours);
    }
}

/// Holds every rung and size against the table, and has every proof checked.
fn check(table: &Path, checker: &str) {
    let expected = std::fs::read_to_string(table).unwrap();
    let puzzles = puzzles_in(table);
    let input = file_of(puzzles.iter().copied());
    let rated = output(celldance("rate --size -j 1").arg(input.path()));
    let [rungs, sizes] = [1, 2].map(|index| column(&expected, index));
    assert_eq!([&column(&rated, 1), &column(&rated, 2)], [&rungs, &sizes]);

    for ((puzzle, rung), size) in puzzles.iter().zip(rungs).zip(sizes) {
        let proof = NamedTempFile::new().unwrap();
        std::fs::write(&proof, output(&mut celldance(&format!("explain --format json {puzzle}"))))
            .unwrap();
        let verdict = output(peer(checker).arg(puzzle.to_string()).stdin(proof.reopen().unwrap()));
        let wanted = format!(" size={size} rung={rung} solved=yes\n");
        assert!(verdict.ends_with(&wanted), "{puzzle}: {verdict}");
    }
    println!("All {} rungs and sizes are reproduced, and every proof passes.", puzzles.len());
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn column(table: &str, index: usize) -> Vec<String> {
    let rows = table.lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| row.split('\t').nth(index).unwrap_or_default().into()).collect()
}
