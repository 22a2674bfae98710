//! How a poll's deadline has moved later.

use ostraka_crypto::schnorr::Signature;
use ostraka_machine::Time;

use super::{Outage, PollState, Spec};

#[derive(Clone, Copy, Debug)]
pub struct DeadlineMove {
    /// Of the block that made it.
    pub time: Time,
    pub from: Time,
    pub to: Time,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "a poll has few, and most are orders")]
pub enum Cause {
    Order(Signature),
    Outage(Outage),
}

impl PollState {
    /// In order, and unchecked. An outage that does not span the deadline leaves it where it was.
    pub fn deadline_moves(&self, spec: &Spec) -> Vec<DeadlineMove> {
        let (mut extensions, mut deadline) = (self.orders.extensions.iter().peekable(), spec.closes_at);
        let mut outages = self.safeguards.iter().flat_map(|state| &state.outages).peekable();
        let next = || {
            // A block makes up for an outage before it takes any order.
            let (time, to, cause) = match outages
                .next_if(|outage| extensions.peek().is_none_or(|next| outage.until <= next.time))
            {
                Some(outage) => (
                    outage.until,
                    outage.moves(self.opens_at, deadline).unwrap_or(deadline),
                    Cause::Outage(*outage),
                ),
                None => extensions.next().map(|it| (it.time, it.closes_at, Cause::Order(it.order)))?,
            };
            Some(DeadlineMove { time, from: std::mem::replace(&mut deadline, to), to, cause })
        };
        std::iter::from_fn(next).collect()
    }
}
