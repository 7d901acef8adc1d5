//! `hint`: the easiest steps up to the next digit.

use celldance::{HintEnd, render};

use crate::cli::batch::Pass;
use crate::cli::console::Console;
use crate::cli::format::Format;
use crate::cli::input::Inputs;
use crate::cli::meter::Meter;
use crate::cli::status::Status;

/// Give the easiest steps up to the next digit, and no further
///
/// The puzzle may be half filled, or have pencil marks. Piped, each step is one line: its
/// technique, its rating and the reasoning in words. A puzzle with no solution gets the reason in
/// place of a hint, and status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance hint demo
  celldance hint puzzle.txt --set r1c1=8 --set r4c5=2
  celldance hint puzzle.txt --format svg > hint.svg")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// How to print the hint; `grid` and `svg` draw each step [default: grid on a terminal,
    /// otherwise line]
    #[arg(long, value_parser = Format::among(&FORMATS))]
    format: Option<Format>,
}

const FORMATS: [Format; 5] = [Format::Line, Format::Grid, Format::Json, Format::Csv, Format::Svg];

pub fn run(args: Args, console: &Console) -> Status {
    let format = Format::choose(args.format, console, Format::Grid);
    let pass = Pass::new(console, &args.inputs, format, "hinting");
    let pass = pass.keys(&["verdict", "remark", "steps"]).separated();
    let outcome = pass.in_parallel_or_drawn(|job, answers| {
        let meter = Meter::new(console, "searching");
        let hint = job.puzzle.hint_with(meter.callback()).expect("the meter never cancels");
        if let HintEnd::NoSolution(_) = hint.end {
            answers.raise(Status::NoSolution);
        }
        match format {
            Format::Json | Format::Csv => answers.record(job, &job.record().with_hint(&hint)),
            Format::Svg => answers.bytes(render::hint_svg(job.puzzle, &hint).as_bytes()),
            Format::Line if !console.is_terminal => {
                if let Some(remark) = hint.remark() {
                    answers.line(remark);
                }
                for step in &hint.steps {
                    answers.line(format_args!("{}: {}", step.heading(), step.text()));
                }
            }
            _ => {
                let drawn = format == Format::Grid;
                answers.bytes(render::hint(job.puzzle, &hint, drawn, console.colour).as_bytes());
            }
        }
    });
    outcome.status
}
