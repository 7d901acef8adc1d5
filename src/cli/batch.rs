//! Answering every input in order: many puzzles at once, or one puzzle after another.

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use celldance::{Entry, ParseError, Puzzle};

use super::input::{InputBatch, Inputs, Parsed, Sources};
use super::printer::Printer;
use super::queue::Queue;
use super::report::{Report, RunSummary};
use super::{Answers, Complaint, Console, Format, Job, Table, lock};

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

/// Consecutive entries of a batch, of which all are variants or none is.
struct Group<'a> {
    batch: &'a InputBatch,
    entries: &'a [Parsed],
    /// The puzzles of the entries, unless they are variants.
    classics: &'a [Puzzle],
    position: &'a mut Position,
}

// A command's work comes as a trait object, so that the threads and their loop are compiled once.
type AnswerGroup<'a> = dyn Fn(Group<'_>, &mut Answers<'_>) + Sync + 'a;
type AnswerJob<'a> = dyn Fn(Job<'_>, &mut Answers<'_>) + Sync + 'a;

impl<'a> Pass<'a> {
    /// `activity` is what the progress bar says is happening: "solving".
    pub fn new(
        console: &'a Console,
        inputs: &'a Inputs,
        format: Format,
        activity: &'static str,
    ) -> Pass<'a> {
        Pass {
            console,
            inputs,
            format,
            activity,
            keys: Job::KEYS.to_vec(),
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

    /// Hands the command variants too, which are otherwise refused.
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
    pub fn in_parallel(&self, answer: &AnswerJob<'_>) -> RunSummary {
        self.on_every_thread(&|group, answers| self.answer_one_by_one(group, answers, &mut &answer))
    }

    /// Like [`Pass::in_parallel`], for work that is quicker on many puzzles at once.
    ///
    /// `prepare` is given classic puzzles and the [`Job::number`] of the first, and has a result
    /// for each. `answer` writes one, and calls [`Answers::set_aside`] before anything slow. A
    /// variant comes to it with no result.
    pub fn in_batches<T>(
        &self,
        prepare: impl Fn(u64, &[Puzzle]) -> Vec<T> + Sync,
        answer: impl Fn(Job<'_>, Option<T>, &mut Answers<'_>) + Sync,
    ) -> RunSummary {
        self.on_every_thread(&|group, answers| {
            answers.set_aside();
            let mut results = prepare(group.position.puzzles, group.classics).into_iter();
            self.answer_each(group, answers, |job, answers| answer(job, results.next(), answers));
        })
    }

    /// Answers one puzzle at a time, on this thread. `answer` may write straight to the console
    /// once it has called [`Answers::flush`].
    pub fn in_turn(&self, answer: &mut dyn FnMut(Job<'_>, &mut Answers<'_>)) -> RunSummary {
        let (supply, queue) = self.open();
        queue.run(|| {
            self.work(&supply, &queue, &mut |group, answers| {
                self.answer_one_by_one(group, answers, answer);
            });
        })
    }

    /// Like [`Pass::in_parallel`], but an SVG file has room for the first puzzle alone.
    pub fn in_parallel_or_drawn(&self, answer: &AnswerJob<'_>) -> RunSummary {
        if self.format != Format::Svg {
            return self.in_parallel(answer);
        }
        self.in_turn(&mut |job, answers| {
            if job.number == 0 {
                return answer(job, answers);
            }
            let cause = "not drawn, nor any after it: an SVG file holds one puzzle";
            answers.fail(job.complaint(cause));
            answers.quit();
        })
    }

    /// The workers are plain threads because they wait on pipes. That leaves rayon's pool free
    /// for a single hard puzzle to spread over.
    fn on_every_thread(&self, answer: &AnswerGroup<'_>) -> RunSummary {
        let (supply, queue) = self.open();
        let work = || self.work(&supply, &queue, &mut &answer);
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

    fn open(&self) -> (Supply, Queue<'a>) {
        let supply = Mutex::new((self.inputs.open(self.console), Position::default()));
        let printer = Printer::new(self.console, self.inputs, self.activity);
        (supply, Queue::new(printer, self.console.threads))
    }

    /// One worker's loop.
    fn work<'q>(
        &'q self,
        supply: &Supply,
        queue: &'q Queue<'q>,
        answer: &mut dyn FnMut(Group<'_>, &mut Answers<'_>),
    ) {
        let mut size = 1;
        let mut classics = Vec::new();
        let mut report = Report::default();
        while let Some((mut position, batch)) = self.take(supply, size) {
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
                Ok(ref batch) => {
                    for entries in batch.entries.chunk_by(|a, b| is_variant(a) == is_variant(b)) {
                        let read = entries.iter().flatten();
                        classics.clear();
                        classics.extend(read.filter_map(|entry| entry.puzzle.classic().ok()));
                        let (classics, position) = (&classics, &mut position);
                        answer(Group { batch, entries, classics, position }, &mut answers);
                    }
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
        let is_taken = |entry: &&Parsed| entry.is_ok() && (self.takes_rules || !is_variant(entry));
        next.puzzles += entries.iter().filter(is_taken).count() as u64;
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
            || is_variant(&entries[0])
            || !is_carried && headings.any(|heading| heading.eq_ignore_ascii_case("rules"));
        let mut keys = self.keys.clone();
        if has_rules && self.takes_rules {
            keys.insert(1, "rules");
        }
        Table::new(fields, keys)
    }

    /// [`Pass::answer_each`] where any answer may take long, so those before it are set aside.
    fn answer_one_by_one(
        &self,
        group: Group<'_>,
        answers: &mut Answers<'_>,
        answer: &mut dyn FnMut(Job<'_>, &mut Answers<'_>),
    ) {
        self.answer_each(group, answers, |job, answers| {
            answers.set_aside();
            answer(job, answers);
        });
    }

    /// Hands `answer` the entries that the command takes, and reports the others.
    fn answer_each(
        &self,
        Group { batch, entries, position, .. }: Group<'_>,
        answers: &mut Answers<'_>,
        mut answer: impl FnMut(Job<'_>, &mut Answers<'_>),
    ) {
        let (file, header) = (&*batch.file, batch.header.as_deref());
        for entry in entries {
            match answers.table {
                Some(table) if position.entries == 0 => table.write_header(&mut answers.report.out),
                _ if position.entries > 0 && self.is_separated => answers.bytes(b"\n"),
                _ => {}
            }
            match entry {
                Ok(entry) => {
                    let (variant, number) = (&entry.puzzle, position.puzzles);
                    let job = Job { variant, file, header, entry, number };
                    match variant.classic() {
                        Err(refusal) if !self.takes_rules => answers.refuse(job, refusal),
                        _ => {
                            answer(job, answers);
                            position.puzzles += 1;
                        }
                    }
                }
                Err(error) => answers.invalid(file, error),
            }
            position.entries += 1;
            answers.report.summary.inputs += 1;
        }
    }
}

fn is_variant(parsed: &Parsed) -> bool {
    parsed.as_ref().is_ok_and(|entry| !entry.puzzle.rules().is_empty())
}
