//! What a table's record holds besides its puzzle.

use std::sync::Arc;

/// The fields of a record that are not the puzzle, each with its heading.
#[derive(Clone, PartialEq, Eq, Debug, Default)]
pub struct Columns(pub Vec<(Arc<str>, String)>);

impl Columns {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(heading, field)| (&**heading, field.as_str()))
    }
}
