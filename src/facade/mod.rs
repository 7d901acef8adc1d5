//! The public calls, one file a job. Each is a line or two that calls an engine.

pub mod counting;
pub mod explaining;
pub mod generating;
pub mod hinting;
pub mod indexing;
pub mod listing;
pub mod playing;
pub mod rating;
pub mod solving;
pub mod symmetry;
mod variants;
