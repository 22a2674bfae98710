//! Whether a transaction's signatures and proofs hold. Single signatures are checked in place;
//! ballots' proofs, a roll's proofs of possession and all dealings are jobs for a worker.

use std::{collections::BTreeMap, rc::Rc};

use borsh::{BorshDeserialize, BorshSerialize, io};
use ostraka_consensus::{
    beacon::{GeneratorCache, Setting, Subset},
    context::RelayContext,
};
use ostraka_crypto::{
    Digest, NetworkId,
    encoding::{Format, decode, encode},
    group::Element,
    ring::{Issue, Ring},
    schnorr::{ProvenKey, verify_possession},
    sums::ring::WeightedRing,
};
use ostraka_machine::{Encoded, PollId};
use rand::CryptoRng;

use super::Draft;
use crate::{
    ballot::{Ballot, Weighing},
    error::LedgerError,
    handover::{Attempt, Move, Plan, work},
    refusal::{Refusal, require},
    roll::RollKey,
    room::acts::Submission,
    transaction::{Notice, Order, Transaction, mix_key_possession},
};

/// A worker keeps so many of rings' keys decoded, at 200 bytes each: more than the largest poll has.
const CACHED_KEYS: usize = 1 << 17;
/// No entry counts as fewer keys.
const LEAST_ENTRY: usize = 256;
/// What a weighted poll's layout counts as.
const LAYOUT_ENTRY: usize = 4_096;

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
        #[borsh(serialize_with = "write_ballots", deserialize_with = "read_ballots")]
        ballots: Vec<Ballot>,
    },
    /// One verdict for all keys.
    Possession {
        network: NetworkId,
        keys: Vec<RollKey>,
    },
    /// One verdict for all dealings.
    Subset(Setting, Subset),
    Handover(Box<(work::Setting, work::Claim)>),
    /// One verdict for each ballot.
    WeightedBallots {
        weighing: Box<Weighing>,
        ring: Vec<(Encoded, u32)>,
        #[borsh(serialize_with = "write_ballots", deserialize_with = "read_ballots")]
        ballots: Vec<Ballot>,
    },
}

/// Each in its own version, since a ballot's bare bytes have no header.
fn write_ballots(ballots: &[Ballot], writer: &mut impl io::Write) -> io::Result<()> {
    Vec::from_iter(ballots.iter().map(Ballot::to_bytes)).serialize(writer)
}

fn read_ballots(reader: &mut impl io::Read) -> io::Result<Vec<Ballot>> {
    let encoded = Vec::<Vec<u8>>::deserialize_reader(reader)?;
    encoded.iter().map(|bytes| Ballot::from_bytes(bytes).map_err(io::Error::other)).collect()
}

/// A worker's memory between jobs.
#[derive(Default)]
pub struct Verifier {
    rings: Cache<Option<Ring>>,
    weighted_rings: Cache<Option<WeightedRing>>,
    weighings: Cache<Weighing>,
    pub generators: GeneratorCache,
}

/// Each entry has its size, as a number of keys.
type Cache<T> = BTreeMap<Digest, (usize, T)>;

fn cached<T>(cache: &mut Cache<T>, (digest, size): (Digest, usize), make: impl FnOnce() -> T) -> &T {
    let size = size.max(LEAST_ENTRY);
    let is_full = |cache: &Cache<T>| size + cache.values().map(|(size, _)| size).sum::<usize>() > CACHED_KEYS;
    while !cache.contains_key(&digest) && is_full(cache) && cache.pop_first().is_some() {}
    &cache.entry(digest).or_insert_with(|| (size, make())).1
}

impl Verifier {
    pub fn run(&mut self, job: &Verification, rng: &mut impl CryptoRng) -> Vec<bool> {
        match job {
            Verification::Ballots { network, poll, key, width, ring, ballots } => {
                let place = (Ring::digest_of(ring), ring.len());
                match cached(&mut self.rings, place, || Ring::from_encodings(ring).ok()) {
                    Some(ring) => {
                        let signed = Ballot::are_signed(
                            Issue { network: *network, instance: poll.0, ring },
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
            Verification::WeightedBallots { weighing, ring, ballots } => {
                let make = || WeightedRing::from_encodings(ring).ok();
                // Each member takes twice the memory.
                let place = (WeightedRing::digest_of(ring), 2 * ring.len());
                let Some(ring) = cached(&mut self.weighted_rings, place, make) else {
                    return vec![false; ballots.len()];
                };
                let place = (Digest::of("weighing", weighing), LAYOUT_ENTRY);
                let weighing = cached(&mut self.weighings, place, || (**weighing).clone());
                let signed = weighing.are_signed(ring, ballots, rng);
                let members = ballots.iter().zip(&signed).filter(|(_, signed)| **signed);
                let mut sealed = weighing.are_sealed(members.map(|(ballot, _)| ballot), rng).into_iter();
                signed.into_iter().map(|signed| signed && sealed.next() == Some(true)).collect()
            }
            Verification::Subset(setting, subset) => {
                vec![setting.setup(&mut self.generators).is_some_and(|setup| subset.is_valid(&setup))]
            }
            Verification::Handover(question) => vec![question.0.holds(&question.1)],
            Verification::Possession { network, keys } => {
                let keys = decode::<Vec<ProvenKey>>("roll", &encode(keys));
                vec![keys.is_ok_and(|keys| verify_possession(network, &keys, rng))]
            }
        }
    }
}

impl Draft<'_> {
    /// Checks all that is not left to a job.
    pub fn check_signatures(
        &self,
        context: &RelayContext,
        transaction: &Transaction,
    ) -> Result<(), LedgerError> {
        let (network, committee) = (&context.network.id, self.tenure().committee.clone());
        let valid = match transaction {
            Transaction::Notice { relay, notice, signature } => {
                let (possessed, among) = match **notice {
                    Notice::MixKey { serial, key, possession } => (
                        key.verify_possession(mix_key_possession(network, *relay, serial), &possession),
                        committee,
                    ),
                    Notice::Handover(serial, ref deed) if !matches!(deed, Move::Deal(_)) => (
                        deed.proves_possession(network, serial, *relay),
                        self.plan(serial)?.committee.clone(),
                    ),
                    _ => (true, committee),
                };
                possessed && context.is_signed(&among, &notice.statement(network, *relay), *relay, *signature)
            }
            Transaction::Approval(signed) => {
                signed.is_signed(network, committee.members().get(&signed.relay).ok_or(Refusal::NotMember)?)
            }
            Transaction::Order(order) => order.is_signed(network),
            Transaction::TimedOrder(timed) => {
                timed.is_signed(network) && self.are_keys_proven(network, &timed.signed.order)?
            }
            Transaction::Retirement(retirement) => retirement.is_proven(network),
            Transaction::Stance(stance) => stance.is_signed(network),
            Transaction::BallotV2(ballot) => {
                let state = self.poll(&ballot.ballot().poll)?.safeguards.ok_or(Refusal::Shape)?;
                ballot.ballot().opens_door(network, state.door.as_ref())
            }
            Transaction::Certify { poll, certificate } => context.is_certified(
                self.height,
                &self.poll(poll)?.final_statement(network, poll),
                certificate,
            ),
            Transaction::DirectCount(count) => context.is_certified(
                self.height,
                &self.directly_counted(count)?.1.final_statement(network, &count.poll),
                &count.certificate,
            ),
            Transaction::Enrolment(enrolment) => enrolment.is_signed(network),
            Transaction::MeetingAct(act) => act.is_signed(network) && act.proves_keys(network),
            Transaction::Act(submission) => {
                // On the state before the block: seats can only certify an item that they have seen logged.
                let Submission { act, .. } = &**submission;
                act.is_signed(network)
                    && match self.ledger.proceedings(&act.room)? {
                        Some(proceedings) => proceedings.proofs_hold(network, act),
                        None => act.deed.spec().is_some(),
                    }
            }
            Transaction::Ballot(_) => true,
            Transaction::Close { poll, drained } => {
                context.is_certified(self.height, &self.poll(poll)?.closing_statement(network, poll), drained)
            }
        };
        Ok(require(valid, Refusal::Signature)?)
    }

    /// Whether the mailer vouches for what an order calls its keys, and added keys are held by someone.
    fn are_keys_proven(&self, network: &NetworkId, order: &Order) -> Result<bool, LedgerError> {
        if let Order::Change { poll, change, .. } = order {
            return Ok(change.is_proven(network, &self.spec(poll)?));
        }
        let Some(spec) = order.spec() else { return Ok(true) };
        let size = self.full_roll(&spec.roll)?.size;
        let has_mailed = spec.safeguards.as_ref().is_some_and(|it| it.makers.mailed(size) > 0);
        Ok(spec.is_vouched(
            network,
            self.roll_keys(&spec.roll, 0..if has_mailed { size } else { 0 })?.into_iter(),
        ))
    }

    /// The job for transactions of one [`Batch`], with a verdict for each in order.
    pub fn verification(
        &self,
        context: &RelayContext,
        batch: Batch,
        transactions: &[&Transaction],
    ) -> Result<Verification, LedgerError> {
        let network = self.ledger.network.id;
        Ok(match batch {
            Batch::Ring(poll, ring, edition) => {
                let ballots =
                    transactions.iter().filter_map(|transaction| transaction.ballot()).cloned().collect();
                let (key, state) =
                    (context.charter.get().ok_or(Refusal::Busy)?.keys.ballot, self.poll(&poll)?);
                let keys = self.edition_keys(&poll, ring, edition)?;
                if state.sums().is_some() {
                    let (spec, changes) = (self.spec(&poll)?, self.roll_changes(&poll)?);
                    let weighing = Box::new(spec.weighing(network, key).ok_or(Refusal::Shape)?);
                    let weights = spec.edition_weights((&state, &changes), ring, edition);
                    let ring = keys.into_iter().zip(weights).collect();
                    Verification::WeightedBallots { weighing, ring, ballots }
                } else {
                    let (key, width) = (Box::new(key), state.width);
                    Verification::Ballots { network, poll, key, width, ring: keys, ballots }
                }
            }
            Batch::Handover(_) => {
                self.handover_question(context, transactions.first().ok_or(Refusal::Shape)?)?
            }
            Batch::Chunk(_) => Verification::Possession {
                network,
                keys: transactions.iter().flat_map(|t| roll_keys(t)).copied().collect(),
            },
        })
    }

    /// Refuses if the handover has ended since the move was taken.
    fn handover_question(
        &self,
        context: &RelayContext,
        transaction: &Transaction,
    ) -> Result<Verification, LedgerError> {
        let Transaction::Notice { relay, notice, .. } = transaction else {
            return Err(Refusal::Shape.into());
        };
        let Notice::Handover(serial, deed) = &**notice else { return Err(Refusal::Shape.into()) };
        let is_running =
            |(plan, attempt): &(Rc<Plan>, Attempt)| plan.serial == *serial && attempt.is_running();
        let (plan, attempt) = self.ledger.handover()?.filter(is_running).ok_or(Refusal::Busy)?;
        let (old, charter) = (self.tenure(), context.charter.get().ok_or(Refusal::Busy)?);
        let claim = match deed {
            Move::Deal(dealing) => work::Claim::Dealt {
                parties: old.committee.parties_of(*relay).collect(),
                holders: old.holders.unwrap_or(charter.keys.holders),
                dealing: dealing.clone(),
            },
            Move::Complain(grievance) => {
                work::Claim::Cheated(*grievance, self.ledger.dealing(grievance.dealer)?)
            }
            _ => return Err(Refusal::Shape.into()),
        };
        Ok(Verification::Handover(Box::new((work::Setting::new(context.network.id, &plan, &attempt), claim))))
    }
}

/// Transactions of one batch are verified in one job.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Batch {
    /// With its edition.
    Ring(PollId, u16, u16),
    Chunk(Digest),
    Handover(Digest),
}

impl Batch {
    /// None if the transaction needs no job.
    pub fn of(transaction: &Transaction) -> Option<Self> {
        if let Some(ballot) = transaction.ballot() {
            return Some(Self::Ring(ballot.poll, ballot.ring, ballot.edition()));
        }
        match transaction {
            Transaction::Notice { notice, .. } => {
                matches!(**notice, Notice::Handover(_, Move::Deal(_) | Move::Complain(_)))
                    .then(|| Self::Handover(transaction.id()))
            }
            _ => (!roll_keys(transaction).is_empty()).then(|| Self::Chunk(transaction.id())),
        }
    }
}

fn roll_keys(transaction: &Transaction) -> &[RollKey] {
    match transaction.order().map(|signed| &signed.order) {
        Some(Order::Roll(chunk)) => &chunk.keys,
        _ => &[],
    }
}
