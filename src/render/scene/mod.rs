//! A step drawn on the board, as text or as SVG.

mod parts;
mod svg;
mod text;

pub use parts::Scene;
pub(super) use parts::{Arrow, Emphasis};
