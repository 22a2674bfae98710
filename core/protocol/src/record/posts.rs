//! The audit of the shuffles and the decryption.

use std::collections::BTreeMap;

use ostraka_crypto::{encoding::decode, sealed::Row};
use rand::CryptoRng;

use super::{Check, Failure, head::Subject};
use crate::{
    committee::RelayId,
    shelf::Chain,
    tally::{
        Plaintexts,
        work::{Lists, OpeningError, first_rows},
    },
};

#[derive(Default)]
pub struct PostAudit {
    shuffles: usize,
    /// The last shuffle's output.
    rows: Vec<Row>,
    /// As claimed, until the last opening.
    pub plaintexts: Plaintexts,
    openings: BTreeMap<RelayId, Vec<u8>>,
}

fn is_logged(subject: &Subject, post: &[u8], logged: Option<Chain>) -> bool {
    Some(post.chunks(subject.chunk as usize).fold(Chain::default(), Chain::push)) == logged
}

impl PostAudit {
    pub fn shuffle(
        &mut self,
        subject: &Subject,
        lists: &Lists,
        post: &[u8],
        rng: &mut impl CryptoRng,
    ) -> Result<(), Failure> {
        let (relay, logged) = subject.closed.tally.shuffles.get(self.shuffles).copied().unwrap_or_default();
        if self.shuffles == 0 {
            self.rows = first_rows(lists).unwrap_or_default();
        }
        self.shuffles += 1;
        let name = format!("number {}, by relay {relay},", self.shuffles);
        Check::Shuffle.require(
            is_logged(subject, post, Some(logged)),
            format_args!("{name} is not the one that was logged"),
        )?;
        let output = subject.setting.check_shuffle(relay, &self.rows, post, rng);
        self.rows = output.ok_or_else(|| {
            Check::Shuffle.fails(format_args!("{name} does not prove that it kept every ballot"))
        })?;
        Ok(())
    }

    pub fn claim(&mut self, subject: &Subject, post: &[u8]) -> Result<(), Failure> {
        let logged = subject.closed.tally.plaintexts.map(|(_, chain)| chain);
        Check::Decryption
            .require(is_logged(subject, post, logged), "the plaintexts are not the ones that were logged")?;
        self.plaintexts =
            decode("list of plaintexts", post).map_err(|cause| Check::Decryption.fails(cause))?;
        let openers = &self.plaintexts.openers;
        let are_enough = openers.len() == usize::from(subject.setting.shape.enough)
            && openers.is_sorted_by(|a, b| a < b)
            && openers.iter().all(|relay| subject.committee.has_party(*relay));
        Check::Decryption
            .require(are_enough, format_args!("it takes {} different relays", subject.setting.shape.enough))
    }

    pub fn opening(&mut self, subject: &Subject, lists: &Lists, post: &[u8]) -> Result<(), Failure> {
        let relay = self.plaintexts.openers.get(self.openings.len()).copied().unwrap_or_default();
        let logged = subject.closed.tally.openings.get(&relay).map(|post| post.pieces);
        Check::Decryption.require(
            is_logged(subject, post, logged),
            format_args!("the share of relay {relay} is not the one that was logged"),
        )?;
        self.openings.insert(relay, post.to_vec());
        if self.openings.len() < self.plaintexts.openers.len() {
            return Ok(());
        }

        let posts = self.openings.iter().map(|(relay, post)| (*relay, &post[..])).collect();
        let opened = subject.setting.open(&self.rows, &posts, lists).map_err(|error| match error {
            OpeningError::Unproven(relays) => {
                Check::Decryption.fails(format_args!("the proofs of the relays {relays:?} fail"))
            }
            OpeningError::OtherKey => {
                Check::Decryption.fails("the shares are not of the network's ballot key")
            }
        })?;
        Check::Decryption.require(
            opened.ballots == self.plaintexts.ballots,
            "the ballots do not decrypt to the published plaintexts",
        )?;
        Check::Count
            .require(opened.traced == self.plaintexts.traced, "the list of voters who signed twice is false")
    }
}
