//! From a closed poll's ballot lists to its result.

use std::collections::{BTreeMap, btree_map};

use ostraka_ballot::Tally;
use ostraka_crypto::{
    Digest, NetworkId,
    encoding::decode,
    ring::{
        Issue, Ring, Trace,
        compact::{Compact, Tags},
    },
};

use super::{Contents, Encoded, Spec};

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub tally: Tally,
    /// The keys of those who signed two different ballots. Their first ballot is counted.
    pub traced: Vec<Encoded>,
}

/// Counts each signer's first ballot. A ring's keys are needed only if its list holds evidence.
pub fn outcome(network: NetworkId, spec: &Spec, rings: &[(Option<Ring>, Vec<Contents>)]) -> Outcome {
    let poll = spec.id();
    let (mut counted, mut traced) = (Vec::new(), Vec::new());
    for (ring, list) in rings {
        let mut firsts = BTreeMap::new();
        for ballot in list {
            match firsts.entry(ballot.link_tag) {
                btree_map::Entry::Vacant(place) => counted.push(&place.insert(ballot).answers[..]),
                btree_map::Entry::Occupied(first) => {
                    let issue = ring.as_ref().map(|ring| Issue { network, instance: poll, ring });
                    traced.extend(issue.and_then(|issue| signer(issue, first.get(), ballot)));
                }
            }
        }
    }
    traced.sort_unstable();
    Outcome { tally: spec.form.tally(counted, &Digest::of("lots", &poll).0), traced }
}

fn signer(issue: Issue, first: &Contents, second: &Contents) -> Option<Encoded> {
    let tags =
        |ballot: &Contents| decode::<Tags>("tags", [ballot.link_tag, ballot.trace_tag].as_flattened()).ok();
    match Compact::trace_tags(issue, (&first.answers, &tags(first)?), (&second.answers, &tags(second)?)) {
        Trace::Signer(position) => issue.ring.keys().get(position).map(|key| *key.bytes()),
        Trace::Independent | Trace::Linked => None,
    }
}
