//! `sample`: uniformly random solutions.

use celldance::Verdict;

use crate::cli::{Console, Format, GridStream, Inputs, Meter, Pass, Status, number};

/// Draw solutions independently and exactly uniformly
///
/// The output is laid out as for `list`. Within one version, a seed gives the same output on every
/// machine and thread count. The first puzzle takes the seed as it is, the second takes the seed
/// plus one, and so on.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance sample blank
  celldance sample blank -n 1e6 --seed 7 > grids.txt")]
pub struct Args {
    /// How many solutions to draw for each puzzle
    #[arg(short = 'n', value_name = "N", value_parser = number::amount, default_value = "1")]
    samples: u64,

    /// Make the draw repeatable [default: a new seed for each run]
    #[arg(long, value_name = "S", value_parser = number::seed)]
    seed: Option<u64>,

    /// How to print solutions [default: grid on a terminal, otherwise line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Grid, Format::Json]))]
    #[arg(help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: Args, console: &Console) -> Status {
    let format = Format::choose(args.format, console, Format::Grid);
    let seed = args.seed.unwrap_or_else(number::fresh_seed);
    let pass = Pass::new(console, &args.inputs, format, "sampling").with_rules().separated();
    let summary = pass.in_parallel(&|job, answers| {
        // With one seed for all, similar puzzles would get similar samples.
        let mut samples = job.variant.samples(seed.wrapping_add(job.number));
        let mut draw = |most: u64| {
            let most = usize::try_from(most).unwrap_or(usize::MAX);
            let meter = Meter::new(console, "weighing").warning(job, "each clue makes it quicker");
            meter.run(|progress| samples.next_batch_with(most, progress))
        };
        let mut grids = draw(args.samples);
        if grids.is_empty() && (args.samples > 0 || job.variant.solve() == Verdict::None) {
            return answers.no_solution(job);
        }
        let mut stream = GridStream::new(console, format, job, answers);
        let mut wanted = args.samples;
        while !grids.is_empty() {
            stream.write(&grids, || args.samples as f64);
            wanted -= grids.len() as u64;
            grids = draw(wanted);
        }
    });
    summary.status
}
