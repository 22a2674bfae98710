//! Checks a relay's stored keys against their public halves. A damaged share would otherwise go unnoticed until
//! the other relays blamed this one for what it made.

use ostraka_consensus::{
    beacon::has_sound_shares,
    charter::{Charter, Holding, NetworkKeys, Shares, Sharing},
};
use ostraka_crypto::sharing::{Group, Scalar, polynomial::interpolate_in_exponent};
use ostraka_machine::{Fatal, Height, RelayId, committee::Committee};

use crate::log::Log;

fn insist(holds: bool, damage: &str) -> Result<(), Fatal> {
    holds.then_some(()).ok_or_else(|| Fatal::damaged(damage))
}

pub fn check_keys(log: &Log) -> Result<(), Fatal> {
    let charter = log.context.charter.get();
    if let Some(Charter { keys, certificate }) = charter {
        let is_signed =
            log.context.is_certified(Height::FIRST, &keys.statement(&log.context.network.id), certificate);
        insist(is_signed, "the network's keys are not those that its founders signed")?;
    }
    insist(has_sound_shares(&log.context), "its shares of the beacon do not match their checksum")?;
    log.context.shares.borrow().values().try_for_each(|shares| check_shares(log, shares, charter))
}

fn check_shares(log: &Log, shares: &Shares, charter: Option<&Charter>) -> Result<(), Fatal> {
    let roster = log.ledger.roster();
    let Some(tenure) = roster.of_term(shares.term) else {
        // A state transfer may not have brought that committee yet.
        return insist(!log.ledger.is_whole(), "the key shares are of no committee");
    };
    let (seal, ballot) = shares.public_keys;
    let holder = (log.context.me, &*tenure.committee);
    insist(
        is_sound(&shares.ballot, ballot, Sharing::Low, holder),
        "the share of the ballot key does not match its public half",
    )?;
    let is_sound = |sharing: Sharing| is_sound(sharing.of(&shares.seal), seal, sharing, holder);
    insist(
        is_sound(Sharing::Low) && is_sound(Sharing::High),
        "a share of the seal key does not match its public half",
    )?;
    let Some(&Charter { keys, .. }) = charter else { return Ok(()) };
    let logged = NetworkKeys { holders: tenure.holders.unwrap_or(keys.holders), ..keys };
    insist(shares.keys() == Some(logged), "the key shares are not of the network's keys")
}

fn is_sound<G: Group>(
    holding: &Holding<G>,
    key: G,
    sharing: Sharing,
    (me, committee): (RelayId, &Committee),
) -> bool {
    let Holding { threshold, verification_keys, own } = holding;
    let matches = |(party, share): (_, &Scalar<G>)| {
        verification_keys.get(party) == Some(&G::combine_secret(&[(*share, G::generator())]))
    };
    usize::from(*threshold) == sharing.threshold(committee)
        && own.keys().copied().eq(committee.parties_of(me))
        && own.iter().all(matches)
        && interpolate_in_exponent(verification_keys, Scalar::zero()) == key
}
