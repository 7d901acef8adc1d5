//! Standard output and standard error, and what kind of reader is behind each.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::Mutex;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use celldance::render::{Colour, escaped, grouped};
use indicatif::MultiProgress;

use super::output_file::OutputFile;
use super::{Status, interrupt, lock};

/// The run's streams and shared settings.
pub struct Console {
    /// How many threads the run may use.
    pub threads: usize,
    /// Whether a person is reading standard output.
    pub is_terminal: bool,
    /// Whether standard output takes colour.
    pub colour: Colour,
    /// Where progress is drawn, if a person is reading standard error and wants it.
    pub bars: Option<MultiProgress>,
    /// What the run has come to so far, which a closed pipe does not undo.
    pub status: Mutex<Status>,
    /// What stands in for standard output, if anything does.
    pub file: Option<OutputFile>,
}

impl Console {
    pub fn new(threads: usize, quiet: bool) -> Console {
        Console {
            threads,
            is_terminal: io::stdout().is_terminal(),
            colour: match AutoStream::choice(&io::stdout()) {
                ColorChoice::Never => Colour::Off,
                _ => Colour::Ansi,
            },
            bars: (io::stderr().is_terminal() && !quiet).then(MultiProgress::new),
            status: Mutex::default(),
            file: None,
        }
    }

    /// Runs `work` with its results going to a file, which is written only if there is no failure.
    pub fn with_output_to(&self, path: &Path, work: impl FnOnce(&Console) -> Status) -> Status {
        let fail = |cause: &dyn Display| -> ! {
            self.fail(format_args!("{} is not written: {cause}", path.display()))
        };
        let file = OutputFile::create(path).unwrap_or_else(|error| fail(&error));
        let console = Console {
            is_terminal: false,
            colour: Colour::Off,
            bars: self.bars.clone(),
            file: Some(file),
            ..Console::new(self.threads, true)
        };
        let status = work(&console);
        if status == Status::Failed {
            fail(&"it would not be whole");
        }
        console.file.iter().try_for_each(OutputFile::finish).unwrap_or_else(|error| fail(&error));
        status
    }

    /// Writes results through to standard output. A closed pipe ends the process quietly, and any
    /// other failure ends it with an error.
    pub fn write(&self, bytes: &[u8]) {
        if !self.offer(bytes) {
            self.stop();
        }
    }

    /// Like [`Console::write`], but a closed pipe only makes this false.
    pub fn offer(&self, bytes: &[u8]) -> bool {
        if bytes.is_empty() {
            return true;
        }
        let send = |out: &mut dyn Write| {
            pieces(bytes).try_for_each(|piece| {
                interrupt::hold_during(|| out.write_all(piece).and_then(|()| out.flush()))
            })
        };
        let write = || match (&self.file, self.colour) {
            (Some(file), _) => (&file.draft).write_all(bytes),
            (None, Colour::Off) => send(&mut io::stdout().lock()),
            (None, _) => send(&mut anstream::stdout().lock()),
        };
        let written = if self.is_terminal { self.clear_of_bars(write) } else { write() };
        match written {
            Ok(()) => true,
            Err(error) if error.kind() == ErrorKind::BrokenPipe => false,
            Err(error) => self.fail(format_args!("cannot write the output: {error}")),
        }
    }

    /// Raises the status with which [`Console::stop`] ends the process.
    pub fn raise(&self, status: Status) {
        let mut so_far = lock(&self.status);
        *so_far = status.max(*so_far);
    }

    /// Ends the process early, with the status that it has come to.
    pub fn stop(&self) -> ! {
        let status = *lock(&self.status);
        self.exit(status)
    }

    /// Writes a line to standard error.
    pub fn note(&self, message: impl Display) {
        // If standard error is gone too, there is nobody left to tell.
        self.clear_of_bars(|| io::stderr().write_all(format!("{message}\n").as_bytes()).ok());
    }

    /// Writes a closing summary, which only a person at a terminal wants.
    pub fn summarise(&self, summary: impl Display) {
        if self.bars.is_some() {
            self.note(summary);
        }
    }

    /// Ends the process with an error.
    pub fn fail(&self, message: impl Display) -> ! {
        self.note(format_args!("celldance: {}", escaped(&message.to_string())));
        self.exit(Status::Failed)
    }

    /// `text` in `style`, if standard output takes colour.
    pub fn paint(&self, style: Style, text: impl Display) -> String {
        if self.colour == Colour::Off {
            text.to_string()
        } else {
            format!("{style}{text}{style:#}")
        }
    }

    /// A whole number for standard output: grouped for a person, plain for a program.
    pub fn number(&self, number: impl Display) -> String {
        if self.is_terminal { grouped(number) } else { number.to_string() }
    }

    fn exit(&self, status: Status) -> ! {
        self.clear_of_bars(|| status.exit())
    }

    fn clear_of_bars<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.bars {
            Some(bars) => bars.suspend(write),
            None => write(),
        }
    }
}

/// `bytes` in runs of whole lines, each short enough for an interrupted run to finish writing.
fn pieces(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    const LENGTH: usize = 256 << 10;
    std::iter::from_fn(move || {
        let line_end = bytes.get(LENGTH..).and_then(|rest| memchr::memchr(b'\n', rest));
        let length = line_end.map_or(bytes.len(), |end| LENGTH + end + 1);
        bytes.split_off(..length).filter(|piece| !piece.is_empty())
    })
}
