//! Counting by one band sum: all of it, a shard of it, or until a limit is certain.

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use super::bands::{Plan, Sum};
use super::counted::Counted;
use super::shard::Shard;
use super::stage::stage;
use crate::progress::{Cancelled, Watcher};
use crate::vector::Cpu;

/// A sum with a limit starts with this many choices.
const FIRST_PART: u64 = 1024;
/// Each later part is this many times all those before it.
const GROWTH: u64 = 8;

pub fn by_bands(
    plan: Plan,
    limit: u128,
    shard: Option<&Shard>,
    watcher: Watcher<'_>,
) -> Result<Counted, Cancelled> {
    let sum = Sum::new(Cpu::best(), plan);
    let part = shard.map_or(0..sum.choices(), |shard| shard.part_of(sum.choices()));
    let (solutions, choices) = match limit {
        u128::MAX => (sum.count(part.clone(), watcher)?, part.end - part.start),
        _ => sum_up_to(&sum, part, limit, watcher)?,
    };
    Ok(Counted {
        solutions,
        resumes: 0,
        terms: choices * sum.terms_a_choice(),
        branches: sum.branch_count() as u64,
    })
}

/// No term is negative, so the limit is certain once any part of the sum reaches it. The parts
/// start small and grow. Also gives the number of choices in the parts begun.
fn sum_up_to(
    sum: &Sum,
    all: Range<u64>,
    limit: u128,
    watcher: Watcher<'_>,
) -> Result<(u128, u64), Cancelled> {
    let choices = all.end - all.start;
    let found = Mutex::new(0);
    let found = || found.lock().expect("a panic has already ended the sum");
    let mut done = 0;
    while *found() < limit && done < choices {
        let next = choices.min(FIRST_PART + GROWTH * done);
        let stage = stage(watcher, done as f64..next as f64, choices as f64);
        let report = |progress| {
            stage(progress)?;
            if *found() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let summed = sum.map(
            all.start + done..all.start + next,
            |_| true,
            Watcher(&report),
            |terms| {
                let solutions = terms.solutions();
                *found() += solutions;
            },
        );
        if summed.is_err() && *found() < limit {
            return Err(Cancelled);
        }
        done = next;
    }
    Ok((limit.min(*found()), done))
}
