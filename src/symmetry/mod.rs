//! Symmetries, the canonical form, and counts up to symmetry.
