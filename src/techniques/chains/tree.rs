//! The chains from one candidate, shortest first.

use std::ops::ControlFlow;

use crate::board::{Candidate, Digit};
use crate::techniques::finding::{Claim, Flow, GO_ON, Links};
use crate::techniques::marks::{Marks, cell_at, slots_of};
use crate::techniques::sets::count;

/// The end of a chain: its parent makes `off` false, and so `on` is true.
#[derive(Clone, Copy)]
pub(super) struct Tip {
    parent: usize,
    pub off: Candidate,
    pub on: Candidate,
    pub length: usize,
}

/// A breadth-first tree of the candidates that follow from a claim.
pub(super) struct Tree<'a> {
    marks: &'a Marks,
    links: Links,
    start: Claim,
    /// The first is the root, which stands for the start.
    tips: Vec<Tip>,
    is_reached: [bool; 729],
}

impl<'a> Tree<'a> {
    pub fn new(marks: &'a Marks, links: Links, start: Claim) -> Tree<'a> {
        let mut tips = Vec::with_capacity(64);
        tips.push(Tip { parent: 0, off: start.candidate, on: start.candidate, length: 0 });
        let mut is_reached = [false; 729];
        is_reached[start.candidate.index()] = start.is_true;
        Tree { marks, links, start, tips, is_reached }
    }

    /// Visits the tip of every chain up to `longest`. Only the first chain to reach a candidate is
    /// taken further.
    pub fn grow(&mut self, longest: usize, mut visit: impl FnMut(&Tree, Tip) -> Flow) -> Flow {
        let mut parent = 0;
        while let Some(&Tip { on, length, .. }) =
            self.tips.get(parent).filter(|tip| tip.length < longest)
        {
            if parent == 0 && !self.start.is_true {
                self.follow(parent, on, length, &mut visit)?;
            } else {
                let (cell, digit) = (on.cell(), on.digit());
                if self.links != Links::Places {
                    for other in self.marks.digits(cell) - digit.into() {
                        self.follow(parent, Candidate::new(cell, other), length, &mut visit)?;
                    }
                }
                for peer in cell.peers() & self.marks.cells(digit) {
                    self.follow(parent, Candidate::new(peer, digit), length, &mut visit)?;
                }
            }
            parent += 1;
        }
        GO_ON
    }

    /// Follows each strong link from the false candidate `off`.
    #[inline]
    fn follow(
        &mut self,
        parent: usize,
        off: Candidate,
        length: usize,
        visit: &mut impl FnMut(&Tree, Tip) -> Flow,
    ) -> Flow {
        for on in partners(self.marks, self.links, off).into_iter().flatten() {
            let tip = Tip { parent, off, on, length: length + 1 };
            visit(self, tip)?;
            if !std::mem::replace(&mut self.is_reached[on.index()], true) {
                self.tips.push(tip);
            }
        }
        GO_ON
    }

    /// The tips of a chain from its last back to its first.
    pub fn back_from(&self, tip: Tip) -> impl Iterator<Item = Tip> {
        std::iter::successors(Some(tip), |tip| (tip.parent > 0).then(|| self.tips[tip.parent]))
    }

    /// The claims of a chain, from the start to `tip`.
    pub fn claims(&self, tip: Tip) -> Vec<Claim> {
        let pairs = self.back_from(tip).flat_map(|tip| [Claim::on(tip.on), Claim::off(tip.off)]);
        let mut claims: Vec<Claim> =
            pairs.chain(self.start.is_true.then_some(self.start)).collect();
        claims.reverse();
        claims
    }
}

/// The candidates that are strongly linked to `candidate`: in its cell, box, row and column.
#[inline]
fn partners(marks: &Marks, links: Links, candidate: Candidate) -> [Option<Candidate>; 4] {
    let (cell, digit) = (candidate.cell(), candidate.digit());
    let with = |other: Digit| Candidate::new(cell, other);
    let in_cell = (marks.digits(cell) - digit.into()).single().filter(|_| links != Links::Places);
    if links == Links::Cells {
        return [in_cell.map(with), None, None, None];
    }
    let [in_row, in_column, in_box] = slots_of(cell).map(|(house, slot)| {
        let others = marks.places(house)[digit.index()] & !(1 << slot);
        let partner = || Candidate::new(cell_at(house, others.trailing_zeros() as usize), digit);
        (count(others) == 1).then(partner)
    });
    [in_cell.map(with), in_box, in_row, in_column]
}

/// The claims of a shortest chain from `start` to its opposite, which must exist.
pub(in crate::techniques) fn trace(marks: &Marks, links: Links, start: Claim) -> Vec<Claim> {
    let goal = start.candidate;
    let mut claims = Vec::new();
    let _ = Tree::new(marks, links, start).grow(usize::MAX, |tree, tip| {
        let is_done = if start.is_true { tip.on.is_linked_to(goal) } else { tip.on == goal };
        if !is_done {
            return GO_ON;
        }
        claims = tree.claims(tip);
        claims.extend(start.is_true.then_some(Claim::off(goal)));
        ControlFlow::Break(())
    });
    claims
}
