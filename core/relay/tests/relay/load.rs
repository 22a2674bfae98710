//! What the second rules add for large polls, and the first must go without.

use std::rc::Rc;

use ostraka_consensus::genesis::{Params, SHORT_PAYLOAD};
use ostraka_crypto::{
    encoding::Format,
    sphinx::{self, Hop},
};
use ostraka_ledger::{Notice, Order, Transaction, shelf::Shelf, tally::Step};
use ostraka_relay::Input;
use ostraka_sim::{
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED, PARAMS},
};
use ostraka_wire::{
    PeerMessage, Request,
    mix::{POLLS, Payload},
};

#[test]
fn a_short_packet_is_mixed_only_under_the_second_rules() {
    for (setup, is_mixed) in [(Setup::new(4, 0), false), (Setup::second(4, 0), true)] {
        let mut sim = Sim::with(Setup { params: Params { payload: 8_192, ..PARAMS }, ..setup }, &[]);
        let election = Election::plan(&sim, 4, 4, FOUNDED + 600_000);
        election.open(&mut sim).unwrap();
        let (ballot, keys) = (election.ballot(&mut sim, 0, 0), sim.mix_keys(0).decoded());
        let route = [0, 1, 2].map(|address| Hop { address, key: keys[&address], delay_ms: 1 });
        let payload = Payload::from(ballot.clone()).to_bytes();
        for (size, is_listed) in [(SHORT_PAYLOAD as usize, is_mixed), (8_192, true)] {
            let packet = sphinx::wrap(&payload, size, &route, &POLLS, &mut sim.rng).unwrap();
            let request = Request::decode(&Request::Packet(packet).to_bytes(), &sim.stage.network).unwrap();
            sim.ask(0, request).unwrap();
            sim.run_for(5_000).unwrap();
            assert_eq!(election.is_listed(&sim, 0, &ballot), is_listed);
        }
    }
}

/// A poll that has just closed with so many ballots that a shuffle takes five pieces.
fn closed(setup: Setup) -> (Sim, Election) {
    let mut sim = Sim::with(setup, &[]);
    let election = Election::plan(&sim, 18, 32, FOUNDED + 600_000);
    election.open(&mut sim).unwrap();
    for voter in 0..18 {
        let ballot = election.ballot(&mut sim, voter, 0);
        sim.drop_off(0, &ballot).unwrap();
    }
    sim.log_order(Order::End(election.id)).unwrap();
    election.await_close(&mut sim).unwrap();
    (sim, election)
}

#[test]
fn a_block_takes_three_pieces_of_a_post_under_the_second_rules_and_one_under_the_first() {
    for (setup, lengths) in [(Setup::new(4, 0), vec![1, 2, 3, 4, 5]), (Setup::second(4, 0), vec![3, 5])] {
        let (mut sim, election) = closed(setup);
        let tally = |sim: &Sim| election.state(sim, 0).unwrap().closed.unwrap().tally;
        let mut seen = Vec::new();
        while tally(&sim).shuffles.is_empty() {
            seen.extend(tally(&sim).candidates.values().map(|post| post.pieces.length));
            sim.run_for(50).unwrap();
        }
        seen.dedup();
        assert_eq!(seen, lengths);
        election.await_count(&mut sim).unwrap();
        let pieces = sim.pieces(0, Shelf::Post(election.id, Step::Shuffle(0), tally(&sim).shuffles[0].0));
        assert!(pieces[..4].iter().all(|piece| piece.len() == PARAMS.chunk as usize));
        assert_eq!(election.outcome(&sim, 0).tally.ballots, 18);
    }
}

#[test]
fn a_notice_with_too_many_pieces_a_short_one_or_none_is_refused_whole() {
    let chunk = PARAMS.chunk as usize;
    let (first, second) = (Setup::new(4, 0), Setup::second(4, 0));
    let cases = [
        (first, chunk, true),
        (first, 2 * chunk, false),
        (second, 2 * chunk, true),
        (second, 4 * chunk, false),
        (second, 2 * chunk - 1, false),
        (second, 0, false),
    ];
    for (setup, length, is_taken) in cases {
        let (mut sim, election) = closed(setup);
        let (poll, step, committee) = (election.id, Step::Shuffle(0), sim.stage.present().committee.clone());
        let tally = |sim: &Sim, host| election.state(sim, host).unwrap().closed.unwrap().tally;
        let opens = |relay| {
            (0..).find(|at| tally(&sim, 0).is_open_to(step, relay, &committee, &PARAMS, sim.now + at * 1_000))
        };
        let author = (0..4).min_by_key(|relay| opens(*relay)).unwrap();
        let position = tally(&sim, 0).post(step, author).map_or(0, |post| post.pieces.length);
        let notice = Box::new(Notice::Post { poll, term: 0, step, author, position, piece: vec![7; length] });
        let signature = keys::signer(author, false).sign(&notice.statement(&election.network, author));
        let junk = Rc::new(Transaction::Notice { relay: author, notice, signature });
        let host = usize::from((author + 1) % 4);
        let pending = |sim: &Sim| sim.hosts[host].machine.as_ref().unwrap().status(sim.now).pending;
        let before = pending(&sim);
        sim.step(host, Input::Received(author, PeerMessage::Pending(vec![junk]))).unwrap();
        assert_eq!(pending(&sim) - before, usize::from(is_taken), "{length} bytes");
    }
}
