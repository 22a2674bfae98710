//! The coming epoch's sharing: figure 4, and figure 2, lines 7 to 13.
//!
//! Each party that has not acknowledged costs a parcel in the block. So a dealer waits for all of them
//! until the leader asks, which it does half an epoch ahead. A dealing goes to the leader alone.
//!
//! A dealer stores its seed before any offer leaves, so it repeats its batch after a restart. No backup holds the
//! seed, so a restored dealer offers another batch. Either may end up in the block: a party keeps the shares of both.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest,
    encoding::Format,
    format_of,
    sharing::{Party, holder},
};
use ostraka_machine::{
    Effect, Fatal, Offence, RelayId, Signers,
    store::{Key, Table, Write},
};

use super::{
    Beacon, Message, Output, Seed, Setting, Step, Subset,
    jobs::{Dealt, Job, Prepared, Task},
};
use crate::context::RelayContext;

/// Of one dealer in one epoch.
const MAX_BATCHES: usize = 8;

/// The shares that we have acknowledged. Their dealer will not send them again.
#[derive(BorshSerialize, BorshDeserialize)]
pub(super) struct Held {
    dealer: RelayId,
    party: Party,
    commitment: Digest,
    pub shares: Vec<u8>,
    signature: [u8; 64],
}
format_of!(Held, "record of beacon shares", version 1, at most 64 << 10);

impl Held {
    pub fn of_epoch(epoch: u64) -> Key {
        Table::BeaconShares.key().number(epoch)
    }

    pub fn of_dealer(epoch: u64, dealer: RelayId, party: Party) -> Key {
        Self::of_epoch(epoch).number(dealer).number(party)
    }

    /// A dealing's encoding starts with its commitment.
    pub fn is_of(&self, setting: &Setting, dealing: &[u8]) -> bool {
        dealing.get(..setting.sizes().commitment()).map(name) == Some(self.commitment)
    }
}

fn checksum(record: &[u8]) -> Digest {
    Digest::of("stored beacon shares", record)
}

/// The commitment to the next epoch's shares is on no log yet, so a record's key ends in its checksum, if it has one.
pub fn has_sound_shares(context: &RelayContext) -> bool {
    let (table, prefix) = (Table::BeaconShares.key(), Held::of_dealer(0, 0, 0).0.len());
    context.store.scan(&table, &table.end(), u32::MAX).iter().all(|(Key(key), record)| {
        key.get(prefix..).is_some_and(|rest| rest.is_empty() || rest == checksum(record).0)
    })
}

fn name(commitment: &[u8]) -> Digest {
    Digest::of("breeze commitment", commitment)
}

fn seed_key(epoch: u64) -> Key {
    Table::BeaconSeed.key().number(epoch)
}

pub struct Preparation {
    setting: Setting,
    /// Dealing waits for a tick, so that a relay that is catching up does not deal every past epoch.
    ticks: u32,
    /// From before a restart.
    seed: Option<Seed>,
    dealt: Option<Dealt>,
    /// Of our batch, unchecked.
    signers: BTreeMap<Party, [u8; 64]>,
    /// Their last acknowledgement was not of our batch. They are heard again from the next tick.
    doubted: Signers,
    is_wanted: bool,
    published: Option<Vec<u8>>,
    /// Each dealer's first commitment and shares for each party that we are, until they are checked.
    offers: BTreeMap<(RelayId, Party), (Vec<u8>, Vec<u8>)>,
    /// Our acknowledgements, by dealer and party, and then by commitment.
    acknowledged: BTreeMap<(RelayId, Party), BTreeMap<Digest, [u8; 64]>>,
    /// Each dealer's first, unchecked.
    dealings: BTreeMap<RelayId, Vec<u8>>,
    subset: Option<Subset>,
    /// They get no more work out of us for this epoch.
    cheats: Signers,
}

impl Preparation {
    pub fn resume(context: &RelayContext, epoch: u64) -> Result<Self, Fatal> {
        let prefix = Held::of_epoch(epoch);
        let held: Vec<Held> = context.store.read_range(&prefix, &prefix.end(), u32::MAX)?;
        let mut acknowledged: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for Held { dealer, party, commitment, signature, .. } in held {
            acknowledged.entry((dealer, party)).or_default().insert(commitment, signature);
        }
        Ok(Self {
            setting: Setting::of(context, epoch),
            ticks: 0,
            seed: context.store.read(&seed_key(epoch))?,
            dealt: None,
            signers: BTreeMap::new(),
            doubted: Signers::new(),
            is_wanted: false,
            published: None,
            offers: BTreeMap::new(),
            acknowledged,
            dealings: BTreeMap::new(),
            subset: None,
            cheats: Signers::new(),
        })
    }

    fn hears(&self, from: RelayId, epoch: u64) -> bool {
        epoch == self.setting.epoch && self.setting.has(from) && !self.cheats.contains(&from)
    }

    fn has_quorum(&self) -> bool {
        self.signers.len() >= self.setting.thresholds().quorum()
    }

    fn convict(&mut self, step: &mut Step, culprit: RelayId, offence: Offence) {
        step.effects.blame(culprit, offence);
        self.cheats.insert(culprit);
        self.offers.retain(|(dealer, _), _| *dealer != culprit);
        self.signers.retain(|party, _| holder(*party) != culprit);
        self.dealings.remove(&culprit);
    }
}

impl Beacon {
    /// What the leader puts in the first block of the epoch.
    pub fn subset(&self, epoch: u64) -> Option<&Subset> {
        self.preparation.subset.as_ref().filter(|_| epoch == self.preparation.setting.epoch)
    }

    /// Who would propose the first block of the coming epoch, which may be another committee's.
    fn leader(&self) -> Option<RelayId> {
        let first = self.context.network.params.first_height(self.preparation.setting.epoch);
        Some(self.context.committee(first).leader(self.view?))
    }

    pub(super) fn prepare_next_epoch(&mut self, step: &mut Step) -> Result<(), Fatal> {
        let epoch = self.context.network.params.coming_epoch(self.height());
        if epoch != self.preparation.setting.epoch {
            self.preparation = Preparation::resume(&self.context, epoch)?;
            step.effects.persist([Write::Clear(seed_key(0), seed_key(epoch))]);
        }
        Ok(())
    }

    pub(super) fn repeat_preparation(&mut self, step: &mut Step) {
        let state = &mut self.preparation;
        state.ticks = state.ticks.saturating_add(1);
        state.doubted.clear();
        // Beyond a quorum we may be waiting for relays that will never answer.
        if state.published.is_none() && (!state.has_quorum() || state.ticks.is_power_of_two()) {
            self.offer(step);
        }
        self.want_dealings(step);
    }

    fn offer(&self, step: &mut Step) {
        let Preparation { setting, dealt: Some(dealt), signers, .. } = &self.preparation else { return };
        for (party, shares) in dealt.shares.iter().filter(|(party, _)| !signers.contains_key(party)) {
            let (commitment, shares) = (dealt.commitment.clone(), shares.clone());
            self.send(
                step,
                holder(*party),
                Message::Offer { epoch: setting.epoch, party: *party, commitment, shares },
            );
        }
    }

    pub(super) fn want_dealings(&self, step: &mut Step) {
        let Preparation { setting, dealings, subset, .. } = &self.preparation;
        let blocks_left = self.context.network.params.first_height(setting.epoch).since(self.height() + 1);
        if self.leader() == Some(self.context.me)
            && subset.is_none()
            && blocks_left <= u64::from(setting.batch / 2)
        {
            for dealer in
                setting.keys.keys().filter(|dealer| setting.has(**dealer) && !dealings.contains_key(dealer))
            {
                self.send(step, *dealer, Message::Want { epoch: setting.epoch });
            }
        }
    }

    pub(super) fn on_offer(
        &mut self,
        step: &mut Step,
        from: RelayId,
        epoch: u64,
        party: Party,
        (commitment, shares): (Vec<u8>, Vec<u8>),
    ) {
        let state = &mut self.preparation;
        let sizes = state.setting.sizes();
        if !state.hears(from, epoch) || !state.setting.is_of(self.context.me, party) {
            return;
        }
        if (commitment.len(), shares.len()) != (sizes.commitment(), sizes.shares()) {
            return state.convict(step, from, Offence::Dealing);
        }
        let acknowledged = state.acknowledged.entry((from, party)).or_default();
        if let Some(&signature) = acknowledged.get(&name(&commitment)) {
            self.send(step, from, Message::Acknowledge { epoch, party, signature });
        } else if acknowledged.len() < MAX_BATCHES {
            state.offers.entry((from, party)).or_insert((commitment, shares));
        }
    }

    pub(super) fn on_acknowledgement(
        &mut self,
        from: RelayId,
        epoch: u64,
        party: Party,
        signature: [u8; 64],
    ) {
        let state = &mut self.preparation;
        if state.hears(from, epoch) && state.setting.is_of(from, party) && !state.doubted.contains(&party) {
            state.signers.entry(party).or_insert(signature);
        }
    }

    pub(super) fn on_want(&mut self, step: &mut Step, from: RelayId, epoch: u64) {
        if epoch == self.preparation.setting.epoch && Some(from) == self.leader() {
            self.preparation.is_wanted = true;
            self.hand_in(step);
        }
    }

    fn hand_in(&mut self, step: &mut Step) {
        let Preparation { setting, published: Some(dealing), .. } = &self.preparation else { return };
        if let Some(leader) = self.leader().filter(|leader| self.served.allows(*leader, step.now)) {
            self.served.charge(leader, step.now, dealing.len());
            self.send(step, leader, Message::Dealing { epoch: setting.epoch, dealing: dealing.clone() });
        }
    }

    pub(super) fn on_dealing(&mut self, step: &mut Step, from: RelayId, epoch: u64, dealing: Vec<u8>) {
        let state = &mut self.preparation;
        if !state.hears(from, epoch) || state.subset.is_some() {
            return;
        }
        if dealing.len() > state.setting.largest_dealing() {
            state.convict(step, from, Offence::Dealing);
        } else {
            state.dealings.entry(from).or_insert(dealing);
        }
    }

    pub(super) fn preparation_job(&self) -> Option<Job> {
        let state = &self.preparation;
        let (setting, secret, me) = (&state.setting, || self.secret.clone(), self.context.me);
        let may_publish = state.published.is_none()
            && (state.signers.len() == setting.keys.len() || state.is_wanted && state.has_quorum());
        let task = if setting.includes_honest(&state.dealings) && self.leader() == Some(me) {
            Task::Gather(state.dealings.clone())
        } else if let Some(dealt) = state.dealt.as_ref().filter(|_| may_publish) {
            let missing = dealt.shares.iter().filter(|(party, _)| !state.signers.contains_key(party));
            let shares = missing.map(|(party, shares)| (*party, shares.clone())).collect();
            let dealt = Dealt { seed: dealt.seed.clone(), commitment: dealt.commitment.clone(), shares };
            Task::Publish { secret: secret(), dealt, signers: state.signers.clone() }
        } else if state.dealt.is_none() && state.ticks > 0 && setting.has(me) {
            Task::Deal { seed: state.seed.clone(), dealer: me }
        } else {
            let (&(dealer, party), (commitment, shares)) = state.offers.first_key_value()?;
            Task::Check {
                secret: secret(),
                dealer,
                party,
                commitment: commitment.clone(),
                shares: shares.clone(),
            }
        };
        Some(Job { setting: setting.clone(), task })
    }

    pub(super) fn on_prepared(&mut self, step: &mut Step, epoch: u64, outcome: Prepared) {
        let state = &mut self.preparation;
        if epoch != state.setting.epoch {
            return;
        }
        match outcome {
            Prepared::Dealt(dealt) => {
                step.effects.persist([Write::put(seed_key(epoch), &dealt.seed)]);
                state.dealt = Some(dealt);
                self.offer(step);
            }
            Prepared::Checked { dealer, signature: None, .. } => state.convict(step, dealer, Offence::Share),
            Prepared::Checked { dealer, party, signature: Some(signature) } => {
                let Some((commitment, shares)) = state.offers.remove(&(dealer, party)) else { return };
                let held = Held { dealer, party, commitment: name(&commitment), shares, signature };
                let record = held.to_bytes();
                let key = Held::of_dealer(epoch, dealer, party).id(checksum(&record));
                step.effects.persist([Write::Put(key, record)]);
                state.acknowledged.entry((dealer, party)).or_default().insert(held.commitment, signature);
                self.send(step, dealer, Message::Acknowledge { epoch, party, signature });
            }
            Prepared::Published(dealing) => {
                state.published = Some(dealing);
                self.hand_in(step);
            }
            // They may be of a batch that we have forgotten, so nobody is blamed.
            Prepared::Unacknowledged(parties) => {
                state.signers.retain(|party, _| !parties.contains(party));
                state.doubted.extend(parties);
            }
            Prepared::Gathered { subset, invalid } => {
                invalid.into_iter().for_each(|dealer| state.convict(step, dealer, Offence::Dealing));
                if subset.is_some() {
                    (state.subset, state.dealings) = (subset, BTreeMap::new());
                    step.effects.push(Effect::Emit(Output::Gathered));
                }
            }
        }
    }
}
