//! The fields of a table's record that are not the puzzle, each with its heading.

use std::fmt;

/// Ends a heading or a field. No UTF-8 text holds this byte.
const END: u8 = 0xff;

/// Headings and fields in turn. They share one allocation, since a table may have millions of rows.
#[derive(Clone, PartialEq, Eq, Default)]
pub struct Columns(Box<[u8]>);

impl Columns {
    pub fn new<'a>(columns: impl Iterator<Item = (&'a str, &'a str)> + Clone) -> Columns {
        let length = columns.clone().map(|(heading, field)| heading.len() + field.len() + 2).sum();
        let mut bytes = Vec::with_capacity(length);
        for (heading, field) in columns {
            for text in [heading, field] {
                bytes.extend_from_slice(text.as_bytes());
                bytes.push(END);
            }
        }
        Columns(bytes.into())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        let text = |bytes| str::from_utf8(bytes).expect("only whole texts were put in");
        let mut texts = self.0.split(|&byte| byte == END).map(text);
        std::iter::from_fn(move || Some((texts.next()?, texts.next()?)))
    }
}

impl fmt::Debug for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
