//! The library and the binary, tested from outside.

mod board;
mod checking;
mod commands;
mod counting;
mod explaining;
mod generating;
mod hinting;
mod indexing;
mod listing;
mod marks;
mod options;
mod reading;
mod rendering;
mod scaling;
mod solving;
mod support;
mod symmetry;
mod techniques;
mod variants;
mod watching;
