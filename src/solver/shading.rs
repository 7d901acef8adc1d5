//! Refuting a board by counting.
//!
//! Take any set of digits, and shade the cells of a solution that hold one of them: every house
//! gets as many shaded cells as the set has digits. Marks such as odd and even can make that
//! impossible. A solver learns so only by trying every order of the digits within each shade, which
//! can take hours, while a search for the shading alone takes microseconds.

use super::node::Node;
use crate::board::{CellSet, Digit, DigitSet, House};

/// The steps that each set of digits gets, in the first round and in those for the undecided.
const ROUNDS: [u32; 3] = [200, 4000, 100_000];

/// Tries the sets of digits, and remembers the last that served.
pub(super) struct Shadings {
    /// One of each set and its complement, which have the same shadings.
    sets: Vec<DigitSet>,
}

impl Shadings {
    pub fn new() -> Shadings {
        Shadings { sets: (1..256).map(DigitSet::from_bits).collect() }
    }

    /// Whether the set that last refuted a board refutes this one too.
    pub fn refute_as_before(&self, board: &Node) -> bool {
        Shader::new(board, self.sets[0]).is_possible(ROUNDS[1]) == Some(false)
    }

    /// Whether some set of digits has no shading, so that the board has no solution.
    pub fn refute(&mut self, board: &Node) -> bool {
        let mut undecided = Vec::from_iter(0..self.sets.len());
        for steps in ROUNDS {
            for place in std::mem::take(&mut undecided) {
                match Shader::new(board, self.sets[place]).is_possible(steps) {
                    Some(true) => {}
                    Some(false) => {
                        self.sets[..=place].rotate_right(1);
                        return true;
                    }
                    None => undecided.push(place),
                }
            }
        }
        false
    }
}

/// The cells that are known to be shaded, and those known to be clear.
#[derive(Clone, Copy)]
struct Shading {
    shaded: CellSet,
    clear: CellSet,
}

/// A search that branches in the houses that have failed most, as the solver's last resort does.
struct Shader {
    root: Shading,
    /// How many cells of a house are shaded.
    size: usize,
    failures: [usize; 27],
}

impl Shader {
    fn new(board: &Node, digits: DigitSet) -> Shader {
        let places = |digit: Digit| {
            (0..3).map(|band| u128::from(board.places(digit, band)) << (27 * band)).sum::<u128>()
        };
        let without = |digits: DigitSet| {
            CellSet::from_bits(!digits.iter().fold(0, |cells, digit| cells | places(digit)))
        };
        let root = Shading { shaded: without(DigitSet::ALL - digits), clear: without(digits) };
        Shader { root, size: digits.len(), failures: [1; 27] }
    }

    /// Whether there is a shading; nothing if so many steps do not tell.
    fn is_possible(&mut self, steps: u32) -> Option<bool> {
        let mut stack = vec![self.root];
        let mut restart = 100;
        for step in 0..steps {
            let Some(mut shading) = stack.pop() else { return Some(false) };
            match self.propagate(&mut shading) {
                Ok(None) => return Some(true),
                Ok(Some(open)) => {
                    let weight = |cell: &_| {
                        House::of(*cell)
                            .map(|house| self.failures[house.index()])
                            .iter()
                            .sum::<usize>()
                    };
                    let cell = open.iter().max_by_key(weight)?.into();
                    stack.push(Shading { clear: shading.clear | cell, ..shading });
                    stack.push(Shading { shaded: shading.shaded | cell, ..shading });
                }
                Err(house) => self.failures[house.index()] += 1,
            }
            if step == restart && !stack.is_empty() {
                stack = vec![self.root];
                restart *= 2;
            }
        }
        None
    }

    /// Fills in the houses that have all they need of one shade. Gives the open cells of the house
    /// to branch in, or nothing if no cell is open, or a house that has too many of a shade.
    fn propagate(&self, shading: &mut Shading) -> Result<Option<CellSet>, House> {
        loop {
            let known = shading.shaded | shading.clear;
            // The best house has the fewest ways to go on for each failure.
            let (mut best, mut best_ways, mut best_failures) = (None, 1, 0);
            for house in House::all() {
                let open = house.cells() - (shading.shaded | shading.clear);
                let shaded = (house.cells() & shading.shaded).len();
                let to_shade = self.size.checked_sub(shaded).ok_or(house)?;
                let to_clear = open.len().checked_sub(to_shade).ok_or(house)?;
                let (ways, failures) = (to_shade * to_clear, self.failures[house.index()]);
                if to_shade == 0 {
                    shading.clear = shading.clear | open;
                } else if to_clear == 0 {
                    shading.shaded = shading.shaded | open;
                } else if ways * best_failures < best_ways * failures {
                    (best, best_ways, best_failures) = (Some(open), ways, failures);
                }
            }
            if shading.shaded | shading.clear == known {
                return Ok(best);
            }
        }
    }
}
