//! The ladder's proofs, in words, as scenes and as JSON.

mod json;
mod paragraph;
mod phrases;
mod summary;

pub use paragraph::Paragraph;
pub use summary::{closing, opening, proof, why_forced, why_not, why_not_scene};
