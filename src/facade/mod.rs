//! The public calls, one file a topic. Each hands its work to an engine.

pub mod counting;
mod explaining;
pub mod generating;
mod hinting;
mod indexing;
pub mod listing;
mod parsing;
mod playing;
pub mod rating;
pub mod solving;
pub mod symmetry;
mod variants;
