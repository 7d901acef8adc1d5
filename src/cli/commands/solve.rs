//! `solve`: none, one or many.

use std::time::Instant;

use celldance::render::{self, grouped};
use celldance::{CellSet, Verdict};

use crate::cli::answers::Answers;
use crate::cli::batch::Pass;
use crate::cli::console::Console;
use crate::cli::format::Format;
use crate::cli::input::Inputs;
use crate::cli::job::Job;
use crate::cli::meter::Meter;
use crate::cli::report::RunSummary;
use crate::cli::status::Status;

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
    #[command(flatten)]
    inputs: Inputs,

    /// Exit with status 1 also if a puzzle has several solutions
    #[arg(long)]
    require_unique: bool,

    /// Print the puzzle as an extra first column
    #[arg(long)]
    with_input: bool,

    /// How to print results [default: grid on a terminal, otherwise line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Grid, Format::Json, Format::Csv]))]
    format: Option<Format>,
}

pub fn run(args: Args, console: &Console) -> Status {
    let format = Format::choose(args.format, console, Format::Grid);
    let start = Instant::now();
    let pass = Pass::new(console, &args.inputs, format, "solving")
        .with_rules()
        .keys(&["verdict", "solution"]);
    let outcome = pass.in_batches(celldance::solve_all, |job, classic, answers| {
        let verdict =
            if job.rules.is_empty() { classic } else { solve_variant(console, job, answers) };
        answer(&args, console, format, job, &verdict, answers);
    });
    if outcome.inputs > 1 {
        console.summarise(summary(&outcome, start));
    }
    outcome.status
}

fn solve_variant(console: &Console, job: Job<'_>, answers: &mut Answers<'_>) -> Verdict {
    answers.set_aside();
    let meter = Meter::new(console, "searching");
    job.variant().solve_with(meter.callback()).expect("a meter never cancels")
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
            answers.report.outcome.unique += 1;
            "unique"
        }
        Verdict::Multiple(_) => {
            answers.report.outcome.multiple += 1;
            answers.raise(if args.require_unique { Status::NoSolution } else { Status::Done });
            "multiple"
        }
        Verdict::None => {
            answers.report.outcome.unsolvable += 1;
            answers.no_solution(job);
            "none"
        }
    };
    let solution = verdict.solution();
    match format {
        Format::Json | Format::Csv => answers.record(job, &job.record().with_verdict(verdict)),
        Format::Grid => {
            let as_read = || render::puzzle(job.puzzle) + &job.rule_lines();
            if args.with_input {
                answers.line(as_read());
            }
            let board = solution.map_or_else(as_read, |grid| {
                render::solution(job.puzzle, grid, CellSet::EMPTY, console.colour)
            });
            answers.line(format_args!("{board}{word}\n"));
        }
        _ => {
            let out = &mut answers.report.out;
            if args.with_input {
                out.extend_from_slice(format!("{}\t", job.variant()).as_bytes());
            }
            match solution {
                Some(grid) => out.extend_from_slice(grid.as_ascii()),
                None => out.extend_from_slice(job.variant().to_string().as_bytes()),
            }
            out.push(b'\t');
            out.extend_from_slice(word.as_bytes());
            out.push(b'\n');
        }
    }
}

fn summary(outcome: &RunSummary, start: Instant) -> String {
    let seconds = start.elapsed().as_secs_f64();
    let kinds = [
        ("unique", outcome.unique),
        ("multiple", outcome.multiple),
        ("none", outcome.unsolvable),
        ("invalid", outcome.invalid),
    ];
    let kinds = kinds.map(|(word, count)| format!("{} {word}", grouped(count)));
    let puzzles = grouped(outcome.inputs);
    let rate = grouped((outcome.inputs as f64 / seconds).round());
    format!("{puzzles} puzzles in {seconds:.2} s, {rate} a second: {}", kinds.join(", "))
}
