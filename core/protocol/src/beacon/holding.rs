//! A relay's shares of one epoch's dealings: figure 2, lines 20 to 24.
//!
//! They come from the dealer's offer, from a parcel in the block, or, if that parcel is bad, from t + 1
//! others. A relay reveals its shares of a dealer only after a complaint has proved that dealer
//! Byzantine, when the adversary knows them anyway. A restart does all this again.

use std::collections::BTreeMap;

use borsh::BorshDeserialize;
use ostraka_crypto::{
    breeze::{Share, Values},
    encoding::{DecodeError, Format},
};

use super::{
    Beacon, Message, Secret, Setting, Step,
    jobs::{Job, Obtained, Task},
    preparation::Held,
};
use crate::{
    committee::{RelayId, Signers},
    ledger::Body,
    machine::{Effect, Offence},
    rondo_bft::{Block, Height},
    seat::Seat,
};

pub struct Holding {
    setting: Setting,
    first_round: Height,
    dealings: BTreeMap<RelayId, Portion>,
    /// Our share of each round, once we have our part of every dealing.
    sums: Option<Values>,
    /// By dealer and accuser, until they are judged.
    accusations: BTreeMap<(RelayId, RelayId), [u8; 96]>,
    /// They get no more work out of us for this epoch.
    cheats: Signers,
}

struct Portion {
    dealing: Vec<u8>,
    part: Part,
    is_proved_bad: bool,
}

enum Part {
    Unopened,
    /// With their proof, encoded.
    Shares(Vec<u8>),
    /// With the shares that others have revealed, unchecked.
    Complained([u8; 96], BTreeMap<RelayId, Vec<u8>>),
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

impl Holding {
    /// From the epoch's first block.
    pub fn new(seat: &Seat, block: &Block) -> Result<Self, DecodeError> {
        let setting = Setting::new(&seat.network, seat.network.roster.epoch(block.header.height));
        let mut dealings = BTreeMap::new();
        for (dealer, dealing) in Body::from_bytes(&block.body)?.subset.unwrap_or_default().dealings {
            let held: Option<Held> = seat.store.read(&Held::of_epoch(setting.epoch).number(dealer))?;
            let held = held.filter(|held| held.is_of(&setting, &dealing));
            let part = held.map_or(Part::Unopened, |held| Part::Shares(held.shares));
            dealings.insert(dealer, Portion { dealing, part, is_proved_bad: false });
        }
        let mut holding = Self {
            setting,
            first_round: block.header.height,
            dealings,
            sums: None,
            accusations: BTreeMap::new(),
            cheats: Signers::new(),
        };
        holding.sum();
        Ok(holding)
    }

    pub fn share(&self, round: Height) -> Option<Share> {
        let index = usize::try_from(round.checked_sub(self.first_round)?).ok()?;
        self.sums.as_ref()?.0.get(index).copied()
    }

    fn sum(&mut self) {
        let parts: Option<Vec<Values>> =
            self.dealings.values().map(|portion| portion.part.values()).collect();
        self.sums = parts.map(|parts| parts.iter().sum());
    }

    pub fn job(&self, me: RelayId, secret: &Secret) -> Option<Job> {
        let own = |(&dealer, portion): (&RelayId, &Portion)| {
            let task = match &portion.part {
                Part::Unopened => {
                    Task::Open { secret: secret.clone(), dealer, dealing: portion.dealing.clone() }
                }
                Part::Complained(_, reveals) if reveals.len() >= self.setting.thresholds().some_honest() => {
                    Task::Recover {
                        recipient: me,
                        dealer,
                        dealing: portion.dealing.clone(),
                        reveals: reveals.clone(),
                    }
                }
                _ => return None,
            };
            Some(task)
        };
        let judge = || {
            let (&(dealer, accuser), &complaint) = self.accusations.first_key_value()?;
            Some(Task::Judge {
                dealer,
                dealing: self.dealings.get(&dealer)?.dealing.clone(),
                accuser,
                complaint,
            })
        };
        let task = self.dealings.iter().find_map(own).or_else(judge)?;
        Some(Job { setting: self.setting.clone(), task })
    }

    fn hears(&self, from: RelayId, epoch: u64) -> bool {
        epoch == self.setting.epoch && self.setting.keys.contains_key(&from) && !self.cheats.contains(&from)
    }

    fn convict(&mut self, step: &mut Step, culprit: RelayId, offence: Offence) {
        step.effects.blame(culprit, offence);
        self.cheats.insert(culprit);
        self.accusations.retain(|(_, accuser), _| *accuser != culprit);
        for portion in self.dealings.values_mut() {
            if let Part::Complained(_, reveals) = &mut portion.part {
                reveals.remove(&culprit);
            }
        }
    }
}

impl Beacon {
    pub(super) fn repeat_complaints(&self, step: &mut Step) {
        let Some(Holding { setting, dealings, .. }) = &self.holding else { return };
        for (&dealer, portion) in dealings {
            if let Part::Complained(complaint, _) = portion.part {
                step.effects.push(Effect::Broadcast(Message::Complaint {
                    epoch: setting.epoch,
                    dealer,
                    complaint,
                }));
            }
        }
    }

    pub(super) fn on_complaint(
        &mut self,
        step: &mut Step,
        from: RelayId,
        epoch: u64,
        dealer: RelayId,
        complaint: [u8; 96],
    ) {
        let Some(holding) = self.holding.as_mut().filter(|holding| holding.hears(from, epoch)) else {
            return;
        };
        match holding.dealings.get(&dealer) {
            Some(portion) if portion.is_proved_bad => self.reveal(step, dealer, from),
            Some(_) => drop(holding.accusations.entry((dealer, from)).or_insert(complaint)),
            None => holding.convict(step, from, Offence::Complaint),
        }
    }

    fn reveal(&mut self, step: &mut Step, dealer: RelayId, to: RelayId) {
        let Some(Holding { setting, dealings, .. }) = &self.holding else { return };
        if let Some(Portion { part: Part::Shares(shares), is_proved_bad: true, .. }) = dealings.get(&dealer)
            && self.served.allows(to, step.now)
        {
            self.served.charge(to, step.now, shares.len());
            self.send(step, to, Message::Reveal { epoch: setting.epoch, dealer, shares: shares.clone() });
        }
    }

    pub(super) fn on_reveal(
        &mut self,
        step: &mut Step,
        from: RelayId,
        epoch: u64,
        dealer: RelayId,
        shares: Vec<u8>,
    ) {
        let Some(holding) = self.holding.as_mut().filter(|holding| holding.hears(from, epoch)) else {
            return;
        };
        if shares.len() != holding.setting.sizes().shares() {
            holding.convict(step, from, Offence::Share);
        } else if let Some(Portion { part: Part::Complained(_, reveals), .. }) =
            holding.dealings.get_mut(&dealer)
        {
            reveals.entry(from).or_insert(shares);
        }
    }

    pub(super) fn on_held(&mut self, step: &mut Step, epoch: u64, (dealer, outcome): (RelayId, Obtained)) {
        let Some(holding) = self.holding.as_mut().filter(|holding| holding.setting.epoch == epoch) else {
            return;
        };
        let Some(portion) = holding.dealings.get_mut(&dealer) else { return };
        match outcome {
            Obtained::Shares(shares) => portion.part = Part::Shares(shares),
            Obtained::NoParcel => portion.part = Part::Lost,
            Obtained::Complaint(complaint) => {
                (portion.part, portion.is_proved_bad) = (Part::Complained(complaint, BTreeMap::new()), true);
                step.effects.blame(dealer, Offence::Share);
                step.effects.push(Effect::Broadcast(Message::Complaint { epoch, dealer, complaint }));
            }
            Obtained::Recovered { values, liars } => {
                if let Some(values) = values {
                    portion.part = Part::Recovered(values);
                }
                liars.into_iter().for_each(|liar| holding.convict(step, liar, Offence::Share));
            }
            Obtained::Judged { accuser, is_upheld: false } => {
                return holding.convict(step, accuser, Offence::Complaint);
            }
            Obtained::Judged { is_upheld: true, .. } => {
                portion.is_proved_bad = true;
                let accusers =
                    holding.accusations.extract_if((dealer, 0)..=(dealer, RelayId::MAX), |_, _| true);
                for ((_, accuser), _) in accusers.collect::<Vec<_>>() {
                    self.reveal(step, dealer, accuser);
                }
                return;
            }
        }
        holding.sum();
    }
}
