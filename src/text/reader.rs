//! The public face of reading: a stream of entries, and `parse` for a single one.

use std::fmt;
use std::io::{self, Read};
use std::iter::FusedIterator;
use std::panic::AssertUnwindSafe;
use std::str::FromStr;

use super::choice::Purpose;
use super::entry::{Entry, Outcome};
use super::error::{ParseError, ParseErrorKind as Kind, ReadError};
use super::plain;
use super::records::Records;
use super::source::{Decoded, Source};
use super::window::Window;
use crate::board::{Cell, Grid, Puzzle};
use crate::vector::Cpu;

/// Streams the puzzles of any input, in bounded memory, telling the format from the content.
///
/// It reads lines, grids, pencil marks, tables and nested lists, in UTF-8 or UTF-16;
/// `docs/formats.md` has the rules. A malformed puzzle is an error in its place, and the puzzles
/// after it are still read. Input without any puzzle is an error too. The entries do not depend
/// on how the input is split into reads.
///
/// ```
/// use celldance::Reader;
///
/// let text = format!("id,puzzle\n1,{}\n2,{}\n", "0".repeat(81), "0".repeat(80));
/// let mut reader = Reader::new(text.as_bytes());
/// assert_eq!(reader.next().unwrap()?.line, 2);
/// assert!(reader.next().unwrap().unwrap_err().to_string().starts_with("line 3: "));
/// assert!(reader.next().is_none());
/// # Ok::<(), celldance::ReadError>(())
/// ```
pub struct Reader<R> {
    /// The input until its kind is known, and its text from then on.
    source: Option<Source<R>>,
    text: Option<Decoded<R>>,
    window: Window,
    records: Records,
    is_live: bool,
    /// Why the input failed, kept until the entries before that are handed out.
    failure: AssertUnwindSafe<Option<io::Error>>,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which needs no buffering.
    pub fn new(input: R) -> Reader<R> {
        Reader {
            source: Some(Source::new(input)),
            text: None,
            window: Window::default(),
            records: Records::new(Purpose::Puzzles),
            is_live: false,
            failure: AssertUnwindSafe(None),
        }
    }

    /// Reads records of a puzzle and a player's [attempt](Entry::attempt), which need not agree
    /// with it. The puzzle is then the board that is named so, or else the first. Call this before
    /// reading.
    #[must_use]
    pub fn with_attempts(self) -> Reader<R> {
        Reader { records: Records::new(Purpose::Attempts), ..self }
    }

    /// For input from someone who waits for the answer: a read that fails with
    /// [`TimedOut`](io::ErrorKind::TimedOut) is a pause, after which nine rows count as a grid
    /// without a look at the next line. Reading then goes on.
    #[must_use]
    pub fn with_pauses(self) -> Reader<R> {
        Reader { is_live: true, ..self }
    }

    /// Appends up to `most` entries, waiting for input only until there is one. Appends none at
    /// the end of the input, or once reading it has failed.
    ///
    /// This is the fast way through a large collection.
    pub fn read_batch(
        &mut self,
        batch: &mut Vec<Result<Entry, ParseError>>,
        most: usize,
    ) -> io::Result<()> {
        let before = batch.len();
        let full = before.saturating_add(most);
        while batch.len() < full {
            if let Some(outcome) = self.records.pop() {
                batch.push(outcome);
            } else if self.records.is_finished() {
                return self.failure.take_if(|_| batch.len() == before).map_or(Ok(()), Err);
            } else if !self.read_plain_lines(batch, full - batch.len())
                && self.records.step(&mut self.window).is_err()
            {
                if batch.len() > before {
                    break;
                }
                self.wait();
            }
        }
        Ok(())
    }

    /// Takes the fast path as far as it goes, and tells whether it went anywhere.
    fn read_plain_lines(&mut self, batch: &mut Vec<Outcome>, most: usize) -> bool {
        if !self.records.is_at_rest() {
            return false;
        }
        let before = batch.len();
        let line = self.window.line_number();
        let length = plain::read_lines(Cpu::best(), self.window.unread(), line, batch, most);
        let Some(Ok(last)) = batch[before..].last() else { return false };
        self.records.note(last.puzzle);
        self.window.consume_lines(length, (batch.len() - before) as u64);
        true
    }

    fn wait(&mut self) {
        let Err(error) = self.fill() else { return };
        if error.kind() == io::ErrorKind::Interrupted {
            return;
        }
        if self.window.is_drained() {
            self.records.pause();
        }
        if !self.is_live || error.kind() != io::ErrorKind::TimedOut {
            self.records.abort();
            *self.failure = Some(error);
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        self.source.as_mut().map(Source::read_head).transpose()?;
        match self.source.take().map(Source::decode) {
            Some(Ok(text)) => self.text = Some(text),
            Some(Err(cause)) => self.records.give_up(Kind::NotText.overall(cause)),
            None => {}
        }
        self.text.as_mut().map_or(Ok(()), |text| self.window.fill(text))
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("line", &self.window.line_number()).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut batch = Vec::with_capacity(1);
        match self.read_batch(&mut batch, 1) {
            Ok(()) => batch.pop().map(|outcome| Ok(outcome?)),
            Err(error) => Some(Err(error.into())),
        }
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

/// Reads exactly one puzzle, in any format that [`Reader`] knows.
///
/// ```
/// use celldance::Puzzle;
///
/// let puzzle: Puzzle = "1 _ _ | _ _ _ | _ _ _\n".repeat(9).parse()?;
/// assert_eq!(puzzle.to_string(), "1........".repeat(9));
///
/// let error = ".".repeat(80).parse::<Puzzle>().unwrap_err();
/// assert_eq!(error.to_string(), "line 1: 80 cells, 81 needed");
/// # Ok::<(), celldance::ParseError>(())
/// ```
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Puzzle, ParseError> {
        if let Some(puzzle) = plain::puzzle(text) {
            return Ok(puzzle);
        }
        let mut outcomes = Reader::new(text.as_bytes()).map(|outcome| match outcome {
            Ok(entry) => Ok(entry),
            Err(ReadError::Parse(error)) => Err(error),
            Err(ReadError::Io(_)) => unreachable!("reading a slice cannot fail"),
        });
        let first = outcomes.next().expect("input without a puzzle is an error")?;
        match outcomes.next().transpose()? {
            None => Ok(first.puzzle),
            Some(second) => {
                Err(Kind::SeveralPuzzles.at(second.line, "a second puzzle; only one is wanted"))
            }
        }
    }
}

/// Reads one full grid that breaks no rule, in any format that [`Reader`] knows.
///
/// ```
/// use celldance::Grid;
///
/// let digits = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
/// assert_eq!(digits.parse::<Grid>()?.to_string(), digits);
/// assert!(digits.replace('9', ".").parse::<Grid>().is_err());
/// # Ok::<(), celldance::ParseError>(())
/// ```
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Grid, ParseError> {
        let puzzle: Puzzle = text.parse()?;
        let mut digits = [0; 81];
        for cell in Cell::all() {
            let open =
                || Kind::NotAGrid.overall(format!("not a full grid: {cell} is not filled in"));
            digits[cell.index()] = puzzle.given(cell).ok_or_else(open)?.ascii();
        }
        match puzzle.clash() {
            None => Ok(Grid::from_ascii(digits)),
            Some((first, second)) => Err(Kind::NotAGrid
                .overall(format!("not a valid grid: {first} and {second} hold the same digit"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every byte in every place, so the two paths agree on what is plain and on what it means.
    #[test]
    fn the_fast_path_agrees_with_the_general_one() {
        let typical: [u8; 81] = std::array::from_fn(|i| b"1.203.4567089"[i % 13]);
        for cpu in Cpu::available() {
            let mut plain_lines = 0;
            for (place, byte) in (0..81).flat_map(|place| (0..=255).map(move |byte| (place, byte)))
            {
                let (mut cells, mut batch) = (typical, Vec::new());
                cells[place] = byte;
                if plain::read_lines(cpu, &[&cells[..], b"\n"].concat(), 1, &mut batch, 1) > 0 {
                    // With another blank, no step of the general path can take the fast one.
                    let text = str::from_utf8(&cells).unwrap().replace('.', "_");
                    assert_eq!(text.parse(), batch.remove(0).map(|entry| entry.puzzle));
                    plain_lines += 1;
                }
            }
            assert_eq!(plain_lines, 81 * 11);
        }
    }
}
