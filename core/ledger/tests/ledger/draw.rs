//! Draws: what the log takes, what a link proves, and that the order is fair.

use std::collections::BTreeMap;

use ostraka_client::{AnswerError, Drawing, Query, Reader, Source};
use ostraka_consensus::block::Decided;
use ostraka_crypto::{Digest, encoding::Format};
use ostraka_ledger::{
    Leaf, Order, Refusal,
    draw::{Draw, DrawError, Logged, MAX_ENTRANTS},
};
use ostraka_machine::{Height, store::Table};
use ostraka_sim::{
    federation::{Setup, Sim},
    keys,
};
use ostraka_wire::Response;

fn draw(round: u64) -> Draw {
    let network = keys::network(4).id;
    Draw {
        network,
        organiser: ostraka_crypto::schnorr::SecretKey::from_seed(&network, &[0; 32]).public(),
        round: Height(round),
        winners: 2,
        salt: [7; 32],
        title: "Allotments".into(),
        entrants: ["Plot north", "Plot east", "Plot south", "Plot west"].map(String::from).into(),
    }
}

fn order(draw: &Draw) -> Order {
    Order::Draw(Box::new(draw.terms()))
}

fn look(sim: &mut Sim, drawing: &mut Drawing) -> Result<(), AnswerError> {
    let mut reader = Reader::new(keys::network(4));
    drawing.look_again();
    while let Some(request) = drawing.request() {
        let response = sim.ask(1, request).unwrap().unwrap();
        drawing.accept(&mut reader, Source { relay: 1, now: sim.now }, response)?;
    }
    Ok(())
}

#[test]
fn a_logged_draw_is_decided_by_its_round_and_by_nothing_that_can_be_changed() {
    let (mut sim, genuine) = (Sim::with(Setup { real: true, ..Setup::new(4, 0) }, &[]), draw(8));
    sim.log_order(order(&genuine)).unwrap();
    let mut drawing = Drawing::new(genuine.clone());
    look(&mut sim, &mut drawing).unwrap();
    assert!(drawing.seen().unwrap().logged.height < Height(8) && drawing.outcome().is_none());
    sim.heal().unwrap();
    look(&mut sim, &mut drawing).unwrap();
    assert_eq!(
        drawing.outcome(),
        Some((&sim.round(Height(8)), genuine.ranking(&sim.round(Height(8)).randomness)))
    );

    let changes: [fn(&mut Draw); 7] = [
        |draw| draw.round -= 1,
        |draw| draw.winners = 3,
        |draw| draw.salt[0] ^= 1,
        |draw| draw.title.push('!'),
        |draw| draw.entrants.swap(0, 1),
        |draw| draw.entrants[3] = "Plot centre".into(),
        |draw| draw.organiser = keys::dealing_key(0).public(),
    ];
    for change in changes {
        let mut altered = genuine.clone();
        change(&mut altered);
        assert_eq!(look(&mut sim, &mut Drawing::new(altered)), Err(Refusal::NoDraw.into()));
    }
    let blocks: Vec<Decided> = sim.store(0).read_all(Table::Block).unwrap();
    assert!(!blocks.iter().any(|decided| decided.block.body.windows(5).any(|bytes| bytes == b"Plot ")));
}

#[test]
fn a_draw_needs_a_future_round_and_its_own_organiser() {
    let mut sim = Sim::with(Setup::new(4, 0), &[]);
    sim.heal().unwrap();
    let next = sim.stage.players[1].height.0 + 1;
    let foreign = Draw { organiser: keys::dealing_key(0).public(), ..draw(99) };
    for (draw, expected) in [
        (draw(1), Response::Refused(Refusal::DrawRound)),
        (draw(next), Response::Refused(Refusal::DrawRound)),
        (draw(u64::MAX), Response::Refused(Refusal::DrawRound)),
        (foreign, Response::Refused(Refusal::NotOwner)),
        (draw(next + 1), Response::Taken),
    ] {
        assert_eq!(sim.ask(1, sim.order(order(&draw))), Ok(Some(expected)));
    }
}

#[test]
fn not_even_all_relays_can_log_a_draw_after_its_round() {
    let (mut sim, late) = (Sim::with(Setup { real: true, ..Setup::new(4, 0) }, &[]), draw(2));
    sim.heal().unwrap();
    let mut drawing = Drawing::new(late.clone());
    let Ok(Some(Response::Reading(mut reading))) = sim.ask(0, drawing.request().unwrap()) else { panic!() };
    let record = Logged { height: Height(2), time: sim.stage.log[1].time }.to_bytes();
    let (state, proven) = keys::state_of(Leaf::Draw(late.terms().id()), record);
    reading.anchor.header.state = state;
    reading.anchor.seal = keys::seal(4, &reading.anchor.header);
    reading.leaves = vec![Some(proven)];
    let taken = drawing.accept(
        &mut Reader::new(keys::network(4)),
        Source { relay: 0, now: sim.now },
        Response::Reading(reading),
    );
    assert_eq!(taken, Err(AnswerError::False("draw, which was logged after its round")));
}

#[test]
fn every_order_is_equally_likely() {
    let (draw, mut seen) = (draw(8), BTreeMap::<Vec<u32>, f64>::new());
    for value in 0..24_000 {
        *seen.entry(draw.ranking(&Digest::of("a round", &value))).or_default() += 1.0;
    }
    let chi_squared: f64 = seen.values().map(|count| (count - 1_000.0).powi(2) / 1_000.0).sum();
    // With 23 degrees of freedom, a fair draw exceeds 50 once in a thousand times.
    assert!(seen.len() == 24 && chi_squared < 50.0, "{chi_squared}");
}

#[test]
fn a_bad_list_is_refused_with_its_entrant() {
    let cases: [(fn(&mut Draw), _); 10] = [
        (|draw| draw.entrants.truncate(1), DrawError::Entrants(1)),
        (|draw| draw.entrants.resize(MAX_ENTRANTS + 1, String::new()), DrawError::Entrants(MAX_ENTRANTS + 1)),
        (|draw| draw.winners = 0, DrawError::Winners(4)),
        (|draw| draw.winners = 5, DrawError::Winners(4)),
        (|draw| draw.title = "a\nb".into(), DrawError::Title),
        (|draw| draw.entrants[1].clear(), DrawError::Name(2)),
        (|draw| draw.entrants[1].push(' '), DrawError::Name(2)),
        (|draw| draw.entrants[2] = "x".repeat(201), DrawError::Name(3)),
        (|draw| draw.entrants[3] = "Plot east".into(), DrawError::Twice(4, "Plot east".into())),
        (
            |draw| draw.entrants = (0..20_000).map(|number| format!("{number:0200}")).collect(),
            DrawError::Size,
        ),
    ];
    for (change, expected) in cases {
        let mut altered = draw(8);
        change(&mut altered);
        assert_eq!(Draw::from_link(&altered.to_fragment()), Err(expected));
    }
}

#[test]
fn a_link_has_one_spelling_and_a_cut_one_is_refused() {
    let (text, rng) = (draw(8).to_fragment(), &mut Setup::new(4, 1).rng());
    assert_eq!(Draw::from_link(&text), Ok(draw(8)));
    assert!((0..text.len()).all(|length| Draw::from_link(&text[..length]).is_err()));
    for _ in 0..3_000 {
        let altered =
            String::from_utf8_lossy(&ostraka_sim::mutation::mutate(text.as_bytes(), rng)).into_owned();
        assert!(Draw::from_link(&altered).ok().is_none_or(|read| read.to_fragment() == altered));
    }
    assert!(ostraka_sim::mutation::mutations(&[draw(8)], 1_000, rng).iter().all(|other| *other == draw(8)
        || other.network != draw(8).network
        || other.terms().id() != draw(8).terms().id()));
}
