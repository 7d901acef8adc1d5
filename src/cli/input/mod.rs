//! From the arguments that name puzzles to batches of entries.

mod argument;
mod edit;
mod pipe;

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use celldance::render::escaped;
use celldance::{Entry, ParseError, Puzzle, Reader};
use indicatif::MultiProgress;

use super::complaints::Complaint;
use super::console::Console;
use argument::Stream;
use edit::Edit;

/// The arguments that name puzzles, and the flags that change how they are read.
#[derive(clap::Args, Clone, Default)]
pub struct Inputs {
    /// A file, `-` for standard input, a puzzle typed in place, or a built-in puzzle: blank,
    /// newspaper, hard or demo [default: standard input]
    #[arg(value_name = "PUZZLE")]
    arguments: Vec<OsString>,

    /// Edit each puzzle first: r1c6=7 gives a digit, r1c6=. clears the cell, and r1c6=135 leaves it
    /// those marks. May be repeated
    #[arg(long = "set", value_name = "CELL=DIGITS")]
    edits: Vec<Edit>,

    /// Pass over a full grid that completes the puzzle just before it
    #[arg(long)]
    skip_solutions: bool,

    /// Whether a record's other board may contradict its puzzle.
    #[arg(skip)]
    has_attempts: bool,
}

/// Consecutive entries of one input.
pub struct Batch {
    pub file: Arc<str>,
    pub entries: Vec<Result<Entry, ParseError>>,
}

/// The inputs, opened one after another.
pub struct Sources {
    inputs: Inputs,
    waiting: std::vec::IntoIter<OsString>,
    open: Option<(Arc<str>, Reader<Stream>)>,
    /// The open input's latest puzzle, as it was read.
    previous: Option<Puzzle>,
    /// Whether the note that names `--skip-solutions` is still to be given, and past which bars.
    owes_note: bool,
    bars: Option<MultiProgress>,
}

impl Inputs {
    /// The input that a flag names.
    pub fn named(argument: &OsStr) -> Inputs {
        Inputs { arguments: vec![argument.into()], ..Inputs::default() }
    }

    /// Reads each record as a puzzle and an attempt at it.
    pub fn with_attempts(self) -> Inputs {
        Inputs { has_attempts: true, ..self }
    }

    pub fn open(&self, console: &Console) -> Sources {
        if self.arguments.is_empty() && io::stdin().is_terminal() {
            console.note(
                "Type or paste puzzles, then Ctrl-D. Or name one: blank, newspaper, hard, demo.",
            );
        }
        Sources { owes_note: !self.skip_solutions, bars: console.bars.clone(), ..self.sources() }
    }

    /// How many entries there are in all, if every input can be read a second time.
    pub fn count(&self) -> Option<u64> {
        let mut sources = self.sources();
        if !sources.waiting.as_slice().iter().all(|argument| argument::can_reopen(argument)) {
            return None;
        }
        let batches = std::iter::from_fn(|| sources.next_batch(1024));
        Some(batches.flatten().map(|batch| batch.entries.len() as u64).sum())
    }

    fn sources(&self) -> Sources {
        let waiting =
            if self.arguments.is_empty() { vec!["-".into()] } else { self.arguments.clone() };
        Sources {
            inputs: self.clone(),
            waiting: waiting.into_iter(),
            open: None,
            previous: None,
            owes_note: false,
            bars: None,
        }
    }
}

impl Sources {
    /// The next entries, at least one and at most `most`; or why an input cannot be read.
    pub fn next_batch(&mut self, most: usize) -> Option<Result<Batch, Complaint>> {
        loop {
            let Some((file, mut reader)) = self.open.take() else {
                let argument = self.waiting.next()?;
                if let Err(error) = self.open(&argument) {
                    return Some(Err(Complaint::new(&argument.to_string_lossy(), None, error)));
                }
                continue;
            };
            let mut entries = Vec::new();
            if let Err(error) = reader.read_batch(&mut entries, most) {
                return Some(Err(Complaint::new(&file, None, error)));
            }
            if entries.is_empty() {
                continue;
            }
            self.open = Some((file.clone(), reader));
            self.find_solutions(&file, &mut entries);
            for edit in &self.inputs.edits {
                for entry in entries.iter_mut().flatten() {
                    entry.puzzle = edit.apply(entry.puzzle);
                }
            }
            if !entries.is_empty() {
                return Some(Ok(Batch { file, entries }));
            }
        }
    }

    fn open(&mut self, argument: &OsStr) -> io::Result<()> {
        let (file, input) = argument::open(argument)?;
        let reader = Reader::new(input);
        let reader = if argument == "-" { reader.with_pauses() } else { reader };
        let reader = if self.inputs.has_attempts { reader.with_attempts() } else { reader };
        self.open = Some((file.into(), reader));
        self.previous = None;
        Ok(())
    }

    /// Drops each full grid that completes the puzzle before it, or points out the first.
    fn find_solutions(&mut self, file: &str, entries: &mut Vec<Result<Entry, ParseError>>) {
        if !self.owes_note && !self.inputs.skip_solutions {
            return;
        }
        let mut previous = self.previous.as_ref();
        let mut solutions = Vec::new();
        for entry in entries.iter().map(|entry| entry.as_ref().ok()) {
            let completes =
                entry.zip(previous).is_some_and(|(entry, puzzle)| entry.completes(puzzle));
            solutions.push(completes);
            previous = entry.map(|entry| &entry.puzzle);
        }
        self.previous = previous.copied();
        let Some(first) = solutions.iter().position(|&completes| completes) else { return };
        if self.inputs.skip_solutions {
            let mut solutions = solutions.into_iter();
            entries.retain(|_| solutions.next() == Some(false));
        } else if let Ok(Entry { line, .. }) = entries[first] {
            self.owes_note = false;
            let note = format!(
                "{}:{line}: this grid completes the puzzle before it; --skip-solutions passes over \
                 such grids\n",
                escaped(file)
            );
            let write = || io::stderr().write_all(note.as_bytes()).ok();
            self.bars.as_ref().map_or_else(write, |bars| bars.suspend(write));
        }
    }
}
