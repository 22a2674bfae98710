//! A round as anyone can check it against the network id.
//!
//! The seal shows that the relays agreed on the round's commitment, and the shares that the value is
//! the one committed to. Not even all relays together can show two values for one sealed commitment.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, bls, breeze::RoundProof, encoding::DecodeError, format_of, group::Element};

use super::{Finished, GeneratorCache};
use crate::{
    charter::Charter,
    committee::{RelayId, Signers},
    genesis::Network,
    machine::Time,
    rondo_bft::{Anchor, Decided, Finality, Header, Height},
    store::{Store, Table},
};

/// A block may stay without a seal of its own, and then a later one vouches for it.
pub const MAX_HEADERS: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Evidence {
    /// The round's own, and those after it up to the first sealed one. Usually that is the same.
    pub headers: Vec<Header>,
    /// Of the last header.
    pub seal: bls::Signature,
    pub shares: RoundProof,
}

/// What relays serve. With the genesis, it needs nothing else.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Published {
    /// Encoded, since a client needs it only once.
    pub charter: Vec<u8>,
    pub evidence: Evidence,
}
format_of!(Published, "beacon proof", version 1, at most 128 << 10);

/// A round that has passed every check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub round: Height,
    pub randomness: Digest,
    /// Its block's.
    pub time: Time,
    pub epoch: u64,
    /// Who proposed its block.
    pub leader: RelayId,
    pub dealers: Signers,
}

/// The part of a round's evidence that is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the round has a false {0}")]
pub struct FalseRound(pub &'static str);

impl Evidence {
    /// With the round's output. None until the round is finished, and its block or a later one sealed.
    pub fn read(store: &(dyn Store + 'static), round: Height) -> Result<Option<(Digest, Self)>, DecodeError> {
        let Some(Finished { output, proof }) = store.read(&Table::Round.key().number(round))? else {
            return Ok(None);
        };
        let mut headers = Vec::new();
        for height in (round..).take(MAX_HEADERS) {
            let Some(Decided { block, finality }) = store.read(&Table::Block.key().number(height))? else {
                break;
            };
            headers.push(block.header.clone());
            if let Finality::Seal(_, seal) = finality {
                return Ok(Some((output, Self { headers, seal, shares: proof })));
            }
        }
        Ok(None)
    }

    /// The caller has checked the charter.
    pub fn verify(
        &self,
        network: &Network,
        charter: &Charter,
        generators: &mut GeneratorCache,
    ) -> Result<Round, FalseRound> {
        let is_chain = self.headers.len() <= MAX_HEADERS
            && self.headers.is_sorted_by(|parent, child| child.parent == parent.id().hash);
        let ends = self.headers.first().zip(self.headers.last()).filter(|_| is_chain);
        let (header, last) = ends.ok_or(FalseRound("chain of blocks"))?;
        if !(Anchor { header: last.clone(), seal: self.seal }).is_sealed(&network.id, &charter.keys.seal) {
            return Err(FalseRound("seal"));
        }
        let (round, committee) = (header.height, network.roster.at(header.height));
        // No more is asked of the shares than a relay asks before it stores them. Else a Byzantine peer
        // could leave honest relays with a proof that clients refuse.
        let mut opened = || {
            let generators = generators.get(network.id, committee.members().len())?;
            self.shares.verify(&generators, round, &Element::from_bytes(header.beacon.commitment)?)
        };

        Ok(Round {
            round,
            randomness: opened().ok_or(FalseRound("set of shares"))?,
            time: header.time,
            epoch: network.roster.epoch(round),
            leader: committee.leader(header.view),
            dealers: header.beacon.dealers.clone(),
        })
    }
}
