//! Loose pencil marks.
