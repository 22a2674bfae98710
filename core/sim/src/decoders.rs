//! Every decoder that faces the network or a file, with genuine inputs, for the fuzzer and a seeded test.
//!
//! Each goes on to use what it has decoded, and panics if a promise breaks.

use std::collections::{BTreeMap, BTreeSet};

use ostraka_audit::{
    meeting::MeetingFile,
    minutes::Minutes,
    record::{Auditor, Head},
};
use ostraka_ballot::{
    Form, Kind, Method, Question, RankedMethod, ReadOptions, ScoreMethod, read_election, read_election_with,
};
use ostraka_client::{
    Explanation, Holder, Link, OfficialCode, PollFollower, Query, Reader, Source, room::session,
};
use ostraka_consensus::{
    beacon::{self, Published},
    block::Decided,
    genesis::Network,
};
use ostraka_crypto::{
    breeze,
    encoding::{Format, decode, encode},
    ring::{Issue, Scheme, fujisaki_suzuki::FujisakiSuzuki},
    sealed::shuffle::Shuffle,
    sums::ring::WeightedRing,
};
use ostraka_ledger::{
    Body, Leaf, Order,
    ballot::Ballot,
    changes::{Change, LoggedChange, RollChanges},
    draw::Draw,
    handover::Plan,
    makers::Mailers,
    meeting::{
        acts::{Announcement, Entry},
        meeting_log::MeetingLog,
        rules::{Proceedings, Standing},
    },
    officials::{Decision, Docket, Measure},
    poll::PollState,
    register::RegisterState,
    room::{ItemNumber, acts::Directive, room_log::RoomLog},
    shelf::Shelf,
    signer::TagState,
    tally::Plaintexts,
    warrant::Warrant,
};
use ostraka_machine::{Height, committee::Member, store::Key};
use ostraka_relay::Input;
use ostraka_wire::{PeerMessage, Position, Request, Response, mix::Payload};

use crate::{
    behaviour::Behaviour,
    clerk::{self, Clerk},
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED},
    records::{download, frames},
    room::{
        self, Cue, Mail, Room,
        log::{lot, motion},
        rogue::Vice,
    },
    succession::amendment,
};

/// Says whether the bytes decode.
pub type Decoder = fn(&mut Scene, &[u8]) -> bool;

pub const DECODERS: [(&str, Decoder); 19] = [
    ("relay-message", |scene, bytes| {
        let Ok(message) = PeerMessage::decode(bytes, &scene.relays.stage.network) else { return false };
        scene.relays.step(bytes.len() % 3, Input::Received(CULPRIT, message)).unwrap();
        scene.relays.run_for(1).unwrap();
        is::<PeerMessage>(bytes)
    }),
    ("request", |scene, bytes| {
        let Ok(request) = Request::decode(bytes, &scene.relays.stage.network) else { return false };
        scene.relays.ask(1, request).unwrap();
        scene.relays.run_for(1).unwrap();
        is::<Request>(bytes)
    }),
    ("response", |scene, bytes| {
        let Some(response) = canonical::<Response>(bytes) else { return false };
        let mut follower = PollFollower::new(keys::network(4), scene.election.id, Some(0));
        let source = Source { relay: 0, now: scene.relays.now };
        follower.accept(&mut scene.reader, source, response).ok();
        true
    }),
    ("seat-message", |scene, bytes| {
        let Some(message) = canonical(bytes) else { return false };
        scene.room.step(bytes.len() % 3, Cue::Mail(CULPRIT, Mail::Seat(scene.seating, message))).unwrap();
        true
    }),
    ("room-entry", |scene, bytes| {
        let log = scene.room.stage.log.borrow();
        let (roll, entries) = log.room_log.pieces();
        RoomLog::open(room::network(), &log.summons.room(), roll, bytes).is_ok()
            || (1..entries.len()).any(|at| scene.room_logs[at - 1].clone().push(bytes).is_ok())
    }),
    // The rules get it unsigned too, as they would from an author who signs anything.
    ("meeting-entry", |scene, bytes| {
        let Ok(entry) = decode::<Entry>("entry", bytes) else { return false };
        assert_eq!(encode(&entry), bytes);
        for log in &scene.meeting_logs {
            log.checked(entry.act.clone(), entry.time).ok();
            log.lacks(bytes);
            log.clone().push(bytes).ok();
        }
        MeetingLog::convene(scene.meeting_logs[0].network().clone(), &entry.act.meeting, bytes).ok();
        true
    }),
    ("meeting-file", |_, bytes| {
        canonical::<MeetingFile>(bytes)
            .map(|file| MeetingFile::verify(&file.to_file(), None).is_ok())
            .is_some()
    }),
    ("ballot", |scene, bytes| {
        let ballot = match canonical(bytes) {
            Some(Payload::Ballot(ballot)) => ballot,
            Some(Payload::BallotV2(ballot)) => ballot.into(),
            Some(part @ Payload::Fragment(_)) => {
                scene.weighted.0.unpack(1, part).unwrap();
                return true;
            }
            _ => return is::<Ballot>(bytes),
        };
        let (network, election) = (scene.relays.stage.network.id, &scene.election);
        let issue = Issue { network, instance: election.id.0, ring: &election.rings[0] };
        ballot.is_sealed(network, &scene.relays.ballot_key(), 1);
        ballot.opens_door(&network, Some(&election.spec.organiser));
        let (weighing, ballots) = (scene.weighted.1.weighing(&scene.weighted.0), [ballot]);
        let slots = Vec::from_iter(issue.ring.keys().iter().map(|key| (*key, 2)));
        weighing.are_signed(&WeightedRing::new(&slots).unwrap(), &ballots, &mut scene.relays.rng);
        weighing.are_sealed(ballots.iter(), &mut scene.relays.rng);
        Ballot::are_signed(issue, &ballots, &mut scene.relays.rng);
        true
    }),
    ("room-signature", |scene, bytes| {
        let issue = Issue {
            network: scene.election.id.0,
            instance: scene.election.id.0,
            ring: &scene.election.rings[0],
        };
        let signature = decode("signature", bytes);
        signature.map(|it| FujisakiSuzuki::verify(issue, (b"", &it), &mut scene.relays.rng)).is_ok()
    }),
    ("breeze", |_, bytes| {
        is::<breeze::Commitment>(bytes)
            | is::<breeze::Shares>(bytes)
            | is::<breeze::Dealing>(bytes)
            | is::<breeze::RoundProof>(bytes)
            | decode::<breeze::Commitment>("commitment", bytes).is_ok()
            | decode::<breeze::Shares>("shares", bytes).is_ok()
            | decode::<breeze::Dealing>("dealing", bytes).is_ok()
    }),
    ("block", |_, bytes| {
        is::<Decided>(bytes)
            | is::<Body>(bytes)
            | is::<PollState>(bytes)
            | is::<RollChanges>(bytes)
            | is::<Mailers>(bytes)
            | is::<TagState>(bytes)
            | is::<RegisterState>(bytes)
            | is::<Docket>(bytes)
            | is::<Decision>(bytes)
            | is::<Proceedings>(bytes)
            | is::<Standing>(bytes)
            | decode::<Announcement>("announcement", bytes).is_ok()
    }),
    ("committee", |scene, bytes| {
        Network::from_genesis(bytes).is_ok()
            | canonical::<Member>(bytes).map(|member| member.proves_possession()).is_some()
            | canonical::<Warrant>(bytes).map(|warrant| scene.reader.learn(&warrant).is_ok()).is_some()
            | is::<Plan>(bytes)
    }),
    ("beacon-proof", |scene, bytes| {
        canonical::<Published>(bytes).map(|proof| scene.reader.check_round(&proof).is_ok()).is_some()
    }),
    ("record", |scene, bytes| {
        let mut auditor = Auditor::new(None);
        auditor.push(bytes, &mut scene.relays.rng).is_ok() && auditor.finish().is_ok()
    }),
    ("record-part", |_, bytes| {
        is::<Head>(bytes)
            | decode::<Shuffle>("shuffle", bytes).is_ok()
            | decode::<LoggedChange>("change", bytes).is_ok()
            | Plaintexts::from_post(bytes, true).map(|it| assert_eq!(it.to_post(), bytes)).is_ok()
    }),
    ("minutes", |_, bytes| {
        canonical::<Minutes>(bytes).map(|minutes| Minutes::verify(&minutes.to_file(), None).is_ok()).is_some()
    }),
    ("link", |_, bytes| {
        let text = String::from_utf8_lossy(bytes);
        Link::from_fragment(&text).map(|link| assert_eq!(link.to_fragment(), text)).is_ok()
            | OfficialCode::from_fragment(&text).map(|code| assert_eq!(code.to_fragment(), text)).is_ok()
            | Explanation::from_fragment(&text).map(|it| assert_eq!(it.to_fragment(), text)).is_ok()
            | Draw::from_link(&text).map(|draw| draw.ranking(&draw.network)).is_ok()
    }),
    // A form, and then the answers that voters sealed.
    ("form", |_, bytes| {
        let Ok((form, answers)) = decode::<(Form, Vec<u8>)>("form", bytes) else { return false };
        if form.validate().is_ok() {
            form.tally(answers.chunks(form.width()), &[0; 32]);
            form.tally_piles(answers.chunks(form.width()), 9, &[0; 32]).could_decide(&form, 1, 1);
            form.blt(0, answers.chunks(form.width()));
        }
        true
    }),
    ("ballot-file", |_, bytes| {
        let count = |name| {
            let election = read_election(name, bytes).ok()?;
            let methods = [
                Method::Plurality,
                Method::Approval,
                Method::Irv,
                Method::Stv,
                Method::Meek,
                Method::Schulze,
            ];
            Some(methods.map(|method| election.count(method, None, &[0; 32]).is_ok()))
        };
        let score = |weighted| {
            let options = ReadOptions { scores: true, weighted, ..ReadOptions::default() };
            let election = read_election_with("a.csv", bytes, &options).ok()?;
            let methods = [Method::Score, Method::Star, Method::MajorityJudgment];
            Some(methods.map(|method| election.count(method, None, &[0; 32]).is_ok()))
        };
        ["a.blt", "a.toi", "a.csv", "a"].map(count).iter().any(Option::is_some)
            | [false, true].map(score).iter().any(Option::is_some)
    }),
];

/// The relay and the seat that send the inputs.
const CULPRIT: u16 = 3;

const BALLOT_FILES: [&str; 4] = [
    "4 2\n-2\n3 1 3 4 0\n2 4=1 3 0\n1 3 0\n0\n\"A\"\n\"B\"\n\"C\"\n\"D\"\n\"Title\"\n",
    "# NUMBER ALTERNATIVES: 3\n# NUMBER VOTERS: 5\n# ALTERNATIVE NAME 1: A\n# ALTERNATIVE NAME 2: B\n\
     # ALTERNATIVE NAME 3: C\n3: 1,{2,3}\n2: 3,2\n",
    "A,B,C\n1,2,3\n2,,1\n3,1,2\n",
    "\u{feff}Rank 1;Rank 2\r\n\"A\";B\r\nC;A\r\nB;\r\n",
];

/// The value, after checking that these bytes are its only encoding.
fn canonical<T: Format>(bytes: &[u8]) -> Option<T> {
    T::from_bytes(bytes).ok().inspect(|value| assert_eq!(value.to_bytes(), bytes, "{}", T::NAME))
}

fn is<T: Format>(bytes: &[u8]) -> bool {
    canonical::<T>(bytes).is_some()
}

/// Relays with an open poll, and a room with an open motion, which the inputs go to.
pub struct Scene {
    relays: Sim,
    election: Election,
    /// Other relays, with an open weighted poll.
    weighted: (Sim, Election),
    reader: Reader,
    room: Room,
    seating: ItemNumber,
    /// The room's log after each entry.
    room_logs: Vec<RoomLog>,
    /// Likewise a meeting's.
    meeting_logs: Vec<MeetingLog>,
    /// All kinds together. Each decoder picks out its own.
    samples: BTreeSet<Vec<u8>>,
}

impl Scene {
    pub fn stage() -> Self {
        let mut samples = BTreeSet::from(BALLOT_FILES.map(Vec::from));
        let (room, seating) = seated_room(&mut samples);
        let room_logs = {
            let log = room.stage.log.borrow();
            let (roll, entries) = log.room_log.pieces();
            let mut room_logs =
                vec![RoomLog::open(room::network(), &log.summons.room(), roll, &entries[0]).unwrap()];
            for entry in &entries[1..] {
                room_logs.push(room_logs[room_logs.len() - 1].clone());
                room_logs.last_mut().unwrap().push(entry).unwrap();
            }
            samples.extend(entries.iter().map(|entry| entry.to_vec()));
            room_logs
        };
        counted_poll(&mut samples, &room);
        changed_poll(&mut samples);
        direct_count(&mut samples);
        let weighted = weighted_polls(&mut samples);
        let meeting_logs = meeting(&mut samples);

        let mut relays = Sim::with(Setup::new(4, 0), &[(CULPRIT, Behaviour::Twin)]);
        relays.stage.tap = Some(Vec::new());
        let election = Election::plan(&relays, 6, 4, FOUNDED + 86_400_000);
        election.open(&mut relays).unwrap();
        let ballot = election.ballot(&mut relays, 0, 0);
        relays.drop_off(1, &ballot).unwrap();
        relays.crash(0, 8_000);
        relays.heal().unwrap();
        keep_messages(&mut samples, &mut relays);
        let reader = Reader::new(keys::network(4));
        Self { relays, election, weighted, reader, room, seating, room_logs, meeting_logs, samples }
    }

    /// The genuine inputs that it takes, but for all except a few of each length.
    pub fn inputs_of(&mut self, decoder: Decoder) -> Vec<Vec<u8>> {
        let (mut kept, mut inputs) = (BTreeMap::<usize, u8>::new(), Vec::new());
        for sample in self.samples.clone() {
            let alike = kept.entry(sample.len()).or_default();
            if !sample.is_empty() && *alike < 4 && decoder(self, &sample) {
                *alike += 1;
                inputs.push(sample);
            }
        }
        inputs
    }
}

type Samples = BTreeSet<Vec<u8>>;

fn keep_messages(samples: &mut Samples, relays: &mut Sim) {
    for message in relays.stage.tap.take().unwrap() {
        samples.insert(message.to_bytes());
        match message {
            PeerMessage::Beacon(beacon::Message::Offer { commitment, shares, .. }) => {
                samples.extend([commitment, shares])
            }
            PeerMessage::Beacon(beacon::Message::Dealing { dealing, .. }) => samples.extend([dealing]),
            _ => {}
        }
    }
}

fn meeting(samples: &mut Samples) -> Vec<MeetingLog> {
    let (mut sim, clerk) = clerk::whole_meeting();
    let Clerk { log, terms, .. } = &clerk;
    let (first, rest) = log.entries().split_first().unwrap();
    let mut logs = vec![MeetingLog::convene(log.network().clone(), &terms.id(), first).unwrap()];
    log.rolls().into_iter().for_each(|roll| logs[0].add_roll(roll).unwrap());
    for entry in rest {
        logs.push(logs[logs.len() - 1].clone());
        logs.last_mut().unwrap().push(entry).unwrap();
    }
    for piece in log.entries() {
        let act = decode::<Entry>("entry", piece).unwrap().act;
        samples.extend([piece.clone(), Request::MeetingAct(Box::new(act)).to_bytes()]);
    }
    samples.extend(sim.pieces(1, Shelf::Meetings(terms.register)));
    samples.insert(clerk.file(&mut sim).to_bytes());
    keep_stored(samples, &sim);
    logs
}

fn seated_room(samples: &mut Samples) -> (Room, ItemNumber) {
    let setup = Setup::new(4, 0);
    let mut room = Room::assemble(setup, [(CULPRIT.into(), vec![Vice::BadShare])].into(), setup.rng());
    room.stage.tap = Some(Vec::new());
    let seating = room.seat().unwrap();
    room.settle(seating).unwrap();
    let drawn = room.direct(Directive::Draw(lot())).unwrap();
    room.settle(drawn).unwrap();
    for is_last in [false, true] {
        let item = room.direct(Directive::Put(motion(3))).unwrap();
        room.await_motion(item).unwrap();
        room.honest().into_iter().for_each(|host| drop(room.choose(host, item, 0).unwrap()));
        if !is_last {
            room.settle(item).unwrap();
        }
    }
    for mail in room.stage.tap.take().unwrap() {
        samples.extend(match mail {
            // The open motion gets the messages of the one before.
            Mail::Seat(_, session::Message::Item(item, notes)) => {
                Some(session::Message::Item(item + 1, notes).to_bytes())
            }
            Mail::Seat(_, message) => Some(message.to_bytes()),
            Mail::Ask(request) => Some(request.to_bytes()),
            Mail::Batch(batch) => Some(PeerMessage::Batch(batch).to_bytes()),
            _ => None,
        });
    }
    (room, seating)
}

/// Of version 2, with a register's officials, each kind of change to its roll and a recast.
fn changed_poll(samples: &mut Samples) {
    let mut sim = Sim::with(Setup { real: true, ..Setup::second(4, 0) }, &[]);
    let mut election =
        Election::plan(&sim, 4, 4, FOUNDED + 86_400_000).overseen(2, 1).in_register(&mut sim).unwrap();
    election.open(&mut sim).unwrap();
    let added = election.add(&mut sim).unwrap();
    let ballots = [0, 1, 2, added].map(|voter| election.ballot(&mut sim, voter, 0));
    ballots.iter().for_each(|ballot| sim.drop_off(1, ballot).unwrap());
    let recast = election.recast(&mut sim, &ballots[1], 1);
    election.send(&mut sim, &recast).unwrap();
    let heir = election.newcomer();
    election.decide(&mut sim, election.retiring(0, Some(heir)), &[1]).unwrap();
    election.log_change(&mut sim, election.request(0, Some(heir))).unwrap();
    sim.log(election.retirement(0)).unwrap();
    election.decide(&mut sim, election.removing(1), &[]).unwrap();
    sim.stage.tap = Some(Vec::new());
    election.decide(&mut sim, Measure::End(election.id), &[0]).unwrap();
    election.await_count(&mut sim).unwrap();
    keep_officials(samples, &sim, &election);
    sim.stage
        .tap
        .iter_mut()
        .for_each(|tap| tap.retain(|message| matches!(message, PeerMessage::Counted(..))));
    keep_messages(samples, &mut sim);

    let change = election.numbered(&sim, Change::Add(vec![election.slot(added)]));
    let orders = [change, Order::open(election.spec.clone())].map(|order| sim.order(order));
    samples.extend(orders.iter().chain([&election.retirement(0)]).map(Format::to_bytes));
    samples.insert(sim.ask(1, Request::Spec(election.id)).unwrap().unwrap().to_bytes());
    for ballot in ballots.into_iter().chain([recast]) {
        samples.extend([ballot.to_bytes(), Payload::from(ballot).to_bytes()]);
    }
    keep_stored(samples, &sim);
    let record = download(&mut sim, &election);
    samples.extend(frames(&record).into_iter().chain([record, sim.stage.network.genesis.clone()]));
}

/// What relays say to each other in a direct count.
fn direct_count(samples: &mut Samples) {
    let mut sim = Sim::with(Setup::second(4, 0), &[]);
    let election = Election::plan(&sim, 4, 4, FOUNDED + 86_400_000).brief();
    election.open(&mut sim).unwrap();
    (0..3).for_each(|voter| election.vote(&mut sim, voter, 0).unwrap());
    sim.stage.tap = Some(Vec::new());
    election.finish(&mut sim).unwrap();
    let is_direct = |it: &PeerMessage| matches!(it, PeerMessage::Post(_) | PeerMessage::CountedDirectly(..));
    let logged = PeerMessage::Pending(election.direct_count(&sim, 0).unwrap());
    let sent = sim.stage.tap.take().unwrap().into_iter().filter(is_direct);
    samples.extend(sent.chain([logged]).map(|message| message.to_bytes()));
}

/// One is counted, with an addition and a recast. The other stays open.
fn weighted_polls(samples: &mut Samples) -> (Sim, Election) {
    let mut sim = Sim::with(Setup { real: true, ..Setup::second(4, 0) }, &[]);
    let [mut counted, open] = [[5, 3, 2, 7], [1, 2, 3, 4]].map(|weights| {
        Election::plan(&sim, 4, 4, FOUNDED + 86_400_000).weighted(&weights).with_election().with_text()
    });
    [&counted, &open].into_iter().for_each(|election| election.open(&mut sim).unwrap());
    let added = counted.add_weighing(&mut sim, 9).unwrap();
    let ballots = [0, 1, added].map(|voter| counted.ballot(&mut sim, voter, 0));
    ballots.iter().for_each(|ballot| sim.drop_off(1, ballot).unwrap());
    let recast = counted.recast(&mut sim, &ballots[1], 1);
    counted.send(&mut sim, &recast).unwrap();
    counted.finish(&mut sim).unwrap();

    let unsent = open.ballot(&mut sim, 0, 0);
    samples.extend(open.payloads(&sim, &unsent).iter().map(Format::to_bytes));
    samples.insert(Payload::from(unsent).to_bytes());
    let record = download(&mut sim, &counted);
    samples.extend(frames(&record).into_iter().chain([record]));
    (sim, open)
}

fn keep_officials(samples: &mut Samples, sim: &Sim, election: &Election) {
    let (network, key) = (election.network, *election.voters[0].public().bytes());
    let confirmation = Some(election.slot(0).key.possession);
    let holder = Holder { name: "Ash".into(), email: "ash@example.org".into(), confirmation };
    let successor = Some((Some(key), holder.clone()));
    let explanation =
        Explanation { network, board: election.board_id(), salt: [1; 16], key, holder, successor };
    let link = Link::Official { network, secret: [3; 32] };
    let texts =
        [explanation.to_fragment(), link.to_fragment(), OfficialCode::new(&network, key).to_fragment()];
    samples.extend(texts.map(String::into_bytes));
    let stance = election.stance(sim, &sim.stage.organiser, explanation.measure(), true);
    samples.extend(
        [stance, sim.order(Order::RegisterV2(Box::new(election.register_terms())))].map(|it| it.to_bytes()),
    );
}

fn keep_stored(samples: &mut Samples, sim: &Sim) {
    for (_, stored) in sim.store(1).scan(&Key(Vec::new()), &Key(vec![0xff]), u32::MAX) {
        samples.extend(Decided::from_bytes(&stored).map(|decided| decided.block.body.to_vec()));
        samples.insert(stored);
    }
}

/// On relays that found their network and sign in earnest.
fn counted_poll(samples: &mut Samples, room: &Room) {
    let mut founders = Sim::with(Setup { ceremony: true, ..Setup::new(4, 0) }, &[]);
    founders.stage.tap = Some(Vec::new());
    founders.heal().unwrap();
    keep_messages(samples, &mut founders);

    let mut sim = Sim::with(Setup { real: true, ..Setup::new(4, 0) }, &[]);
    let (network, election) = (sim.stage.network.id, Election::plan(&sim, 6, 4, FOUNDED + 86_400_000));
    let (poll, ballot) = (election.id, election.ballot(&mut sim, 0, 0));
    election.open(&mut sim).unwrap();
    sim.drop_off(1, &ballot).unwrap();
    election.finish(&mut sim).unwrap();
    let plan = sim.plan(amendment(&[4], &[0], &[]), 60_000).unwrap();
    let draw = Draw {
        network,
        organiser: election.spec.organiser,
        round: Height(1_000),
        winners: 1,
        salt: [1; 32],
        title: "Lots".into(),
        entrants: ["A", "B", "C"].map(String::from).into(),
    };
    let list = Some(Position { poll, ring: 0, from: 0 });
    let requests = [
        Request::Read { leaves: vec![Leaf::Poll(poll), Leaf::MixKeys, Leaf::Tenure(0)], list },
        Request::Spec(poll),
        Request::Round(None),
        Request::Ring(poll, 0),
        Request::Pieces(Shelf::Ballots(poll, 0), 0, 1),
        sim.order(election.roll.orders[0].clone()),
        sim.order(Order::open(election.spec.clone())),
        sim.order(Order::Draw(Box::new(draw.terms()))),
        sim.packet(&[1, 2], &Payload::Cover, &mut sim.rng.clone()).unwrap(),
        sim.approval(0, &plan),
    ];
    for request in requests {
        let response = sim.ask(1, request.clone()).unwrap().unwrap();
        samples.extend([request.to_bytes(), response.to_bytes()]);
        if let Response::Round(proof) = response {
            samples.insert(proof.to_bytes());
        }
    }
    keep_stored(samples, &sim);

    let record = download(&mut sim, &election);
    let Head { genesis, charter, anchor, poll: state, .. } = Head::from_bytes(&frames(&record)[0]).unwrap();
    let warrant =
        Warrant { charter: charter.to_bytes(), anchor: anchor.clone(), term: 1, tenure: state.clone() };
    let log = room.stage.log.borrow();
    let (roll, entries) = log.room_log.pieces();
    let (roll, entries) = (roll.to_vec(), entries.to_vec());
    let minutes = Minutes {
        genesis: genesis.clone(),
        charter,
        anchor,
        room: log.summons.room(),
        state,
        roll,
        entries,
        exhibits: None,
    };
    let issue = Issue { network: poll.0, instance: poll.0, ring: &election.rings[0] };
    let signature = FujisakiSuzuki::sign(issue, &election.voters[0], b"", &mut sim.rng).unwrap();
    samples.extend(frames(&record));
    samples.extend([
        record,
        genesis,
        warrant.to_bytes(),
        minutes.to_bytes(),
        plan.to_bytes(),
        encode(&signature),
    ]);
    samples.extend([keys::member(0).to_bytes(), ballot.to_bytes(), Payload::Ballot(ballot).to_bytes()]);
    let link = Link::Voter { network, poll, secret: [3; 32], door: Some([4; 32]) };
    samples.extend([link.to_fragment(), draw.to_fragment()].map(String::into_bytes));

    let options = || draw.entrants.clone();
    let ranked = |method| Kind::Ranked { options: options(), method, seats: 1, ties: true, min: 0 };
    let kinds = [
        Kind::YesNo,
        Kind::One { options: options(), seats: 1 },
        Kind::UpTo { options: options(), max: 2, seats: 1, min: 0 },
        ranked(RankedMethod::Stv),
        ranked(RankedMethod::Schulze),
        ranked(RankedMethod::Meek),
        Kind::Text { max_bytes: 4 },
        Kind::Score { options: options(), method: ScoreMethod::Star, top: 3, seats: 1 },
        Kind::Grades { options: options(), grades: options(), seats: 1 },
        Kind::YesNoEach { options: options(), seats: 1 },
    ];
    let answers: Vec<u8> = (0..24).map(|at| at * 7 % 4).collect();
    samples.extend(
        kinds.map(|kind| encode(&(Form::new("Poll", vec![Question::new("Which?", kind)]), &answers))),
    );
}
