//! A quorum signs each counted poll's final state with their own keys. The network's seal takes only t + 1 relays, who
//! could otherwise shorten a list or hide an order in a record.

use std::{collections::BTreeMap, rc::Rc};

use ostraka_consensus::context::Votes;
use ostraka_crypto::{Digest, bls};
use ostraka_ledger::{LedgerResult, Transaction};
use ostraka_machine::{Fatal, PollId, RelayId};
use ostraka_wire::PeerMessage;

use crate::{closing::STATEMENTS_PER_BLOCK, intake::Intake, log::Log, outgoing::Outgoing};

#[derive(Default)]
pub struct Certifying(BTreeMap<PollId, Votes>);

fn statement(log: &Log, poll: &PollId) -> Result<Digest, Fatal> {
    Ok(log.ledger.next().poll(poll).or_damaged()?.final_statement(&log.context.network.id, poll))
}

impl Certifying {
    /// Runs after each block, which also repeats signatures that were lost.
    pub fn state_counted(&mut self, log: &Log, intake: &mut Intake, out: &mut Outgoing) -> Result<(), Fatal> {
        self.0.retain(|poll, _| {
            log.ledger.uncertified().contains(poll) || log.ledger.uncounted().contains_key(poll)
        });
        let is_due = |poll: &&PollId| log.context.is_member(log.height() + 1) && !intake.pool.has_close(poll);
        for poll in Vec::from_iter(log.ledger.uncertified().iter().filter(is_due).take(STATEMENTS_PER_BLOCK))
        {
            let signature = log.context.signer.sign(&statement(log, poll)?);
            out.broadcast(PeerMessage::Counted(*poll, signature));
            self.on_counted(log, intake, log.context.me, (*poll, signature), out)?;
        }
        Ok(())
    }

    pub fn on_counted(
        &mut self,
        log: &Log,
        intake: &mut Intake,
        from: RelayId,
        (poll, signature): (PollId, bls::Signature),
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        // The sender may be a block ahead.
        let is_counted = log.ledger.uncertified().contains(&poll);
        if !is_counted && !log.ledger.uncounted().contains_key(&poll) {
            return Ok(());
        }
        let votes = self.0.entry(poll).or_default();
        votes.insert(from, signature);
        if is_counted
            && !intake.pool.has_close(&poll)
            && let Some(certificate) =
                log.context.certify(log.height() + 1, &statement(log, &poll)?, votes, &mut out.effects)
        {
            // If it is refused, the signatures come again.
            intake
                .take(log, Rc::new(Transaction::Certify { poll, certificate }), None, out)
                .unless_fatal()?
                .ok();
        }
        Ok(())
    }
}
