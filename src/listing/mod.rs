//! Sudoku's solutions, listed by the chain.
