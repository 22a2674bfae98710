//! Seeded mutations of encoded values.

use ostraka_crypto::encoding::Format;
use rand::{RngExt, seq::IndexedRandom};

use crate::Rng;

pub fn mutate(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    // Half the changes go to the front, where the numbers that steer the code are.
    let reach = if rng.random() { bytes.len() } else { bytes.len().min(64) };
    let at = rng.random_range(0..reach);
    match rng.random_range(0..8) {
        0 => bytes.truncate(at),
        1 => bytes.insert(at, rng.random()),
        2 => bytes[at..].iter_mut().take(8).for_each(|byte| *byte = 0xff),
        3 => bytes[at..].iter_mut().take(8).for_each(|byte| *byte = 0),
        4 => bytes[at] = bytes[at].wrapping_add(1),
        _ => bytes[at] ^= 1 << rng.random_range(0..8),
    }
    bytes
}

/// Returns the mutations that still decode.
pub fn mutations<T: Format>(samples: &[T], rounds: usize, rng: &mut Rng) -> Vec<T> {
    let mut attempt = || {
        let bytes = samples.choose(rng).unwrap_or_else(|| panic!("no {} to start from", T::NAME)).to_bytes();
        assert!(T::from_bytes(&bytes).is_ok());
        let mutated = mutate(&bytes, rng);
        T::from_bytes(&mutated).ok().inspect(|value| assert_eq!(value.to_bytes(), mutated, "{}", T::NAME))
    };
    (0..rounds).filter_map(|_| attempt()).collect()
}
