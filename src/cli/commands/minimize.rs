//! `minimize`: the same solution from fewer clues.

use celldance::{CellSet, ClueLayout, Minimizer, NotUnique, Puzzle, Rule, Variant, Verdict};

use super::generate::flags::layouts;
use crate::cli::{Answers, Console, Format, Inputs, Job, Meter, Pass, Status, boxed, number};

/// The keys after `verdict`.
const MINIMAL_KEYS: [&str; 2] = ["minimal", "clues"];
const REDUNDANT_KEYS: [&str; 2] = ["redundant", "redundant_rules"];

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
    /// Take clues away only together with their partners in this symmetry
    #[arg(long, value_name = "S", value_parser = layouts(), default_value = "none")]
    symmetry: ClueLayout,

    /// Change nothing, and print the cells whose clue could go on its own; for a variant, also a
    /// tab and the rules that could go
    #[arg(long)]
    redundant: bool,

    /// Make the result repeatable [default: a new seed for each run]
    #[arg(long, value_name = "S", value_parser = number::seed)]
    seed: Option<u64>,

    /// How to print results [default: grid on a terminal, otherwise line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Grid, Format::Json, Format::Csv]))]
    #[arg(help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args, console: &Console) -> Status {
    let seed = args.seed.unwrap_or_else(number::fresh_seed);
    let minimizer = Minimizer::new().layout(args.symmetry).seed(seed);
    let for_people = if args.redundant { Format::Line } else { Format::Grid };
    let format = Format::choose(args.format, console, for_people);
    let pass =
        Pass::new(console, &args.inputs, format, "minimising").with_rules().keys(&["verdict"]);
    let meter = || Meter::new(console, "searching");
    let summary = if args.redundant {
        let find_all = |_, puzzles: &[Puzzle]| redundant_in_all(minimizer, puzzles);
        pass.keys(&REDUNDANT_KEYS).in_batches(find_all, |job, classic, answers| {
            let result = classic.map(|found| Ok((found?, Vec::new()))).unwrap_or_else(|| {
                answers.set_aside();
                let found = meter()
                    .run(|progress| minimizer.redundant_in_variant_with(job.variant, progress));
                found.map(|redundant| (redundant.clues, redundant.rules))
            });
            match result {
                Ok((cells, rules)) => write_redundant(format, job, cells, &rules, answers),
                Err(cause) => write_unchanged(format, job, cause, REDUNDANT_KEYS, answers),
            }
        })
    } else {
        let minimize_all =
            |first, puzzles: &[Puzzle]| minimizer.numbered_from(first).minimize_all(puzzles);
        let pass = pass.keys(&MINIMAL_KEYS).with_large_batches();
        pass.in_batches(minimize_all, |job, classic, answers| {
            let result = classic.map(|minimal| minimal.map(Variant::from)).unwrap_or_else(|| {
                answers.set_aside();
                let minimizer = minimizer.numbered_from(job.number);
                meter().run(|progress| minimizer.minimize_variant_with(job.variant, progress))
            });
            match result {
                Ok(minimal) => write_minimal(format, job, &minimal, answers),
                Err(cause) => write_unchanged(format, job, cause, MINIMAL_KEYS, answers),
            }
        })
    };
    summary.status
}

fn redundant_in_all(minimizer: Minimizer, puzzles: &[Puzzle]) -> Vec<Result<CellSet, NotUnique>> {
    let if_unique = |(cells, verdict): (Option<CellSet>, Verdict)| match verdict {
        Verdict::Multiple(_) => Err(NotUnique::Multiple),
        _ => cells.ok_or(NotUnique::NoSolution),
    };
    let verdicts = celldance::solve_all(puzzles);
    minimizer.redundant_in_all(puzzles).into_iter().zip(verdicts).map(if_unique).collect()
}

fn write_minimal(format: Format, job: Job<'_>, minimal: &Variant, answers: &mut Answers<'_>) {
    let cells = minimal.without_rules();
    match format {
        Format::Json | Format::Csv => {
            let record = job.record().with("verdict", "unique").with("minimal", cells.to_string());
            answers.record(job, &record.with("clues", cells.given_count()));
        }
        Format::Grid => {
            let (before, after) = (job.puzzle().given_count(), cells.given_count());
            answers.line(format_args!("{}{after} of {before} clues\n", boxed(minimal)));
        }
        _ => answers.line(minimal),
    }
}

fn write_redundant(
    format: Format,
    job: Job<'_>,
    cells: CellSet,
    rules: &[Rule],
    answers: &mut Answers<'_>,
) {
    let rules = Vec::from_iter(rules.iter().map(Rule::to_string));
    let line = match job.rules().is_empty() {
        true => cells.to_string(),
        false => format!("{cells}\t{}", rules.join("; ")),
    };
    match format {
        Format::Json | Format::Csv => {
            let cells = Vec::from_iter(cells.iter().map(|cell| cell.to_string()));
            let record = job.record().with("verdict", "unique").with("redundant", cells);
            answers.record(job, &record.with("redundant_rules", rules));
        }
        Format::Grid => answers.line(format_args!("{}{line}\n", boxed(job.variant))),
        _ => answers.line(line),
    }
}

/// Answers a puzzle without exactly one solution. In a record, the keys `unknown` are null.
fn write_unchanged(
    format: Format,
    job: Job<'_>,
    cause: NotUnique,
    unknown: [&'static str; 2],
    answers: &mut Answers<'_>,
) {
    answers.no_solution(job);
    let word = if cause == NotUnique::Multiple { "multiple" } else { "none" };
    match format {
        Format::Json | Format::Csv => {
            let record = job.record().with("verdict", word);
            answers.record(job, &unknown.iter().fold(record, |record, key| record.with(key, ())));
        }
        Format::Grid => answers.line(format_args!("{}{word}\n", boxed(job.variant))),
        _ => answers.line(format_args!("{}\t{word}", job.variant)),
    }
}
