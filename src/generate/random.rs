//! A stream of random numbers for each piece of work, so that none depends on who does it.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// The stream of one try, or of one puzzle to be minimised.
pub(super) fn for_try(seed: u64, number: u64) -> ChaCha8Rng {
    stream(seed, 1, number)
}

/// The stream of one search for the fewest clues.
pub(super) fn for_search(seed: u64, number: u64) -> ChaCha8Rng {
    stream(seed, 2, number)
}

/// The stream of one grid under variant rules.
pub(super) fn for_grid(seed: u64, number: u64) -> ChaCha8Rng {
    stream(seed, 3, number)
}

/// The purpose is part of the key, so that no stream is one that the grids were drawn from.
fn stream(seed: u64, purpose: u8, number: u64) -> ChaCha8Rng {
    let mut key = [purpose; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut rng = ChaCha8Rng::from_seed(key);
    rng.set_stream(number);
    rng
}
