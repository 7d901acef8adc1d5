//! The `canon` benchmark.

fn main() {}
