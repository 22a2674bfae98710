//! What the parts of key generation and of AVCP say, before [`crate::links`] numbers and sends it.
//!
//! The parts assume that every note between honest parties arrives, in any order.

use ostraka_crypto::sharing::Party;

use crate::machine::{Fault, Offence};

pub struct Outbox<N> {
    /// A note with no recipient is for every party, ourselves included.
    pub notes: Vec<(Option<Party>, N)>,
    pub faults: Vec<Fault>,
}

impl<N> Default for Outbox<N> {
    fn default() -> Self {
        Self { notes: Vec::new(), faults: Vec::new() }
    }
}

impl<N> Outbox<N> {
    pub fn send(&mut self, to: Party, note: N) {
        self.notes.push((Some(to), note));
    }

    pub fn announce(&mut self, note: N) {
        self.notes.push((None, note));
    }

    pub fn blame(&mut self, culprit: Party, offence: Offence) {
        self.faults.push(Fault { culprit, offence });
    }

    /// Runs an inner part, and wraps its notes.
    pub fn within<I, T>(&mut self, wrap: impl Fn(I) -> N, part: impl FnOnce(&mut Outbox<I>) -> T) -> T {
        let mut inner = Outbox::default();
        let result = part(&mut inner);
        self.notes.extend(inner.notes.into_iter().map(|(to, note)| (to, wrap(note))));
        self.faults.append(&mut inner.faults);
        result
    }
}
