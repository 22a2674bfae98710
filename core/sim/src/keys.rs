//! The simulated committees' keys, and a model of their signatures.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use ostraka_crypto::{Digest, bls};
use ostraka_protocol::{
    committee::{Certificate, Committee, Member, RelayId},
    genesis::{Genesis, Network, Params},
    machine::Time,
    seat::Notary,
};

pub const FOUNDED: Time = 1_800_000_000_000;

/// Short epochs and short-lived mix keys, so that every run meets several of each.
pub const PARAMS: Params =
    Params { epoch_blocks: 4, mix_key_life: 40_000, payload: 2_048, tolerance: 5_000, ..Params::LOCAL };

pub fn secret(id: RelayId) -> bls::SecretKey {
    bls::SecretKey::from_seed(&Digest::of("simulated relay", &id).0)
}

pub fn genesis(relays: u16) -> Genesis {
    let member = |id| (id, Member::new(format!("relay {id}"), Digest::of("transport", &id).0, &secret(id)));
    Genesis {
        time: FOUNDED,
        params: PARAMS,
        committee: Committee::new((0..relays).map(member).collect()).unwrap(),
    }
}

pub fn network(relays: u16) -> Rc<Network> {
    thread_local!(static KNOWN: RefCell<BTreeMap<u16, Rc<Network>>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        known.entry(relays).or_insert_with(|| Rc::new(Network::new(genesis(relays)).unwrap())).clone()
    })
}

pub fn notary(id: RelayId, real: bool) -> Box<dyn Notary> {
    if real { Box::new(secret(id)) } else { Box::new(Model(id)) }
}

/// A signature is a hash of the signer and the statement, and a sum is their XOR. It is unforgeable
/// because no behaviour signs for another id.
struct Model(RelayId);

impl Notary for Model {
    fn sign(&self, statement: &Digest) -> bls::Signature {
        let mut bytes = [0; 48];
        bytes[..32].copy_from_slice(&Digest::of("modelled signature", &(self.0, statement)).0);
        bls::Signature(bytes)
    }

    fn aggregate(&self, signatures: &[bls::Signature]) -> Option<bls::Signature> {
        Some(bls::Signature(std::array::from_fn(|i| {
            signatures.iter().fold(0, |sum, signature| sum ^ signature.0[i])
        })))
    }

    fn is_genuine(&self, certificate: &Certificate, committee: &Committee, statement: &Digest) -> bool {
        let signatures: Vec<_> = certificate.signers.iter().map(|&id| Model(id).sign(statement)).collect();
        certificate.signers.iter().all(|&id| committee.contains(id))
            && self.aggregate(&signatures) == Some(certificate.signature)
    }
}
