//! Hundreds of removals at once, each in one bit of every vector.
//!
//! A removal's questions are many and easy, and need only a yes or a no. So this search is leaner
//! than the solver's: a *lane* is a single bit, and even guessing and backtracking are done to all
//! lanes together. The few questions that take long go to the solver.
//!
//! - `boards`: the state, and how a question is put.
//! - `sweep`: what is deduced, digit by digit.
//! - `search`: guessing, backtracking and the answers.
//! - `glance`: the answers that need no search.
//! - `lane`, `lanes`: putting one removal's questions, and keeping every lane busy.

mod boards;
mod glance;
mod lane;
mod lanes;
mod search;
mod sweep;

pub(super) use lanes::finish;
