//! Sets of canonical forms that hold many millions.

use std::collections::HashSet;
use std::sync::{Condvar, Mutex};

use celldance::Puzzle;

use crate::cli::lock::lock;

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

/// The forms seen so far. Threads add theirs in the order of the input, so that it is always the
/// first puzzle of a class that is kept.
#[derive(Default)]
pub struct Seen {
    /// The forms, and the number of the puzzle whose turn it is.
    state: Mutex<(Forms, u64)>,
    turn_passed: Condvar,
}

impl Seen {
    /// Waits for the turn of puzzle `number`, adds its form if it has one, and says whether that is
    /// new. Only after a batch's last puzzle can it be another thread's turn.
    pub fn add(&self, number: u64, form: Option<PackedForm>, ends_batch: bool) -> bool {
        let waited = self.turn_passed.wait_while(lock(&self.state), |(_, turn)| *turn != number);
        let (forms, turn) = &mut *waited.expect("a panic has already ended the run");
        *turn += 1;
        if ends_batch {
            self.turn_passed.notify_all();
        }
        form.is_some_and(|form| forms.insert(form))
    }
}
