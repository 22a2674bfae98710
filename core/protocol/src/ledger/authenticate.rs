//! Whether a transaction's signatures and proofs hold. Single signatures are checked in place;
//! ballots' proofs, a roll's proofs of possession and the beacon's dealings are jobs for a worker.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, NetworkId,
    encoding::{decode, encode},
    group::Element,
    ring::{Issue, Ring},
    schnorr::{ProvenKey, verify_possession},
};
use rand::CryptoRng;

use super::{Draft, Notice, Order, Refusal, RollKey, Transaction, mix_key_possession, refusal::require};
use crate::{
    beacon::{GeneratorCache, Setting, Subset},
    poll::{Ballot, Encoded, PollId},
    room::acts::{Deed, Submission},
    seat::Seat,
};

/// How many decoded rings a worker keeps, at up to 0.8 MB each.
const CACHED_RINGS: usize = 32;

/// Holds nothing secret, and all that its verdicts depend on.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Verification {
    /// One verdict for each ballot.
    Ballots {
        network: NetworkId,
        poll: PollId,
        key: Box<Element>,
        width: u32,
        ring: Vec<Encoded>,
        ballots: Vec<Ballot>,
    },
    /// One verdict for all keys.
    Possession { network: NetworkId, keys: Vec<RollKey> },
    /// One verdict for all dealings.
    Subset(Setting, Subset),
}

/// A worker's memory between jobs.
#[derive(Default)]
pub struct Verifier {
    rings: BTreeMap<Digest, Option<Ring>>,
    pub generators: GeneratorCache,
}

impl Verifier {
    pub fn run(&mut self, job: &Verification, rng: &mut impl CryptoRng) -> Vec<bool> {
        match job {
            Verification::Ballots { network, poll, key, width, ring, ballots } => {
                let digest = Ring::digest_of(ring);
                if self.rings.len() >= CACHED_RINGS && !self.rings.contains_key(&digest) {
                    self.rings.pop_first();
                }
                match self.rings.entry(digest).or_insert_with(|| Ring::from_encodings(ring).ok()) {
                    Some(ring) => {
                        let signed = Ballot::are_signed(
                            Issue { network: *network, instance: *poll, ring },
                            ballots,
                            rng,
                        );
                        signed
                            .into_iter()
                            .zip(ballots)
                            .map(|(signed, ballot)| signed && ballot.is_sealed(*network, key, *width))
                            .collect()
                    }
                    None => vec![false; ballots.len()],
                }
            }
            Verification::Subset(setting, subset) => {
                vec![setting.setup(&mut self.generators).is_some_and(|setup| subset.is_valid(&setup))]
            }
            Verification::Possession { network, keys } => {
                let keys = decode::<Vec<ProvenKey>>("roll", &encode(keys));
                vec![keys.is_ok_and(|keys| verify_possession(network, &keys, rng))]
            }
        }
    }
}

impl Draft<'_> {
    /// Checks all that is not left to a job.
    pub fn check_signatures(&self, seat: &Seat, transaction: &Transaction) -> Result<(), Refusal> {
        let network = &seat.network.id;
        let valid = match transaction {
            Transaction::Notice { relay, notice, signature } => {
                let possessed = match **notice {
                    Notice::Admit(_) | Notice::Revoke(_) | Notice::Post { .. } | Notice::Attest { .. } => {
                        true
                    }
                    Notice::MixKey { serial, key, possession } => {
                        key.verify_possession(mix_key_possession(network, *relay, serial), &possession)
                    }
                };
                possessed
                    && seat.is_signed(self.height, &notice.statement(network, *relay), *relay, *signature)
            }
            Transaction::Order(order) => order.is_signed(network),
            Transaction::Act(submission) => {
                // On the state before the block: seats can only certify an item that they have seen logged.
                let Submission { act, .. } = &**submission;
                act.is_signed(network)
                    && match self.ledger.proceedings(&act.room)? {
                        Some(proceedings) => proceedings.proofs_hold(network, act),
                        None => matches!(act.deed, Deed::Open(_)),
                    }
            }
            Transaction::Ballot(_) => true,
            Transaction::Close { poll, drained } => {
                seat.is_certified(self.height, &self.poll(poll)?.closing_statement(network, poll), drained)
            }
        };
        require(valid, Refusal::Signature)
    }

    /// The job for transactions of one [`Batch`], with a verdict for each in order.
    pub fn verification(
        &self,
        seat: &Seat,
        batch: Batch,
        transactions: &[&Transaction],
    ) -> Result<Verification, Refusal> {
        let network = self.ledger.network.id;
        Ok(match batch {
            Batch::Ring(poll, ring) => {
                let ballots =
                    transactions.iter().filter_map(|transaction| transaction.ballot()).cloned().collect();
                let (key, width) =
                    (seat.charter.get().ok_or(Refusal::Busy)?.keys.ballot, self.poll(&poll)?.width);
                Verification::Ballots {
                    network,
                    poll,
                    key: Box::new(key),
                    width,
                    ring: self.ring_keys(&poll, ring)?,
                    ballots,
                }
            }
            Batch::Chunk(_) => Verification::Possession {
                network,
                keys: transactions.iter().flat_map(|t| roll_keys(t)).copied().collect(),
            },
        })
    }
}

/// Transactions of one batch are verified in one job.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Batch {
    Ring(PollId, u16),
    Chunk(Digest),
}

impl Batch {
    /// None if the transaction needs no job.
    pub fn of(transaction: &Transaction) -> Option<Self> {
        match transaction {
            Transaction::Ballot(ballot) => Some(Self::Ring(ballot.poll, ballot.ring)),
            _ => (!roll_keys(transaction).is_empty()).then(|| Self::Chunk(transaction.id())),
        }
    }
}

fn roll_keys(transaction: &Transaction) -> &[RollKey] {
    match transaction {
        Transaction::Order(signed) => match &signed.order {
            Order::Roll(chunk) => &chunk.keys,
            _ => &[],
        },
        _ => &[],
    }
}
