//! All that it takes to check an item's outcome, which outlasts the item and its seating.

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{Digest, NetworkId, bls, sharing::Party};
use ostraka_machine::thresholds::Thresholds;

use super::{
    ItemNumber, MemberNumber,
    acts::{Filing, Outcome},
    rules::{Business, Item, Seating},
};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct OutcomeVerifier {
    pub number: ItemNumber,
    id: Digest,
    kind: Kind,
    /// With their keys for outcomes.
    seats: Vec<(MemberNumber, [u8; 96])>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
enum Kind {
    Seating,
    Motion { width: u32 },
    Lot,
}

impl OutcomeVerifier {
    pub fn new(item: &Item, seating: &Seating) -> Self {
        let kind = match &item.business {
            Business::Seating => Kind::Seating,
            Business::Motion(motion) => Kind::Motion { width: motion.form.width() as u32 },
            Business::Lot(_) => Kind::Lot,
        };
        let seats = seating.seats.iter().map(|(member, keys)| (*member, keys.vote)).collect();
        Self { number: item.number, id: item.id, kind, seats }
    }

    /// All but the signature.
    pub fn check(
        &self,
        filer: MemberNumber,
        Filing { outcome, certificate, .. }: &Filing,
    ) -> Result<(), &'static str> {
        let enough = Thresholds { parties: self.seats.len() }.quorum()..=self.seats.len();
        let fits = match (self.kind, outcome) {
            (Kind::Seating, Outcome::Seated(_)) | (Kind::Lot, Outcome::Drawn(_)) => true,
            (Kind::Motion { width }, Outcome::Counted(counted)) => {
                enough.contains(&counted.labels.len())
                    && counted.answers.len() == counted.labels.len()
                    && counted.answers.iter().all(|answers| answers.len() <= width as usize)
            }
            _ => false,
        };
        if self.seats.iter().all(|(member, _)| *member != filer) {
            Err("only a seat files an outcome")
        } else if !enough.contains(&certificate.signers.len()) {
            Err("too few seats have signed")
        } else if !fits {
            Err("the outcome does not fit the item")
        } else {
            Ok(())
        }
    }

    pub fn is_signed(&self, network: &NetworkId, Filing { outcome, certificate, .. }: &Filing) -> bool {
        let key = |seat: &Party| bls::PublicKey::from_vouched(&self.seats.get(usize::from(*seat))?.1);
        let keys: Option<Vec<_>> = certificate.signers.iter().map(key).collect();
        keys.is_some_and(|keys| certificate.signature.verify(&keys, &outcome.statement(network, &self.id)))
    }
}
