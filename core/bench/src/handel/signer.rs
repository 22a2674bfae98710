//! One node, honest or not.

use std::rc::Rc;

use ostraka_agreement::handel::{Handel, Input, Message};
use ostraka_crypto::sharing::Party;
use ostraka_machine::{Effect, EffectList, Effects, Fatal, Machine, Time, committee::Certificate};
use ostraka_sim::disk::Disk;

use super::{Faults, scheme::Scheme};
use crate::{Outcome, network::Driver};

pub enum Signer {
    Honest(Handel, Faults),
    Silent,
    /// It heeds nobody, and sends on the schedule of a node that has heard nothing.
    Invalid(Handel),
}

impl Machine for Signer {
    type Input = Input;
    type Message = Message;
    type Job = Certificate;
    type Output = Certificate;

    fn step(&mut self, now: Time, input: Input) -> Effects<Self> {
        let mut effects = EffectList::default();
        match (self, input) {
            (Self::Honest(handel, faults), input) => {
                for effect in handel.step(now, input) {
                    effects.push(match effect {
                        Effect::Blame(fault) if !faults.is_honest(fault.culprit) => continue,
                        Effect::Send(to, message) => Effect::Send(to, message),
                        Effect::Wake(at) => Effect::Wake(at),
                        Effect::Run(claim) => Effect::Run(claim),
                        Effect::Emit(certificate) => Effect::Emit(certificate),
                        _ => Effect::Halt(Fatal::damaged(
                            "it blamed an honest node, or did what Handel never does",
                        )),
                    });
                }
            }
            (Self::Invalid(handel), Input::Tick) => {
                let boast = |message| Message { signers: None, ..message };
                drop(effects.adopt(handel.step(now, Input::Tick), boast));
            }
            _ => {}
        }
        effects
    }
}

pub struct Signers<'a> {
    pub scheme: &'a dyn Scheme,
    pub faults: Faults,
    pub threshold: usize,
    pub verifications: u64,
}

impl Driver for Signers<'_> {
    type Machine = Signer;

    fn boot(&mut self, node: Party, _: Rc<Disk>, _: Time) -> Outcome<Signer> {
        let Self { scheme, faults, threshold, .. } = *self;
        let start =
            |own| Handel::new(scheme.overlay(), node, own, threshold, scheme.adder()).ok_or("no node");
        Ok(match faults {
            _ if faults.is_honest(node) => Signer::Honest(start(scheme.sign(node))?, faults),
            Faults::Invalid => Signer::Invalid(start(scheme.forgery())?),
            _ => Signer::Silent,
        })
    }

    fn tick() -> Input {
        Input::Tick
    }

    fn received(from: Party, message: Message) -> Input {
        Input::Received(from, message)
    }

    fn work(&mut self, _: Party, claim: Certificate) -> Outcome<Input> {
        self.verifications += 1;
        Ok(Input::Verified(self.scheme.verify(&claim)))
    }
}
