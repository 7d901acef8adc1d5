//! Random numbers that depend on a seed and a number alone.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// One of a seed's 2^64 independent streams.
pub fn stream(seed: u64, number: u64) -> ChaCha8Rng {
    streams(seed)(number)
}

/// [`stream`] for many numbers, with the seed expanded only once.
pub fn streams(seed: u64) -> impl Fn(u64) -> ChaCha8Rng + Sync {
    let key = ChaCha8Rng::seed_from_u64(seed).get_seed();
    move |number| {
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(number);
        rng
    }
}
