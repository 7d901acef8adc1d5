//! Hints in words.

mod chains;
mod mistakes;
mod nets;
mod nudge;
mod patterns;
mod phrases;
#[cfg(feature = "serde")]
mod stored;
mod uniqueness;

use mistakes::{Detail, mistakes};
pub use nudge::Nudge;

use crate::render::words::{capitalised, counted, joined, with_article};
use crate::techniques::{DeadEnd, Flaw, Hint, HintEnd, HintStep, Reason};

impl HintStep {
    /// The technique's name as a heading, with the type of a unique rectangle, loop or BUG.
    pub fn title(&self) -> String {
        let name = capitalised(self.technique.name());
        match &self.reason {
            Reason::Loop { escape, .. } | Reason::Grave { escape, .. } => {
                format!("{name}, type {}", escape.number())
            }
            _ => name,
        }
    }

    /// The reasoning in whole sentences, on one line.
    ///
    /// ```
    /// use celldance::Puzzle;
    ///
    /// let puzzle: Puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    ///         .parse()?;
    /// assert_eq!(
    ///     puzzle.hint().steps[0].text(),
    ///     "Box 2 needs an 8, and r1c6 is the only place left for it."
    /// );
    /// # Ok::<(), celldance::ParseError>(())
    /// ```
    pub fn text(&self) -> String {
        Vec::from_iter(self.parts().iter().map(|part| part.trim_start())).join(" ")
    }

    /// The reasoning laid out. Most steps are one line. A long chain has a numbered line for each
    /// inference, and the lines of a chain within it begin with spaces.
    pub fn lines(&self) -> Vec<String> {
        match self.reason {
            Reason::Forcing { .. } | Reason::Cycle(_) => chains::laid_out(self.parts()),
            _ => self.parts(),
        }
    }

    /// The number of the line that tells one of a long chain's links.
    pub(super) fn line_of_link(&self, index: usize) -> usize {
        let links = &self.evidence.links;
        match &self.reason {
            Reason::Net(net) => nets::line_of(net, links[index]).unwrap_or_default(),
            _ => 1 + links[..index].iter().filter(|link| link.to.is_true).count(),
        }
    }

    fn parts(&self) -> Vec<String> {
        let line = match self.reason {
            Reason::HiddenSingle(house) => patterns::hidden_single(self, house),
            Reason::NakedSingle => patterns::naked_single(self),
            Reason::Locked { digit, base, cover, single_in } => {
                patterns::locked(self, digit, base, cover, single_in)
            }
            Reason::Naked(subset) => patterns::naked_subset(self, subset),
            Reason::Hidden(subset) => patterns::hidden_subset(self, subset),
            Reason::Fish { digit, base, cover } => patterns::fish(self, digit, base, cover),
            Reason::Wing { pivot, pincers, digit } => patterns::wing(self, pivot, pincers, digit),
            Reason::Loop { cells, digits, escape } => {
                uniqueness::unique_loop(self, cells, digits, escape)
            }
            Reason::Grave { extras, escape } => uniqueness::grave(self, extras, escape),
            Reason::AlignedPair { pair, excluders } => {
                patterns::aligned_pair(self, pair, excluders)
            }
            Reason::AlignedTriple { triple, excluders } => {
                return patterns::aligned_triple(self, triple, excluders);
            }
            Reason::Forcing { .. } => return chains::forcing(self),
            Reason::Cycle(_) => return chains::cycle(self),
            Reason::Net(ref net) => return nets::lines(self, net),
            #[cfg(feature = "serde")]
            Reason::Ladder(ref steps) => stored::ladder_proof(self, steps),
            Reason::Search => {
                let (cell, digit) = (self.place[0].cell(), self.place[0].digit());
                format!(
                    "No technique applies. A search of all the cases shows that any other digit in \
                     {cell} leads to a dead end, so {cell} is {digit}."
                )
            }
        };
        vec![line]
    }
}

impl Hint {
    /// What a player should know besides the steps: the game's mistakes, why there is no solution,
    /// that there are several, or that the puzzle is solved.
    pub fn remark(&self) -> Option<String> {
        let several = "This puzzle has several solutions";
        match self.end {
            HintEnd::NoSolution(flaw) => Some(no_solution(flaw)),
            HintEnd::Mistaken(found) => {
                let mistakes = mistakes(found, Detail::CellsAndDigits);
                Some(match self.has_several_solutions {
                    true => {
                        format!("{several}, so the game is compared with the nearest. {mistakes}")
                    }
                    false => mistakes,
                })
            }
            HintEnd::Solved => {
                self.steps.is_empty().then(|| "This puzzle is already solved.".into())
            }
            HintEnd::Stuck if !self.steps.is_empty() => Some(format!(
                "{several}. These steps hold in all of them, and end where they differ in every \
                 empty cell."
            )),
            HintEnd::Stuck => Some(format!(
                "{several}, and they differ in every empty cell, so no digit can be deduced."
            )),
            HintEnd::Placed(_) => self
                .has_several_solutions
                .then(|| format!("{several}. This hint holds in all of them.")),
        }
    }
}

fn no_solution(Flaw { dead_end, steps, suspects }: Flaw) -> String {
    let breach = dead_end.map(|dead_end| match dead_end {
        DeadEnd::Clash(first, second, digit) => {
            format!("{first} and {second} see each other, and both hold {digit}")
        }
        DeadEnd::NoDigit(cell) => format!("no digit is left for {cell}"),
        DeadEnd::NoPlace(house, digit) => {
            format!("{house} has no place left for {}", with_article(digit))
        }
    });
    let cause = match breach {
        Some(breach) if steps == 0 => breach,
        Some(breach) => format!("after {}, {breach}", counted(steps, "forced step")),
        None => "every way to go on comes to a dead end".into(),
    };
    let remedy = match suspects.is_empty() {
        true => String::new(),
        false => format!(" It has one if you clear {}.", joined(suspects, "or")),
    };
    format!("This puzzle has no solution: {cause}.{remedy}")
}
