//! Named ways for a relay to be Byzantine. Each runs the honest code, with its own key, and alters
//! what goes in and out.

use std::rc::Rc;

use ostraka_consensus::{
    block::{Finality, Phase, Vote},
    context::RelaySigner,
    rondo_bft::Message,
};
use ostraka_crypto::NetworkId;
use ostraka_machine::{Height, Time, View};
use ostraka_relay::{Finding, Work};
use ostraka_wire::PeerMessage;
use rand::RngExt;

use crate::{Rng, keys::PARAMS, world::Flight};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Honest,
    /// Sends nothing.
    Silent,
    /// Proposes different blocks to different replicas, and votes for whatever it is shown.
    Equivocator,
    /// Votes for whatever it is shown, remembers none of it, and as leader ignores prepared blocks.
    Forgetful,
    /// Spoils its signatures and certificates, and the blocks, state and rounds that it serves.
    Forger,
    /// Claims a huge height, wishes for a huge view, and serves no blocks.
    Liar,
    /// Its clock is far ahead, or far behind.
    Hasty,
    Tardy,
    /// Its clock is as far ahead as the others tolerate, so it gets blocks decided before their time.
    Hurrier,
    /// From this time on it takes no ballot and no mix packet, and so leaves all ballots out.
    Censor(Time),
    /// Takes every signature for valid, and so passes on and proposes forged ballots.
    Stuffer,
    /// Sends false shares of seals, and as leader ignores the fast ones.
    Unsealer,
    /// Its shuffles replace a ballot, and it attests to anything.
    BadShuffler,
    /// Its openings and plaintexts are false, and it attests to anything.
    BadOpener,
    /// Stops after the first piece of each of its posts, and attests to nothing.
    Quitter,
    /// Deals, but acknowledges nothing and releases no share of the beacon.
    Withholder,
    /// Deals one relay a bad share that the mask's value cancels. It also lies as a `WrongSharer` does.
    Masker,
    /// Deals one relay another's shares, and garbles its parcels. It also lies as a `WrongSharer` does.
    Garbler,
    /// Complains of good parcels, with genuine proofs.
    FalseAccuser,
    /// Releases and reveals wrong shares, and spoils its acknowledgements and dealings.
    WrongSharer,
    /// As leader, makes an epoch's rounds depend on one dealer alone.
    Packer,
    /// As leader, lets each of its messages reach only some relays.
    Staller,
    /// In a handover, deals some recipients wrong shares.
    Swindler,
    /// In a handover, deals a share that is not its own, or at another degree, and takes any dealing for valid.
    Usurper,
    /// In a handover, complains of good shares, or acknowledges other keys than it got.
    Obstructor,
    /// Sends every mix packet twice.
    Replayer,
    /// One of two hosts with the same key.
    Twin,
}

impl Behaviour {
    /// Those that attack the log itself.
    pub const AGAINST_THE_LOG: [Self; 8] = [
        Self::Unsealer,
        Self::Silent,
        Self::Equivocator,
        Self::Forgetful,
        Self::Forger,
        Self::Liar,
        Self::Hasty,
        Self::Tardy,
    ];

    pub fn skew(self) -> i64 {
        let far = 4 * PARAMS.tolerance.cast_signed();
        match self {
            Self::Hasty => far,
            Self::Tardy => -far,
            Self::Hurrier => PARAMS.tolerance.cast_signed() - 1_000,
            _ => 0,
        }
    }

    /// What leaves in place of an honest message.
    pub fn outgoing(self, flight: Flight<PeerMessage>, rng: &mut Rng) -> Vec<PeerMessage> {
        let mut message = flight.message;
        match (self, &mut message) {
            (Self::Silent, _) => return Vec::new(),
            (_, PeerMessage::Beacon(honest)) => {
                return crate::rigging::outgoing(self, honest.clone(), rng)
                    .map(PeerMessage::Beacon)
                    .into_iter()
                    .collect();
            }
            (
                Self::Staller,
                PeerMessage::Bft(Message::Propose(_) | Message::Advance(_) | Message::Sealed(..)),
            ) if rng.random() => return Vec::new(),
            (Self::Replayer, PeerMessage::Packet(_)) => return vec![message.clone(), message],
            (Self::Equivocator, PeerMessage::Bft(Message::Propose(proposal))) if rng.random() => {
                Rc::make_mut(&mut proposal.block).header.time += 1;
            }
            (
                Self::Unsealer,
                PeerMessage::Bft(Message::Vote(_, _, shares) | Message::SlowShare(_, shares)),
            ) => shares.iter_mut().for_each(|share| share.0[9] ^= 1),
            (Self::Forger, PeerMessage::Transfer(message)) => crate::usurping::forge(message, rng),
            (Self::Unsealer, PeerMessage::Bft(Message::Sealed(..))) => return Vec::new(),
            (Self::Forger, PeerMessage::Drained(_, signature)) => signature.0[9] ^= 1,
            (Self::Forger, PeerMessage::Bft(message)) if rng.random() => forge(message, rng),
            (Self::Liar, PeerMessage::Bft(Message::Status { wish, height, .. })) => {
                (*wish, *height) = (View::MAX, Height::MAX)
            }
            (Self::Liar, PeerMessage::Bft(Message::Blocks(_))) => return Vec::new(),
            _ => {}
        }
        vec![message]
    }

    /// What its honest code gets to see of a message.
    pub fn incoming(self, now: Time, mut message: PeerMessage) -> Option<PeerMessage> {
        match (self, &mut message) {
            (Self::Forgetful, PeerMessage::Bft(Message::NewView { high, .. })) => *high = None,
            (Self::Forgetful, PeerMessage::Bft(Message::Advance(qc))) if qc.vote.phase != Phase::Commit => {
                return None;
            }
            (Self::Unsealer, PeerMessage::Bft(Message::Vote(_, _, share))) => share.clear(),
            (Self::Censor(since), PeerMessage::Packet(_)) if now >= since => return None,
            (Self::Censor(since), PeerMessage::Pending(pending)) if now >= since => {
                pending.retain(|t| t.ballot().is_none())
            }
            _ => {}
        }
        Some(message)
    }

    /// What its honest code gets back from a job.
    pub fn finding(self, work: &Work, finding: Finding, rng: &mut Rng) -> Finding {
        match (self, work, finding) {
            (Self::Stuffer | Self::Usurper | Self::Obstructor, _, Finding::Verdicts(verdicts)) => {
                Finding::Verdicts(vec![true; verdicts.len()])
            }
            (_, Work::Tally(job), Finding::Tally(finding)) => {
                Finding::Tally(crate::fraud::finding(self, job, finding, rng))
            }
            (_, Work::Beacon(job), Finding::Beacon(finding)) => {
                Finding::Beacon(crate::rigging::finding(self, job, finding, rng))
            }
            (_, Work::Handover(job), Finding::Handover(finding)) => {
                Finding::Handover(crate::usurping::finding(self, job, finding, rng))
            }
            (_, _, finding) => finding,
        }
    }

    /// The vote that it returns for a message, whatever it has promised.
    pub fn reflex(
        self,
        message: &PeerMessage,
        network: &NetworkId,
        signer: &dyn RelaySigner,
    ) -> Option<PeerMessage> {
        let (Self::Equivocator | Self::Forgetful, PeerMessage::Bft(message)) = (self, message) else {
            return None;
        };
        let vote = match message {
            Message::Propose(proposal) => {
                Vote { view: proposal.view, phase: Phase::Prepare, block: proposal.block.header.id() }
            }
            Message::Advance(qc) if qc.vote.phase == Phase::Prepare => {
                Vote { phase: Phase::PreCommit, ..qc.vote }
            }
            Message::Advance(qc) if qc.vote.phase == Phase::PreCommit => {
                Vote { phase: Phase::Commit, ..qc.vote }
            }
            _ => return None,
        };
        Some(PeerMessage::Bft(Message::Vote(vote, signer.sign(&vote.statement(network)), Vec::new())))
    }
}

fn forge(message: &mut Message, rng: &mut Rng) {
    match message {
        Message::Vote(_, signature, _)
        | Message::Sealed(_, signature)
        | Message::NewView { signature, high: None, .. } => signature.0[9] ^= 1,
        Message::SlowShare(_, shares) => shares.iter_mut().for_each(|share| share.0[9] ^= 1),
        Message::NewView { view, high: Some(high), .. } => high.qc.vote.view = view.saturating_sub(1),
        Message::Advance(qc) if rng.random() => qc.vote.phase = Phase::Commit,
        Message::Advance(qc) => drop(qc.certificate.signers.pop_last()),
        Message::Propose(proposal) if rng.random() => {
            Rc::make_mut(&mut proposal.block).header.state.slots += 1
        }
        Message::Propose(proposal) => Rc::make_mut(&mut proposal.block).body.push(0),
        Message::Blocks(blocks) => {
            for decided in blocks {
                Rc::make_mut(&mut decided.block).header.time += 1;
                match &mut decided.finality {
                    Finality::Certificate(qc) => qc.vote.block = decided.block.header.id(),
                    Finality::Seal(block, _) => *block = decided.block.header.id(),
                }
            }
        }
        Message::Status { .. } | Message::Fetch(_) => {}
    }
}
