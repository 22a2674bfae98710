//! A voter's side of the mix.

use ostraka_crypto::encoding::Format;
use ostraka_protocol::{
    machine::{Effect, Machine},
    mix::{self, courier::Input},
    poll::Ballot,
    wire::Request,
};
use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    boundary::{Result, export, invalid, seed},
    errands::Follower,
    network::NetworkView,
};

#[derive(Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum CourierEffect {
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
pub struct Courier(mix::Courier);

#[wasm_bindgen]
impl Courier {
    #[wasm_bindgen(constructor)]
    pub fn new(view: &NetworkView, now: f64) -> Result<Self> {
        Ok(Self(mix::Courier::new(view.0.network().params, now as u64, seed()?)))
    }

    /// Routes through the live relays, with the mix keys that the follower last verified.
    pub fn relays(&mut self, now: f64, follower: &Follower, live: &[u16]) -> Result<Vec<Ts<CourierEffect>>> {
        let keys = follower.0.mix_keys().iter();
        self.step(
            now,
            Input::Relays(keys.filter(|(id, _)| live.contains(id)).map(|(id, key)| (*id, *key)).collect()),
        )
    }

    pub fn carry(&mut self, now: f64, ballot: Option<Vec<u8>>) -> Result<Vec<Ts<CourierEffect>>> {
        self.step(
            now,
            Input::Carry(ballot.map(|ballot| Ballot::from_bytes(&ballot)).transpose().map_err(invalid)?),
        )
    }

    pub fn hurry(&mut self, now: f64) -> Result<Vec<Ts<CourierEffect>>> {
        self.step(now, Input::Hurry)
    }

    pub fn tick(&mut self, now: f64, unlisted: bool) -> Result<Vec<Ts<CourierEffect>>> {
        self.step(now, Input::Tick { unlisted })
    }

    fn step(&mut self, now: f64, input: Input) -> Result<Vec<Ts<CourierEffect>>> {
        let convert = |effect| match effect {
            Effect::Send(to, packet) => {
                Ok(CourierEffect::Send { to, request: Request::Packet(packet).to_bytes().into() })
            }
            Effect::Wake(at) => Ok(CourierEffect::Wake { at }),
            Effect::Emit(mix::courier::Sent(attempt)) => Ok(CourierEffect::Sent { attempt }),
            _ => Err(invalid("a courier only sends, waits and reports")),
        };
        self.0.step(now as u64, input).into_iter().map(|effect| export(&convert(effect)?)).collect()
    }
}
