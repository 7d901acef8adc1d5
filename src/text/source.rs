//! Bytes to lines.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memchr::memchr2;

/// The longest line, and the longest record of JSON or CSV.
pub const LONGEST: usize = 4 << 20;

/// A line without its LF, CRLF or CR. One that is too long comes in pieces.
#[derive(Clone, Default)]
pub struct Line {
    pub bytes: Vec<u8>,
    pub number: u64,
    /// Whether another piece of it follows.
    pub is_cut: bool,
}

/// Bytes that are not UTF-8 can be no part of a board, so nothing is lost with them.
pub fn lossy(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    // Checking first is several times as fast, for text that passes.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into)
}

type Decoder<R> = DecodeReaderBytes<R, Vec<u8>>;

pub enum Input<R> {
    /// UTF-8 with no byte order mark.
    Text(R),
    /// The decoder is called through a pointer, so that a program that reads only text is linked
    /// without its tables. They would be an eighth of the web page.
    Bytes(Decoder<R>, fn(&mut Decoder<R>, &mut [u8]) -> io::Result<usize>),
}

impl<R: Read> Input<R> {
    /// A byte order mark is honoured. Without one, the bytes pass unchanged.
    pub fn decoded(bytes: R) -> Input<R> {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Input::Bytes(text, Decoder::read)
    }
}

impl<R: Read> Read for Input<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Input::Text(text) => text.read(buffer),
            Input::Bytes(decoder, read) => read(decoder, buffer),
        }
    }
}

pub struct Source<R> {
    pub input: BufReader<Input<R>>,
    pub line: Line,
    /// The line ended in CR, so an LF that comes next belongs to it.
    is_after_cr: bool,
    has_ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: Input<R>) -> Source<R> {
        let input = BufReader::with_capacity(64 << 10, input);
        Source { input, line: Line::default(), is_after_cr: false, has_ended: false }
    }

    /// Whether the next line can be read without waiting.
    pub fn has_line(&mut self) -> bool {
        if let Some(&next) = self.input.buffer().first() {
            self.input.consume(usize::from(std::mem::take(&mut self.is_after_cr) && next == b'\n'));
        }
        memchr2(b'\n', b'\r', self.input.buffer()).is_some()
    }

    /// Reads the next line into `line`. False at the end of the input.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.line.bytes.clear();
        self.line.number += u64::from(!std::mem::take(&mut self.line.is_cut));
        while !self.has_ended && !self.line.is_cut {
            self.has_ended = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?.is_empty(),
            };
            self.has_line();
            let bytes = self.input.buffer();
            let bytes = &bytes[..bytes.len().min(LONGEST + 1 - self.line.bytes.len())];
            let end = memchr2(b'\n', b'\r', bytes);
            self.line.bytes.extend(&bytes[..end.unwrap_or(bytes.len())]);
            self.line.is_cut = self.line.bytes.len() > LONGEST;
            self.is_after_cr |= end.is_some_and(|end| bytes[end] == b'\r');
            self.input.consume(end.map_or(bytes.len(), |end| end + 1));
            if end.is_some() {
                return Ok(true);
            }
        }
        Ok(!self.line.bytes.is_empty())
    }
}
