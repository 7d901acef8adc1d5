//! Nudges: what to look for and where, with nothing given away.

use super::mistakes::{Detail, mistakes};
use super::phrases::houses;
use crate::board::{Candidate, CellSet, House, HouseKind};
use crate::render::words::joined;
use crate::techniques::{Claim, Hint, HintEnd, HintStep, Net, Reason, Split, Technique};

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
        let (verb, (cells, place)) = match (&self.reason, self.evidence.links.first()) {
            (Reason::HiddenSingle(house) | Reason::Locked { base: house, .. }, _) => {
                ("look", (house.cells(), house.to_string()))
            }
            (Reason::Naked(subset) | Reason::Hidden(subset), _) => {
                ("look", (subset.house.cells(), subset.house.to_string()))
            }
            (Reason::Fish { base, .. }, _) => ("look", (base.cells(), houses(*base))),
            (Reason::Net(net), _) => ("start", start_of(net)),
            (_, Some(link)) => ("start", boxes_around(link.from.candidate.cell().into())),
            (_, None) => {
                let placed = self.place.iter().copied().map(Candidate::cell).collect();
                ("look", boxes_around(self.evidence.cells | placed))
            }
        };
        let text = format!("{}: {verb} in {place}.", self.title());
        Nudge { technique: Some(self.technique), cells, text }
    }
}

/// Where a net makes its assumptions, and that place in words.
fn start_of(net: &Net) -> (CellSet, String) {
    match net.split {
        Split::Places(_, house) => (house.cells(), house.to_string()),
        Split::Cell(cell) => boxes_around(cell.into()),
        Split::Either(candidate) | Split::Wrong(Claim { candidate, .. }) => {
            boxes_around(candidate.cell().into())
        }
    }
}

/// The cells of the boxes that hold any of `cells`, and those boxes in words.
fn boxes_around(cells: CellSet) -> (CellSet, String) {
    let is_touched =
        |house: &House| house.kind() == HouseKind::Box && !(house.cells() & cells).is_empty();
    let boxes = Vec::from_iter(House::all().filter(is_touched));
    let noun = if boxes.len() == 1 { "box" } else { "boxes" };
    let numbers = joined(boxes.iter().map(|house| house.position() + 1), "and");
    (boxes.iter().flat_map(|house| house.cells()).collect(), format!("{noun} {numbers}"))
}
