//! Results as CSV.

use std::borrow::Cow;

use celldance::render::{Record, escaped};
use serde_json::Value;

/// The columns of the output: those that the first input's table had, and then the JSON keys.
pub struct Table {
    carried: Vec<String>,
    keys: Vec<&'static str>,
}

impl Table {
    /// `columns` are the names and values of the first row's other columns.
    pub fn new(columns: &[(&str, &str)], keys: Vec<&'static str>) -> Table {
        Table { carried: columns.iter().map(|(name, _)| name.to_string()).collect(), keys }
    }

    /// A carried column that has the name of a key becomes `input_NAME`.
    pub fn write_header(&self, out: &mut Vec<u8>) {
        let unique = |name: &String| {
            let mut unique = name.clone();
            while self.keys.contains(&&*unique) || unique != *name && self.carried.contains(&unique)
            {
                unique.insert_str(0, "input_");
            }
            unique
        };
        let keys = self.keys.iter().map(|key| key.to_string());
        write_cells(self.carried.iter().map(unique).chain(keys), out);
    }

    /// A key that `record` lacks, or that is null, gives an empty cell. A list stays JSON.
    pub fn write_row(&self, columns: &[(&str, &str)], record: &Record, out: &mut Vec<u8>) {
        let mut unused = columns.to_vec();
        let carried = self.carried.iter().map(|name| {
            let place = unused.iter().position(|(other, _)| other == name);
            Cow::from(place.map_or("", |place| unused.remove(place).1))
        });
        let results = self.keys.iter().map(|key| match record.get(key) {
            None | Some(Value::Null) => Cow::from(""),
            Some(Value::String(text)) => Cow::from(text),
            Some(other) => Cow::from(other.to_string()),
        });
        write_cells(carried.chain(results), out);
    }

    /// One of `columns` that the header has no room for.
    pub fn lacks<'a>(&self, columns: &[(&'a str, &str)]) -> Option<&'a str> {
        columns.iter().map(|&(name, _)| name).find(|&name| !self.carried.iter().any(|c| c == name))
    }
}

fn write_cells(cells: impl Iterator<Item = impl AsRef<str>>, out: &mut Vec<u8>) {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(out);
    let written = writer.write_record(cells.map(|cell| as_text(cell.as_ref())));
    written.expect("writing to memory cannot fail");
}

/// A cell that neither a spreadsheet nor a terminal will obey. A leading `'` is the spreadsheets'
/// own mark for text.
fn as_text(cell: &str) -> String {
    let is_formula = cell.starts_with(['\t', '\r'])
        || cell.trim_start().starts_with(['=', '+', '-', '@'])
            && cell != "-"
            && !cell.parse().is_ok_and(f64::is_finite);
    let mut text = String::from(if is_formula { "'" } else { "" });
    if cell.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text + cell;
    }
    for c in cell.replace("\r\n", "\n").chars() {
        match c {
            '\n' | '\t' => text.push(c),
            _ => text += &escaped(c.encode_utf8(&mut [0; 4])),
        }
    }
    text
}
