//! The sum of many outer products of public scalars, which is most of verifying a batch on a large ring.
//!
//! Each cell of the sum is an inner product over the batch. In limbs of 28 bits that needs no carry and
//! no reduction until its end, and the compiler can use vector lanes.

use curve25519_dalek::Scalar;

const LIMBS: usize = 9;
const LIMB_BITS: usize = 28;
/// So many products of scalars sum to less than 2^512, and of limbs to less than 2^64.
const RUN: usize = 128;
/// Below this, splitting and reducing cost more than they save.
const SHORTEST_RUN: usize = 3;

/// One place of each vector in a run, limb by limb.
type Lanes = [Vec<u32>; LIMBS];

/// Adds a_i b_j, for each pair (a, b), to the cells in the order of i and then j. All pairs have one shape.
pub fn add_outer_products(cells: &mut [Scalar], pairs: &[[Vec<Scalar>; 2]]) {
    for run in pairs.chunks(RUN) {
        if run.len() < SHORTEST_RUN {
            for [a, b] in run {
                let products = a.iter().flat_map(|a| b.iter().map(move |b| a * b));
                cells.iter_mut().zip(products).for_each(|(cell, product)| *cell += product);
            }
        } else {
            let (a, b) = (lanes(run.iter().map(|[a, _]| a)), lanes(run.iter().map(|[_, b]| b)));
            let sums = a.iter().flat_map(|a| b.iter().map(|b| inner_product(a, b)));
            cells.iter_mut().zip(sums).for_each(|(cell, sum)| *cell += sum);
        }
    }
}

fn lanes<'a>(vectors: impl Iterator<Item = &'a Vec<Scalar>>) -> Vec<Lanes> {
    let mut places: Vec<Lanes> = Vec::new();
    for vector in vectors {
        places.resize_with(vector.len(), Lanes::default);
        for (place, scalar) in places.iter_mut().zip(vector) {
            place.iter_mut().zip(limbs(scalar)).for_each(|(lane, limb)| lane.push(limb));
        }
    }
    places
}

/// The last limb also has bit 252, so it is at most 2^28.
fn limbs(scalar: &Scalar) -> [u32; LIMBS] {
    std::array::from_fn(|limb| {
        let (bit, width) = (limb * LIMB_BITS, LIMB_BITS + usize::from(limb == LIMBS - 1));
        let bytes = scalar.as_bytes().iter().skip(bit / 8).take(4);
        bytes.rfold(0, |word, byte| word << 8 | u32::from(*byte)) >> (bit % 8) & ((1 << width) - 1)
    })
}

fn inner_product(a: &Lanes, b: &Lanes) -> Scalar {
    let mut columns = [0u128; 2 * LIMBS + 2];
    for (shift, a) in a.iter().enumerate() {
        for (column, b) in columns.iter_mut().skip(shift).zip(b) {
            *column += u128::from(a.iter().zip(b).map(|(a, b)| u64::from(*a) * u64::from(*b)).sum::<u64>());
        }
    }
    // Two limbs are seven bytes.
    let (mut wide, mut carry) = ([0; 64], 0);
    for (bytes, [low, high]) in wide.chunks_mut(7).zip(columns.as_chunks().0) {
        carry += low + (high << LIMB_BITS);
        bytes.iter_mut().zip(carry.to_le_bytes()).for_each(|(byte, value)| *byte = value);
        carry >>= 2 * LIMB_BITS;
    }
    Scalar::from_bytes_mod_order_wide(&wide)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha20Rng;

    use super::*;

    #[test]
    fn the_sum_agrees_with_the_stock_arithmetic() {
        let rng = &mut ChaCha20Rng::seed_from_u64(0);
        let all_ones =
            Scalar::from_bytes_mod_order(std::array::from_fn(|at| if at < 31 { 0xff } else { 0x0f }));
        for count in [0, 1, 2, 3, RUN - 1, RUN, RUN + 1, 3 * RUN + 5] {
            let mut vector = |more: usize| {
                let edges = [Scalar::ZERO, -Scalar::ONE, all_ones];
                edges.into_iter().chain((0..more).map(|_| Scalar::random(rng))).collect::<Vec<_>>()
            };
            let pairs: Vec<_> = (0..count).map(|_| [vector(1), vector(2)]).collect();
            let mut cells = [Scalar::ONE; 4 * 5];
            add_outer_products(&mut cells, &pairs);
            for (at, cell) in cells.into_iter().enumerate() {
                assert_eq!(cell - Scalar::ONE, pairs.iter().map(|[a, b]| a[at / 5] * b[at % 5]).sum());
            }
        }
    }
}
