//! Work that is written once for every instruction set.

use super::blocks::Blocks;
use super::products::Multiplication;
use super::two_bands::TwoBands;
use super::words::Words;

/// The vectors of one back end.
pub trait InstructionSet {
    type Words: Words;
    type TwoBands: TwoBands;
    type Blocks: Blocks;

    /// Runs `work` with the best products that this processor has. Two processors with one
    /// instruction set may differ in whether they multiply and add bytes in one instruction.
    fn multiply(work: impl Multiplication);

    /// The bytes of `table` at `places`, each of which is under 16.
    fn look_up(table: [u8; 16], places: [u8; 16]) -> [u8; 16];
}

/// Work for [`Cpu::run`](super::Cpu::run).
pub trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, with all the vector code beneath it, since only inlined code
    /// is compiled for the instruction set.
    fn run<I: InstructionSet>(self) -> Self::Output;
}
