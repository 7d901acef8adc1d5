//! Checking attempts.
