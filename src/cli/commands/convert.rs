//! `convert`: puzzles as they were read, in a format of choice.

use std::path::PathBuf;

use celldance::render::{self, Booklet, Paper, Title, grouped};
use celldance::{FPuzzles, Field, Puzzle, Symmetry, Verdict};

use crate::cli::{Answers, Console, Format, Inputs, Job, Pass, Status, boxed, number};

/// A booklet is made in memory.
const MOST_IN_A_BOOKLET: usize = 10_000;

/// Read puzzles in any format and print them in one, as text, a picture or a booklet
///
/// Piped, each puzzle gives one line: 81 characters with `.` blanks, or 729 for pencil marks.
/// Nothing is solved or eliminated, so this shows what every other command would be given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance convert forum-post.txt sheet.csv > puzzles.txt
  celldance convert hard --format svg > hard.svg
  celldance convert puzzles.txt --answers --paper letter --title \"Week 12\" -o booklet.pdf
  celldance convert hard --rule anti-king --format link
  celldance convert puzzles.txt --shuffle --seed 1")]
pub struct Args {
    /// Print a uniformly random equivalent of each puzzle
    #[arg(long)]
    shuffle: bool,

    /// Make the shuffle repeatable [default: a new seed for each run]
    #[arg(long, value_name = "S", value_parser = number::seed, requires = "shuffle")]
    seed: Option<u64>,

    /// With pdf, add the solutions at the end; with svg, draw the solution
    #[arg(long)]
    answers: bool,

    /// Put N puzzles on a page, from 1 to 12 [default: 4]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=Booklet::MOST_A_PAGE as i64))]
    #[arg(help_heading = "Booklets (--format pdf)")]
    per_page: Option<u8>,

    /// The size of the pages: a4 or letter [default: a4]
    #[arg(long, help_heading = "Booklets (--format pdf)")]
    paper: Option<Paper>,

    /// A title for the top of each page, in a language of Western Europe
    #[arg(long, value_name = "TEXT", help_heading = "Booklets (--format pdf)")]
    title: Option<Title>,

    /// Leave out each puzzle's level and rating
    #[arg(long, help_heading = "Booklets (--format pdf)")]
    no_ratings: bool,

    /// Write to FILE, whole or not at all. Its extension sets the format if --format does not
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// How to print puzzles [default: grid on a terminal, otherwise line]
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args, console: &Console) -> Status {
    let Some(path) = args.output.as_ref().filter(|path| path.as_os_str() != "-") else {
        return convert(&args, console, Format::choose(args.format, console, Format::Grid));
    };
    let Some(format) = args.format.or(Format::of_file(path)) else {
        let known = "txt, json, csv, svg or pdf";
        console.fail(format_args!("{}: add --format, or end the name in {known}", path.display()));
    };
    console.with_output_to(path, |console| convert(&args, console, format))
}

fn convert(args: &Args, console: &Console, format: Format) -> Status {
    let for_booklets = [
        ("--per-page", args.per_page.is_some()),
        ("--paper", args.paper.is_some()),
        ("--title", args.title.is_some()),
        ("--no-ratings", args.no_ratings),
    ];
    if let Some((flag, _)) =
        for_booklets.iter().find(|(_, is_given)| *is_given && format != Format::Pdf)
    {
        console.fail(format_args!("{flag} needs --format pdf"));
    }
    if args.answers && !matches!(format, Format::Svg | Format::Pdf) {
        console.fail("--answers needs --format pdf or svg; `solve` prints solutions as text");
    }
    let seed = args.shuffle.then(|| args.seed.unwrap_or_else(number::fresh_seed));
    let shuffle = |job: Job<'_>| seed.map(|seed| Symmetry::random(seed, job.number));
    let pass = Pass::new(console, &args.inputs, format, "converting");
    // A shuffle would move the cells from under their rules.
    let pass = if args.shuffle { pass } else { pass.with_rules() };
    if format == Format::Pdf {
        return print_booklet(args, console, &pass, shuffle);
    }
    let summary = pass.in_parallel_or_drawn(&|job, answers| {
        let symmetry = shuffle(job);
        let shuffled = symmetry.map(|symmetry| symmetry.apply(job.puzzle()).into());
        let job = Job { variant: shuffled.as_ref().unwrap_or(job.variant), ..job };
        match format {
            Format::Json | Format::Csv => write_record(job, symmetry, answers),
            Format::Grid => answers.line(boxed(job.variant)),
            Format::Marks => answers.line(render::marks(job.puzzle()) + &job.rules().to_lines()),
            Format::FPuzzles | Format::Link => export(job, format, answers),
            Format::Svg if args.answers => return draw_solution(job, answers),
            Format::Svg => answers.bytes(render::puzzle_svg(job.variant).as_bytes()),
            _ => answers.line(job.variant),
        }
        answers.note_clash(job);
    });
    summary.status
}

/// The boards in the other fields move with the puzzle, so that a solution still solves it.
fn write_record(job: Job<'_>, symmetry: Option<Symmetry>, answers: &mut Answers<'_>) {
    let Some(symmetry) = symmetry else { return answers.record(job, &job.record()) };
    let moved = |field: &Field| {
        let text = str::from_utf8(&field.value).ok().filter(|text| text.len() >= 81);
        let Some(board) = text.and_then(|text| text.parse::<Puzzle>().ok()) else {
            return field.clone();
        };
        Field { value: symmetry.apply(&board).to_string().into(), is_json: false, ..field.clone() }
    };
    answers.record_after(&Vec::from_iter(job.entry.fields().iter().map(moved)), job, &job.record());
}

/// Writes f-puzzles JSON or its link, with the texts that the input had for the puzzle.
fn export(job: Job<'_>, format: Format, answers: &mut Answers<'_>) {
    let mut puzzle = match FPuzzles::new(job.variant) {
        Ok(puzzle) => puzzle,
        Err(refusal) => return answers.refuse(job, refusal),
    };
    for (name, text) in job.entry.columns().filter(|(_, text)| !["", "null"].contains(text)) {
        puzzle = match &*name.to_ascii_lowercase() {
            "title" => puzzle.title(text),
            "author" => puzzle.author(text),
            "ruleset" => puzzle.ruleset(text),
            _ => puzzle,
        };
    }
    answers.line(if format == Format::Link { puzzle.to_link() } else { puzzle.to_json() });
}

fn draw_solution(job: Job<'_>, answers: &mut Answers<'_>) {
    if let Some(grid) = solve_and_warn(job, answers).solution() {
        answers.bytes(render::solution_svg(job.variant, grid).as_bytes());
    }
}

fn print_booklet(
    args: &Args,
    console: &Console,
    pass: &Pass<'_>,
    shuffle: impl Fn(Job<'_>) -> Option<Symmetry>,
) -> Status {
    if console.is_terminal {
        console.fail("a PDF cannot be shown on a terminal: add -o booklet.pdf");
    }
    let mut puzzles = Vec::new();
    let summary = pass.in_turn(&mut |job, answers| {
        if puzzles.len() == MOST_IN_A_BOOKLET {
            let most = grouped(MOST_IN_A_BOOKLET);
            answers.refuse(job, format_args!("nothing printed: a booklet holds {most} puzzles"));
            answers.quit();
        }
        solve_and_warn(job, answers);
        let shuffled = shuffle(job).map(|symmetry| symmetry.apply(job.puzzle()).into());
        puzzles.push(shuffled.unwrap_or_else(|| job.variant.clone()));
    });
    if !puzzles.is_empty() {
        let mut booklet = Booklet::of_variants(&puzzles)
            .answers(args.answers)
            .ratings(!args.no_ratings)
            .paper(args.paper.unwrap_or_default());
        if let Some(title) = &args.title {
            booklet = booklet.title(title);
        }
        if let Some(per_page) = args.per_page {
            booklet = booklet.per_page(per_page.into());
        }
        console.write(&booklet.to_pdf());
    }
    summary.status
}

/// Nobody wants to find out on paper that a puzzle is not proper.
fn solve_and_warn(job: Job<'_>, answers: &mut Answers<'_>) -> Verdict {
    let verdict = job.variant.solve();
    match verdict {
        Verdict::Unique(_) => {}
        Verdict::Multiple(_) => answers.note(job, "this puzzle has several solutions"),
        Verdict::None => {
            answers.note(job, "this puzzle has no solution");
            answers.raise(Status::NoSolution);
        }
    }
    verdict
}
