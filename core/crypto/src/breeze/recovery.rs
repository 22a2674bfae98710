//! A complainer's shares, from those that others reveal of the same dealer. It is not in the paper.
//!
//! A valid dealing has at least t + 1 honest signers, and their reveals suffice.

use std::collections::BTreeMap;

use super::{Commitment, Party, Setup, Share, Shares, Values};
use crate::sharing::polynomial::lagrange;

/// The sender revealed shares that are not its own under the commitment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("party {0} revealed shares that do not match the dealer's commitment")]
pub struct WrongShares(pub Party);

/// Collects reveals of one dealer's batch.
#[derive(Clone, Debug)]
pub struct Recovery {
    commitment: Commitment,
    recipient: Party,
    revealed: BTreeMap<Party, Values>,
}

impl Recovery {
    pub fn new(commitment: Commitment, recipient: Party) -> Self {
        Self { commitment, recipient, revealed: BTreeMap::new() }
    }

    /// The recipient's values, once t + 1 parties have revealed right ones. They come without a
    /// proof, so the recipient cannot reveal them in its turn.
    pub fn add(
        &mut self,
        setup: &Setup,
        sender: Party,
        shares: &Shares,
    ) -> Result<Option<Values>, WrongShares> {
        if !self.commitment.verify(setup, sender, shares) {
            return Err(WrongShares(sender));
        }
        self.revealed.insert(sender, shares.row.values.clone());
        Ok((self.revealed.len() > setup.degree()).then(|| self.interpolate(setup)))
    }

    fn interpolate(&self, setup: &Setup) -> Values {
        let senders: Vec<Party> = self.revealed.keys().copied().take(setup.degree() + 1).collect();
        let weights = lagrange(&senders, Share::position(self.recipient));
        let mut sums = Values(vec![Share::zero(); setup.batch()]);
        for (weight, values) in weights.into_iter().zip(self.revealed.values()) {
            sums.0.iter_mut().zip(&values.0).for_each(|(sum, &value)| *sum = *sum + weight * value);
        }
        sums
    }
}
