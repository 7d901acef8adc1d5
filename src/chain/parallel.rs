//! A chain for each branch of the search, on rayon's threads.

use std::iter;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::branch::{Branch, Prefix, divide};
use super::driver::Driver;
use super::rules::Rules;
use super::solutions::{Chain, WORK_A_REPORT};
use crate::progress::{Cancelled, Progress, Watcher, unwatched};

/// The solutions as a rayon iterator. Collecting it gives them in the order of a [`Chain`].
///
/// The search is split at its first branch, and then deeper, until every thread has many parts to
/// take. Each part gets a clone of the rules and a chain of its own.
pub fn par_solutions<'a, R>(rules: R) -> impl ParallelIterator<Item = R::Solution> + use<'a, R>
where
    R: Rules<Solution: Send> + Clone + Send + 'a,
{
    list_branches::<'a>(Prefix::empty(rules))
}

/// [`par_solutions`], with reports of the resumes so far. Once a report cancels it, every chain
/// stops, and each that was not finished gives an error as its last item.
pub fn par_solutions_with<'a, R, P>(
    rules: R,
    progress: P,
) -> impl ParallelIterator<Item = Result<R::Solution, Cancelled>> + use<'a, R, P>
where
    R: Rules<Solution: Send> + Clone + Send + 'a,
    P: Fn(Progress) -> ControlFlow<()> + Send + Sync,
{
    let shared = Arc::new((SharedTally::default(), progress));
    divide(Prefix::empty(rules)).flat_map_iter(move |branch| {
        let shared = Arc::clone(&shared);
        let mut chain = Some(chain_of::<'a>(branch));
        let mut reported = 0;
        iter::from_fn(move || {
            let (totals, progress) = &*shared;
            let running = chain.as_mut()?;
            loop {
                // A chain that finds solutions all the time must report too.
                let resumes = running.search(|driver, _| driver.work()) - reported;
                if resumes >= WORK_A_REPORT || totals.is_cancelled.load(Relaxed) {
                    reported += resumes;
                    let report = |all: Tally| Watcher(progress).report(all.resumes as f64, None);
                    if totals.add(Tally { solutions: 0, resumes }, report).is_err() {
                        chain = None;
                        return Some(Err(Cancelled));
                    }
                }
                if let Ok(next) = running.next_with(|_| ControlFlow::Break(())) {
                    return next.map(Ok);
                }
            }
        })
    })
}

/// How many solutions there are, counted on rayon's threads without building them.
pub fn par_count<R: Rules + Clone + Send>(rules: R) -> u64 {
    unwatched(|watcher| par_count_with(rules, watcher.0))
}

/// [`par_count`], with reports of the resumes so far, which can cancel it.
pub fn par_count_with<R: Rules + Clone + Send>(
    rules: R,
    progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
) -> Result<u64, Cancelled> {
    let report = |so_far: Tally| Watcher(&progress).report(so_far.resumes as f64, None);
    Ok(count_branches(Prefix::empty(rules), u64::MAX, report)?.solutions)
}

/// What a count found, and what it cost.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Tally {
    pub solutions: u64,
    pub resumes: u64,
}

/// The solutions of `whole`, from a chain for each of its branches.
pub(crate) fn list_branches<'a, B>(
    whole: B,
) -> impl ParallelIterator<Item = <B::Rules as Rules>::Solution> + use<'a, B>
where
    B: Branch<Rules: Rules<Solution: Send> + 'a>,
{
    divide(whole).flat_map_iter(chain_of::<'a, B>)
}

/// Counts the solutions of `whole`, or the first `limit`. Every thread calls `report`.
pub(crate) fn count_branches(
    whole: impl Branch,
    limit: u64,
    report: impl Fn(Tally) -> Result<(), Cancelled> + Sync,
) -> Result<Tally, Cancelled> {
    let totals = SharedTally::default();
    divide(whole).try_for_each(|branch| {
        let (rules, written) = branch.into_rules();
        let (mut driver, mut found) = (Driver::new(rules), Vec::new());
        driver.unbuilt = Some(0);
        driver.advance(written, &mut found);
        while totals.solutions.load(Relaxed) < limit {
            let before = driver.resumes;
            let solutions = driver.count(&mut found, WORK_A_REPORT);
            totals.add(Tally { solutions, resumes: driver.resumes - before }, &report)?;
            if driver.is_finished() {
                break;
            }
        }
        Ok(())
    })?;
    let SharedTally { solutions, resumes, .. } = totals;
    Ok(Tally { solutions: solutions.into_inner().min(limit), resumes: resumes.into_inner() })
}

fn chain_of<'a, B: Branch<Rules: 'a>>(branch: B) -> Chain<'a, B::Rules> {
    let (rules, written) = branch.into_rules();
    Chain::after(rules, written)
}

/// What the chains of one search have done between them.
#[derive(Default)]
struct SharedTally {
    solutions: AtomicU64,
    resumes: AtomicU64,
    is_cancelled: AtomicBool,
}

impl SharedTally {
    /// Adds one chain's latest work and reports the sum. One cancelled report stops every chain.
    fn add(
        &self,
        latest: Tally,
        report: impl FnOnce(Tally) -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        if self.is_cancelled.load(Relaxed) {
            return Err(Cancelled);
        }
        let solutions = self.solutions.fetch_add(latest.solutions, Relaxed) + latest.solutions;
        let resumes = self.resumes.fetch_add(latest.resumes, Relaxed) + latest.resumes;
        report(Tally { solutions, resumes }).inspect_err(|_| self.is_cancelled.store(true, Relaxed))
    }
}
