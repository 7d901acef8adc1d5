//! `count`: how many solutions.

use std::iter;
use std::sync::Mutex;

use celldance::render::{Record, escaped};
use celldance::{BigUint, Estimate, Method, Orbits, Puzzle, Shard, Verdict};
use clap::ValueEnum;

use crate::cli::{Answers, Console, Format, Inputs, Job, Meter, Pass, Status, lock, number};

/// Count the solutions exactly, however many there are
///
/// Piped, each puzzle gives one line: the count in plain decimal.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance count blank
  celldance count blank --up-to-symmetry --stats
  celldance count puzzles.txt --with-input --limit 1000
  celldance count marks.txt --estimate --seed 1
  celldance count marks.txt --shard 3/100 --format json")]
pub struct Args {
    /// How to count; the answer is the same
    #[arg(long, value_enum, default_value_t = MethodFlag::Auto)]
    method: MethodFlag,

    /// Print the smaller of N and the count, as soon as that is certain
    #[arg(long, value_name = "N", value_parser = number::whole, conflicts_with = "shard")]
    limit: Option<BigUint>,

    /// Do part K of N of the work; the N results add up to the count
    #[arg(long, value_name = "K/N", value_parser = number::shard)]
    shard: Option<Shard>,

    /// Print a quick unbiased estimate, a tab and its standard error; or the count and 0, where
    /// that is quicker
    #[arg(long, conflicts_with_all = ["limit", "shard", "method"])]
    estimate: bool,

    /// Make the estimate repeatable [default: a new seed for each run]
    #[arg(long, value_name = "S", value_parser = number::seed, requires = "estimate")]
    seed: Option<u64>,

    /// Count two solutions as one if a symmetry that keeps the puzzle turns one into the other
    #[arg(long, conflicts_with_all = ["limit", "shard", "method", "estimate"])]
    up_to_symmetry: bool,

    /// Close with a line of statistics on standard error; with --up-to-symmetry, list the classes
    #[arg(long, help_heading = "Output")]
    stats: bool,

    /// Print the puzzle as an extra first column
    #[arg(long, help_heading = "Output")]
    with_input: bool,

    /// How to print results [default: line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Json, Format::Csv]))]
    #[arg(help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum MethodFlag {
    /// Whichever should be quicker
    Auto,
    /// Visit every solution, with chains that are split on the first branch
    Enumerate,
    /// Sum products of band fillings, without visiting any solution; for a variant, one such sum
    /// for each way to fill its ruled cells
    Bands,
}

struct Counting<'a> {
    args: &'a Args,
    console: &'a Console,
    format: Format,
    seed: u64,
    totals: Mutex<CountTotals>,
}

#[derive(Default)]
struct CountTotals {
    solutions: BigUint,
    estimated: f64,
    resumes: u128,
    terms: u128,
    branches: u128,
}

pub fn run(args: Args, console: &Console) -> Status {
    let format = args.format.unwrap_or(Format::Line);
    let seed = args.seed.unwrap_or_else(number::fresh_seed);
    let run = Counting { args: &args, console, format, seed, totals: Mutex::default() };
    let keys: &[&str] = match args.shard {
        _ if args.estimate => &["estimate", "standard_error", "exact", "seed"],
        Some(_) => &["count", "exact", "shard", "version", "method"],
        None if args.up_to_symmetry => &["count", "exact", "solutions", "symmetries"],
        None => &["count", "exact"],
    };
    let pass = Pass::new(console, &args.inputs, format, "counting").with_rules().keys(keys);
    let summary = pass.in_batches(
        |_, puzzles| run.settle(puzzles),
        |job, settled, answers| match settled.flatten() {
            Some(count) => run.answer_settled(job, count, answers),
            None => run.answer(job, answers),
        },
    );
    if args.stats {
        let CountTotals { solutions, estimated, resumes, terms, branches } = &*lock(&run.totals);
        let solutions = solutions + summary.unique;
        let work = if args.estimate {
            format!("estimate={estimated:.3e} seed={seed}")
        } else if args.up_to_symmetry {
            format!("solutions={solutions}")
        } else {
            format!("solutions={solutions} resumes={resumes} terms={terms}")
        };
        let threads = console.threads;
        // Branches are what the threads share out.
        let is_split = threads > 1 && *branches > 0;
        let split = if is_split { format!(" branches={branches}") } else { String::new() };
        console.note(format_args!("{work} threads={threads}{split}"));
    }
    summary.status
}

impl Counting<'_> {
    /// The counts of those puzzles that have one solution or none. The solver is the quickest way
    /// through a file of them.
    fn settle(&self, puzzles: &[Puzzle]) -> Vec<Option<u8>> {
        let args = self.args;
        let is_plain = args.method == MethodFlag::Auto && args.shard.is_none() && !args.estimate;
        if !is_plain || args.up_to_symmetry || args.limit == Some(BigUint::ZERO) {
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
        answers.report.summary.unique += u64::from(count);
        let is_bare = self.format == Format::Line && !self.args.with_input;
        // A terminal is told if that is the limit.
        if count == 1 && is_bare && !self.console.is_terminal {
            answers.bytes(b"1\n");
        } else {
            self.write_count(job, &count.into(), answers);
        }
    }

    fn answer(&self, job: Job<'_>, answers: &mut Answers<'_>) {
        answers.set_aside();
        let variant = job.variant;
        let advice = match self.args.method {
            MethodFlag::Enumerate => "--method auto may be far quicker",
            _ => "--estimate is quick, and --shard K/N shares out the work",
        };
        let meter = Meter::new(self.console, "counting").warning(job, advice);
        if self.args.estimate {
            let estimate =
                answers.run_fairly(meter, |progress| variant.estimate_with(self.seed, progress));
            lock(&self.totals).estimated += estimate.value;
            self.write_estimate(job, estimate, answers);
            return;
        }
        if self.args.up_to_symmetry {
            if let Err(refusal) = variant.classic() {
                return answers.refuse(job, format_args!("--up-to-symmetry: {refusal}"));
            }
            // This never takes hours, but its pace is too uneven to judge by the first seconds.
            let meter = Meter::new(self.console, "counting");
            match answers
                .run_fairly(meter, |progress| job.puzzle().count_up_to_symmetry_with(progress))
            {
                Ok(orbits) => self.write_orbits(job, &orbits, answers),
                Err(refusal) => answers.refuse(job, refusal),
            }
            return;
        }
        let mut counter = variant.counter().method(match self.args.method {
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
        let count = answers.run_fairly(meter, |progress| counter.run_with(progress));
        self.write_count(job, &count.solutions, answers);
        let mut totals = lock(&self.totals);
        totals.solutions += count.solutions;
        totals.resumes += u128::from(count.resumes);
        totals.terms += u128::from(count.terms);
        totals.branches += u128::from(count.branches);
    }

    fn write_count(&self, job: Job<'_>, count: &BigUint, answers: &mut Answers<'_>) {
        let is_at_limit = self.args.limit.as_ref() == Some(count);
        let line = || match self.console.number(count) {
            number if is_at_limit && self.console.is_terminal => {
                format!("at least {number} (stopped at the limit)")
            }
            number => number,
        };
        let json = || {
            let is_cut = is_at_limit || self.args.shard.is_some();
            let json = job.record().with("count", count.to_string()).with("exact", !is_cut);
            let Some(shard) = &self.args.shard else { return json };
            let method = self.args.method.to_possible_value().map(|v| v.get_name().to_owned());
            let json = json.with("shard", shard.to_string());
            json.with("version", env!("CARGO_PKG_VERSION")).with("method", method)
        };
        self.write(job, *count == BigUint::ZERO, line, json, answers);
    }

    fn write_orbits(&self, job: Job<'_>, orbits: &Orbits, answers: &mut Answers<'_>) {
        let json = || {
            let json = job.record().with("count", orbits.count.to_string()).with("exact", true);
            let json = json.with("solutions", orbits.solutions.to_string());
            json.with("symmetries", orbits.symmetries().to_string())
        };
        let line = || self.console.number(&orbits.count);
        self.write(job, orbits.count == BigUint::ZERO, line, json, answers);
        if self.args.stats {
            lock(&self.totals).solutions += &orbits.solutions;
            let classes = orbits.classes.iter().map(|class| {
                format!("size={} fixed={} symmetry={}", class.size, class.fixed, class.symmetry)
            });
            let (moves, relabellings) = (orbits.automorphisms, orbits.relabellings);
            let count = orbits.classes.len();
            let heading = format!("moves={moves} relabellings={relabellings} classes={count}");
            // One note, so that the lines of two puzzles do not mix.
            let lines = Vec::from_iter(iter::once(heading).chain(classes)).join("\n");
            self.console.note(format_args!("{}:{}: {lines}", escaped(job.file), job.entry.line));
        }
    }

    fn write_estimate(&self, job: Job<'_>, estimate: Estimate, answers: &mut Answers<'_>) {
        let exact = estimate.exact_count();
        let [value, error] = match &exact {
            Some(count) => [count.to_string(), "0".into()],
            None => [estimate.value, estimate.standard_error].map(|x| format!("{x:.3e}")),
        };
        let json = || {
            let json = job.record().with("estimate", &*value).with("standard_error", &*error);
            json.with("exact", exact.is_some()).with("seed", self.seed.to_string())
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
            _ if self.args.with_input => answers.line(format_args!("{}\t{}", job.variant, line())),
            _ => answers.line(line()),
        }
    }
}
