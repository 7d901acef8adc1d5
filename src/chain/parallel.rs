//! A chain for each side of the first branch, on rayon's threads.

use rayon::prelude::*;

use super::rules::Rules;
use super::solutions::Chain;

/// The solutions as a rayon iterator. Collecting it gives them in the order of a [`Chain`].
///
/// The first branch is the first cell in which several values fit. Each of those values gets a
/// clone of the rules and a chain of its own, so no more threads are busy than there are values.
pub fn par_solutions<'a, R>(rules: R) -> impl ParallelIterator<Item = R::Solution> + use<'a, R>
where
    R: Rules<Solution: Send> + Clone + Send + 'a,
{
    let (branches, cell) = first_branch(rules);
    let branches = branches.into_par_iter().with_max_len(1);
    branches.flat_map_iter(move |rules| Chain::<'a, R>::after(rules, cell))
}

/// A board for each value that fits the first cell with a choice, and that cell. If the search ends
/// without a choice, the one board that it ends on, and the last cell written.
fn first_branch<R: Rules + Clone>(mut rules: R) -> (Vec<R>, Option<usize>) {
    let mut written = None;
    loop {
        // Advancing may change the board, and the chain that takes it over advances again.
        let mut ahead = rules.clone();
        let Some(cell) = ahead.advance(written, &mut Vec::new()) else {
            return (vec![rules], written);
        };
        let branches = ahead.values(cell).into_iter().filter_map(|value| {
            let mut branch = ahead.clone();
            branch.write(cell, &value).then_some(branch)
        });
        written = Some(cell);
        match <[R; 1]>::try_from(branches.collect::<Vec<R>>()) {
            Ok([only]) => rules = only,
            Err(branches) => return (branches, written),
        }
    }
}
