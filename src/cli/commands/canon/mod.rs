//! `canon`: canonical forms, and collections without equivalent puzzles.

mod forms;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use celldance::render::{self, escaped, grouped};
use celldance::{Canonical, Entry, ParseError, Puzzle, Reader};
use rayon::prelude::*;

use forms::{Forms, PackedForm};

use crate::cli::job::puzzle_record;
use crate::cli::{Answers, Complaint, Console, Format, Inputs, Job, Pass, Status, lock};

/// Print canonical forms, or drop equivalent puzzles
///
/// Two puzzles are equivalent if they differ only by relabelling, by swaps of rows, columns, bands
/// or stacks, or by transposing. The form is the least of all equivalent 81-character lines, where
/// a blank sorts before 1.
///
/// Each puzzle gives one line: its form. With --unique or --exclude, each that is kept gives its
/// line as it was read.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  celldance canon hard --automorphisms
  celldance canon old.txt new.txt --unique > merged.txt
  celldance canon train.txt --unique --exclude test.txt")]
pub struct Args {
    /// Add a column: how many of the 3,359,232 moves of the cells keep the puzzle
    #[arg(long, help_heading = "Output")]
    automorphisms: bool,

    /// Drop each puzzle that is equivalent to an earlier one
    #[arg(long)]
    unique: bool,

    /// Drop each puzzle that has an equivalent in FILE. May be repeated
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,

    /// Print the puzzle as an extra first column
    #[arg(long, conflicts_with_all = ["unique", "exclude"], help_heading = "Output")]
    with_input: bool,

    /// How to print results [default: line]
    #[arg(long, value_parser = Format::among(&[Format::Line, Format::Grid, Format::Json, Format::Csv]))]
    #[arg(help_heading = "Output")]
    format: Option<Format>,

    #[command(flatten)]
    inputs: Inputs,
}

struct Canonicalising<'a> {
    args: &'a Args,
    format: Format,
    is_filter: bool,
    is_terminal: bool,
    excluded: Forms,
    seen: Mutex<Forms>,
    /// That of the first record, which the output keeps to.
    layout: OnceLock<Layout>,
}

/// What two records must share for their lines to stand in one file.
struct Layout {
    header: Option<Vec<u8>>,
    is_json: bool,
}

fn is_json(job: Job<'_>) -> bool {
    job.entry.source_line().is_some_and(|line| line.trim_ascii_start().starts_with(b"{"))
}

pub fn run(args: Args, console: &Console) -> Status {
    let mut excluded = Forms::default();
    for path in &args.exclude {
        // A puzzle that was passed over would let its equivalents through, so a fault ends the run.
        if let Err(complaint) = add_forms(path, &mut excluded) {
            console.fail(format_args!("--exclude {complaint}"));
        }
    }
    let run = Canonicalising {
        args: &args,
        format: args.format.unwrap_or(Format::Line),
        is_filter: args.unique || !args.exclude.is_empty(),
        is_terminal: console.is_terminal,
        excluded,
        seen: Mutex::default(),
        layout: OnceLock::new(),
    };
    let keys = ["form", "symmetry", "automorphisms"];
    let summary = Pass::new(console, &args.inputs, run.format, "reading").keys(&keys).in_batches(
        |_, puzzles| puzzles.iter().map(|puzzle| run.form_to_keep(puzzle)).collect(),
        |job, form, answers| run.answer(job, form.flatten(), answers),
    );
    if run.is_filter {
        let (kept, puzzles) = (grouped(summary.kept), grouped(summary.inputs));
        console.summarise(format_args!("kept {kept} of {puzzles}"));
    }
    summary.status
}

/// Adds the forms of all the puzzles in a file.
fn add_forms(path: &Path, forms: &mut Forms) -> Result<(), Complaint> {
    let name = path.to_string_lossy();
    let form_of = |entry: Result<Entry, ParseError>| {
        let entry = entry.map_err(|error| Complaint::new(&name, error.line(), error.cause()))?;
        match entry.puzzle.canonical() {
            Ok(canonical) => Ok(PackedForm::from(&canonical.form)),
            Err(error) => Err(Complaint::new(&name, Some(entry.line), error)),
        }
    };
    let unreadable = |error| Complaint::new(&name, None, error);
    let mut reader = Reader::new(File::open(path).map_err(unreadable)?);
    let mut entries = Vec::new();
    loop {
        reader.read_batch(&mut entries, 4096).map_err(unreadable)?;
        if entries.is_empty() {
            return Ok(());
        }
        for form in entries.par_drain(..).map(form_of).collect::<Vec<_>>() {
            forms.insert(form?);
        }
    }
}

impl Canonicalising<'_> {
    /// The form, if puzzles are being filtered and this one is not excluded.
    fn form_to_keep(&self, puzzle: &Puzzle) -> Option<PackedForm> {
        let canonical = self.is_filter.then(|| puzzle.canonical())?.ok()?;
        Some(PackedForm::from(&canonical.form)).filter(|form| !self.excluded.contains(form))
    }

    fn answer(&self, job: Job<'_>, form: Option<PackedForm>, answers: &mut Answers<'_>) {
        if job.number == 0 {
            self.layout.get_or_init(|| Layout {
                header: job.header.map(Vec::from),
                is_json: is_json(job),
            });
        }
        let is_kept = if self.args.unique {
            // Forms are seen in the order of the input, so it is the first of a class that is kept.
            answers.wait_until_first();
            form.is_some_and(|form| lock(&self.seen).insert(form))
        } else {
            !self.is_filter || form.is_some()
        };
        answers.report.summary.kept += u64::from(is_kept);
        let needs_form = !self.is_filter || self.format != Format::Line || self.args.automorphisms;
        if let (0, Format::Line, Some(header)) = (job.number, self.format, job.header)
            && self.prints_lines()
        {
            self.write_text(header, answers);
            answers.line(if self.args.automorphisms { "\tautomorphisms" } else { "" });
        }
        if is_kept && !needs_form {
            self.write_source(job, answers);
            answers.bytes(b"\n");
        } else if is_kept || job.puzzle().has_marks() {
            match &job.puzzle().canonical() {
                Ok(canonical) => self.write(job, canonical, answers),
                Err(refusal) => answers.refuse(job, refusal),
            }
        }
    }

    /// Whether a record of one line is printed whole. An edited puzzle is no longer what it says.
    fn prints_lines(&self) -> bool {
        self.is_filter && !self.args.inputs.has_changes()
    }

    /// The record as it was read, if it is one line with the first record's layout. Otherwise its
    /// puzzle.
    fn write_source(&self, job: Job<'_>, answers: &mut Answers<'_>) {
        if !self.prints_lines() {
            return answers.bytes(job.puzzle().to_string().as_bytes());
        }
        let first = self.layout.wait();
        if let Some(line) = job.entry.source_line() {
            if first.header.as_deref() == job.header && first.is_json == is_json(job) {
                return self.write_text(line, answers);
            }
            let cause = "only the puzzle is printed, as the first record has other columns";
            answers.note(job, format_args!("{cause}; --format json keeps them all"));
        }
        let text = match first.is_json {
            true => puzzle_record(job.variant).to_json(),
            false => job.puzzle().to_string(),
        };
        answers.bytes(text.as_bytes());
    }

    /// Bytes of the input: unchanged in a pipe, and with no control but the tab on a terminal.
    fn write_text(&self, text: &[u8], answers: &mut Answers<'_>) {
        if !self.is_terminal {
            return answers.bytes(text);
        }
        let fields = Vec::from_iter(String::from_utf8_lossy(text).split('\t').map(escaped));
        answers.bytes(fields.join("\t").as_bytes());
    }

    fn write(&self, job: Job<'_>, canonical: &Canonical, answers: &mut Answers<'_>) {
        let Canonical { form, symmetry, automorphisms, .. } = canonical;
        let shown = if self.is_filter { job.puzzle() } else { form };
        match self.format {
            Format::Json | Format::Csv => {
                let record = job.record().with("form", form.to_string());
                let record = record.with("symmetry", symmetry.to_string());
                answers.record(job, &record.with("automorphisms", *automorphisms));
            }
            Format::Grid => {
                if self.args.with_input {
                    answers.line(render::puzzle(job.puzzle()));
                }
                let last_line = match self.args.automorphisms {
                    true => format!("automorphisms: {automorphisms}\n"),
                    false => String::new(),
                };
                answers.line(format_args!("{}{last_line}", render::puzzle(shown)));
            }
            _ if self.is_filter => {
                self.write_source(job, answers);
                answers.line(format_args!("\t{automorphisms}"));
            }
            _ => {
                if self.args.with_input {
                    answers.bytes(format!("{}\t", job.puzzle()).as_bytes());
                }
                match self.args.automorphisms {
                    true => answers.line(format_args!("{shown}\t{automorphisms}")),
                    false => answers.line(shown),
                }
            }
        }
    }
}
