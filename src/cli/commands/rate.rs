//! `rate`: a puzzle's difficulty, or its rung on the ladder and its size.

use std::time::Instant;

use celldance::render::grouped;
use celldance::{Difficulty, Ladder, Level, NotUnique, Puzzle, Rating, Rung, SeRating};

use crate::cli::{
    Answers, Console, Format, Inputs, Job, Meter, Pass, RunSummary, Status, Tally, number, tally,
};

/// Rate how hard puzzles are for a person, or the least deduction that solves them
///
/// On a terminal, each puzzle gives its level, its Sudoku Explainer rating and the hardest
/// technique that it needs. Piped, it gives one line with tabs between: the puzzle, the rating, and
/// the level: easy (under 1.5), medium (under 2.5), hard (under 5.0), diabolical (under 7.5) or
/// extreme. Ratings run from 1.0 to 11.9, and what no technique solves is `11.9+`. One above 10
/// can take a second; `--max-rating` bounds the work.
///
/// With `--scale ladder`, or any flag of the ladder, the line has the rung instead. A rung is not a
/// difficulty: it says what kind of proof is enough, however long. The rungs are singles, two-line,
/// planes, pairs and triples, then the same five inside one assumption: l1-singles to l1-triples. A
/// puzzle above them all is `beyond`.
///
/// On either scale, a puzzle without exactly one solution is `none` or `multiple`.
#[derive(clap::Args)]
#[command(after_help = "\
A rung is not a difficulty. The default scale, se, is one.

Examples:
  celldance rate hard
  celldance rate puzzles.txt > ratings.tsv
  celldance rate puzzles.txt --max-rating 7.4
  celldance rate puzzles.txt --scale ladder > rungs.tsv
  celldance rate puzzles.txt --level-one --max-size 6 --all-triples")]
pub struct Args {
    /// Which scale to rate on [default: se, or ladder if one of its flags is given]
    #[arg(long)]
    scale: Option<Scale>,

    /// Look no further than R. A harder puzzle is rated as the next tenth with a `+`, as in `7.5+`
    #[arg(long, value_name = "R", value_parser = max_rating)]
    max_rating: Option<SeRating>,

    /// Add a third column: the fewest lines a pattern must be allowed for the rung to solve the
    /// puzzle (much slower on hard puzzles)
    #[arg(long, help_heading = "The ladder")]
    size: bool,

    #[command(flatten)]
    ladder: LadderFlags,

    /// How to print results [default: words on a terminal, otherwise line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Json, Format::Csv]))]
    #[arg(help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Scale {
    /// The rung: the least kind of deduction that solves the puzzle
    Ladder,
    /// Sudoku Explainer's rating, and the level
    Se,
}

fn max_rating(text: &str) -> Result<SeRating, &'static str> {
    number::rating(text)
        .filter(|_| !text.ends_with('+'))
        .ok_or("a rating is a number such as 7.4 or 9")
}

/// The flags that `rate` and `explain` share.
#[derive(clap::Args)]
pub struct LadderFlags {
    /// Try only the five rungs that may assume a candidate
    #[arg(long, help_heading = "The ladder")]
    level_one: bool,

    /// Use no pattern of more than K lines
    #[arg(long, value_name = "K", value_parser = number::amount, help_heading = "The ladder")]
    max_size: Option<u64>,

    /// Use triples of rows, of columns and of boxes as well as triples of digits
    #[arg(long, help_heading = "The ladder")]
    all_triples: bool,
}

impl LadderFlags {
    fn is_given(&self) -> bool {
        self.level_one || self.max_size.is_some() || self.all_triples
    }

    pub fn ladder(&self) -> Ladder {
        let lines = self.max_size.and_then(|lines| lines.try_into().ok()).unwrap_or(usize::MAX);
        Ladder::new().level_one(self.level_one).all_triples(self.all_triples).max_size(lines)
    }
}

pub fn run(args: Args, console: &Console) -> Status {
    let start = Instant::now();
    let format = args.format.unwrap_or(Format::Line);
    let rater = Rater {
        args: &args,
        console,
        format,
        in_words: console.is_terminal && args.format.is_none(),
    };
    let pass = Pass::new(console, &args.inputs, format, "rating");
    let (summary, tally) = match (args.scale, args.size || args.ladder.is_given()) {
        (Some(Scale::Ladder), _) | (None, true) if args.max_rating.is_some() => {
            console.fail("--max-rating bounds a rating, and does not go with the ladder")
        }
        (Some(Scale::Ladder), _) | (None, true) => rater.by_rung(pass),
        (Some(Scale::Se), true) => {
            console.fail("--size, --level-one, --max-size and --all-triples need --scale ladder")
        }
        (Some(Scale::Se) | None, false) => rater.by_difficulty(pass),
    };
    if summary.inputs > 1 {
        let chart = tally::chart(&tally.counts(summary.invalid), summary.inputs);
        let (puzzles, seconds) = (grouped(summary.inputs), start.elapsed().as_secs_f64());
        console.summarise(format_args!("\n{chart}{puzzles} puzzles in {seconds:.2} s"));
    }
    summary.status
}

struct Rater<'a> {
    args: &'a Args,
    console: &'a Console,
    format: Format,
    /// Whether the answers are for a person.
    in_words: bool,
}

impl Rater<'_> {
    fn by_difficulty(&self, pass: Pass<'_>) -> (RunSummary, Tally) {
        let tally = Tally::new(Level::ALL.map(Level::name).into_iter().chain(["none", "multiple"]));
        let pass = pass.keys(&["rating", "level", "technique"]);
        let max = self.args.max_rating.unwrap_or(SeRating::MAX);
        // The quick ratings come in batches. An extreme puzzle is then rated again, by itself.
        let quick_max = max.min(SeRating::MAX_DIABOLICAL);
        let quick = |_, puzzles: &[Puzzle]| celldance::difficulties_up_to(puzzles, quick_max);
        let needs_more = |found: Difficulty| max > quick_max && found.level == Level::Extreme;
        let summary = pass.in_batches(quick, |job, quick, answers| {
            let result = quick.filter(|quick| !quick.is_ok_and(needs_more)).unwrap_or_else(|| {
                answers.set_aside();
                let meter = Meter::new(self.console, "rating");
                meter.run(|progress| job.puzzle().difficulty_with(max, progress))
            });
            if result == Err(NotUnique::NoSolution) {
                answers.no_solution(job);
            }
            tally.add(result.map_or_else(verdict, |difficulty| difficulty.level.name()));
            self.write_difficulty(job, result, answers);
        });
        (summary, tally)
    }

    fn write_difficulty(
        &self,
        job: Job<'_>,
        result: Result<Difficulty, NotUnique>,
        answers: &mut Answers<'_>,
    ) {
        let rating =
            result.map_or_else(|why| verdict(why).into(), |found| found.rating.to_string());
        let level = result.ok().map(|found| found.level.name());
        if self.in_words {
            answers.line(numbered(job, &in_words(result)));
        } else if self.format == Format::Line {
            answers.line(format_args!("{}\t{rating}\t{}", job.puzzle(), level.unwrap_or("-")));
        } else {
            let technique = result.ok().and_then(|found| Some(found.technique?.name()));
            let record = job.record().with("rating", rating).with("level", level);
            answers.record(job, &record.with("technique", technique));
        }
    }

    fn by_rung(&self, pass: Pass<'_>) -> (RunSummary, Tally) {
        let others = [Rating::Beyond, Rating::None, Rating::Multiple];
        let tally = Tally::new(Rung::ALL.into_iter().map(Rating::Rung).chain(others));
        let pass = pass.keys(if self.args.size { &["rung", "size"] } else { &["rung"] });
        let summary = pass.in_parallel(&|job, answers| {
            let (rating, size) = self.climb(job.puzzle());
            if rating == Rating::None {
                answers.no_solution(job);
            }
            let rung = rating.to_string();
            tally.add(&rung);
            self.write_rung(job, &rung, size, answers);
        });
        (summary, tally)
    }

    fn climb(&self, puzzle: &Puzzle) -> (Rating, Option<usize>) {
        let (ladder, meter) = (self.args.ladder.ladder(), Meter::new(self.console, "searching"));
        let rating = meter.run(|progress| puzzle.rate_with(ladder, progress));
        let size_at = |rung| meter.run(|progress| puzzle.size_at_with(rung, ladder, progress));
        (rating, rating.rung().filter(|_| self.args.size).and_then(size_at))
    }

    fn write_rung(&self, job: Job<'_>, rung: &str, size: Option<usize>, answers: &mut Answers<'_>) {
        match (self.format, self.args.size) {
            _ if self.in_words => {
                let size = size.map(|size| format!(", size {size}")).unwrap_or_default();
                answers.line(numbered(job, &format!("rung {rung}{size}")));
            }
            (Format::Json | Format::Csv, with_size) => {
                let record = job.record().with("rung", rung);
                answers.record(job, &if with_size { record.with("size", size) } else { record });
            }
            (_, true) => {
                let size = size.map_or("-".into(), |size| size.to_string());
                answers.line(format_args!("{}\t{rung}\t{size}", job.puzzle()));
            }
            (_, false) => answers.line(format_args!("{}\t{rung}", job.puzzle())),
        }
    }
}

/// What stands in place of a rating.
fn verdict(why: NotUnique) -> &'static str {
    if why == NotUnique::NoSolution { "none" } else { "multiple" }
}

/// A line for a person, in columns.
fn in_words(result: Result<Difficulty, NotUnique>) -> String {
    match result {
        Ok(Difficulty { level, rating, technique, .. }) => {
            let technique = match technique {
                Some(technique) => technique.name(),
                None if rating.is_lower_bound() => "not rated further",
                None => "already solved",
            };
            format!("{level:<10}  {rating:<5}  {technique}")
        }
        Err(NotUnique::NoSolution) => "no solution".into(),
        Err(_) => "several solutions".into(),
    }
}

/// After the first puzzle, a line for a person ends with the puzzle's number.
fn numbered(job: Job<'_>, words: &str) -> String {
    match job.number {
        0 => words.into(),
        earlier => format!("{words:<49} #{}", earlier + 1),
    }
}
