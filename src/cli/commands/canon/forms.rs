//! Sets of canonical forms that hold many millions.

use std::collections::HashSet;

use celldance::Puzzle;

/// A form in 36 bytes: each row as a decimal number. Nothing is lost, so no two forms collide.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackedForm([u32; 9]);

impl From<&Puzzle> for PackedForm {
    fn from(form: &Puzzle) -> PackedForm {
        let givens = form.to_bytes();
        let number = |row: &[u8]| row.iter().fold(0, |sum, &given| 10 * sum + u32::from(given));
        PackedForm(std::array::from_fn(|row| number(&givens[9 * row..][..9])))
    }
}

/// A hash table that grows is held twice for a moment, so the forms are spread over this many.
const TABLES: usize = 61;

pub struct Forms([HashSet<PackedForm>; TABLES]);

impl Default for Forms {
    fn default() -> Forms {
        Forms(std::array::from_fn(|_| HashSet::new()))
    }
}

impl Forms {
    pub fn contains(&self, form: &PackedForm) -> bool {
        self.0[table_of(form)].contains(form)
    }

    /// Adds `form`, and says whether it is new.
    pub fn insert(&mut self, form: PackedForm) -> bool {
        self.0[table_of(&form)].insert(form)
    }
}

fn table_of(form: &PackedForm) -> usize {
    form.0.iter().fold(0, |mixed, &row| mixed ^ row as usize) % TABLES
}
