//! Aggregates BLS signatures up a binary tree: Bégassat et al., "Handel: Practical Multi-Signature
//! Aggregation for Large Byzantine Committees", section III, with its parameters.
//!
//! It never emits an invalid aggregate. If as many honest nodes as the threshold take part, over links
//! that authenticate the sender and lose nothing, each of them reaches it, whatever the delays.
//!
//! Departures from the paper:
//! - The levels take turns to be verified, which the paper leaves open.
//! - A node that has reached the threshold excuses only its top level's peers.
//! - A level falls silent once every peer has had our present contribution. So the driver must
//!   retransmit, and hold messages that come before the machine starts.
//! - A message names neither its sender nor its level, which follow from the link.

mod incoming;
mod keyring;
mod outgoing;
mod overlay;

use std::{ops::Range, rc::Rc};

use borsh::{BorshDeserialize, BorshSerialize};
use fixedbitset::FixedBitSet;
use incoming::{Candidate, Contribution, Incoming};
pub use keyring::{Keyring, adder};
use ostraka_crypto::{bls::Signature, format_of, sharing::Party};
use ostraka_machine::{
    Alarm, Effect, EffectList, Effects, Machine, Millis, Offence, Time, committee::Certificate,
};
use outgoing::Outgoing;
pub use overlay::{Overlay, Position};

const PERIOD: Millis = 20;
/// Each level starts this long after the one below, unless it is complete sooner.
const LEVEL_DELAY: Millis = 50;
const FAST_PATH: usize = 10;

/// Sums verified signatures.
pub type Add = dyn Fn(&[Signature]) -> Option<Signature>;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Message {
    /// One bit for each position of the sender's subtree, lowest first. None if all have signed.
    pub signers: Option<Vec<u8>>,
    pub aggregate: Signature,
    pub individual: Signature,
    /// The sender needs no more from the recipient.
    pub is_done: bool,
}
format_of!(Message, "Handel message", version 1, at most 128 + (4 << 10));

pub enum Input {
    /// The first input starts the clock of the levels.
    Tick,
    Received(Party, Message),
    /// Answers the one job: whether its signers made that signature.
    Verified(bool),
}

struct Level {
    /// The subtree that we speak for.
    ours: Range<Position>,
    incoming: Incoming,
    outgoing: Outgoing,
    /// The paper's Out, until a lower level grows.
    message: Option<Message>,
    has_hurried: bool,
}

/// Emits one certificate. Keep it running afterwards, for the others.
pub struct Handel {
    overlay: Rc<Overlay>,
    me: Position,
    own: Signature,
    threshold: usize,
    add: Box<Add>,
    levels: Vec<Level>,
    /// The level whose turn it is to be verified.
    turn: usize,
    verifying: Option<(usize, Candidate)>,
    blacklist: FixedBitSet,
    has_emitted: bool,
    started: Option<Time>,
    disseminate_at: Time,
    alarm: Alarm,
}

impl Machine for Handel {
    type Input = Input;
    type Message = Message;
    type Job = Certificate;
    type Output = Certificate;

    fn step(&mut self, now: Time, input: Input) -> Effects<Self> {
        let mut effects = EffectList::default();
        match input {
            Input::Tick => {}
            Input::Received(from, message) => self.receive(from, message, &mut effects),
            Input::Verified(is_valid) => self.conclude(is_valid, &mut effects),
        }
        if !self.has_emitted && self.weight_below(self.levels.len()) >= self.threshold {
            self.has_emitted = true;
            if let Some((signers, signature)) = self.sum_below(self.levels.len()) {
                effects.push(Effect::Emit(self.certificate(signers, signature)));
            }
        }
        self.disseminate(now, &mut effects);
        self.verify_next(&mut effects);
        effects
    }
}

impl Handel {
    /// None unless we are one of the overlay's nodes.
    pub fn new(
        overlay: Rc<Overlay>,
        me: Party,
        own: Signature,
        threshold: usize,
        add: Box<Add>,
    ) -> Option<Self> {
        let me = overlay.position(me)?;
        let level = |level: u32| {
            let peers = overlay.subtree(me ^ (1 << level), level);
            Level {
                ours: overlay.subtree(me, level),
                incoming: Incoming::new(&overlay, me, peers.clone()),
                outgoing: Outgoing::new(&overlay, me, peers),
                message: None,
                has_hurried: false,
            }
        };
        Some(Self {
            levels: overlay.levels().map(level).collect(),

            turn: 0,
            verifying: None,
            blacklist: FixedBitSet::with_capacity(overlay.count()),
            has_emitted: false,
            started: None,
            disseminate_at: Time(0),
            alarm: Alarm::default(),
            overlay,
            me,
            own,
            threshold,
            add,
        })
    }

    fn weight_below(&self, level: usize) -> usize {
        1 + self.levels.iter().take(level).map(|level| level.incoming.weight()).sum::<usize>()
    }

    /// Our own signature and the best of each lower level.
    fn sum_below(&self, level: usize) -> Option<(Vec<Position>, Signature)> {
        let (mut signers, mut terms) = (vec![self.me], vec![self.own]);
        for Level { incoming, .. } in self.levels.iter().take(level) {
            if let Some(best) = &incoming.best {
                signers.extend(best.signers.ones().map(|signer| incoming.peers.start + signer));
                terms.push(best.signature);
            }
        }
        Some((signers, (self.add)(&terms)?))
    }

    fn certificate(&self, signers: impl IntoIterator<Item = Position>, signature: Signature) -> Certificate {
        Certificate {
            signers: signers.into_iter().filter_map(|signer| self.overlay.node(signer)).collect(),
            signature,
        }
    }

    fn receive(&mut self, from: Party, message: Message, effects: &mut Effects<Self>) {
        let Some(sender) = self.overlay.position(from).filter(|sender| !self.blacklist.contains(*sender))
        else {
            return;
        };
        let number = (sender ^ self.me).checked_ilog2();
        let Some(level) = number.and_then(|number| self.levels.get_mut(number as usize)) else { return };
        let Some(signers) = unpack(message.signers, level.incoming.peers.len()) else {
            return self.convict(sender, effects);
        };
        level.incoming.offer(
            sender,
            Contribution { signers, signature: message.aggregate },
            message.individual,
        );
        if message.is_done {
            level.outgoing.excuse(sender);
        }
    }

    fn convict(&mut self, sender: Position, effects: &mut Effects<Self>) {
        if self.blacklist.put(sender) {
            return;
        }
        for level in &mut self.levels {
            level.incoming.forget(sender);
            level.outgoing.excuse(sender);
        }
        self.overlay.node(sender).into_iter().for_each(|node| effects.blame(node, Offence::Signature));
    }

    fn verify_next(&mut self, effects: &mut Effects<Self>) {
        if self.verifying.is_some() {
            return;
        }
        // The top level feeds nothing but our own certificate.
        let useful = self.levels.len().saturating_sub(self.has_emitted.into());
        for number in (self.turn..useful).chain(0..self.turn.min(useful)) {
            let Some(Level { incoming, .. }) = self.levels.get_mut(number) else { continue };
            let Some(candidate) = incoming.choose() else { continue };
            let (Contribution { signers, signature }, start) =
                (&candidate.contribution, incoming.peers.start);
            effects
                .push(Effect::Run(self.certificate(signers.ones().map(|signer| start + signer), *signature)));
            (self.verifying, self.turn) = (Some((number, candidate)), number + 1);
            return;
        }
    }

    fn conclude(&mut self, is_valid: bool, effects: &mut Effects<Self>) {
        let Some((number, Candidate { sender, contribution })) = self.verifying.take() else { return };

        let mut levels = self.levels.iter_mut().skip(number);
        let Some(Level { incoming, .. }) = levels.next() else { return };
        incoming.adapt_window(is_valid);
        if !is_valid {
            return self.convict(sender, effects);
        }
        let before = incoming.weight();
        incoming.merge(contribution, &self.add);
        for above in levels.filter(|_| incoming.weight() > before) {
            above.message = None;
            above.outgoing.renew();
        }
    }

    /// The periodic dissemination, and the fast path of each level that has just become complete.
    fn disseminate(&mut self, now: Time, effects: &mut Effects<Self>) {
        let (started, is_due) = (*self.started.get_or_insert(now), now >= self.disseminate_at);
        for number in 0..self.levels.len() {
            let weight = self.weight_below(number);
            let Some(level) = self.levels.get_mut(number) else { continue };
            let is_complete = weight == level.ours.len();
            let is_active = is_complete || now >= started + LEVEL_DELAY * number as Millis;
            let hurries = is_complete && !std::mem::replace(&mut level.has_hurried, true);
            for _ in 0..if hurries { FAST_PATH } else { usize::from(is_due && is_active) } {
                if let Some((to, message)) = self.next_message(number) {
                    effects.push(Effect::Send(to, message));
                }
            }
        }
        if is_due {
            self.disseminate_at = now + PERIOD;
        }
        if self.levels.iter().any(|level| level.outgoing.is_owing()) {
            self.alarm.set(now, self.disseminate_at, effects);
        }
    }

    fn next_message(&mut self, number: usize) -> Option<(Party, Message)> {
        let to = self.overlay.node(self.levels.get_mut(number)?.outgoing.next_peer()?)?;
        let level = self.levels.get(number)?;
        // A node that has its certificate still gathers what the levels above are owed.
        let is_done = level.incoming.is_complete() || self.has_emitted && number + 1 == self.levels.len();
        let message = level.message.clone().or_else(|| {
            let (signers, aggregate) = self.sum_below(number)?;
            Some(Message { signers: pack(&signers, &level.ours), aggregate, individual: self.own, is_done })
        })?;
        self.levels.get_mut(number)?.message = Some(message.clone());
        Some((to, Message { is_done, ..message }))
    }
}

fn pack(signers: &[Position], subtree: &Range<Position>) -> Option<Vec<u8>> {
    let mut bytes = vec![0; subtree.len().div_ceil(8)];
    for bit in signers.iter().map(|signer| signer - subtree.start) {
        bytes.iter_mut().skip(bit / 8).take(1).for_each(|byte| *byte |= 1 << (bit % 8));
    }
    (signers.len() < subtree.len()).then_some(bytes)
}

/// None unless it is a set of the right size, with somebody in it.
fn unpack(packed: Option<Vec<u8>>, size: usize) -> Option<FixedBitSet> {
    let mut signers = FixedBitSet::with_capacity(size);
    match packed {
        None => signers.insert_range(..),
        Some(bytes) if bytes.len() == size.div_ceil(8) => {
            let is_set = |bit: &usize| bytes.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 == 1);
            signers.extend((0..8 * bytes.len()).filter(is_set));
        }
        Some(_) => {}
    }
    Some(signers).filter(|signers| signers.len() == size && !signers.is_clear())
}
