//! `check`: whether attempts are right.

use std::ffi::OsString;

use anstyle::AnsiColor;
use celldance::render::{self, Colour, grouped};
use celldance::{CellSet, Check, Puzzle};

use crate::cli::{Answers, Console, Format, Inputs, Job, Pass, Status, Tally, tally};

/// Check attempts at puzzles, finished or not, and name the wrong cells
///
/// Each record holds a puzzle and an attempt: two boards on a line, or two columns of a table.
/// With --against, the attempts stand alone. Any solution of the puzzle is right. An attempt that
/// cannot be read is `invalid`.
///
/// Piped, each attempt gives one line: `right`; `open` if it can still be finished; or `wrong`, a
/// tab and the cells at fault, with status 1. A puzzle with no solution gives `none`, also with
/// status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance check my-grid.txt --against hard
  celldance check answers.csv --attempt response --format csv > marked.csv")]
pub struct Args {
    /// Check every attempt against this one puzzle
    #[arg(long, value_name = "PUZZLE")]
    against: Option<OsString>,

    /// The column or key that holds the attempts [default: the only likely one]
    #[arg(long, value_name = "NAME")]
    attempt: Option<String>,

    /// How to print results [default: line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Grid, Format::Json, Format::Csv]))]
    #[arg(help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args, console: &Console) -> Status {
    let format = args.format.unwrap_or(Format::Line);
    let inputs =
        args.inputs.with_attempts(args.attempt.as_deref(), args.against.as_deref(), console);
    let tally = Tally::new(["right", "open", "wrong", "none"]);
    let pass = Pass::new(console, &inputs, format, "checking")
        .with_rules()
        .keys(&["attempt", "result", "cells"]);
    let summary = pass.in_parallel(&|job, answers| {
        let attempt = match job.entry.attempt() {
            Some(Ok(attempt)) => attempt,
            Some(Err(error)) => {
                return answers.refuse(job, format_args!("in the attempt: {}", error.cause()));
            }
            None => {
                let cause =
                    "no attempt beside the puzzle; for an attempt alone, add --against PUZZLE";
                return answers.refuse(job, cause);
            }
        };
        let check = job.variant.check(attempt);
        tally.add(&check.to_string());
        match check {
            Check::Right | Check::Open => {}
            Check::Wrong(_) => {
                if let Some(rule) = job.rules().broken_by(attempt) {
                    answers.note(job, format_args!("the attempt breaks the rule '{rule}'"));
                }
                answers.raise(Status::NoSolution);
            }
            _ => answers.no_solution(job),
        }
        write(console, format, job, attempt, check, answers);
    });
    if summary.inputs > 1 {
        let counts = tally::line(&tally.counts(summary.invalid));
        console.summarise(format_args!("{} attempts: {counts}", grouped(summary.inputs)));
    }
    summary.status
}

fn write(
    console: &Console,
    format: Format,
    job: Job<'_>,
    attempt: &Puzzle,
    check: Check,
    answers: &mut Answers<'_>,
) {
    let faults = if let Check::Wrong(cells) = check { cells } else { CellSet::EMPTY };
    if matches!(format, Format::Json | Format::Csv) {
        let cells = Vec::from_iter(faults.iter().map(|cell| cell.to_string()));
        let record = job.record().with("attempt", attempt.to_string());
        return answers.record(job, &record.with("result", check.to_string()).with("cells", cells));
    }
    if format == Format::Grid {
        answers.bytes(marked(console, attempt, faults).as_bytes());
    }
    match faults.is_empty() {
        true => answers.line(check),
        false => answers.line(format_args!("{check}\t{faults}")),
    }
    if format == Format::Grid {
        answers.line("");
    }
}

/// The attempt with its rows and columns named, and its faults in red or in brackets.
fn marked(console: &Console, attempt: &Puzzle, faults: CellSet) -> String {
    render::labelled_frame(|cell| {
        let marks = attempt.marks(cell);
        let text = if marks.len() == 9 { "_".into() } else { marks.to_string() };
        match (faults.contains(cell), console.colour) {
            (false, _) => text,
            (true, Colour::Off) => format!("[{text}]"),
            (true, _) => console.paint(AnsiColor::Red.on_default().bold(), text),
        }
    })
}
