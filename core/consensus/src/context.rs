//! What all of one relay's machines share, and how it signs.

use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use ostraka_crypto::{Digest, bls, sharing::Party};
use ostraka_machine::{
    EffectList, Height, Offence, RelayId, RulesVersion, Signers, Term, Time,
    committee::{Certificate, Committee},
    store::Store,
};

use crate::{
    block::BlockId,
    charter::{Charter, Shares, Sharing},
    genesis::Network,
    roster::{Roster, Tenure},
    safety::{Safety, Sound},
};

const HISTORY: u64 = 2_048;

pub struct RelayContext {
    pub network: Rc<Network>,
    pub me: RelayId,
    pub signer: Box<dyn RelaySigner>,
    pub safety: Box<dyn Safety>,
    pub store: Rc<dyn Store>,
    /// When the store was put back to an earlier state, or lost. See [`crate::rondo_bft::Replica::abstains`].
    pub restored_at: Option<Time>,
    /// How many blocks to keep. Two epochs are kept anyway.
    pub history: u64,
    /// The highest that this relay can follow. Only the simulator lowers it, to play an earlier release.
    pub known_rules: RulesVersion,
    /// Set by [`crate::founding`]. The log starts once it is.
    pub charter: OnceCell<Charter>,
    /// From [`crate::founding`] or a handover. Without them a relay votes, but neither seals nor decrypts.
    pub shares: RefCell<BTreeMap<Term, Rc<Shares>>>,
    /// A copy of the ledger's.
    pub roster: RefCell<Roster>,
}

/// Makes and checks relays' signatures. Relays use BLS; the simulator may model it, to run
/// thousands of seeds.
pub trait RelaySigner {
    fn sign(&self, statement: &Digest) -> bls::Signature;
    fn aggregate(&self, signatures: &[bls::Signature]) -> Option<bls::Signature>;
    fn is_genuine(&self, certificate: &Certificate, committee: &Committee, statement: &Digest) -> bool;

    /// One for each party that we are.
    fn seal_shares(&self, shares: &Shares, sharing: Sharing, statement: &Digest) -> Vec<bls::Signature>;
    fn is_seal_share(
        &self,
        shares: &Shares,
        sharing: Sharing,
        statement: &Digest,
        signed: (Party, bls::Signature),
    ) -> bool;
    fn interpolate(&self, statement: &Digest, signed: &Votes) -> Option<bls::Signature>;
    fn is_seal(&self, charter: &Charter, statement: &Digest, seal: &bls::Signature) -> bool;
}

impl RelaySigner for bls::SecretKey {
    fn sign(&self, statement: &Digest) -> bls::Signature {
        bls::SecretKey::sign(self, statement)
    }

    fn aggregate(&self, signatures: &[bls::Signature]) -> Option<bls::Signature> {
        bls::Signature::aggregate(signatures)
    }

    fn is_genuine(&self, certificate: &Certificate, committee: &Committee, statement: &Digest) -> bool {
        certificate.is_genuine(committee, statement)
    }

    fn seal_shares(&self, shares: &Shares, sharing: Sharing, statement: &Digest) -> Vec<bls::Signature> {
        sharing.of(&shares.seal).own.values().map(|share| share.secret_key().sign(statement)).collect()
    }

    fn is_seal_share(
        &self,
        shares: &Shares,
        sharing: Sharing,
        statement: &Digest,
        (signer, share): (Party, bls::Signature),
    ) -> bool {
        let key = sharing.of(&shares.seal).verification_keys.get(&signer).and_then(|key| key.public_key());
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

impl RelayContext {
    pub fn new(
        network: Rc<Network>,
        me: RelayId,
        signer: Box<dyn RelaySigner>,
        store: Rc<dyn Store>,
    ) -> Self {
        let (charter, shares) = Default::default();
        let roster = RefCell::new(Roster::new(network.founders.clone()));
        Self {
            network,
            me,
            signer,
            safety: Box::new(Sound),
            store,
            restored_at: None,
            history: HISTORY,
            known_rules: RulesVersion::LATEST,
            charter,
            shares,
            roster,
        }
    }

    pub fn tenure(&self, height: Height) -> Rc<Tenure> {
        self.roster.borrow().at(height).clone()
    }

    pub fn committee(&self, height: Height) -> Rc<Committee> {
        self.roster.borrow().at(height).committee.clone()
    }

    pub fn is_member(&self, height: Height) -> bool {
        self.committee(height).contains(self.me)
    }

    /// Ours for the term of this height.
    pub fn shares(&self, height: Height) -> Option<Rc<Shares>> {
        self.shares.borrow().get(&self.tenure(height).term).cloned()
    }

    pub fn hold(&self, shares: Shares) {
        self.shares.borrow_mut().insert(shares.term, Rc::new(shares));
    }

    pub fn is_quorum(&self, height: Height, signers: &Signers) -> bool {
        self.safety.is_quorum(&self.committee(height), signers)
    }

    /// Whether a quorum of that height's committee signed the statement.
    pub fn is_certified(&self, height: Height, statement: &Digest, certificate: &Certificate) -> bool {
        self.is_quorum(height, &certificate.signers)
            && self.signer.is_genuine(certificate, &self.committee(height), statement)
    }

    pub fn is_sealed(&self, block: &BlockId, seal: &bls::Signature) -> bool {
        let statement = block.seal_statement(&self.network.id);
        self.charter.get().is_some_and(|charter| self.signer.is_seal(charter, &statement, seal))
    }

    pub fn is_signed(
        &self,
        among: &Committee,
        statement: &Digest,
        signer: RelayId,
        signature: bls::Signature,
    ) -> bool {
        self.signer.is_genuine(&Certificate { signers: [signer].into(), signature }, among, statement)
    }

    /// Aggregates a quorum's votes. Only if the sum fails are they checked singly, and the bad
    /// ones blamed and removed.
    pub fn certify<M, J, O>(
        &self,
        height: Height,
        statement: &Digest,
        votes: &mut Votes,
        effects: &mut EffectList<M, J, O>,
    ) -> Option<Certificate> {
        let sum = |votes: &Votes| {
            let signature = self.signer.aggregate(&votes.values().copied().collect::<Vec<_>>())?;
            let certificate = Certificate { signers: votes.keys().copied().collect(), signature };
            self.is_certified(height, statement, &certificate).then_some(certificate)
        };
        // An honest relay may vote while it has yet to learn that its term is over.
        let committee = self.committee(height);
        votes.retain(|signer, _| committee.contains(*signer));
        if !self.is_quorum(height, &votes.keys().copied().collect()) {
            return None;
        }
        sum(votes).or_else(|| {
            votes.retain(|&signer, signature| {
                let valid = self.is_signed(&committee, statement, signer, *signature);
                if !valid {
                    effects.blame(signer, Offence::Signature);
                }
                valid
            });
            sum(votes)
        })
    }
}
