//! The fresh keys that a member checks in with. They serve one seating, and are erased after it.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, NetworkId, Transcript, bls,
    encoding::decode,
    format_of,
    schnorr::{PublicKey, SecretKey, Signature},
    sphinx,
};
use ostraka_machine::{Encoded, RoomId};
use zeroize::ZeroizeOnDrop;

/// Left encoded: relays read them far more often than they use them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct SeatKeys {
    /// Its place in the ring. It also signs the seat's packets and greetings.
    pub ring: Encoded,
    /// For key generation alone.
    pub dealing: Encoded,
    /// For the dealing of lots alone.
    pub lots: Encoded,
    /// The Ed25519 key of its libp2p identity.
    pub transport: Encoded,
    /// BLS. Signs outcomes.
    pub vote: [u8; 96],
}

impl SeatKeys {
    pub fn overlap(&self, other: &Self) -> bool {
        let keys = |keys: &Self| [keys.ring, keys.dealing, keys.lots, keys.transport];
        self.vote == other.vote || keys(self).iter().any(|key| keys(other).contains(key))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct CheckIn {
    /// The roll call that it answers.
    pub call: u32,
    /// A later turn replaces an earlier one, so a member can change devices.
    pub turn: u8,
    pub keys: SeatKeys,
    /// Of each key, in order.
    pub possession: ([Signature; 3], [u8; 64], bls::Signature),
}

fn claim(network: &NetworkId, room: &RoomId, member: &PublicKey, keys: &SeatKeys) -> Transcript {
    Transcript::new("seat key possession", network)
        .with("room", room)
        .with("member", member)
        .with("keys", keys)
}

impl CheckIn {
    pub fn proves_possession(&self, network: &NetworkId, room: &RoomId, member: &PublicKey) -> bool {
        let (SeatKeys { ring, dealing, lots, transport, vote }, (signatures, edwards, pairing)) =
            (self.keys, &self.possession);
        let claim = claim(network, room, member, &self.keys);
        let holds = |(key, signature): (Encoded, &Signature)| {
            PublicKey::from_bytes(key).is_some_and(|key| signature.verify(&key, claim.clone()))
        };
        [ring, dealing, lots].into_iter().zip(signatures).all(holds)
            && decode::<sphinx::PublicKey>("key", &transport)
                .is_ok_and(|key| key.verify_possession(claim.clone(), edwards))
            && decode::<bls::PublicKey>("key", &vote)
                .is_ok_and(|key| key.verify_possession(&claim.clone().digest(), pairing))
    }
}

/// What a device stores before it checks in. The seed is random: the organiser may know the roll's keys.
#[derive(Clone, BorshSerialize, BorshDeserialize, ZeroizeOnDrop)]
pub struct Pass {
    pub call: u32,
    pub turn: u8,
    pub seed: [u8; 32],
}
format_of!(Pass, "seat's pass", version 1, at most 38);

/// The secrets of a pass.
#[derive(Clone)]
pub struct Credentials {
    pub pass: Pass,
    pub keys: SeatKeys,
    pub ring: SecretKey,
    pub dealing: SecretKey,
    pub lots: SecretKey,
    pub vote: bls::SecretKey,
}

impl Pass {
    pub fn seed_for(&self, purpose: &str) -> [u8; 32] {
        Digest::of("seat seed", &(purpose, self.seed)).0
    }

    pub fn transport_seed(&self) -> [u8; 32] {
        self.seed_for("transport key")
    }
}

impl Credentials {
    pub fn new(network: &NetworkId, pass: Pass) -> Self {
        let [ring, dealing, lots] = ["ring key", "dealing key", "lots key"]
            .map(|name| SecretKey::from_seed(network, &pass.seed_for(name)));
        let vote = bls::SecretKey::from_seed(&pass.seed_for("vote key"));
        let keys = SeatKeys {
            ring: *ring.public().bytes(),
            dealing: *dealing.public().bytes(),
            lots: *lots.public().bytes(),
            transport: sphinx::SecretKey::from_seed(&pass.transport_seed()).public().to_bytes(),
            vote: vote.public().to_bytes(),
        };
        Self { pass, keys, ring, dealing, lots, vote }
    }

    pub fn check_in(&self, network: &NetworkId, room: &RoomId, member: &PublicKey) -> CheckIn {
        let claim = claim(network, room, member, &self.keys);
        let possession = (
            [&self.ring, &self.dealing, &self.lots].map(|key| key.sign(claim.clone())),
            sphinx::SecretKey::from_seed(&self.pass.transport_seed()).prove_possession(claim.clone()),
            self.vote.prove_possession(&claim.digest()),
        );
        CheckIn { call: self.pass.call, turn: self.pass.turn, keys: self.keys, possession }
    }
}
