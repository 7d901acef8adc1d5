//! Numbers as people type them.

use std::num::NonZeroUsize;

use celldance::{BigUint, SeRating, Shard};
use num_traits::ToPrimitive;
use rand::rngs::SysRng;
use rand::{Rng, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;

/// Far beyond any count of grids, and small enough to expand at once.
const MAX_EXPONENT: u32 = 10_000;
const MAX_THREADS: usize = 1024;

/// Reads `1000000`, `1_000_000`, `1,000,000` or `1e6`, of any size.
pub fn whole(text: &str) -> Result<BigUint, String> {
    let malformed = || "expected a whole number, such as 1000000, 1,000,000 or 1e6".to_owned();
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());

    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent = exponent.strip_prefix('+').unwrap_or(exponent);
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    // Commas must mark thousands, so that a decimal comma is never misread. For the same reason
    // a point needs an exponent: 1.000 is a thousand in much of the world.
    let in_thousands = integer.split(',').skip(1).all(|group| group.len() == 3);
    let bare_point = mantissa == text && text.contains('.');
    let mut parts = integer.split([',', '_']).chain([fraction, exponent]);
    if !in_thousands || bare_point || !parts.all(is_digits) {
        return Err(malformed());
    }
    let exponent = exponent.parse().ok().filter(|&exponent: &u32| exponent <= MAX_EXPONENT);
    let exponent = exponent.ok_or(format!("the exponent is over {MAX_EXPONENT}"))?;
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.checked_sub(fraction.len() as u32).ok_or_else(malformed)?;
    let digits = integer.replace([',', '_'], "") + fraction + &"0".repeat(zeros as usize);
    digits.parse().map_err(|_| malformed())
}

/// A number of things to do one by one. Past 2^64 it makes no difference, so it stops there.
pub fn amount(text: &str) -> Result<u64, String> {
    Ok(whole(text)?.to_u64().unwrap_or(u64::MAX))
}

/// The nearest float, for shares and progress.
pub fn as_float(number: &BigUint) -> f64 {
    number.to_f64().unwrap_or(f64::INFINITY)
}

/// Reads `K/N`.
pub fn shard(text: &str) -> Result<Shard, String> {
    let (k, n) = text.split_once('/').ok_or("expected K/N, such as 3/100")?;
    Shard::new(whole(k)?, whole(n)?).ok_or("K must be from 1 to N".into())
}

/// Reads a rating, with its tenths or without: `7.4` or `9`.
pub fn rating(text: &str) -> Option<SeRating> {
    text.parse().or_else(|_| format!("{text}.0").parse()).ok()
}

/// Reads a seed of any size. One that passes 64 bits is hashed into them.
pub fn seed(text: &str) -> Result<u64, String> {
    let seed = whole(text)?;
    let mix = |mixed: u64, word: u64| ChaCha8Rng::seed_from_u64(mixed ^ word).next_u64();
    Ok(seed.to_u64().unwrap_or_else(|| seed.iter_u64_digits().fold(0, mix)))
}

/// A seed that differs from run to run.
pub fn fresh_seed() -> u64 {
    SysRng.try_next_u64().expect("the system has random numbers")
}

/// A thread count.
pub fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = whole(text)?.to_usize().filter(|&threads| threads <= MAX_THREADS);
    threads.and_then(NonZeroUsize::new).ok_or(format!("expected 1 to {MAX_THREADS} threads"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million_is_read() {
        for text in ["1000000", "1_000_000", "1,000,000", "1e6", "1E+6", "0.10e7", "1,000e3"] {
            assert_eq!(amount(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(whole("6.5e30").unwrap().to_string(), format!("65{}", "0".repeat(29)));
    }

    #[test]
    fn doubtful_numbers_are_refused() {
        for text in ["", "-1", "1,5", "1.000", "1.25e1", "1e", "e3", "1__0", "1e-2", "1e99999999"] {
            assert!(whole(text).is_err(), "{text}");
        }
    }
}
