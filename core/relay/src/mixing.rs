//! Drives the mixer: its jobs, its keys, and the ballots that leave it.

use std::rc::Rc;

use ostraka_crypto::Digest;
use ostraka_ledger::{Leaf, LedgerResult, MixKeys, Transaction, ballot::Ballot};
use ostraka_machine::{Fatal, ForOwner, Machine, RulesVersion, Time};
use ostraka_wire::{
    PeerMessage,
    mix::{
        Mixer,
        fragments::{Assembly, Fragment},
        mixer::{Input, Output},
    },
};

use crate::{intake::Intake, jobs::Work, log::Log, outgoing::Outgoing};

pub struct Mixing {
    pub mixer: Mixer,
    assembly: Assembly,
    /// Whether the log showed a mix key that this relay holds, at the last current block.
    pub is_listed: bool,
}

impl Mixing {
    pub fn new(log: &Log, seed: [u8; 32]) -> Result<Self, Fatal> {
        Ok(Self {
            mixer: Mixer::new(log.context.clone(), seed)?,
            assembly: Assembly::new(Digest::of("assembly", &seed).0),
            is_listed: false,
        })
    }

    pub fn after_block(
        &mut self,
        log: &Log,
        intake: &mut Intake,
        now: Time,
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        let keys: MixKeys = log.ledger.read(&Leaf::MixKeys.key())?.unwrap_or_default();
        let logged = keys.0.get(&log.context.me).copied();
        self.step(
            log,
            intake,
            now,
            Input::Block { height: log.height(), time: log.replica.time(), logged },
            out,
        )?;
        self.assembly.sweep(now, log.params());
        self.is_listed = logged.is_some_and(|logged| self.mixer.holds(&logged));
        Ok(())
    }

    pub fn step(
        &mut self,
        log: &Log,
        intake: &mut Intake,
        now: Time,
        input: Input,
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        // A relay of the first release would take one who passed on a short packet for faulty.
        if matches!(&input, Input::Packet(_, packet) if packet.len() != log.params().packet_bytes())
            && log.ledger.rules() == RulesVersion::FIRST
        {
            return Ok(());
        }
        for request in out.effects.adopt(self.mixer.step(now, input), PeerMessage::Packet) {
            match request {
                ForOwner::Run(job) => drop(out.run(Work::Peel(job))),
                // A state transfer began while it was peeled.
                ForOwner::Emit(Output::Exit(_) | Output::Part(_)) if !log.ledger.is_whole() => {}
                ForOwner::Emit(Output::Exit(ballot)) => hand_in(log, intake, ballot, out)?,
                ForOwner::Emit(Output::Part(fragment)) => {
                    if let Some(ballot) = self.assemble(log, now, fragment)? {
                        hand_in(log, intake, ballot, out)?;
                    }
                }
                ForOwner::Emit(Output::Announce(notice)) => intake.announce(log, [*notice], out)?,
            }
        }
        Ok(())
    }

    fn assemble(&mut self, log: &Log, now: Time, fragment: Fragment) -> Result<Option<Ballot>, Fatal> {
        if !log.ledger.unclosed().contains_key(&fragment.poll) {
            return Ok(None);
        }
        let poll = log.ledger.next().poll(&fragment.poll).or_damaged()?;
        Ok(self.assembly.take(now, fragment, (&log.context.network, &poll)))
    }
}

/// There is nobody to tell of a refusal: the voter's page learns from the list.
fn hand_in(log: &Log, intake: &mut Intake, ballot: Ballot, out: &mut Outgoing) -> Result<(), Fatal> {
    intake.take(log, Rc::new(Transaction::from(ballot)), None, out).unless_fatal().map(drop)
}
