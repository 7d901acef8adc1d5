//! A stream of one puzzle's solutions, as `list` and `sample` print it.

use std::time::{Duration, Instant};

use celldance::{Cell, CellSet, Grid, render};

use super::answers::{Answers, BUFFER};
use super::{Console, Format, Job, Meter};

/// Output is written when the buffer is full, or when it has waited this long.
const PROMPTLY: Duration = Duration::from_millis(20);
/// Lines that come this many bytes at a time are written as they are, with no copy.
const LARGE_BATCH: usize = BUFFER / 4;

pub struct GridStream<'a, 'queue> {
    console: &'a Console,
    format: Format,
    job: Job<'a>,
    answers: &'a mut Answers<'queue>,
    flushed: Instant,
    meter: Meter<'a>,
    written: u64,
    /// The last grid that was printed in a frame.
    previous: Option<Grid>,
    marks_changes: bool,
}

impl<'a, 'queue> GridStream<'a, 'queue> {
    pub fn new(
        console: &'a Console,
        format: Format,
        job: Job<'a>,
        answers: &'a mut Answers<'queue>,
    ) -> Self {
        GridStream {
            console,
            format,
            job,
            answers,
            flushed: Instant::now(),
            meter: Meter::new(console, "solutions"),
            written: 0,
            previous: None,
            marks_changes: false,
        }
    }

    /// In colour, makes the cells that differ from the grid before stand out.
    pub fn marking_changes(self) -> Self {
        GridStream { marks_changes: true, ..self }
    }

    /// Prints `grids`. Calling it with none lets waiting output go. `expected` says about how many
    /// there will be in all, should a progress bar need to know.
    pub fn write(&mut self, grids: &[Grid], expected: impl Fn() -> f64) {
        for grid in grids {
            self.append(grid);
            if self.answers.report.out.len() >= BUFFER {
                self.flush(&[], &expected);
            }
        }
        self.flush_if_due(expected);
    }

    /// [`GridStream::write`] for solutions that are lines already.
    pub fn write_lines(&mut self, lines: &[[u8; 82]], expected: impl Fn() -> f64) {
        self.written += lines.len() as u64;
        let text = lines.as_flattened();
        if text.len() >= LARGE_BATCH || self.answers.report.out.len() >= BUFFER {
            return self.flush(text, expected);
        }
        self.answers.bytes(text);
        self.flush_if_due(expected);
    }

    fn append(&mut self, grid: &Grid) {
        self.written += 1;
        match self.format {
            Format::Json => {
                self.answers
                    .record(self.job, &self.job.record().with("solution", grid.to_string()));
            }
            Format::Grid => {
                let previous = self.previous.replace(*grid);
                if previous.is_some() {
                    self.answers.bytes(b"\n");
                }
                let marked = match previous.filter(|_| self.marks_changes) {
                    Some(old) => Cell::all().filter(|&c| old.digit(c) != grid.digit(c)).collect(),
                    None => CellSet::EMPTY,
                };
                let board = render::solution(self.job.puzzle(), grid, marked, self.console.colour);
                self.answers.bytes(board.as_bytes());
            }
            _ => {
                self.answers.bytes(grid.as_ascii());
                self.answers.bytes(b"\n");
            }
        }
    }

    fn flush_if_due(&mut self, expected: impl Fn() -> f64) {
        if self.flushed.elapsed() >= PROMPTLY {
            self.flush(&[], expected);
        }
    }

    fn flush(&mut self, lines: &[u8], expected: impl Fn() -> f64) {
        self.answers.flush_with(lines);
        self.flushed = Instant::now();
        // On a terminal the solutions are their own sign of progress.
        if !self.console.is_terminal {
            self.meter.show(self.written as f64, || Some(expected()));
        }
    }
}
