//! The light client against real relays with real signatures, truthful and otherwise.

use ostraka_ballot::Answer;
use ostraka_client::{AnswerError, Archive, Count, PollFollower, Query, Reader, Source, VoteError};
use ostraka_consensus::charter::Charter;
use ostraka_crypto::{Digest, bls, encoding::Format, schnorr::SecretKey};
use ostraka_machine::Time;
use ostraka_sim::{
    behaviour::Behaviour,
    election::Election,
    federation::{Setup, Sim},
    keys::{self, FOUNDED, PARAMS},
};
use ostraka_wire::{Reading, Request, Response};
use rand::RngExt;

struct Scene {
    sim: Sim,
    election: Election,
    reader: Reader,
}

fn yes() -> [Answer; 1] {
    [Answer::Choice { options: vec![0] }]
}

impl Scene {
    /// An open poll in which voter 0 has voted and voter 1 has voted twice.
    fn new() -> Self {
        let mut sim = Sim::with(Setup { real: true, ..Setup::new(4, 0) }, &[]);
        let election = Election::plan(&sim, 4, 4, FOUNDED + 600_000);
        election.open(&mut sim).unwrap();
        for (voter, option) in [(0, 0), (1, 1), (1, 2)] {
            let ballot = election.ballot(&mut sim, voter, option);
            sim.drop_off(0, &ballot).unwrap();
        }
        sim.run_for(3 * PARAMS.period).unwrap();
        Self { reader: Reader::new(sim.stage.network.clone()), sim, election }
    }

    fn follower(&self) -> PollFollower {
        PollFollower::new(self.sim.stage.network.clone(), self.election.id, Some(0))
    }

    fn answer(&mut self, query: &impl Query) -> Response {
        self.sim.ask(1, query.request().unwrap()).unwrap().unwrap()
    }

    fn give(&mut self, query: &mut impl Query, response: Response) -> Result<(), AnswerError> {
        query.accept(&mut self.reader, Source { relay: 1, now: self.sim.now }, response)
    }

    /// Returns the requests made.
    fn run(&mut self, query: &mut impl Query) -> Vec<Request> {
        let step = || {
            let (request, response) = (query.request()?, self.answer(query));
            self.give(query, response).unwrap();
            Some(request)
        };
        std::iter::from_fn(step).collect()
    }

    /// A follower that has the definition, and the true answer to its next request.
    fn about_to_read(&mut self) -> (PollFollower, Reading) {
        let mut follower = self.follower();
        let spec = self.answer(&follower);
        self.give(&mut follower, spec).unwrap();
        let Response::Reading(reading) = self.answer(&follower) else { panic!() };
        (follower, *reading)
    }

    fn close(&mut self) {
        self.election.finish(&mut self.sim).unwrap();
    }
}

#[test]
fn a_follower_signs_only_for_a_member_who_has_not_voted_in_an_open_poll() {
    let mut scene = Scene::new();
    let (mut follower, voters) = (scene.follower(), scene.election.voters.clone());
    scene.run(&mut follower);
    let standing = |voter: usize| follower.standing(&follower.tag(&voters[voter]).unwrap());
    assert_eq!(
        [0, 1, 2].map(|voter| standing(voter).map(|s| s.second.is_some())),
        [Some(false), Some(true), None]
    );

    let outsider = SecretKey::from_seed(&Digest::default(), &[0; 32]);
    assert_eq!(follower.clear_to_sign(&voters[0], &yes()), Err(VoteError::Voted));
    assert_eq!(follower.clear_to_sign(&outsider, &yes()), Err(VoteError::Outsider));
    assert!(matches!(follower.clear_to_sign(&voters[2], &[]), Err(VoteError::Answers(_))));
    assert!(follower.clear_to_sign(&voters[2], &yes()).is_ok());
    scene.close();
    follower.look_again();
    scene.run(&mut follower);
    assert_eq!(follower.clear_to_sign(&voters[2], &yes()), Err(VoteError::Late));
}

#[test]
fn the_voters_requests_are_those_of_any_onlooker() {
    let mut scene = Scene::new();
    let (mut voter, mut onlooker) = (scene.follower(), scene.follower());
    for look in 0..6 {
        assert_eq!(scene.run(&mut voter), scene.run(&mut onlooker));
        if look == 1 {
            let key = &scene.election.voters[3];
            let ballot = voter.blank_ballot(key, &mut scene.sim.rng).unwrap().cast(
                &voter.clear_to_sign(key, &yes()).unwrap(),
                scene.election.keys(0),
                &mut scene.sim.rng,
            );
            scene.sim.drop_off(2, &ballot).unwrap();
        }
        scene.sim.run_for(PARAMS.period).unwrap();
        voter.look_again();
        onlooker.look_again();
    }
    assert!(voter.standing(&voter.tag(&scene.election.voters[3]).unwrap()).is_some());
}

#[test]
fn each_well_formed_lie_is_named() {
    let mut scene = Scene::new();
    let (mut follower, truth) = scene.about_to_read();
    let network = scene.sim.stage.network.id;
    let reseal = |reading: &mut Reading, signers: &[u16], network: Digest| {
        let statement = reading.anchor.header.id().seal_statement(&network);
        let share = |id: &u16| {
            (*id, keys::dealt(4).shares[usize::from(*id)].seal.high.own[id].secret_key().sign(&statement))
        };
        reading.anchor.seal = bls::Signature::interpolate(&signers.iter().map(share).collect()).unwrap();
    };
    let recharter = |reading: &mut Reading, change: &dyn Fn(&mut Charter)| {
        let mut charter = Charter::from_bytes(&reading.charter).unwrap();
        change(&mut charter);
        reading.charter = charter.to_bytes();
    };
    let by_two = |charter: &mut Charter| {
        let signatures = [0, 1].map(|id| keys::secret(id).sign(&charter.keys.statement(&network)));
        charter.certificate.signature = bls::Signature::aggregate(&signatures).unwrap();
        charter.certificate.signers = [0, 1].into();
    };
    let mut resealed = truth.clone();
    reseal(&mut resealed, &[1, 2, 3], network);
    assert_eq!(resealed, truth);
    type Lie<'a> = &'a dyn Fn(&mut Reading);
    let lies: [(Lie, &str); 11] = [
        (&|r| recharter(r, &by_two), "charter"),
        (&|r| recharter(r, &|charter| charter.keys.seal = keys::secret(0).public()), "charter"),
        (&|r| recharter(r, &|charter| charter.keys.ballot = keys::dealing_key(0).public()), "charter"),
        (&|r| r.entries.truncate(2), "ballot list"),
        (&|r| r.entries.swap(1, 2), "ballot list"),
        (&|r| r.entries.push(r.entries[0]), "ballot list"),
        (&|r| r.leaves.swap(0, 1), "state proof"),
        (&|r| r.leaves[1].as_mut().unwrap().record[20] ^= 1, "state proof"),
        (&|r| r.anchor.header.time += 1, "seal"),
        (&|r| reseal(r, &[0, 1], network), "seal"),
        (&|r| reseal(r, &[0, 1, 2], Digest::default()), "seal"),
    ];
    for (lie, what) in lies {
        let mut reading = truth.clone();
        lie(&mut reading);
        assert_eq!(
            scene.give(&mut follower, Response::Reading(Box::new(reading))),
            Err(AnswerError::False(what))
        );
    }
    assert_eq!(scene.give(&mut follower, Response::Reading(Box::new(truth))), Ok(()));
}

#[test]
fn an_old_reading_is_stale_whatever_clock_its_relay_claims() {
    let mut scene = Scene::new();
    let (mut follower, old) = scene.about_to_read();
    scene.sim.run_for(2 * PARAMS.period).unwrap();
    scene.run(&mut follower);
    follower.look_again();
    assert_eq!(scene.give(&mut follower, Response::Reading(Box::new(old.clone()))), Err(AnswerError::Stale));

    let (mut newcomer, _) = scene.about_to_read();
    scene.sim.now += PARAMS.freshness();
    assert_eq!(scene.give(&mut newcomer, Response::Reading(Box::new(old))), Err(AnswerError::Stale));
}

#[test]
fn a_device_with_a_wrong_clock_takes_the_time_from_a_quorum() {
    let mut scene = Scene::new();
    let (_, reading) = scene.about_to_read();
    let now = scene.sim.now + 86_400_000;
    let verdicts = [0, 1, 2].map(|relay| scene.reader.check(Source { relay, now }, &reading));
    assert_eq!(verdicts, [Err(AnswerError::Stale), Err(AnswerError::Stale), Ok(())]);
    scene
        .reader
        .check(Source { relay: 3, now }, &Reading { clock: Time(u64::MAX / 2), ..reading.clone() })
        .unwrap();
    assert_eq!(scene.reader.time(now), reading.clock);
}

/// Flips bytes all over every answer, from the first request to the count.
#[test]
fn no_altered_answer_is_accepted() {
    fn run_mutating(scene: &mut Scene, query: &mut impl Query) {
        while query.request().is_some() {
            let truth = scene.answer(query);
            let bytes = truth.to_bytes();
            for _ in 0..400 {
                let mut altered = bytes.clone();
                altered[scene.sim.rng.random_range(0..bytes.len())] ^= scene.sim.rng.random_range(1..=255);
                let Ok(mut lie) = Response::from_bytes(&altered) else { continue };
                // The clock is taken on the relay's word, and a charter is read only once.
                if let (Response::Reading(lie), Response::Reading(truth)) = (&mut lie, &truth) {
                    (lie.clock, lie.charter) = (truth.clock, truth.charter.clone());
                }
                if let (Response::Round(lie), Response::Round(truth)) = (&mut lie, &truth) {
                    lie.charter.clone_from(&truth.charter);
                }
                assert!(lie == truth || scene.give(query, lie).is_err());
            }
            scene.give(query, truth).unwrap();
        }
    }
    let mut scene = Scene::new();
    scene.close();
    let mut follower = scene.follower();
    run_mutating(&mut scene, &mut follower);
    let mut archive = Archive::new(&scene.reader, &follower).unwrap();
    run_mutating(&mut scene, &mut archive);
    assert!(archive.progress() > 0.99);
    let mut count = Count::new(&follower).unwrap();
    run_mutating(&mut scene, &mut count);
    let outcome = count.outcome().unwrap();
    assert_eq!(
        (outcome.tally.ballots, &outcome.traced[..]),
        (2, &[*scene.election.voters[1].public().bytes()][..])
    );
}

#[test]
fn a_voter_may_sign_until_the_deadline_though_blocks_are_dated_ahead() {
    let (mut sim, deadline) =
        (Sim::with(Setup { real: true, ..Setup::new(4, 0) }, &[(0, Behaviour::Hurrier)]), FOUNDED + 12_000);
    let election = Election::plan(&sim, 4, 4, deadline);
    election.open(&mut sim).unwrap();
    let mut scene = Scene { reader: Reader::new(sim.stage.network.clone()), sim, election };
    let mut follower = scene.follower();
    let refusals = [deadline - 1_000, deadline].map(|moment| {
        scene.sim.run_for(moment.since(scene.sim.now)).unwrap();
        follower.look_again();
        scene.run(&mut follower);
        assert!(follower.state().unwrap().1.time > deadline);
        follower.clear_to_sign(&scene.election.voters[0], &yes()).err()
    });
    assert_eq!(refusals, [None, Some(VoteError::Late)]);
}
