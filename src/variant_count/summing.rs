//! Counting as a sum of classic counts, one for each filling of the ruled cells.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, MutexGuard};

use super::VariantCounter;
use super::handover::{Handover, MOST_TERMS, Terms};
use super::pieces::{Piece, part, shuffled};
use crate::board::Puzzle;
use crate::count::{self, Request, Shard};
use crate::progress::{Cancelled, Watcher};

/// With fewer terms than this for each shard, every term is sharded instead.
const TERMS_A_SHARD: u64 = 32;

impl VariantCounter {
    /// The weighted count of some pieces, or at least the limit. Progress is reported in fillings,
    /// of which there are about `expected`.
    pub(super) fn sum(
        &self,
        handover: Handover,
        pieces: &[Piece],
        request: &Request,
        expected: f64,
        watcher: Watcher<'_>,
    ) -> Result<u128, Cancelled> {
        let limit = request.limit.unwrap_or(u128::MAX);
        let mut walk = Terms::new(&self.network, handover, pieces);
        let (mut total, mut counted) = (0, 0.0);
        loop {
            // The terms are kept in order, so that every machine gives a shard the same ones.
            let (mut terms, mut met) = (BTreeMap::new(), counted);
            let walking = count::stage(watcher, counted..counted, expected.max(counted));
            while terms.len() < MOST_TERMS
                && let Some((term, weight)) = walk.next(Watcher(&walking))?
            {
                *terms.entry(term.form).or_default() += u128::from(weight);
                met += 1.0;
            }
            let is_last = terms.len() < MOST_TERMS;
            let counting =
                count::stage(watcher, counted..met, if is_last { met } else { expected.max(met) });
            let rest = Request { limit: Some(limit - total), ..request.clone() };
            total += self.add_up(terms, &rest, Watcher(&counting))?;
            counted = met;
            if is_last || total >= limit {
                return Ok(total);
            }
        }
    }

    /// Counts the terms, or one shard of them, on every thread.
    fn add_up(
        &self,
        terms: BTreeMap<Puzzle, u128>,
        request: &Request,
        watcher: Watcher<'_>,
    ) -> Result<u128, Cancelled> {
        let terms = shuffled(Vec::from_iter(terms));
        let (terms, shard) = match &request.shard {
            Some(shard) if !shard.has_at_most(terms.len() as u64 / TERMS_A_SHARD) => {
                (&terms[..], Some(shard))
            }
            Some(shard) => (part(&terms, shard), None),
            None => (&terms[..], None),
        };
        let total = Mutex::new(0);
        let total = || total.lock().expect("a panic has already ended the count");
        count::for_each_part(terms, watcher, |(form, weight), watcher| {
            if request.limit.is_none_or(|limit| *total() < limit) {
                let solutions = self.classic_count(form, shard, watcher)?;
                *total() += weight * solutions;
            }
            Ok(())
        })?;
        Ok(*total())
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
        if let Some(&known) = self.known().get(form) {
            return Ok(known);
        }
        let solutions = count::total(form, watcher)?;
        let mut known = self.known();
        if known.len() < MOST_TERMS {
            known.insert(*form, solutions);
        }
        Ok(solutions)
    }

    fn known(&self) -> MutexGuard<'_, HashMap<Puzzle, u128>> {
        self.known.lock().expect("a panic has already ended the count")
    }
}
