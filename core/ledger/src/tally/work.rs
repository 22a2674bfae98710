//! The cryptography of each step. Relays run it in jobs, and the record's auditor runs the same checks.

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_crypto::{
    Digest, NetworkId,
    encoding::{decode, encode},
    group::Element,
    ring::{
        IssueName,
        compact::{Compact, Tags},
    },
    sealed::{
        Row, SealingKey, extract,
        opening::{PartialOpening, Urn},
        shuffle::{self, Shuffle},
        tdh2::Sealed,
    },
    sharing::{Group, Ristretto, Scalar, polynomial::interpolate_in_exponent},
};
use ostraka_machine::{Encoded, PollId, RelayId};
use rand::CryptoRng;

use super::{Plaintexts, Shape, Step};
use crate::{
    ballot::Contents,
    signer::{BallotRole, SignerList},
};

/// What all of one tally's proofs are about.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub struct Setting {
    pub network: NetworkId,
    pub poll: PollId,
    pub key: Element,
    pub shape: Shape,
}

/// Verified ballots of whole rings, in the order of their lists, by the ring's digest.
pub type Lists = Vec<(Digest, Vec<Contents>)>;

/// An opening's post. A reader of the record knows no verification keys, so it bears its own.
type Opening = (Ristretto, PartialOpening);

#[derive(Debug, PartialEq, Eq)]
pub enum OpeningError {
    /// These relays' proofs fail.
    Unproven(Vec<RelayId>),
    /// The proofs hold, but not for t + 1 shares of the ballot key.
    OtherKey,
}

/// The first shuffle's input: each signer's first ballot.
pub fn first_rows(lists: &Lists) -> Option<Vec<Row>> {
    let firsts = lists.iter().flat_map(|(_, list)| sort_out(list).0);
    firsts.map(|ballot| Some(decode::<Sealed>("sealed ballot", &ballot.sealed).ok()?.row())).collect()
}

/// The votes in the list's order, and each piece of evidence after its vote.
fn sort_out(list: &[Contents]) -> (Vec<&Contents>, Vec<[&Contents; 2]>) {
    let mut signers = SignerList::default();
    let votes =
        list.iter().filter(|ballot| signers.take(&ballot.entry(), *ballot) == BallotRole::Vote).collect();
    (votes, signers.all().filter_map(|listed| Some([listed.vote, listed.evidence?])).collect())
}

impl Setting {
    pub fn shuffle(&self, shuffler: RelayId, input: &[Row], rng: &mut impl CryptoRng) -> Option<Vec<u8>> {
        self.step(shuffler, &SealingKey::new(self.key), input).shuffle(rng).as_ref().map(encode)
    }

    /// The output, if the post is this relay's valid shuffle of the input.
    pub fn check_shuffle(
        &self,
        shuffler: RelayId,
        input: &[Row],
        post: &[u8],
        rng: &mut impl CryptoRng,
    ) -> Option<Vec<Row>> {
        let shuffle: Shuffle = decode("shuffle", post).ok()?;
        self.step(shuffler, &SealingKey::new(self.key), input).verify(&shuffle, rng).then_some(shuffle.output)
    }

    pub fn open_partly(&self, relay: RelayId, share: &Scalar<Ristretto>, rows: &[Row]) -> Vec<u8> {
        let key = Ristretto::combine_secret(&[(*share, Ristretto::generator())]);
        let opening: Opening = (key, self.urn(rows).open_partly(relay, share));
        encode(&opening)
    }

    /// Keys that interpolate to the ballot key are all that soundness needs: whoever holds their
    /// logarithms, the combined pads are the ballot key's. So even a colluding committee cannot lie.
    pub fn open(
        &self,
        rows: &[Row],
        posts: &BTreeMap<RelayId, &[u8]>,
        lists: &Lists,
    ) -> Result<Plaintexts, OpeningError> {
        let (urn, mut keys, mut openings, mut unproven) =
            (self.urn(rows), BTreeMap::new(), BTreeMap::new(), Vec::new());
        for (&relay, post) in posts {
            match decode::<Opening>("opening", post) {
                Ok((key, opening)) if urn.verify(relay, key, &opening) => {
                    keys.insert(relay, key);
                    openings.insert(relay, opening);
                }
                _ => unproven.push(relay),
            }
        }
        if !unproven.is_empty() {
            return Err(OpeningError::Unproven(unproven));
        }
        if keys.len() != self.shape.enough.into()
            || interpolate_in_exponent(&keys, Scalar::zero()).0 != self.key.point()
        {
            return Err(OpeningError::OtherKey);
        }
        let width = self.shape.width as usize;
        let ballot = |row: Vec<_>| {
            extract(&row, width).map_or(vec![0; 1 + width], |answers| [vec![1], answers].concat())
        };
        let ballots = urn.open(&openings).into_iter().flat_map(ballot).collect();
        Ok(Plaintexts { openers: keys.into_keys().collect(), ballots, traced: self.traced(lists) })
    }

    fn traced(&self, lists: &Lists) -> Vec<Encoded> {
        let tags = |ballot: &Contents| {
            decode::<Tags>("tags", [ballot.link_tag, ballot.trace_tag].as_flattened()).ok()
        };
        let signer = |ring: Digest, [first, second]: [&Contents; 2]| {
            let issue = IssueName { network: self.network, instance: self.poll.0, ring };
            Compact::trace_tags(issue, (&first.sealed, &tags(first)?), (&second.sealed, &tags(second)?))
        };
        let pairs =
            lists.iter().flat_map(|(ring, list)| sort_out(list).1.into_iter().map(|pair| (*ring, pair)));
        let mut traced: Vec<_> =
            pairs.filter_map(|(ring, pair)| Some(*signer(ring, pair)?.bytes())).collect();
        traced.sort_unstable();
        traced
    }

    fn step<'a>(&self, shuffler: RelayId, key: &'a SealingKey, input: &'a [Row]) -> shuffle::Step<'a> {
        let (network, instance, width) = (self.network, self.poll.0, self.shape.row_width());
        shuffle::Step { network, instance, shuffler, key, width, input }
    }

    fn urn<'a>(&self, rows: &'a [Row]) -> Urn<'a> {
        Urn { network: self.network, instance: self.poll.0, rows }
    }
}

/// One relay's making or checking of one post.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Job {
    pub setting: Setting,
    pub task: Task,
    /// Whose post is made or checked.
    pub author: RelayId,
    /// All rings for the first shuffle, and those with evidence for the plaintexts.
    pub lists: Lists,
    /// The shuffle before, if there is one; the post to check, if any; and for the plaintexts, the openings.
    pub posts: BTreeMap<(Step, RelayId), Vec<u8>>,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Task {
    Shuffle(u16),
    /// The share is secret, and stays within the relay's process.
    Open(Scalar<Ristretto>),
    /// With the openers' verification keys.
    Combine(BTreeMap<RelayId, Encoded>),
    Check(Step),
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Finding {
    Made(Vec<u8>),
    Checked(bool),
    /// These relays' openings are false.
    Unproven(Vec<RelayId>),
    /// What t + 1 relays attested to, or a quorum logged, does not decode.
    Unusable,
}

impl Task {
    pub fn step(&self) -> Step {
        match self {
            Self::Shuffle(number) => Step::Shuffle(*number),
            Self::Open(_) => Step::Opening,
            Self::Combine(_) => Step::Plaintexts,
            Self::Check(step) => *step,
        }
    }
}

impl Job {
    pub fn run(&self, rng: &mut impl CryptoRng) -> Finding {
        self.attempt(rng).unwrap_or(Finding::Unusable)
    }

    fn attempt(&self, rng: &mut impl CryptoRng) -> Option<Finding> {
        let (setting, step) = (&self.setting, self.task.step());
        let before =
            self.posts.iter().find(|((other, _), _)| matches!(other, Step::Shuffle(_)) && *other < step);
        let rows = match before {
            Some((_, shuffle)) => Shuffle::output_of(shuffle)?,
            None if step == Step::Shuffle(0) => first_rows(&self.lists)?,
            None => return None,
        };
        let openings = self.posts.iter().filter(|((step, _), _)| *step == Step::Opening);
        let openings: BTreeMap<_, &[u8]> = openings.map(|((_, relay), post)| (*relay, &post[..])).collect();
        let post = self.posts.get(&(step, self.author));

        Some(match &self.task {
            Task::Shuffle(_) => Finding::Made(setting.shuffle(self.author, &rows, rng)?),
            Task::Open(share) => Finding::Made(setting.open_partly(self.author, share, &rows)),
            Task::Combine(keys) => {
                let has_key =
                    |relay: &RelayId, post: &[u8]| keys.get(relay).is_some_and(|key| post.starts_with(key));
                let impostors: Vec<_> = openings
                    .iter()
                    .filter(|(relay, post)| !has_key(relay, post))
                    .map(|(relay, _)| *relay)
                    .collect();
                if !impostors.is_empty() {
                    return Some(Finding::Unproven(impostors));
                }
                match setting.open(&rows, &openings, &self.lists) {
                    Ok(plaintexts) => Finding::Made(encode(&plaintexts)),
                    Err(OpeningError::Unproven(relays)) => Finding::Unproven(relays),
                    Err(OpeningError::OtherKey) => return None,
                }
            }
            Task::Check(Step::Shuffle(_)) => {
                Finding::Checked(setting.check_shuffle(self.author, &rows, post?, rng).is_some())
            }
            Task::Check(_) => Finding::Checked(
                setting.open(&rows, &openings, &self.lists).ok().as_ref().map(encode).as_ref() == Some(post?),
            ),
        })
    }
}
