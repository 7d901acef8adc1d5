//! `generate`: new puzzles, from nothing or from a draft.

mod tries;

use std::io::Write;
use std::ops::RangeInclusive;

use celldance::render::{self, Record};
use celldance::{
    ClueLayout, Difficulty, GenerateError, Generated, Generator, Level, Puzzle, Puzzles,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;
use tries::Tries;

use crate::cli::answers::Answers;
use crate::cli::batch::Pass;
use crate::cli::console::Console;
use crate::cli::format::Format;
use crate::cli::input::Inputs;
use crate::cli::job::Job;
use crate::cli::number;
use crate::cli::status::Status;
use crate::cli::table::Table;

const KEYS: [&str; 5] = ["puzzle", "solution", "clues", "rating", "level"];
/// How many puzzles a thread writes out at a time.
const CHUNK: usize = 512;

/// Make puzzles with one solution, or finish a draft
///
/// Each puzzle comes from a uniformly random solution of the draft, and keeps the draft's clues.
/// Unless --clues says otherwise, no clue that was added can go. Within one version, a seed gives
/// the same puzzles on every machine and thread count. The second draft takes the seed plus one,
/// and so on.
#[derive(clap::Args)]
#[command(mut_arg("arguments", |draft| draft.default_value("blank").help(
    "The draft: a file, `-` for standard input, a puzzle typed in place, or a built-in puzzle"
)))]
#[command(after_help = "\
Examples:
  celldance generate --level hard --symmetry half-turn
  celldance generate -n 1e6 --seed 7 --format csv > puzzles.csv
  celldance generate draft.txt --symmetry half-turn --fewest")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// How many puzzles to make from each draft
    #[arg(short = 'n', value_name = "N", value_parser = number::amount, default_value = "1")]
    puzzles: u64,

    /// The symmetry of the cells that hold clues
    #[arg(long, value_name = "S", value_parser = layouts(), default_value = "none")]
    symmetry: ClueLayout,

    /// How many clues in all: N, or A..B with both ends included
    #[arg(long, value_name = "N", value_parser = clue_range)]
    clues: Option<RangeInclusive<usize>>,

    /// How hard for a person, as `rate --scale se` judges it
    #[arg(long, value_name = "L", value_parser = levels())]
    level: Option<Level>,

    /// Add as few clues as can be found, and say whether that is proven least
    #[arg(long)]
    fewest: bool,

    /// Make the puzzles repeatable [default: a new seed for each run]
    #[arg(long, value_name = "S", value_parser = number::seed)]
    seed: Option<u64>,

    /// How to print puzzles [default: grid on a terminal, otherwise line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Grid, Format::Json, Format::Csv]))]
    format: Option<Format>,
}

pub fn layouts() -> impl TypedValueParser<Value = ClueLayout> {
    let names = ClueLayout::ALL.iter().map(|layout| layout.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<ClueLayout>())
}

fn levels() -> impl TypedValueParser<Value = Level> {
    let names = Level::ALL.iter().map(|level| level.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Level>())
}

fn clue_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) => Ok(least..=most),
        _ => Err("expected a number of clues, such as 28, or a range, such as 26..30"),
    }
}

impl Args {
    fn generator(&self, draft: &Puzzle, seed: u64) -> Generator {
        let mut generator = draft.generator().layout(self.symmetry).fewest(self.fewest).seed(seed);
        if let Some(clues) = &self.clues {
            generator = generator.clues(clues.clone());
        }
        if let Some(level) = self.level {
            generator = generator.level(level);
        }
        generator
    }
}

pub fn run(args: Args, console: &Console) -> Status {
    let format = Format::choose(args.format, console, Format::Grid);
    let seed = args.seed.unwrap_or_else(number::fresh_seed);
    let table = Table::new(&[], KEYS.to_vec());
    let mut needs_header = format == Format::Csv;
    // The rows are new puzzles, not results about an input, so the pass keeps no table for them.
    let pass_format = if format == Format::Csv { Format::Line } else { format };
    let outcome =
        Pass::new(console, &args.inputs, pass_format, "drafts").in_turn(|job, answers| match args
            .generator(job.puzzle, seed.wrapping_add(job.number))
            .puzzles()
        {
            Ok(puzzles) => {
                if std::mem::take(&mut needs_header) {
                    table.write_header(&mut answers.report.out);
                }
                stream(&args, console, job, puzzles, answers, |made, out| {
                    write(format, &table, made, out)
                });
            }
            Err(error) => refuse(job, error, answers),
        });
    outcome.status
}

fn refuse(job: Job<'_>, error: GenerateError, answers: &mut Answers<'_>) {
    answers.note(job, error);
    match error {
        GenerateError::NoSolution => answers.no_solution(job),
        _ => answers.raise(Status::Failed),
    }
}

/// Writes each batch as soon as it is made, so that an interrupted run keeps what it has found.
fn stream(
    args: &Args,
    console: &Console,
    job: Job<'_>,
    mut puzzles: Puzzles,
    answers: &mut Answers<'_>,
    write: impl Fn(&Generated, &mut Vec<u8>) + Sync,
) {
    let mut tries = Tries::new(console, args.puzzles);
    let mut last_remark = String::new();
    while tries.found < args.puzzles {
        let most = usize::try_from(args.puzzles - tries.found).unwrap_or(usize::MAX);
        let batch = puzzles.next_batch_with(most, |progress| tries.show(progress));
        let batch = batch.expect("the bar never cancels");
        tries.found += batch.len() as u64;
        let text = |some: &[Generated]| {
            let mut out = Vec::new();
            for made in some {
                write(made, &mut out);
            }
            out
        };
        for lines in batch.par_chunks(CHUNK).map(text).collect::<Vec<_>>() {
            answers.flush_with(&lines);
        }
        for made in batch.iter().filter(|_| args.fewest) {
            let remark = remark_on_fewest(job.puzzle, made);
            if remark != last_remark {
                answers.note(job, &remark);
                last_remark = remark;
            }
        }
        answers.flush();
    }
    if args.puzzles > 1 {
        console.summarise(tries.summary(puzzles.tries()));
    }
}

fn remark_on_fewest(draft: &Puzzle, made: &Generated) -> String {
    let clues = made.puzzle.given_count();
    let added = clues - draft.given_count();
    let standing =
        if made.is_proven_least { "proven least" } else { "the fewest found, not proven" };
    format!("{clues} clues, {added} added: {standing}")
}

fn write(format: Format, table: &Table, made: &Generated, out: &mut Vec<u8>) {
    let Generated { puzzle, solution, .. } = made;
    let difficulty = || puzzle.difficulty().expect("a new puzzle has one solution");
    let record = || {
        let Difficulty { rating, level, .. } = difficulty();
        Record::default()
            .with("puzzle", puzzle.to_string())
            .with("solution", solution.to_string())
            .with("clues", puzzle.given_count())
            .with("rating", rating.to_string())
            .with("level", level.name())
    };
    let written = match format {
        Format::Csv => return table.write_row(&[], &record(), out),
        Format::Json => writeln!(out, "{}", record().to_json()),
        Format::Grid => {
            let Difficulty { rating, level, .. } = difficulty();
            let (board, clues) = (render::puzzle(puzzle), puzzle.given_count());
            writeln!(out, "{board}{clues} clues, {level} ({rating})\n")
        }
        _ => writeln!(out, "{puzzle}"),
    };
    written.expect("writing to memory cannot fail");
}
