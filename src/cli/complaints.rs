//! Messages about the input, on standard error.

use std::fmt::{self, Display};

use celldance::render::escaped;

use super::Console;

/// After this many, only a total is given.
const MOST_SHOWN: u64 = 100;

/// `FILE:LINE: cause`, safe to show on a terminal.
pub struct Complaint(String);

impl Complaint {
    pub fn new(file: &str, line: Option<u64>, cause: impl Display) -> Complaint {
        let line = line.map(|line| format!(":{line}")).unwrap_or_default();
        Complaint(escaped(&format!("{file}{line}: {cause}")))
    }
}

impl Display for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Shows complaints until they become a flood.
#[derive(Default)]
pub struct Complaints {
    made: u64,
}

impl Complaints {
    pub fn make(&mut self, console: &Console, complaint: Complaint) {
        self.made += 1;
        if self.made <= MOST_SHOWN {
            console.note(complaint);
        }
    }

    pub fn finish(&self, console: &Console) {
        if self.made > MOST_SHOWN {
            let (hidden, made) = (self.made - MOST_SHOWN, self.made);
            console
                .note(format_args!("celldance: {hidden} more messages not shown, {made} in all"));
        }
    }
}
