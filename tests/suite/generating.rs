//! Making and minimising puzzles.
