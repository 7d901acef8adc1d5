//! What some consecutive puzzles have to say, before it is written.

use super::{Complaint, Status};

/// What a run came to.
#[derive(Clone, Copy, Default)]
pub struct RunSummary {
    pub status: Status,
    /// Inputs answered, the malformed ones included.
    pub inputs: u64,
    pub invalid: u64,
    /// Puzzles found to have one solution, several and none. Only `solve` counts all three.
    pub unique: u64,
    pub multiple: u64,
    pub unsolvable: u64,
    /// Puzzles that the filters of `canon` let through.
    pub kept: u64,
}

impl RunSummary {
    pub fn absorb(&mut self, other: RunSummary) {
        self.status = self.status.max(other.status);
        self.inputs += other.inputs;
        self.invalid += other.invalid;
        self.unique += other.unique;
        self.multiple += other.multiple;
        self.unsolvable += other.unsolvable;
        self.kept += other.kept;
    }
}

/// Output that waits for its turn.
#[derive(Default)]
pub struct Report {
    /// For standard output: whole lines only.
    pub out: Vec<u8>,
    /// For standard error.
    pub complaints: Vec<Complaint>,
    pub summary: RunSummary,
}

impl Report {
    /// Moves all of `later` to the end of this report.
    pub fn append(&mut self, later: &mut Report) {
        self.out.append(&mut later.out);
        self.complaints.append(&mut later.complaints);
        self.summary.absorb(std::mem::take(&mut later.summary));
    }
}
