//! Key derivation (Das et al., sections 4.4 and 4.5), for both sharings at once.
//!
//! A quorum's key shares go to a job. Senders that it rejects are dropped, and the job runs again
//! when a quorum is left. Nothing that we send depends on its result.

use std::{collections::BTreeMap, sync::Arc};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    format_of,
    sharing::{
        Circle, Group, Party, Scalar,
        keys::{Derivation, KeyShare, PublicKeys, Rejection},
        pedersen::Commitment,
    },
};
use ostraka_machine::{Offence, Signers, outbox::Outbox};
use zeroize::Zeroize;

use super::{acss::Shared, identity::Identity, job::Job};

/// One thing for each of the two sharings of the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Both<T> {
    /// Of degree t: any t + 1 shares give the secret.
    pub low: T,
    /// Of degree n - t - 1: it takes n - t shares.
    pub high: T,
}

impl<T> Both<T> {
    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Both<U> {
        Both { low: convert(&self.low), high: convert(&self.high) }
    }
}

/// What key generation gives one party. Its shares are wiped when it is dropped.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Keys<G: Group> {
    pub public_key: G,
    /// Each party's share times the generator.
    pub verification_keys: Both<BTreeMap<Party, G>>,
    /// Ours, and secret.
    pub shares: Both<Scalar<G>>,
}

format_of!(Keys<G>, "key share record", version 1, at most 64 << 10, for [G: Group]);

impl<G: Group> Drop for Keys<G> {
    fn drop(&mut self) {
        self.shares.low.zeroize();
        self.shares.high.zeroize();
    }
}

pub type Derived<G> = Result<Both<PublicKeys<G>>, Rejection>;

/// The work of [`Job::Keys`].
pub fn derive<G: Group>(
    circle: &Circle<G>,
    commitments: &Both<Commitment<G>>,
    shares: &BTreeMap<Party, Both<KeyShare<G>>>,
) -> Derived<G> {
    let keys = |commitment, pick: fn(&Both<KeyShare<G>>) -> KeyShare<G>| {
        Derivation::new(circle, commitment)
            .keys(&shares.iter().map(|(&party, both)| (party, pick(both))).collect())
    };
    Ok(Both {
        low: keys(&commitments.low, |both| both.low)?,
        high: keys(&commitments.high, |both| both.high)?,
    })
}

pub struct Collection<G: Group> {
    /// From when we announce our key shares until we have the keys.
    own: Option<Both<Shared<G>>>,
    heard: Signers,
    shares: BTreeMap<Party, Both<KeyShare<G>>>,
    busy: bool,
    fallbacks: u32,
}

impl<G: Group> Default for Collection<G> {
    fn default() -> Self {
        Self { own: None, heard: Signers::new(), shares: BTreeMap::new(), busy: false, fallbacks: 0 }
    }
}

impl<G: Group> Collection<G> {
    /// Lines 51 and 52.
    pub fn begin(&mut self, own: &Identity<G>, shared: Both<Shared<G>>, out: &mut Outbox<Both<KeyShare<G>>>) {
        let share = |one: &Shared<G>| Derivation::new(&own.circle, &one.commitment).share(own.me, &one.share);
        out.announce(shared.map(share));
        self.own = Some(shared);
    }

    pub fn hear(&mut self, from: Party, shares: Both<KeyShare<G>>) {
        if self.heard.insert(from) {
            self.shares.insert(from, shares);
        }
    }

    pub fn job(&mut self, own: &Identity<G>) -> Option<Job<G>> {
        let shared = self.own.as_ref()?;
        if self.busy || self.shares.len() < own.thresholds.quorum() {
            return None;
        }
        self.busy = true;
        let commitments = shared.map(|one| one.commitment.clone());
        Some(Job::Keys { circle: Arc::clone(&own.circle), commitments, shares: self.shares.clone() })
    }

    /// Returns the keys, once.
    pub fn derived<N>(&mut self, derived: Derived<G>, out: &mut Outbox<N>) -> Option<Keys<G>> {
        self.busy = false;
        let culprits = match derived {
            Ok(Both { low, high }) => {
                let shares = self.own.take()?.map(|one| one.share.value);
                return Some(Keys {
                    public_key: high.joint,
                    verification_keys: Both { low: low.parties, high: high.parties },
                    shares,
                });
            }
            Err(Rejection::TooFew) => Vec::new(),
            Err(Rejection::Unproven(culprits)) => culprits,
            Err(Rejection::Mismatched(culprits)) => {
                self.fallbacks += 1;
                culprits
            }
        };
        for culprit in culprits {
            self.shares.remove(&culprit);
            out.blame(culprit, Offence::Share);
        }
        None
    }

    pub fn fallbacks(&self) -> u32 {
        self.fallbacks
    }
}
