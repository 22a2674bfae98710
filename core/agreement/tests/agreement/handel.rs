//! Handel: the scenario, and single mechanisms at one node.

use std::rc::Rc;

use ostraka_agreement::handel::{Handel, Input, Message, Overlay};
use ostraka_crypto::{Digest, bls::Signature};
use ostraka_machine::{Effect, Machine, Time};
use ostraka_sim::{
    federation::Setup,
    scenarios::handel::{self, Manner},
};
use rand::RngExt;

const SIGNATURE: Signature = Signature([0; 48]);

/// The node at position 0 of 64, whose verdicts the test gives.
struct Lone(Handel, Rc<Overlay>);

impl Lone {
    fn new() -> Self {
        let overlay = Rc::new(Overlay::new(64, &Digest::default()));
        let node = Handel::new(
            overlay.clone(),
            overlay.node(0).unwrap(),
            SIGNATURE,
            64,
            Box::new(|_| Some(SIGNATURE)),
        );
        Self(node.unwrap(), overlay)
    }

    /// The positions that it sends to, and the number of signers that it wants verified.
    fn step(&mut self, now: u64, input: Input) -> (Vec<usize>, Option<usize>) {
        let (mut sent, mut job) = (Vec::new(), None);
        for effect in self.0.step(Time(now), input) {
            match effect {
                Effect::Send(to, _) => sent.push(self.1.position(to).unwrap()),
                Effect::Run(certificate) => job = Some(certificate.signers.len()),
                _ => {}
            }
        }
        (sent, job)
    }

    fn hear(&mut self, position: usize, signers: Option<u32>) -> Option<usize> {
        let signers = signers.map(|bits| bits.to_le_bytes().to_vec());
        let message = Message { signers, aggregate: SIGNATURE, individual: SIGNATURE, is_done: false };
        self.step(0, Input::Received(self.1.node(position).unwrap(), message)).1
    }
}

#[test]
fn every_honest_node_gets_a_true_certificate() {
    for (nodes, seeds, real) in
        [(4, 30, false), (5, 30, false), (9, 30, false), (16, 10, false), (37, 4, false), (7, 1, true)]
    {
        for seed in 0..seeds {
            assert_eq!(
                handel::run(Setup { real, ..Setup::new(nodes, seed) }).err(),
                None,
                "{nodes} nodes, seed {seed}"
            );
        }
    }
}

#[test]
fn levels_start_in_turn_and_a_complete_one_takes_the_fast_path() {
    let mut node = Lone::new();
    assert_eq!(node.step(0, Input::Tick).0, [1]);
    assert_eq!(node.step(40, Input::Tick).0, []);
    assert!(matches!(node.step(60, Input::Tick).0[..], [2..4]));
    for (peer, expected) in [(1, 2), (2, 4), (4, 8), (8, 10), (16, 10)] {
        assert_eq!(node.hear(peer, None), Some(peer));
        let (sent, _) = node.step(61, Input::Verified(true));
        assert!(
            sent.len() == expected && sent.iter().all(|to| (2 * peer..4 * peer).contains(to)),
            "{sent:?}"
        );
    }
}

#[test]
fn the_highest_score_is_verified_first_and_what_adds_nothing_never() {
    let mut node = Lone::new();
    node.hear(1, None);
    for (peer, signers) in [(32, 0b11), (33, 0xff), (34, 0b111)] {
        assert_eq!(node.hear(peer, Some(signers)), None);
    }
    assert_eq!(node.step(0, Input::Verified(true)).1, Some(8));
    assert_eq!(node.step(0, Input::Verified(true)).1, None);
    // Its aggregate overlaps ours and is lighter, but its own signature is new.
    assert_eq!(node.hear(40, Some(0x180)), Some(1));
}

#[test]
fn false_aggregates_shrink_the_window_until_rank_alone_decides() {
    let order = |failures: usize| {
        let mut node = Lone::new();
        for peer in (32..).take(failures) {
            node.hear(peer, None);
            node.step(0, Input::Verified(false));
            assert_eq!(node.hear(peer, None), None, "blacklisted");
        }
        node.hear(1, None);
        (40..64).for_each(|peer| _ = node.hear(peer, Some(u32::MAX >> (63 - peer))));
        node.step(0, Input::Verified(true)).1
    };
    assert!(order(2).is_some() && order(2) == order(5) && order(2) < order(0));
}

#[test]
fn altered_messages_break_no_promise() {
    for seed in 0..30 {
        let manners = [[Manner::Honest; 9].as_slice(), &[Manner::Boastful; 4]].concat();
        let (mut world, rng) =
            (handel::start(Setup::new(13, seed), manners, 100), &mut Setup::new(4, seed).rng());
        world.run_for(150).unwrap();
        for message in ostraka_sim::mutation::mutations(&world.stage.sent.clone(), 100, rng) {
            world.step(rng.random_range(0..9), Input::Received(rng.random_range(9..13), message)).unwrap();
        }
        handel::finish(&mut world).unwrap();
    }
}
