//! What a dealer puts on the log: its commitment, the certificate of Meng et al., figure 4, and a
//! parcel for each party that is not in the certificate, all under its signature.
//!
//! Section V-B publishes those parties' shares in the clear, which gives the secrets to t corrupt
//! parties. Here each gets from a valid dealing either its shares or a complaint that convinces
//! everyone. No complaint against an honest dealer is upheld, and no honest party makes one.
//!
//! The certificate has n - t signers, not 2t + 1, so that at most t parcels are needed at any n.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{
    Commitment, Complaint, MAX_PARTIES, Parcel, Party, Setup, Shares,
    sizes::{LARGEST, map},
};
use crate::{
    Transcript,
    schnorr::{SecretKey, Signature},
};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Contents {
    pub commitment: Commitment,
    #[borsh(deserialize_with = "map::<_, _, MAX_PARTIES>")]
    pub signers: BTreeMap<Party, Signature>,
    #[borsh(deserialize_with = "map::<_, _, { LARGEST.faults() }>")]
    pub parcels: BTreeMap<Party, Parcel>,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Dealing {
    pub contents: Contents,
    pub signature: Signature,
}

/// What a party finds in its parcel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opened {
    Shares(Shares),
    Complaint(Box<Complaint>),
}

impl Contents {
    pub fn sign(self, setup: &Setup, key: &SecretKey) -> Dealing {
        Dealing { signature: key.sign(self.statement(setup)), contents: self }
    }

    fn statement(&self, setup: &Setup) -> Transcript {
        setup.transcript("breeze dealing").with("contents", self)
    }
}

impl Dealing {
    pub fn dealer(&self) -> Party {
        self.contents.commitment.dealer
    }

    /// Whether the dealer signed it, a quorum acknowledged its commitment, and exactly the other
    /// parties have a parcel, of the right length and with a fresh ephemeral key.
    pub fn is_valid(&self, setup: &Setup) -> bool {
        let Contents { commitment, signers, parcels } = &self.contents;
        let statement = commitment.acknowledgement(setup);
        commitment.fits(setup)
            && signers.len() >= setup.quorum()
            && setup.parties().filter(|party| !signers.contains_key(party)).eq(parcels.keys().copied())
            && self.is_signed(setup)
            && signers.iter().all(|(&signer, signature)| {
                setup.key(signer).is_some_and(|key| signature.verify(key, statement.clone()))
            })
            && parcels.iter().all(|(&party, parcel)| parcel.is_well_formed(setup, self.dealer(), party))
    }

    /// For a [valid](Self::is_valid) dealing, nothing only if the key's owner has no parcel in it.
    pub fn open(&self, setup: &Setup, key: &SecretKey) -> Option<Opened> {
        let recipient = setup.owner(key)?;
        let parcel = self.contents.parcels.get(&recipient)?;
        let address = setup.address(self.dealer(), recipient);
        let shares = parcel.decrypt(setup, &parcel.envelope.open(address, key));
        match shares.filter(|shares| self.contents.commitment.verify(setup, recipient, shares)) {
            Some(shares) => Some(Opened::Shares(shares)),
            // Checked again here: a complaint about a forged copy would open the genuine parcel.
            None if self.is_signed(setup) => {
                parcel.envelope.complain(address, key).map(|complaint| Opened::Complaint(complaint.into()))
            }
            None => None,
        }
    }

    /// Whether the complaint proves that the dealer signed a bad parcel for this recipient. Only
    /// then may a party reveal its [`Shares`] of this dealer, for a [`super::Recovery`].
    pub fn upholds(&self, setup: &Setup, recipient: Party, complaint: &Complaint) -> bool {
        let is_bad = |parcel: &Parcel| {
            let key = parcel.envelope.open_by(setup.address(self.dealer(), recipient), complaint)?;
            let shares = parcel.decrypt(setup, &key);
            Some(!shares.is_some_and(|shares| self.contents.commitment.verify(setup, recipient, &shares)))
        };
        self.is_signed(setup) && self.contents.parcels.get(&recipient).and_then(is_bad) == Some(true)
    }

    fn is_signed(&self, setup: &Setup) -> bool {
        setup.key(self.dealer()).is_some_and(|key| self.signature.verify(key, self.contents.statement(setup)))
    }
}
