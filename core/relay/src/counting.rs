//! A relay's part in tallies. It looks at the log after each block, and does what is missing there.
//!
//! Verdicts and finished posts are on disk before anything is said of them, so a restart loses at most
//! one job. A shuffle's permutation never leaves its job. One job runs at a time.

use std::collections::{BTreeMap, BTreeSet};

use borsh::{BorshDeserialize, BorshSerialize};
use ostraka_consensus::charter::Shares;
use ostraka_crypto::{
    encoding::encode,
    format_of,
    group::Element,
    sharing::{Party, holder},
};
use ostraka_ledger::{
    LedgerResult, Notice, Uncounted,
    limits::pieces_per_notice,
    poll::PollState,
    shelf::{MAX_PIECE_BYTES, Shelf},
    tally::{
        Plaintexts, Progress, Step, Summing,
        work::{Finding, Job, Setting, Task},
    },
};
use ostraka_machine::{
    Fatal, Offence, PollId, RelayId, Term, Time,
    store::{Key, Store, Table, Write},
};

use crate::{gathering::Gathering, intake::Intake, jobs::Work, log::Log, outgoing::Outgoing};

/// Each notice costs a signature, so more tallies than this take turns.
const POLLS_AT_ONCE: usize = 8;
/// Of each sponsor's polls, so many of the oldest are worked on, and so many of the smallest.
const POLLS_PER_SPONSOR: usize = 4;

/// What this relay has found and made for one poll.
#[derive(Default, BorshSerialize, BorshDeserialize)]
struct Notes {
    poll: PollId,
    term: Term,
    /// Whether each post is valid. Of openings, only the false ones are noted.
    verdicts: BTreeMap<(Step, RelayId), bool>,
    made: BTreeSet<(Step, Party)>,
}
format_of!(Notes, "notes on a tally", version 1, at most 256 << 10);

/// A piece of a post that this relay has made.
#[derive(BorshSerialize, BorshDeserialize)]
struct Output(Vec<u8>);
format_of!(Output, "piece of a post", version 1, at most MAX_PIECE_BYTES + 5);

fn output_key(poll: &PollId, post: (Step, Party), position: u32) -> Key {
    Table::TallyOutput.key().id(poll).id(encode(&post)).number(position)
}

/// The polls that relays work on. No sponsor's polls can keep another's off it, and no poll waits for ever.
fn agenda(uncounted: &BTreeMap<PollId, Uncounted>) -> Vec<PollId> {
    let mut queues: BTreeMap<(RelayId, bool), BTreeSet<(u64, PollId)>> = BTreeMap::new();
    for (id, poll) in uncounted {
        queues.entry((poll.sponsor, true)).or_default().insert((poll.since.0, *id));
        queues.entry((poll.sponsor, false)).or_default().insert((poll.size as u64, *id));
    }
    let heads = queues.values().flat_map(|queue| queue.iter().take(POLLS_PER_SPONSOR).map(|(_, id)| *id));
    heads.collect::<BTreeSet<_>>().into_iter().collect()
}

/// None with equal votes.
fn summing(log: &Log, (id, poll): (&PollId, &PollState), key: Element) -> Result<Option<Summing>, Fatal> {
    if poll.sums().is_none() {
        return Ok(None);
    }
    let draft = log.ledger.next();
    let (spec, changes) = (draft.spec(id).or_damaged()?, draft.roll_changes(id).or_damaged()?);
    let weighing = spec.weighing(log.context.network.id, key);
    let weighing = weighing.ok_or_else(|| Fatal::damaged("a weighted poll has no layout"))?;
    let most_weight = changes.weights(spec.first_weight(poll)).total();
    Ok(Some(Summing { weighing, minimum: poll.minimum(), most_weight }))
}

/// None before the close.
pub fn setting(log: &Log, id: PollId, poll: &PollState) -> Result<Option<Setting>, Fatal> {
    let Some((charter, tally)) = log.context.charter.get().zip(poll.tally()) else { return Ok(None) };
    Ok(Some(Setting {
        network: log.context.network.id,
        poll: id,
        key: charter.keys.ballot,
        shape: tally.shape,
        piles: poll.safeguards.iter().flat_map(|state| state.piles.clone()).collect(),
        sums: summing(log, (&id, poll), charter.keys.ballot)?,
        struck: match poll.counts().struck {
            0 => BTreeSet::new(),
            _ => log.ledger.next().roll_changes(&id).or_damaged()?.struck_tags().collect(),
        },
    }))
}

/// The task of opening the ballots with these parties' openings.
pub fn combine(shares: &Shares, openers: impl Iterator<Item = Party>) -> Task {
    let key = |party| Some((party, *Element::from(shares.ballot.verification_keys.get(&party)?.0).bytes()));
    Task::Combine(openers.filter_map(key).collect())
}

pub struct Counting {
    notes: BTreeMap<PollId, Notes>,
    /// Whether the log or the notes have changed since the last look.
    due: bool,
    /// Where in the agenda the next look begins.
    turn: usize,
    gathering: Option<Gathering>,
    running: Option<(PollId, Term, Step, Party)>,
}

impl Counting {
    pub fn new(store: &(dyn Store + 'static)) -> Result<Self, Fatal> {
        let notes = store.read_all::<Notes>(Table::TallyNotes)?.into_iter().map(|notes| (notes.poll, notes));
        Ok(Self { notes: notes.collect(), due: false, turn: 0, gathering: None, running: None })
    }

    fn verdict(&self, poll: &PollId, step: Step, author: RelayId) -> Option<bool> {
        self.notes.get(poll)?.verdicts.get(&(step, author)).copied()
    }

    fn has_made(&self, poll: &PollId, post: (Step, Party)) -> bool {
        self.notes.get(poll).is_some_and(|notes| notes.made.contains(&post))
    }

    /// The look itself waits for a tick, when the store shows this step's writes.
    pub fn review(&mut self, log: &Log, now: Time, out: &mut Outgoing) {
        if !log.ledger.uncounted().is_empty() || !self.notes.is_empty() {
            self.due = true;
            out.wake(now);
        }
    }

    /// Runs on each tick.
    pub fn count(
        &mut self,
        log: &Log,
        intake: &mut Intake,
        is_counted_directly: impl Fn(&PollId) -> bool,
        now: Time,
        out: &mut Outgoing,
    ) -> Result<(), Fatal> {
        if std::mem::take(&mut self.due) {
            intake.announce(log, self.look(log, is_counted_directly, out)?, out)?;
        }
        if let Some(mut gathering) = self.gathering.take() {
            if gathering.read_on(&log.ledger)? {
                out.run(Work::Tally(Box::new(gathering.job)));
            } else {
                self.gathering = Some(gathering);
                out.wake(now + 1);
            }
        }
        Ok(())
    }

    /// Starts a job if one is due, and returns what to announce.
    fn look(
        &mut self,
        log: &Log,
        is_counted_directly: impl Fn(&PollId) -> bool,
        out: &mut Outgoing,
    ) -> Result<Vec<Notice>, Fatal> {
        let (uncounted, tenure) = (log.ledger.uncounted(), log.context.tenure(log.ledger.height() + 1));
        let is_stale = |poll: &PollId, term| uncounted.get(poll).is_none_or(|poll| poll.term != term);
        for (poll, _) in self.notes.extract_if(.., |poll, notes| is_stale(poll, notes.term)) {
            out.effects.persist(
                [Table::TallyNotes, Table::TallyOutput].map(|table| Write::clear(table.key().id(poll))),
            );
        }
        let (mut agenda, mut speaking, mut all) = (agenda(uncounted), 0, Vec::new());
        agenda.retain(|poll| tenure.committee.contains(log.context.me) && !is_stale(poll, tenure.term));
        agenda.retain(|poll| !is_counted_directly(poll));
        let places = agenda.iter().copied().enumerate().cycle().skip(self.turn.min(agenda.len()));
        for (place, id) in places.take(agenda.len()) {
            let poll = log.ledger.next().poll(&id).or_damaged()?;
            let Some((tally, step)) = poll.tally().and_then(|tally| Some((tally, tally.step()?))) else {
                continue;
            };
            let notices = self.notices(log, id, tally, step)?;
            speaking += usize::from(!notices.is_empty());
            all.extend(notices);
            if self.running.is_none()
                && let Some(gathering) = self.next_job(log, id, &poll, tally, step)?
            {
                self.running = Some((id, tally.term, gathering.job.task.step(), gathering.job.author));
                (self.gathering, self.turn) = (Some(gathering), place + 1);
            }
            if speaking == POLLS_AT_ONCE {
                self.turn = place + 1;
                break;
            }
        }
        Ok(all)
    }

    /// The next pieces of each post that we have made, and an attestation that we owe.
    fn notices(&self, log: &Log, poll: PollId, tally: &Progress, step: Step) -> Result<Vec<Notice>, Fatal> {
        let (me, term, mut notices) = (log.context.me, tally.term, Vec::new());
        let made = self.notes.get(&poll).into_iter().flat_map(|notes| &notes.made);
        for &(step, author) in made.filter(|(made, _)| [step, Step::Opening].contains(made)) {
            let position = tally.post(step, author).map_or(0, |post| post.pieces.length);
            // All relays post their openings at once, and so fill the blocks with single pieces.
            let most = pieces_per_notice(log.params(), log.ledger.rules());
            let end = position + if step == Step::Opening { 1 } else { most };
            let [from, to] = [position, end].map(|position| output_key(&poll, (step, author), position));
            let pieces: Vec<Output> = log.context.store.read_range(&from, &to, end - position)?;
            if !pieces.is_empty() {
                let piece = pieces.into_iter().flat_map(|Output(piece)| piece).collect();
                notices.push(Notice::Post { poll, term, step, author, position, piece });
            }
        }
        for (&author, post) in
            tally.candidates.iter().filter(|(_, post)| post.is_whole() && !post.attesters.contains(&me))
        {
            if self.verdict(&poll, step, author) == Some(true) {
                notices.push(Notice::Attest { poll, term, step, author, head: post.pieces.head });
            }
        }
        Ok(notices)
    }

    fn next_job(
        &self,
        log: &Log,
        id: PollId,
        poll: &PollState,
        tally: &Progress,
        step: Step,
    ) -> Result<Option<Gathering>, Fatal> {
        let Some(setting) = setting(log, id, poll)? else { return Ok(None) };
        let (me, params) = (log.context.me, log.params());
        let start = |task: Task, author: RelayId, openers: &[RelayId]| {
            let job =
                Job { setting: setting.clone(), task, author, lists: Vec::new(), posts: BTreeMap::new() };
            Ok(Some(Gathering::new(job, poll, tally, openers, params.chunk)))
        };
        let verdict = |step, author| self.verdict(&id, step, author);

        let whole = || tally.candidates.iter().filter(|(_, post)| post.is_whole()).map(|(author, _)| *author);
        if let Some(author) = whole().find(|author| verdict(step, *author).is_none()) {
            // If it names openings that are not there, the check finds too few.
            let named = match step {
                Step::Plaintexts => {
                    Plaintexts::openers_of(&log.ledger.piece(&Shelf::Post(id, step, author), 0)?.bytes)
                }
                _ => None,
            };
            let is_named = |relay: &RelayId| named.as_ref().is_some_and(|named| named.contains(relay));
            let openers: Vec<_> =
                tally.whole_openings().filter(is_named).take(tally.shape.enough.into()).collect();
            return start(Task::Check(step), author, &openers);
        }

        let next_block = log.replica.time() + params.period;
        let committee = log.context.committee(log.ledger.height() + 1);
        let may_make = |step, author| {
            !self.has_made(&id, (step, author))
                && tally.post(step, author).is_none()
                && tally.is_open_to(step, author, &committee, params, next_block)
        };
        let is_wanted = may_make(step, me) && !whole().any(|author| verdict(step, author) == Some(true));
        if let (Step::Shuffle(number), true) = (step, is_wanted) {
            return start(Task::Shuffle(number), me, &[]);
        }

        let Some(shares) = log.context.shares(log.ledger.height() + 1) else { return Ok(None) };
        if is_wanted {
            let usable = tally.whole_openings().filter(|relay| verdict(Step::Opening, *relay).is_none());
            let openers: Vec<_> = usable.take(tally.shape.enough.into()).collect();
            if openers.len() == usize::from(tally.shape.enough) {
                return start(combine(&shares, openers.iter().copied()), me, &openers);
            }
        }
        // Others' attestations are not enough: a share is applied only to rows whose whole chain we checked.
        for (step, (shuffler, _)) in (0..).map(Step::Shuffle).zip(&tally.shuffles) {
            match verdict(step, *shuffler) {
                None => return start(Task::Check(step), *shuffler, &[]),
                Some(false) => return Ok(None),
                Some(true) => {}
            }
        }
        let unused = shares.ballot.own.iter().find(|(party, _)| may_make(Step::Opening, **party));
        unused.map_or(Ok(None), |(party, share)| start(Task::Open(*share), *party, &[]))
    }

    pub fn on_finding(&mut self, log: &Log, now: Time, finding: Finding, out: &mut Outgoing) {
        let Some((poll, term, step, author)) = self.running.take() else { return };
        self.review(log, now, out);
        if log.ledger.uncounted().get(&poll).is_none_or(|poll| poll.term != term) {
            return;
        }
        let chunk = log.params().chunk as usize;
        let notes = self.notes.entry(poll).or_insert_with(|| Notes { poll, term, ..Notes::default() });
        let mut note = |step, author, valid: bool, out: &mut Outgoing| {
            notes.verdicts.insert((step, author), valid);
            if !valid {
                out.effects.blame(holder(author), Offence::Tally);
            }
        };
        match finding {
            Finding::Checked(valid) => note(step, author, valid, out),
            Finding::Unproven(openers) => {
                openers.into_iter().for_each(|opener| note(Step::Opening, opener, false, out))
            }
            Finding::Made(post) => {
                if step != Step::Opening {
                    note(step, author, true, out);
                }
                notes.made.insert((step, author));
                let put = |(position, piece): (u32, &[u8])| {
                    Write::put(output_key(&poll, (step, author), position), &Output(piece.to_vec()))
                };
                out.effects.persist((0..).zip(post.chunks(chunk)).map(put));
            }
            // More than t relays have lied. Only this poll is lost, and the job is not tried again.
            Finding::Unusable => {
                notes.verdicts.insert((step, author), false);
                notes.made.insert((step, author));
            }
        }
        out.effects.persist([Write::put(Table::TallyNotes.key().id(poll), notes)]);
    }
}

#[cfg(test)]
mod tests {
    use ostraka_crypto::Digest;
    use ostraka_machine::Height;

    use super::*;

    #[test]
    fn a_flood_of_small_polls_keeps_neither_a_large_one_nor_another_sponsors_off_the_agenda() {
        let poll = |sponsor, since, size| {
            (PollId(Digest::of("poll", &since)), Uncounted { sponsor, since: Height(since), term: 0, size })
        };
        let (large, other) = (poll(0, 1, 100_000), poll(1, 500, 100_000));
        let agenda = agenda(&(2..400).map(|since| poll(0, since, 1)).chain([large, other]).collect());
        assert!(agenda.contains(&large.0) && agenda.contains(&other.0) && agenda.len() <= 9);
    }
}
