//! The public face of reading: a stream of entries.

use std::io::{self, BufRead, Read};
use std::panic::AssertUnwindSafe;

use super::format::{Format, Parser};
use super::source::{Input, Source};
use super::{Drawings, Entry, HasRules, Kind, ParseError, Puzzle, ReadError, Variant, plain};

pub type Batch<P> = Vec<Result<Entry<P>, ParseError>>;

/// Streams the puzzles of any input, in bounded memory, telling the format from the content.
///
/// `docs/formats.md` has the rules. A malformed puzzle is an error in its place, and the puzzles
/// after it are still read. Input without any puzzle is an error too. The entries do not depend
/// on how the input is split into reads. Call the `with_` methods before reading.
pub struct Reader<R, P = Puzzle> {
    source: Source<R>,
    parser: Box<Parser>,
    /// Makes the kind of puzzle that the caller has asked for.
    make: fn(Variant) -> Result<P, HasRules>,
    has_entries: bool,
    /// Set at the end of the input, and to its failure until that is handed out.
    end: AssertUnwindSafe<Option<io::Result<()>>>,
}

impl<'a> Reader<&'a [u8]> {
    /// Reads classic puzzles from text that is already decoded.
    pub fn of_text(text: &'a str) -> Self {
        Reader::of(Input::Text(text.strip_prefix('\u{feff}').unwrap_or(text).as_bytes()))
    }
}

impl<R: Read> Reader<R> {
    /// Reads classic puzzles from `input`, which needs no buffering. A variant is an error.
    pub fn new(input: R) -> Reader<R> {
        Reader::of(Input::decoded(input))
    }

    fn of(input: Input<R>) -> Reader<R> {
        let (source, parser, end) = (Source::new(input), Box::default(), AssertUnwindSafe(None));
        Reader { source, parser, make: |v| v.classic().copied(), has_entries: false, end }
    }

    /// Reads each puzzle as a [`Variant`], with any rules that it has.
    pub fn with_rules(self) -> Reader<R, Variant> {
        let Reader { source, parser, has_entries, end, .. } = self;
        Reader { source, parser, make: Ok, has_entries, end }
    }
}

impl<R: Read, P: From<Puzzle>> Reader<R, P> {
    /// Reads records of a puzzle and a player's [attempt](Entry::attempt), which need not agree
    /// with it. Its column or key is chosen once, and it is an error if two could be meant.
    pub fn with_attempts(mut self) -> Self {
        self.parser.records.attempts.get_or_insert_default();
        self
    }

    /// Reads [attempts](Reader::with_attempts) from the column or key of this name.
    pub fn with_attempts_in(mut self, name: &str) -> Self {
        self.parser.records.attempts.get_or_insert_default().name = Some(name.into());
        self
    }

    /// Reads [attempts](Reader::with_attempts) that stand alone. `puzzle` becomes that of each
    /// entry, and a line of text among them is an error in its place.
    pub fn with_attempts_at(mut self, puzzle: impl Into<Variant>) -> Self {
        self.parser.records.attempts.get_or_insert_default().against = Some(puzzle.into());
        self
    }

    /// Reads f-puzzles files even if they have drawings with no rule behind them.
    pub fn with_drawings_ignored(mut self) -> Self {
        self.parser.records.drawings = Drawings::Ignored;
        self
    }

    /// The header line, once the input has turned out to be a table.
    pub fn header(&self) -> Option<&[u8]> {
        let Format::Table(table) = &self.parser.format else { return None };
        Some(&table.header.bytes)
    }

    /// Appends up to `most` entries, waiting for input only until there is one. Appends none at the
    /// end of the input, or once it has failed. This is the fast way through a large collection.
    pub fn read_batch(&mut self, batch: &mut Batch<P>, most: usize) -> io::Result<()> {
        let (before, full) = (batch.len(), batch.len().saturating_add(most));
        while batch.len() < full {
            if let Some(outcome) = self.parser.records.ready.pop_front() {
                batch.push(outcome.and_then(|entry| self.deliver(entry)));
            } else if batch.len() > before && (self.end.is_some() || !self.source.has_line()) {
                break;
            } else if let Some(end) = &mut *self.end {
                return std::mem::replace(end, Ok(()));
            } else if !self.read_plain_lines(batch, full - batch.len()) {
                self.read_line();
            }
        }
        Ok(())
    }

    fn deliver(&self, Entry { puzzle, line, mut rest }: Entry) -> Result<Entry<P>, ParseError> {
        let rules = rest.as_mut().and_then(|rest| rest.rules.take()).unwrap_or_default();
        let puzzle = (self.make)(Variant::new(puzzle, rules));
        Ok(Entry { puzzle: puzzle.map_err(|error| Kind::Variant.at(line, error))?, line, rest })
    }

    /// Takes the fast path as far as it goes, and tells whether it went anywhere.
    fn read_plain_lines(&mut self, batch: &mut Batch<P>, most: usize) -> bool {
        let Parser { prose, records, .. } = &mut *self.parser;
        let is_plain = records.attempts.is_none() && records.title.is_none() && prose.is_at_rest();
        if !is_plain || !self.source.has_line() {
            return false;
        }
        let (bytes, line) = (self.source.input.buffer(), &mut self.source.line.number);
        let bytes = &bytes[..bytes.len().min(82 * most.min(1 << 16) + 1)];
        let length = plain::lines(bytes, &mut prose.sequence.open, line, batch);
        self.source.input.consume(length);
        length > 0
    }

    fn read_line(&mut self) {
        let (advanced, parser) = (self.source.advance(), &mut *self.parser);
        let line = &self.source.line;
        let Ok(has_line) = advanced else { return *self.end = Some(advanced.map(drop)) };
        let result = if has_line { parser.read(line) } else { parser.finish(line.number - 1) };
        *self.end = (!has_line || result.is_err()).then_some(Ok(()));
        if let Err(error) = result {
            parser.prose.finish(&mut parser.records);
            parser.records.push(Err(error));
        }
        let ready = &mut parser.records.ready;
        self.has_entries |= !ready.is_empty();
        if self.end.is_some() && !self.has_entries {
            ready.push_back(Err(Kind::NoPuzzle.at(0, "no puzzle found")));
        }
        let mut on_line = ready.iter_mut().flatten().filter(|entry| entry.line == line.number);
        let is_bare = line.bytes.len() == 81 || matches!(parser.format, Format::OpenSudoku(_));
        if let (Some(entry), None, false) = (on_line.next(), on_line.next(), is_bare) {
            entry.rest().source_line = Some(line.bytes.clone());
        }
    }
}

impl<R, P> std::fmt::Debug for Reader<R, P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("line", &self.source.line.number).finish_non_exhaustive()
    }
}

impl<R: Read, P: From<Puzzle>> Iterator for Reader<R, P> {
    type Item = Result<Entry<P>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut batch = Vec::new();
        let failure = self.read_batch(&mut batch, 1).err().map(|error| Err(error.into()));
        failure.or(batch.pop().map(|outcome| Ok(outcome?)))
    }
}

impl<R: Read, P: From<Puzzle>> std::iter::FusedIterator for Reader<R, P> {}
