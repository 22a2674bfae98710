//! One replica, driven by hand through sequences that random schedules are unlikely to reach.

use std::rc::Rc;

use ostraka_consensus::{
    block::{Block, Certified, Header, Phase, Qc, Vote, new_view_statement},
    context::RelayContext,
    rondo_bft::{Input, Message, Proposal, Replica},
    safety::{Safety, Sound},
    tree::Root,
};
use ostraka_machine::{
    Effect, Height, Machine, Time, View,
    committee::Certificate,
    store::{Store, Table},
};
use ostraka_sim::{
    bugs::Bug,
    disk::Disk,
    keys::{self, FOUNDED},
};

const NOW: Time = Time(FOUNDED.0 + 2_000);

/// Relay 1. Relay 0 leads the views 0, 4 and 8.
struct Bench {
    disk: Rc<Disk>,
    replica: Replica,
    fast_shares: usize,
    slow_shares: usize,
}

impl Bench {
    fn on(disk: Rc<Disk>) -> Self {
        Self::under(Box::new(Sound), disk)
    }

    fn under(safety: Box<dyn Safety>, disk: Rc<Disk>) -> Self {
        let context = RelayContext { safety, ..keys::context(4, 1, false, disk.clone()) };
        keys::endow(&context, false);
        Self { disk, fast_shares: 0, slow_shares: 0, replica: Replica::new(Rc::new(context), NOW).unwrap() }
    }

    /// Returns the phases that it voted in, having checked that it wrote before it sent.
    fn step(&mut self, input: Input) -> Vec<Phase> {
        let mut votes = Vec::new();
        for effect in self.replica.step(NOW, input) {
            match effect {
                Effect::Persist(write) => {
                    assert!(votes.is_empty());
                    self.disk.apply(write);
                }
                Effect::Send(_, Message::Vote(vote, _, share)) => {
                    votes.push(vote.phase);
                    self.fast_shares += usize::from(!share.is_empty());
                }
                Effect::Broadcast(Message::SlowShare(..)) => self.slow_shares += 1,
                _ => {}
            }
        }
        votes
    }

    fn propose(&mut self, view: View, block: &Rc<Block>, justify: Option<Qc>) -> Vec<Phase> {
        let mandate = Some(certificate(&new_view_statement(&keys::network(4).id, view)));
        let proposal = Proposal { view, block: block.clone(), justify, parent: None, mandate };
        self.step(Input::Received(0, Message::Propose(Box::new(proposal))))
    }

    fn approve(&mut self, block: &Block) -> Vec<Phase> {
        self.step(Input::Checked { block: block.header.id(), valid: true })
    }

    fn lock(&mut self, view: View, block: &Rc<Block>) {
        self.propose(view, block, None);
        assert_eq!(
            self.step(Input::Received(0, Message::Advance(qc(view, Phase::PreCommit, block)))),
            [Phase::Commit]
        );
    }
}

fn certificate(statement: &ostraka_crypto::Digest) -> Certificate {
    let signatures = [0, 2, 3].map(|id| keys::signer(id, false).sign(statement));
    Certificate {
        signers: [0, 2, 3].into(),
        signature: keys::signer(0, false).aggregate(&signatures).unwrap(),
    }
}

fn qc(view: View, phase: Phase, block: &Block) -> Qc {
    let vote = Vote { view, phase, block: block.header.id() };
    Qc { vote, certificate: certificate(&vote.statement(&keys::network(4).id)) }
}

fn block(view: View, body: u8) -> Rc<Block> {
    let (parent, body) = (keys::network(4).id, vec![body]);
    let header = Header {
        view,
        height: Height(1),
        term: 0,
        proposer: (view.0 % 4) as u16,
        parent,
        time: NOW,
        body: Block::body_digest(&body),
        state: Root::default(),
        beacon: Default::default(),
    };
    Rc::new(Block { header, body })
}

#[test]
fn a_verdict_from_an_earlier_view_does_not_get_past_the_lock() {
    let (mut bench, slow, locked) = (Bench::on(Rc::default()), block(View(0), 1), block(View(4), 2));
    bench.propose(View(0), &slow, None);
    bench.lock(View(4), &locked);
    assert_eq!(bench.propose(View(8), &slow, Some(qc(View(0), Phase::Prepare, &slow))), []);
    assert_eq!(bench.approve(&slow), []);
}

#[test]
fn a_lock_yields_only_to_a_certificate_from_a_later_view_even_after_a_restart() {
    let (old, locked, fresh) = (block(View(0), 1), block(View(4), 2), block(View(8), 3));
    let cases =
        [(&fresh, None, false), (&old, Some(3), false), (&old, Some(5), true), (&locked, Some(4), true)];
    for (block, prepared_in, votes) in cases {
        let mut bench = Bench::on(Rc::default());
        bench.lock(View(4), &locked);
        let mut bench = Bench::on(bench.disk);
        let mut cast =
            bench.propose(View(8), block, prepared_in.map(|view| qc(View(view), Phase::Prepare, block)));
        cast.extend(bench.approve(block));
        assert_eq!(!cast.is_empty(), votes, "prepared in {prepared_in:?}");
    }
}

/// Two committees need not intersect, so both certificates can exist when a term ends.
#[test]
fn a_later_views_certificate_for_a_delivered_block_does_not_displace_the_next_blocks() {
    let (mut bench, last) = (Bench::on(Rc::default()), block(View(0), 1));
    let (parent, time) = (last.header.id().hash, NOW + keys::PARAMS.period);
    let header = Header { height: Height(2), parent, time, ..last.header.clone() };
    let next = Rc::new(Block { header, body: last.body.clone() });
    for (block, phase) in [(&last, Phase::Commit), (&next, Phase::Prepare)] {
        bench.propose(View(0), block, None);
        bench.step(Input::Received(0, Message::Advance(qc(View(0), phase, block))));
    }
    let signature = keys::signer(0, false).sign(&new_view_statement(&keys::network(4).id, View(5)));
    let high = Some(Certified { qc: qc(View(4), Phase::Prepare, &last), block: last });
    bench.step(Input::Received(0, Message::NewView { view: View(5), signature, high }));
    let kept: Certified = (bench.disk as Rc<dyn Store>).read(&Table::High.key()).unwrap().unwrap();
    assert_eq!(kept.block, next);
}

#[test]
fn a_restarted_replica_repeats_its_vote_and_casts_no_other() {
    let (mut bench, first, second) = (Bench::on(Rc::default()), block(View(0), 1), block(View(0), 2));
    bench.propose(View(0), &first, None);
    assert_eq!(bench.approve(&first), [Phase::Prepare]);
    for (block, votes) in [(&second, vec![]), (&first, vec![Phase::Prepare])] {
        let mut restarted = Bench::on(bench.disk.clone());
        restarted.propose(View(0), block, None);
        assert_eq!(restarted.approve(block), votes);
    }
}

#[test]
fn a_fast_share_leaves_only_with_a_lock_in_the_blocks_first_view_and_a_slow_one_after_the_decision() {
    let (mut bench, block) = (Bench::on(Rc::default()), block(View(0), 1));
    let advance = |bench: &mut Bench, view, phase| {
        bench.step(Input::Received(0, Message::Advance(qc(view, phase, &block))));
        (bench.fast_shares, bench.slow_shares)
    };
    bench.propose(View(0), &block, None);
    bench.approve(&block);
    assert_eq!(advance(&mut bench, View(0), Phase::Prepare), (0, 0));
    assert_eq!(advance(&mut bench, View(0), Phase::PreCommit), (1, 0));
    bench.propose(View(4), &block, Some(qc(View(0), Phase::Prepare, &block)));
    assert_eq!(advance(&mut bench, View(4), Phase::PreCommit), (1, 0));
    assert_eq!(advance(&mut bench, View(4), Phase::Commit), (1, 1));
}

/// Three honest replicas and a Byzantine leader, whose own vote completes each quorum of two.
#[test]
fn shares_from_locks_in_different_views_would_seal_a_block_that_is_not_decided() {
    let shares_of_the_loser = |rules: fn() -> Box<dyn Safety>| {
        let mut replicas = [(); 3].map(|()| Bench::under(rules(), Rc::default()));
        let (loser, winner) = (block(View(0), 1), block(View(4), 2));
        // Two replicas prepare and pre-commit the block, and these lock it. Returns their fast shares.
        let mut view =
            |view, block: &Rc<Block>, justify: Option<View>, voters: [usize; 2], lockers: &[usize]| {
                let advance = |phase| Input::Received(0, Message::Advance(qc(view, phase, block)));
                for voter in voters {
                    let justify = justify.map(|view| qc(view, Phase::Prepare, block));
                    let votes = [
                        replicas[voter].propose(view, block, justify),
                        replicas[voter].approve(block),
                        replicas[voter].step(advance(Phase::Prepare)),
                    ];
                    assert_eq!(votes.concat(), [Phase::Prepare, Phase::PreCommit]);
                }
                let lock = |&locker: &usize| {
                    assert_eq!(replicas[locker].step(advance(Phase::PreCommit)), [Phase::Commit]);
                    std::mem::take(&mut replicas[locker].fast_shares)
                };
                lockers.iter().map(lock).sum::<usize>()
            };
        let first = view(View(0), &loser, None, [0, 1], &[0]);
        view(View(4), &winner, None, [1, 2], &[]);
        let second = view(View(8), &loser, Some(View(0)), [0, 1], &[1]);
        view(View(12), &winner, Some(View(4)), [0, 2], &[0, 2]);
        1 + first + second
    };
    assert_eq!(shares_of_the_loser(|| Box::new(Bug::EagerSeal)), 3);
    assert_eq!(shares_of_the_loser(|| Box::new(Sound)), 2);
}
