//! What unique loops and the BUG share: one of the pattern's extra candidates must be true.
//!
//! The cells that have extra candidates are the pattern's *exits*.

use crate::board::{CellSet, DigitSet, House};
use crate::techniques::finding::Subset;
use crate::techniques::marks::{
    CandidateSet, HouseSet, PencilMarks, cell_at, cells_at, count, ones, slots_of,
};

/// The houses that hold all of `cells`, the box first.
pub(crate) fn shared_houses(cells: CellSet) -> impl Iterator<Item = House> {
    HouseSet::around(cells).boxes_first()
}

/// The slots that `cells` have in `house`.
pub(crate) fn slots_in(house: House, cells: CellSet) -> u16 {
    cells.iter().map(|cell| 1 << slots_of(cell)[house.index() / 9].1).sum()
}

/// The naked subsets of `house` in which `exits`, one of which holds one of `extras`, count as a
/// single cell. Each comes with what it rules out.
///
/// As in the Explainer, every extra that is not `exempt` must occur in the subset's other cells.
pub(crate) fn naked_subsets(
    marks: &PencilMarks,
    house: House,
    exits: CellSet,
    extras: DigitSet,
    exempt: DigitSet,
) -> impl Iterator<Item = (Subset, CandidateSet)> {
    let others = slots_in(house, (marks.empty() & house.cells()) - exits);
    submasks(others).filter_map(move |slots| {
        let marked = ones(slots).map(|slot| marks.digits(cell_at(house, slot)));
        let digits = marked.fold(exempt, |all, digits| all | digits);
        if count(digits.bits()) != count(slots) + 1 || !(extras - digits).is_empty() {
            return None;
        }
        let targets = CandidateSet::of(cells_at(house, others & !slots), digits) & *marks.live();
        let subset = Subset { house, cells: cells_at(house, slots), digits };
        (slots != 0 && !targets.is_empty()).then_some((subset, targets))
    })
}

/// Every mask that has only bits of `mask`, in ascending order.
pub(crate) fn submasks(mask: u16) -> impl Iterator<Item = u16> {
    let next = move |&part: &u16| (part != mask).then(|| part.wrapping_sub(mask) & mask);
    std::iter::successors(Some(0), next)
}
