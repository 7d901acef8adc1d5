//! Making and checking puzzles.
