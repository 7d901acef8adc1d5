//! Guessing which boards have about so many solutions.

/// Candidates on a board that is nearly solved. Starting low keeps the first solutions cheap.
const FIRST_LIMIT: u32 = 120;

/// A board's number of solutions grows steeply with its number of candidates, at a rate that
/// differs from puzzle to puzzle. This finds by trial the number that gives a wanted size.
pub(super) struct SizeLimit {
    solutions: u64,
    most_candidates: u32,
}

impl SizeLimit {
    pub fn new(solutions: u64) -> SizeLimit {
        SizeLimit { solutions, most_candidates: FIRST_LIMIT }
    }

    pub fn admits(&self, candidates: u32) -> bool {
        candidates <= self.most_candidates
    }

    /// Takes in how many solutions an admitted board had, or that it had too many to finish.
    pub fn learn(&mut self, candidates: u32, solutions: Option<u64>) {
        let most = self.most_candidates;
        self.most_candidates = match solutions {
            None => most.min(candidates.saturating_sub(4)),
            Some(found) if found < self.solutions / 16 => most + 2,
            Some(found) if found < self.solutions => most + 1,
            Some(found) if found < self.solutions * 3 => most,
            Some(_) => most - 4,
        }
        .clamp(81, 729);
    }
}
