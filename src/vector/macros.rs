//! Shorthand for the back ends, whose types each wrap one register.

/// Methods that combine two vectors with one intrinsic.
macro_rules! binary {
    ($($method:ident: $intrinsic:ident),+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: see the top of `mod.rs`.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )+};
}

/// What differs between AVX2 and AVX-512 only in the intrinsics' names: the bitwise operators.
#[cfg(target_arch = "x86_64")]
macro_rules! wide_operators {
    ($vector:ident: $and:ident, $or:ident, $xor:ident) => {
        impl std::ops::BitAnd for $vector {
            type Output = Self;
            binary!(bitand: $and);
        }
        impl std::ops::BitOr for $vector {
            type Output = Self;
            binary!(bitor: $or);
        }
        impl std::ops::BitXor for $vector {
            type Output = Self;
            binary!(bitxor: $xor);
        }
        impl std::ops::Not for $vector {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(!0)
            }
        }
    };
}

/// Likewise, five methods of `Words`.
#[cfg(target_arch = "x86_64")]
macro_rules! wide_words {
    ($splat:ident, $load:ident, $store:ident, $up:ident, $down:ident) => {
        #[inline(always)]
        fn splat(word: u32) -> Self {
            // SAFETY: see the top of `mod.rs`.
            Self(unsafe { $splat(word as i32) })
        }
        #[inline(always)]
        fn load(words: &WordArray) -> Self {
            // SAFETY: the array is 64 bytes, aligned to 64.
            Self(unsafe { $load(words.0.as_ptr().cast()) })
        }
        #[inline(always)]
        fn store(self, words: &mut WordArray) {
            // SAFETY: the array is 64 bytes, aligned to 64.
            unsafe { $store(words.0.as_mut_ptr().cast(), self.0) }
        }
        #[inline(always)]
        fn up(self, bits: u32) -> Self {
            // SAFETY: see the top of `mod.rs`.
            Self(unsafe { $up(self.0, Self::splat(bits).0) })
        }
        #[inline(always)]
        fn down(self, bits: u32) -> Self {
            // SAFETY: see the top of `mod.rs`.
            Self(unsafe { $down(self.0, Self::splat(bits).0) })
        }
    };
}
