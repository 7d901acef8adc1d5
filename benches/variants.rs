//! Variants beside a peer: counting, listing, hard puzzles and early drafts.
//!
//!     cargo bench --bench variants -- --peer 'node /path/to/driver.mjs' --baseline /path/to/counter
//!
//! The puzzles are in the extra data. Our times are those of whole processes.

mod support;

use std::io::Write;
use std::process::{Command, Stdio};

use celldance::Puzzle;
use clap::Parser;
use serde_json::Value;
use support::{celldance, extra, file_of, measure, peer, race};
use tempfile::NamedTempFile;

const HARD_SETS: [&str; 6] = [
    "extreme_killers",
    "tarek_all",
    "mathemagic_killers",
    "hard_thermos",
    "hard_renban",
    "little_killer_snipes",
];

#[derive(Parser)]
struct Args {
    /// A command that is given `count` or `solve`, and reads one ISS string a line. For each it
    /// prints the number of solutions (at most 2 for `solve`), a tab, and its solver's seconds
    #[arg(long)]
    peer: Option<String>,
    /// A command that counts the puzzles on its standard input, to measure the drafts by
    #[arg(long)]
    baseline: Option<String>,
    /// Run only these: count, threads, stalls, drafts, or the name of a hard set
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    #[arg(long, default_value_t = 3)]
    rounds: usize,
}

fn main() {
    let args: Args = support::args();
    let [made, published, drafts] = ["made", "published", "drafts"].map(rows_of);
    let mut large = Vec::from_iter(made.iter().filter(|row| count_of(row) > 20_000));
    large.sort_by_key(|row| count_of(row));
    let wants =
        |section: &str| args.only.is_empty() || args.only.iter().any(|only| only == section);
    if wants("stalls") {
        stalls(&made);
    }
    if wants("threads") {
        threads(&args, &large);
    }
    match &args.baseline {
        Some(baseline) if wants("drafts") => early_drafts(baseline, &drafts),
        Some(_) => {}
        None => println!("\nWithout --baseline the drafts are not run."),
    }
    let Some(command) = &args.peer else {
        return println!("\nWithout --peer there is nothing to compare the rates with.");
    };
    if wants("count") {
        counting(&args, command, &large);
    }
    println!("\n| Set | Puzzles | Peer, s | `solve -j 1`, s | Over the peer | `solve`, s |");
    println!("|---|---:|---:|---:|---:|---:|");
    for set in HARD_SETS.into_iter().filter(|set| wants(set)) {
        solving(
            &args,
            command,
            set,
            &Vec::from_iter(published.iter().filter(|row| row["set"] == set)),
        );
    }
}

fn rows_of(name: &str) -> Vec<Value> {
    let Some(path) = extra(&format!("variants/{name}.jsonl")) else { return Vec::new() };
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn count_of(row: &Value) -> u64 {
    row["count"].as_u64().expect("the row has a small count")
}

/// A file of the rows' puzzles.
fn puzzles_of(rows: &[&Value]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    for row in rows {
        match row["text"].as_str() {
            Some(text) => writeln!(file, "{text}").unwrap(),
            None => writeln!(file, "{}", row["fpuzzles"]).unwrap(),
        }
    }
    file
}

fn ours(args: &str, file: &NamedTempFile) -> Command {
    let mut command = celldance(args);
    command.arg("--ignore-drawings").arg(file.path()).stderr(Stdio::null());
    command
}

/// The peer's seconds for each row, once its answer is checked.
fn peer_seconds(command: &str, job: &str, rows: &[&Value]) -> Vec<f64> {
    let mut input = NamedTempFile::new().unwrap();
    rows.iter().for_each(|row| writeln!(input, "{}", row["iss"].as_str().unwrap()).unwrap());
    let output = peer(command).arg(job).stdin(input.reopen().unwrap()).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(text.lines().count(), rows.len());
    let seconds = |(line, row): (&str, &&Value)| {
        let fields = Vec::from_iter(line.split('\t'));
        assert_eq!(fields[0], count_of(row).to_string());
        fields[1].parse().unwrap()
    };
    text.lines().zip(rows).map(seconds).collect()
}

fn geometric_mean(numbers: &[f64]) -> f64 {
    (numbers.iter().map(|number| number.ln()).sum::<f64>() / numbers.len() as f64).exp()
}

fn counting(args: &Args, command: &str, rows: &[&Value]) {
    const JOBS: [&str; 5] =
        ["count -j 1", "count", "list -j 1", "list", "list -j 1 --method chain"];
    println!(
        "\nOver the peer's count:\n\n| Puzzle | Solutions | Peer, s | `{}` |",
        JOBS.join("` | `")
    );
    println!("|---|---:|---:|{}", "---:|".repeat(JOBS.len()));
    let mut columns = JOBS.map(|_| Vec::new());
    for (row, theirs) in rows.iter().zip(peer_seconds(command, "count", rows)) {
        let file = puzzles_of(&[row]);
        print!("| {} | {} | {theirs:.2} |", row["name"], count_of(row));
        for (cost, column) in
            race(args.rounds, || JOBS.map(|job| ours(job, &file)).into()).iter().zip(&mut columns)
        {
            column.push(theirs / cost.wall);
            print!(" {:.1} |", theirs / cost.wall);
        }
        println!();
    }
    println!(
        "| Geometric mean | | | {} |",
        columns.map(|column| format!("{:.1}", geometric_mean(&column))).join(" | ")
    );
}

fn threads(args: &Args, rows: &[&Value]) {
    println!(
        "\n| Puzzle | `count -j 1`, s | Two threads over one | The same for `list` |\n|---|---:|---:|---:|"
    );
    for row in rows.iter().rev().take(4) {
        let file = puzzles_of(&[row]);
        let jobs = ["count -j 1", "count -j 2", "list -j 1", "list -j 2"];
        let wall = Vec::from_iter(
            race(args.rounds, || jobs.map(|job| ours(job, &file)).into())
                .iter()
                .map(|cost| cost.wall),
        );
        println!(
            "| {} | {:.3} | {:.2} | {:.2} |",
            row["name"],
            wall[0],
            wall[0] / wall[1],
            wall[2] / wall[3]
        );
    }
}

fn stalls(rows: &[Value]) {
    let excess = |row: &Value| {
        let file = puzzles_of(&[row]);
        let [list, solve] =
            ["list --limit 2", "solve"].map(|job| measure(&mut ours(job, &file)).wall);
        (list - 10.0 * solve, list, row["name"].to_string())
    };
    if let Some((excess, list, name)) = rows.iter().map(excess).max_by(|a, b| a.0.total_cmp(&b.0)) {
        println!(
            "`list --limit 2` takes at most {excess:.3} s more than ten solves: {list:.3} s on {name}."
        );
    }
}

fn early_drafts(baseline: &str, rows: &[Value]) {
    let unit = measure(peer(baseline).stdin(file_of([Puzzle::BLANK]).reopen().unwrap())).wall;
    println!("\nThe baseline counts the blank board in {unit:.2} s.\n");
    println!(
        "| Draft | `count -j 1`, s | In baseline counts | `count`, s | Memory |\n|---|---:|---:|---:|---:|"
    );
    let sudoku_x = serde_json::json!({ "name": "Sudoku X", "text": format!("{} rules: diagonals", Puzzle::BLANK) });
    for row in rows.iter().chain([&sudoku_x]) {
        let file = puzzles_of(&[row]);
        let [one, all] = ["count -j 1", "count"].map(|job| measure(&mut ours(job, &file)));
        let memory = one.megabytes.max(all.megabytes);
        println!(
            "| {} | {:.2} | {:.1} | {:.2} | {memory:.0} MB |",
            row["name"],
            one.wall,
            one.wall / unit,
            all.wall
        );
    }
}

fn solving(args: &Args, command: &str, set: &str, rows: &[&Value]) {
    let theirs: f64 = peer_seconds(command, "solve", rows).iter().sum();
    let file = puzzles_of(rows);
    let rounds = if theirs > 10.0 { 1 } else { args.rounds };
    let costs = race(rounds, || ["solve -j 1", "solve"].map(|job| ours(job, &file)).into());
    let (one, all) = (costs[0].wall, costs[1].wall);
    println!(
        "| `{set}` | {} | {theirs:.2} | {one:.2} | {:.1} | {all:.2} |",
        rows.len(),
        theirs / one
    );
}
