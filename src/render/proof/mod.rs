//! The ladder's proofs, in words and as scenes.

mod paragraph;
mod phrases;
mod summary;

pub use paragraph::Paragraph;
pub use summary::{closing, opening, proof, why_forced, why_not, why_not_scene};
