//! The polynomial commitment of Meng et al., figure 6: the sum of each coefficient times its own
//! generator. It binds unless discrete logarithms can be found, and it adds.
//!
//! It has no blinding term, so t shares and a commitment give a known multiple of the secret in the
//! exponent. That hides a uniform secret as a public key hides its logarithm, which suffices because
//! only a hash of the secret is ever used. Do not commit to chosen secrets with it.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use curve25519_dalek::{
    RistrettoPoint, Scalar,
    ristretto::{RistrettoBasepointTable, VartimeRistrettoPrecomputation},
    traits::VartimePrecomputedMultiscalarMul,
};

use super::{MAX_PARTIES, MIN_PARTIES, Share, Sizes};
use crate::{NetworkId, Transcript};

/// The generators for one network and degree. Clones share the tables, which are built on first use
/// and pay off only over several epochs: keep one for as long as the degree stays.
#[derive(Clone)]
pub struct Generators(Arc<Inner>);

struct Inner {
    network: NetworkId,
    powers: Vec<RistrettoPoint>,
    value: RistrettoPoint,
    secret_tables: OnceLock<Vec<RistrettoBasepointTable>>,
    value_table: OnceLock<Box<RistrettoBasepointTable>>,
    public_table: OnceLock<VartimeRistrettoPrecomputation>,
}

impl Generators {
    /// For a committee of this size, unless it is outside [`MIN_PARTIES`] to [`MAX_PARTIES`].
    pub fn new(network: NetworkId, parties: usize) -> Option<Self> {
        if !(MIN_PARTIES..=MAX_PARTIES).contains(&parties) {
            return None;
        }
        let start = Transcript::new("breeze generators", &network);
        let degree = Sizes { parties, batch: 1 }.faults() as u32;
        Some(Self(Arc::new(Inner {
            network,
            powers: (0..=degree).map(|k| start.clone().with("power", &k).point("coefficient")).collect(),
            value: start.point("value"),
            secret_tables: OnceLock::new(),
            value_table: OnceLock::new(),
            public_table: OnceLock::new(),
        })))
    }

    pub fn network(&self) -> &NetworkId {
        &self.0.network
    }

    /// t.
    pub fn degree(&self) -> usize {
        self.0.powers.len() - 1
    }

    /// Commits to the first t + 1 coefficients, in constant time.
    pub fn commit(&self, coefficients: &[Share]) -> RistrettoPoint {
        let build = || self.0.powers.iter().map(RistrettoBasepointTable::create).collect();
        let tables = self.0.secret_tables.get_or_init(build);
        tables.iter().zip(coefficients).map(|(table, coefficient)| table * &coefficient.0).sum()
    }

    /// The same in variable time.
    pub(super) fn commit_public(&self, coefficients: &[Scalar]) -> RistrettoPoint {
        let table = self.0.public_table.get_or_init(|| VartimeRistrettoPrecomputation::new(&self.0.powers));
        table.vartime_multiscalar_mul(coefficients.iter().take(self.0.powers.len()))
    }

    pub(super) fn powers(&self) -> &[RistrettoPoint] {
        &self.0.powers
    }

    /// The paper's h, which carries an evaluation in the inner-product proof.
    pub(super) fn value(&self) -> RistrettoPoint {
        self.0.value
    }

    pub(super) fn value_table(&self) -> &RistrettoBasepointTable {
        self.0.value_table.get_or_init(|| Box::new(RistrettoBasepointTable::create(&self.0.value)))
    }
}

impl fmt::Debug for Generators {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Generators({:?}, degree {})", self.network(), self.degree())
    }
}
