//! The choice of instruction set, made once at run time.

use std::sync::LazyLock;

/// The tiers of vector code, slowest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Tier {
    Portable,
    /// AVX2 with BMI1, BMI2, LZCNT and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// All of the above, and AVX-512 F, BW, DQ and VL.
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// A tier that this processor runs. Only detection makes one, so holding it is the proof that a
/// kernel needs before it calls code built for that tier.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Cpu(Tier);

impl Cpu {
    /// The fastest tier here. Building with `CELLDANCE_TIER=avx2` or `portable` caps it, so that
    /// one machine can benchmark every path.
    #[inline]
    pub fn best() -> Cpu {
        static BEST: LazyLock<Cpu> = LazyLock::new(|| {
            let tiers = Cpu::available();
            let cap = tiers.iter().find(|cpu| Some(cpu.name()) == option_env!("CELLDANCE_TIER"));
            *cap.unwrap_or(&tiers[tiers.len() - 1])
        });
        *BEST
    }

    /// Every tier that this processor runs, slowest first.
    pub fn available() -> Vec<Cpu> {
        let tiers = [
            (Tier::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Tier::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Tier::Avx512, x86::has_avx2() && x86::has_avx512()),
        ];
        tiers.into_iter().filter(|&(_, runs)| runs).map(|(tier, _)| Cpu(tier)).collect()
    }

    #[inline]
    pub fn tier(self) -> Tier {
        self.0
    }

    /// Whether this is the AVX-512 tier on a processor that also has its byte dot product.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub fn has_vnni(self) -> bool {
        self.0 == Tier::Avx512 && is_x86_feature_detected!("avx512vnni")
    }

    /// Whether it has that dot product and 48 KB of first-level cache. The processors that also
    /// have AVX-VNNI do: Sapphire Rapids, Zen 5 and their successors.
    #[inline]
    pub fn has_wide_vnni(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        return self.has_vnni() && is_x86_feature_detected!("avxvnni");
        #[cfg(not(target_arch = "x86_64"))]
        false
    }

    /// Runs plain loops, which the compiler may vectorise for this tier. That reaches only inlined
    /// code, so mark the closure `#[inline(always)]`.
    #[inline]
    #[allow(unsafe_code)]
    pub fn vectorised<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
        fn avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        match self.0 {
            Tier::Portable => work(),
            // SAFETY: a `Cpu` of this tier exists only where these features were detected.
            #[cfg(target_arch = "x86_64")]
            Tier::Avx2 => unsafe { avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Tier::Avx512 => unsafe { avx512(work) },
        }
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Tier::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Tier::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Tier::Avx512 => "avx512",
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    macro_rules! has {
        ($($feature:tt),+) => { $(is_x86_feature_detected!($feature))&&+ };
    }

    pub fn has_avx2() -> bool {
        has!("avx2", "bmi1", "bmi2", "lzcnt", "popcnt")
    }

    pub fn has_avx512() -> bool {
        has!("avx512f", "avx512bw", "avx512dq", "avx512vl")
    }
}
