//! A count and the work that it took.

/// The solutions found, and the work in the units of the method that found them.
#[derive(Clone, Copy, Default)]
pub struct Counted {
    pub solutions: u128,
    pub resumes: u64,
    pub terms: u64,
    pub branches: u64,
}
