//! The techniques that are fixed patterns, not chains: one file a family.

pub mod aligned_pairs;
pub mod aligned_triples;
pub mod bug;
mod escape;
pub mod fish;
pub mod locked;
pub mod loops;
pub mod singles;
pub mod subsets;
pub mod wings;
