//! Grids, words and pictures.
