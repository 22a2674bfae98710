//! Agreement on a quorum of dealers whose sharings complete (Das et al., sections 4.2 and 4.6).
//!
//! Each party reliably broadcasts the first quorum that completes for it. One binary agreement per
//! proposal gets a yes from a party once those sharings are all complete there, and a no once any
//! other proposal is accepted. The accepted proposal of the lowest party wins.
//!
//! Departure from the paper: a proposal carries no aggregated commitment. Ours commit to
//! coefficients, so a party sums them itself, by additions alone and only when a coin is needed.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    encoding::{decode, encode},
    sharing::{Group, Party, coin::CoinShare},
};
use ostraka_machine::{
    Offence, Signers,
    broadcast::{self, Broadcast},
    outbox::Outbox,
};

use super::{
    acss::Shared,
    binary::{self, Binary},
    coins::Coins,
    identity::Identity,
};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Note<G: Group> {
    Proposal(broadcast::Note),
    Binary(binary::Note),
    Coin { round: u8, share: CoinShare<G> },
}

/// A note, and the party whose proposal it is about.
pub type Addressed<G> = (Party, Note<G>);

/// The coin secret of each dealer whose sharing is complete.
type Secrets<G> = BTreeMap<Party, Shared<G>>;

struct Candidate<G: Group> {
    broadcast: Broadcast,
    dealers: Option<Signers>,
    /// Whether the proposal is delivered and all its sharings are complete.
    valid: bool,
    binary: Binary,
    coins: Coins<G>,
}

pub struct Agreement<G: Group> {
    secrets: Secrets<G>,
    candidates: BTreeMap<Party, Candidate<G>>,
    /// Whether some proposal is accepted.
    closing: bool,
    tosses: u32,
}

impl<G: Group> Candidate<G> {
    /// Returns how many coins were tossed.
    fn advance(&mut self, own: &Identity<G>, secrets: &Secrets<G>, out: &mut Outbox<Note<G>>) -> u32 {
        let Some(dealers) = &self.dealers else { return 0 };
        self.valid = self.valid || dealers.iter().all(|dealer| secrets.contains_key(dealer));
        if !self.valid {
            return 0;
        }
        out.within(Note::Binary, |out| self.binary.input(true, out));
        let mut tosses = 0;
        loop {
            while let Some(round) = self.binary.release() {
                let parts = || dealers.iter().filter_map(|dealer| secrets.get(dealer));
                let commitment = parts().map(|part| &part.commitment).sum();
                let sum = Shared { commitment, share: parts().map(|part| &part.share).sum() };
                out.announce(Note::Coin { round, share: self.coins.release(own, round, &sum) });
            }
            let Some(coin) = self.binary.awaited().and_then(|round| self.coins.toss(round, out)) else {
                return tosses;
            };
            tosses += 1;
            out.within(Note::Binary, |out| self.binary.tossed(coin, out));
        }
    }
}

impl<G: Group> Agreement<G> {
    pub fn new(own: &Identity<G>) -> Self {
        let candidate = |proposer| Candidate {
            broadcast: Broadcast::new(own.thresholds, proposer, 4 + 2 * own.thresholds.parties),
            dealers: None,
            valid: false,
            binary: Binary::new(own.thresholds),
            coins: Coins::new(proposer),
        };
        let candidates = own.circle.parties().map(|proposer| (proposer, candidate(proposer))).collect();
        Self { secrets: Secrets::new(), candidates, closing: false, tosses: 0 }
    }

    /// Takes the coin secret of a dealer whose sharing has just completed.
    pub fn completed(
        &mut self,
        own: &Identity<G>,
        dealer: Party,
        secret: Shared<G>,
        out: &mut Outbox<Addressed<G>>,
    ) {
        self.secrets.insert(dealer, secret);
        if self.secrets.len() == own.thresholds.quorum() {
            let dealers: Signers = self.secrets.keys().copied().collect();
            out.announce((own.me, Note::Proposal(broadcast::Note::Value(encode(&dealers)))));
        }
        own.circle.parties().for_each(|proposer| self.advance(own, proposer, out));
    }

    pub fn hear(
        &mut self,
        own: &Identity<G>,
        from: Party,
        note: Addressed<G>,
        out: &mut Outbox<Addressed<G>>,
    ) {
        let (proposer, note) = note;
        let Some(candidate) = self.candidates.get_mut(&proposer) else {
            return out.blame(from, Offence::Excess);
        };
        match note {
            Note::Proposal(note) => {
                let wrap = |note| (proposer, Note::Proposal(note));
                if let Some(bytes) = out.within(wrap, |out| candidate.broadcast.hear(from, note, out)) {
                    candidate.dealers = decode("proposal", &bytes).ok().filter(|dealers: &Signers| {
                        dealers.len() >= own.thresholds.quorum()
                            && dealers.iter().all(|dealer| own.circle.keys().contains_key(dealer))
                    });
                    if candidate.dealers.is_none() {
                        out.blame(proposer, Offence::Proposal);
                    }
                }
            }
            Note::Binary(note) => {
                out.within(
                    |note| (proposer, Note::Binary(note)),
                    |out| candidate.binary.hear(from, note, out),
                );
            }
            Note::Coin { round, share } => candidate.coins.hear(from, round, share, out),
        }
        self.advance(own, proposer, out);
    }

    /// The agreed dealers, once all their sharings are complete here.
    pub fn dealers(&self) -> Option<&Signers> {
        for candidate in self.candidates.values() {
            if candidate.binary.decision()? {
                return candidate.dealers.as_ref().filter(|_| candidate.valid);
            }
        }
        None
    }

    pub fn tosses(&self) -> u32 {
        self.tosses
    }

    fn advance(&mut self, own: &Identity<G>, proposer: Party, out: &mut Outbox<Addressed<G>>) {
        let Some(candidate) = self.candidates.get_mut(&proposer) else { return };
        self.tosses += out.within(|note| (proposer, note), |out| candidate.advance(own, &self.secrets, out));
        if !self.closing && candidate.binary.decision() == Some(true) {
            self.closing = true;
            for (&proposer, candidate) in &mut self.candidates {
                let valid = candidate.valid;
                out.within(|note| (proposer, Note::Binary(note)), |out| candidate.binary.input(valid, out));
            }
            own.circle.parties().for_each(|proposer| self.advance(own, proposer, out));
        }
    }
}
