//! A relay's shares of one epoch's dealings: figure 2, lines 20 to 24.
//!
//! They come from the dealer's offer, from a parcel in the block, or, if that parcel is bad, from t + 1
//! others. A relay reveals its shares of a dealer only after a complaint has proved that dealer
//! Byzantine, when the adversary knows them anyway. A restart does all this again.

use std::collections::BTreeMap;

use borsh::BorshDeserialize;
use ostraka_crypto::{
    breeze::{Share, Values},
    sharing::{Party, holder},
};
use ostraka_machine::{Effect, Fatal, Height, Offence, RelayId, Signers};

use super::{
    Beacon, Message, Secret, Setting, Step, Subset,
    jobs::{Job, Obtained, Task},
    preparation::Held,
};
use crate::{block::Block, context::RelayContext};

pub struct Holding {
    setting: Setting,
    first_round: Height,
    /// The parties that we are.
    own: Vec<Party>,
    dealings: BTreeMap<RelayId, Portion>,
    /// Each one's share of each round, once it has its part of every dealing.
    sums: BTreeMap<Party, Values>,
    /// By dealer and accuser, until they are judged.
    accusations: BTreeMap<(RelayId, Party), [u8; 96]>,
    /// They get no more work out of us for this epoch.
    cheats: Signers,
}

struct Portion {
    dealing: Vec<u8>,
    parts: BTreeMap<Party, Part>,
    is_proved_bad: bool,
    /// What others have revealed, unchecked.
    reveals: BTreeMap<Party, Vec<u8>>,
}

enum Part {
    Unopened,
    /// With their proof, encoded.
    Shares(Vec<u8>),
    Complained([u8; 96]),
    Recovered(Values),
    /// We acknowledged shares that our store no longer has. Others must do without us for this epoch.
    Lost,
}

impl Part {
    fn values(&self) -> Option<Values> {
        match self {
            // The encoding of shares starts with their values.
            Self::Shares(shares) => Values::deserialize(&mut &shares[..]).ok(),
            Self::Recovered(values) => Some(values.clone()),
            _ => None,
        }
    }
}

impl Portion {
    fn proven(&self) -> impl Iterator<Item = (&Party, &Vec<u8>)> {
        self.parts.iter().filter_map(|(party, part)| match part {
            Part::Shares(shares) => Some((party, shares)),
            _ => None,
        })
    }

    fn task(&self, dealer: RelayId, secret: &Secret, needed: usize) -> Option<Task> {
        let known = || self.reveals.iter().chain(self.proven());
        self.parts.iter().find_map(|(&party, part)| match part {
            Part::Unopened => {
                Some(Task::Open { secret: secret.clone(), dealer, party, dealing: self.dealing.clone() })
            }
            Part::Complained(_) if known().count() >= needed => Some(Task::Recover {
                recipient: party,
                dealer,
                dealing: self.dealing.clone(),
                reveals: known().map(|(party, shares)| (*party, shares.clone())).collect(),
            }),
            _ => None,
        })
    }
}

impl Holding {
    /// From the epoch's first block.
    pub fn new(context: &RelayContext, block: &Block) -> Result<Self, Fatal> {
        let first_round = block.header.height;
        let setting = Setting::of(context, context.network.params.epoch(first_round));
        let own: Vec<Party> = context.committee(first_round).parties_of(context.me).collect();
        let mut dealings = BTreeMap::new();
        for (dealer, dealing) in
            Subset::of_body(&block.body).map_err(Fatal::damaged)?.unwrap_or_default().dealings
        {
            let part = |&party: &Party| {
                let key = Held::of_dealer(setting.epoch, dealer, party);
                let held: Vec<Held> = context.store.read_range(&key, &key.end(), u32::MAX)?;
                let held = held.into_iter().find(|held| held.is_of(&setting, &dealing));
                Ok((party, held.map_or(Part::Unopened, |held| Part::Shares(held.shares))))
            };
            let parts = own.iter().map(part).collect::<Result<_, Fatal>>()?;
            dealings
                .insert(dealer, Portion { dealing, parts, is_proved_bad: false, reveals: BTreeMap::new() });
        }
        let (sums, accusations, cheats) = Default::default();
        let mut holding = Self { setting, first_round, own, dealings, sums, accusations, cheats };
        holding.sum();
        Ok(holding)
    }

    pub fn shares(&self, round: Height) -> impl Iterator<Item = (Party, Share)> {
        let index = round.checked_since(self.first_round).and_then(|index| usize::try_from(index).ok());
        self.sums.iter().filter_map(move |(party, sums)| Some((*party, *sums.0.get(index?)?)))
    }

    fn sum(&mut self) {
        for party in &self.own {
            let values = |portion: &Portion| portion.parts.get(party)?.values();
            if !self.sums.contains_key(party)
                && let Some(parts) = self.dealings.values().map(values).collect::<Option<Vec<Values>>>()
            {
                self.sums.insert(*party, parts.iter().sum());
            }
        }
    }

    pub fn job(&self, secret: &Secret) -> Option<Job> {
        let needed = self.setting.thresholds().some_honest();
        let judge = || {
            let (&(dealer, accuser), &complaint) = self.accusations.first_key_value()?;
            Some(Task::Judge {
                dealer,
                dealing: self.dealings.get(&dealer)?.dealing.clone(),
                accuser,
                complaint,
            })
        };
        let own = self.dealings.iter().find_map(|(dealer, portion)| portion.task(*dealer, secret, needed));
        let task = own.or_else(judge)?;
        Some(Job { setting: self.setting.clone(), task })
    }

    fn hears(&self, (from, party): (RelayId, Party), epoch: u64) -> bool {
        epoch == self.setting.epoch && self.setting.is_of(from, party) && !self.cheats.contains(&from)
    }

    fn convict(&mut self, step: &mut Step, party: Party, offence: Offence) {
        let culprit = holder(party);
        step.effects.blame(culprit, offence);
        self.cheats.insert(culprit);
        self.accusations.retain(|(_, accuser), _| holder(*accuser) != culprit);
        for portion in self.dealings.values_mut() {
            portion.reveals.retain(|sender, _| holder(*sender) != culprit);
        }
    }
}

impl Beacon {
    pub(super) fn repeat_complaints(&self, step: &mut Step) {
        let Some(Holding { setting: Setting { epoch, .. }, dealings, .. }) = &self.holding else { return };
        for (&dealer, portion) in dealings {
            for (&party, part) in &portion.parts {
                if let Part::Complained(complaint) = *part {
                    step.effects.push(Effect::Broadcast(Message::Complaint {
                        epoch: *epoch,
                        dealer,
                        party,
                        complaint,
                    }));
                }
            }
        }
    }

    pub(super) fn on_complaint(
        &mut self,
        step: &mut Step,
        (from, party): (RelayId, Party),
        epoch: u64,
        dealer: RelayId,
        complaint: [u8; 96],
    ) {
        let Some(holding) = self.holding.as_mut().filter(|holding| holding.hears((from, party), epoch))
        else {
            return;
        };
        match holding.dealings.get(&dealer) {
            Some(portion) if portion.is_proved_bad => self.reveal(step, dealer, from),
            Some(_) => drop(holding.accusations.entry((dealer, party)).or_insert(complaint)),
            None => holding.convict(step, from, Offence::Complaint),
        }
    }

    fn reveal(&mut self, step: &mut Step, dealer: RelayId, to: RelayId) {
        let Some(Holding { setting: Setting { epoch, .. }, dealings, .. }) = &self.holding else { return };
        let Some(portion) =
            dealings.get(&dealer).filter(|it| it.is_proved_bad && self.served.allows(to, step.now))
        else {
            return;
        };
        for (&party, shares) in portion.proven() {
            self.served.charge(to, step.now, shares.len());
            self.send(step, to, Message::Reveal { epoch: *epoch, dealer, party, shares: shares.clone() });
        }
    }

    pub(super) fn on_reveal(
        &mut self,
        step: &mut Step,
        (from, party): (RelayId, Party),
        epoch: u64,
        dealer: RelayId,
        shares: Vec<u8>,
    ) {
        let Some(holding) = self.holding.as_mut().filter(|holding| holding.hears((from, party), epoch))
        else {
            return;
        };
        if shares.len() != holding.setting.sizes().shares() {
            holding.convict(step, from, Offence::Share);
        } else if let Some(portion) =
            holding.dealings.get_mut(&dealer).filter(|portion| portion.is_proved_bad)
        {
            portion.reveals.entry(party).or_insert(shares);
        }
    }

    pub(super) fn on_held(
        &mut self,
        step: &mut Step,
        epoch: u64,
        (dealer, party, outcome): (RelayId, Party, Obtained),
    ) {
        let Some(holding) = self.holding.as_mut().filter(|holding| holding.setting.epoch == epoch) else {
            return;
        };
        let Some(portion) = holding.dealings.get_mut(&dealer) else { return };
        match outcome {
            Obtained::Shares(shares) => drop(portion.parts.insert(party, Part::Shares(shares))),
            Obtained::NoParcel => drop(portion.parts.insert(party, Part::Lost)),
            Obtained::Complaint(complaint) => {
                portion.parts.insert(party, Part::Complained(complaint));
                portion.is_proved_bad = true;
                step.effects.blame(dealer, Offence::Share);
                step.effects.push(Effect::Broadcast(Message::Complaint { epoch, dealer, party, complaint }));
            }
            Obtained::Recovered { values, liars } => {
                portion.parts.extend(values.map(|values| (party, Part::Recovered(values))));
                liars.into_iter().for_each(|liar| holding.convict(step, liar, Offence::Share));
            }
            Obtained::Judged { is_upheld: false } => return holding.convict(step, party, Offence::Complaint),
            Obtained::Judged { is_upheld: true } => {
                portion.is_proved_bad = true;
                let accusers =
                    holding.accusations.extract_if((dealer, 0)..=(dealer, Party::MAX), |_, _| true);
                for accuser in accusers.map(|((_, accuser), _)| holder(accuser)).collect::<Signers>() {
                    self.reveal(step, dealer, accuser);
                }
                return;
            }
        }
        holding.sum();
    }
}
