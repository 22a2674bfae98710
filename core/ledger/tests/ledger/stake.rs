//! Rounding stakes to shares, and a log under unequal stakes.

use std::collections::BTreeMap;

use ostraka_machine::{RelayId, Signers, stake::Weights, thresholds::Thresholds};
use ostraka_sim::{
    federation::{Setup, Sim},
    succession::{amendment, change},
};
use rand::RngExt;

use crate::handover::federation;

fn round(stakes: &[u32]) -> Result<Weights, &'static str> {
    Weights::round(&(0..).zip(stakes.iter().copied()).collect::<BTreeMap<_, _>>())
}

fn subsets(relays: usize) -> impl Iterator<Item = Signers> {
    (0..1u32 << relays).map(move |bits| (0..relays as RelayId).filter(|id| bits >> id & 1 == 1).collect())
}

#[test]
fn equal_stakes_get_one_share_each_and_the_usual_thresholds() {
    for (relays, stake) in (4..40).flat_map(|relays| [1, 10, 1_000_000].map(|stake| (relays, stake))) {
        let (weights, plain) = (round(&vec![stake; relays]).unwrap(), Thresholds { parties: relays });
        assert_eq!((weights.by_shares().parties, weights.high_threshold()), (relays, plain.quorum()));
        assert_eq!(weights.tolerated() / stake as usize, plain.tolerated());
    }
}

#[test]
fn no_tolerated_set_reaches_the_low_threshold_and_only_quorums_reach_the_high_one() {
    let (mut rng, mut ramps) = (Setup::new(0, 0).rng(), 0);
    for _ in 0..150 {
        let stakes: Vec<u32> = (0..rng.random_range(4..10)).map(|_| rng.random_range(200..1_000)).collect();
        let Ok(weights) = round(&stakes) else { continue };
        let (total, high) = (stakes.iter().sum::<u32>() as usize, weights.high_threshold());
        assert!(3 * weights.tolerated() < total && 4 * weights.tolerated() + 4 >= total, "{stakes:?}");
        assert!(high <= weights.by_shares().parties);
        for set in subsets(stakes.len()) {
            let (stake, shares) = (weights.stake(&set), weights.shares(&set));
            assert!(stake > weights.tolerated() || 3 * shares < weights.by_shares().parties, "{stakes:?}");
            assert!(shares < high || 3 * stake > 2 * total, "{stakes:?}");
            ramps += usize::from(shares < high && 3 * stake > 2 * total);
        }
    }
    assert!(ramps > 0);
}

#[test]
fn stakes_out_of_range_or_with_one_relay_to_be_trusted_are_refused() {
    for stakes in [[1, 1, 1, 2], [0, 1, 1, 1], [1_000_001; 4]] {
        assert!(round(&stakes).is_err(), "{stakes:?}");
    }
}

/// Returns the blocks and the slow shares of twenty seconds.
fn watch(sim: &mut Sim) -> (usize, u64) {
    sim.run_for(25_000).unwrap();
    let (height, slow) = (sim.stage.log.len(), sim.stage.slow_shares);
    sim.run_for(20_000).unwrap();
    (sim.stage.log.len() - height, sim.stage.slow_shares - slow)
}

#[test]
fn quorums_go_by_stake_and_one_on_the_ramp_seals_by_the_slow_path() {
    let on_ramp = |weights: &Weights| {
        subsets(6).find(|set| {
            weights.stake(set) >= weights.by_stake().quorum()
                && weights.shares(set) < weights.high_threshold()
        })
    };
    let mut rng = Setup::new(0, 0).rng();
    let stakes = std::iter::repeat_with(|| [25, 25, 25, 5, 5, 5].map(|least| least + rng.random_range(0..6)))
        .take(1_000)
        .find(|stakes| {
            round(stakes)
                .is_ok_and(|weights| weights.by_shares().parties <= 16 && on_ramp(&weights).is_some())
        });
    let stakes: Vec<_> = (0..).zip(stakes.unwrap()).collect();
    let mut sim = federation(Setup { real: true, ..Setup::new(4, 0) }, &[]);
    change(&mut sim, amendment(&[4, 5], &[], &stakes));
    let committee = sim.stage.present().committee.clone();
    let weights = committee.weights();
    assert!(weights.by_shares().parties > 6 && sim.audit_keys().unwrap().is_empty());

    let bare = on_ramp(weights).unwrap();
    let keep = |sim: &mut Sim, up: &Signers| {
        sim.heal().unwrap();
        (&committee.ids() - up).into_iter().for_each(|id| sim.crash(id.into(), 50_000));
        watch(sim)
    };
    let (blocks, slow) = keep(&mut sim, &bare);
    let sealed = sim.stage.players[usize::from(*bare.first().unwrap())].sealed.0 as usize;
    assert!(blocks >= 15 && slow >= 15 && sealed + 1 >= sim.stage.log.len());
    assert!(keep(&mut sim, &[0, 1, 2].into()).0 >= 15, "half the relays hold a quorum");
    assert_eq!(keep(&mut sim, &[2, 3, 4, 5].into()).0, 0, "two thirds of the relays hold none");
}
