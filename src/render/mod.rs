//! Results as text, words and pictures.
