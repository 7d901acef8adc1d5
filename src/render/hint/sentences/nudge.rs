//! Nudges: what to look for and where, with nothing given away.

use super::mistakes::{Detail, mistakes};
use super::phrases::houses;
use crate::board::{Candidate, CellSet, House};
use crate::techniques::{Claim, Hint, HintEnd, HintStep, HouseSet, Net, Reason, Split, Technique};

/// A technique and where to look for it. It names no digit, and no cell's answer.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Nudge {
    /// What to look for. There is none if the hint has no step.
    pub technique: Option<Technique>,
    /// Where to look: whole houses, or the cells that have mistakes.
    pub cells: CellSet,
    /// The nudge in words, on one line.
    pub text: String,
}

impl Hint {
    /// The [nudge](HintStep::nudge) towards the first step, or why there is none.
    pub fn nudge(&self) -> Nudge {
        let (cells, text) = match (self.steps.first(), self.end) {
            (Some(step), _) => return step.nudge(),
            (None, HintEnd::Mistaken(found)) => (found.cells(), mistakes(found, Detail::Cells)),
            (None, _) => (CellSet::EMPTY, self.remark().unwrap_or_default()),
        };
        Nudge { technique: None, cells, text }
    }
}

impl HintStep {
    /// The step's technique, and the houses in which to look for it.
    ///
    /// ```
    /// use celldance::Puzzle;
    ///
    /// let puzzle: Puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    ///         .parse()?;
    /// assert_eq!(puzzle.hint().steps[0].nudge().text, "Hidden single: look in box 2.");
    /// # Ok::<(), celldance::ParseError>(())
    /// ```
    pub fn nudge(&self) -> Nudge {
        let (verb, region) = match (&self.reason, self.evidence.links.first()) {
            (Reason::HiddenSingle(house) | Reason::Locked { base: house, .. }, _) => {
                ("look", HouseSet::from_iter([*house]))
            }
            (Reason::Naked(subset) | Reason::Hidden(subset), _) => {
                ("look", HouseSet::from_iter([subset.house]))
            }
            (Reason::Fish { base, .. }, _) => ("look", *base),
            (Reason::Net(net), _) => ("start", start_of(net)),
            (_, Some(link)) => ("start", boxes_of(link.from.candidate.cell().into())),
            (_, None) => {
                let placed = self.place.iter().copied().map(Candidate::cell).collect();
                ("look", boxes_of(self.evidence.cells | placed))
            }
        };
        let text = format!("{}: {verb} in {}.", self.title(), houses(region));
        Nudge { technique: Some(self.technique), cells: region.cells(), text }
    }
}

/// Where a net makes its assumptions.
fn start_of(net: &Net) -> HouseSet {
    match net.split {
        Split::Places(_, house) => HouseSet::from_iter([house]),
        Split::Cell(cell) => boxes_of(cell.into()),
        Split::Either(candidate) | Split::Wrong(Claim { candidate, .. }) => {
            boxes_of(candidate.cell().into())
        }
    }
}

/// The boxes that hold any of `cells`.
fn boxes_of(cells: CellSet) -> HouseSet {
    cells.iter().map(|cell| House::of(cell)[2]).collect()
}
