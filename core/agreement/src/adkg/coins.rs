//! The coins of one binary agreement, from the sum of the coin secrets of the proposed dealers. One
//! of them is honest, so nobody knows the sum.
//!
//! A peer has one share in each round, which is verified only if that coin is needed.

use std::collections::BTreeMap;

use ostraka_crypto::sharing::{
    Group, Party,
    coin::{Coin, CoinShare},
};
use ostraka_machine::{Offence, Signers, outbox::Outbox};

use super::{acss::Shared, binary::ROUNDS, identity::Identity};

struct Round<G: Group> {
    coin: Option<Coin<G>>,
    heard: Signers,
    unverified: Vec<(Party, CoinShare<G>)>,
    verified: BTreeMap<Party, G>,
}

pub struct Coins<G: Group> {
    proposer: Party,
    rounds: BTreeMap<u8, Round<G>>,
}

impl<G: Group> Coins<G> {
    pub fn new(proposer: Party) -> Self {
        Self { proposer, rounds: BTreeMap::new() }
    }

    pub fn hear<N>(&mut self, from: Party, round: u8, share: CoinShare<G>, out: &mut Outbox<N>) {
        if round >= ROUNDS {
            return out.blame(from, Offence::Excess);
        }
        let state = self.round(round);
        if state.heard.insert(from) {
            state.unverified.push((from, share));
        }
    }

    /// Our share of the round's coin.
    pub fn release(&mut self, own: &Identity<G>, round: u8, secret: &Shared<G>) -> CoinShare<G> {
        let coin = Coin::new(&own.circle, secret.commitment.clone(), &(self.proposer, round));
        self.round(round).coin.insert(coin).share(own.me, &secret.share)
    }

    /// The coin, once we have released our share and t + 1 are verified.
    pub fn toss<N>(&mut self, round: u8, out: &mut Outbox<N>) -> Option<bool> {
        let Round { coin, unverified, verified, .. } = self.round(round);
        let coin = coin.as_ref()?;
        loop {
            if let Some(bit) = coin.toss(verified) {
                return Some(bit);
            }
            let (from, share) = unverified.pop()?;
            if coin.verify(from, &share) {
                verified.insert(from, share.point);
            } else {
                out.blame(from, Offence::Share);
            }
        }
    }

    fn round(&mut self, round: u8) -> &mut Round<G> {
        let empty =
            || Round { coin: None, heard: Signers::new(), unverified: Vec::new(), verified: BTreeMap::new() };
        self.rounds.entry(round).or_insert_with(empty)
    }
}
