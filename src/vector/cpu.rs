//! The choice of instruction set, and the dispatcher.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use super::kernel::{InstructionSet, Kernel};
use super::portable::Portable;
use super::products::Multiplication;

/// Building with this variable set to a tier's name caps the choice, so that one machine can
/// benchmark every path.
const CAP: &str = match option_env!("CELLDANCE_TIER") {
    Some(name) => name,
    None => "",
};

const _: () = assert!(
    matches!(
        CAP.as_bytes(),
        b"" | b"portable" | b"sse4" | b"avx2" | b"avx512" | b"neon" | b"simd128"
    ),
    "CELLDANCE_TIER must be portable, sse4, avx2, avx512, neon or simd128"
);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Tier {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Sse4,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_feature = "simd128")]
    Simd128,
}

/// A tier of vector code that this processor runs. Only detection makes one, so holding it is the
/// proof that code built for that tier is safe to call.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Cpu(Tier);

#[cfg(test)]
thread_local! {
    /// What [`Cpu::best`] answers on this thread instead.
    static CHOSEN: std::cell::Cell<Option<Cpu>> = const { std::cell::Cell::new(None) };
}

impl Cpu {
    /// The fastest tier here, up to the cap.
    #[inline]
    pub fn best() -> Cpu {
        static BEST: LazyLock<Cpu> = LazyLock::new(|| {
            let tiers = Cpu::available();
            let cap = tiers.iter().find(|cpu| cpu.name() == CAP);
            *cap.unwrap_or(&tiers[tiers.len() - 1])
        });
        #[cfg(test)]
        if let Some(cpu) = CHOSEN.get() {
            return cpu;
        }
        *BEST
    }

    /// Makes this tier the best on the calling thread.
    #[cfg(test)]
    pub fn choose(self) {
        CHOSEN.set(Some(self));
    }

    /// Every tier that this processor runs, slowest first.
    pub fn available() -> Vec<Cpu> {
        let tiers = [
            (Tier::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Tier::Sse4, super::sse4::is_detected()),
            #[cfg(target_arch = "x86_64")]
            (Tier::Avx2, super::avx2::is_detected()),
            #[cfg(target_arch = "x86_64")]
            (Tier::Avx512, super::avx512::is_detected()),
            #[cfg(target_arch = "aarch64")]
            (Tier::Neon, super::neon::is_detected()),
            // An engine without these instructions refuses the whole module.
            #[cfg(target_feature = "simd128")]
            (Tier::Simd128, true),
        ];
        tiers.into_iter().filter(|&(_, runs)| runs).map(|(tier, _)| Cpu(tier)).collect()
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Tier::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Tier::Sse4 => "sse4",
            #[cfg(target_arch = "x86_64")]
            Tier::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Tier::Avx512 => "avx512",
            #[cfg(target_arch = "aarch64")]
            Tier::Neon => "neon",
            #[cfg(target_feature = "simd128")]
            Tier::Simd128 => "simd128",
        }
    }

    /// Runs `kernel` on this tier's vectors.
    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Tier::Portable => kernel.run::<Portable>(),
            // SAFETY: a `Cpu` of this tier exists only where its instructions were detected.
            #[cfg(target_arch = "x86_64")]
            Tier::Sse4 => unsafe { super::sse4::run(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Tier::Avx2 => unsafe { super::avx2::run(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Tier::Avx512 => unsafe { super::avx512::run(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Tier::Neon => unsafe { super::neon::run(kernel) },
            #[cfg(target_feature = "simd128")]
            Tier::Simd128 => super::simd128::run(kernel),
        }
    }

    /// Runs plain loops, which the compiler may vectorise for this tier. That reaches only inlined
    /// code, so mark the closure `#[inline(always)]`.
    #[inline]
    pub fn vectorised<T>(self, work: impl FnOnce() -> T) -> T {
        struct Loops<F>(F);

        impl<T, F: FnOnce() -> T> Kernel for Loops<F> {
            type Output = T;

            #[inline(always)]
            fn run<I: InstructionSet>(self) -> T {
                self.0()
            }
        }
        self.run(Loops(work))
    }

    /// Runs `work` with this tier's products.
    #[inline]
    pub fn multiply(self, work: impl Multiplication) {
        struct Multiply<M>(M);

        impl<M: Multiplication> Kernel for Multiply<M> {
            type Output = ();

            #[inline(always)]
            fn run<I: InstructionSet>(self) {
                I::multiply(self.0);
            }
        }
        self.run(Multiply(work));
    }

    /// Whether this tier has products of two columns at once, and a first-level cache of 48 KB to
    /// feed them.
    #[inline]
    pub fn has_double_products(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        return self.0 == Tier::Avx512 && super::avx512::has_double_products();
        #[cfg(not(target_arch = "x86_64"))]
        false
    }
}
