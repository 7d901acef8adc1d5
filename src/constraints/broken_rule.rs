//! Naming the rule that some digits break.

use std::cell::RefCell;

use super::compile::compile;
use super::network::Network;
use crate::board::{Cell, Puzzle};
use crate::variant::{Rule, Rules};

thread_local! {
    /// The rules that were last asked about, since a dance or a file of puzzles asks about the same
    /// ones many times. Each rule has a network of its own, built when it is first needed.
    static COMPILED: RefCell<(Rules, Vec<Network>)> = RefCell::default();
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
        if self.is_empty() || board.cells().iter().any(|digits| digits.is_empty()) {
            return None;
        }
        if Cell::all().all(|cell| board.given(cell).is_some()) {
            return self.first_broken(&|cell| board.given(cell).expect("the board is full"));
        }
        let place = COMPILED.with_borrow_mut(|(rules, networks)| {
            if rules != self {
                *rules = self.clone();
                networks.clear();
            }
            (0..self.len()).find(|&place| {
                if place == networks.len() {
                    networks.push(Network::of(&compile(&self[place], self)));
                }
                networks[place].start(board).is_none()
            })
        });
        place.map(|place| &self[place])
    }
}
