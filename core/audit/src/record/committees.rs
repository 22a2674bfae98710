//! Who the committees of a record's terms are.
//!
//! Version 1 takes them from the network's seal. In version 2 the poll pins one, and each quorum has approved the next.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_consensus::{charter::Charter, genesis::Network};
use ostraka_crypto::encoding::Format;
use ostraka_ledger::{
    handover::Mandate,
    poll::{Pin, PollState, Spec},
    warrant::Warrant,
};
use ostraka_machine::{Term, committee::Committee};

use crate::failure::{Check, Failure};

const UNNAMED: &str = "it does not name the committees of the poll";

pub(super) struct Committees(BTreeMap<Term, Rc<Committee>>);

impl Committees {
    pub fn check(
        (network, charter): (&Network, &Charter),
        (spec, poll): (&Spec, &PollState),
        warrants: &[Warrant],
        mandates: &[Mandate],
    ) -> Result<Self, Failure> {
        let are_named = warrants.iter().map(|warrant| warrant.term).eq(poll.warranted_terms(spec))
            && mandates.len() == poll.mandated_terms(spec).count();
        Check::Keys.require(are_named, UNNAMED)?;
        let mut known = Self([(0, network.founders.committee.clone())].into());
        for warrant in warrants {
            let tenure = warrant
                .verify(&network.id, &charter.keys.seal)
                .filter(|_| warrant.charter == charter.to_bytes());
            let tenure =
                tenure.ok_or_else(|| Check::Keys.fails("the network did not seal this committee"))?;
            known.0.insert(warrant.term, tenure.committee);
        }
        let Some(pin) = spec.safeguards.as_ref().map(|safeguards| safeguards.pin) else { return Ok(known) };
        let mut last = known.of(pin.term)?;
        Check::Keys
            .require(Pin::of(pin.term, &last) == pin, "this is not the committee that the poll names")?;
        Check::Keys.require(mandates.is_sorted_by(|a, b| a.plan.serial < b.plan.serial), UNNAMED)?;
        known.0.retain(|term, _| *term == pin.term);
        for (term, mandate) in poll.mandated_terms(spec).zip(mandates) {
            Check::Keys.require(
                mandate.is_from(&network.id, &last),
                format_args!("no quorum approved the committee of term {term}"),
            )?;
            last = mandate.plan.committee.clone();
            known.0.insert(term, last.clone());
        }
        Ok(known)
    }

    pub fn of(&self, term: Term) -> Result<Rc<Committee>, Failure> {
        self.0.get(&term).cloned().ok_or_else(|| Check::Keys.fails(UNNAMED))
    }
}
