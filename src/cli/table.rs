//! Results as CSV.

use std::borrow::Cow;

use celldance::Field;
use celldance::render::{Record, escaped};
use serde_json::Value;

use super::carried;

/// The columns of the output: the fields of the first record, and then the JSON keys.
pub struct Table {
    carried: Vec<Field>,
    keys: Vec<&'static str>,
}

impl Table {
    pub fn new(fields: &[Field], keys: Vec<&'static str>) -> Table {
        Table { carried: fields.to_vec(), keys }
    }

    pub fn has_rules(&self) -> bool {
        self.keys.contains(&"rules")
    }

    pub fn write_header(&self, out: &mut Vec<u8>) {
        let name = |field| carried::name(field, &self.carried, |name| self.keys.contains(&name));
        write_cells(
            self.carried.iter().map(name).chain(self.keys.iter().map(|&key| key.into())),
            out,
        );
    }

    /// A key that `record` lacks, or that is null, gives an empty cell. A list stays JSON.
    pub fn write_row(&self, fields: &[Field], record: &Record, out: &mut Vec<u8>) {
        let mut unused = Vec::from_iter(fields);
        let carried = self.carried.iter().map(|column| {
            let place = unused.iter().position(|field| field.name == column.name);
            let field = place.map(|place| unused.remove(place));
            let field = field.filter(|field| !field.is_json || field.value != b"null");
            Cow::from(field.map_or(&[][..], |field| &field.value))
        });
        let results = self.keys.iter().map(|key| match record.get(key) {
            None | Some(Value::Null) => Cow::from(&[][..]),
            Some(Value::String(text)) => Cow::from(text.as_bytes()),
            Some(other) => Cow::from(other.to_string().into_bytes()),
        });
        write_cells(carried.chain(results), out);
    }

    /// The name of one of `fields` that the header has no room for.
    pub fn lacks<'a>(&self, fields: &'a [Field]) -> Option<Cow<'a, str>> {
        let is_new = |field: &&Field| !self.carried.iter().any(|column| column.name == field.name);
        fields.iter().find(is_new).map(|field| String::from_utf8_lossy(&field.name))
    }
}

/// A cell is quoted if it has any of the separators that spreadsheets use.
fn write_cells(cells: impl Iterator<Item = impl AsRef<[u8]>>, out: &mut Vec<u8>) {
    for (column, cell) in cells.enumerate() {
        out.extend((column > 0).then_some(b','));
        let text = as_text(cell.as_ref(), column == 0);
        if text.iter().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'\n' | b'"')) {
            out.push(b'"');
            out.extend(Vec::from_iter(text.split(|&byte| byte == b'"')).join(&b"\"\""[..]));
            out.push(b'"');
        } else {
            out.extend(text);
        }
    }
    out.push(b'\n');
}

/// A cell that neither a spreadsheet nor a terminal will obey. A leading `'` is the spreadsheets'
/// own mark for text. One that splits at `;` or tabs heeds only the quotes of the first column, so
/// in the others a formula can start after those too.
fn as_text(cell: &[u8], is_first: bool) -> Vec<u8> {
    let mut text = Vec::with_capacity(cell.len() + 1);
    text.extend(matches!(cell, [b'\t' | b'\r', ..]).then_some(b'\''));
    for piece in cell.split_inclusive(|byte| !is_first && matches!(byte, b';' | b'\t')) {
        let is_number =
            || str::from_utf8(piece).is_ok_and(|text| text.parse().is_ok_and(f64::is_finite));
        let is_formula = matches!(piece.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..]);
        text.extend((is_formula && piece != b"-" && !is_number()).then_some(b'\''));
        if piece.iter().all(|byte| matches!(byte, b' '..=b'~')) {
            text.extend(piece);
            continue;
        }
        // Bytes that are not UTF-8 are some code page's letters, and go out as they came in.
        for chunk in piece.utf8_chunks() {
            for c in chunk.valid().replace("\r\n", "\n").chars() {
                let is_kept =
                    matches!(c, '\n' | '\t') || !c.is_ascii() && str::from_utf8(cell).is_err();
                text.extend(if is_kept { c.into() } else { escaped(&String::from(c)) }.bytes());
            }
            text.extend(chunk.invalid());
        }
    }
    text
}
