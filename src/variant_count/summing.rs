//! Counting as a sum of classic counts, one for each filling of the ruled cells.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::pieces::{Cutter, TwinClasses, part, shuffled};
use super::remainders::{Handover, MOST_REMAINDERS, Remainders};
use super::{VariantCounter, lock};
use crate::board::Puzzle;
use crate::count::{self, Request, Shard};
use crate::progress::{Cancelled, Watcher};

/// With fewer remainders than this for each shard, the count of each is sharded instead.
const REMAINDERS_A_SHARD: u64 = 32;

impl VariantCounter {
    /// The count of `puzzle`, or at least the limit. Progress is reported in fillings,
    /// of which there are about `expected`.
    pub(super) fn sum(
        &self,
        handover: Handover,
        puzzle: &Puzzle,
        twins: TwinClasses,
        request: &Request,
        expected: f64,
        watcher: Watcher<'_>,
    ) -> Result<u128, Cancelled> {
        let limit = request.limit.unwrap_or(u128::MAX);
        let mut walk = Remainders::new(&Cutter { network: &self.network, twins }, handover, puzzle);
        let (mut total, mut counted) = (0, 0.0);
        loop {
            // The remainders are kept in order, so that every machine gives a shard the same ones.
            let (mut remainders, mut met) = (BTreeMap::new(), counted);
            let walking = count::stage(watcher, counted..counted, expected.max(counted));
            while remainders.len() < MOST_REMAINDERS
                && let Some((remainder, weight)) = walk.next(Watcher(&walking))?
            {
                *remainders.entry(remainder.form).or_default() += u128::from(weight);
                met += 1.0;
            }
            let is_last = remainders.len() < MOST_REMAINDERS;
            let counting =
                count::stage(watcher, counted..met, if is_last { met } else { expected.max(met) });
            let rest = Request { limit: Some(limit - total), ..request.clone() };
            total += self.add_up(remainders, &rest, Watcher(&counting))?;
            counted = met;
            if is_last || total >= limit {
                return Ok(total);
            }
        }
    }

    /// Counts the remainders, or one shard of them, on every thread.
    fn add_up(
        &self,
        remainders: BTreeMap<Puzzle, u128>,
        request: &Request,
        watcher: Watcher<'_>,
    ) -> Result<u128, Cancelled> {
        let remainders = shuffled(Vec::from_iter(remainders));
        let (remainders, shard) = match &request.shard {
            Some(shard) if !shard.has_at_most(remainders.len() as u64 / REMAINDERS_A_SHARD) => {
                (&remainders[..], Some(shard))
            }
            shard => (part(&remainders, shard.as_ref()), None),
        };
        let total = Mutex::new(0);
        count::for_each_part(remainders, watcher, |(form, weight), watcher| {
            if request.limit.is_none_or(|limit| *lock(&total) < limit) {
                let solutions = self.classic_count(form, shard, watcher)?;
                *lock(&total) += weight * solutions;
            }
            Ok(())
        })?;
        Ok(*lock(&total))
    }

    fn classic_count(
        &self,
        form: &Puzzle,
        shard: Option<&Shard>,
        watcher: Watcher<'_>,
    ) -> Result<u128, Cancelled> {
        if shard.is_some() {
            let request = Request { shard: shard.cloned(), ..Request::default() };
            return Ok(count::count(form, &request, watcher)?.1.solutions);
        }
        if let Some(&known) = lock(&self.known).get(form) {
            return Ok(known);
        }
        let solutions = count::total(form, watcher)?;
        let mut known = lock(&self.known);
        if known.len() < MOST_REMAINDERS {
            known.insert(*form, solutions);
        }
        Ok(solutions)
    }
}
