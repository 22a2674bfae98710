//! A round as anyone can check it against the network id.
//!
//! The seal shows that the relays agreed on the round's commitment, and the shares that the value is
//! the one committed to. Not even all relays together can show two values for one sealed commitment.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, NetworkId, bls, breeze::RoundProof, format_of, group::Element};
use ostraka_machine::{
    Fatal, Height, RelayId, Signers, Time,
    store::{Store, Table, Write},
};

use super::{Finished, GeneratorCache};
use crate::{
    block::{Anchor, Decided, Finality, Header},
    charter::Charter,
    genesis::Network,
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
    pub fn read(store: &(dyn Store + 'static), round: Height) -> Result<Option<(Digest, Self)>, Fatal> {
        let Some(Finished { output, proof, vouched }) = store.read(&Table::Round.key().number(round))? else {
            return Ok(None);
        };
        if let Some((headers, seal)) = vouched {
            return Ok(Some((output, Self { headers, seal, shares: proof })));
        }
        let mut headers = Vec::new();
        for height in round.onwards().take(MAX_HEADERS) {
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

    /// The write that keeps the round provable without its block.
    pub fn archive(self, round: Height, output: Digest) -> Write {
        let finished = Finished { output, proof: self.shares, vouched: Some((self.headers, self.seal)) };
        Write::put(Table::Round.key().number(round), &finished)
    }

    /// The caller has checked the charter.
    pub fn verify(
        &self,
        network: &Network,
        charter: &Charter,
        generators: &mut GeneratorCache,
    ) -> Result<Round, FalseRound> {
        let is_sealed = |anchor: &Anchor| anchor.is_sealed(&network.id, &charter.keys.seal);
        let (header, randomness) = self.open(network.id, is_sealed, generators)?;
        Ok(Round {
            round: header.height,
            randomness,
            time: header.time,
            epoch: network.params.epoch(header.height),
            leader: header.proposer,
            dealers: header.beacon.dealers.clone(),
        })
    }

    /// The round's header and its output.
    pub fn open(
        &self,
        network: NetworkId,
        is_sealed: impl Fn(&Anchor) -> bool,
        generators: &mut GeneratorCache,
    ) -> Result<(&Header, Digest), FalseRound> {
        let is_chain = self.headers.len() <= MAX_HEADERS
            && self.headers.is_sorted_by(|parent, child| child.parent == parent.id().hash);
        let ends = self.headers.first().zip(self.headers.last()).filter(|_| is_chain);
        let (header, last) = ends.ok_or(FalseRound("chain of blocks"))?;
        if !is_sealed(&Anchor { header: last.clone(), seal: self.seal }) {
            return Err(FalseRound("seal"));
        }
        Ok((header, generators.open(network, header, &self.shares).ok_or(FalseRound("set of shares"))?))
    }
}

impl GeneratorCache {
    /// The output of the header's round. No more is asked of the shares than a relay asks before it stores
    /// them. Else a Byzantine peer could leave honest relays with a proof that clients refuse.
    pub fn open(&mut self, network: NetworkId, header: &Header, shares: &RoundProof) -> Option<Digest> {
        let generators = self.get(network, header.beacon.parties.into())?;
        shares.verify(&generators, header.height.0, &Element::from_bytes(header.beacon.commitment)?)
    }
}
