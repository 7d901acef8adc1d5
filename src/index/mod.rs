//! The solutions as a numbered set: used without being listed.
//!
//! | Module | Holds |
//! |---|---|
//! | `twins` | The digits that a puzzle does not tell apart |
//! | `shading` | What counting shows of marks such as odd and even |
//! | `candidates` | Which candidates occur in some solution, and in how many |
//! | `order`, `stretch` | The nth solution and its rank; a stretch of the list |
//! | `sample`, `sampler` | Uniform solutions: as a stream, and by number |

mod candidates;
mod order;
mod sample;
mod sampler;
mod shading;
mod stretch;
mod twins;

pub use candidates::CandidateCounts;
pub(crate) use candidates::{candidate_counts, candidates};
pub(crate) use order::{nth, rank};
pub(crate) use sample::Draws;
pub use sample::Samples;
pub(crate) use sampler::Sampler;
pub(crate) use stretch::{Numbered, Stretch};
pub(crate) use twins::twins;
