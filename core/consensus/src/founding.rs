//! Before block 1: the genesis committee generates the network's two keys, and a quorum signs them.
//!
//! A founder signs once its shares are on disk. Both runs of [`ostraka_agreement::adkg`] go on until every
//! founder has signed, so one that was down throughout still gets its shares. Then their journals
//! are erased. A relay that joins later only asks for the charter.

use std::{collections::BTreeMap, rc::Rc};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_agreement::adkg::{self, Adkg, Identity, Keys, StartError};
use ostraka_crypto::{
    Digest, bls,
    encoding::Format,
    schnorr::SecretKey,
    sharing::{G2, Group, Ristretto},
};
use ostraka_machine::{
    Alarm, Effect, EffectList, Effects, ForOwner, Height, Machine, Millis, Offence, RelayId, Time,
    store::{Table, Write},
};

use crate::{
    charter::{Charter, NetworkKeys, Shares},
    context::{RelayContext, Votes},
};

const ASK_EVERY: Millis = 1_000;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Message {
    Seal(adkg::Message<G2>),
    Ballot(adkg::Message<Ristretto>),
    /// Asks for `Tell`.
    Ask,
    Tell {
        /// The sender's, on the keys.
        signature: Option<bls::Signature>,
        /// Encoded, since most recipients have no use for it.
        charter: Option<Vec<u8>>,
    },
}

pub enum Input {
    /// Also the first input.
    Tick,
    Received(RelayId, Message),
    Worked(Box<Finding>),
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Job {
    Seal(adkg::Job<G2>),
    Ballot(adkg::Job<Ristretto>),
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Finding {
    Seal(Box<adkg::Finding<G2>>),
    Ballot(Box<adkg::Finding<Ristretto>>),
}

impl Job {
    pub fn run(&self) -> Finding {
        match self {
            Self::Seal(job) => Finding::Seal(Box::new(job.run())),
            Self::Ballot(job) => Finding::Ballot(Box::new(job.run())),
        }
    }
}

/// The relay has just been given its charter.
pub struct Chartered;

pub struct Founding {
    context: Rc<RelayContext>,
    /// Until every founder has its shares.
    runs: Option<(Run<G2>, Run<Ristretto>)>,
    /// Unchecked, ours among them.
    signatures: Votes,
    ask_at: Time,
    alarm: Alarm,
}

struct Run<G: Group> {
    machine: Adkg<G>,
    keys: Option<Keys<G>>,
    message: fn(adkg::Message<G>) -> Message,
    job: fn(adkg::Job<G>) -> Job,
}

impl<G: Group> Run<G> {
    fn new(
        context: &RelayContext,
        (key, seed): (&SecretKey, &[u8; 32]),
        message: fn(adkg::Message<G>) -> Message,
        job: fn(adkg::Job<G>) -> Job,
    ) -> Result<Self, StartError> {
        let founders = context.network.founders.committee.members().iter();
        let parties: BTreeMap<_, _> = founders.map(|(id, member)| (*id, member.dealing_key)).collect();
        let own = Identity::new(context.network.id, Digest::of("founding", G::NAME), parties, key.clone())?;
        let machine = Adkg::new(own, Digest::of("founding seed", &(G::NAME, seed)).0, &*context.store)?;
        Ok(Self { machine, keys: None, message, job })
    }

    fn step(&mut self, now: Time, input: adkg::Input<G>, effects: &mut Effects<Founding>) {
        for request in effects.adopt(self.machine.step(now, input), self.message) {
            match request {
                ForOwner::Run(job) => effects.push(Effect::Run((self.job)(job))),
                ForOwner::Emit(keys) => self.keys = Some(keys),
            }
        }
    }
}

impl Founding {
    /// Fills the context from the store, and resumes or begins. The seed must be fresh and secret.
    pub fn new(
        context: Rc<RelayContext>,
        dealing_key: Option<&SecretKey>,
        seed: [u8; 32],
    ) -> Result<Self, StartError> {
        if let Some(charter) = context.store.read(&Table::Charter.key())? {
            context.charter.get_or_init(|| charter);
        }
        context.store.read_all(Table::Shares)?.into_iter().for_each(|shares| context.hold(shares));
        let runs = match dealing_key.filter(|_| {
            context.is_member(Height::FIRST) && context.store.get(&Table::Founded.key()).is_none()
        }) {
            Some(key) => Some((
                Run::new(&context, (key, &seed), Message::Seal, Job::Seal)?,
                Run::new(&context, (key, &seed), Message::Ballot, Job::Ballot)?,
            )),
            None => None,
        };
        Ok(Self { context, runs, signatures: Votes::new(), ask_at: Time(0), alarm: Alarm::default() })
    }

    /// Whether the dealing key is of no more use, and should be erased.
    pub fn is_over(&self) -> bool {
        self.runs.is_none()
    }

    /// Erases the journals.
    pub fn close(&mut self) -> Vec<Write> {
        let Some((seal, ballot)) = self.runs.take() else { return Vec::new() };
        let mark = Write::Put(Table::Founded.key(), Vec::new());
        seal.machine.close().into_iter().chain(ballot.machine.close()).chain([mark]).collect()
    }

    fn keys(&self) -> Option<NetworkKeys> {
        self.context.shares(Height::FIRST)?.keys()
    }

    fn tell(&mut self) -> Message {
        let RelayContext { me, signer, network, .. } = &*self.context;
        let signature = self.keys().map(|keys| {
            *self.signatures.entry(*me).or_insert_with(|| signer.sign(&keys.statement(&network.id)))
        });
        Message::Tell { signature, charter: self.context.charter.get().map(Format::to_bytes) }
    }

    fn on_told(&mut self, from: RelayId, charter: &[u8], effects: &mut Effects<Self>) {
        let is_certified = |Charter { keys, certificate }: &Charter| {
            self.context.is_certified(Height::FIRST, &keys.statement(&self.context.network.id), certificate)
        };
        match Charter::from_bytes(charter).ok().filter(is_certified) {
            Some(charter) => self.adopt(charter, effects),
            None => effects.blame(from, Offence::Certificate),
        }
    }

    fn adopt(&self, charter: Charter, effects: &mut Effects<Self>) {
        if self.context.charter.get().is_none() {
            effects.persist([Write::put(Table::Charter.key(), self.context.charter.get_or_init(|| charter))]);
            effects.push(Effect::Emit(Chartered));
        }
    }

    fn advance(&mut self, effects: &mut Effects<Self>) {
        let (context, Some((seal, ballot))) = (self.context.clone(), &self.runs) else { return };
        let founders = &context.network.founders.committee;
        if let (Some(seal), Some(ballot), None) = (&seal.keys, &ballot.keys, context.shares(Height::FIRST)) {
            let shares = Shares::generated(context.me, seal, ballot, founders);
            effects.persist([shares.write()]);
            context.hold(shares);
        }
        if context.shares(Height::FIRST).is_some() && !self.signatures.contains_key(&context.me) {
            effects.push(Effect::Broadcast(self.tell()));
        }

        let count = founders.members().len();
        if (context.charter.get().is_none() || self.signatures.len() == count)
            && let Some(keys) = self.keys()
            && let Some(certificate) = context.certify(
                Height::FIRST,
                &keys.statement(&context.network.id),
                &mut self.signatures,
                effects,
            )
        {
            if certificate.signers.len() == count {
                effects.persist(self.close());
            }
            self.adopt(Charter { keys, certificate }, effects);
        }
    }

    fn ask(&mut self, now: Time, effects: &mut Effects<Self>) {
        let has_charter = self.context.charter.get().is_some();
        if has_charter && self.is_over() {
            return;
        }
        if now >= self.ask_at {
            self.ask_at = now + ASK_EVERY;
            if has_charter {
                let silent = self
                    .context
                    .committee(Height::FIRST)
                    .ids()
                    .into_iter()
                    .filter(|id| !self.signatures.contains_key(id));
                silent
                    .filter(|id| *id != self.context.me)
                    .for_each(|id| effects.push(Effect::Send(id, Message::Ask)));
            } else {
                effects.push(Effect::Broadcast(Message::Ask));
            }
        }
        self.alarm.set(now, self.ask_at, effects);
    }
}

impl Machine for Founding {
    type Input = Input;
    type Message = Message;
    type Job = Job;
    type Output = Chartered;

    fn step(&mut self, now: Time, input: Input) -> Effects<Self> {
        let mut effects = EffectList::default();
        match (input, &mut self.runs) {
            (Input::Received(from, Message::Ask), _) => effects.push(Effect::Send(from, self.tell())),
            (Input::Received(from, Message::Tell { signature, charter }), _) => {
                let signature = signature.filter(|_| self.context.committee(Height::FIRST).contains(from));
                self.signatures.extend(signature.map(|signature| (from, signature)));
                if let Some(charter) = charter.filter(|_| self.context.charter.get().is_none()) {
                    self.on_told(from, &charter, &mut effects);
                }
            }
            (Input::Received(from, _), _) if !self.context.committee(Height::FIRST).contains(from) => {}
            (_, None) => {}
            (Input::Tick, Some((seal, ballot))) => {
                seal.step(now, adkg::Input::Tick, &mut effects);
                ballot.step(now, adkg::Input::Tick, &mut effects);
            }
            (Input::Received(from, Message::Seal(message)), Some((seal, _))) => {
                seal.step(now, adkg::Input::Received(from, message), &mut effects);
            }
            (Input::Received(from, Message::Ballot(message)), Some((_, ballot))) => {
                ballot.step(now, adkg::Input::Received(from, message), &mut effects);
            }
            (Input::Worked(finding), Some((seal, ballot))) => match *finding {
                Finding::Seal(finding) => seal.step(now, adkg::Input::Worked(*finding), &mut effects),
                Finding::Ballot(finding) => ballot.step(now, adkg::Input::Worked(*finding), &mut effects),
            },
        }
        self.advance(&mut effects);
        self.ask(now, &mut effects);
        effects
    }
}
