//! Bytes to text.

use std::io::{self, Chain, Cursor, Read, Take};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::window::CHUNK;

/// How files begin that people take for puzzle files, and what to tell them.
const NOT_TEXT: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", "a zip archive or a workbook, not text; unpack it, or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "an Office document, not text; save it as CSV or text"),
    (b"\x1f\x8b", "compressed with gzip, not text; unpack it first"),
    (b"%PDF", "a PDF document, not text"),
    (b"{\\rt", "an RTF document; save it as plain text"),
    (b"\x89PNG", "an image, not text"),
    (b"\xff\xd8\xff", "an image, not text"),
    (b"\xff\xfe\0\0", "UTF-32 is not read; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32 is not read; save it as UTF-8"),
];

/// The input, with UTF-16 turned into UTF-8 and no byte order mark.
pub type Decoded<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, Take<R>>, Vec<u8>>;

/// An input whose first bytes have yet to tell its kind.
pub struct Source<R> {
    head: Vec<u8>,
    input: Take<R>,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Source<R> {
        Source { head: Vec::new(), input: input.take(u64::MAX) }
    }

    /// Waits for the first four bytes.
    pub fn read_head(&mut self) -> io::Result<()> {
        let mut chunk = vec![0; CHUNK];
        while self.head.len() < 4 && self.input.limit() > 0 {
            match self.input.read(&mut chunk)? {
                // A terminal would wait again after its end.
                0 => self.input.set_limit(0),
                count => self.head.extend(&chunk[..count]),
            }
        }
        Ok(())
    }

    /// The text, or why the input is none.
    pub fn decode(self) -> Result<Decoded<R>, &'static str> {
        if let Some((_, cause)) = NOT_TEXT.iter().find(|(sign, _)| self.head.starts_with(sign)) {
            return Err(cause);
        }
        let unmarked = match self.head[..] {
            [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
            [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
            _ => None,
        };
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
        let input = Cursor::new(self.head).chain(self.input);
        Ok(builder.build_with_buffer(input, vec![0; CHUNK]).expect("the buffer is large enough"))
    }
}
