//! A seating's secrets, one for each item: a Breeze batch (Meng et al., "Rondo", figure 4) dealt among the seats.
//!
//! Each seat offers its shares, gathers acknowledgements, and puts its dealing on the log. The first t + 1
//! valid dealings there are summed, so the log is the agreement on the dealers, and one of them is honest.
//! A seat reveals its shares of a dealer only to one whose complaint proves that dealer Byzantine.

use std::{collections::BTreeMap, convert::Infallible, mem};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    breeze::{
        Batch, Commitment, Complaint, Dealing, Opened, Recovery, Setup, Share, Shares, Values,
        round_commitments,
    },
    encoding::{decode, encode},
    group::Element,
    schnorr::{SecretKey, Signature},
    sharing::Party,
};
use ostraka_machine::{
    Effect, EffectList, Effects, Machine, Millis, Offence, Signers, Time, links::NOTE_BYTES,
};

use super::durable::{Cue, Replayable};

/// How long a dealer with a quorum waits for the others, each of whom would cost a parcel.
const PATIENCE: Millis = 2_000;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Note {
    Offer(Box<(Commitment, Shares)>),
    Acknowledge(Box<Signature>),
    /// About this dealer.
    Complaint(Party, Box<Complaint>),
    Reveal(Party, Box<Shares>),
}

/// The next dealing on the log, and its seat.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Logged(pub Party, pub Vec<u8>);

enum Part {
    Shares(Shares),
    Recovering(Recovery, Signers),
    Recovered(Values),
    /// The dealer has our acknowledgement, and we lack the shares: our journal was lost.
    Lost,
}

pub struct Lots {
    setup: Setup,
    me: Party,
    key: SecretKey,
    seed: zeroize::Zeroizing<[u8; 32]>,
    batch: Option<Batch>,
    signers: BTreeMap<Party, Signature>,
    publish_at: Option<Time>,
    published: Option<Vec<u8>>,
    /// Each dealer's first offer, if it was right.
    offers: BTreeMap<Party, Option<(Commitment, Shares)>>,
    /// How many logged dealings have been looked at.
    read: usize,
    chosen: BTreeMap<Party, (Dealing, Part)>,
    /// By dealer and accuser. None once judged.
    complaints: BTreeMap<(Party, Party), Option<Box<Complaint>>>,
    secrets: Option<(Vec<Element>, Values)>,
}

impl Lots {
    pub fn new(setup: Setup, me: Party, key: SecretKey, seed: [u8; 32]) -> Self {
        let (signers, offers, chosen, complaints) = Default::default();
        let (batch, publish_at, published, secrets) = Default::default();
        let seed = seed.into();
        Self {
            setup,
            me,
            key,
            seed,
            batch,
            signers,
            publish_at,
            published,
            offers,
            read: 0,
            chosen,
            complaints,
            secrets,
        }
    }

    /// What a peer may send: an offer, and a complaint and a reveal for each dealer.
    pub fn allowance(&self) -> usize {
        let sizes = self.setup.sizes();
        sizes.commitment() + (sizes.parties + 1) * (sizes.shares() + 4 * NOTE_BYTES)
    }

    /// The place on the log of the next dealing, unless there are enough.
    pub fn wanted(&self) -> Option<usize> {
        (self.chosen.len() <= self.setup.degree()).then_some(self.read)
    }

    /// Ours, while the log may need it.
    pub fn dealing(&self) -> Option<&[u8]> {
        self.wanted().and(self.published.as_deref())
    }

    /// The commitment to a secret, and our share of it.
    pub fn secret(&self, index: usize) -> Option<(Element, Share)> {
        let (commitments, shares) = self.secrets.as_ref()?;
        commitments.get(index).copied().zip(shares.0.get(index).copied())
    }

    fn deal(&mut self, effects: &mut Effects<Self>) {
        let batch = Batch::deal(&self.setup, self.me, &self.seed);
        let offer = |seat| {
            Some((seat, Note::Offer(Box::new((batch.commitment().clone(), batch.shares(seat)?.clone())))))
        };
        let offers: Vec<_> = self.setup.parties().filter_map(offer).collect();
        self.batch = Some(batch);
        offers.into_iter().for_each(|(seat, note)| self.send(seat, note, effects));
    }

    fn send(&mut self, to: Party, note: Note, effects: &mut Effects<Self>) {
        if to == self.me { self.hear(to, note, effects) } else { effects.push(Effect::Send(to, vec![note])) }
    }

    fn hear(&mut self, from: Party, note: Note, effects: &mut Effects<Self>) {
        match note {
            Note::Offer(_) if self.offers.contains_key(&from) => {}
            Note::Offer(offer) => {
                let signature = offer.0.acknowledge(&self.setup, from, &offer.1, &self.key);
                self.offers.insert(from, signature.map(|_| *offer));
                match signature {
                    Some(signature) => self.send(from, Note::Acknowledge(signature.into()), effects),
                    None => effects.blame(from, Offence::Share),
                }
            }
            Note::Acknowledge(signature) => match &self.batch {
                Some(batch) if batch.commitment().is_acknowledged(&self.setup, from, &signature) => {
                    self.signers.insert(from, *signature);
                }
                _ => effects.blame(from, Offence::Signature),
            },
            Note::Complaint(dealer, complaint) => {
                self.complaints.entry((dealer, from)).or_insert(Some(complaint));
            }
            Note::Reveal(dealer, shares) => {
                if let Some((_, part)) = self.chosen.get_mut(&dealer)
                    && let Part::Recovering(recovery, revealers) = part
                    && revealers.insert(from)
                {
                    match recovery.add(&self.setup, from, &shares) {
                        Ok(Some(values)) => *part = Part::Recovered(values),
                        Ok(None) => {}
                        Err(_) => effects.blame(from, Offence::Share),
                    }
                }
            }
        }
    }

    fn choose(&mut self, Logged(dealer, encoded): Logged, effects: &mut Effects<Self>) {
        self.read += 1;
        let is_valid = |dealing: &Dealing| dealing.dealer() == dealer && dealing.is_valid(&self.setup);
        // Whoever issued the roll can log bytes in a seat's name, so nobody is blamed.
        let Some(dealing) = decode("dealing", &encoded).ok().filter(is_valid) else { return };
        let commitment = &dealing.contents.commitment;
        let offer =
            self.offers.get_mut(&dealer).and_then(|offer| offer.take_if(|offer| offer.0 == *commitment));
        let part =
            match offer.map(|offer| Opened::Shares(offer.1)).or_else(|| dealing.open(&self.setup, &self.key))
            {
                Some(Opened::Shares(shares)) => Part::Shares(shares),
                Some(Opened::Complaint(complaint)) => {
                    effects.blame(dealer, Offence::Share);
                    effects.push(Effect::Broadcast(vec![Note::Complaint(dealer, complaint)]));
                    Part::Recovering(Recovery::new(commitment.clone(), self.me), Signers::new())
                }
                None => Part::Lost,
            };
        self.chosen.insert(dealer, (dealing, part));
    }

    fn judge(&mut self, effects: &mut Effects<Self>) {
        for (&(dealer, accuser), complaint) in &mut self.complaints {
            if let Some((dealing, Part::Shares(shares))) = self.chosen.get(&dealer)
                && let Some(complaint) = complaint.take()
            {
                if dealing.upholds(&self.setup, accuser, &complaint) {
                    effects.push(Effect::Send(accuser, vec![Note::Reveal(dealer, shares.clone().into())]));
                } else {
                    effects.blame(accuser, Offence::Complaint);
                }
            }
        }
    }

    fn publish(&mut self, now: Time, effects: &mut Effects<Self>) {
        if self.published.is_some() || self.signers.len() < self.setup.quorum() {
            return;
        }
        let at = *self.publish_at.get_or_insert_with(|| {
            effects.push(Effect::Wake(now + PATIENCE));
            now + PATIENCE
        });
        if let Some(batch) =
            self.batch.as_ref().filter(|_| at <= now || self.signers.len() == self.setup.sizes().parties)
        {
            let dealing = batch.publish(&self.setup, mem::take(&mut self.signers), &self.key);
            self.published = dealing.as_ref().map(encode);
        }
    }

    fn sum(&self) -> Option<(Vec<Element>, Values)> {
        let values = self.chosen.values().map(|(_, part)| match part {
            Part::Shares(shares) => Some(&shares.row.values),
            Part::Recovered(values) => Some(values),
            Part::Recovering(..) | Part::Lost => None,
        });
        let values: Values = values.sum::<Option<_>>()?;
        Some((round_commitments(&self.setup, self.chosen.values().map(|(dealing, _)| dealing))?, values))
    }
}

impl Machine for Lots {
    type Input = Cue<Note, Logged>;
    type Message = Vec<Note>;
    type Job = Infallible;
    type Output = Infallible;

    fn step(&mut self, now: Time, cue: Self::Input) -> Effects<Self> {
        let mut effects = EffectList::default();
        match cue {
            Cue::Tick if self.batch.is_none() => self.deal(&mut effects),
            Cue::Notes(from, notes) => notes.into_iter().for_each(|note| self.hear(from, note, &mut effects)),
            Cue::Event(logged) if self.wanted().is_some() => self.choose(logged, &mut effects),
            _ => {}
        }
        self.judge(&mut effects);
        self.publish(now, &mut effects);
        if self.secrets.is_none() && self.wanted().is_none() {
            self.secrets = self.sum();
        }
        effects
    }
}

impl Replayable for Lots {
    type Note = Note;
    type Event = Logged;
}
