//! From the arguments that name puzzles to batches of entries.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use celldance::{Entry, ParseError, ReadError, Reader};

use super::complaints::Complaint;
use super::console::Console;

const BUILT_IN: [(&str, &str); 3] = [
    ("blank", "................................................................................."),
    // The example of Ruby Quiz 43 less two clues.
    (
        "newspaper",
        ".6.1.4.5...83.56..........18..4.7..6..6...3..7..9.1..45..........72.69...4.5.8.7.",
    ),
    // Arto Inkala, 2012.
    ("hard", "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."),
];

/// The arguments that name puzzles.
#[derive(clap::Args, Clone)]
pub struct Inputs {
    /// A file, `-` for standard input, a puzzle typed in place, or a built-in puzzle: blank,
    /// newspaper or hard [default: standard input]
    #[arg(value_name = "PUZZLE")]
    arguments: Vec<OsString>,

    /// Whether a record's other board may contradict its puzzle.
    #[arg(skip)]
    has_attempts: bool,
}

/// Consecutive entries of one input.
pub struct Batch {
    pub file: Arc<str>,
    pub entries: Vec<Result<Entry, ParseError>>,
}

type Stream = Box<dyn Read + Send>;

/// The inputs, opened one after another.
pub struct Sources {
    waiting: std::vec::IntoIter<OsString>,
    open: Option<(Arc<str>, Reader<Stream>)>,
    has_attempts: bool,
}

impl Inputs {
    /// The input that a flag names.
    pub fn named(argument: &OsStr) -> Inputs {
        Inputs { arguments: vec![argument.into()], has_attempts: false }
    }

    /// Reads each record as a puzzle and an attempt at it.
    pub fn with_attempts(self) -> Inputs {
        Inputs { has_attempts: true, ..self }
    }

    pub fn open(&self, console: &Console) -> Sources {
        let mut arguments = self.arguments.clone();
        if arguments.is_empty() {
            if io::stdin().is_terminal() {
                console.note(
                    "Type or paste puzzles, then Ctrl-D. Or name one: blank, newspaper, hard.",
                );
            }
            arguments.push("-".into());
        }
        Sources { waiting: arguments.into_iter(), open: None, has_attempts: self.has_attempts }
    }

    /// How many entries there are in all, if every input can be read a second time.
    pub fn count(&self) -> Option<u64> {
        let is_stream =
            |name: &OsString| name == "-" || Path::new(name).metadata().is_ok_and(|m| !m.is_file());
        if self.arguments.is_empty() || self.arguments.iter().any(is_stream) {
            return None;
        }
        let mut sources = Sources {
            waiting: self.arguments.clone().into_iter(),
            open: None,
            has_attempts: self.has_attempts,
        };
        let batches = std::iter::from_fn(|| sources.next_batch(1024));
        Some(batches.flatten().map(|batch| batch.entries.len() as u64).sum())
    }
}

impl Sources {
    /// The next entries, at least one and at most `most`; or why an input cannot be read.
    pub fn next_batch(&mut self, most: usize) -> Option<Result<Batch, Complaint>> {
        loop {
            let Some((file, mut reader)) = self.open.take() else {
                let argument = self.waiting.next()?;
                match open(&argument) {
                    Ok((file, input)) => {
                        let reader = Reader::new(input);
                        let reader =
                            if self.has_attempts { reader.with_attempts() } else { reader };
                        self.open = Some((file.into(), reader));
                    }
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
            if !entries.is_empty() {
                self.open = Some((file.clone(), reader));
                return Some(Ok(Batch { file, entries }));
            }
        }
    }
}

/// The argument's name in messages, and its content. A file wins over any other meaning.
fn open(argument: &OsStr) -> io::Result<(String, Stream)> {
    let name = argument.to_string_lossy().into_owned();
    if name == "-" {
        return Ok((name, Box::new(io::stdin())));
    }
    let error = match File::open(argument) {
        Ok(file) if !file.metadata()?.is_dir() => return Ok((name, Box::new(file))),
        Ok(_) => io::Error::other("a directory, not a file"),
        Err(error) if Path::new(argument).exists() => return Err(error),
        Err(error) => error,
    };
    if let Some((_, puzzle)) = BUILT_IN.iter().find(|(built_in, _)| *built_in == name) {
        Ok((name, Box::new(puzzle.as_bytes())))
    } else if is_typed_puzzle(&name) {
        Ok(("argument".into(), Box::new(io::Cursor::new(name))))
    } else if error.kind() == io::ErrorKind::NotFound && !name.contains(['/', '\\', '.']) {
        let names = BUILT_IN.map(|(name, _)| name).join(", ");
        Err(io::Error::other(format!("no such file, and no built-in puzzle ({names})")))
    } else {
        Err(error)
    }
}

/// Whether `text` is a puzzle or an attempt at one, rather than the name of a missing file.
fn is_typed_puzzle(text: &str) -> bool {
    let is_like_a_name = || {
        let letters = text.chars().filter(|c| c.is_alphabetic() && !"xX".contains(*c)).count();
        text.len() < 20 || text.len() < 70 && letters > 2
    };
    match Reader::new(text.as_bytes()).next() {
        Some(Err(ReadError::Parse(error))) => error.line().is_some() && !is_like_a_name(),
        _ => true,
    }
}
