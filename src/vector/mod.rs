//! The vector layer: every intrinsic of the crate, and the one dispatcher that chooses among them.
//!
//! A [`Kernel`] is written once against views of a vector. [`Cpu::run`] compiles it for each
//! instruction set, and runs the one that suits the processor.
//!
//! | Module | Holds |
//! |---|---|
//! | `words` | A vector as 32-bit words, for the solver |
//! | `twice` | Two such vectors as one, for solving a batch |
//! | `two_bands` | Eight such words as the rows of two bands, for the chain |
//! | `products` | A vector as sums of products of bytes, for the count |
//! | `blocks` | A vector as 128-bit sets, for the sieve |
//! | `kernel`, `cpu` | Work for any instruction set, and the dispatcher |
//! | `packed` | Arrays that the compiler vectorises by itself |
//! | `portable` | The views in plain Rust: the reference |
//! | `narrow` | The views on the 128-bit register of `sse4`, `neon` or `simd128` |
//! | `avx2`, `avx512` | The views on wider registers |
//!
//! # Safety
//!
//! A back end's types cannot be named outside this folder. Only the dispatcher hands them to a
//! kernel, and only for a [`Cpu`], which proves that the processor has their instructions. That is
//! the safety argument for every intrinsic here; those that touch memory add their own.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[macro_use]
mod macros;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod blocks;
mod cpu;
mod kernel;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
mod narrow;
#[cfg(target_arch = "aarch64")]
mod neon;
mod packed;
mod portable;
mod products;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse4;
#[cfg(test)]
mod tests;
mod twice;
mod two_bands;
mod words;

pub(crate) use blocks::Blocks;
pub(crate) use cpu::Cpu;
pub(crate) use kernel::{InstructionSet, Kernel};
pub(crate) use packed::Packed;
pub(crate) use products::{
    Column, DEPTH, LANES, Multiplication, Products, Rows, Sums, read_scalar,
};
pub(crate) use twice::Twice;
pub(crate) use two_bands::{RowWords, TwoBands};
pub(crate) use words::{MAX_LANES, Words};
