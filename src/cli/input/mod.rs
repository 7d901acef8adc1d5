//! From the arguments that name puzzles to batches of entries.

mod argument;
mod edit;

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal};
use std::sync::Arc;

use celldance::{Entry, ParseError, ParseErrorKind, Reader, RuleError, Rules, Variant};

use super::{Complaint, Console, Status};
use argument::Stream;
use edit::Edit;

/// The arguments that name puzzles, and the flags that change how they are read.
#[derive(clap::Args, Clone, Default)]
pub struct Inputs {
    /// A file, `-` for standard input, a puzzle typed in place, or a built-in puzzle: blank,
    /// newspaper, hard, demo, killer or miracle [default: standard input]
    #[arg(value_name = "PUZZLE")]
    arguments: Vec<OsString>,

    /// Edit each puzzle first: r1c6=7 gives a digit, r1c6=. clears the cell, and r1c6=135 leaves it
    /// those marks. May be repeated
    #[arg(long = "set", value_name = "CELL=DIGITS", help_heading = "Input")]
    edits: Vec<Edit>,

    /// Add a rule to each puzzle, such as anti-knight or 'cage 15 r1c1 r1c2'. May be repeated
    #[arg(long = "rule", value_name = "RULE", help_heading = "Input")]
    rules: Vec<Rules>,

    /// Read an f-puzzles file even if it has drawings with no rule behind them
    #[arg(long, help_heading = "Input")]
    ignore_drawings: bool,

    /// How each record's attempt is found, if attempts are wanted.
    #[arg(skip)]
    attempts: Option<AttemptFlags>,
}

#[derive(Clone)]
struct AttemptFlags {
    name: Option<String>,
    against: Option<Variant>,
}

/// A puzzle as it was read, or why it is malformed.
pub type Parsed = Result<Entry<Variant>, ParseError>;

/// Consecutive entries of one input.
pub struct InputBatch {
    pub file: Arc<str>,
    /// The input's header line, if it is a table.
    pub header: Option<Vec<u8>>,
    pub entries: Vec<Parsed>,
}

/// The inputs, opened one after another.
pub struct Sources {
    inputs: Inputs,
    waiting: std::vec::IntoIter<OsString>,
    open: Option<(Arc<str>, Reader<Stream, Variant>)>,
}

impl Inputs {
    /// Reads each record as a puzzle and an attempt at it, which is under `name` if that is given.
    /// With `against`, which names one puzzle, the attempts stand alone.
    pub fn with_attempts(
        &self,
        name: Option<&str>,
        against: Option<&OsStr>,
        console: &Console,
    ) -> Inputs {
        let against = against.map(|argument| self.only_puzzle(argument, console));
        Inputs {
            attempts: Some(AttemptFlags { name: name.map(String::from), against }),
            ..self.clone()
        }
    }

    /// Whether the flags change the puzzles, which then differ from their source lines.
    pub fn has_changes(&self) -> bool {
        !self.edits.is_empty() || self.has_rules()
    }

    /// Whether the flags give every puzzle a rule.
    pub fn has_rules(&self) -> bool {
        self.rules.iter().any(|rules| !rules.is_empty())
    }

    pub fn open(&self, console: &Console) -> Sources {
        if self.arguments.is_empty() && io::stdin().is_terminal() {
            let names = argument::built_in_names();
            console.note(format_args!(
                "Type or paste puzzles, with an empty line after a grid, then Ctrl-D. Or name one: {names}."
            ));
        }
        self.sources()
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
        Sources { inputs: self.clone(), waiting: waiting.into_iter(), open: None }
    }

    /// The puzzle that `--against` names, or the end of the run.
    fn only_puzzle(&self, argument: &OsStr, console: &Console) -> Variant {
        let inputs = Inputs {
            arguments: vec![argument.into()],
            edits: Vec::new(),
            rules: Vec::new(),
            ..self.clone()
        };
        let (mut sources, mut entries) = (inputs.sources(), Vec::new());
        while let Some(batch) = sources.next_batch(2).filter(|_| entries.len() < 2) {
            match batch {
                Ok(batch) => entries.extend(batch.entries),
                Err(complaint) => {
                    console.note(complaint);
                    Status::Failed.exit()
                }
            }
        }
        let cause = match &entries[..] {
            [Ok(entry)] => return entry.puzzle.clone(),
            [Err(error), ..] | [_, Err(error), ..] => error.to_string(),
            _ => "expected one puzzle; for several, put each beside its attempt, as `paste` does"
                .into(),
        };
        console.fail(format_args!("--against {}: {cause}", argument.display()))
    }

    fn reader(&self, input: Stream) -> Reader<Stream, Variant> {
        let mut reader = Reader::new(input).with_rules();
        if self.ignore_drawings {
            reader = reader.with_drawings_ignored();
        }
        let Some(AttemptFlags { name, against }) = &self.attempts else { return reader };
        if let Some(name) = name {
            reader = reader.with_attempts_in(name);
        }
        match against {
            Some(puzzle) => reader.with_attempts_at(puzzle.clone()),
            None => reader.with_attempts(),
        }
    }

    /// The puzzle with the edits and rules of the flags.
    fn changed(&self, variant: &Variant) -> Result<Variant, RuleError> {
        let puzzle =
            self.edits.iter().fold(*variant.without_rules(), |puzzle, edit| edit.apply(puzzle));
        let rules =
            self.rules.iter().try_fold(variant.rules().clone(), |all, more| all.and(more))?;
        Ok(Variant::new(puzzle, rules))
    }
}

impl Sources {
    /// The next entries, at least one and at most `most`; or why an input cannot be read.
    pub fn next_batch(&mut self, most: usize) -> Option<Result<InputBatch, Complaint>> {
        loop {
            let Some((file, mut reader)) = self.open.take() else {
                let argument = self.waiting.next()?;
                match argument::open(&argument) {
                    Ok((file, input)) => self.open = Some((file.into(), self.inputs.reader(input))),
                    Err(error) => {
                        return Some(Err(Complaint::new(&argument.to_string_lossy(), None, error)));
                    }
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
            let header = reader.header().map(Vec::from);
            self.open = Some((file.clone(), reader));
            if self.inputs.has_changes() {
                entries.iter_mut().for_each(|entry| self.change(entry));
            }
            return Some(Ok(InputBatch { file, header, entries }));
        }
    }

    fn change(&self, parsed: &mut Parsed) {
        let Ok(entry) = parsed else { return };
        match self.inputs.changed(&entry.puzzle) {
            Ok(variant) => entry.puzzle = variant,
            Err(error) => *parsed = Err(ParseErrorKind::Variant.at(entry.line, error)),
        }
    }
}
