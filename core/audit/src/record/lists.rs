//! The audit of the roll and of each ring's ballots.

use std::collections::BTreeMap;

use ostraka_crypto::{
    Digest,
    encoding::decode,
    ring::{Issue, Ring},
    schnorr::{ProvenKey, PublicKey, verify_possession},
};
use ostraka_ledger::{
    ballot::{Ballot, Contents},
    poll::RingState,
    signer::{BallotRole, SignerList},
    tally::work::Lists,
};
use ostraka_machine::chain::Chain;
use rand::CryptoRng;

use super::{Entry, WorkSplit, head::Subject};
use crate::failure::{Check, Failure};

const BATCH: usize = 384;
/// For the [`WorkSplit`]: a proof of possession, a ring signature with more for its ring's size, and each
/// element of a sealed ballot.
const KEY_COST: u64 = 2;
const SIGNATURE_COST: u64 = 56;
const MEMBERS_PER_COST: u32 = 100;
const ELEMENT_COST: u64 = 28;

#[derive(Default)]
pub struct ListAudit {
    roll: Chain,
    keys: Vec<PublicKey>,
    current: Option<RingAudit>,
    /// The rings that are done.
    pub lists: Lists,
    pub entries: BTreeMap<Digest, Entry>,
}

struct RingAudit {
    ring: Ring,
    /// The state that the ballots so far lead to.
    state: RingState,
    unverified: Vec<Ballot>,
    listed: Vec<Contents>,
    signers: SignerList<()>,
}

impl ListAudit {
    pub fn chunk(
        &mut self,
        subject: &Subject,
        frame: &[u8],
        split: &mut WorkSplit,
        rng: &mut impl CryptoRng,
    ) -> Result<(), Failure> {
        let keys: Vec<ProvenKey> = decode("roll", frame).map_err(|cause| Check::Roll.fails(cause))?;
        Check::Roll.require(
            !split.take(KEY_COST * keys.len() as u64)
                || verify_possession(&subject.setting.network, &keys, rng),
            "a key lacks its proof of possession",
        )?;
        self.keys.extend(keys.iter().map(|proven| proven.key));
        self.roll = self.roll.push(frame);
        if self.roll.length < subject.poll.roll.length {
            return Ok(());
        }
        Check::Roll.require(self.roll == subject.poll.roll, "it is not the roll that the poll names")?;
        Check::Roll.require(
            self.keys.is_sorted_by(|a, b| a.bytes() < b.bytes()),
            "its keys repeat or are out of order",
        )?;
        let seats: u32 = subject.poll.rings.iter().map(|ring| ring.size).sum();
        Check::Roll.require(self.keys.len() == seats as usize, "the rings do not hold all its keys")?;
        self.turn_to_next_ring(subject)
    }

    pub fn ballot(
        &mut self,
        subject: &Subject,
        frame: &[u8],
        split: &mut WorkSplit,
        rng: &mut impl CryptoRng,
    ) -> Result<(), Failure> {
        let (index, setting) = (self.lists.len(), &subject.setting);
        let (Some(audit), Some(sealed)) = (&mut self.current, subject.poll.rings.get(index)) else {
            return Err(Check::Ballots.fails("there is a ballot too many"));
        };
        let place = |position: usize| format!("ballot {} of ring {}", position + 1, index + 1);
        let position = audit.state.list.length;
        let ballot = decode::<Ballot>("ballot", frame)
            .ok()
            .filter(|ballot| (ballot.poll, usize::from(ballot.ring)) == (setting.poll, index));
        let ballot = ballot.ok_or_else(|| {
            Check::Ballots
                .fails(format_args!("{} is not one of this poll and ring", place(position as usize)))
        })?;

        let entry = ballot.contents.entry();
        let role = audit.signers.take(&entry, ());
        let counted = role == BallotRole::Vote;
        let is_new =
            self.entries.insert(entry.contents, Entry { ring: index as u16, position, counted }).is_none();
        Check::Ballots.require(
            is_new && role != BallotRole::Repeat,
            format_args!("{} repeats an earlier one", place(position as usize)),
        )?;
        audit.state.voted += u32::from(counted);
        (audit.state.list, audit.state.ballots) =
            (audit.state.list.push(&entry), audit.state.ballots.push(frame));
        audit.unverified.push(ballot);

        if audit.unverified.len() == BATCH || audit.state.list.length == sealed.list.length {
            let cost = SIGNATURE_COST
                + u64::from(sealed.size / MEMBERS_PER_COST)
                + ELEMENT_COST * setting.shape.row_width() as u64;
            if split.take(cost * audit.unverified.len() as u64) {
                let issue = Issue { network: setting.network, instance: setting.poll.0, ring: &audit.ring };
                let signed = Ballot::are_signed(issue, &audit.unverified, rng);
                for (position, (ballot, is_signed)) in
                    (audit.listed.len()..).zip(audit.unverified.iter().zip(signed))
                {
                    let place = place(position);
                    Check::Signatures
                        .require(is_signed, format_args!("{place} is not signed by a voter on the roll"))?;
                    let is_sealed = ballot.is_sealed(setting.network, &setting.key, setting.shape.width);
                    Check::Proofs.require(
                        is_sealed,
                        format_args!("{place} was not sealed by its signer for this poll"),
                    )?;
                }
            }
            audit.listed.extend(audit.unverified.drain(..).map(|ballot| ballot.contents));
        }
        self.turn_to_next_ring(subject)
    }

    /// Ends each ring that has all its ballots, and begins the next.
    fn turn_to_next_ring(&mut self, subject: &Subject) -> Result<(), Failure> {
        while let Some(sealed) = subject.poll.rings.get(self.lists.len()) {
            let number = self.lists.len() + 1;
            let audit = match self.current.take() {
                Some(audit) => audit,
                None => {
                    RingAudit::new(self.keys.drain(..self.keys.len().min(sealed.size as usize)).collect())?
                }
            };
            let has_keys = (audit.state.keys, audit.state.first_key) == (sealed.keys, sealed.first_key);
            Check::Roll.require(has_keys, format_args!("ring {number} is not its part of the roll"))?;
            if audit.state.list.length < sealed.list.length {
                self.current = Some(audit);
                break;
            }
            Check::Ballots.require(
                audit.state == *sealed,
                format_args!("the ballots of ring {number} are not the ones that were logged"),
            )?;
            self.lists.push((sealed.keys, audit.listed));
        }
        Ok(())
    }
}

impl RingAudit {
    fn new(keys: Vec<PublicKey>) -> Result<Self, Failure> {
        let state = RingState::new(&keys.iter().map(|key| *key.bytes()).collect::<Vec<_>>());
        let ring = Ring::new(keys).map_err(|cause| Check::Roll.fails(cause))?;
        Ok(Self { ring, state, unverified: Vec::new(), listed: Vec::new(), signers: SignerList::default() })
    }
}
