//! The close rule: a poll closes only on a quorum's statements that all they accepted is logged.
//!
//! Any quorum includes one of any t + 1 honest relays. So a leader cannot drop a ballot that t + 1
//! honest relays accepted, however near the deadline.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use ostraka_consensus::context::Votes;
use ostraka_crypto::bls;
use ostraka_ledger::{LedgerResult, Transaction};
use ostraka_machine::{Fatal, PollId, RelayId};
use ostraka_wire::PeerMessage;

use crate::{intake::Intake, log::Log, outgoing::Outgoing};

/// Each statement costs a signature, so polls that end together close over several blocks.
pub const STATEMENTS_PER_BLOCK: usize = 8;

#[derive(Default)]
pub struct Closing {
    /// Closing statements, for polls that are not closed.
    drained: BTreeMap<PollId, Votes>,
}

impl Closing {
    /// Runs after each block, which also repeats statements that were lost.
    pub fn state_drained(&mut self, log: &Log, intake: &mut Intake, out: &mut Outgoing) -> Result<(), Fatal> {
        self.drained.retain(|poll, _| log.ledger.unclosed().contains_key(poll));
        let owing: BTreeSet<PollId> = intake.owing().collect();
        let may_state = log.context.is_member(log.height() + 1) && !log.ledger.next().is_settling();
        let drained = |id: &PollId| {
            may_state
                && intake.acceptance.has_ended(log, id)
                && !owing.contains(id)
                && !intake.pool.has_close(id)
        };
        let due: BTreeSet<_> =
            log.ledger.unclosed().iter().filter(|(id, _)| drained(id)).map(|(id, end)| (*end, *id)).collect();
        for (_, id) in due.into_iter().take(STATEMENTS_PER_BLOCK) {
            let statement =
                log.ledger.next().poll(&id).or_damaged()?.closing_statement(&log.context.network.id, &id);
            let signature = log.context.signer.sign(&statement);
            out.broadcast(PeerMessage::Drained(id, signature));
            self.on_drained(log, intake, log.context.me, id, signature, out)?;
        }
        Ok(())
    }

    pub fn on_drained(
        &mut self,
        log: &Log,
        intake: &mut Intake,
        from: RelayId,
        id: PollId,
        signature: bls::Signature,
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        if !log.ledger.unclosed().contains_key(&id) || intake.pool.has_close(&id) {
            return Ok(());
        }
        let poll = log.ledger.next().poll(&id).or_damaged()?;
        // Until then we may not know the deadline that the others signed.
        let ended = intake.acceptance.has_ended(log, &id);
        let votes = self.drained.entry(id).or_default();
        votes.insert(from, signature);
        let statement = poll.closing_statement(&log.context.network.id, &id);
        match ended
            .then(|| log.context.certify(log.height() + 1, &statement, votes, &mut out.effects))
            .flatten()
        {
            // If it is refused, the statements come again.
            Some(drained) => intake
                .take(log, Rc::new(Transaction::Close { poll: id, drained }), None, out)
                .unless_fatal()
                .map(drop),
            None => Ok(()),
        }
    }
}
