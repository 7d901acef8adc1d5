//! The text that has arrived and is not yet read.
//!
//! A parser never waits for input. It asks the window for a line or for so many bytes, and gives
//! up with [`Starved`] if they are not there yet, so its answer cannot depend on how they arrive.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;
use memchr::{memchr2, memchr2_iter, memrchr2};

/// How many bytes are read at a time.
pub const CHUNK: usize = 64 << 10;
/// The longest line, or string of JSON, that is read.
pub const LONGEST_LINE: usize = 4 << 20;
/// How far a parser looks for the end of a record, a tag or a comment.
pub const LONGEST_RECORD: usize = 128 << 10;

/// The window must be [filled](Window::fill) before reading can go on.
pub struct Starved;

#[derive(Default)]
pub struct Window {
    /// `buffer[start..end]` is unread. Parsers see it up to `visible`, which moves by whole lines
    /// or chunks, so that a slow pipe does not make them start over for every byte.
    buffer: Vec<u8>,
    start: usize,
    visible: usize,
    end: usize,
    bytes_read: u64,
    lines_read: u64,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    is_complete: bool,
}

impl Window {
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.visible]
    }

    /// Whether all that has arrived is read.
    pub fn is_drained(&self) -> bool {
        self.start == self.end
    }

    /// How far into the text the unread bytes start.
    pub fn offset(&self) -> u64 {
        self.bytes_read
    }

    /// The number of the line on which the unread bytes start.
    pub fn line_number(&self) -> u64 {
        self.lines_read + 1
    }

    /// Up to `most` unread bytes, and whether waiting would bring no more of them.
    pub fn ahead(&self, most: usize) -> (&[u8], bool) {
        let unread = self.unread();
        (&unread[..most.min(unread.len())], self.is_complete || unread.len() >= most)
    }

    /// The rest of the line without its LF, CRLF or CR, cut off after `most` bytes.
    pub fn line(&self, most: usize) -> Result<&[u8], Starved> {
        let (bytes, is_all) = self.ahead(most);
        let end = memchr2(b'\n', b'\r', bytes).or(is_all.then_some(bytes.len()));
        end.map(|end| &bytes[..end]).ok_or(Starved)
    }

    /// Passes over `length` bytes.
    pub fn consume(&mut self, length: usize) {
        self.consume_lines(length, count_line_ends(&self.unread()[..length]));
    }

    /// Passes over the rest of the line, which has `length` bytes, and its end.
    pub fn consume_line(&mut self, length: usize) {
        self.consume_lines(self.unread().len().min(length + 1), 1);
    }

    /// Passes over `length` bytes that are known to hold so many line ends.
    pub fn consume_lines(&mut self, length: usize, lines: u64) {
        if length > 0 {
            self.after_cr = self.buffer[self.start + length - 1] == b'\r';
        }
        let mut length = length;
        if self.after_cr && self.start + length < self.visible {
            length += usize::from(self.buffer[self.start + length] == b'\n');
            self.after_cr = false;
        }
        self.start += length;
        self.bytes_read += length as u64;
        self.lines_read += lines;
    }

    /// Waits for another line or chunk, or the end of the input.
    pub fn fill(&mut self, input: &mut impl Read) -> io::Result<()> {
        if self.start >= self.end - self.start {
            self.buffer.copy_within(self.start..self.end, 0);
            self.visible -= self.start;
            self.end -= self.start;
            self.start = 0;
        }
        let before = self.visible;
        while self.visible == before && !self.is_complete {
            let fresh = self.end;
            self.buffer.resize(self.buffer.len().max(fresh + CHUNK), 0);
            self.end += input.read(&mut self.buffer[fresh..fresh + CHUNK])?;
            self.is_complete = self.end == fresh;
            if let Some(at) = memrchr2(b'\n', b'\r', &self.buffer[fresh..self.end]) {
                self.visible = fresh + at + 1;
            } else if self.is_complete || self.end - self.visible >= CHUNK {
                self.visible = self.end;
            }
        }
        self.consume(0);
        Ok(())
    }
}

pub fn count_line_ends(bytes: &[u8]) -> u64 {
    let ends_a_line = |&at: &usize| !bytes[at..].starts_with(b"\r\n");
    memchr2_iter(b'\n', b'\r', bytes).filter(ends_a_line).count() as u64
}

/// Whatever is not UTF-8 is most likely a Western comment, and that decoding cannot fail.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let latin = |_| WINDOWS_1252.decode_without_bom_handling(bytes).0;
    str::from_utf8(bytes).map_or_else(latin, Cow::Borrowed)
}

/// A parser's memory of a search that found no end. Over that stretch it keeps to single lines, or
/// a file full of openers would take quadratic time.
#[derive(Default)]
pub struct Lookahead {
    fruitless_until: u64,
}

impl Lookahead {
    pub fn is_fruitless(&self, window: &Window) -> bool {
        window.offset() < self.fruitless_until
    }

    /// The bytes in which a record may end, and whether waiting would bring no more of them.
    pub fn view<'a>(&self, window: &'a Window) -> Result<(&'a [u8], bool), Starved> {
        match self.is_fruitless(window) {
            true => Ok((window.line(LONGEST_RECORD)?, true)),
            false => Ok(window.ahead(LONGEST_RECORD)),
        }
    }

    pub fn give_up(&mut self, window: &Window) {
        if !self.is_fruitless(window) {
            self.fruitless_until = window.offset() + LONGEST_RECORD as u64;
        }
    }
}
