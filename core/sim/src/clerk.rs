//! The chair's and the members' side of a simulated meeting, with every key at hand.

use ostraka_audit::meeting::MeetingFile;
use ostraka_ballot::{Abstentions, Amount, Base, Rule};
use ostraka_client::{MeetingFollower, NewRoll, Participant, Reader};
use ostraka_crypto::{Digest, ring::Ring, schnorr::SecretKey};
use ostraka_ledger::{
    Order, Refusal, chunks_of,
    meeting::{
        acts::{Act, Arrangements, Business, Deed, Directive, Hands, Item, Proxy, Terms},
        meeting_log::MeetingLog,
        private::{Disclosure, Private, chairs_key, lock_of},
    },
    poll::{Spec, default_minimum},
    register,
    shelf::Shelf,
};
use ostraka_machine::Encoded;
use ostraka_wire::{Request, Response};
use rand::SeedableRng;

use crate::{
    Rng, Verdict, Violation,
    election::Election,
    federation::{Setup, Sim},
    keys::FOUNDED,
    records::run,
    room::log::lot,
};

pub struct Clerk {
    /// Its voters are the members, and its poll is the pattern for motions.
    pub members: Election,
    pub chair: SecretKey,
    pub terms: Terms,
    /// A reader's.
    pub log: MeetingLog,
}

pub fn name_of(member: usize) -> String {
    format!("Member {member}")
}

pub fn request(act: Act) -> Request {
    Request::MeetingAct(Box::new(act))
}

impl Clerk {
    /// Of a register with no officials.
    pub fn of(sim: &mut Sim, members: u32) -> Verdict<Self> {
        let (members, organiser) =
            (Election::plan(sim, members, 64, FOUNDED + 86_400_000), &sim.stage.organiser);
        let terms = register::Terms {
            organiser: organiser.public(),
            nonce: [0; 16],
            title: "Club".into(),
            is_enrolled: false,
        };
        let members = members.edited(|spec| spec.register = Some(terms.id()));
        let mut orders = members.roll.orders.iter().cloned().chain([Order::Register(Box::new(terms))]);
        orders.try_for_each(|order| sim.log_order(order))?;
        Self::convene(sim, members)
    }

    /// Their roll and their register are logged.
    pub fn convene(sim: &mut Sim, members: Election) -> Verdict<Self> {
        let (chair, nonce) = (sim.stage.organiser.clone(), [0; 16]);
        let terms = Terms {
            organiser: chair.public(),
            register: members.spec.register.unwrap(),
            nonce,
            title: "Annual meeting".into(),
            lock: lock_of(&chairs_key(&members.network, &chair, &nonce)),
        };
        let (id, deed) = (terms.id(), Deed::Convene(Box::new(terms.clone())));
        sim.log(request(Act::new(&members.network, id, &chair, deed)))?;
        let first = sim.pieces(sim.foremost(), Shelf::Meeting(id)).remove(0);
        let log = MeetingLog::convene(sim.stage.network.clone(), &id, &first).unwrap();
        Ok(Self { members, chair, terms, log })
    }

    pub fn entries(&self) -> u32 {
        self.log.proceedings().entries.length
    }

    pub fn key(&self, member: usize) -> Encoded {
        *self.members.voters[member].public().bytes()
    }

    /// On one of their devices.
    pub fn member(&self, member: usize, device: u8) -> Participant<'_> {
        let (key, device) = (self.members.voters[member].clone(), Digest::of("device", &(member, device)).0);
        Participant { log: &self.log, key, device }
    }

    pub fn sign(&self, author: &SecretKey, deed: Deed) -> Act {
        Act::new(&self.members.network, self.terms.id(), author, deed)
    }

    /// The chair's next act.
    pub fn direct(&self, directive: Directive) -> Act {
        self.sign(&self.chair, Deed::Direct(self.log.proceedings().directives, directive))
    }

    fn private_under(&self, key: &Digest, text: &str) -> Private {
        Private::new(key, text, &mut Rng::from_seed(Digest::of("nonce", &(self.entries(), text)).0))
    }

    /// One of the chair's own texts.
    pub fn private(&self, text: &str) -> Private {
        self.private_under(&chairs_key(&self.members.network, &self.chair, &self.terms.nonce), text)
    }

    /// With these members, ascending, on the roll, a cap of 2 and a quorum of 3.
    pub fn arrangements(&self, listed: impl IntoIterator<Item = usize>) -> Arrangements {
        Arrangements {
            roll: chunks_of(&Vec::from_iter(listed.into_iter().map(|it| self.members.slot(it).key))),
            weights: Vec::new(),
            members: Amount::equal(self.members.voters.len() as u32),
            quorum: Amount { heads: 3, weight: 0 },
            max_proxies: 2,
            proxies_count: true,
            place: self.private("The hall"),
            chair: self.private("The president"),
        }
    }

    pub fn proxy(&self, giver: usize, holder: usize) -> Proxy {
        let key = |member: usize| self.members.voters[member].public();
        let name = |of, reader| {
            self.private_under(&self.chair.shared_with(&self.members.network, &key(reader)), &name_of(of))
        };
        Proxy {
            giver: key(giver),
            holder: key(holder),
            givers_name: name(giver, holder),
            holders_name: name(holder, giver),
        }
    }

    pub fn grant(&self, giver: usize, holder: usize) -> Directive {
        Directive::Grant(Box::new(self.proxy(giver, holder)))
    }

    /// To those who are present now.
    pub fn put(&self, business: Business) -> Directive {
        self.put_as_of(self.entries(), business)
    }

    pub fn put_as_of(&self, as_of: u32, business: Business) -> Directive {
        Directive::Put(Box::new(Item { as_of, follows: None, business }))
    }

    /// The keys that the members' first two devices would vote with now, and their weights.
    pub fn votes(&self) -> Vec<(SecretKey, u32)> {
        let electorate = self.log.electorate();
        let devices =
            (0..self.members.voters.len()).flat_map(|member| [0, 1].map(|it| self.member(member, it)));
        let seeds =
            devices.flat_map(|it| Vec::from_iter(it.votes_in(&electorate).into_iter().map(|it| it.0)));
        let weighed = |key: SecretKey| {
            let weight = electorate.votes.iter().find(|vote| vote.key.key == key.public()).unwrap().weight;
            (key, weight)
        };
        seeds.map(|seed| weighed(SecretKey::from_seed(&self.members.network, &seed))).collect()
    }

    /// A brief poll on these keys, which needs a majority of all members.
    pub fn motion(&self, mut votes: Vec<(SecretKey, u32)>) -> Election {
        votes.sort_by_key(|(key, _)| *key.public().bytes());
        let ((voters, weights), network): ((Vec<_>, Vec<_>), _) =
            (votes.into_iter().unzip(), self.members.network);
        let proven = Vec::from_iter(voters.iter().map(|key| key.prove_possession(&network)));
        let roll = NewRoll::new(&self.chair.public(), &proven).unwrap();
        let nonce = u128::from(self.entries()).to_le_bytes();
        let mut spec =
            Spec { roll: roll.id, nonce, register: None, is_brief: true, ..self.members.spec.clone() };
        let of = Base::Given(self.log.arrangements().unwrap().members);
        spec.form.questions[0].rule = Some(Rule { of, abstentions: Abstentions::Against, ..Rule::SIMPLE });
        spec.safeguards.as_mut().unwrap().minimum = default_minimum(voters.len() as u32);
        let rings = vec![Ring::new(voters.iter().map(SecretKey::public).collect()).unwrap()];
        let (door, devices) = (self.members.door.clone(), self.members.devices.clone());
        let motion = Election { id: spec.id(), spec, network, voters, rings, roll, door, devices };
        if self.log.is_weighted() { motion.weighted(&weights) } else { motion }
    }

    /// Whether the relays log it. The reader must then take it too.
    pub fn submit(&mut self, sim: &mut Sim, act: Act) -> Verdict<Result<(), Refusal>> {
        if let Some(Response::Refused(refusal)) = sim.ask(sim.foremost(), request(act.clone()))? {
            return Ok(Err(refusal));
        }
        sim.log(request(act))?;
        let (host, known) = (sim.foremost(), self.entries() as usize);
        let pieces = sim.pieces(host, Shelf::Meeting(self.terms.id())).split_off(known);
        for piece in &pieces {
            let roll = self.log.lacks(piece).map(|(roll, _)| sim.pieces(host, Shelf::Roll(roll)));
            let taken =
                roll.map_or(Ok(()), |roll| self.log.add_roll(roll)).and_then(|()| self.log.push(piece));
            taken.map_err(|flaw| Violation { kind: "unreadable", detail: flaw.to_string() })?;
        }
        Ok(if pieces.is_empty() { Err(Refusal::Logged) } else { Ok(()) })
    }

    /// For an act that must be in order.
    pub fn enter(&mut self, sim: &mut Sim, act: Act) -> Verdict {
        self.submit(sim, act)?.map_err(|refusal| Violation { kind: "refused", detail: refusal.to_string() })
    }

    pub fn disclosure(&self) -> Disclosure {
        let names =
            (0..self.members.voters.len()).map(|member| (self.key(member), name_of(member))).collect();
        Disclosure::new(&self.members.network, &self.terms, &self.chair, names)
    }

    /// As the chair's page saves it. It needs real signatures.
    pub fn file(&self, sim: &mut Sim) -> MeetingFile {
        let (mut reader, mut follower) =
            (Reader::new(sim.stage.network.clone()), MeetingFollower::new(self.terms.id()));
        run(sim, &mut follower, &mut reader);
        let mut fetch = follower.file(&reader, Some(self.disclosure())).unwrap();
        run(sim, &mut fetch, &mut reader);
        fetch.found().unwrap().clone()
    }
}

pub fn business(motion: &Election) -> Business {
    Business::Poll(motion.spec.clone().frozen().unwrap())
}

pub fn hands(counts: Option<[u32; 3]>, is_carried: bool) -> Business {
    Business::Hands(Hands { wording: "That the minutes be approved".into(), counts, is_carried })
}

/// With real signatures, and adjourned. Member 0 holds 4's proxy, 1 comes and leaves, and 2 is marked present. Its items
/// are a lot, a withdrawn motion, a show of hands and a note.
pub fn whole_meeting() -> (Sim, Clerk) {
    let mut sim = Sim::with(Setup { real: true, ..Setup::second(4, 0) }, &[]);
    let mut clerk = Clerk::of(&mut sim, 5).unwrap();
    let acts: [fn(&Clerk, &mut Sim) -> Act; 12] = [
        |it, _| it.direct(Directive::Arrange(Box::new(it.arrangements(0..5)))),
        |it, _| it.direct(it.grant(4, 0)),
        |it, _| it.direct(Directive::Open),
        |it, _| it.member(0, 0).arrive(),
        |it, _| it.member(1, 0).arrive(),
        |it, _| it.direct(Directive::Mark { member: it.key(2), is_present: true }),
        |it, _| it.direct(it.put(Business::Lot(lot()))),
        |it, sim| {
            let motion = it.motion(it.votes());
            motion.open(sim).unwrap();
            it.direct(it.put(business(&motion)))
        },
        |it, sim| {
            let Business::Poll(spec) = &it.log.minutes()[1].item.business else { panic!() };
            sim.log_order(Order::Cancel(spec.id())).unwrap();
            it.member(1, 0).leave()
        },
        |it, _| it.direct(it.put(hands(Some([2, 1, 0]), true))),
        |it, _| it.direct(it.put(Business::Note(it.private("The treasurer reported.")))),
        |it, _| it.direct(Directive::Adjourn),
    ];
    for act in acts {
        let act = act(&clerk, &mut sim);
        clerk.enter(&mut sim, act).unwrap();
    }
    sim.run_for(sim.stage.network.params.period).unwrap();
    (sim, clerk)
}
