//! A variant's solutions as a numbered set: counted, indexed and sampled.
//!
//! Once the cells that its rules speak of are filled, a variant is a classic puzzle. So its count
//! is a sum of classic counts, one for each *filling* of those cells, and equivalent fillings have
//! one count. Where the classic counts would be small, visiting every solution is quicker.
//!
//! | Module | Holds |
//! |---|---|
//! | `pieces`, `mirrors` | Parts of a puzzle, each of which also stands for its relabellings or mirror images |
//! | `remainders` | The fillings, and the classic puzzle that each leaves |
//! | `enumeration`, `summing` | The two strategies: visiting solutions, and adding classic counts |
//! | `descent`, `plan` | Guessing the size of a search, and choosing a strategy by it |
//! | `total`, `by_candidate`, `estimate` | The counts |
//! | `order`, `sample` | The nth solution and its rank; uniform solutions |

mod by_candidate;
mod descent;
mod enumeration;
mod estimate;
mod mirrors;
mod order;
mod pieces;
mod plan;
mod remainders;
mod sample;
mod summing;
#[cfg(test)]
mod tests;
mod total;

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

pub(crate) use sample::samples;

use crate::board::Puzzle;
use crate::constraints::Network;
use crate::variant::Variant;

/// A variant that is ready to be counted, whole or with further cells given.
pub(crate) struct VariantCounter {
    variant: Variant,
    network: Network,
    /// The classic counts that are known, by canonical form.
    known: Mutex<HashMap<Puzzle, u128>>,
}

impl VariantCounter {
    pub fn new(variant: &Variant) -> VariantCounter {
        let network = Network::new(variant.rules());
        VariantCounter { variant: variant.clone(), network, known: Mutex::default() }
    }

    fn puzzle(&self) -> &Puzzle {
        self.variant.without_rules()
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("a panic has already ended the work")
}
