//! The named techniques.
