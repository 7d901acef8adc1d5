//! The chains from one claim, shortest first.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::Candidate;
use crate::techniques::finding::{Claim, Links};
use crate::techniques::marks::{CandidateSet, PencilMarks, cell_at, count, slots_of};

/// The end of a chain: its parent makes `off` false, and so `on` is true.
#[derive(Clone, Copy)]
pub(super) struct Tip {
    parent: Option<u16>,
    pub off: Candidate,
    pub on: Candidate,
    pub length: u16,
}

/// A breadth-first search along the links of one kind.
pub(super) struct Tree<'a> {
    marks: &'a PencilMarks,
    links: Links,
    /// The only candidates that a chain may pass through.
    within: &'a CandidateSet,
    tips: Vec<Tip>,
    /// The tips before this one have been taken further.
    next: usize,
    is_reached: [bool; 729],
}

impl<'a> Tree<'a> {
    pub fn new(marks: &'a PencilMarks, links: Links, within: &'a CandidateSet) -> Tree<'a> {
        let tips = Vec::with_capacity(64);
        Tree { marks, links, within, tips, next: 0, is_reached: [false; 729] }
    }

    /// The first result of `judge` on the chains from `start` that are no longer than `longest`.
    /// Only the first chain to make a candidate true is taken further.
    pub fn find<T>(
        &mut self,
        start: Claim,
        longest: usize,
        mut judge: impl FnMut(&Tree, Tip) -> Option<T>,
    ) -> Option<T> {
        self.tips.clear();
        self.next = 0;
        self.is_reached.fill(false);
        self.is_reached[start.candidate.index()] = start.is_true;
        let mut found = match start.is_true {
            true => self.follow_true(None, start.candidate, 1, &mut judge),
            false => self.follow_false(None, start.candidate, 1, &mut judge),
        };
        while found.is_continue() {
            let tip = self.tips.get(self.next).filter(|tip| usize::from(tip.length) < longest)?;
            found = self.follow_true(Some(self.next as u16), tip.on, tip.length + 1, &mut judge);
            self.next += 1;
        }
        found.break_value()
    }

    /// Follows each weak link from the true candidate `on`.
    fn follow_true<T>(
        &mut self,
        parent: Option<u16>,
        on: Candidate,
        length: u16,
        judge: &mut impl FnMut(&Tree, Tip) -> Option<T>,
    ) -> ControlFlow<T> {
        let (cell, digit) = (on.cell(), on.digit());
        if self.links == Links::Both {
            for other in self.marks.digits(cell) - digit.into() {
                self.follow_false(parent, Candidate::new(cell, other), length, judge)?;
            }
        }
        // Which of two chains gets somewhere first depends on this order, as in the Explainer.
        let [(row, _), _, (square, _)] = slots_of(cell);
        let [row, square] = [row.cells(), square.cells()];
        let peers = cell.peers() & self.within[digit];
        for part in [peers & square, (peers & row) - square, peers - row - square] {
            for peer in part {
                self.follow_false(parent, Candidate::new(peer, digit), length, judge)?;
            }
        }
        Continue(())
    }

    /// Follows each strong link from the false candidate `off`.
    #[inline(always)]
    fn follow_false<T>(
        &mut self,
        parent: Option<u16>,
        off: Candidate,
        length: u16,
        judge: &mut impl FnMut(&Tree, Tip) -> Option<T>,
    ) -> ControlFlow<T> {
        let (cell, digit) = (off.cell(), off.digit());
        let other = (self.marks.digits(cell) - digit.into()).single();
        if let Some(other) = other.filter(|_| self.links != Links::Places) {
            self.reach(Tip { parent, off, on: Candidate::new(cell, other), length }, judge)?;
        }
        if self.links == Links::Cells {
            return Continue(());
        }
        let [row, column, square] = slots_of(cell);
        for (house, slot) in [square, row, column] {
            let others = self.marks.places(house)[digit.index()] & !(1 << slot);
            if count(others) == 1 {
                let on = Candidate::new(cell_at(house, others.trailing_zeros() as usize), digit);
                self.reach(Tip { parent, off, on, length }, judge)?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn reach<T>(
        &mut self,
        tip: Tip,
        judge: &mut impl FnMut(&Tree, Tip) -> Option<T>,
    ) -> ControlFlow<T> {
        if !std::mem::replace(&mut self.is_reached[tip.on.index()], true) {
            self.tips.push(tip);
        }
        judge(self, tip).map_or(Continue(()), Break)
    }

    /// The tips of a chain from its last back to its first.
    pub fn back_from(&self, tip: Tip) -> impl Iterator<Item = Tip> {
        std::iter::successors(Some(tip), |tip| Some(self.tips[usize::from(tip.parent?)]))
    }

    /// The claims of a chain, from its first false one to `tip`.
    pub fn claims(&self, tip: Tip) -> Vec<Claim> {
        let pairs = self.back_from(tip).flat_map(|tip| [Claim::on(tip.on), Claim::off(tip.off)]);
        let mut claims = Vec::from_iter(pairs);
        claims.reverse();
        claims
    }
}

/// The claims of a shortest chain from `start` to its opposite, which must exist.
pub(in crate::techniques) fn trace(marks: &PencilMarks, links: Links, start: Claim) -> Vec<Claim> {
    let goal = start.candidate;
    let chain = Tree::new(marks, links, marks.live()).find(start, usize::MAX, |tree, tip| {
        match start.is_true {
            true if tip.on.is_linked_to(goal) => {
                Some([vec![start], tree.claims(tip), vec![Claim::off(goal)]].concat())
            }
            false if tip.on == goal => Some(tree.claims(tip)),
            _ => None,
        }
    });
    chain.expect("the chain was found before it was traced")
}
