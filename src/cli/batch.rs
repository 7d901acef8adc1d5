//! Answering every input in order: many puzzles at once, or one puzzle after another.

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use celldance::{Entry, ParseError, Puzzle, Variant};

use super::answers::Answers;
use super::complaints::Complaint;
use super::console::Console;
use super::format::Format;
use super::input::{InputBatch, Inputs, Sources};
use super::job::Job;
use super::lock::lock;
use super::printer::Printer;
use super::queue::Queue;
use super::report::{Report, RunSummary};
use super::status::Status;
use super::table::Table;

/// Batches grow until they take about this long: locks are then rare, and the work still even.
const BATCH_TIME: Duration = Duration::from_millis(20);
const LARGEST_BATCH: usize = 2048;

/// A command's pass over its inputs.
pub struct Pass<'a> {
    console: &'a Console,
    inputs: &'a Inputs,
    format: Format,
    activity: &'static str,
    keys: Vec<&'static str>,
    is_separated: bool,
    takes_rules: bool,
    batch_scale: u32,
    table: OnceLock<Table>,
}

/// How much came before a batch.
#[derive(Clone, Copy, Default)]
struct Position {
    batches: usize,
    entries: u64,
    puzzles: u64,
}

/// The inputs, and how far they have been read.
type Supply = Mutex<(Sources, Position)>;

impl<'a> Pass<'a> {
    /// `activity` is what the progress bar says is happening: "solving".
    pub fn new(
        console: &'a Console,
        inputs: &'a Inputs,
        format: Format,
        activity: &'static str,
    ) -> Pass<'a> {
        let keys = Job::KEYS.to_vec();
        Pass {
            console,
            inputs,
            format,
            activity,
            keys,
            is_separated: false,
            takes_rules: false,
            batch_scale: 1,
            table: OnceLock::new(),
        }
    }

    /// Adds keys of the command's records, which CSV needs for its header.
    pub fn keys(mut self, keys: &[&'static str]) -> Pass<'a> {
        self.keys.extend(keys);
        self
    }

    /// Hands the command variants too, which are otherwise refused. It must then heed
    /// [`Job::rules`], and mind that a batch's `prepare` sees only the givens.
    pub fn with_rules(self) -> Pass<'a> {
        Pass { takes_rules: true, ..self }
    }

    /// Puts an empty line between one puzzle's answer and the next, where they are text.
    pub fn separated(self) -> Pass<'a> {
        Pass {
            is_separated: !matches!(self.format, Format::Json | Format::Csv | Format::Svg),
            ..self
        }
    }

    /// Lets batches grow larger, for work that keeps hundreds of puzzles going at once.
    pub fn with_large_batches(self) -> Pass<'a> {
        Pass { batch_scale: 4, ..self }
    }

    /// Answers the puzzles on every thread, and writes the answers in input order.
    pub fn in_parallel(&self, answer: impl Fn(Job<'_>, &mut Answers<'_>) + Sync) -> RunSummary {
        self.in_batches(
            |puzzles| vec![(); puzzles.len()],
            |job, (), answers| {
                answers.set_aside();
                answer(job, answers);
            },
        )
    }

    /// Like [`Pass::in_parallel`], for quick work on many puzzles at once: `prepare` gives one
    /// result a puzzle, and `answer` writes each. It calls [`Answers::set_aside`] before anything
    /// slow.
    ///
    /// The workers are plain threads because they wait on pipes. That leaves rayon's pool free
    /// for a single hard puzzle to spread over.
    pub fn in_batches<T>(
        &self,
        prepare: impl Fn(&[Puzzle]) -> Vec<T> + Sync,
        answer: impl Fn(Job<'_>, T, &mut Answers<'_>) + Sync,
    ) -> RunSummary {
        self.in_numbered_batches(|_, puzzles| prepare(puzzles), answer)
    }

    /// [`Pass::in_batches`], where `prepare` is also given the [`Job::number`] of its first puzzle.
    pub fn in_numbered_batches<T>(
        &self,
        prepare: impl Fn(u64, &[Puzzle]) -> Vec<T> + Sync,
        answer: impl Fn(Job<'_>, T, &mut Answers<'_>) + Sync,
    ) -> RunSummary {
        let (supply, queue) = self.open();
        let work = || self.work(&supply, &queue, &prepare, &answer);
        queue.run(|| {
            std::thread::scope(|scope| {
                // With fewer threads than asked for, the rest simply take more batches.
                for _ in 1..self.console.threads {
                    std::thread::Builder::new().spawn_scoped(scope, work).ok();
                }
                work();
            });
        })
    }

    /// Answers one puzzle at a time, on this thread. `answer` may write straight to the console
    /// once it has called [`Answers::flush`].
    pub fn in_turn(&self, mut answer: impl FnMut(Job<'_>, &mut Answers<'_>)) -> RunSummary {
        let (supply, queue) = self.open();
        let prepare = |_, puzzles: &[Puzzle]| vec![(); puzzles.len()];
        queue.run(|| {
            self.work(&supply, &queue, prepare, |job, (), answers| {
                answers.set_aside();
                answer(job, answers);
            });
        })
    }

    /// Like [`Pass::in_parallel`], but an SVG file has room for the first puzzle alone.
    pub fn in_parallel_or_drawn(
        &self,
        answer: impl Fn(Job<'_>, &mut Answers<'_>) + Sync,
    ) -> RunSummary {
        if self.format != Format::Svg {
            return self.in_parallel(answer);
        }
        self.in_turn(|job, answers| {
            if job.number == 0 {
                return answer(job, answers);
            }
            answers.note(job, "not drawn, nor any after it: an SVG file holds one puzzle");
            answers.raise(Status::Failed);
            answers.quit();
        })
    }

    fn open(&self) -> (Supply, Queue<'a>) {
        let supply = Mutex::new((self.inputs.open(self.console), Position::default()));
        let printer = Printer::new(self.console, self.inputs, self.activity);
        (supply, Queue::new(printer, self.console.threads))
    }

    /// One worker's loop.
    fn work<'q, T>(
        &'q self,
        supply: &Supply,
        queue: &'q Queue<'q>,
        prepare: impl Fn(u64, &[Puzzle]) -> Vec<T>,
        mut answer: impl FnMut(Job<'_>, T, &mut Answers<'_>),
    ) {
        let mut size = 1;
        let mut puzzles = Vec::new();
        let mut report = Report::default();
        while let Some((position, batch)) = self.take(supply, size) {
            let start = Instant::now();
            let place = queue.place(position.batches);
            let mut answers = Answers {
                report,
                place,
                format: self.format,
                keys: &self.keys,
                table: self.table.get(),
            };
            match batch {
                Ok(batch) => {
                    puzzles.clear();
                    puzzles.extend(
                        self.taken(&batch.entries).map(|entry| *entry.puzzle.without_rules()),
                    );
                    let mut results = prepare(position.puzzles, &puzzles).into_iter();
                    self.answer_all(&batch, position, &mut answers, |job, answers| {
                        answer(job, results.next().expect("one result a puzzle"), answers);
                    });
                }
                Err(complaint) => answers.fail(complaint),
            }
            size = match start.elapsed() < BATCH_TIME * self.batch_scale {
                true => (size * 4).min(LARGEST_BATCH * self.batch_scale as usize),
                false => size.div_ceil(2),
            };
            answers.place.finish(&mut answers.report);
            report = answers.report;
        }
    }

    fn take(
        &self,
        supply: &Supply,
        most: usize,
    ) -> Option<(Position, Result<InputBatch, Complaint>)> {
        let (sources, next) = &mut *lock(supply);
        let batch = sources.next_batch(most)?;
        let position = *next;
        let entries = batch.as_ref().map_or(&[][..], |batch| &batch.entries);
        next.batches += 1;
        next.entries += entries.len() as u64;
        next.puzzles += self.taken(entries).count() as u64;
        if let (Format::Csv, Ok(batch)) = (self.format, &batch) {
            self.table.get_or_init(|| self.table_for(batch));
        }
        Some((position, batch))
    }

    /// The columns of the output, from the first entry. It has `rules` if any are in sight.
    fn table_for(&self, InputBatch { header, entries, .. }: &InputBatch) -> Table {
        let header = String::from_utf8_lossy(header.as_deref().unwrap_or_default());
        let mut headings = header.split(|c: char| !c.is_alphanumeric() && c != '_');
        let fields = entries[0].as_ref().map_or_else(ParseError::fields, Entry::fields);
        let is_carried = fields.iter().any(|field| field.name.eq_ignore_ascii_case(b"rules"));
        let has_rules = self.inputs.has_rules()
            || entries[0].as_ref().is_ok_and(|entry| !entry.puzzle.rules().is_empty())
            || !is_carried && headings.any(|heading| heading.eq_ignore_ascii_case("rules"));
        let mut keys = self.keys.clone();
        if has_rules && self.takes_rules {
            keys.insert(1, "rules");
        }
        Table::new(fields, keys)
    }

    /// The entries that the command is asked to answer.
    fn taken<'e>(
        &self,
        entries: &'e [Result<Entry<Variant>, ParseError>],
    ) -> impl Iterator<Item = &'e Entry<Variant>> {
        entries.iter().flatten().filter(|entry| self.takes_rules || entry.puzzle.rules().is_empty())
    }

    fn answer_all(
        &self,
        InputBatch { file, header, entries }: &InputBatch,
        position: Position,
        answers: &mut Answers<'_>,
        mut answer: impl FnMut(Job<'_>, &mut Answers<'_>),
    ) {
        let mut number = position.puzzles;
        for (index, entry) in (position.entries..).zip(entries) {
            match answers.table {
                Some(table) if index == 0 => table.write_header(&mut answers.report.out),
                _ if index > 0 && self.is_separated => answers.bytes(b"\n"),
                _ => {}
            }
            match entry {
                Ok(entry) => {
                    let (puzzle, rules) = (entry.puzzle.without_rules(), entry.puzzle.rules());
                    let header = header.as_deref();
                    let job = Job { puzzle, rules, file, line: entry.line, header, entry, number };
                    match entry.puzzle.classic() {
                        Err(refusal) if !self.takes_rules => answers.refuse(job, refusal),
                        _ => {
                            answer(job, answers);
                            number += 1;
                        }
                    }
                }
                Err(error) => answers.invalid(file, error),
            }
            answers.report.outcome.inputs += 1;
        }
    }
}
