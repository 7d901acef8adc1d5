//! `count`: how many solutions.

use std::sync::Mutex;

use celldance::render::Record;
use celldance::{BigUint, Cancelled, Estimate, Method, Puzzle, Shard, Verdict};
use clap::ValueEnum;

use crate::cli::answers::Answers;
use crate::cli::batch::Pass;
use crate::cli::console::Console;
use crate::cli::format::Format;
use crate::cli::input::Inputs;
use crate::cli::job::Job;
use crate::cli::meter::Meter;
use crate::cli::number;
use crate::cli::status::Status;

/// Count the solutions exactly, however many there are
///
/// Piped, each puzzle gives one line: the count in plain decimal.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance count blank
  celldance count puzzles.txt --with-input --limit 1000
  celldance count marks.txt --estimate --seed 1
  celldance count marks.txt --shard 3/100 --format json")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// How to count; the answer is the same
    #[arg(long, value_enum, default_value_t = MethodFlag::Auto)]
    method: MethodFlag,

    /// Print the smaller of N and the count, as soon as that is certain
    #[arg(long, value_name = "N", value_parser = number::whole, conflicts_with = "shard")]
    limit: Option<BigUint>,

    /// Do part K of N of the work; the N results add up to the count
    #[arg(long, value_name = "K/N", value_parser = number::shard)]
    shard: Option<Shard>,

    /// Print a quick unbiased estimate, a tab and its standard error
    #[arg(long, conflicts_with_all = ["limit", "shard", "method"])]
    estimate: bool,

    /// Make the estimate repeatable [default: a new seed for each run]
    #[arg(long, value_name = "S", value_parser = number::seed, requires = "estimate")]
    seed: Option<u64>,

    /// Close with a line of statistics on standard error
    #[arg(long)]
    stats: bool,

    /// Print the puzzle as an extra first column
    #[arg(long)]
    with_input: bool,

    /// How to print results [default: line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Json, Format::Csv]))]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum MethodFlag {
    /// Whichever should be quicker
    Auto,
    /// Visit every solution, with chains that are split on the first branch
    Enumerate,
    /// Sum products of band fillings, without visiting any solution
    Bands,
}

struct Run<'a> {
    args: &'a Args,
    console: &'a Console,
    format: Format,
    seed: u64,
    totals: Mutex<Totals>,
}

#[derive(Default)]
struct Totals {
    solutions: BigUint,
    estimated: f64,
    resumes: u128,
    terms: u128,
}

pub fn run(args: Args, console: &Console) -> Status {
    let format = args.format.unwrap_or(Format::Line);
    let seed = args.seed.unwrap_or_else(number::fresh_seed);
    let run = Run { args: &args, console, format, seed, totals: Mutex::default() };
    let keys: &[&str] = match args.shard {
        _ if args.estimate => &["estimate", "standard_error", "exact", "seed"],
        Some(_) => &["count", "exact", "shard", "version", "method"],
        None => &["count", "exact"],
    };
    let pass = Pass::new(console, &args.inputs, format, "counting").keys(keys);
    let outcome = pass.in_batches(
        |puzzles| run.settle(puzzles),
        |job, settled, answers| match settled {
            Some(count) => run.answer_settled(job, count, answers),
            None => run.answer(job, answers).expect("the progress callback never cancels"),
        },
    );
    if args.stats {
        let Totals { solutions, estimated, resumes, terms } = &*run.totals();
        let solutions = solutions + outcome.unique;
        let work = match args.estimate {
            true => format!("estimate={estimated:.3e} seed={seed}"),
            false => format!("solutions={solutions} resumes={resumes} terms={terms}"),
        };
        console.note(format_args!("{work} threads={}", console.threads));
    }
    outcome.status
}

impl Run<'_> {
    /// The counts of those puzzles that have one solution or none. The solver is the quickest way
    /// through a file of them.
    fn settle(&self, puzzles: &[Puzzle]) -> Vec<Option<u8>> {
        let args = self.args;
        let is_plain = args.method == MethodFlag::Auto && args.shard.is_none() && !args.estimate;
        if !is_plain || args.limit == Some(BigUint::ZERO) {
            return vec![None; puzzles.len()];
        }
        let settled = celldance::solve_all(puzzles).into_iter().map(|verdict| match verdict {
            Verdict::None => Some(0),
            Verdict::Unique(_) => Some(1),
            Verdict::Multiple(_) => None,
        });
        settled.collect()
    }

    fn answer_settled(&self, job: Job<'_>, count: u8, answers: &mut Answers<'_>) {
        answers.report.outcome.unique += u64::from(count);
        if count == 1 && self.format == Format::Line && !self.args.with_input {
            answers.bytes(b"1\n");
        } else {
            self.write_count(job, &count.into(), answers);
        }
    }

    fn answer(&self, job: Job<'_>, answers: &mut Answers<'_>) -> Result<(), Cancelled> {
        answers.set_aside();
        let advice = match self.args.method {
            MethodFlag::Enumerate => "--method auto may be far quicker",
            _ => "--estimate is quick, and --shard K/N shares out the work",
        };
        let meter = Meter::new(self.console, "counting").warning(job, advice);
        let progress = meter.callback();
        if self.args.estimate {
            let estimate = job.puzzle.estimate_with(self.seed, progress)?;
            self.totals().estimated += estimate.value;
            self.write_estimate(job, estimate, answers);
            return Ok(());
        }
        let mut counter = job.puzzle.counter().method(match self.args.method {
            MethodFlag::Auto => Method::Auto,
            MethodFlag::Enumerate => Method::Enumerate,
            MethodFlag::Bands => Method::Bands,
        });
        if let Some(limit) = &self.args.limit {
            counter = counter.limit(limit.clone());
        }
        if let Some(shard) = &self.args.shard {
            counter = counter.shard(shard.clone());
        }
        let count = counter.run_with(progress)?;
        self.write_count(job, &count.solutions, answers);
        let mut totals = self.totals();
        totals.solutions += count.solutions;
        totals.resumes += u128::from(count.resumes);
        totals.terms += u128::from(count.terms);
        Ok(())
    }

    fn write_count(&self, job: Job<'_>, count: &BigUint, answers: &mut Answers<'_>) {
        let json = || {
            let is_cut = self.args.limit.as_ref() == Some(count) || self.args.shard.is_some();
            let json = job.record().with("count", count.to_string()).with("exact", !is_cut);
            let Some(shard) = &self.args.shard else { return json };
            let method = self.args.method.to_possible_value().map(|v| v.get_name().to_owned());
            let json = json.with("shard", shard.to_string());
            json.with("version", env!("CARGO_PKG_VERSION")).with("method", method)
        };
        self.write(job, *count == BigUint::ZERO, || self.console.number(count), json, answers);
    }

    fn write_estimate(&self, job: Job<'_>, estimate: Estimate, answers: &mut Answers<'_>) {
        let [value, error] = [estimate.value, estimate.standard_error].map(|x| format!("{x:.3e}"));
        let json = || {
            let json = job.record().with("estimate", &*value).with("standard_error", &*error);
            json.with("exact", false).with("seed", self.seed.to_string())
        };
        self.write(job, estimate.value == 0.0, || format!("{value}\t{error}"), json, answers);
    }

    fn write(
        &self,
        job: Job<'_>,
        is_zero: bool,
        line: impl FnOnce() -> String,
        json: impl FnOnce() -> Record,
        answers: &mut Answers<'_>,
    ) {
        if is_zero {
            answers.note_clash(job);
        }
        match self.format {
            Format::Json | Format::Csv => answers.record(job, &json()),
            _ if self.args.with_input => answers.line(format_args!("{}\t{}", job.puzzle, line())),
            _ => answers.line(line()),
        }
    }

    fn totals(&self) -> std::sync::MutexGuard<'_, Totals> {
        self.totals.lock().expect("a panic has already ended the run")
    }
}
