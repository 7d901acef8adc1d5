//! `solve`: none, one or many.

use std::time::Instant;

use celldance::render::{self, grouped};
use celldance::{CellSet, Puzzle, Verdict};

use crate::cli::{
    Answers, Console, Format, Inputs, Job, Meter, Pass, RunSummary, Status, boxed, tally,
};

/// Solve puzzles, and say whether each has no solution, one or several
///
/// Piped, each puzzle gives one line: a solution, a tab and `unique` or `multiple`; or the puzzle,
/// a tab and `none`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance solve hard
  celldance solve puzzles.txt --require-unique > solutions.tsv")]
pub struct Args {
    /// Exit with status 1 also if a puzzle has several solutions
    #[arg(long)]
    require_unique: bool,

    /// Print the puzzle as an extra first column
    #[arg(long, help_heading = "Output")]
    with_input: bool,

    /// How to print results [default: grid on a terminal, otherwise line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Grid, Format::Json, Format::Csv]))]
    #[arg(help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args, console: &Console) -> Status {
    let format = Format::choose(args.format, console, Format::Grid);
    let start = Instant::now();
    let pass = Pass::new(console, &args.inputs, format, "solving")
        .with_rules()
        .keys(&["verdict", "solution"]);
    let solve_all = |_, puzzles: &[Puzzle]| celldance::solve_all(puzzles);
    let summary = pass.in_batches(solve_all, |job, verdict, answers| {
        let verdict = verdict.unwrap_or_else(|| solve_variant(console, job, answers));
        answer(&args, console, format, job, &verdict, answers);
    });
    if summary.inputs > 1 {
        console.summarise(closing_line(&summary, start));
    }
    summary.status
}

fn solve_variant(console: &Console, job: Job<'_>, answers: &mut Answers<'_>) -> Verdict {
    answers.set_aside();
    Meter::new(console, "searching").run(|progress| job.variant.solve_with(progress))
}

#[inline]
fn answer(
    args: &Args,
    console: &Console,
    format: Format,
    job: Job<'_>,
    verdict: &Verdict,
    answers: &mut Answers<'_>,
) {
    let word = match verdict {
        Verdict::Unique(_) => {
            answers.report.summary.unique += 1;
            "unique"
        }
        Verdict::Multiple(_) => {
            answers.report.summary.multiple += 1;
            answers.raise(if args.require_unique { Status::NoSolution } else { Status::Done });
            "multiple"
        }
        Verdict::None => {
            answers.report.summary.unsolvable += 1;
            answers.no_solution(job);
            "none"
        }
    };
    let solution = verdict.solution();
    match format {
        Format::Json | Format::Csv => answers.record(job, &job.record().with_verdict(verdict)),
        Format::Grid => {
            let as_read = || boxed(job.variant);
            if args.with_input {
                answers.line(as_read());
            }
            let board = solution.map_or_else(as_read, |grid| {
                render::solution(job.puzzle(), grid, CellSet::EMPTY, console.colour)
            });
            answers.line(format_args!("{board}{word}\n"));
        }
        _ => {
            let out = &mut answers.report.out;
            if args.with_input {
                out.extend_from_slice(format!("{}\t", job.variant).as_bytes());
            }
            match solution {
                Some(grid) => out.extend_from_slice(grid.as_ascii()),
                None => out.extend_from_slice(job.variant.to_string().as_bytes()),
            }
            out.push(b'\t');
            out.extend_from_slice(word.as_bytes());
            out.push(b'\n');
        }
    }
}

fn closing_line(summary: &RunSummary, start: Instant) -> String {
    let seconds = start.elapsed().as_secs_f64();
    let kinds = [
        ("unique", summary.unique),
        ("multiple", summary.multiple),
        ("none", summary.unsolvable),
        ("invalid", summary.invalid),
    ];
    let puzzles = grouped(summary.inputs);
    let rate = grouped((summary.inputs as f64 / seconds).round());
    format!("{puzzles} puzzles in {seconds:.2} s, {rate} a second: {}", tally::line(&kinds))
}
