//! `rate`: a puzzle's rung on the ladder, and its size.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use celldance::render::grouped;
use celldance::{Cancelled, Ladder, Puzzle, Rating, Rung};

use crate::cli::batch::Pass;
use crate::cli::console::Console;
use crate::cli::format::Format;
use crate::cli::input::Inputs;
use crate::cli::meter::Meter;
use crate::cli::number;
use crate::cli::report::Outcome;
use crate::cli::status::Status;

/// Rate puzzles by the least deduction that solves them
///
/// Each puzzle gives one line: the puzzle, a tab, and its rung. The rungs are singles, two-line,
/// planes, pairs and triples, then the same five inside one assumption: l1-singles to l1-triples.
/// A puzzle without a rung is `beyond`, `none` or `multiple`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance rate hard --size
  celldance rate puzzles.txt > rungs.tsv
  celldance rate puzzles.txt --level-one --max-size 6 --all-triples")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Add a third column: the fewest lines a pattern must be allowed for the rung to solve the
    /// puzzle (much slower on hard puzzles)
    #[arg(long)]
    size: bool,

    #[command(flatten)]
    ladder: LadderFlags,

    /// How to print results
    #[arg(long, default_value = "line", value_parser = Format::among(&[Format::Line, Format::Json, Format::Csv]))]
    format: Format,
}

/// The flags that `rate` and `explain` share.
#[derive(clap::Args)]
pub struct LadderFlags {
    /// Try only the five rungs that may assume a candidate
    #[arg(long)]
    level_one: bool,

    /// Use no pattern of more than K lines
    #[arg(long, value_name = "K", value_parser = number::amount)]
    max_size: Option<u64>,

    /// Use triples of rows, of columns and of boxes as well as triples of digits
    #[arg(long)]
    all_triples: bool,
}

impl LadderFlags {
    pub fn ladder(&self) -> Ladder {
        let lines = self.max_size.and_then(|lines| lines.try_into().ok()).unwrap_or(usize::MAX);
        Ladder::new().level_one(self.level_one).all_triples(self.all_triples).max_size(lines)
    }
}

pub fn run(args: Args, console: &Console) -> Status {
    let start = Instant::now();
    let ratings = all_ratings();
    let totals: Vec<AtomicU64> = ratings.iter().map(|_| AtomicU64::new(0)).collect();
    let pass = Pass::new(console, &args.inputs, args.format, "rating").keys(if args.size {
        &["rung", "size"]
    } else {
        &["rung"]
    });
    let outcome = pass.in_parallel(|job, answers| {
        let (rating, size) = rate(&args, console, job.puzzle).expect("the meter never cancels");
        if rating == Rating::None {
            answers.no_solution(job);
        }
        totals[ratings.partition_point(|&lower| lower < rating)].fetch_add(1, Relaxed);
        match (args.format, args.size) {
            (Format::Json | Format::Csv, with_size) => {
                let json = job.record().with("rung", rating.to_string());
                answers.record(job, &if with_size { json.with("size", size) } else { json });
            }
            (_, true) => {
                let size = size.map_or("-".into(), |size| size.to_string());
                answers.line(format_args!("{}\t{rating}\t{size}", job.puzzle));
            }
            (_, false) => answers.line(format_args!("{}\t{rating}", job.puzzle)),
        }
    });
    if outcome.inputs > 1 {
        console.summarise(table(&outcome, &totals, start));
    }
    outcome.status
}

fn rate(
    args: &Args,
    console: &Console,
    puzzle: &Puzzle,
) -> Result<(Rating, Option<usize>), Cancelled> {
    let (ladder, meter) = (args.ladder.ladder(), Meter::new(console, "searching"));
    let rating = puzzle.rate_with(ladder, meter.callback())?;
    let size = match rating.rung().filter(|_| args.size) {
        Some(rung) => puzzle.size_at_with(rung, ladder, meter.callback())?,
        None => None,
    };
    Ok((rating, size))
}

/// Every rating, in ascending order.
fn all_ratings() -> Vec<Rating> {
    let others = [Rating::Beyond, Rating::None, Rating::Multiple];
    Rung::ALL.into_iter().map(Rating::Rung).chain(others).collect()
}

/// How many puzzles got each rating.
fn table(outcome: &Outcome, totals: &[AtomicU64], start: Instant) -> String {
    const LONGEST_BAR: f64 = 40.0;
    let names = all_ratings().into_iter().map(|rating| rating.to_string());
    let rows = names
        .zip(totals.iter().map(|total| total.load(Relaxed)))
        .chain([("invalid".into(), outcome.invalid)]);
    let total = grouped(outcome.inputs);
    let mut table = String::from("\n");
    for (name, count) in rows.filter(|&(_, count)| count > 0) {
        let share = count as f64 / outcome.inputs as f64;
        let bar = "#".repeat((share * LONGEST_BAR).ceil() as usize);
        let (count, width, percent) = (grouped(count), total.len(), 100.0 * share);
        table += &format!("{name:<12} {count:>width$} {percent:>6.1}%  {bar}\n");
    }
    table + &format!("{total} puzzles in {:.2} s", start.elapsed().as_secs_f64())
}
