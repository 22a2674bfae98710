//! A whole meeting on relays of which t are Byzantine, on odd seeds with weights. Members come, go and change devices,
//! and some forge and replay acts. The chair changes the list and the proxies, and on two seeds in three rigs motions.
//!
//! Relays must log just what the [`model`] allows, a reader must find its electorate after every entry, and an item
//! must be marked if it was put to any other. The last motion is counted. One seed in five has real signatures at four
//! relays, and its file must pass unless an item was rigged.

mod model;

use std::collections::BTreeSet;

use model::Model;
use ostraka_audit::meeting::MeetingFile;
use ostraka_ballot::{Amount, QuestionResult};
use ostraka_crypto::schnorr::SecretKey;
use ostraka_ledger::meeting::{
    acts::{Act, Arrangements, Deed, Directive, Movement, VotingKey},
    rules::Records,
};
use ostraka_machine::{Encoded, RulesVersion};
use rand::{RngExt, seq::IndexedRandom};

use super::{Figures, corrupt};
use crate::{
    Verdict,
    behaviour::Behaviour::{self, *},
    clerk::{Clerk, business},
    election::Election,
    ensure,
    federation::{Setup, Sim},
};

const VICES: [Behaviour; 4] = [Stuffer, Forger, Equivocator, Hurrier];
const MEMBERS: usize = 7;
const MOVES: usize = 60;

struct Run {
    sim: Sim,
    clerk: Clerk,
    model: Model,
    /// The model after each entry that has followed the chair's last, and after that one.
    since_directive: Vec<Model>,
    logged: Vec<Act>,
    figures: Figures,
}

pub fn run(setup: Setup) -> Verdict<Figures> {
    let real = setup.real || (setup.relays == 4 && setup.seed % 5 == 4);
    let (setup, mut rng) = (Setup { real, rules: RulesVersion::SECOND, ..setup }, setup.rng());
    let byzantine: Vec<_> =
        corrupt(&setup, &mut rng).into_iter().map(|id| (id, *VICES.choose(&mut rng).unwrap())).collect();
    let mut sim = Sim::with(setup, &byzantine);
    let clerk = Clerk::of(&mut sim, MEMBERS as u32)?;
    let (model, since_directive, logged, figures) = Default::default();
    let mut run = Run { sim, clerk, model, since_directive, logged, figures };
    run.arrange((0..MEMBERS).collect(), 2)?;
    run.direct(Directive::Open, true, |_| ())?;
    (0..MOVES).try_for_each(|_| run.any_move())?;
    run.count()?;
    run.direct(Directive::Adjourn, true, |_| ())?;
    run.attempt(run.clerk.member(0, 0).arrive(), false, |_| ())?;
    if real {
        run.audit()?;
    }
    Ok(run.figures)
}

fn public(votes: &[(SecretKey, u32)]) -> BTreeSet<(Encoded, u32)> {
    votes.iter().map(|(key, weight)| (*key.public().bytes(), *weight)).collect()
}

impl Run {
    fn note(&mut self, figure: &'static str, count: u64) {
        *self.figures.entry(figure).or_default() += count;
    }

    fn weight(&self, member: usize) -> u32 {
        if self.sim.stage.setup.seed % 2 == 1 { 2 + member as u32 } else { 1 }
    }

    fn fresh_key(&mut self) -> SecretKey {
        SecretKey::from_seed(&self.clerk.members.network, &self.sim.rng.random())
    }

    fn votes(&self, model: &Model) -> Vec<(SecretKey, u32)> {
        model.voices().into_iter().filter_map(|(member, key)| Some((key?, self.weight(member)))).collect()
    }

    fn attempt(&mut self, act: Act, is_in_order: bool, effect: impl FnOnce(&mut Model)) -> Verdict {
        let verdict = self.clerk.submit(&mut self.sim, act.clone())?;
        ensure(verdict.is_ok() == is_in_order, "order", || format!("{verdict:?} for {:?}", act.deed))?;
        self.note(if is_in_order { "entries" } else { "refused" }, 1);
        if !is_in_order {
            return Ok(());
        }
        effect(&mut self.model);
        if matches!(act.deed, Deed::Direct(..)) {
            self.since_directive.clear();
        }
        self.since_directive.push(self.model.clone());
        self.logged.push(act);
        self.compare()
    }

    fn direct(
        &mut self,
        directive: Directive,
        is_in_order: bool,
        effect: impl FnOnce(&mut Model),
    ) -> Verdict {
        self.attempt(self.clerk.direct(directive), is_in_order, effect)
    }

    fn compare(&self) -> Verdict {
        let (found, voices) = (self.clerk.log.electorate(), self.model.voices());
        let members: BTreeSet<_> = voices.iter().map(|(member, _)| *member).collect();
        ensure(members.len() == voices.len(), "double-vote", || format!("{voices:?}"))?;
        let keys: BTreeSet<_> = found.votes.iter().map(|vote| (*vote.key.key.bytes(), vote.weight)).collect();
        let weight = members.iter().map(|member| self.weight(*member)).sum();
        let agrees = keys == public(&self.votes(&self.model))
            && found.headcount.counted == Amount { heads: members.len() as u32, weight }
            && found.headcount.present.heads as usize == self.model.present.len();
        ensure(agrees, "electorate", || format!("{:?} is not {members:?}", found.headcount))
    }

    fn any_move(&mut self) -> Verdict {
        let rng = &mut self.sim.rng;
        let ([member, other], coin) = ([(); 2].map(|()| rng.random_range(0..MEMBERS)), rng.random::<bool>());
        let (is_listed, keys) = (self.model.listed.contains(&member), rng.random_range(0..5));
        match rng.random_range(0..20) {
            0..3 => self.arrive(member, 1 + self.model.held_by(member).count()),
            3 => self.arrive(member, keys),
            4..7 => self.attempt(self.clerk.member(member, 0).leave(), is_listed, |it| it.leave(member)),
            7 => {
                let mark = Directive::Mark { member: self.clerk.key(member), is_present: coin };
                self.direct(mark, is_listed, |model| match coin {
                    true => model.mark_present(member),
                    false => model.leave(member),
                })
            }
            8..13 => self.grant(member, other),
            13 => {
                let has_proxy = self.model.clone().end_proxy(member);
                self.direct(Directive::Revoke(self.clerk.key(member)), has_proxy, |it| {
                    _ = it.end_proxy(member)
                })
            }
            14 => self.arrange((0..MEMBERS).filter(|it| coin || *it != member).collect(), keys % 4),
            15 => {
                let replay = self.logged.choose(rng).unwrap().clone();
                self.attempt(replay, false, |_| ())
            }
            16 => {
                // A member gives themselves a proxy, or sends another away.
                let acts =
                    [self.clerk.direct(self.clerk.grant(other, member)), self.clerk.member(other, 0).leave()];
                let (Act { author, deed, .. }, forger) =
                    (acts[usize::from(coin)].clone(), (other + 1) % MEMBERS);
                let signed = self.clerk.sign(&self.clerk.members.voters[forger], deed);
                self.attempt(if coin { Act { author, ..signed } } else { signed }, false, |_| ())
            }
            _ => self.any_motion(),
        }
    }

    fn arrange(&mut self, listed: BTreeSet<usize>, cap: usize) -> Verdict {
        let roll = self.clerk.members.roll_of(listed.iter().copied());
        roll.orders.into_iter().try_for_each(|order| self.sim.log_order(order))?;
        let arrangements = Arrangements {
            weights: listed.iter().map(|member| self.weight(*member)).filter(|weight| *weight > 1).collect(),
            members: Amount { heads: MEMBERS as u32, weight: (0..MEMBERS).map(|it| self.weight(it)).sum() },
            max_proxies: cap as u8,
            ..self.clerk.arrangements(listed.iter().copied())
        };
        self.direct(Directive::Arrange(Box::new(arrangements)), true, |model| {
            model.relist(listed);
            model.cap = cap;
        })
    }

    fn grant(&mut self, giver: usize, holder: usize) -> Verdict {
        self.direct(self.clerk.grant(giver, holder), self.model.may_grant(giver, holder), |model| {
            model.end_proxy(giver);
            model.proxies.push((giver, holder));
        })
    }

    /// On a new device, with so many keys.
    fn arrive(&mut self, member: usize, keys: usize) -> Verdict {
        let is_in_order = self.model.listed.contains(&member) && (1..=1 + self.model.cap).contains(&keys);
        self.note("giversCame", (is_in_order && self.model.clone().end_proxy(member)).into());
        let keys: Vec<_> = (0..keys).map(|_| self.fresh_key()).collect();
        let Clerk { members, terms, log, .. } = &self.clerk;
        let (author, turn) = (&members.voters[member], log.standing(&self.clerk.key(member)).unwrap().turn);
        let proven =
            keys.iter().map(|key| VotingKey::new(&members.network, &terms.id(), &author.public(), key));
        let act = self.clerk.sign(author, Deed::Attend(turn, Movement::Arrive(proven.collect())));
        self.attempt(act, is_in_order, |model| {
            model.present.insert(member, keys);
            model.end_proxy(member);
        })
    }

    /// To those of a moment ago, or to whom the chair likes.
    fn any_motion(&mut self) -> Verdict {
        let back = self.sim.rng.random_range(0..self.since_directive.len().min(3));
        let due = self.votes(&self.since_directive[self.since_directive.len() - 1 - back]);
        let mut votes = due.clone();
        if votes.len() < 2 {
            return Ok(());
        }
        let is_honest = self.sim.stage.setup.seed % 3 == 1;
        match if is_honest { 0 } else { self.sim.rng.random_range(0..6) } {
            1 if votes.len() > 2 => drop(votes.pop()),
            2 => votes.push((self.fresh_key(), 1)),
            3 => votes[0].0 = self.fresh_key(),
            4 if self.clerk.log.is_weighted() => votes[0].1 += 1,
            5 => {
                // To those from before the chair's last act.
                let motion = self.clerk.motion(votes);
                let as_of = self.clerk.entries() - self.since_directive.len() as u32;
                motion.open(&mut self.sim)?;
                return self.direct(self.clerk.put_as_of(as_of, business(&motion)), false, |_| ());
            }
            _ => {}
        }
        self.put(votes, &due, back as u32).map(drop)
    }

    /// `due` could vote so many entries back.
    fn put(
        &mut self,
        votes: Vec<(SecretKey, u32)>,
        due: &[(SecretKey, u32)],
        back: u32,
    ) -> Verdict<Election> {
        let (is_regular, motion) = (public(&votes) == public(due), self.clerk.motion(votes));
        motion.open(&mut self.sim)?;
        self.direct(self.clerk.put_as_of(self.clerk.entries() - back, business(&motion)), true, |_| ())?;
        let is_missed = |key: &SecretKey| due.iter().all(|(other, _)| other.public() != key.public());
        let missed = self.votes(&self.model).iter().filter(|(key, _)| is_missed(key)).count() as u32;
        let minute = self.clerk.log.minutes().last().unwrap();
        let found = (minute.is_regular, minute.missed);
        ensure(found == (is_regular, missed), "minute", || {
            format!("{found:?} for {is_regular} and {missed}")
        })?;
        self.note(if is_regular { "regular" } else { "irregular" }, 1);
        self.note("missed", missed.into());
        Ok(motion)
    }

    /// Every key votes, Yes for an even member and No for an odd one.
    fn count(&mut self) -> Verdict {
        self.arrange((0..MEMBERS).collect(), 2)?;
        self.attempt(self.clerk.member(6, 0).leave(), true, |model| model.leave(6))?;
        self.grant(6, 0)?;
        (0..2).try_for_each(|member| self.arrive(member, 3))?;
        let votes = self.votes(&self.model);
        let (motion, mut yes) = (self.put(votes.clone(), &votes, 0)?, 0);
        for (member, key) in self.model.voices() {
            let Some(key) = key else { continue };
            let voter = motion.voters.iter().position(|it| it.public() == key.public()).unwrap();
            motion.vote(&mut self.sim, voter, member as u16 % 2)?;
            yes += if member % 2 == 0 { self.weight(member) } else { 0 };
            self.note("proxyBallots", (!self.model.present.contains_key(&member)).into());
        }
        let (tally, all) =
            (motion.finish(&mut self.sim)?.tally, (0..MEMBERS).map(|it| self.weight(it)).sum());
        let found = match &tally.questions[0] {
            QuestionResult::Count { count } => count.verdict.as_ref().map(|it| (it.yes, it.of, it.passed)),
            _ => None,
        };
        ensure(found == Some((yes, all, 2 * yes > all)), "result", || format!("{found:?} for {yes} of {all}"))
    }

    fn audit(&mut self) -> Verdict {
        self.sim.heal()?;
        let failure = MeetingFile::verify(&self.clerk.file(&mut self.sim).to_file(), None).err();
        self.note("audits", 1);
        ensure(failure.is_some() == self.figures.contains_key("irregular"), "audit", || {
            format!("{failure:?}")
        })
    }
}
