//! Sphinx packets (Danezis and Goldberg, "Sphinx: A Compact and Provably Secure Mix Format").
//!
//! A hop learns the next hop and a delay, or the payload, and nothing else. A mix key is an
//! Ed25519 key used in its X25519 form, which lets it sign its own proof of possession.
//!
//! Every layer names a context, and opens in no other. So a packet of a room's batch cannot be fed to a
//! mix on its own, where it could be followed.
//!
//! The `sphinx-packet` crate pads the last header with system randomness. That is the one place
//! where randomness is not an argument; no decision depends on those bytes.

use borsh::{BorshDeserialize, BorshSerialize, io};
use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use rand::{CryptoRng, RngExt};
use sphinx_packet::{
    ProcessedPacketData, SphinxPacket, SphinxPacketBuilder,
    header::{HEADER_SIZE, delays::Delay},
    payload::PAYLOAD_OVERHEAD_SIZE,
    route::{Destination, DestinationAddressBytes, Node, NodeAddressBytes},
};
use x25519_dalek::StaticSecret;

use crate::{Digest, Transcript, encoding::invalid};

/// The longest route that a header holds.
pub const MAX_HOPS: usize = sphinx_packet::constants::MAX_PATH_LENGTH;

/// The size of every packet that can carry `payload` bytes.
pub const fn packet_size(payload: usize) -> usize {
    HEADER_SIZE + PAYLOAD_OVERHEAD_SIZE + payload
}

/// A mix's secret key. It is wiped when dropped.
pub struct SecretKey(SigningKey);

/// A point of prime order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey(VerifyingKey);

/// One mix on a route.
pub struct Hop {
    pub address: u16,
    pub key: PublicKey,
    /// How long this mix holds the packet. The last hop delivers at once.
    pub delay_ms: u32,
}

/// What is under one layer.
#[derive(Debug, PartialEq, Eq)]
pub enum Peeled {
    Forward { address: u16, delay_ms: u64, packet: Vec<u8> },
    Deliver(Vec<u8>),
}

/// The same for every copy of a packet at one mix.
pub type ReplayTag = [u8; 32];

/// Wraps the message for the route, unless it exceeds `payload` bytes or the route is too long.
pub fn wrap(
    message: &[u8],
    payload: usize,
    route: &[Hop],
    context: &Digest,
    rng: &mut impl CryptoRng,
) -> Option<Vec<u8>> {
    if !(1..=MAX_HOPS).contains(&route.len()) {
        return None;
    }
    let node = |hop: &Hop| Node::new(node_address(hop.address, context), hop.key.0.to_montgomery().0.into());
    let nodes: Vec<Node> = route.iter().map(node).collect();
    let delays: Vec<Delay> = route.iter().map(|hop| Delay::new_from_millis(hop.delay_ms.into())).collect();
    let destination = Destination::new(DestinationAddressBytes::from_bytes(context.0), [0; 16]);
    let packet = SphinxPacketBuilder::new()
        .with_payload_size(payload + PAYLOAD_OVERHEAD_SIZE)
        .with_initial_secret(&StaticSecret::from(rng.random::<[u8; 32]>()))
        .build_packet(message, &nodes, &destination, &delays);
    packet.ok().map(|packet| packet.to_bytes())
}

/// The context, with the address in place of its first two bytes.
fn node_address(address: u16, context: &Digest) -> NodeAddressBytes {
    let mut bytes = context.0;
    [bytes[0], bytes[1]] = address.to_le_bytes();
    NodeAddressBytes::from_bytes(bytes)
}

impl SecretKey {
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(SigningKey::from_bytes(seed))
    }

    pub fn public(&self) -> PublicKey {
        PublicKey(self.0.verifying_key())
    }

    pub fn prove_possession(&self, statement: Transcript) -> [u8; 64] {
        self.0.sign(&statement.digest().0).to_bytes()
    }

    /// Removes one layer, unless the packet was altered or made for another key or context.
    pub fn peel(&self, packet: &[u8], context: &Digest) -> Option<(ReplayTag, Peeled)> {
        let packet = SphinxPacket::from_bytes(packet).ok()?;
        let shared = packet.header.compute_expanded_shared_secret(&self.0.to_scalar_bytes().into());
        let peeled = match packet.process_with_expanded_secret(&shared).ok()?.data {
            ProcessedPacketData::ForwardHop { next_hop_packet, next_hop_address, delay } => {
                let [low, high, ..] = next_hop_address.to_bytes();
                let address = u16::from_le_bytes([low, high]);
                (next_hop_address == node_address(address, context)).then_some(())?;
                Peeled::Forward {
                    address,
                    delay_ms: delay.to_nanos() / 1_000_000,
                    packet: next_hop_packet.to_bytes(),
                }
            }
            ProcessedPacketData::FinalHop { payload, destination, .. } => {
                (destination.as_bytes() == context.0).then_some(())?;
                Peeled::Deliver(payload.recover_plaintext().ok()?)
            }
        };
        Some((*shared.replay_tag(), peeled))
    }
}

impl PublicKey {
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    pub fn verify_possession(&self, statement: Transcript, proof: &[u8; 64]) -> bool {
        self.0.verify_strict(&statement.digest().0, &proof.into()).is_ok()
    }
}

impl BorshSerialize for PublicKey {
    fn serialize<W: io::Write>(&self, writer: &mut W) -> io::Result<()> {
        writer.write_all(self.0.as_bytes())
    }
}

impl BorshDeserialize for PublicKey {
    fn deserialize_reader<R: io::Read>(reader: &mut R) -> io::Result<Self> {
        let bytes = <[u8; 32]>::deserialize_reader(reader)?;
        let valid = |key: &VerifyingKey| {
            let point = key.to_edwards();
            !key.is_weak() && point.is_torsion_free() && point.compress().0 == bytes
        };
        VerifyingKey::from_bytes(&bytes).ok().filter(valid).map(Self).ok_or_else(|| invalid("not a mix key"))
    }
}
