//! Texts that the log keeps and relays cannot read, and the chair's disclosure of them in the minutes.
//!
//! A text is padded to whole blocks, so that a name's length does not show, and added to a stream of hashes of its key
//! and nonce. The signature of the act that holds it keeps it whole.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, NetworkId, Transcript,
    schnorr::{SecretKey, Signature},
};
use ostraka_machine::Encoded;
use rand::CryptoRng;

use super::acts::Terms;

const BLOCK: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Private {
    nonce: [u8; 16],
    bytes: Vec<u8>,
}

impl Private {
    pub fn new(key: &Digest, text: &str, rng: &mut impl CryptoRng) -> Self {
        let (mut nonce, mut bytes) = ([0; 16], text.as_bytes().to_vec());
        rng.fill_bytes(&mut nonce);
        bytes.resize(bytes.len().max(1).next_multiple_of(BLOCK), 0);
        Self { nonce, bytes: masked(key, &nonce, &bytes) }
    }

    pub fn read(&self, key: &Digest) -> String {
        String::from_utf8_lossy(&masked(key, &self.nonce, &self.bytes)).trim_end_matches('\0').into()
    }

    /// Whether it is no longer than so many characters can be.
    pub fn fits(&self, chars: usize) -> bool {
        self.bytes.len() <= 4 * chars
    }
}

fn masked(key: &Digest, nonce: &[u8; 16], bytes: &[u8]) -> Vec<u8> {
    let stream = (0u32..).flat_map(|block| Digest::of("private text", &(key, nonce, block)).0);
    bytes.iter().zip(stream).map(|(byte, mask)| byte ^ mask).collect()
}

/// The key of the chair's own texts in the meeting with this nonce.
pub fn chairs_key(network: &NetworkId, chair: &SecretKey, nonce: &[u8; 16]) -> Digest {
    Digest::of("chair's key", &(chair.shared_with(network, &chair.public()), nonce))
}

pub fn lock_of(key: &Digest) -> Digest {
    Digest::of("lock", key)
}

/// What the chair's device adds to the minutes. It never goes to a relay.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Disclosure {
    pub key: Digest,
    /// By standing key. They are the chair's word.
    pub names: Vec<(Encoded, String)>,
    pub signature: Signature,
}

impl Disclosure {
    pub fn new(network: &NetworkId, terms: &Terms, chair: &SecretKey, names: Vec<(Encoded, String)>) -> Self {
        let signature = chair.sign(naming(network, terms, &names));
        Self { key: chairs_key(network, chair, &terms.nonce), names, signature }
    }

    pub fn is_for(&self, network: &NetworkId, terms: &Terms) -> bool {
        lock_of(&self.key) == terms.lock
            && self.signature.verify(&terms.organiser, naming(network, terms, &self.names))
    }
}

fn naming(network: &NetworkId, terms: &Terms, names: &[(Encoded, String)]) -> Transcript {
    Transcript::new("meeting's names", network)
        .with("meeting", &terms.id())
        .with("names", &Digest::of("names", names))
}
