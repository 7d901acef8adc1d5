//! A stream of one puzzle's solutions, as `list` and `sample` print it.

use std::time::{Duration, Instant};

use celldance::{CellSet, Grid, render};

use super::answers::{Answers, BUFFER};
use super::console::Console;
use super::format::Format;
use super::job::Job;
use super::meter::Meter;

/// Output is written when the buffer is full, or when it has waited this long.
const PROMPTLY: Duration = Duration::from_millis(20);
/// Reading the clock costs more than printing a grid, so large batches skip it.
const BUSY_BATCH: usize = 100;

pub struct GridStream<'a, 'queue> {
    console: &'a Console,
    format: Format,
    job: Job<'a>,
    answers: &'a mut Answers<'queue>,
    flushed: Instant,
    is_first: bool,
    meter: Meter<'a>,
    written: u64,
    /// Plain lines that wait to be written. Their line ends are set once and stay.
    lines: Vec<[u8; 82]>,
    lines_used: usize,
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
            is_first: true,
            meter: Meter::new(console, "solutions"),
            written: 0,
            lines: Vec::new(),
            lines_used: 0,
        }
    }

    /// Prints `grids`. Calling it with none lets waiting output go. `expected` says about how many
    /// there will be in all, should a progress bar need to know.
    pub fn write(&mut self, grids: &[Grid], expected: impl Fn() -> f64) {
        self.written += grids.len() as u64;
        for grids in grids.chunks(BUFFER / 82) {
            self.append(grids);
            if self.answers.report.out.len() + 82 * self.lines_used >= BUFFER {
                self.flush(&expected);
            }
        }
        if grids.len() < BUSY_BATCH && self.flushed.elapsed() >= PROMPTLY {
            self.flush(&expected);
        }
    }

    /// Leaves what is still waiting to go out with the next puzzle's answer.
    pub fn finish(self) {
        self.answers.bytes(self.lines[..self.lines_used].as_flattened());
    }

    fn append(&mut self, grids: &[Grid]) {
        match self.format {
            Format::Json => {
                let record = self.job.record();
                for grid in grids {
                    self.answers.line(record.clone().with("solution", grid.to_string()).to_json());
                }
            }
            Format::Grid => {
                for grid in grids {
                    if !std::mem::take(&mut self.is_first) {
                        self.answers.bytes(b"\n");
                    }
                    let colour = self.console.colour;
                    let board = render::solution(self.job.puzzle, grid, CellSet::EMPTY, colour);
                    self.answers.bytes(board.as_bytes());
                }
            }
            _ => {
                let start = self.lines_used;
                self.lines_used += grids.len();
                self.lines.resize(self.lines.len().max(self.lines_used), [b'\n'; 82]);
                for (line, grid) in self.lines[start..].iter_mut().zip(grids) {
                    line[..81].copy_from_slice(grid.as_ascii());
                }
            }
        }
    }

    fn flush(&mut self, expected: impl Fn() -> f64) {
        self.answers.flush_with(self.lines[..std::mem::take(&mut self.lines_used)].as_flattened());
        self.flushed = Instant::now();
        // On a terminal the solutions are their own sign of progress.
        if !self.console.is_terminal {
            self.meter.show(self.written as f64, || Some(expected()));
        }
    }
}
