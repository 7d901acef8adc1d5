//! Variant rules, held against their definitions.

mod commands;
mod counting;
mod definitions;
mod known;
mod random;
mod soak;
mod spelling;

use std::ops::ControlFlow;

use celldance::{Grid, Listing, Puzzle, Variant};

fn on_blank(rules: &str) -> Variant {
    Variant::new(Puzzle::BLANK, rules.parse().unwrap())
}

fn listed(listing: Listing) -> Vec<Grid> {
    let mut grids = Vec::new();
    listing.for_each_batch(|batch| {
        grids.extend_from_slice(batch);
        ControlFlow::Continue(())
    });
    grids
}
