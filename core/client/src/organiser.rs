//! Puts an organiser's orders on the log, and sees that they are there.

use ostraka_crypto::{
    NetworkId,
    encoding::{decode, encode},
    schnorr::{ProvenKey, PublicKey, SecretKey},
};
use ostraka_ledger::{
    Leaf, Order, Refusal, RollChunk, RollKey, RollState, SignedOrder,
    draw::Logged,
    limits::{CHUNK_KEYS, MAX_ROLL, MIN_ROLL},
    poll::PollState,
    register::RegisterState,
    roll_id,
};
use ostraka_machine::{RollId, chain::Chain};
use ostraka_wire::{Reading, Request, Response};

use crate::{
    answer::AnswerError,
    query::Query,
    reader::{Leaves, Reader, Source},
    task::{Task, check_answer},
};

/// A roll as the orders that log it. The same keys always give the same roll.
pub struct NewRoll {
    pub id: RollId,
    pub orders: Vec<Order>,
}

impl NewRoll {
    pub fn new(organiser: &PublicKey, keys: &[ProvenKey]) -> Result<Self, Refusal> {
        let size = u32::try_from(keys.len()).ok().filter(|size| (MIN_ROLL..=MAX_ROLL).contains(size));
        let size = size.ok_or(Refusal::RollSize)?;
        let mut keys: Vec<RollKey> = decode("roll", &encode(keys)).map_err(|_| Refusal::Shape)?;
        keys.sort_unstable();
        if !keys.is_sorted_by(|a, b| a.key < b.key) {
            return Err(Refusal::RollOrder);
        }
        let name = keys
            .chunks(CHUNK_KEYS as usize)
            .fold(Chain::default(), |chain, keys| chain.push(&encode(keys)))
            .head;
        let chunk = |(index, keys): (u32, &[RollKey])| {
            Order::Roll(RollChunk { name, size, index, keys: keys.to_vec() })
        };
        Ok(Self {
            id: roll_id(organiser, &name),
            orders: (0..).zip(keys.chunks(CHUNK_KEYS as usize)).map(chunk).collect(),
        })
    }
}

/// One order on its way. Each run of the query either hands the order over or looks for it in the
/// state; the driver repeats both until [`Commission::is_logged`].
pub struct Commission {
    order: SignedOrder,
    next: Option<Task>,
    logged: bool,
}

impl Commission {
    pub fn new(network: &NetworkId, organiser: &SecretKey, order: Order) -> Self {
        Self { order: SignedOrder::new(network, organiser, order), next: None, logged: false }
    }

    pub fn submit(&mut self) {
        self.next = Some(Task::Submit);
    }

    pub fn look(&mut self) {
        self.next = Some(Task::Look);
    }

    pub fn is_logged(&self) -> bool {
        self.logged
    }

    fn leaf(&self) -> Leaf {
        match &self.order.order {
            Order::Roll(chunk) => Leaf::Roll(roll_id(&self.order.organiser, &chunk.name)),
            Order::Open(spec) => Leaf::Poll(spec.id()),
            Order::End(poll) | Order::Extend(poll, _) | Order::Cancel(poll) => Leaf::Poll(*poll),
            Order::Register(terms) => Leaf::Register(terms.id()),
            Order::Draw(terms) => Leaf::Draw(terms.id()),
        }
    }

    fn shows_in(&self, reading: &Reading) -> Result<bool, AnswerError> {
        let poll = || reading.leaf::<PollState>(0, self.leaf());
        Ok(match &self.order.order {
            Order::Roll(chunk) => {
                let roll = reading.leaf::<RollState>(0, self.leaf())?;
                roll.is_some_and(|roll| roll.filled.div_ceil(CHUNK_KEYS) > chunk.index)
            }
            Order::Open(_) => poll()?.is_some(),
            Order::Extend(_, deadline) => poll()?.is_some_and(|poll| poll.was_extended_to(*deadline)),
            Order::Cancel(_) => poll()?.is_some_and(|poll| poll.orders.cancel.is_some()),
            Order::Register(_) => reading.leaf::<RegisterState>(0, self.leaf())?.is_some(),
            Order::Draw(_) => reading.leaf::<Logged>(0, self.leaf())?.is_some(),
            Order::End(_) => poll()?.is_some_and(|poll| poll.closes_at <= reading.anchor.header.time),
        })
    }
}

impl Query for Commission {
    fn request(&self) -> Option<Request> {
        self.next.map(|task| task.request(|| Request::Order(Box::new(self.order.clone())), || self.leaf()))
    }

    fn accept(&mut self, reader: &mut Reader, source: Source, response: Response) -> Result<(), AnswerError> {
        if let Some(reading) = check_answer(self.next, reader, source, response)? {
            self.logged |= self.shows_in(&reading)?;
        }
        self.next = None;
        Ok(())
    }
}
