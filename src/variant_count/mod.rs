//! A variant's solutions as a numbered set: counted, indexed and sampled.
//!
//! Once the cells that its rules speak of are filled, a variant is a classic puzzle. So its count
//! is a sum of classic counts, one for each *filling* of those cells, and equivalent fillings have
//! one count. Where the classic counts would be small, visiting every solution is quicker.
//!
//! | Module | Holds |
//! |---|---|
//! | `pieces`, `mirrors` | Parts of a puzzle, each standing for others that are like it |
//! | `handover` | The fillings, and their classic puzzles |
//! | `enumeration`, `summing` | The two methods: visiting solutions, and adding classic counts |
//! | `descent`, `choice` | Guessing the size of a search, and choosing a method by it |
//! | `total`, `by_candidate`, `estimate` | The counts |
//! | `order`, `sample` | The nth solution and its rank; uniform solutions |

mod by_candidate;
mod choice;
mod descent;
mod enumeration;
mod estimate;
mod handover;
mod mirrors;
mod order;
mod pieces;
mod sample;
mod summing;
#[cfg(test)]
mod tests;
mod total;

use std::collections::HashMap;
use std::sync::Mutex;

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
