//! Solutions drawn independently and exactly uniformly, as a stream.
//!
//! Rejection needs no count, but its cost for each sample can be anything. Numbering the solutions
//! costs a count, and little after that. So the stream starts with rejection, and changes over once
//! that has wasted a share of the count's cost. The change depends on how many attempts were
//! accepted and never on which grids they gave, so it leaves every sample uniform.

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::{ControlFlow, Range};
use std::panic::{RefUnwindSafe, UnwindSafe};

use rayon::prelude::*;

use crate::board::{Grid, Puzzle};
use crate::count::{self, Cross, Numbering, NumberingPlan};
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::variant::Variant;

/// A batch is never larger than this, which bounds the memory.
const LARGEST_BATCH: usize = 1 << 17;
/// The first batch of an iterator over a sum: about as much work as the cheapest pass.
const FIRST_BATCH: usize = 1024;
/// Each later batch of an iterator is this many times all those before it.
const GROWTH: usize = 7;

/// Attempts are made in blocks, each with a random stream of its own.
const ATTEMPTS_A_BLOCK: u32 = 1024;
/// The most blocks that a thread is given between two reports.
const BLOCKS_A_THREAD: u64 = 64;
/// The model nanoseconds of a sample once the solutions are numbered.
const NUMBERED_SAMPLE_COST: f64 = 5e3;
/// Rejection may waste this share of what numbering costs beyond [`QUICK_NUMBERING`].
const WASTED_SHARE: f64 = 0.5;
const QUICK_NUMBERING: f64 = 1e7;

/// An endless stream of uniformly random solutions, or an empty one if there are none.
/// [`Puzzle::samples`] makes one.
pub struct Samples {
    variant: Variant,
    seed: u64,
    source: SampleSource,
    /// How many samples have been drawn, those that are waiting included.
    drawn: u64,
    waiting: VecDeque<Grid>,
}

/// The sources, in the order that a stream goes through them.
enum SampleSource {
    Unplanned,
    /// Rejection while it lasts, and then the plan.
    Planned(Box<NumberingPlan>, Option<Box<Rejection>>),
    Numbered(Numbering),
    /// A variant's stream has this source alone.
    Other(Box<dyn Draws>),
}

/// A source of samples that another room provides.
pub(crate) trait Draws: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The samples with these numbers; none if there is no solution.
    fn grids(
        &mut self,
        seed: u64,
        numbers: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled>;

    /// Whether a few samples cost about as much as many.
    fn costs_a_pass(&self) -> bool;
}

struct Rejection {
    cross: Cross,
    /// How many blocks of attempts have been used.
    blocks: u64,
    /// The model nanoseconds that it may still waste. It is over once this is negative.
    allowance: f64,
}

impl Rejection {
    fn new(puzzle: &Puzzle, plan: &NumberingPlan) -> Option<Rejection> {
        let allowance = WASTED_SHARE * (plan.cost()? - QUICK_NUMBERING).max(0.0);
        Some(Rejection { cross: Cross::new(puzzle)?, blocks: 0, allowance })
    }

    /// The grids that the next few blocks give. More threads take more blocks at a time, but the
    /// allowance is charged block by block, so it runs out at the same one.
    fn draw(&mut self, seed: u64) -> Vec<Grid> {
        let threads = rayon::current_num_threads() as u64;
        let count = (self.blocks / 4).clamp(1, BLOCKS_A_THREAD * threads);
        // Numbered samples use the seed's streams from the other end.
        let stream = count::streams(seed);
        let block = |number: u64| -> Vec<Grid> {
            let mut rng = stream(u64::MAX - number);
            (0..ATTEMPTS_A_BLOCK).filter_map(|_| self.cross.attempt(&mut rng)).collect()
        };
        let blocks: Vec<_> =
            (self.blocks..self.blocks + count).into_par_iter().map(block).collect();
        let mut grids = Vec::new();
        for accepted in blocks {
            self.blocks += 1;
            self.allowance += accepted.len() as f64 * NUMBERED_SAMPLE_COST;
            self.allowance -= f64::from(ATTEMPTS_A_BLOCK) * Cross::ATTEMPT_COST;
            grids.extend(accepted);
            if self.is_over() {
                break;
            }
        }
        grids
    }

    fn is_over(&self) -> bool {
        self.allowance < 0.0
    }
}

impl Samples {
    pub(crate) fn new(puzzle: Puzzle, seed: u64) -> Samples {
        Samples::from_source(puzzle.into(), SampleSource::Unplanned, seed)
    }

    pub(crate) fn of_draws(variant: Variant, draws: Box<dyn Draws>, seed: u64) -> Samples {
        Samples::from_source(variant, SampleSource::Other(draws), seed)
    }

    fn from_source(variant: Variant, source: SampleSource, seed: u64) -> Samples {
        Samples { variant, seed, source, drawn: 0, waiting: VecDeque::new() }
    }

    /// The next samples of the stream, with progress reports that can cancel the call: at most
    /// `most`, and none only if `most` is 0 or there is no solution.
    ///
    /// A batch can cost up to one count however small it is, so ask for all that you still want.
    /// A cancelled call loses no sample.
    pub fn next_batch_with(
        &mut self,
        most: usize,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<Grid>, Cancelled> {
        let wanted = most.min(LARGEST_BATCH);
        self.fill(wanted, wanted, Watcher(&progress))?;
        Ok(self.waiting.drain(..wanted.min(self.waiting.len())).collect())
    }

    /// Draws until `wanted` samples are waiting, if there is a solution. Where a pass over the
    /// solutions is needed, it draws until `worth_a_pass` are.
    fn fill(
        &mut self,
        wanted: usize,
        worth_a_pass: usize,
        watcher: Watcher<'_>,
    ) -> Result<(), Cancelled> {
        while self.waiting.len() < wanted {
            let numbers_up_to =
                |size: usize| self.drawn..self.drawn + (size - self.waiting.len()) as u64;
            let grids = match &mut self.source {
                SampleSource::Unplanned => {
                    let puzzle = self.variant.without_rules();
                    let plan = NumberingPlan::quickest(puzzle);
                    let rejection = Rejection::new(puzzle, &plan);
                    self.source = SampleSource::Planned(Box::new(plan), rejection.map(Box::new));
                    continue;
                }
                SampleSource::Planned(_, Some(rejection)) if !rejection.is_over() => {
                    watcher.report(self.waiting.len() as f64, Some(wanted as f64))?;
                    rejection.draw(self.seed)
                }
                SampleSource::Planned(plan, _) => {
                    self.source = SampleSource::Numbered(plan.run(watcher)?);
                    continue;
                }
                SampleSource::Numbered(numbering) => {
                    let size =
                        if matches!(numbering, Numbering::List(_)) { wanted } else { worth_a_pass };
                    match numbering.grids(self.seed, numbers_up_to(size), watcher)? {
                        none if none.is_empty() => break,
                        grids => grids,
                    }
                }
                SampleSource::Other(draws) => {
                    let size = if draws.costs_a_pass() { worth_a_pass } else { wanted };
                    match draws.grids(self.seed, numbers_up_to(size), watcher)? {
                        none if none.is_empty() => break,
                        grids => grids,
                    }
                }
            };
            debug_assert!(grids.iter().all(|grid| self.variant.is_solved_by(grid)));
            self.drawn += grids.len() as u64;
            self.waiting.extend(grids);
        }
        Ok(())
    }
}

impl Iterator for Samples {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        let grown = GROWTH * self.drawn.min(LARGEST_BATCH as u64) as usize;
        unwatched(|watcher| self.fill(1, grown.clamp(FIRST_BATCH, LARGEST_BATCH), watcher));
        self.waiting.pop_front()
    }
}

impl FusedIterator for Samples {}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut samples = f.debug_struct("Samples");
        samples.field("puzzle", &self.variant).field("seed", &self.seed).finish_non_exhaustive()
    }
}
