//! One party's shares and proof, encrypted under a key that travels in an [`Envelope`].
//!
//! The envelope brings the proof of knowledge of the ephemeral key, and the complaint. The ciphertext
//! is malleable on its own; a [`super::Dealing`] signs it.

use std::slice;

use borsh::{BorshDeserialize, BorshSerialize, io};
use zeroize::Zeroizing;

use super::{
    Party, Setup, Share, Shares,
    sizes::{LARGEST, list},
    stream,
};
use crate::{
    encoding::{decode, encode},
    sharing::{Ristretto, envelope::Envelope, pedersen::Opening},
};

type Key = Opening<Ristretto>;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Parcel {
    #[borsh(deserialize_with = "envelope")]
    pub envelope: Envelope<Ristretto>,
    #[borsh(deserialize_with = "list::<_, _, { LARGEST.shares() }>")]
    pub ciphertext: Vec<u8>,
}

impl Parcel {
    /// Nothing if the recipient is not a party. The seed is secret.
    pub fn seal(
        setup: &Setup,
        dealer: Party,
        recipient: Party,
        shares: &Shares,
        seed: &[u8; 32],
    ) -> Option<Self> {
        let plaintext = Zeroizing::new(encode(shares));
        let seeded = setup.transcript("breeze parcel key").with("address", &(dealer, recipient));
        let seeded = seeded.with("seed", seed).with("shares", &*plaintext);
        let key =
            Key { value: Share::hash(seeded.clone(), "first"), blinding: Share::hash(seeded, "second") };
        let key = slice::from_ref(&key);
        Some(Self {
            envelope: Envelope::seal(setup.address(dealer, recipient), key, seed)?,
            ciphertext: pad(setup, key, &plaintext),
        })
    }

    pub(super) fn is_well_formed(&self, setup: &Setup, dealer: Party, recipient: Party) -> bool {
        self.envelope.padded.len() == 1
            && self.ciphertext.len() == setup.sizes().shares()
            && self.envelope.is_fresh(setup.address(dealer, recipient))
    }

    /// The unchecked contents, given what the envelope held, unless they do not decode.
    pub fn decrypt(&self, setup: &Setup, key: &[Key]) -> Option<Shares> {
        decode("batch of shares", &Zeroizing::new(pad(setup, key, &self.ciphertext))).ok()
    }
}

fn pad(setup: &Setup, key: &[Key], bytes: &[u8]) -> Vec<u8> {
    let pads = stream(setup.transcript("breeze parcel pad").with("key", key));
    bytes.iter().zip(pads).map(|(byte, pad)| byte ^ pad).collect()
}

fn envelope<R: io::Read>(reader: &mut R) -> io::Result<Envelope<Ristretto>> {
    let (ephemeral, knowledge) = BorshDeserialize::deserialize_reader(reader)?;
    Ok(Envelope { ephemeral, knowledge, padded: list::<R, _, 1>(reader)? })
}
