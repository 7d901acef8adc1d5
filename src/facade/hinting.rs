//! Hints and the familiar rating.
