//! Naming the rule that some digits break.

use super::compile::compile;
use super::network::Network;
use crate::board::{Cell, Digit, Puzzle};
use crate::variant::{Rule, Rules};

/// Each rule as a network of its own, with no house and no other rule to share the blame.
#[derive(Debug)]
pub struct Referee(Vec<Network>);

impl Referee {
    pub fn new(rules: &Rules) -> Referee {
        Referee(rules.iter().map(|rule| Network::of(&compile(rule, rules))).collect())
    }

    /// The first of the referee's `rules` that cannot be kept within these candidates, as far as
    /// propagating that rule alone shows.
    pub fn broken<'a>(&self, rules: &'a Rules, puzzle: &Puzzle) -> Option<&'a Rule> {
        if puzzle.cells().iter().any(|digits| digits.is_empty()) {
            return None;
        }
        rules
            .iter()
            .zip(&self.0)
            .find(|(_, alone)| alone.start(puzzle).is_none())
            .map(|(rule, _)| rule)
    }
}

impl Rules {
    /// The first rule that a board breaks, or can no longer keep. The board may be a puzzle's
    /// givens, or an attempt at it, finished or not. The classic rules are not looked at.
    ///
    /// ```
    /// use celldance::{Puzzle, Rules};
    ///
    /// let rules: Rules = "anti-king; thermo r1c1 r1c2".parse()?;
    /// let board = Puzzle::BLANK.with_given("r1c1".parse()?, "9".parse()?);
    /// assert_eq!(rules.broken_by(&board), Some(&rules[1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn broken_by(&self, board: &Puzzle) -> Option<&Rule> {
        if self.is_empty() {
            return None;
        }
        let digits: Option<Vec<Digit>> = Cell::all().map(|cell| board.given(cell)).collect();
        match digits.and_then(|digits| digits.try_into().ok()) {
            Some(digits) => self.first_broken(&digits),
            None => Referee::new(self).broken(self, board),
        }
    }
}
