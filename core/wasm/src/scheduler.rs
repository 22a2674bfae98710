//! A voter's side of the mix.

use ostraka_crypto::encoding::Format;
use ostraka_ledger::ballot::Ballot;
use ostraka_machine::{Effect, Machine, Time};
use ostraka_wire::{
    Request,
    mix::{self, scheduler::Input},
};
use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    boundary::{Result, credentials, export, invalid, seed},
    network::NetworkView,
    polls::PollFollower,
};

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum SchedulerEffect {
    /// A request for that relay, whose answer does not matter.
    Send {
        to: u16,
        #[tsify(type = "Uint8Array")]
        request: ByteBuf,
    },
    Wake {
        at: u64,
    },
    Sent {
        attempt: u32,
    },
}

#[wasm_bindgen]
pub struct PacketScheduler(mix::PacketScheduler);

#[wasm_bindgen]
impl PacketScheduler {
    #[wasm_bindgen(constructor)]
    pub fn new(view: &NetworkView, now: f64) -> Result<Self> {
        Ok(Self(mix::PacketScheduler::new(view.0.network().params, Time(now as u64), seed()?)))
    }

    /// Routes through the live relays, with the mix keys that the follower last verified.
    pub fn relays(
        &mut self,
        now: f64,
        follower: &PollFollower,
        live: &[u16],
    ) -> Result<Vec<Ts<SchedulerEffect>>> {
        let keys = follower.0.mix_keys().iter();
        self.step(
            now,
            Input::Relays(keys.filter(|(id, _)| live.contains(id)).map(|(id, key)| (*id, *key)).collect()),
        )
    }

    /// Before the first tick, so that it knows how many packets this poll's ballots take, and how large and frequent they are.
    pub fn prepare(
        &mut self,
        now: f64,
        follower: &PollFollower,
        secret: &str,
    ) -> Result<Vec<Ts<SchedulerEffect>>> {
        let splitting = follower.0.splitting(&credentials(&follower.1, secret)?);
        let cadence = follower.0.cadence().map(Input::Keep);
        let mut effects = Vec::new();
        for input in cadence.into_iter().chain(splitting.map(Input::Split)) {
            effects.extend(self.step(now, input)?);
        }
        Ok(effects)
    }

    pub fn carry(&mut self, now: f64, ballot: Option<Vec<u8>>) -> Result<Vec<Ts<SchedulerEffect>>> {
        self.step(
            now,
            Input::Carry(ballot.map(|ballot| Ballot::from_bytes(&ballot)).transpose().map_err(invalid)?),
        )
    }

    pub fn hurry(&mut self, now: f64) -> Result<Vec<Ts<SchedulerEffect>>> {
        self.step(now, Input::Hurry)
    }

    pub fn tick(&mut self, now: f64, unlisted: bool) -> Result<Vec<Ts<SchedulerEffect>>> {
        self.step(now, Input::Tick { unlisted })
    }

    fn step(&mut self, now: f64, input: Input) -> Result<Vec<Ts<SchedulerEffect>>> {
        let convert = |effect| match effect {
            Effect::Send(to, packet) => {
                Ok(SchedulerEffect::Send { to, request: Request::Packet(packet).to_bytes().into() })
            }
            Effect::Wake(at) => Ok(SchedulerEffect::Wake { at: at.0 }),
            Effect::Emit(mix::scheduler::Sent(attempt)) => Ok(SchedulerEffect::Sent { attempt }),
            _ => Err(invalid("a scheduler only sends, waits and reports")),
        };
        self.0.step(Time(now as u64), input).into_iter().map(|effect| export(&convert(effect)?)).collect()
    }
}
