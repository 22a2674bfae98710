//! A re-encryption shuffle of rows with its proof: Terelius and Wikström, "Proofs of Restricted
//! Shuffles".
//!
//! Output i re-encrypts input ψ(i). The prover commits to ψ by c_ψ(i) = r_ψ(i) G + H_i, is challenged
//! with a u_j for each input, and shows that it knows ũ_i = u_ψ(i) such that
//!
//! 1. Σ c_j - Σ H_i is a multiple of G: each row of the committed matrix sums to 1;
//! 2. the chain ĉ_i = r̂_i G + ũ_i ĉ_(i-1), from ĉ_0 = H_0, ends in a commitment to Π u_j;
//! 3. Σ u_j c_j commits to the ũ_i, so with 1 and 2 the matrix is a permutation;
//! 4. in every column, Σ ũ_i output_i re-encrypts Σ u_j input_j.
//!
//! Verifiers derive the generators H_i themselves: whoever knew their logarithms could swap ballots.
//! Arithmetic on secrets is constant time, but the order of memory accesses follows ψ.

use borsh::{BorshDeserialize, BorshSerialize};
use curve25519_dalek::{
    RistrettoPoint, Scalar,
    constants::RISTRETTO_BASEPOINT_POINT as G,
    ristretto::RistrettoBasepointTable,
    traits::{IsIdentity, MultiscalarMul, VartimeMultiscalarMul},
};
use rand::{CryptoRng, seq::SliceRandom};
use zeroize::Zeroizing;

use super::{Ciphertext, Row, SealingKey};
use crate::{
    Digest, NetworkId, Transcript,
    group::{Element, Exponent, weight},
};

/// Terms in one multi-scalar multiplication, which bounds its tables however many rows there are.
const CHUNK: usize = 4096;

/// One shuffle's place: no proof holds anywhere else.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub network: NetworkId,
    pub instance: Digest,
    pub shuffler: u16,
    pub key: &'a SealingKey,
    /// The ciphertexts in each row.
    pub width: usize,
    pub input: &'a [Row],
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Shuffle {
    pub output: Vec<Row>,
    /// c_j.
    permutation: Vec<Element>,
    commitments: Commitments,
    responses: Responses,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
struct Commitments {
    /// ĉ_i, and the first message for its link of the chain.
    chain: Vec<[Element; 2]>,
    /// For the claims 1 to 3.
    matrix: [Element; 3],
    /// For claim 4.
    columns: Vec<Ciphertext>,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
struct Responses {
    /// For r̂_i and ũ_i.
    chain: Vec<[Exponent; 2]>,
    matrix: [Exponent; 3],
    columns: Vec<Exponent>,
}

impl Shuffle {
    /// The encoded length of any shuffle of so many rows of this width.
    pub fn encoded_bytes(rows: usize, width: usize) -> usize {
        rows * (4 + 64 * width + 5 * 32) + 3 * 32 * width + 6 * 32 + 6 * 4
    }

    /// Reads only the output of an encoded shuffle, which comes first.
    pub fn output_of(mut encoded: &[u8]) -> Option<Vec<Row>> {
        Vec::deserialize(&mut encoded).ok()
    }
}

impl Step<'_> {
    /// None if a row is not of the step's width.
    pub fn shuffle(&self, rng: &mut impl CryptoRng) -> Option<Shuffle> {
        let mut order = Zeroizing::new((0..self.input.len()).collect::<Vec<_>>());
        order.shuffle(rng);
        let blinds: Vec<_> = order.iter().map(|_| secrets(self.width, rng)).collect();
        let reencrypt = |(from, blinds): (&usize, &Zeroizing<Vec<Scalar>>)| {
            let row = self.input.get(*from).filter(|row| row.len() == self.width)?;
            Some(
                row.iter()
                    .zip(blinds.iter())
                    .map(|(old, r)| self.key.blind(old.mask.point(), old.body.point(), r))
                    .collect(),
            )
        };
        let output = order.iter().zip(&blinds).map(reencrypt).collect::<Option<_>>()?;
        self.prove(output, &order, &blinds, rng)
    }

    fn prove(
        &self,
        output: Vec<Row>,
        order: &[usize],
        blinds: &[Zeroizing<Vec<Scalar>>],
        rng: &mut impl CryptoRng,
    ) -> Option<Shuffle> {
        let rows = order.len();
        let (h_0, h) = self.generators();
        let r = secrets(rows, rng);
        let mut permutation: Vec<RistrettoPoint> = r.iter().map(RistrettoPoint::mul_base).collect();
        for (from, h_i) in order.iter().zip(&h) {
            *permutation.get_mut(*from)? += h_i;
        }
        let permutation: Vec<Element> = permutation.into_iter().map(Element::from).collect();
        let (transcript, u) = self.challenges(&output, &permutation);
        let moved =
            Zeroizing::new(order.iter().map(|from| u.get(*from).copied()).collect::<Option<Vec<_>>>()?);

        // Tracking ĉ_i as aG + bH_0 makes every link two fixed-base multiplications.
        let [r_hat, r_hat_nonces, moved_nonces] = [(); 3].map(|()| secrets(rows, rng));
        let h_0 = RistrettoBasepointTable::create(&h_0);
        let point = |[a, b]: &[Scalar; 2]| Element::from(RistrettoPoint::mul_base(a) + &h_0 * b);
        let mut last = Zeroizing::new([Scalar::ZERO, Scalar::ONE]);
        let links = r_hat.iter().zip(moved.iter()).zip(r_hat_nonces.iter().zip(moved_nonces.iter()));
        let link = |(witness, nonces)| {
            let [a, b] = *last;
            let extend = |(r, u): (&Scalar, &Scalar)| [r + u * a, u * b];
            *last = extend(witness);
            [point(&last), point(&extend(nonces))]
        };
        let chain = links.map(link).collect();

        let nonces = Zeroizing::new([(); 3].map(|()| Scalar::random(rng)));
        let [t_1, t_2, t_3] = nonces.each_ref().map(RistrettoPoint::mul_base);
        let column_nonces = secrets(self.width, rng);
        let column = |(index, nonce): (usize, &Scalar)| {
            let cells = || output.iter().filter_map(|row| row.get(index));
            let masks: Vec<_> = cells().map(|cell| cell.mask.point()).collect();
            let bodies: Vec<_> = cells().map(|cell| cell.body.point()).collect();
            self.key.blind(secret_sum(&moved_nonces, &masks), secret_sum(&moved_nonces, &bodies), &-nonce)
        };
        let commitments = Commitments {
            chain,
            matrix: [t_1, t_2, t_3 + secret_sum(&moved_nonces, &h)].map(Element::from),
            columns: column_nonces.iter().enumerate().map(column).collect(),
        };

        let x = transcript.with("commitments", &commitments).scalar("challenge");
        let respond = |nonce: &Scalar, witness: &Scalar| Exponent(nonce + x * witness);
        let ([n_1, n_2, n_3], [chain_blind, _]) = (&*nonces, &*last);
        let column_blind =
            |index| blinds.iter().zip(moved.iter()).filter_map(|(row, u)| Some(row.get(index)? * u)).sum();
        let links = r_hat_nonces.iter().zip(r_hat.iter()).zip(moved_nonces.iter().zip(moved.iter()));
        let responses = Responses {
            chain: links.map(|(r, u)| [respond(r.0, r.1), respond(u.0, u.1)]).collect(),
            matrix: [
                respond(n_1, &r.iter().sum()),
                respond(n_2, chain_blind),
                respond(n_3, &r.iter().zip(&u).map(|(r, u)| r * u).sum()),
            ],
            columns: column_nonces
                .iter()
                .enumerate()
                .map(|(index, nonce)| respond(nonce, &column_blind(index)))
                .collect(),
        };
        Some(Shuffle { output, permutation, commitments, responses })
    }

    /// All equations, each with its own random weight, as one sum.
    pub fn verify(&self, shuffle: &Shuffle, rng: &mut impl CryptoRng) -> bool {
        let Shuffle { output, permutation, commitments, responses } = shuffle;
        let by_row = [output.len(), permutation.len(), commitments.chain.len(), responses.chain.len()];
        let by_column = self
            .input
            .iter()
            .chain(output)
            .map(Vec::len)
            .chain([commitments.columns.len(), responses.columns.len()]);
        if by_row != [self.input.len(); 4] || !by_column.into_iter().all(|width| width == self.width) {
            return false;
        }
        let (h_0, h) = self.generators();
        let (transcript, u) = self.challenges(output, permutation);
        let x = transcript.with("commitments", commitments).scalar("challenge");
        let moved = || responses.chain.iter().map(|[_, moved]| moved.0);
        let mut sum = Sum::default();

        // s_1 G = t_1 + x(Σ c_j - Σ H_i),  s_2 G = t_2 + x(ĉ_N - Π u_j H_0),  s_3 G + Σ s̃_i H_i = t_3 + x Σ u_j c_j.
        let weights @ [w_1, w_2, w_3] = [(); 3].map(|()| weight(rng));
        let mut on_g: Scalar = weights.iter().zip(&responses.matrix).map(|(w, s)| w * s.0).sum();
        sum.add(weights.iter().zip(&commitments.matrix).map(|(w, t)| (-w, t.point())));
        sum.add(u.iter().zip(permutation).map(|(u, c)| (-x * (w_1 + w_3 * u), c.point())));
        sum.add(moved().zip(h).map(|(moved, h_i)| (w_1 * x + w_3 * moved, h_i)));

        // ŝ_i G + s̃_i ĉ_(i-1) = t̂_i + x ĉ_i. Each ĉ is added once, with its weights from both its links.
        let (mut on_last, mut last) = (w_2 * x * u.iter().product::<Scalar>(), h_0);
        for ([link, first], [blind, moved]) in commitments.chain.iter().zip(&responses.chain) {
            let w = weight(rng);
            on_g += w * blind.0;
            sum.add([(on_last + w * moved.0, last), (-w, first.point())]);
            (on_last, last) = (-w * x, link.point());
        }
        sum.add([(on_last - w_2 * x, last)]);

        // Σ s̃_i output_i - s_4 (G, Y) = t_4 + x Σ u_j input_j.
        let column_weights: Vec<[Scalar; 2]> = (0..self.width).map(|_| [weight(rng), weight(rng)]).collect();
        let inputs = u.iter().map(|u| -x * u).zip(self.input);
        for (factor, row) in moved().zip(output).chain(inputs).chain([(-Scalar::ONE, &commitments.columns)]) {
            for (cell, [on_mask, on_body]) in row.iter().zip(&column_weights) {
                sum.add([(factor * on_mask, cell.mask.point()), (factor * on_body, cell.body.point())]);
            }
        }
        for (s, [on_mask, on_body]) in responses.columns.iter().zip(&column_weights) {
            on_g -= s.0 * on_mask;
            sum.add([(-s.0 * on_body, self.key.key.point())]);
        }
        sum.add([(on_g, G)]);
        sum.vanishes()
    }

    /// H_0, and an H_i for each row.
    fn generators(&self) -> (RistrettoPoint, Vec<RistrettoPoint>) {
        let transcript = Transcript::new("shuffle generator", &self.network);
        let generator = |index: u32| transcript.clone().with("index", &index).point("generator");
        (generator(0), (1..).take(self.input.len()).map(generator).collect())
    }

    /// The transcript of the whole statement and the committed permutation, and each u_j from it.
    fn challenges(&self, output: &[Row], permutation: &[Element]) -> (Transcript, Vec<Scalar>) {
        let transcript = Transcript::new("shuffle", &self.network)
            .with("instance", &self.instance)
            .with("shuffler", &self.shuffler)
            .with("key", &self.key.key)
            .with("input", &Digest::of("rows", self.input))
            .with("output", &Digest::of("rows", output))
            .with("permutation", permutation);
        let u = (0u32..)
            .take(permutation.len())
            .map(|row| transcript.clone().with("row", &row).scalar("u"))
            .collect();
        (transcript, u)
    }
}

fn secrets(count: usize, rng: &mut impl CryptoRng) -> Zeroizing<Vec<Scalar>> {
    Zeroizing::new((0..count).map(|_| Scalar::random(rng)).collect())
}

/// Constant time.
fn secret_sum(scalars: &[Scalar], points: &[RistrettoPoint]) -> RistrettoPoint {
    scalars
        .chunks(CHUNK)
        .zip(points.chunks(CHUNK))
        .map(|(scalars, points)| RistrettoPoint::multiscalar_mul(scalars, points))
        .sum()
}

/// A running sum of public terms.
#[derive(Default)]
struct Sum {
    total: RistrettoPoint,
    scalars: Vec<Scalar>,
    points: Vec<RistrettoPoint>,
}

impl Sum {
    fn add(&mut self, terms: impl IntoIterator<Item = (Scalar, RistrettoPoint)>) {
        for (scalar, point) in terms {
            self.scalars.push(scalar);
            self.points.push(point);
            if self.points.len() == CHUNK {
                self.fold();
            }
        }
    }

    fn fold(&mut self) {
        self.total += RistrettoPoint::vartime_multiscalar_mul(self.scalars.drain(..), self.points.drain(..));
    }

    fn vanishes(mut self) -> bool {
        self.fold();
        self.total.is_identity()
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha20Rng;

    use super::*;

    /// The honest prover's algorithm, run on false statements.
    #[test]
    fn a_shuffler_cannot_drop_repeat_or_alter_a_row() {
        let rng = &mut ChaCha20Rng::seed_from_u64(0);
        let mut element = || Element::from(RistrettoPoint::random(rng));
        let key = SealingKey::new(element());
        let input: Vec<Row> = (0..3)
            .map(|_| (0..2).map(|_| Ciphertext { mask: element(), body: element() }).collect())
            .collect();
        let step = Step {
            network: Digest::default(),
            instance: Digest::default(),
            shuffler: 0,
            key: &key,
            width: 2,
            input: &input,
        };

        let mut holds = |order: [usize; 3], cheat: fn(&mut [Row])| {
            let blinds = [(); 3].map(|()| secrets(2, rng));
            let cell = |(old, r): (&Ciphertext, &Scalar)| key.blind(old.mask.point(), old.body.point(), r);
            let mut output: Vec<Row> =
                (0..3).map(|i| input[order[i]].iter().zip(blinds[i].iter()).map(cell).collect()).collect();
            cheat(&mut output);
            step.verify(&step.prove(output, &order, &blinds, rng).unwrap(), rng)
        };
        assert!(holds([2, 0, 1], |_| ()));
        assert!(!holds([2, 0, 0], |_| ()));
        assert!(!holds([2, 0, 1], |rows| rows[0][1].body = (rows[0][1].body.point() + G).into()));
        // These keep each column's sum, and each row's.
        assert!(!holds([2, 0, 1], |rows| (rows[0][1], rows[1][1]) = (rows[1][1], rows[0][1])));
        assert!(!holds([2, 0, 1], |rows| rows[0].swap(0, 1)));
    }
}
