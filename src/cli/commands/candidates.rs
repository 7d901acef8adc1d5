//! `candidates`: the digits that occur in some solution, and in how many.

use celldance::render::{self, HeatMap};
use celldance::{CandidateCounts, Cell, Digit, Variant};

use crate::cli::{Answers, Console, Format, Inputs, Job, Meter, Pass, Status, boxed};

/// Show the digits that occur in some solution, and in how many
///
/// Piped, each puzzle gives one line of 729 characters, nine a cell. On a terminal, and as `grid`
/// or `svg`, it gives a heat map with the forced cells and the best clues to add. That takes a
/// count, so a variant on a terminal gets its pencil marks, unless you add --format grid.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance candidates newspaper
  celldance candidates newspaper --counts --format line
  celldance candidates newspaper --format svg > heat.svg")]
pub struct Args {
    /// Count each digit's solutions: 81 lines, each a cell and nine tab-separated counts
    #[arg(long)]
    counts: bool,

    /// Print the puzzle as an extra first column
    #[arg(long, help_heading = "Output")]
    with_input: bool,

    /// How to print results [default: grid on a terminal, otherwise line]
    #[arg(long, value_parser = Format::among(&FORMATS), help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

const FORMATS: [Format; 6] =
    [Format::Line, Format::Grid, Format::Marks, Format::Json, Format::Csv, Format::Svg];

pub fn run(args: Args, console: &Console) -> Status {
    let format = Format::choose(args.format, console, Format::Grid);
    if args.counts && format == Format::Marks {
        console
            .fail("a pencil-mark grid has no room for --counts: use --format grid, line or json");
    }
    let pass = Pass::new(console, &args.inputs, format, "puzzles")
        .with_rules()
        .keys(&["candidates"])
        .keys(if args.counts { &["count", "counts"] } else { &[] });
    pass.in_parallel_or_drawn(&|job, answers| answer(&args, console, format, job, answers)).status
}

fn answer(args: &Args, console: &Console, format: Format, job: Job<'_>, answers: &mut Answers<'_>) {
    let meter = Meter::new(console, "counting").warning(job, "--format marks needs no count");
    let variant = job.variant;
    // A variant's count may be out of reach, so its heat map has to be asked for.
    let is_unasked = args.format.is_none() && !args.counts && !job.rules().is_empty();
    let format = if format == Format::Grid && is_unasked { Format::Marks } else { format };
    let needs_counts = args.counts || matches!(format, Format::Grid | Format::Svg);
    let (marks, counts) = if needs_counts {
        let counts = answers.run_fairly(meter, |progress| variant.candidate_counts_with(progress));
        (counts.candidates(), Some(counts))
    } else {
        let found = answers.run_fairly(meter, |progress| variant.candidates_with(progress));
        (*found.without_rules(), None)
    };
    if Cell::all().any(|cell| marks.marks(cell).is_empty()) {
        answers.no_solution(job);
    }

    if args.with_input && matches!(format, Format::Grid | Format::Marks) {
        answers.line(boxed(variant));
    }
    let input = if args.with_input { format!("{variant}\t") } else { String::new() };
    match (format, &counts) {
        (Format::Json | Format::Csv, _) => {
            let mut record = job.record().with("candidates", marks.to_string());
            if let Some(counts) = &counts {
                record = record.with_candidate_counts(counts);
            }
            answers.record(job, &record);
        }
        (Format::Svg, Some(counts)) => {
            answers.bytes(HeatMap::of_variant(variant, counts).svg().as_bytes())
        }
        (Format::Grid, Some(counts)) => answers.line(heat_map(args, console, job, counts)),
        (Format::Marks, _) => answers.line(render::marks(&marks) + &job.rules().to_lines()),
        (_, Some(counts)) => {
            for cell in Cell::all() {
                answers.line(format_args!("{input}{cell}\t{}", counts_of(counts, cell).join("\t")));
            }
        }
        (_, None) => {
            answers.line(format_args!("{input}{}", Variant::new(marks, job.rules().clone())))
        }
    }
}

fn counts_of(counts: &CandidateCounts, cell: Cell) -> Vec<String> {
    Digit::all().map(|digit| counts.get(cell, digit).to_string()).collect()
}

/// A person also gets the names of the rows and columns, and the next command to run.
fn heat_map(args: &Args, console: &Console, job: Job<'_>, counts: &CandidateCounts) -> String {
    let variant = job.variant;
    let map = HeatMap::of_variant(variant, counts);
    let mut text = match console.is_terminal {
        true => map.labelled_text(console.colour),
        false => map.text(console.colour),
    };
    if args.counts {
        text += &map.counts_text();
    }
    if let Some(&(cell, digit)) = counts.best_clues().first().filter(|_| console.is_terminal) {
        // The puzzle itself is spelled out, since its file may hold others or be a pipe.
        let command = match job.rules().is_empty() {
            true => format!("celldance candidates {variant}"),
            false => format!("celldance candidates '{variant}' --format grid"),
        };
        text += &format!("# Add the first with:\n{command} --set {cell}={digit}\n");
    }
    text
}
