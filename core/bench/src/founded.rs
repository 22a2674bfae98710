//! A network as key generation would leave it.

use std::rc::Rc;

use ostraka_consensus::{
    charter::Charter,
    genesis::{Genesis, Network, Params},
};
use ostraka_machine::RelayId;
use ostraka_sim::keys::{self, Dealt};

use crate::Outcome;

pub struct Founded {
    pub network: Rc<Network>,
    pub charter: Charter,
    pub dealt: Rc<Dealt>,
}

impl Founded {
    pub fn new(nodes: RelayId, params: Params) -> Outcome<Self> {
        let network = Rc::new(Network::new(Genesis { params, ..keys::genesis(nodes) })?);
        let dealt = keys::dealt(nodes);
        let keys = dealt.shares[0].keys().ok_or("the seal key is the identity")?;
        let certificate = keys::certificate(nodes, true, &keys.statement(&network.id));
        Ok(Self { network, charter: Charter { keys, certificate }, dealt })
    }
}
