//! Reliable links over lossy ones: every note between honest parties is accepted exactly once,
//! however long either is down.
//!
//! While a peer has not acknowledged all our notes, we probe it at growing intervals, and each answer
//! to a probe earns it one batch of what it lacks. So a peer cannot set the pace of retransmission,
//! and links fall silent when all is acknowledged. What we accept from a peer has a fixed allowance.
//!
//! A party casts about 12 votes for each party, and every message costs its recipient a write to disk.
//! So notes that follow closely on a message wait, and leave together.

use std::{collections::BTreeSet, rc::Rc};

use ostraka_crypto::{encoding::encode, sharing::Group};

use super::{
    SECRETS,
    acss::max_dealing_bytes,
    binary::ROUNDS,
    message::{MAX_NOTES, Message, Note},
};
use crate::{committee::Thresholds, machine::Time};

/// The least time between two sendings of new notes to a peer.
const SPACING: Time = 20;
const MIN_PAUSE: Time = 1_000;
const MAX_PAUSE: Time = 16_000;
/// A batch ends with the note that takes it to this size.
const BATCH_BYTES: usize = 64 << 10;
/// The least that a note counts against the allowance, since each may cost a record on disk.
const NOTE_BYTES: usize = 64;
/// More than an honest party sends in a round of binary agreement: six votes and a coin share.
const ROUND_BYTES: usize = 6 * NOTE_BYTES + 256;

/// A note of ours, and its size.
pub struct Written<G: Group>(Note<G>, usize);

impl<G: Group> Written<G> {
    pub fn new(note: Note<G>) -> Rc<Self> {
        let size = encode(&note).len();
        Rc::new(Self(note, size))
    }
}

/// Both directions between us and one peer.
pub struct Link<G: Group> {
    written: Vec<Rc<Written<G>>>,
    /// How many were sent at least once.
    sent: usize,
    /// New notes wait until then.
    held_until: Time,
    acknowledged: usize,
    /// How many were sent before the probe that awaits its answer.
    probed: Option<usize>,
    /// When the pause before the next probe began.
    since: Time,
    pause: Time,
    /// We have all the peer's notes below this number, and those in `beyond`.
    have: u32,
    beyond: BTreeSet<u32>,
    /// How many more bytes the peer may send.
    allowance: usize,
}

impl<G: Group> Link<G> {
    pub fn new(thresholds: Thresholds) -> Self {
        // About each party, an honest peer sends at most a dealing, a proposal, the rounds and a few
        // small notes. It may send its own dealing twice.
        let each = max_dealing_bytes(thresholds, SECRETS) + usize::from(ROUNDS) * ROUND_BYTES + 4_096;
        Self {
            written: Vec::new(),
            sent: 0,
            held_until: 0,
            acknowledged: 0,
            probed: None,
            since: 0,
            pause: MIN_PAUSE,
            have: 0,
            beyond: BTreeSet::new(),
            allowance: (thresholds.parties + 1) * each,
        }
    }

    pub fn write(&mut self, note: Rc<Written<G>>) {
        self.written.push(note);
    }

    /// After a restart: the peer will say which of the notes so far it lacks.
    pub fn presume_sent(&mut self) {
        self.sent = self.written.len();
    }

    /// A probe and the new notes, if they are due.
    pub fn flush(&mut self, now: Time) -> Vec<Message<G>> {
        let mut messages = Vec::new();
        if self.acknowledged == self.sent || now < self.since {
            self.since = now;
        }
        if self.probe_due().is_some_and(|due| due <= now) {
            (self.probed, self.since, self.pause) = (Some(self.sent), now, MAX_PAUSE.min(2 * self.pause));
            messages.push(Message::Probe);
        }
        // A clock that was set back holds nothing.
        let next = now.saturating_add(SPACING);
        if self.held_until <= now || self.held_until > next {
            while self.sent < self.written.len() {
                let (message, count) = self.batch(self.sent, self.written.len());
                (self.sent, self.held_until) = (self.sent + count, next);
                messages.push(message);
            }
        }
        messages
    }

    /// When to flush next.
    pub fn due(&self) -> Option<Time> {
        if self.sent < self.written.len() { Some(self.held_until) } else { self.probe_due() }
    }

    /// The answer to a probe. The peer is up, so our own probes speed up again.
    pub fn probed(&mut self) -> Message<G> {
        self.pause = MIN_PAUSE;
        Message::Have(self.have)
    }

    /// Takes the peer's `Have`, and returns what to send again.
    pub fn acknowledge(&mut self, have: u32) -> Option<Message<G>> {
        self.acknowledged = self.acknowledged.max(have as usize).min(self.sent);
        let end = self.probed.take()?;
        self.pause = MIN_PAUSE;
        (self.acknowledged < end).then(|| self.batch(self.acknowledged, end).0)
    }

    pub fn has(&self, number: u32) -> bool {
        number < self.have || self.beyond.contains(&number)
    }

    /// Records a new note of the peer's, unless it exceeds the allowance.
    pub fn accept(&mut self, number: u32, note: &Note<G>) -> bool {
        let Some(left) = self.allowance.checked_sub(encode(note).len().max(NOTE_BYTES)) else { return false };
        self.allowance = left;
        self.beyond.insert(number);
        while self.beyond.remove(&self.have) {
            self.have += 1;
        }
        true
    }

    fn probe_due(&self) -> Option<Time> {
        (self.acknowledged < self.sent).then(|| self.since.saturating_add(self.pause))
    }

    fn batch(&self, first: usize, end: usize) -> (Message<G>, usize) {
        let (mut notes, mut bytes) = (Vec::new(), 0);
        for Written(note, size) in self.written.iter().take(end).skip(first).take(MAX_NOTES).map(Rc::as_ref) {
            if bytes >= BATCH_BYTES {
                break;
            }
            bytes += size;
            notes.push(note.clone());
        }
        let count = notes.len();
        (Message::Notes { first: first as u32, notes }, count)
    }
}
