//! `list`: every solution, lazily and in order.

use std::cell::LazyCell;
use std::ops::ControlFlow;
use std::sync::Mutex;

use celldance::render::grouped;
use celldance::{BigUint, Grid, Listed, Listing, ParseError, Puzzle, Shard, Variant};
use num_traits::FromPrimitive;

use crate::cli::number::{self, as_float};
use crate::cli::{Answers, Console, Format, GridStream, Inputs, Job, Meter, Pass, Status, lock};

/// List every solution, lazily, in lexicographic order
///
/// Piped, each solution is a line of 81 digits, and an empty line separates one puzzle's solutions
/// from the next puzzle's. --shard picks a slice, --after and then --skip move its start, and
/// --limit cuts it.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance list newspaper
  celldance list blank --limit 1e6 > grids.txt
  celldance list blank --after \"$(tail -n 1 grids.txt)\" --limit 1e6
  celldance list blank --skip 1e21 --limit 1")]
pub struct Args {
    /// Stop after N solutions of each puzzle
    #[arg(long, value_name = "N", value_parser = number::whole)]
    limit: Option<BigUint>,

    /// List only the solutions that sort after this full grid
    #[arg(long, value_name = "GRID", value_parser = full_grid)]
    after: Option<Grid>,

    /// Start at solution N, counting from 0, without visiting the earlier ones
    #[arg(long, value_name = "N", value_parser = number::whole)]
    skip: Option<BigUint>,

    /// List part K of N; the N lists, joined in order, are the whole list
    #[arg(long, value_name = "K/N", value_parser = number::shard)]
    shard: Option<Shard>,

    /// The order of the solutions
    #[arg(long, value_enum, default_value_t = ListOrder::Lex, help_heading = "Method")]
    order: ListOrder,

    /// How much the generators do themselves; the list is the same [default: auto]
    #[arg(long, value_enum, help_heading = "Method")]
    method: Option<ListMethod>,

    /// Run the bare dance: a generator for every open cell, nothing pruned, one thread
    #[arg(long, conflicts_with = "method", help_heading = "Method")]
    plain: bool,

    /// Close with a line of statistics on standard error
    #[arg(long, help_heading = "Output")]
    stats: bool,

    /// How to print solutions [default: grid on a terminal, otherwise line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Grid, Format::Json]))]
    #[arg(help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ListOrder {
    /// Lexicographic, whatever the number of threads
    Lex,
    /// Whichever is fastest
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ListMethod {
    /// The generators choose the first cells, and shortcuts finish the rest
    Auto,
    /// The generators make every choice, and only dead digits are pruned
    Chain,
}

/// What the listings of all the puzzles did.
#[derive(Default)]
struct ListTotals {
    solutions: u64,
    resumes: u64,
    threads: usize,
    /// How many puzzles reached the limit.
    cut_short: u64,
}

impl Args {
    fn listing(&self, variant: &Variant) -> Listing {
        let mut listing = variant.listing();
        if self.order == ListOrder::Any {
            listing = listing.any_order();
        }
        if self.method == Some(ListMethod::Chain) {
            listing = listing.chain_only();
        }
        if self.plain {
            listing = listing.plain();
        }
        if let Some(grid) = self.after {
            listing = listing.after(grid);
        }
        if let Some(skip) = &self.skip {
            listing = listing.skip(skip.clone());
        }
        if let Some(shard) = &self.shard {
            listing = listing.shard(shard.clone());
        }
        if let Some(limit) = &self.limit {
            listing = listing.limit(limit.clone());
        }
        listing
    }

    fn flag_that_keeps_the_order(&self) -> Option<&'static str> {
        let flags = [
            ("--after", self.after.is_some()),
            ("--skip", self.skip.is_some()),
            ("--shard", self.shard.is_some()),
            ("--plain", self.plain),
            ("--method chain", self.method == Some(ListMethod::Chain)),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    /// Whether the flags may leave out every solution of a puzzle that has some.
    fn may_leave_out_all(&self) -> bool {
        let moves_start = self.after.is_some() || self.skip.is_some() || self.shard.is_some();
        moves_start || self.limit == Some(BigUint::ZERO)
    }

    /// Roughly how many solutions will be listed, for the progress bar.
    fn expected(&self, variant: &Variant) -> f64 {
        let mut solutions = BigUint::from_f64(variant.estimate(0).value).unwrap_or_default();
        if let Some(shard) = &self.shard {
            let range = shard.range(&solutions);
            solutions = range.end - range.start;
        }
        let left = as_float(&solutions) - self.skip.as_ref().map_or(0.0, as_float);
        self.limit.as_ref().map_or(left, |limit| left.min(as_float(limit)))
    }
}

/// A jigsaw's solution may repeat a digit in a box, so the boxes are checked with each puzzle.
fn full_grid(text: &str) -> Result<Grid, ParseError> {
    let without_boxes =
        || Grid::from_bytes_without_boxes(&text.parse::<Puzzle>().ok()?.to_bytes()).ok();
    text.parse().or_else(|error| without_boxes().ok_or(error))
}

pub fn run(args: Args, console: &Console) -> Status {
    if let Some(flag) = args.flag_that_keeps_the_order().filter(|_| args.order == ListOrder::Any) {
        console.fail(format_args!("{flag} lists in order, so it cannot be used with --order any"));
    }
    let format = Format::choose(args.format, console, Format::Grid);
    let totals = Mutex::new(ListTotals { threads: 1, ..ListTotals::default() });
    let pass = Pass::new(console, &args.inputs, format, "listing").with_rules().separated();
    let summary = pass.in_parallel(&|job, answers| {
        let after = args.after.map(|grid| Variant::new(grid.into(), job.rules().clone()));
        if let Some((first, second)) = after.and_then(|grid| grid.clash()) {
            return answers.refuse(
                job,
                format_args!("--after is not a grid: {first} and {second} hold the same digit"),
            );
        }
        let listed = list(&args, console, format, job, answers);
        let mut totals = lock(&totals);
        totals.solutions += listed.solutions;
        totals.resumes += listed.resumes;
        totals.threads = totals.threads.max(listed.threads);
        totals.cut_short += u64::from(args.limit == Some(listed.solutions.into()));
    });

    let ListTotals { solutions, resumes, threads, cut_short } = *lock(&totals);
    if args.stats {
        console.note(format_args!("solutions={solutions} resumes={resumes} threads={threads}"));
    } else if console.is_terminal && summary.invalid < summary.inputs {
        let plural = if solutions == 1 { "" } else { "s" };
        let stop = match cut_short {
            0 => String::new(),
            _ if summary.inputs == 1 => "; stopped at the limit, so there may be more".into(),
            _ => format!("; {} of the puzzles stopped at the limit", grouped(cut_short)),
        };
        console.summarise(format_args!("{} solution{plural}{stop}", grouped(solutions)));
    }
    summary.status
}

/// Prints one puzzle's solutions.
fn list(
    args: &Args,
    console: &Console,
    format: Format,
    job: Job<'_>,
    answers: &mut Answers<'_>,
) -> Listed {
    let listing = args.listing(job.variant);
    let expected = LazyCell::new(|| args.expected(job.variant));
    let seeking = Meter::new(console, "seeking").warning(job, "--after needs no count");
    let mut stream = GridStream::new(console, format, job, answers).marking_changes();
    let listed = if format == Format::Line {
        let visit = |lines: &[[u8; 82]]| {
            stream.write_lines(lines, || *expected);
            ControlFlow::Continue(())
        };
        seeking.run(|progress| listing.for_each_line_batch_with(visit, progress))
    } else {
        let visit = |grids: &[Grid]| {
            stream.write(grids, || *expected);
            ControlFlow::Continue(())
        };
        seeking.run(|progress| listing.for_each_batch_with(visit, progress))
    };
    // The chain's look-ahead refutes some boards of odd and even cells far sooner than `solve`.
    if listed.solutions == 0
        && (!args.may_leave_out_all() || job.variant.solutions().next().is_none())
    {
        answers.no_solution(job);
    }
    listed
}
