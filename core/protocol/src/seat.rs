//! One relay's place in a network: what all its machines share, and how it signs.

use std::{cell::OnceCell, collections::BTreeMap, rc::Rc};

use ostraka_crypto::{Digest, bls};

use crate::{
    charter::{Charter, Shares, Sharing},
    committee::{Certificate, Committee, RelayId, Signers},
    genesis::Network,
    machine::{Effects, Machine, Offence, Time},
    rondo_bft::{Height, Rules, Sound},
    store::Store,
};

pub struct Seat {
    pub network: Rc<Network>,
    pub me: RelayId,
    pub notary: Box<dyn Notary>,
    pub rules: Box<dyn Rules>,
    pub store: Rc<dyn Store>,
    /// When the store was put back to an earlier state, or lost. See [`crate::rondo_bft::Replica::abstains`].
    pub restored_at: Option<Time>,
    /// Set by [`crate::founding`]. The log starts once it is.
    pub charter: OnceCell<Charter>,
    /// Set by [`crate::founding`]. Without them a relay votes, but neither seals nor decrypts.
    pub shares: OnceCell<Shares>,
}

/// Makes and checks relays' signatures. Relays use BLS; the simulator may model it, to run
/// thousands of seeds.
pub trait Notary {
    fn sign(&self, statement: &Digest) -> bls::Signature;
    fn aggregate(&self, signatures: &[bls::Signature]) -> Option<bls::Signature>;
    fn is_genuine(&self, certificate: &Certificate, committee: &Committee, statement: &Digest) -> bool;

    fn seal_share(&self, shares: &Shares, sharing: Sharing, statement: &Digest) -> bls::Signature;
    fn is_seal_share(
        &self,
        shares: &Shares,
        sharing: Sharing,
        statement: &Digest,
        signed: (RelayId, bls::Signature),
    ) -> bool;
    fn interpolate(&self, statement: &Digest, signed: &Votes) -> Option<bls::Signature>;
    fn is_seal(&self, charter: &Charter, statement: &Digest, seal: &bls::Signature) -> bool;
}

impl Notary for bls::SecretKey {
    fn sign(&self, statement: &Digest) -> bls::Signature {
        bls::SecretKey::sign(self, statement)
    }

    fn aggregate(&self, signatures: &[bls::Signature]) -> Option<bls::Signature> {
        bls::Signature::aggregate(signatures)
    }

    fn is_genuine(&self, certificate: &Certificate, committee: &Committee, statement: &Digest) -> bool {
        certificate.is_genuine(committee, statement)
    }

    fn seal_share(&self, shares: &Shares, sharing: Sharing, statement: &Digest) -> bls::Signature {
        sharing.of(&shares.seal.shares).secret_key().sign(statement)
    }

    fn is_seal_share(
        &self,
        shares: &Shares,
        sharing: Sharing,
        statement: &Digest,
        (signer, share): (RelayId, bls::Signature),
    ) -> bool {
        let key = sharing.of(&shares.seal.verification_keys).get(&signer).and_then(|key| key.public_key());
        key.is_some_and(|key| share.verify([&key], statement))
    }

    fn interpolate(&self, _: &Digest, signed: &Votes) -> Option<bls::Signature> {
        bls::Signature::interpolate(signed)
    }

    fn is_seal(&self, charter: &Charter, statement: &Digest, seal: &bls::Signature) -> bool {
        seal.verify([&charter.keys.seal], statement)
    }
}

/// Unchecked signatures on one statement.
pub type Votes = BTreeMap<RelayId, bls::Signature>;

impl Seat {
    pub fn new(network: Rc<Network>, me: RelayId, notary: Box<dyn Notary>, store: Rc<dyn Store>) -> Self {
        let (charter, shares) = Default::default();
        Self { network, me, notary, rules: Box::new(Sound), store, restored_at: None, charter, shares }
    }

    pub fn committee(&self, height: Height) -> &Committee {
        self.network.roster.at(height)
    }

    pub fn is_quorum(&self, height: Height, signers: &Signers) -> bool {
        self.rules.is_quorum(self.committee(height), signers)
    }

    /// Whether a quorum of that height's committee signed the statement.
    pub fn is_certified(&self, height: Height, statement: &Digest, certificate: &Certificate) -> bool {
        self.is_quorum(height, &certificate.signers)
            && self.notary.is_genuine(certificate, self.committee(height), statement)
    }

    pub fn is_signed(
        &self,
        height: Height,
        statement: &Digest,
        signer: RelayId,
        signature: bls::Signature,
    ) -> bool {
        self.notary.is_genuine(
            &Certificate { signers: [signer].into(), signature },
            self.committee(height),
            statement,
        )
    }

    /// Aggregates a quorum's votes. Only if the sum fails are they checked singly, and the bad
    /// ones blamed and removed.
    pub fn certify<M: Machine>(
        &self,
        height: Height,
        statement: &Digest,
        votes: &mut Votes,
        effects: &mut Effects<M>,
    ) -> Option<Certificate> {
        let sum = |votes: &Votes| {
            let signature = self.notary.aggregate(&votes.values().copied().collect::<Vec<_>>())?;
            let certificate = Certificate { signers: votes.keys().copied().collect(), signature };
            self.is_certified(height, statement, &certificate).then_some(certificate)
        };
        if !self.is_quorum(height, &votes.keys().copied().collect()) {
            return None;
        }
        sum(votes).or_else(|| {
            votes.retain(|&signer, signature| {
                let valid = self.is_signed(height, statement, signer, *signature);
                if !valid {
                    effects.blame(signer, Offence::Signature);
                }
                valid
            });
            sum(votes)
        })
    }
}
