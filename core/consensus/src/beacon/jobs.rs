//! The beacon's work for another thread: all of Breeze but reconstruction. Jobs and findings hold
//! secrets, so they have no `Debug`.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    breeze::{Batch, Commitment, Complaint, Dealing, Opened, Recovery, Setup, Shares, Values},
    encoding::{decode, encode},
    schnorr::Signature,
    sharing::Party,
};
use ostraka_machine::{RelayId, Signers};
use rand::{CryptoRng, RngExt};

use super::{
    GeneratorCache, Secret, Seed, Setting, Subset,
    epoch::{sums, valid_dealing},
};

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Job {
    pub setting: Setting,
    pub task: Task,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Task {
    /// From a fresh seed, unless one was drawn before a restart.
    Deal {
        seed: Option<Seed>,
        dealer: RelayId,
    },
    Check {
        secret: Secret,
        dealer: RelayId,
        party: Party,
        commitment: Vec<u8>,
        shares: Vec<u8>,
    },
    /// It has the shares of those who are not signers.
    Publish {
        secret: Secret,
        dealt: Dealt,
        signers: BTreeMap<Party, [u8; 64]>,
    },
    Gather(BTreeMap<RelayId, Vec<u8>>),
    Open {
        secret: Secret,
        dealer: RelayId,
        party: Party,
        dealing: Vec<u8>,
    },
    Judge {
        dealer: RelayId,
        dealing: Vec<u8>,
        accuser: Party,
        complaint: [u8; 96],
    },
    Recover {
        recipient: Party,
        dealer: RelayId,
        dealing: Vec<u8>,
        reveals: BTreeMap<Party, Vec<u8>>,
    },
}

/// A [`Batch`], encoded.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Dealt {
    pub seed: Seed,
    pub commitment: Vec<u8>,
    pub shares: BTreeMap<Party, Vec<u8>>,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Finding {
    pub epoch: u64,
    pub result: Outcome,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Outcome {
    Preparation(Prepared),
    /// About this dealer's shares for this party.
    Holding((RelayId, Party, Obtained)),
    /// What came from our own store or memory does not decode.
    Failed,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Prepared {
    Dealt(Dealt),
    /// Our acknowledgement, if the shares are right.
    Checked {
        dealer: RelayId,
        party: Party,
        signature: Option<[u8; 64]>,
    },
    Published(Vec<u8>),
    /// Their acknowledgements are not of this batch, so nothing was published.
    Unacknowledged(Signers),
    Gathered {
        subset: Option<Subset>,
        invalid: Signers,
    },
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Obtained {
    Shares(Vec<u8>),
    Complaint([u8; 96]),
    NoParcel,
    Judged { is_upheld: bool },
    Recovered { values: Option<Values>, liars: Signers },
}

impl Job {
    pub fn run(&self, generators: &mut GeneratorCache, rng: &mut impl CryptoRng) -> Finding {
        let result =
            self.setting.setup(generators).and_then(|setup| self.task.run(&self.setting, &setup, rng));
        Finding { epoch: self.setting.epoch, result: result.unwrap_or(Outcome::Failed) }
    }
}

impl Task {
    fn run(&self, setting: &Setting, setup: &Setup, rng: &mut impl CryptoRng) -> Option<Outcome> {
        let prepared = Outcome::Preparation;
        Some(match self {
            Self::Deal { seed, dealer } => {
                let seed = seed.clone().unwrap_or_else(|| Seed(rng.random()));
                prepared(Prepared::Dealt(deal(setup, seed, *dealer)?))
            }
            Self::Check { secret, dealer, party, commitment, shares } => {
                let acknowledge = |(commitment, shares): (Commitment, Shares)| {
                    fixed(&commitment.acknowledge(
                        setup,
                        *dealer,
                        &shares,
                        &secret.key().for_party(*party),
                    )?)
                };
                let signature = read(commitment).zip(read(shares)).and_then(acknowledge);
                prepared(Prepared::Checked { dealer: *dealer, party: *party, signature })
            }
            Self::Publish { secret, dealt, signers } => prepared(publish(setup, secret, dealt, signers)?),
            Self::Gather(dealings) => prepared(gather(setting, setup, dealings)),
            Self::Open { secret, dealer, party, dealing } => {
                let obtained = match read::<Dealing>(dealing)?.open(setup, &secret.key().for_party(*party)) {
                    Some(Opened::Shares(shares)) => Obtained::Shares(encode(&shares)),
                    Some(Opened::Complaint(complaint)) => Obtained::Complaint(fixed(&complaint)?),
                    None => Obtained::NoParcel,
                };
                Outcome::Holding((*dealer, *party, obtained))
            }
            Self::Judge { dealer, dealing, accuser, complaint } => {
                let dealing: Dealing = read(dealing)?;
                let is_upheld = read::<Complaint>(complaint)
                    .is_some_and(|complaint| dealing.upholds(setup, *accuser, &complaint));
                Outcome::Holding((*dealer, *accuser, Obtained::Judged { is_upheld }))
            }
            Self::Recover { recipient, dealer, dealing, reveals } => {
                let recovery = Recovery::new(read::<Dealing>(dealing)?.contents.commitment, *recipient);
                Outcome::Holding((*dealer, *recipient, recover(setup, recovery, reveals)))
            }
        })
    }
}

fn read<T: BorshDeserialize>(bytes: &[u8]) -> Option<T> {
    decode("part of Breeze", bytes).ok()
}

fn fixed<const N: usize>(value: &impl BorshSerialize) -> Option<[u8; N]> {
    encode(value).try_into().ok()
}

fn deal(setup: &Setup, seed: Seed, dealer: RelayId) -> Option<Dealt> {
    let batch = Batch::deal(setup, dealer, &seed.0);
    let shares = setup.parties().map(|party| Some((party, encode(batch.shares(party)?))));
    Some(Dealt { seed, commitment: encode(batch.commitment()), shares: shares.collect::<Option<_>>()? })
}

fn publish(
    setup: &Setup,
    secret: &Secret,
    dealt: &Dealt,
    signed: &BTreeMap<Party, [u8; 64]>,
) -> Option<Prepared> {
    let commitment: Commitment = read(&dealt.commitment)?;
    let (mut signers, mut strangers) = (BTreeMap::new(), Signers::new());
    for (&signer, signature) in signed {
        match read::<Signature>(signature)
            .filter(|signature| commitment.is_acknowledged(setup, signer, signature))
        {
            Some(signature) => drop(signers.insert(signer, signature)),
            None => drop(strangers.insert(signer)),
        }
    }
    if !strangers.is_empty() {
        return Some(Prepared::Unacknowledged(strangers));
    }
    let shares =
        dealt.shares.iter().map(|(party, shares)| Some((*party, read(shares)?))).collect::<Option<_>>()?;
    let dealing = Batch::resume(commitment, shares, &dealt.seed.0).publish(setup, signers, &secret.key())?;
    Some(Prepared::Published(encode(&dealing)))
}

/// Takes the shortest valid dealings.
fn gather(setting: &Setting, setup: &Setup, candidates: &BTreeMap<RelayId, Vec<u8>>) -> Prepared {
    let mut candidates: Vec<_> = candidates.iter().collect();
    candidates.sort_by_key(|(_, encoded)| encoded.len());
    let (mut valid, mut dealings, mut invalid) = (Vec::new(), BTreeMap::new(), Signers::new());
    for (&dealer, encoded) in candidates {
        if setting.includes_honest(&dealings) {
            break;
        }
        match valid_dealing(setup, dealer, encoded) {
            Some(dealing) => {
                valid.push(dealing);
                dealings.insert(dealer, encoded.clone());
            }
            None => drop(invalid.insert(dealer)),
        }
    }
    Prepared::Gathered {
        subset: sums(setup, &valid).map(|commitments| Subset { dealings, commitments }),
        invalid,
    }
}

fn recover(setup: &Setup, mut recovery: Recovery, reveals: &BTreeMap<Party, Vec<u8>>) -> Obtained {
    let mut liars = Signers::new();
    for (&sender, shares) in reveals {
        match read(shares).and_then(|shares| recovery.add(setup, sender, &shares).ok()) {
            Some(None) => {}
            Some(values) => return Obtained::Recovered { values, liars },
            None => drop(liars.insert(sender)),
        }
    }
    Obtained::Recovered { values: None, liars }
}
