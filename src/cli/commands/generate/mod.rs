//! `generate`: new puzzles, from nothing or from a draft.

pub mod flags;
mod output;
mod tries;

use std::ops::RangeInclusive;

use celldance::render::grouped;
use celldance::{
    ClueLayout, CluePattern, FPuzzles, GenerateError, Generated, Generator, Level, Puzzle, Puzzles,
    Rule, SeRating, Technique, Variant,
};
use rayon::prelude::*;
use tries::Tries;

use crate::cli::{Answers, Console, Format, Inputs, Job, Pass, Status, number};

/// How many puzzles a thread writes out at a time.
const CHUNK: usize = 512;

/// Make puzzles with one solution, or finish a draft
///
/// Each puzzle keeps the draft's clues and rules. Unless --clues or --pattern says otherwise, no
/// clue that was added can go. Without rules, --pattern or --fewest, it is made from a uniformly
/// random solution of the draft.
///
/// Within one version, a seed gives the same puzzles on every machine and thread count. The second
/// draft takes the seed plus one, and so on.
#[derive(clap::Args)]
#[command(mut_arg("arguments", |draft| draft.default_value("blank").help(
    "The draft: a file, `-` for standard input, a puzzle typed in place, or a built-in puzzle"
)))]
#[command(after_help = "\
Examples:
  celldance generate --level hard --symmetry half-turn
  celldance generate --pattern heart.txt --technique x-wing
  celldance generate --rule diagonals
  celldance generate -n 1e6 --seed 7 --format csv > puzzles.csv
  celldance generate draft.txt --symmetry half-turn --fewest")]
pub struct Args {
    /// How many distinct puzzles to make from each draft; fewer give status 1
    #[arg(short = 'n', value_name = "N", value_parser = number::amount, default_value = "1")]
    puzzles: u64,

    /// The symmetry of the cells that hold clues
    #[arg(long, value_name = "S", value_parser = flags::layouts(), default_value = "none")]
    #[arg(help_heading = "Clues")]
    symmetry: ClueLayout,

    /// How many clues in all: N, or A..B with both ends included
    #[arg(long, value_name = "N", value_parser = flags::clue_range, help_heading = "Clues")]
    clues: Option<RangeInclusive<usize>>,

    /// How hard for a person, as `rate` judges it
    #[arg(long, value_name = "L", value_parser = flags::levels(), help_heading = "Difficulty")]
    level: Option<Level>,

    /// The rating, as `rate` gives it: R, or A..B with both ends included
    #[arg(long, value_name = "A..B", value_parser = flags::rating_range)]
    #[arg(help_heading = "Difficulty")]
    rating: Option<RangeInclusive<SeRating>>,

    /// The technique of the hardest step, such as x-wing or naked-pair
    #[arg(long, value_name = "NAME", value_parser = flags::technique, help_heading = "Difficulty")]
    technique: Option<Technique>,

    /// Put clues in just the cells that FILE marks, in 81 characters or nine rows; any character
    /// but `.`, `0`, `_` and `-` marks a cell
    #[arg(long, value_name = "FILE", value_parser = flags::pattern, conflicts_with = "fewest")]
    #[arg(allow_hyphen_values = true, help_heading = "Clues")]
    pattern: Option<CluePattern>,

    /// Add as few clues as can be found, and say whether that is proven least
    #[arg(long, help_heading = "Clues")]
    fewest: bool,

    /// Make the puzzles repeatable [default: a new seed for each run]
    #[arg(long, value_name = "S", value_parser = number::seed)]
    seed: Option<u64>,

    /// How to print puzzles [default: grid on a terminal, otherwise line]
    #[arg(long, value_parser = Format::among(&FORMATS), help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

const FORMATS: [Format; 5] = [Format::Line, Format::Grid, Format::Json, Format::Csv, Format::Link];

impl Args {
    fn generator(&self, draft: &Variant, seed: u64) -> Generator<Variant> {
        let mut generator = draft.generator().layout(self.symmetry).fewest(self.fewest).seed(seed);
        if let Some(clues) = &self.clues {
            generator = generator.clues(clues.clone());
        }
        if let Some(level) = self.level {
            generator = generator.level(level);
        }
        if let Some(ratings) = &self.rating {
            generator = generator.ratings(ratings.clone());
        }
        if let Some(technique) = self.technique {
            generator = generator.technique(technique);
        }
        if let Some(pattern) = self.pattern {
            generator = generator.pattern(pattern);
        }
        generator
    }
}

pub fn run(args: Args, console: &Console) -> Status {
    let format = Format::choose(args.format, console, Format::Grid);
    let seed = args.seed.unwrap_or_else(number::fresh_seed);
    let mut table = None;
    // The rows are new puzzles, not results about an input, so the pass keeps no table for them.
    let pass_format = if format == Format::Csv { Format::Line } else { format };
    let pass = Pass::new(console, &args.inputs, pass_format, "drafts").with_rules();
    let summary = pass.in_turn(&mut |job, answers| {
        if format == Format::Link
            && let Err(refusal) = FPuzzles::new(job.variant)
        {
            return answers.fail(job.complaint(refusal));
        }
        let puzzles = match args.generator(job.variant, seed.wrapping_add(job.number)).puzzles() {
            Ok(puzzles) => puzzles,
            Err(error) => return refuse(job, error, answers),
        };
        let is_first = table.is_none();
        let table = table.get_or_insert_with(|| output::table(!job.rules().is_empty()));
        if format == Format::Csv && is_first {
            table.write_header(&mut answers.report.out);
        } else if format == Format::Csv && !job.rules().is_empty() && !table.has_rules() {
            let cause = "this draft has rules, but the CSV has no column for them";
            return answers.fail(job.complaint(cause));
        }
        stream(&args, console, job, puzzles, answers, |made, out| {
            output::write(format, table, made, out)
        });
    });
    summary.status
}

fn refuse(job: Job<'_>, error: GenerateError, answers: &mut Answers<'_>) {
    match error {
        GenerateError::NoSolution => {
            answers.note(job, error);
            answers.no_solution(job);
        }
        GenerateError::NoRatingUnderRules => {
            let names = Vec::from_iter(job.rules().iter().take(3).map(Rule::brief)).join(", ");
            answers.fail(job.complaint(format_args!("{error}, and this one has rules: {names}")));
        }
        _ => answers.fail(job.complaint(error)),
    }
}

/// Writes each batch as soon as it is made, so that an interrupted run keeps what it has found.
fn stream(
    args: &Args,
    console: &Console,
    job: Job<'_>,
    mut puzzles: Puzzles<Variant>,
    answers: &mut Answers<'_>,
    write: impl Fn(&Generated<Variant>, &mut Vec<u8>) + Sync,
) {
    let mut tries = Tries::new(console, args.puzzles);
    let mut last_remark = String::new();
    while tries.found < args.puzzles {
        let most = usize::try_from(args.puzzles - tries.found).unwrap_or(usize::MAX);
        let batch = puzzles.next_batch_with(most, |progress| tries.show(progress));
        let batch = batch.expect("the bar never cancels");
        if batch.is_empty() {
            let (found, wanted) = (grouped(tries.found), grouped(args.puzzles));
            let cause = "further tries only repeat themselves, so the draft may have no more";
            answers.note(job, format_args!("found {found} of {wanted} distinct puzzles: {cause}"));
            return answers.raise(Status::NoSolution);
        }
        tries.found += batch.len() as u64;
        let text = |some: &[Generated<Variant>]| {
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
            let remark = remark_on_fewest(args, job.puzzle(), made);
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

fn remark_on_fewest(args: &Args, draft: &Puzzle, made: &Generated<Variant>) -> String {
    let clues = made.puzzle.without_rules().given_count();
    let added = clues - draft.given_count();
    let standing = match &args.clues {
        _ if made.is_proven_least => "proven least",
        Some(allowed) if clues == *allowed.start() => "the fewest that --clues allows",
        _ => "the fewest found, not proven",
    };
    format!("{clues} clues, {added} added: {standing}")
}
