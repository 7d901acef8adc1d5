//! Making, finishing and minimising puzzles.
