//! Dividing a search into branches. A chain cannot move between threads, but a branch can.

use rayon::prelude::*;

use super::rules::Rules;

/// Branches differ widely in size, so each thread needs many for the work to even out.
const BRANCHES_A_THREAD: usize = 32;
/// A cell with more values than this is not split, since they may never end.
const MOST_VALUES: usize = 1 << 16;

/// A part of a search.
pub(crate) trait Branch: Send + Sized {
    type Rules: Rules;

    /// A guess at its size. It is only compared with those of other branches.
    fn size(&self) -> usize;

    /// Smaller branches with the same solutions in the same order, unless it cannot be split.
    fn split(&self) -> Option<Vec<Self>>;

    /// The rules for its chain, and the cell that was written last.
    fn into_rules(self) -> (Self::Rules, Option<usize>);
}

/// Enough branches for rayon's threads, in order. The largest is split, again and again.
pub(super) fn divide<B: Branch>(whole: B) -> impl IndexedParallelIterator<Item = B> {
    let threads = rayon::current_num_threads();
    let wanted = if threads == 1 { 1 } else { BRANCHES_A_THREAD * threads };
    // A branch that cannot be split has no size.
    let sized = |branch: B| (Some(branch.size()), branch);
    let mut branches = vec![sized(whole)];
    // A split may leave fewer branches, so the number of splits is bounded too.
    for _ in 0..4 * wanted {
        let largest = (0..branches.len()).max_by_key(|&index| branches[index].0);
        let is_due = |&index: &usize| branches.len() < wanted && branches[index].0.is_some();
        let Some(index) = largest.filter(is_due) else { break };
        match branches[index].1.split() {
            Some(parts) => drop(branches.splice(index..=index, parts.into_iter().map(sized))),
            None => branches[index].0 = None,
        }
    }
    branches.into_par_iter().with_max_len(1).map(|(_, branch)| branch)
}

/// A branch of any rules: a clone of them, with its first cells written.
pub(super) struct Prefix<R> {
    rules: R,
    last_written: Option<usize>,
    depth: usize,
}

impl<R> Prefix<R> {
    pub fn empty(rules: R) -> Prefix<R> {
        Prefix { rules, last_written: None, depth: 0 }
    }
}

impl<R: Rules + Clone + Send> Branch for Prefix<R> {
    type Rules = R;

    fn size(&self) -> usize {
        self.rules.cells().saturating_sub(self.depth)
    }

    /// A branch for each value of the first cell in which several fit.
    fn split(&self) -> Option<Vec<Self>> {
        let mut branches = self.by_next_cell()?;
        while let [only] = &branches[..]
            && let Some(deeper) = only.by_next_cell()
        {
            branches = deeper;
        }
        Some(branches)
    }

    fn into_rules(self) -> (R, Option<usize>) {
        (self.rules, self.last_written)
    }
}

impl<R: Rules + Clone> Prefix<R> {
    /// A branch for each value that fits the next cell, if there is such a cell.
    fn by_next_cell(&self) -> Option<Vec<Self>> {
        // Advancing may change the board, and a chain that takes this branch over advances again.
        let mut ahead = self.rules.clone();
        let cell = ahead.advance(self.last_written, &mut Vec::new());
        let cell = cell.filter(|&cell| cell < ahead.cells())?;
        let mut values = ahead.values(cell).into_iter();
        let branches = Vec::from_iter(values.by_ref().take(MOST_VALUES).filter_map(|value| {
            let mut rules = ahead.clone();
            let fits = rules.write(cell, &value);
            fits.then_some(Prefix { rules, last_written: Some(cell), depth: self.depth + 1 })
        }));
        values.next().is_none().then_some(branches)
    }
}
