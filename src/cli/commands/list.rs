//! `list`: every solution, lazily and in order.

use std::cell::LazyCell;
use std::ops::ControlFlow;

use celldance::render::grouped;
use celldance::{BigUint, Grid, Listing, Puzzle, Shard, Verdict};
use num_traits::FromPrimitive;

use crate::cli::batch::Pass;
use crate::cli::console::Console;
use crate::cli::format::Format;
use crate::cli::grids::GridStream;
use crate::cli::input::Inputs;
use crate::cli::meter::Meter;
use crate::cli::number::{self, as_float};
use crate::cli::status::Status;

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
    #[command(flatten)]
    inputs: Inputs,

    /// Stop after N solutions of each puzzle
    #[arg(long, value_name = "N", value_parser = number::whole)]
    limit: Option<BigUint>,

    /// List only the solutions that sort after this full grid
    #[arg(long, value_name = "GRID")]
    after: Option<Grid>,

    /// Start at solution N, counting from 0, without visiting the earlier ones
    #[arg(long, value_name = "N", value_parser = number::whole)]
    skip: Option<BigUint>,

    /// List part K of N; the N lists, joined in order, are the whole list
    #[arg(long, value_name = "K/N", value_parser = number::shard)]
    shard: Option<Shard>,

    /// The order of the solutions
    #[arg(long, value_enum, default_value_t = Order::Lex)]
    order: Order,

    /// Run the bare dance: a generator for every open cell, no shortcuts, one thread
    #[arg(long)]
    plain: bool,

    /// Close with a line of statistics on standard error
    #[arg(long)]
    stats: bool,

    /// How to print solutions [default: grid on a terminal, otherwise line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Grid, Format::Json]))]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Order {
    /// Lexicographic, whatever the number of threads
    Lex,
    /// Whichever is fastest
    Any,
}

impl Args {
    fn listing(&self, puzzle: &Puzzle) -> Listing {
        let mut listing = puzzle.listing();
        if self.order == Order::Any {
            listing = listing.any_order();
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

    /// Roughly how many solutions will be listed, for the progress bar.
    fn expected(&self, puzzle: &Puzzle) -> f64 {
        let mut solutions = BigUint::from_f64(puzzle.estimate(0).value).unwrap_or_default();
        if let Some(shard) = &self.shard {
            let range = shard.range(&solutions);
            solutions = range.end - range.start;
        }
        let left = as_float(&solutions) - self.skip.as_ref().map_or(0.0, as_float);
        self.limit.as_ref().map_or(left, |limit| left.min(as_float(limit)))
    }
}

pub fn run(args: Args, console: &Console) -> Status {
    if args.order == Order::Any
        && (args.after.is_some() || args.skip.is_some() || args.shard.is_some())
    {
        console.fail(
            "--after, --skip and --shard need the order, so they cannot be used with --order any",
        );
    }
    let format = Format::choose(args.format, console, Format::Grid);
    let (mut solutions, mut resumes, mut threads) = (0, 0, 1);
    let pass = Pass::new(console, &args.inputs, format, "listing").separated();
    let outcome = pass.in_turn(|job, answers| {
        let expected = LazyCell::new(|| args.expected(job.puzzle));
        let seeking = Meter::new(console, "seeking").warning(job, "--after needs no count");
        let mut stream = GridStream::new(console, format, job, answers);
        let visit = |grids: &[Grid]| {
            stream.write(grids, || *expected);
            ControlFlow::Continue(())
        };
        let listed = args.listing(job.puzzle).for_each_batch_with(visit, seeking.callback());
        let listed = listed.expect("a meter never cancels");
        stream.finish();
        (solutions, resumes, threads) =
            (solutions + listed.solutions, resumes + listed.resumes, listed.threads);
        if listed.solutions == 0 && job.puzzle.solve() == Verdict::None {
            answers.no_solution(job);
        }
    });
    if args.stats {
        console.note(format_args!("solutions={solutions} resumes={resumes} threads={threads}"));
    } else if console.is_terminal && outcome.invalid < outcome.inputs {
        let plural = if solutions == 1 { "" } else { "s" };
        console.summarise(format_args!("{} solution{plural}", grouped(solutions)));
    }
    outcome.status
}
