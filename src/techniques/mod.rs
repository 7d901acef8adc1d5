//! The players' named techniques: hints, and the familiar rating.
