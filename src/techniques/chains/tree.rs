//! The chains from one claim, shortest first.

use crate::board::{Candidate, House};
use crate::techniques::finding::{Claim, Links};
use crate::techniques::marks::{Marks, cell_at, slots_of};
use crate::techniques::sets::{CandidateSet, count};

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
    marks: &'a Marks,
    links: Links,
    /// The only candidates that a chain may pass through.
    within: &'a CandidateSet,
    tips: Vec<Tip>,
    /// The tips before this one have been taken further.
    next: usize,
    is_reached: [bool; 729],
}

impl<'a> Tree<'a> {
    pub fn new(marks: &'a Marks, links: Links, within: &'a CandidateSet) -> Tree<'a> {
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
        while found.is_none() {
            let tip = self.tips.get(self.next).filter(|tip| usize::from(tip.length) < longest)?;
            found = self.follow_true(Some(self.next as u16), tip.on, tip.length + 1, &mut judge);
            self.next += 1;
        }
        found
    }

    /// Follows each weak link from the true candidate `on`.
    #[inline]
    fn follow_true<T>(
        &mut self,
        parent: Option<u16>,
        on: Candidate,
        length: u16,
        judge: &mut impl FnMut(&Tree, Tip) -> Option<T>,
    ) -> Option<T> {
        let (cell, digit) = (on.cell(), on.digit());
        if self.links == Links::Both {
            for other in self.marks.digits(cell) - digit.into() {
                if let found @ Some(_) =
                    self.follow_false(parent, Candidate::new(cell, other), length, judge)
                {
                    return found;
                }
            }
        }
        // Which of two chains gets somewhere first depends on this order, as in the Explainer.
        let [row, _, square] = House::of(cell).map(House::cells);
        let peers = cell.peers() & self.within[digit];
        let mut peers =
            [peers & square, (peers & row) - square, peers - row - square].into_iter().flatten();
        peers.find_map(|peer| self.follow_false(parent, Candidate::new(peer, digit), length, judge))
    }

    /// Follows each strong link from the false candidate `off`.
    #[inline]
    fn follow_false<T>(
        &mut self,
        parent: Option<u16>,
        off: Candidate,
        length: u16,
        judge: &mut impl FnMut(&Tree, Tip) -> Option<T>,
    ) -> Option<T> {
        let (marks, links) = (self.marks, self.links);
        let mut reach = |on: Candidate| {
            let tip = Tip { parent, off, on, length };
            if !std::mem::replace(&mut self.is_reached[on.index()], true) {
                self.tips.push(tip);
            }
            judge(self, tip)
        };
        let (cell, digit) = (off.cell(), off.digit());
        if links != Links::Places
            && let Some(other) = (marks.digits(cell) - digit.into()).single()
            && let found @ Some(_) = reach(Candidate::new(cell, other))
        {
            return found;
        }
        if links == Links::Cells {
            return None;
        }
        let [row, column, square] = slots_of(cell);
        [square, row, column].into_iter().find_map(|(house, slot)| {
            let others = marks.places(house)[digit.index()] & !(1 << slot);
            let slot = (count(others) == 1).then(|| others.trailing_zeros() as usize)?;
            reach(Candidate::new(cell_at(house, slot), digit))
        })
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
pub(in crate::techniques) fn trace(marks: &Marks, links: Links, start: Claim) -> Vec<Claim> {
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
