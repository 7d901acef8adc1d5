//! Where a command writes its results and its messages.

use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;

use celldance::render::Record;
use celldance::{Cancelled, Field, ParseError};

use super::meter::{Callback, Meter};
use super::queue::Place;
use super::report::Report;
use super::{Complaint, Format, Job, Status, Table, carried};

/// Output is written when there is this much, which is what a pipe holds.
pub const BUFFER: usize = 1 << 16;

/// The answers to a batch of consecutive puzzles. They come out in the order of the input.
pub struct Answers<'a> {
    pub report: Report,
    pub(super) place: Place<'a>,
    pub(super) format: Format,
    /// The keys that the command's records may have.
    pub(super) keys: &'a [&'static str],
    /// The columns, if the format is CSV.
    pub(super) table: Option<&'a Table>,
}

impl Answers<'_> {
    /// Adds a line of output.
    pub fn line(&mut self, text: impl Display) {
        writeln!(self.report.out, "{text}").expect("writing to memory cannot fail");
    }

    /// Adds output that ends with a line end.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.report.out.extend_from_slice(bytes);
    }

    /// Adds a result as a line of JSON or a row of CSV. It starts as [`Job::record`].
    pub fn record(&mut self, job: Job<'_>, record: &Record) {
        self.record_after(job.entry.fields(), job, record);
    }

    /// [`Answers::record`], with these fields of the input before it.
    pub fn record_after(&mut self, fields: &[Field], job: Job<'_>, record: &Record) {
        if self.table.is_some_and(|table| !job.rules().is_empty() && !table.has_rules()) {
            let cause = "the puzzle has rules, but the first had none, so the CSV has no column for them; use --format json";
            return self.refuse(job, cause);
        }
        if let Err(cause) = self.write_record(fields, job.file, job.entry.line, record) {
            self.keep_place(job.file, Some(job.entry.line), &[], &cause);
        }
    }

    fn write_record(
        &mut self,
        fields: &[Field],
        file: &str,
        line: u64,
        record: &Record,
    ) -> Result<(), String> {
        let Some(table) = self.table else {
            return carried::write_json(fields, self.keys, record, &mut self.report.out);
        };
        table.write_row(fields, record, &mut self.report.out);
        if let Some(name) = table.lacks(fields) {
            let cause = format_args!("column '{name}' is left out: the first record has none");
            self.fail(Complaint::new(file, Some(line), cause));
        }
        Ok(())
    }

    /// Lets the answers so far be printed while the next is worked on.
    pub fn set_aside(&mut self) {
        if self.place.set_aside(&mut self.report, &[]) >= BUFFER {
            self.flush();
        }
    }

    /// Writes what has been answered so far. A long answer calls this as it goes: it waits if
    /// earlier puzzles are unfinished and much is held already.
    pub fn flush(&mut self) {
        self.flush_with(&[]);
    }

    /// [`Answers::flush`], followed by whole `lines`, which are not copied if it is their turn.
    pub fn flush_with(&mut self, lines: &[u8]) {
        self.place.write(&mut self.report, lines);
    }

    /// Runs `work`, which spreads over rayon's threads, with the meter's callback.
    ///
    /// Those threads finish one call before they look at another, so a long one would hold up the
    /// puzzles before it. It is therefore cancelled, and starts again when they are answered.
    pub fn run_fairly<T>(
        &mut self,
        meter: Meter<'_>,
        work: impl Fn(&Callback<'_>) -> Result<T, Cancelled>,
    ) -> T {
        let giving_way = |progress| {
            if meter.has_far_to_go(progress) && !self.place.is_first() {
                return ControlFlow::Break(());
            }
            meter.report(progress)
        };
        if let Ok(result) = work(&giving_way) {
            return result;
        }
        self.place.wait_until_first();
        meter.restarted().run(work)
    }

    /// Waits until every earlier batch is finished.
    pub fn wait_until_first(&mut self) {
        self.place.wait_until_first();
    }

    /// Ends a run of [`Pass::in_turn`](super::batch::Pass::in_turn) here.
    pub fn quit(&mut self) -> ! {
        self.place.quit(&mut self.report)
    }

    /// Raises the run's exit status to at least `status`.
    pub fn raise(&mut self, status: Status) {
        self.report.summary.status = self.report.summary.status.max(status);
    }

    /// Says something about `job` on standard error.
    pub fn note(&mut self, job: Job<'_>, message: impl Display) {
        self.report.complaints.push(job.complaint(message));
    }

    /// Names two givens that clash, or a rule that the givens break, if there is either. Worth
    /// asking only of a puzzle with no solution.
    pub fn note_clash(&mut self, job: Job<'_>) {
        if let Some((first, second)) = job.variant.clash() {
            let digit = job.puzzle().marks(first);
            self.note(job, format_args!("no solution: {first} and {second} both hold {digit}"));
        } else if let Some(rule) = job.rules().broken_by(job.puzzle()) {
            self.note(job, format_args!("no solution: the rule '{rule}' cannot be kept"));
        }
    }

    /// Records that `job` has no solution, for the commands that then exit with status 1.
    pub fn no_solution(&mut self, job: Job<'_>) {
        self.note_clash(job);
        self.raise(Status::NoSolution);
    }

    /// Treats a puzzle that this command cannot take as a malformed one.
    pub fn refuse(&mut self, job: Job<'_>, cause: impl Display) {
        self.keep_place(job.file, Some(job.entry.line), job.entry.fields(), &cause.to_string());
    }

    /// Reports a malformed puzzle.
    pub(super) fn invalid(&mut self, file: &str, error: &ParseError) {
        self.keep_place(file, error.line(), error.fields(), error.cause());
    }

    /// Reports something that stops an input from being read, or a result from being written.
    pub fn fail(&mut self, complaint: Complaint) {
        self.report.complaints.push(complaint);
        self.raise(Status::Failed);
    }

    fn keep_place(&mut self, file: &str, line: Option<u64>, fields: &[Field], cause: &str) {
        self.fail(Complaint::new(file, line, cause));
        self.report.summary.invalid += 1;
        let place = |record: Record| record.with("file", file).with("line", line.unwrap_or(0));
        let record = match (self.format, line) {
            (Format::Json | Format::FPuzzles, _) => place(Record::default()).with("error", cause),
            // A picture has no place to keep, and neither has an input without any puzzle.
            (Format::Svg | Format::Pdf, _) | (_, None) => return,
            (Format::Csv, _) => place(Record::default().with("puzzle", "invalid")),
            _ => return self.line("invalid"),
        };
        if self.write_record(fields, file, line.unwrap_or(0), &record).is_err() {
            self.line(record.to_json());
        }
    }
}
