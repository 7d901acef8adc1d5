//! Patterns as data, and the names that players know some of them by.

use crate::board::{Candidate, House};
use crate::planes::geometry::{Line, LineKind, State};

/// Why a candidate is false: with it placed, the lines of a base cannot all be served.
///
/// The base is minimal. Without any one of its lines, the rest could be served.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pattern {
    target: Candidate,
    base: Vec<Line>,
    live: Vec<Vec<Candidate>>,
}

impl Pattern {
    pub(in crate::planes) fn new(state: &State, target: Candidate, mut base: Vec<Line>) -> Pattern {
        base.sort_unstable();
        let live = base.iter().map(|&line| state.on_line(line).collect()).collect();
        Pattern { target, base, live }
    }

    /// The candidate that is false.
    pub fn target(&self) -> Candidate {
        self.target
    }

    /// The base lines. Their number is the pattern's size.
    pub fn base(&self) -> &[Line] {
        &self.base
    }

    /// Each base line, with the candidates that were live on it.
    pub fn evidence(&self) -> impl Iterator<Item = (Line, &[Candidate])> {
        self.base.iter().copied().zip(self.live.iter().map(Vec::as_slice))
    }

    /// The pattern's familiar name, such as `pointing`, `naked pair` or `X-wing`, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        let kinds: Vec<LineKind> = self.base.iter().map(|line| line.kind()).collect();
        let cell_lines = kinds.iter().filter(|kind| matches!(kind, LineKind::Cell(_))).count();
        if cell_lines == kinds.len() {
            self.name_of_cells()
        } else if cell_lines > 0 {
            None
        } else if self.digit_count() == 1 {
            self.name_of_one_digit(&kinds)
        } else {
            let size = self.base.len();
            let hidden = self.digit_count() == size && self.distinct(|c| c.cell().index()) == size;
            self.by_size(["hidden pair", "hidden triple", "hidden quad"])
                .filter(|_| hidden && self.in_one_house())
        }
    }

    fn name_of_cells(&self) -> Option<&'static str> {
        if self.digit_count() != self.base.len() {
            return None;
        }
        if self.in_one_house() {
            return self.by_size(["naked pair", "naked triple", "naked quad"]);
        }
        let mut lengths: Vec<usize> = self.live.iter().map(Vec::len).collect();
        lengths.sort_unstable();
        let with_target_digit = self.candidates().filter(|c| c.digit() == self.target.digit());
        match (&lengths[..], with_target_digit.count()) {
            ([2, 2, 2], 2) => Some("XY-wing"),
            ([2, 2, 3], 3) => Some("XYZ-wing"),
            _ => None,
        }
    }

    fn name_of_one_digit(&self, kinds: &[LineKind]) -> Option<&'static str> {
        use LineKind::{Box, Column, Row};
        match kinds {
            [Box(..)] => Some("pointing"),
            [_] => Some("claiming"),
            [Row(..), .., Row(..)] => self.name_of_fish(|c| c.cell().column()),
            [Column(..), .., Column(..)] => self.name_of_fish(|c| c.cell().row()),
            [Row(..), Column(..)] => Some("two-string kite"),
            [Row(..) | Column(..), Box(..)] => Some("empty rectangle"),
            _ => None,
        }
    }

    /// Parallel lines, whose candidates `crossing` sorts into the lines across them.
    fn name_of_fish(&self, crossing: fn(Candidate) -> usize) -> Option<&'static str> {
        let size = self.base.len();
        let is_fin = |c: &Candidate| c.cell().box_index() == self.target.cell().box_index();
        let body = self.candidates().filter(|c| !is_fin(c)).chain([self.target]);
        if self.distinct(crossing) == size {
            self.by_size(["X-wing", "swordfish", "jellyfish"])
        } else if count_distinct(body.map(crossing)) != size {
            None
        } else if size == 2 && self.candidates().count() == 4 {
            Some("skyscraper")
        } else {
            self.by_size(["finned X-wing", "finned swordfish", "finned jellyfish"])
        }
    }

    /// The name for size 2, 3 or 4.
    fn by_size(&self, names: [&'static str; 3]) -> Option<&'static str> {
        names.get(self.base.len().checked_sub(2)?).copied()
    }

    fn candidates(&self) -> impl Iterator<Item = Candidate> {
        self.live.iter().flatten().copied()
    }

    /// How many values `feature` takes on the pattern's candidates.
    fn distinct(&self, feature: impl Fn(Candidate) -> usize) -> usize {
        count_distinct(self.candidates().map(feature))
    }

    fn digit_count(&self) -> usize {
        self.distinct(|c| c.digit().index())
    }

    fn in_one_house(&self) -> bool {
        (0..3).any(|kind| self.distinct(|c| House::of(c.cell())[kind].index()) == 1)
    }
}

/// How many different `numbers` there are. Each is below 128.
fn count_distinct(numbers: impl Iterator<Item = usize>) -> usize {
    numbers.fold(0u128, |seen, number| seen | 1 << number).count_ones() as usize
}
