//! 128-bit registers on 64-bit Arm.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};

use super::kernel::{InstructionSet, Kernel};
use super::narrow::{self, Narrow, Pair, Register};
use super::products::Multiplication;
use super::twice::Twice;

pub fn is_detected() -> bool {
    cfg!(target_endian = "little") && is_aarch64_feature_detected!("neon")
}

#[target_feature(enable = "neon")]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Neon<false>>()
}

/// `HAS_DOT` tells whether the processor has the dot product, as nearly all since 2018 do.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon<const HAS_DOT: bool>(uint32x4_t);

impl InstructionSet for Neon<false> {
    type Words = Narrow<Self>;
    type TwoBands = Twice<Narrow<Self>>;
    type Blocks = Narrow<Self>;

    #[inline(always)]
    fn multiply(work: impl Multiplication) {
        #[target_feature(enable = "neon,dotprod")]
        fn with_dot(work: impl Multiplication) {
            work.run::<Pair<Neon<true>>>();
        }

        if is_aarch64_feature_detected!("dotprod") {
            // SAFETY: the instruction has just been detected.
            unsafe { with_dot(work) }
        } else {
            work.run::<Pair<Self>>();
        }
    }

    #[inline(always)]
    fn look_up(table: [u8; 16], places: [u8; 16]) -> [u8; 16] {
        narrow::look_up::<Self>(table, places)
    }
}

/// What `vdotq_u32` does, which stable Rust lacks.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn dot(mut sums: uint32x4_t, left: uint8x16_t, right: uint8x16_t) -> uint32x4_t {
    // SAFETY: the instruction touches only these registers.
    unsafe {
        asm!(
            "udot {sums:v}.4s, {left:v}.16b, {right:v}.16b",
            sums = inout(vreg) sums,
            left = in(vreg) left,
            right = in(vreg) right,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

// SAFETY: a `uint32x4_t` is 16 plain bytes, and `is_detected` requires their order.
unsafe impl<const HAS_DOT: bool> Register for Neon<HAS_DOT> {
    binary!(and: vandq_u32, or: vorrq_u32, xor: veorq_u32, add: vaddq_u32, subtract: vsubq_u32);

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: see the top of `mod.rs`.
        Self(unsafe { vshlq_u32(self.0, vdupq_n_s32(bits as i32)) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: see the top of `mod.rs`.
        Self(unsafe { vshlq_u32(self.0, vdupq_n_s32(-(bits as i32))) })
    }

    #[inline(always)]
    fn equal_lanes(self, other: Self) -> u32 {
        let own_bit = [1, 2, 4, 8];
        // SAFETY: the array is one register.
        unsafe { vaddvq_u32(vandq_u32(vceqq_u32(self.0, other.0), vld1q_u32(own_bit.as_ptr()))) }
    }

    #[inline(always)]
    fn equal_whole(self, other: Self) -> Self {
        // SAFETY: see the top of `mod.rs`.
        unsafe {
            let halves = vceqq_u64(vreinterpretq_u64_u32(self.0), vreinterpretq_u64_u32(other.0));
            Self(vreinterpretq_u32_u64(vandq_u64(halves, vextq_u64::<1>(halves, halves))))
        }
    }

    #[inline(always)]
    fn top_bits(self, other: Self) -> u32 {
        let own_bit = [1, 2, 4, 8, 16, 32, 64, 128];
        // SAFETY: the array is one register.
        unsafe {
            let own_bit = vld1q_u16(own_bit.as_ptr());
            let low = vandq_u16(vcltzq_s16(vreinterpretq_s16_u32(self.0)), own_bit);
            let high = vandq_u16(vcltzq_s16(vreinterpretq_s16_u32(other.0)), own_bit);
            vaddvq_u16(vsliq_n_u16::<8>(low, high)).into()
        }
    }

    #[inline(always)]
    fn shuffle(self, places: Self) -> Self {
        // SAFETY: see the top of `mod.rs`.
        unsafe {
            let bytes = vqtbl1q_u8(vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(places.0));
            Self(vreinterpretq_u32_u8(bytes))
        }
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        // SAFETY: see the top of `mod.rs`.
        unsafe {
            let both = vzipq_u8(vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(other.0));
            [Self(vreinterpretq_u32_u8(both.0)), Self(vreinterpretq_u32_u8(both.1))]
        }
    }

    #[inline(always)]
    fn multiply_add(self, left: Self, right: Self) -> Self {
        // SAFETY: see the top of `mod.rs`. Only `with_dot` hands out a register that `HAS_DOT`.
        unsafe {
            let (left, right) = (vreinterpretq_u8_u32(left.0), vreinterpretq_u8_u32(right.0));
            if HAS_DOT {
                return Self(dot(self.0, left, right));
            }
            let low = vmull_u8(vget_low_u8(left), vget_low_u8(right));
            Self(vpadalq_u16(self.0, vpaddq_u16(low, vmull_high_u8(left, right))))
        }
    }
}
