//! `convert`: puzzles as they were read, in a format of choice.

use celldance::render;

use crate::cli::batch::Pass;
use crate::cli::console::Console;
use crate::cli::format::Format;
use crate::cli::input::Inputs;
use crate::cli::status::Status;

/// Read puzzles in any format and print them in one
///
/// Piped, each puzzle gives one line: 81 characters with `.` blanks, or 729 for pencil marks.
/// Nothing is solved or eliminated, so this shows what every other command would be given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance convert forum-post.txt sheet.csv > puzzles.txt
  celldance convert hard --format grid")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// How to print puzzles [default: grid on a terminal, otherwise line]
    #[arg(
        long,
        value_parser = Format::among(&[Format::Line, Format::Grid, Format::Marks, Format::Json, Format::Csv]),
    )]
    format: Option<Format>,
}

pub fn run(args: Args, console: &Console) -> Status {
    let format = Format::choose(args.format, console, Format::Grid);
    let pass = Pass::new(console, &args.inputs, format, "converting");
    let outcome = pass.in_parallel(|job, answers| {
        match format {
            Format::Json | Format::Csv => answers.record(job, &job.record()),
            Format::Grid => answers.line(render::puzzle(job.puzzle)),
            Format::Marks => answers.line(render::marks(job.puzzle)),
            _ => answers.line(job.puzzle),
        }
        answers.note_clash(job);
    });
    outcome.status
}
