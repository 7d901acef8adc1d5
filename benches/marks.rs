//! The `marks` benchmark.

fn main() {}
