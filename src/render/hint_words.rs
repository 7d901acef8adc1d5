//! Hints in words.
