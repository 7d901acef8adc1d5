//! What some consecutive puzzles have to say, before it is written.

use super::complaints::Complaint;
use super::status::Status;

/// What a run came to.
#[derive(Clone, Copy, Default)]
pub struct RunSummary {
    pub status: Status,
    /// Inputs answered, the malformed ones included.
    pub inputs: u64,
    pub invalid: u64,
    /// Puzzles found to have one solution, several and none, for the commands that sum them up.
    pub unique: u64,
    pub multiple: u64,
    pub unsolvable: u64,
}

impl RunSummary {
    pub fn absorb(&mut self, other: RunSummary) {
        self.status = self.status.max(other.status);
        self.inputs += other.inputs;
        self.invalid += other.invalid;
        self.unique += other.unique;
        self.multiple += other.multiple;
        self.unsolvable += other.unsolvable;
    }
}

/// Output that waits for its turn.
#[derive(Default)]
pub struct Report {
    /// For standard output: whole lines only.
    pub out: Vec<u8>,
    /// For standard error.
    pub complaints: Vec<Complaint>,
    pub outcome: RunSummary,
}

impl Report {
    /// Moves all of `later` to the end of this report.
    pub fn append(&mut self, later: &mut Report) {
        self.out.append(&mut later.out);
        self.complaints.append(&mut later.complaints);
        self.outcome.absorb(std::mem::take(&mut later.outcome));
    }
}
