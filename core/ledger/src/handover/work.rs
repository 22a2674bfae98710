//! A handover's cryptography, which relays run in jobs. Tasks and findings hold secrets, so they have no `Debug`.
//!
//! Each old party shares its low share of the seal key twice, at the new low and high degrees. That samples the
//! high sharing afresh, as Das et al., section 6.2, would, with the same dealings that move the key.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_agreement::adkg::Both;
use ostraka_consensus::charter::{Holders, Holding, Shares, Sharing};
use ostraka_crypto::{
    Digest, NetworkId,
    encoding::{decode, encode},
    schnorr::{PublicKey, SecretKey},
    sharing::{
        Circle, G2, Group, Party, Ristretto, Scalar,
        envelope::{Address, Complaint},
        holder,
        reshare::{Contribution, Resharing, join},
    },
};
use ostraka_machine::{RelayId, committee::Committee};

use super::{Attempt, Plan};

/// What all of one handover's dealings are bound to.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Setting {
    pub network: NetworkId,
    serial: u32,
    /// The transport key of each new party that has one.
    keys: BTreeMap<Party, PublicKey>,
    degrees: Both<usize>,
}

/// One old relay's. For each party that it is: the seal key at both degrees, and the ballot key.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct Dealing {
    /// The old committee's, of which the state has only the digest.
    pub holders: Holders,
    pub seal: Resharing<G2>,
    pub ballot: Resharing<Ristretto>,
}

/// The proof that a dealer sent a party wrong shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Grievance {
    pub dealer: RelayId,
    pub party: Party,
    pub is_of_seal: bool,
    pub complaint: Complaint,
}

/// What must hold for a move to be logged.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Claim {
    /// It is of these parties' shares, under the verification keys with this digest.
    Dealt {
        parties: Vec<Party>,
        holders: Digest,
        dealing: Vec<u8>,
    },
    Cheated(Grievance, Vec<u8>),
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Task {
    Deal(RelayId, Box<Shares>),
    /// With the seed of our transport key, and the chosen dealings.
    Open(RelayId, [u8; 32], BTreeMap<RelayId, Vec<u8>>),
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Job {
    pub setting: Setting,
    pub task: Task,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Finding {
    Dealt(Vec<u8>),
    /// Their term is not known yet.
    Shares(Box<Shares>),
    Cheated(Box<Grievance>),
    /// What a quorum logged does not decode.
    Unusable,
}

pub fn transport_key(network: &NetworkId, seed: &[u8; 32]) -> SecretKey {
    SecretKey::from_seed(network, seed)
}

/// A bound on the length of one relay's dealing.
pub fn largest_dealing(old: &Committee, new: &Committee) -> usize {
    let most = old.weights().each().values().map(|weight| usize::from(weight.shares)).max().unwrap_or(0);
    let (low, high, parties) =
        (Sharing::Low.threshold(new), Sharing::High.threshold(new), new.thresholds().parties);
    let each = 96 * (low + high) + 32 * low + 3 * (4 + 64 * parties);
    24 + 132 * old.thresholds().parties + 2 * 102 * parties + most * each
}

/// The public key and our holding, for each of one key's sharings.
type Gathered<G> = Vec<(G, Holding<G>)>;

impl Setting {
    pub fn new(network: NetworkId, plan: &Plan, attempt: &Attempt) -> Self {
        let keys = attempt
            .keys
            .iter()
            .flat_map(|(id, key)| plan.committee.parties_of(*id).map(|party| (party, *key)));
        let degrees =
            Both { low: Sharing::Low, high: Sharing::High }.map(|it| it.threshold(&plan.committee) - 1);
        Self { network, serial: plan.serial, keys: keys.collect(), degrees }
    }

    pub fn circle<G: Group>(&self) -> Circle<G> {
        Circle::new(self.network, Digest::of("handover", &self.serial), self.keys.clone(), self.degrees.low)
    }

    /// The order of a dealing's polynomials.
    fn layout<T: Copy>(&self, of_parties: impl Iterator<Item = T>, is_of_seal: bool) -> Vec<(T, usize)> {
        let degrees = [self.degrees.low, self.degrees.high].into_iter().take(1 + usize::from(is_of_seal));
        of_parties.flat_map(|one| degrees.clone().map(move |degree| (one, degree))).collect()
    }

    pub fn deal(&self, dealer: RelayId, shares: &Shares) -> Dealing {
        Dealing {
            holders: shares.holders(),
            seal: Resharing::new(
                &self.circle(),
                dealer,
                &self.layout(shares.seal.low.own.values().copied(), true),
            ),
            ballot: Resharing::new(
                &self.circle(),
                dealer,
                &self.layout(shares.ballot.own.values().copied(), false),
            ),
        }
    }

    pub fn holds(&self, claim: &Claim) -> bool {
        let (Claim::Dealt { dealing, .. } | Claim::Cheated(_, dealing)) = claim;
        let Ok(Dealing { holders: carried, seal, ballot }) = decode("dealing", dealing) else { return false };
        match *claim {
            Claim::Dealt { ref parties, holders, .. } => {
                carried.digest() == holders
                    && self.is_of(&seal, parties, &carried.seal, true)
                    && self.is_of(&ballot, parties, &carried.ballot, false)
            }
            Claim::Cheated(Grievance { dealer, party: recipient, is_of_seal, complaint }, _) => {
                match is_of_seal {
                    true => seal.upholds(Address { circle: &self.circle(), dealer, recipient }, &complaint),
                    false => {
                        ballot.upholds(Address { circle: &self.circle(), dealer, recipient }, &complaint)
                    }
                }
            }
        }
    }

    fn is_of<G: Group>(
        &self,
        dealt: &Resharing<G>,
        parties: &[Party],
        keys: &BTreeMap<Party, G>,
        is_of_seal: bool,
    ) -> bool {
        let keys: Option<Vec<G>> = parties.iter().map(|party| keys.get(party).copied()).collect();
        keys.zip(parties.first()).is_some_and(|(keys, &dealer)| {
            dealt.is_well_formed(&self.circle(), dealer, &self.layout(keys.into_iter(), is_of_seal))
        })
    }

    /// From dealings that hold.
    pub fn open(
        &self,
        me: RelayId,
        key: &SecretKey,
        dealings: &BTreeMap<RelayId, Dealing>,
    ) -> Option<Result<Shares, Grievance>> {
        let old = &dealings.values().next()?.holders;
        let seals = dealings.iter().map(|(dealer, dealing)| (*dealer, &dealing.seal));
        let ballots = dealings.iter().map(|(dealer, dealing)| (*dealer, &dealing.ballot));
        let (seal, ballot) = (
            self.gather((me, key), seals, &old.seal, true)?,
            self.gather((me, key), ballots, &old.ballot, false)?,
        );
        let (mut seal, mut ballot) = match (seal, ballot) {
            (Ok(seal), Ok(ballot)) => (seal, ballot),
            (Err(grievance), _) | (_, Err(grievance)) => return Some(Err(grievance)),
        };
        let ((_, high), (seal_key, low), (ballot_key, ballot)) = (seal.pop()?, seal.pop()?, ballot.pop()?);
        Some(Ok(Shares { term: 0, public_keys: (seal_key, ballot_key), seal: Both { low, high }, ballot }))
    }

    fn gather<'a, G: Group>(
        &self,
        (me, key): (RelayId, &SecretKey),
        dealings: impl Iterator<Item = (RelayId, &'a Resharing<G>)>,
        old: &BTreeMap<Party, G>,
        is_of_seal: bool,
    ) -> Option<Result<Gathered<G>, Grievance>> {
        let (circle, sharings) = (self.circle(), 1 + usize::from(is_of_seal));
        let mut parts: Vec<BTreeMap<Party, Contribution<G>>> =
            (0..sharings).map(|_| BTreeMap::new()).collect();
        for (dealer, dealt) in dealings {
            let mut opened = BTreeMap::new();
            for party in circle.parties().filter(|party| holder(*party) == me) {
                match dealt.open(Address { circle: &circle, dealer, recipient: party }, key)? {
                    Ok(shares) => drop(opened.insert(party, shares)),
                    Err(complaint) => return Some(Err(Grievance { dealer, party, is_of_seal, complaint })),
                }
            }
            let sources: Vec<Party> = old.keys().copied().filter(|party| holder(*party) == dealer).collect();
            for (index, commitment) in dealt.commitments.iter().enumerate() {
                let values = opened.iter().map(|(party, shares)| Some((*party, shares.get(index)?.value)));
                let contribution = Contribution { commitment, values: values.collect::<Option<_>>()? };
                parts.get_mut(index % sharings)?.insert(*sources.get(index / sharings)?, contribution);
            }
        }
        let hold = |contributions| {
            let (commitment, own): (_, BTreeMap<Party, Scalar<G>>) = join(contributions);
            // A cheat can make its own share zero, and the identity is no key.
            let keys = circle
                .parties()
                .map(|party| (party, commitment.share(party)))
                .filter(|(_, key)| *key != G::identity());
            (
                commitment.constant(),
                Holding { threshold: commitment.0.len() as u16, verification_keys: keys.collect(), own },
            )
        };
        Some(Ok(parts.iter().map(hold).collect()))
    }
}

impl Job {
    pub fn run(&self) -> Finding {
        match &self.task {
            Task::Deal(dealer, shares) => Finding::Dealt(encode(&self.setting.deal(*dealer, shares))),
            Task::Open(me, seed, dealings) => {
                let read = |(dealer, dealing): (&RelayId, &Vec<u8>)| {
                    Some((*dealer, decode("dealing", dealing).ok()?))
                };
                let (key, dealings) = (
                    transport_key(&self.setting.network, seed),
                    dealings.iter().map(read).collect::<Option<_>>(),
                );
                match dealings.and_then(|dealings| self.setting.open(*me, &key, &dealings)) {
                    Some(Ok(shares)) => Finding::Shares(Box::new(shares)),
                    Some(Err(grievance)) => Finding::Cheated(Box::new(grievance)),
                    None => Finding::Unusable,
                }
            }
        }
    }
}
