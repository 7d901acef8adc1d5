//! `minimize`: the same solution from fewer clues.

use celldance::{CellSet, ClueLayout, Minimizer, NotUnique, Puzzle, Verdict, render};

use super::generate::flags::layouts;
use crate::cli::answers::Answers;
use crate::cli::batch::Pass;
use crate::cli::console::Console;
use crate::cli::format::Format;
use crate::cli::input::Inputs;
use crate::cli::job::Job;
use crate::cli::number;
use crate::cli::status::Status;

/// Take clues away until none can go
///
/// Clues are tried in a random order, so the result is minimal but seldom the smallest. Piped, each
/// puzzle gives one line. One without exactly one solution gives itself, a tab and `none` or
/// `multiple`, with status 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance sample blank -n 1000 | celldance minimize --symmetry half-turn
  celldance minimize puzzle.txt --redundant")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Take clues away only together with their partners in this symmetry
    #[arg(long, value_name = "S", value_parser = layouts(), default_value = "none")]
    symmetry: ClueLayout,

    /// Change nothing: print the cells whose clue could go on its own
    #[arg(long)]
    redundant: bool,

    /// Make the result repeatable [default: a new seed for each run]
    #[arg(long, value_name = "S", value_parser = number::seed)]
    seed: Option<u64>,

    /// How to print results [default: grid on a terminal, otherwise line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Grid, Format::Json, Format::Csv]))]
    format: Option<Format>,
}

pub fn run(args: Args, console: &Console) -> Status {
    let seed = args.seed.unwrap_or_else(number::fresh_seed);
    let minimizer = Minimizer::new().layout(args.symmetry).seed(seed);
    let for_people = if args.redundant { Format::Line } else { Format::Grid };
    let format = Format::choose(args.format, console, for_people);
    let pass = Pass::new(console, &args.inputs, format, "minimising");
    let outcome = if args.redundant {
        pass.keys(&["verdict", "redundant"]).in_batches(
            |puzzles| redundant_in_all(minimizer, puzzles),
            |job, result, answers| match result {
                Ok(cells) => write_redundant(format, job, cells, answers),
                Err(cause) => write_unchanged(format, job, cause, &["redundant"], answers),
            },
        )
    } else {
        pass.keys(&["verdict", "minimal", "clues"]).with_large_batches().in_numbered_batches(
            |first, puzzles| minimizer.numbered_from(first).minimize_all(puzzles),
            |job, result, answers| match result {
                Ok(minimal) => write_minimal(format, job, &minimal, answers),
                Err(cause) => write_unchanged(format, job, cause, &["minimal", "clues"], answers),
            },
        )
    };
    outcome.status
}

fn redundant_in_all(minimizer: Minimizer, puzzles: &[Puzzle]) -> Vec<Result<CellSet, NotUnique>> {
    let if_unique = |(cells, verdict): (Option<CellSet>, Verdict)| match verdict {
        Verdict::Multiple(_) => Err(NotUnique::Multiple),
        _ => cells.ok_or(NotUnique::NoSolution),
    };
    let verdicts = celldance::solve_all(puzzles);
    minimizer.redundant_in_all(puzzles).into_iter().zip(verdicts).map(if_unique).collect()
}

fn write_minimal(format: Format, job: Job<'_>, minimal: &Puzzle, answers: &mut Answers<'_>) {
    match format {
        Format::Json | Format::Csv => {
            let record =
                job.record().with("verdict", "unique").with("minimal", minimal.to_string());
            answers.record(job, &record.with("clues", minimal.given_count()));
        }
        Format::Grid => {
            let (before, after) = (job.puzzle.given_count(), minimal.given_count());
            answers.line(format_args!("{}{after} of {before} clues\n", render::puzzle(minimal)));
        }
        _ => answers.line(minimal),
    }
}

fn write_redundant(format: Format, job: Job<'_>, cells: CellSet, answers: &mut Answers<'_>) {
    match format {
        Format::Json | Format::Csv => {
            let cells = Vec::from_iter(cells.iter().map(|cell| cell.to_string()));
            answers.record(job, &job.record().with("verdict", "unique").with("redundant", cells));
        }
        Format::Grid => answers.line(format_args!("{}{cells}\n", render::puzzle(job.puzzle))),
        _ => answers.line(cells),
    }
}

/// Answers a puzzle without exactly one solution. In a record, the keys `unknown` are null.
fn write_unchanged(
    format: Format,
    job: Job<'_>,
    cause: NotUnique,
    unknown: &[&'static str],
    answers: &mut Answers<'_>,
) {
    answers.no_solution(job);
    let word = if cause == NotUnique::Multiple { "multiple" } else { "none" };
    match format {
        Format::Json | Format::Csv => {
            let record = job.record().with("verdict", word);
            answers.record(job, &unknown.iter().fold(record, |record, key| record.with(key, ())));
        }
        Format::Grid => answers.line(format_args!("{}{word}\n", render::puzzle(job.puzzle))),
        _ => answers.line(format_args!("{}\t{word}", job.puzzle)),
    }
}
