//! Following a poll, signing a ballot and counting.

use ostraka_ballot::{Answer, Form, Tally};
use ostraka_client as client;
use ostraka_crypto::{encoding::Format, schnorr::SecretKey};
use ostraka_ledger::{
    ballot::{self, Ballot},
    poll,
    tally::Outcome,
};
use ostraka_machine::PollId;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    beacon::BeaconRound,
    boundary::{Result, bytes, digest, export, import, invalid, rng, secret_key},
    network::NetworkView,
    query::export_query,
};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum PollStage {
    Scheduled,
    Open,
    /// Past the deadline, while the last ballots are logged.
    Closing,
    /// The list of ballots is final, and the relays shuffle and decrypt them.
    Counting,
    /// The result can be read.
    Closed,
    /// By the organiser, at `closesAt`. Its ballots are never opened.
    Cancelled,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Extension {
    /// When it was logged.
    time: u64,
    from: u64,
    to: u64,
}

impl Extension {
    pub fn all(spec: &poll::Spec, logged: &[poll::Extension]) -> Vec<Self> {
        let before = [spec.closes_at].into_iter().chain(logged.iter().map(|it| it.closes_at));
        logged
            .iter()
            .zip(before)
            .map(|(it, from)| Self { time: it.time.0, from: from.0, to: it.closes_at.0 })
            .collect()
    }
}

/// How far the relays have come with a count. It takes `needed` shuffles, then as many openings, and
/// then the plaintexts. With unequal stakes, a relay counts for as many as it has shares.
#[derive(Serialize, Tsify)]
pub struct TallyProgress {
    needed: u16,
    shuffles: usize,
    openings: usize,
}

/// A poll as of one verified block. Times are milliseconds since the Unix epoch.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PollStatus {
    id: String,
    form: Form,
    stage: PollStage,
    /// While the stage is `counting`.
    #[tsify(optional)]
    tally: Option<TallyProgress>,
    opens_at: u64,
    closes_at: u64,
    extensions: Vec<Extension>,
    /// Whether it is a motion in a meeting.
    is_brief: bool,
    /// The size of the roll.
    voters: u32,
    voted: u32,
    /// How many voters signed two different ballots.
    traced: u32,
    /// The size of the followed ring, if there is one.
    #[tsify(optional)]
    ring_size: Option<u32>,
    height: u64,
    time: u64,
}

/// What the verified list holds under a voter's tag.
#[derive(Serialize, Tsify)]
pub struct Standing {
    position: u32,
    /// The digest of the ballot that counts.
    first: String,
    /// The digest of a different ballot by the same key.
    #[tsify(optional)]
    second: Option<String>,
}

#[wasm_bindgen]
pub struct PollFollower(pub(crate) client::PollFollower, ostraka_crypto::NetworkId);
export_query!(PollFollower);

#[wasm_bindgen]
impl PollFollower {
    #[wasm_bindgen(constructor)]
    pub fn new(view: &NetworkView, poll: &str, ring: Option<u16>) -> Result<Self> {
        let network = view.0.network();
        Ok(Self(
            client::PollFollower::new(network.clone(), PollId(digest("the poll id", poll)?), ring),
            network.id,
        ))
    }

    #[wasm_bindgen(js_name = lookAgain)]
    pub fn look_again(&mut self) {
        self.0.look_again();
    }

    pub fn status(&self) -> Result<Ts<PollStatus>> {
        let (Some(spec), Some((state, header)), Some(stage)) =
            (self.0.spec(), self.0.state(), self.0.stage())
        else {
            return Err(invalid("the poll has not been read yet"));
        };
        export(&PollStatus {
            id: spec.id().to_string(),
            form: spec.form.clone(),
            stage: match stage {
                poll::Stage::Scheduled => PollStage::Scheduled,
                poll::Stage::Open => PollStage::Open,
                poll::Stage::Draining | poll::Stage::Closing => PollStage::Closing,
                poll::Stage::Counting => PollStage::Counting,
                poll::Stage::Counted => PollStage::Closed,
                poll::Stage::Cancelled => PollStage::Cancelled,
            },
            tally: state.tally().filter(|tally| tally.step().is_some()).map(|tally| TallyProgress {
                needed: tally.shape.enough,
                shuffles: tally.mixed.min(tally.shape.enough).into(),
                openings: tally.whole_openings().take(tally.shape.enough.into()).count(),
            }),
            opens_at: state.opens_at.0,
            closes_at: state.closes_at.0,
            extensions: Extension::all(spec, &state.orders.extensions),
            is_brief: spec.is_brief,
            voters: state.rings.iter().map(|ring| ring.size).sum(),
            voted: state.rings.iter().map(|ring| ring.voted).sum(),
            traced: state.rings.iter().map(|ring| ring.list.length - ring.voted).sum(),
            ring_size: self.0.ring_state(state).map(|ring| ring.size),
            height: header.height.0,
            time: header.time.0,
        })
    }

    /// The only ring that could hold this voter.
    #[wasm_bindgen(js_name = ringOf)]
    pub fn ring_of(&self, secret: &str) -> Result<u16> {
        let (state, _) = self.0.state().ok_or_else(|| invalid("the poll has not been read yet"))?;
        Ok(state.ring_of(&secret_key(&self.1, secret)?.public()))
    }

    /// Nothing for an outsider.
    pub fn tag(&self, secret: &str) -> Result<Option<String>> {
        Ok(self.0.tag(&secret_key(&self.1, secret)?).map(hex::encode))
    }

    pub fn standing(&self, tag: &str) -> Result<Option<Ts<Standing>>> {
        let standing = self.0.standing(&bytes("the tag", tag)?).map(|standing| Standing {
            position: standing.position,
            first: standing.first.to_string(),
            second: standing.second.map(|second| second.to_string()),
        });
        standing.as_ref().map(export).transpose()
    }
}

/// A voter's ballot with its slow part done.
#[wasm_bindgen]
pub struct BlankBallot {
    key: SecretKey,
    blank: Option<ballot::BlankBallot>,
}

#[wasm_bindgen]
impl BlankBallot {
    #[wasm_bindgen(constructor)]
    pub fn new(follower: &PollFollower, secret: &str) -> Result<Self> {
        let key = secret_key(&follower.1, secret)?;
        Ok(Self { blank: follower.0.blank_ballot(&key, &mut rng()?).ok(), key })
    }

    /// Store the ballot before sending it: signing again, even the same answers, names the voter.
    pub fn sign(&mut self, follower: &PollFollower, answers: Vec<Ts<Answer>>) -> Result<Vec<u8>> {
        let answers = answers.iter().map(import).collect::<Result<Vec<_>>>()?;
        let answers = follower.0.clear_to_sign(&self.key, &answers)?;
        let blank = match self.blank.take() {
            Some(blank) => blank,
            None => follower.0.blank_ballot(&self.key, &mut rng()?)?,
        };
        Ok(blank.cast(&answers, &mut rng()?).to_bytes())
    }
}

/// The digest by which a list names this ballot.
#[wasm_bindgen(js_name = ballotDigest)]
pub fn ballot_digest(ballot: &[u8]) -> Result<String> {
    Ok(Ballot::from_bytes(ballot).map_err(invalid)?.contents.entry().contents.to_string())
}

#[derive(Serialize, Tsify)]
pub struct PollResult {
    tally: Tally,
    /// The public keys of those who signed two different ballots. Their first is counted.
    traced: Vec<String>,
    /// The round of the beacon that broke any tie by lot.
    lots: BeaconRound,
    /// The shuffled ballots in hex, for `asBlt`.
    opened: String,
}

impl From<Outcome> for PollResult {
    fn from(outcome: Outcome) -> Self {
        Self {
            tally: outcome.tally,
            traced: outcome.traced.iter().map(hex::encode).collect(),
            lots: (&outcome.lots).into(),
            opened: hex::encode(outcome.opened),
        }
    }
}

#[wasm_bindgen]
pub struct Counter(client::Count);
export_query!(Counter);

#[wasm_bindgen]
impl Counter {
    #[wasm_bindgen(constructor)]
    pub fn new(follower: &PollFollower) -> Result<Self> {
        client::Count::new(&follower.0).map(Self).ok_or_else(|| invalid("the poll has not been counted yet"))
    }

    pub fn result(&self) -> Result<Ts<PollResult>> {
        let outcome = self.0.outcome().ok_or_else(|| invalid("the ballots have not all been read yet"))?;
        export(&PollResult::from(outcome))
    }
}
