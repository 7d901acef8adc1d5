//! What the chain needs to know about a problem.

/// A problem's board and its rules. The cells are numbered from 0.
///
/// Cells are erased in the reverse of the order in which they were written, so a stack can undo
/// them. If each cell's values ascend, the solutions come in lexicographic order.
pub trait Rules {
    /// What a cell holds.
    type Value;
    /// The values that a cell is to try. It may not borrow from the board, which changes meanwhile.
    type Values: IntoIterator<Item = Self::Value>;
    /// What a full board is handed over as.
    type Solution;

    /// How many cells there are.
    fn cells(&self) -> usize;

    /// The values for `cell` to try, given what the cells before it hold.
    fn values(&mut self, cell: usize) -> Self::Values;

    /// Writes `value` in the empty `cell` if it fits. Otherwise leaves the board as it was, and
    /// returns false.
    fn write(&mut self, cell: usize, value: &Self::Value) -> bool;

    /// Undoes the latest write that still stands, which was to `cell`.
    fn erase(&mut self, cell: usize);

    /// The board as a solution, once every cell is written.
    fn solution(&self) -> Self::Solution;

    /// The cell that chooses next, once `written` has chosen, or at the start.
    ///
    /// By default every cell chooses, in turn. Override this to pass over givens, or to pick the
    /// most constrained cell.
    ///
    /// | Return | If |
    /// |---|---|
    /// | A cell that is not written | It is to choose |
    /// | `Some(self.cells())`, one past the last cell | The board is a solution. A count then does not build it |
    /// | `None` | No cell is to choose. Add to `found` any solutions that follow from the board |
    fn advance(
        &mut self,
        written: Option<usize>,
        _found: &mut Vec<Self::Solution>,
    ) -> Option<usize> {
        Some(written.map_or(0, |cell| cell + 1))
    }

    /// The work that the rules have done so far, in units of about one resume.
    ///
    /// Progress is reported after so many resumes. Rules whose steps can be slow override this, to
    /// have it reported sooner.
    fn work(&self) -> u64 {
        0
    }
}
