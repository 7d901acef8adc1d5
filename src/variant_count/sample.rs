//! Exactly uniform solutions: by rejection where the rules are loose, and otherwise by index.
//!
//! Each sample has a random stream of its own, so it depends on the seed and its number alone.

use std::ops::Range;
use std::sync::Mutex;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::pieces::{Cutter, MOST_FOR_TWINS, Piece, TwinClasses};
use super::plan::{Assessment, CountPlan, Strategy};
use super::remainders::{Remainder, for_each_form};
use super::{VariantCounter, lock};
use crate::board::{Grid, Puzzle};
use crate::count::{self, Cross, Method, Request};
use crate::index::{Draws, Sampler, Samples};
use crate::progress::{Cancelled, Watcher};
use crate::variant::Variant;

/// Rejection and counting are compared as if so many samples were wanted.
const LIKELY_SAMPLES: f64 = 100.0;
/// The model nanoseconds of holding a classic grid against the rules, shared among the attempts.
const CHECK_COST: f64 = 150.0;
/// A piece with no more solutions is listed whole.
const SMALL: u128 = 1 << 15;
/// A larger one is cut into so many.
const PARTS: usize = 64;

pub(crate) fn samples(variant: &Variant, seed: u64) -> Samples {
    let sampler = VariantSampler { counter: VariantCounter::new(variant), method: None };
    Samples::of_draws(variant.clone(), Box::new(sampler), seed)
}

struct VariantSampler {
    counter: VariantCounter,
    /// Chosen at the first draw.
    method: Option<SamplingMethod>,
}

pub enum SamplingMethod {
    /// Among all the solutions, which are few.
    Among(Vec<Grid>),
    /// Classic grids are drawn until one keeps the rules.
    Rejection(Box<Cross>),
    /// An index is drawn below the total of these pieces' counts, and its solution is looked up.
    ByIndex(Box<CountPlan>, Vec<(Piece, u128)>),
}

/// What the indices of a batch have led to, each with the number of its sample.
#[derive(Default)]
struct Located {
    grids: Vec<(Grid, u64)>,
    /// Any solution of these will do, and is still to be drawn.
    remainders: Vec<(Remainder, u64)>,
}

impl Draws for VariantSampler {
    fn grids(
        &mut self,
        seed: u64,
        numbers: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        let method = match &mut self.method {
            Some(method) => method,
            none => none.insert(self.counter.sampling_method(watcher)?),
        };
        self.counter.draw(method, seed, numbers, watcher)
    }

    fn costs_a_pass(&self) -> bool {
        matches!(self.method, Some(SamplingMethod::ByIndex(..)))
    }
}

impl VariantCounter {
    fn sampling_method(&self, watcher: Watcher<'_>) -> Result<SamplingMethod, Cancelled> {
        let plan = match self.assess(self.puzzle(), Method::Auto, u128::MAX, watcher)? {
            Assessment::Few(grids) => return Ok(SamplingMethod::Among(grids)),
            Assessment::Many(plan) => plan,
        };
        if self.network.keeps_boxes
            && let Some(cross) = Cross::new(&plan.marks.to_puzzle())
        {
            let cost = cross.attempts_a_grid(plan.solutions) * (Cross::ATTEMPT_COST + CHECK_COST);
            if LIKELY_SAMPLES * cost < plan.cost {
                return Ok(SamplingMethod::Rejection(Box::new(cross)));
            }
        }
        let pieces = self.counted_pieces(&plan, self.puzzle(), plan.twins, watcher)?;
        Ok(SamplingMethod::ByIndex(plan, pieces))
    }

    pub(super) fn draw(
        &self,
        method: &SamplingMethod,
        seed: u64,
        numbers: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        let stream = count::streams(seed);
        match method {
            SamplingMethod::Among(grids) if grids.is_empty() => Ok(Vec::new()),
            SamplingMethod::Among(grids) => Ok(numbers
                .map(|number| grids[stream(number).random_range(0..grids.len())])
                .collect()),
            SamplingMethod::Rejection(cross) => {
                let draw = |number| self.by_rejection(cross, stream(number), watcher);
                numbers.into_par_iter().map(draw).collect()
            }
            SamplingMethod::ByIndex(plan, pieces) => {
                self.by_index(plan, pieces, seed, numbers, watcher)
            }
        }
    }

    fn by_rejection(
        &self,
        cross: &Cross,
        mut rng: ChaCha8Rng,
        watcher: Watcher<'_>,
    ) -> Result<Grid, Cancelled> {
        loop {
            watcher.report(0.0, None)?;
            let mut classic = (0..4096).filter_map(|_| cross.attempt(&mut rng));
            if let Some(grid) = classic.find(|&grid| self.network.start(&grid.into()).is_some()) {
                return Ok(grid);
            }
        }
    }

    fn by_index(
        &self,
        plan: &CountPlan,
        pieces: &[(Piece, u128)],
        seed: u64,
        numbers: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        let stream = count::streams(seed);
        let total = pieces.iter().map(|(piece, count)| piece.weighted(*count)).sum();
        let indices = numbers.map(|number| (stream(number).random_range(0..total), number));
        let located = Mutex::default();
        self.locate(plan, pieces, indices.collect(), &located, watcher)?;

        // These draws must be independent of the indices, so each kind has a seed of its own.
        let (classic_seed, twins_seed) = stream(u64::MAX).random();
        let remainders = std::mem::take(&mut lock(&located).remainders);
        for_each_form(remainders, watcher, |form, remainders, watcher| {
            let sampler = Sampler::new(form, watcher)?;
            for &(Remainder { symmetry, .. }, number) in remainders {
                let grid = sampler.grids(classic_seed, number..number + 1, watcher)?[0];
                let grid = symmetry.inverse().apply_to_grid(&grid);
                lock(&located).grids.push((grid, number));
            }
            Ok(())
        })?;
        let mut grids = std::mem::take(&mut lock(&located).grids);
        grids.sort_unstable_by_key(|&(_, number)| number);
        let stream = count::streams(twins_seed);
        let relabelled = |(grid, number)| plan.twins.shuffled(grid, &mut stream(number));
        Ok(grids.into_iter().map(relabelled).collect())
    }

    /// Pieces of `puzzle`, each with its own number of solutions.
    pub(super) fn counted_pieces(
        &self,
        plan: &CountPlan,
        puzzle: &Puzzle,
        twins: TwinClasses,
        watcher: Watcher<'_>,
    ) -> Result<Vec<(Piece, u128)>, Cancelled> {
        let cutter = Cutter { network: &self.network, twins };
        let pieces =
            cutter.cut_up(plan.strategy, vec![Piece::whole(puzzle)], PARTS, MOST_FOR_TWINS);
        let (no_twins, all) = (TwinClasses::none(), &Request::default());
        let counts = match plan.strategy {
            Strategy::Enumerate => self.enumerate(plan, &pieces, all, None, watcher)?,
            Strategy::Sum(handover) => {
                let sum =
                    |piece: &Piece| self.sum(handover, &piece.puzzle, no_twins, all, 0.0, watcher);
                pieces.iter().map(sum).collect::<Result<_, _>>()?
            }
        };
        Ok(pieces.into_iter().zip(counts).collect())
    }

    /// Follows some indices, each with the number of its sample, into the pieces that they fall in.
    fn locate(
        &self,
        plan: &CountPlan,
        pieces: &[(Piece, u128)],
        mut indices: Vec<(u128, u64)>,
        located: &Mutex<Located>,
        watcher: Watcher<'_>,
    ) -> Result<(), Cancelled> {
        indices.sort_unstable_by_key(|&(index, _)| std::cmp::Reverse(index));
        let (mut end, mut by_piece) = (0, Vec::new());
        for &(piece, count) in pieces {
            let start = end;
            end += piece.weighted(count);
            let own = std::iter::from_fn(|| indices.pop_if(|(index, _)| *index < end));
            let own = Vec::from_iter(own.map(|(index, number)| ((index - start) % count, number)));
            by_piece.extend((!own.is_empty()).then_some((piece.puzzle, count, own)));
        }
        by_piece.into_par_iter().try_for_each(|(puzzle, count, indices)| {
            let marks = self.network.start(&puzzle).expect("the piece has solutions");
            match plan.strategy {
                Strategy::Enumerate if count <= SMALL => {
                    let mut all =
                        plan.search.clone().find(&self.network, marks, u64::MAX, watcher)?;
                    // The order in which they are found depends on the processor.
                    all.sort_unstable();
                    let grids =
                        indices.iter().map(|&(index, number)| (all[index as usize], number));
                    lock(located).grids.extend(grids);
                }
                Strategy::Sum(handover)
                    if plan.strategy.to_fill(&self.network, &marks).is_empty() =>
                {
                    let remainder = handover.remainder(self.network.ruled(), &puzzle, &marks);
                    let remainders = indices.iter().map(|&(_, number)| (remainder, number));
                    lock(located).remainders.extend(remainders);
                }
                _ => {
                    let pieces =
                        self.counted_pieces(plan, &puzzle, TwinClasses::none(), watcher)?;
                    self.locate(plan, &pieces, indices, located, watcher)?;
                }
            }
            Ok(())
        })
    }
}
