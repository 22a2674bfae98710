//! A meeting's rules of order, as a relay and a reader both apply them.

use ostraka_ballot::{Amount, Base};
use ostraka_client::{NewRoll, Presence};
use ostraka_crypto::{
    Digest,
    encoding::{Format, decode, encode},
};
use ostraka_ledger::{
    Notice, Order, Refusal, Transaction,
    limits::{CHUNK_KEYS, MAX_ROLL, order_life},
    meeting::{
        acts::*,
        meeting_log::Minute,
        private::{Private, chairs_key},
        *,
    },
    register::{self, RegisterState},
    room::{self, room_log::Flaw},
};
use ostraka_machine::{RegisterId, RoomId, Time, chain::Chain};
use ostraka_sim::{
    clerk::{Clerk, business, hands, name_of, request},
    election::Election,
    federation::{Setup, Sim},
    keys::PARAMS,
    room::{
        bench::Bench,
        log::{lot, vote},
        venue::Venue,
    },
};
use ostraka_wire::Response;

use crate::{
    judge::{Judge, Trial, assert_refused, secret},
    officials::{ORGANISER, planned},
};

const MEMBERS: usize = 6;
const STALE: &str = "members have come or gone";

/// One relay's next block, and a reader of it.
struct Sitting<'a> {
    block: Trial<'a>,
    clerk: Clerk,
}

fn convened(test: impl FnOnce(Sitting)) {
    let mut sim = Sim::with(Setup::second(4, 0), &[]);
    let clerk = Clerk::of(&mut sim, MEMBERS as u32).unwrap();
    test(Sitting { block: Judge::of(&sim).next(&sim), clerk });
}

fn opened(test: impl FnOnce(Sitting)) {
    convened(|mut it| {
        it.arrange(0..MEMBERS, |_| ()).unwrap();
        it.direct(Directive::Open).unwrap();
        test(it);
    });
}

impl Sitting<'_> {
    fn entry(&self, act: Act) -> Vec<u8> {
        encode(&Entry { height: self.block.judge.height() + 1, time: self.block.time, act })
    }

    /// For what only a relay can know.
    fn offer(&mut self, act: Act) -> Result<(), Refusal> {
        self.block.take(Transaction::MeetingAct(Box::new(act)))
    }

    /// The reader must agree with the relay.
    #[track_caller]
    fn take(&mut self, act: Act) -> Result<(), Refusal> {
        let (piece, verdict) = (self.entry(act.clone()), self.offer(act));
        assert_eq!(self.clerk.log.push(&piece), verdict.clone().map_err(Flaw::Rule));
        assert_eq!(self.block.draft.meeting(&self.clerk.terms.id()).unwrap(), *self.clerk.log.proceedings());
        verdict
    }

    #[track_caller]
    fn direct(&mut self, directive: Directive) -> Result<(), Refusal> {
        self.take(self.clerk.direct(directive))
    }

    fn log_roll(&mut self, roll: &NewRoll) {
        let mut pieces = Vec::new();
        for order in &roll.orders {
            let Order::Roll(chunk) = order else { panic!() };
            pieces.push(encode(&chunk.keys));
            self.block.order(order.clone()).ok();
        }
        self.clerk.log.add_roll(pieces).unwrap();
    }

    /// Logs its roll.
    fn arranging(
        &mut self,
        listed: impl Iterator<Item = usize>,
        edit: impl FnOnce(&mut Arrangements),
    ) -> Act {
        let mut listed = Vec::from_iter(listed);
        listed.sort_by_key(|member| self.clerk.key(*member));
        self.log_roll(&self.clerk.members.roll_of(listed.clone()));
        let mut arrangements = self.clerk.arrangements(listed);
        edit(&mut arrangements);
        self.clerk.direct(Directive::Arrange(Box::new(arrangements)))
    }

    fn arrange(
        &mut self,
        listed: impl Iterator<Item = usize>,
        edit: impl FnOnce(&mut Arrangements),
    ) -> Result<(), Refusal> {
        let act = self.arranging(listed, edit);
        self.take(act)
    }

    fn arrive(&mut self, member: usize) -> Result<(), Refusal> {
        self.take(self.clerk.member(member, 0).arrive())
    }

    fn leave(&mut self, member: usize) -> Result<(), Refusal> {
        self.take(self.clerk.member(member, 0).leave())
    }

    fn mark(&mut self, member: usize, is_present: bool) -> Result<(), Refusal> {
        self.direct(Directive::Mark { member: self.clerk.key(member), is_present })
    }

    fn grant(&mut self, giver: usize, holder: usize) -> Result<(), Refusal> {
        self.direct(self.clerk.grant(giver, holder))
    }

    fn put(&mut self, business: Business) -> Result<(), Refusal> {
        self.direct(self.clerk.put(business))
    }

    fn open(&mut self, motion: &Election) -> Business {
        self.log_roll(&motion.roll);
        self.block.order(Order::open(motion.spec.clone())).unwrap();
        business(motion)
    }

    fn last(&self) -> &Minute {
        self.clerk.log.minutes().last().unwrap()
    }

    /// How many keys each member's first device votes with.
    fn votes(&self) -> [usize; MEMBERS] {
        let electorate = self.clerk.log.electorate();
        let votes = std::array::from_fn(|member| self.clerk.member(member, 0).votes_in(&electorate).len());
        assert!(votes.iter().sum::<usize>() <= electorate.votes.len());
        votes
    }
}

#[test]
fn only_a_registers_organiser_convenes_and_only_under_the_second_rules() {
    convened(|mut it| {
        let (network, terms, chair) =
            (it.clerk.members.network, it.clerk.terms.clone(), it.clerk.chair.clone());
        let convene = |key, terms: Terms| Act::new(&network, terms.id(), key, Deed::Convene(Box::new(terms)));
        let (other, stranger) = (Terms { nonce: [1; 16], ..terms.clone() }, secret("stranger"));
        let misnamed = Terms { nonce: [2; 16], ..terms.clone() }.id();
        for (act, refusal) in [
            (convene(&chair, terms), Refusal::Logged),
            (convene(&stranger, other.clone()), Refusal::NotOwner),
            (convene(&stranger, Terms { organiser: stranger.public(), ..other.clone() }), Refusal::NotOwner),
            (convene(&chair, Terms { register: RegisterId(network), ..other.clone() }), Refusal::NoRegister),
            (Act::new(&network, misnamed, &chair, Deed::Convene(Box::new(other.clone()))), Refusal::NotOwner),
            (Act::new(&network, misnamed, &chair, Deed::Direct(0, Directive::Open)), Refusal::NoRoom),
        ] {
            assert_eq!(it.offer(act), Err(refusal));
        }
        assert_refused(it.offer(convene(&chair, Terms { title: String::new(), ..other.clone() })), "title");
        // The longest title fits the meeting's leaf.
        let longest = Terms { title: "𝔸".repeat(ostraka_ballot::MAX_TITLE_CHARS), ..other };
        assert_eq!(it.offer(convene(&chair, longest.clone())), Ok(()));
        assert_eq!(it.block.draft.meeting(&longest.id()).unwrap().terms, longest);
    });

    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    let (network, chair) = (sim.stage.network.id, sim.stage.organiser.clone());
    let club = register::Terms {
        organiser: chair.public(),
        nonce: [0; 16],
        title: "Club".into(),
        is_enrolled: false,
    };
    let terms = Terms {
        organiser: chair.public(),
        register: club.id(),
        nonce: [0; 16],
        title: "A".into(),
        lock: network,
    };
    sim.log_order(Order::Register(Box::new(club))).unwrap();
    let act = Act::new(&network, terms.id(), &chair, Deed::Convene(Box::new(terms)));
    assert_eq!(
        sim.ask(sim.foremost(), request(act.clone())).unwrap(),
        Some(Response::Refused(Refusal::EarlierRules))
    );
    assert_eq!(
        Judge::of(&sim).next(&sim).take(Transaction::MeetingAct(Box::new(act))),
        Err(Refusal::EarlierRules)
    );
}

#[test]
fn a_register_has_one_encoding() {
    let terms = register::Terms {
        organiser: secret("chair").public(),
        nonce: [0; 16],
        title: "A".into(),
        is_enrolled: false,
    };
    let empty = Chain::default();
    let second = |meetings: Chain| encode(&(2u8, &terms, empty, empty, None::<u8>, meetings));
    assert!(RegisterState::from_bytes(&second(empty)).is_err());
    let bytes = second(empty.push(b"meeting"));
    assert_eq!(RegisterState::from_bytes(&bytes).unwrap().to_bytes(), bytes);
}

#[test]
fn no_byte_of_any_act_can_be_altered() {
    opened(|mut it| {
        (0..2).for_each(|member| it.arrive(member).unwrap());
        let (clerk, network) = (&it.clerk, it.clerk.members.network);
        let room = room::acts::Spec {
            chair: clerk.chair.public(),
            roll: clerk.members.roll.id,
            nonce: [0; 16],
            title: "A".into(),
        };
        let follows = Some((Sequel::Amendment, 1));
        let directives = [
            Directive::Arrange(Box::new(Arrangements {
                weights: vec![2; MEMBERS],
                ..clerk.arrangements(0..MEMBERS)
            })),
            Directive::Open,
            Directive::Mark { member: clerk.key(0), is_present: true },
            clerk.grant(4, 0),
            Directive::Revoke(clerk.key(4)),
            Directive::Connect { as_of: 5, room: Box::new(room) },
            clerk.put(business(&clerk.motion(clerk.votes()))),
            clerk.put(Business::Room(1)),
            clerk.put(Business::Lot(lot())),
            Directive::Put(Box::new(Item { as_of: 5, follows, business: hands(Some([3, 2, 1]), true) })),
            clerk.put(Business::Note(clerk.private("Tea"))),
            Directive::Adjourn,
        ];
        let (member, convening) = (clerk.member(0, 1), Deed::Convene(Box::new(clerk.terms.clone())));
        let others = [member.arrive(), member.leave(), member.report(RoomId(network), true).unwrap()];
        for act in directives
            .map(|it| clerk.direct(it))
            .into_iter()
            .chain(others)
            .chain([clerk.sign(&clerk.chair, convening)])
        {
            assert!(act.is_signed(&network) && !act.is_signed(&Digest::default()));
            let bytes = encode(&act);
            for at in 0..bytes.len() {
                let mut altered = bytes.clone();
                altered[at] ^= 1;
                assert!(
                    !decode::<Act>("act", &altered).is_ok_and(|it| it.is_signed(&network)),
                    "{at} of {act:?}"
                );
            }
        }
        let forged = Act { author: clerk.members.voters[1].public(), ..member.leave() };
        assert_eq!(it.clerk.log.push(&it.entry(forged.clone())), Err(Flaw::Signature));
        assert_eq!(it.offer(forged), Err(Refusal::Signature));
    });
}

#[test]
fn a_check_in_proves_each_key_for_this_member_and_this_meeting() {
    opened(|mut it| {
        let (network, id, member) =
            (it.clerk.members.network, it.clerk.terms.id(), it.clerk.members.voters[0].clone());
        let (key, elsewhere) = (secret("key"), Terms { nonce: [1; 16], ..it.clerk.terms.clone() }.id());
        let [good, other] =
            [&key, &secret("other")].map(|key| VotingKey::new(&network, &id, &member.public(), key));
        let mut unproven = good;
        unproven.proven.possession = other.proven.possession;
        for bad in [
            unproven,
            VotingKey { proven: other.proven, ..good },
            VotingKey { consent: other.consent, ..good },
            VotingKey::new(&network, &id, &it.clerk.members.voters[1].public(), &key),
            VotingKey::new(&network, &elsewhere, &member.public(), &key),
            VotingKey::new(&Digest::default(), &id, &member.public(), &key),
        ] {
            let act = it.clerk.sign(&member, Deed::Attend(0, Movement::Arrive(vec![other, bad])));
            assert_eq!(it.clerk.log.push(&it.entry(act.clone())), Err(Flaw::Possession));
            assert_eq!(it.offer(act), Err(Refusal::Signature));
        }
        let mut arrive = |keys| it.take(it.clerk.sign(&member, Deed::Attend(0, Movement::Arrive(keys))));
        assert_refused(arrive(Vec::new()), "checks in with a key");
        assert_refused(arrive(vec![good; 4]), "checks in with a key");
        arrive(vec![good; 3]).unwrap();

        // A key that is named for a proxy too, or by an accomplice, still has one vote.
        it.grant(4, 0).unwrap();
        let accomplice = &it.clerk.members.voters[1];
        let same = VotingKey::new(&network, &id, &accomplice.public(), &key);
        it.take(it.clerk.sign(accomplice, Deed::Attend(0, Movement::Arrive(vec![same])))).unwrap();
        assert_eq!(it.clerk.log.electorate().votes.len(), 1);
    });
}

#[test]
fn an_act_counts_once_in_its_turn_and_in_its_own_meeting() {
    opened(|mut it| {
        let (arrival, member) = (it.clerk.member(0, 0).arrive(), it.clerk.members.voters[0].clone());
        it.take(arrival.clone()).unwrap();
        it.leave(0).unwrap();
        assert_eq!(it.take(arrival), Err(Refusal::Logged));
        assert_eq!(it.take(it.clerk.sign(&member, Deed::Attend(3, Movement::Leave))), Err(Refusal::Busy));
        for (serial, refusal) in [(1, Refusal::Logged), (3, Refusal::Busy), (u32::MAX, Refusal::Busy)] {
            let act = it.clerk.sign(&it.clerk.chair, Deed::Direct(serial, Directive::Adjourn));
            assert_eq!(it.take(act), Err(refusal));
        }
        assert_eq!(
            it.take(it.clerk.sign(&member, Deed::Direct(2, Directive::Adjourn))),
            Err(Refusal::NotOwner)
        );
        let outsider = it.clerk.sign(&secret("outsider"), Deed::Attend(0, Movement::Leave));
        assert_refused(it.take(outsider), "not on the meeting's list");

        let withheld = it.clerk.member(1, 0).arrive();
        it.mark(1, false).unwrap();
        assert_eq!(it.take(withheld), Err(Refusal::Logged));

        let (network, chair) = (it.clerk.members.network, it.clerk.chair.clone());
        let other = Terms { nonce: [1; 16], ..it.clerk.terms.clone() };
        let there = |deed| Act::new(&network, other.id(), &chair, deed);
        it.offer(there(Deed::Convene(Box::new(other.clone())))).unwrap();
        let foreign = there(Deed::Direct(3, Directive::Adjourn));
        assert_eq!(it.clerk.log.push(&it.entry(foreign.clone())), Err(Refusal::NoRoom.into()));
        assert_eq!(it.offer(Act { meeting: it.clerk.terms.id(), ..foreign }), Err(Refusal::Signature));
    });
}

#[test]
fn nothing_is_done_before_the_opening_but_proxies_and_nothing_after_the_end() {
    convened(|mut it| {
        assert_refused(it.direct(Directive::Open), "no list of members");
        it.arrange(0..MEMBERS, |_| ()).unwrap();
        it.grant(4, 0).unwrap();
        for verdict in [it.arrive(0), it.mark(0, true), it.put(hands(None, true))] {
            assert_refused(verdict, "not been opened");
        }
        it.direct(Directive::Open).unwrap();
        assert_refused(it.direct(Directive::Open), "open already");
        it.direct(Directive::Adjourn).unwrap();
        for verdict in [
            it.arrive(0),
            it.leave(0),
            it.mark(0, true),
            it.grant(3, 0),
            it.put(hands(None, true)),
            it.arrange(0..MEMBERS, |_| ()),
            it.direct(Directive::Open),
            it.direct(Directive::Adjourn),
        ] {
            assert_refused(verdict, "has ended");
        }
    });
}

#[test]
fn a_revoked_organiser_can_only_adjourn() {
    opened(|mut it| {
        let chair = it.clerk.chair.public();
        (0..4).for_each(|relay| _ = it.block.notice(relay, Notice::Revoke(chair)));
        let other = Terms { nonce: [1; 16], ..it.clerk.terms.clone() };
        let convening =
            Act::new(&it.clerk.members.network, other.id(), &it.clerk.chair, Deed::Convene(Box::new(other)));
        for act in
            [convening, it.clerk.member(0, 0).arrive(), it.clerk.direct(it.clerk.put(hands(None, true)))]
        {
            assert_eq!(it.offer(act), Err(Refusal::Revoked));
        }
        assert_eq!(it.direct(Directive::Adjourn), Ok(()));
    });
}

#[test]
fn proxies_keep_to_the_cap_end_when_the_giver_comes_and_do_not_pass_on() {
    opened(|mut it| {
        assert_refused(it.grant(0, 0), "their own proxy");
        [3, 4].into_iter().for_each(|giver| it.grant(giver, 0).unwrap());
        assert_refused(it.grant(5, 0), "one holder is 2");
        it.arrive(0).unwrap();
        assert_refused(it.grant(0, 1), "is present");
        assert_eq!(it.votes(), [3, 0, 0, 0, 0, 0]);

        it.arrive(3).unwrap();
        assert_eq!(it.votes(), [2, 0, 0, 1, 0, 0]);
        it.leave(3).unwrap();
        assert_eq!(it.votes(), [2, 0, 0, 0, 0, 0]);
        assert_refused(it.direct(Directive::Revoke(it.clerk.key(3))), "ended already");

        it.grant(5, 0).unwrap();
        it.arrange(0..MEMBERS, |it| it.max_proxies = 1).unwrap();
        let holder = it.clerk.member(0, 0);
        assert_eq!(Vec::from_iter(holder.held().into_iter().map(|it| holder.name_in(it))), [name_of(4)]);

        it.leave(0).unwrap();
        it.arrive(1).unwrap();
        it.grant(0, 1).unwrap();
        assert!(it.clerk.member(1, 0).lacks_keys());
        it.arrive(1).unwrap();
        assert_eq!(it.votes(), [0, 2, 0, 0, 0, 0]);
        it.mark(0, true).unwrap();
        assert_eq!(it.votes(), [0, 1, 0, 0, 0, 0]);
    });
}

#[test]
fn a_proxy_carries_its_givers_weight_and_counts_for_the_quorum_if_the_chair_says_so() {
    opened(|mut it| {
        let weighted = |proxies_count| {
            move |it: &mut Arrangements| {
                (it.weights, it.members.weight) = (vec![1, 2, 4, 8, 16, 32], 63);
                (it.quorum, it.proxies_count) = (Amount { heads: 3, weight: 19 }, proxies_count);
            }
        };
        it.arrange(0..MEMBERS, weighted(true)).unwrap();
        it.grant(4, 0).unwrap();
        it.grant(5, 2).unwrap();
        (0..2).for_each(|member| it.arrive(member).unwrap());
        let (electorate, holder) = (it.clerk.log.electorate(), it.clerk.member(0, 0).number());
        let by_proxy = electorate.votes.iter().filter(|vote| vote.grant.is_some());
        assert_eq!(Vec::from_iter(by_proxy.map(|vote| (Some(vote.holder), vote.weight))), [(holder, 16)]);
        assert_eq!(electorate.headcount.counted, Amount { heads: 3, weight: 19 });
        assert!(electorate.headcount.is_quorate());
        it.arrange(0..MEMBERS, weighted(false)).unwrap();
        assert!(!it.clerk.log.electorate().headcount.is_quorate());

        let mut swapped = it.clerk.votes();
        (swapped[0].1, swapped[1].1) = (swapped[1].1, swapped[0].1);
        for (votes, is_regular) in [(it.clerk.votes(), true), (swapped, false)] {
            let poll = it.open(&it.clerk.motion(votes));
            it.put(poll).unwrap();
            assert_eq!(it.last().is_regular, is_regular);
        }
    });
}

#[test]
fn a_member_has_one_device_and_loses_it_with_the_link() {
    opened(|mut it| {
        let presence = |it: &Sitting| [0, 1].map(|device| it.clerk.member(0, device).presence());
        it.arrive(0).unwrap();
        it.take(it.clerk.member(0, 1).arrive()).unwrap();
        assert_eq!((presence(&it), it.clerk.votes().len()), ([Presence::Elsewhere, Presence::Here], 1));
        it.mark(0, false).unwrap();
        assert_eq!(presence(&it), [Presence::MarkedOut; 2]);
        it.mark(0, true).unwrap();
        assert_eq!((presence(&it), it.clerk.votes().len()), ([Presence::MarkedIn; 2], 0));

        it.grant(5, 1).unwrap();
        (0..2).for_each(|member| it.arrive(member).unwrap());
        it.arrange(1..5, |_| ()).unwrap();
        assert_eq!((presence(&it), it.votes()), ([Presence::Outsider; 2], [0, 1, 0, 0, 0, 0]));
        assert_refused(it.arrive(0), "not on the meeting's list");
    });
}

#[test]
fn a_motion_on_any_other_keys_is_marked_and_one_on_another_base_is_refused() {
    opened(|mut it| {
        (0..4).for_each(|member| it.arrive(member).unwrap());
        let before = it.clerk.votes();
        it.leave(3).unwrap();
        let (votes, stuffed) = (it.clerk.votes(), [it.clerk.votes(), vec![(secret("chair's"), 1)]].concat());
        for (votes, is_regular) in
            [(votes[1..].to_vec(), false), (stuffed, false), (before, false), (votes, true)]
        {
            let poll = it.open(&it.clerk.motion(votes));
            it.put(poll).unwrap();
            assert_eq!(it.last().is_regular, is_regular);
        }
        for of in [Base::Members, Base::Given(Amount::equal(3))] {
            let motion = it.clerk.motion(it.clerk.votes());
            let poll = it.open(&motion.edited(|spec| spec.form.questions[0].rule.as_mut().unwrap().of = of));
            assert_refused(it.put(poll), "a majority of all members");
        }
        let motion = it.clerk.motion(it.clerk.votes());
        let act = it.clerk.direct(it.clerk.put(business(&motion)));
        assert_eq!(it.offer(act.clone()), Err(Refusal::NoPoll));
        it.open(&motion);
        it.block.order(Order::End(motion.id)).unwrap();
        assert_refused(it.offer(act), "ran out");
    });
}

#[test]
fn an_item_leaves_out_only_those_who_came_a_moment_ago() {
    let mut sim = Sim::with(Setup::second(4, 0), &[]);
    let mut clerk = Clerk::of(&mut sim, 4).unwrap();
    let acts: [fn(&Clerk) -> Act; 5] = [
        |it| it.direct(Directive::Arrange(Box::new(it.arrangements(0..4)))),
        |it| it.direct(Directive::Open),
        |it| it.direct(it.grant(1, 0)),
        |it| it.member(0, 0).arrive(),
        |it| it.member(1, 0).arrive(),
    ];
    for act in acts {
        clerk.enter(&mut sim, act(&clerk)).unwrap();
    }
    let came = decode::<Entry>("entry", &clerk.log.entries()[5]).unwrap().time;
    let (judge, last) = (Judge::of(&sim), came + order_life(&PARAMS));
    let put = |it: &mut Sitting, as_of| it.direct(it.clerk.put_as_of(as_of, hands(None, true)));
    let mut it = Sitting { block: judge.at(last + 1), clerk };
    assert_refused(put(&mut it, 5), STALE);
    assert_eq!(put(&mut it, 7), Err(Refusal::Busy));

    it.block = judge.at(last);
    put(&mut it, 5).unwrap();
    // The giver has come meanwhile, and has no vote beside the holder's for them.
    let votes = [0, 1].map(|member| it.clerk.member(member, 0).votes_in(&it.last().electorate).len());
    assert_eq!((votes, it.last().missed), ([2, 0], 1));
    assert_refused(put(&mut it, 6), STALE);
}

#[test]
fn a_rooms_item_is_regular_only_while_the_room_is_of_those_present() {
    opened(|mut it| {
        (0..4).for_each(|member| it.arrive(member).unwrap());
        assert_refused(it.put(Business::Room(0)), "not connected");
        let (network, chair) = (it.clerk.members.network, it.clerk.chair.clone());
        let roll = it.clerk.motion(it.clerk.votes()).roll;
        let spec =
            room::acts::Spec { chair: chair.public(), roll: roll.id, nonce: [0; 16], title: "A".into() };
        let connect =
            |it: &Sitting| Directive::Connect { as_of: it.clerk.entries(), room: Box::new(spec.clone()) };
        assert_eq!(it.offer(it.clerk.direct(connect(&it))), Err(Refusal::NoRoom));
        it.log_roll(&roll);
        let opening =
            room::acts::Act::new(&network, spec.id(), &chair, room::acts::Deed::OpenV2(spec.clone().into()));
        it.block.take(Transaction::Act(Box::new(opening.into()))).unwrap();
        for is_regular in [true, false] {
            it.direct(connect(&it)).unwrap();
            it.put(Business::Room(0)).unwrap();
            assert_eq!((it.last().is_regular, it.last().room), (is_regular, Some(spec.id())));
            assert_refused(it.put(Business::Room(0)), "put already");
            it.arrive(4).unwrap();
        }
        let poll = it.open(&it.clerk.motion(it.clerk.votes()));
        it.put(poll).unwrap();
        assert_refused(it.put(Business::Room(1)), "not connected");
    });
}

#[test]
fn a_rooms_item_is_minuted_before_anybody_can_know_its_result() {
    let mut venue = Venue::under(Setup::second(4, 0));
    venue.submit(venue.summons.opening.clone().into()).unwrap();
    venue.seat(4);
    venue.certify(venue.key()).unwrap();
    let mut clerk = Clerk::of(&mut venue.sim, 5).unwrap();
    let room = Box::new(venue.summons.opening.deed.spec().unwrap().clone());
    let arrange = Directive::Arrange(Box::new(clerk.arrangements(0..5)));
    for directive in [arrange, Directive::Open, Directive::Connect { as_of: 3, room }] {
        clerk.enter(&mut venue.sim, clerk.direct(directive)).unwrap();
    }
    let put = |venue: &Venue, item, time: Time| {
        let act = clerk.direct(clerk.put(Business::Room(item)));
        Judge::of(&venue.sim).at(time).take(Transaction::MeetingAct(Box::new(act)))
    };
    venue.direct(room::acts::Directive::PutV2(Box::new(vote(60, false)))).unwrap();
    let closes_at = venue.proceedings().pending.unwrap().closes_at;
    assert_eq!(put(&venue, 1, venue.sim.now), Ok(()));
    assert_refused(put(&venue, 1, closes_at), "ran out");
    assert_refused(put(&venue, 0, venue.sim.now), "ran out");

    venue.direct(room::acts::Directive::Withdraw).unwrap();
    assert_eq!([2, 3].map(|item| put(&venue, item, venue.sim.now)), [Ok(()), Err(Refusal::Busy)]);
    venue.direct(room::acts::Directive::Draw(lot())).unwrap();
    assert_refused(put(&venue, 2, venue.proceedings().pending.unwrap().time), "ran out");
}

#[test]
fn officials_guard_the_roll_and_each_motion() {
    let (mut sim, election) = planned(3, 2);
    let election = election.in_register(&mut sim).unwrap();
    let clerk = Clerk::convene(&mut sim, election).unwrap();
    let judge = Judge::of(&sim);
    let mut it = Sitting { block: judge.next(&sim), clerk };
    let short = it.arranging(1..5, |_| ());
    assert_refused(it.offer(short.clone()), "leaves out a member's key");
    it.block.agree(&it.clerk.members, &[ORGANISER, 0, 1], it.clerk.members.retiring(0, None)).unwrap();
    it.take(short).unwrap();
    it.direct(Directive::Open).unwrap();
    (1..4).for_each(|member| it.arrive(member).unwrap());

    let unguarded =
        it.clerk.motion(it.clerk.votes()).edited(|spec| spec.safeguards.as_mut().unwrap().board = None);
    let poll = it.open(&unguarded);
    assert_refused(it.offer(it.clerk.direct(it.clerk.put(poll))), "the register's officials");
    let poll = it.open(&it.clerk.motion(it.clerk.votes()));
    assert_eq!(it.put(poll), Ok(()));
}

#[test]
fn a_relay_finds_a_member_in_any_chunk_of_a_roll() {
    let (mut sim, size) = (Sim::with(Setup::second(4, 0), &[]), CHUNK_KEYS as usize + 2);
    let mut clerk = Clerk::of(&mut sim, 2).unwrap();
    clerk.members.voters = (0..size + 3).map(|member| secret(&name_of(member))).collect();
    clerk.members.voters.sort_by_key(|key| *key.public().bytes());
    let outsiders = [0, size - 1, size + 2];
    let judge = Judge::of(&sim);
    let mut it = Sitting { block: judge.next(&sim), clerk };
    it.arrange((0..size + 3).filter(|member| !outsiders.contains(member)), |_| ()).unwrap();
    it.direct(Directive::Open).unwrap();
    for member in [0, 1, size - 2, size - 1, size, size + 1, size + 2] {
        assert_eq!(it.arrive(member).is_err(), outsiders.contains(&member), "{member}");
    }
}

#[test]
fn what_the_chair_states_must_fit() {
    opened(|mut it| {
        let long = |it: &Sitting, chars: usize| it.clerk.private(&"𝔸".repeat(chars));
        let (name, all) = (long(&it, MAX_NAME_CHARS + 1), || 0..MEMBERS);
        assert_refused(it.arrange(all(), |it| it.max_proxies = MAX_PROXIES + 1), "at most 20");
        assert_refused(it.arrange(all(), |it| it.quorum.heads = 7), "would not reach");
        assert_refused(it.arrange(all(), |it| it.quorum.weight = 7), "would not reach");
        assert_refused(it.arrange(all(), |it| it.weights = vec![1; MAX_ENTRY_BYTES / 4]), "too long");
        assert!(
            encode(&it.arranging(all(), |it| it.weights = vec![1; MAX_ROLL as usize])).len()
                < MAX_ENTRY_BYTES - 4_096
        );
        for verdict in [
            it.arrange(all(), |it| it.weights = vec![1; 5]),
            it.arrange(all(), |it| it.weights = vec![2; 6]),
            it.arrange(all(), |it| it.weights = vec![1, 1, 1, 1, 1, 0]),
            it.arrange(all(), |it| it.members.heads = 5),
            it.arrange(all(), |it| it.place = name.clone()),
            it.arrange(all(), |it| it.chair = name.clone()),
            it.direct(Directive::Grant(Box::new(Proxy {
                givers_name: name.clone(),
                ..it.clerk.proxy(1, 0)
            }))),
            it.direct(Directive::Grant(Box::new(Proxy {
                holders_name: name.clone(),
                ..it.clerk.proxy(1, 0)
            }))),
            it.put(Business::Note(long(&it, MAX_NOTE_CHARS + 1))),
        ] {
            assert_eq!(verdict, Err(Refusal::Shape));
        }
        let unlogged = Directive::Arrange(Box::new(it.clerk.arrangements(0..3)));
        assert_eq!(it.offer(it.clerk.direct(unlogged)), Err(Refusal::NoRoll));
        assert_refused(it.put(hands(Some([2, 3, 0]), true)), "is not carried");
        assert_refused(it.put(Business::Lot(room::acts::Lot { winners: 0, ..lot() })), "winners");

        it.put(Business::Note(long(&it, MAX_NOTE_CHARS))).unwrap();
        for (of, exists) in [(0, false), (2, false), (1, true)] {
            let item = Item {
                as_of: it.clerk.entries(),
                follows: Some((Sequel::Repeat, of)),
                business: hands(None, false),
            };
            assert_eq!(it.direct(Directive::Put(Box::new(item))).is_ok(), exists);
        }
    });
}

#[test]
fn every_count_has_its_limit() {
    opened(|mut it| {
        (0..MAX_MEMBERS_ACTS).for_each(|_| it.leave(0).unwrap());
        assert_refused(it.arrive(0), "too often");
        (0..MAX_ITEMS).for_each(|_| it.put(hands(None, true)).unwrap());
        assert_refused(it.put(hands(None, true)), "at most 1000 items");
        let again = Directive::Arrange(Box::new(it.clerk.arrangements(0..MEMBERS)));
        (1..MAX_ARRANGEMENTS).for_each(|_| it.direct(again.clone()).unwrap());
        assert_refused(it.direct(again), "changed too often");
    });
}

#[test]
fn a_full_log_stops_one_side_and_can_still_be_adjourned() {
    opened(|it| {
        let (clerk, time) = (&it.clerk, it.block.time);
        // The two counts of bytes follow the terms, the stage and the chain.
        let start = 1 + encode(&(&clerk.terms, Stage::Open, Chain::default())).len();
        for (full, expected) in [(start, [false, true, true]), (start + 4, [true, false, true])] {
            let mut bytes = clerk.log.proceedings().to_bytes();
            bytes[full..full + 4].copy_from_slice(&MAX_MEETING_BYTES.to_le_bytes());
            let state = rules::Proceedings::from_bytes(&bytes).unwrap();
            let acts = [
                clerk.direct(clerk.grant(1, 0)),
                clerk.member(0, 0).arrive(),
                clerk.direct(Directive::Adjourn),
            ];
            let is_taken = |act| {
                state
                    .after(&Entry { height: it.block.judge.height(), time, act }, &clerk.log, &PARAMS)
                    .is_ok()
            };
            assert_eq!(acts.map(is_taken), expected);
        }
    });
}

#[test]
fn a_private_text_opens_only_for_its_reader() {
    opened(|mut it| {
        it.grant(4, 0).unwrap();
        let (clerk, network) = (&it.clerk, it.clerk.members.network);
        let grant = &clerk.log.attendance().grants()[0];
        let names: [_; MEMBERS] = std::array::from_fn(|member| clerk.member(member, 0).name_in(grant));
        assert_eq!([&names[0], &names[4]], [&name_of(4), &name_of(0)]);
        assert_eq!(names.iter().filter(|name| name.contains("Member")).count(), 2);

        let (place, disclosed) = (&clerk.log.arrangements().unwrap().place, clerk.disclosure().key);
        assert_eq!(place.read(&disclosed), "The hall");
        let (member, nonce) = (&clerk.members.voters[0], &clerk.terms.nonce);
        for key in [
            clerk.terms.lock,
            chairs_key(&network, &clerk.chair, &[1; 16]),
            chairs_key(&network, member, nonce),
            member.shared_with(&network, &clerk.chair.public()),
        ] {
            assert!(!place.read(&key).contains("hall"));
        }
        assert!(!grant.proxy.givers_name.read(&disclosed).contains("Member"));
        let logged = String::from_utf8_lossy(&clerk.log.entries().concat()).into_owned();
        assert!(
            logged.contains("Annual")
                && !["Member", "hall", "president"].iter().any(|it| logged.contains(it))
        );

        let rng = &mut Setup::new(4, 0).rng();
        let sealed =
            ["", "Jo", "Jo", &"é".repeat(128)].map(|text| encode(&Private::new(&disclosed, text, rng)));
        assert!(sealed.iter().all(|it| it.len() == sealed[0].len()) && sealed[1][20..] != sealed[2][20..]);
    });
}
