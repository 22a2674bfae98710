//! Times Breeze on one thread: `cargo run --release -p ostraka-crypto --example breeze`.

use std::{collections::BTreeMap, hint::black_box, time::Instant};

use ostraka_crypto::{
    Digest,
    breeze::{
        Batch, Commitment, Dealing, Generators, Party, Reconstructor, Setup, Shares, Values,
        round_commitments,
    },
    encoding::Format,
    schnorr::SecretKey,
};

const NETWORK: Digest = Digest([1; 32]);
const SEED: [u8; 32] = [2; 32];
const BATCH: usize = 200;

/// The least of five runs in milliseconds, and the result, unless a run fails.
fn time<T>(mut work: impl FnMut() -> Option<T>) -> Option<(f64, T)> {
    let mut run = || {
        let start = Instant::now();
        let result = black_box(work()?);
        Some((start.elapsed().as_secs_f64() * 1e3, result))
    };
    (0..5).map(|_| run()).collect::<Option<Vec<_>>>()?.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))
}

fn measure(parties: Party) -> Option<()> {
    let key = |party: Party| SecretKey::from_seed(&NETWORK, &[party as u8; 32]);
    let keys: BTreeMap<_, _> = (0..parties).map(|party| (party, key(party).public())).collect();
    let generators = Generators::new(NETWORK, keys.len())?;
    let setup = Setup::new(&generators, NETWORK, keys.clone(), BATCH)?;
    let single = Setup::new(&generators, NETWORK, keys, 1)?;
    let (n, t, last) = (f64::from(parties), setup.degree(), parties - 1);
    let (dealer_key, own) = (key(0), key(last));

    let share = |setup: &Setup| {
        let (deal, batch) = time(|| Some(Batch::deal(setup, 0, &SEED)))?;
        let (commitment, shares) = (batch.commitment().to_bytes(), batch.shares(last)?.to_bytes());
        let (verify, _) = time(|| {
            let shares = Shares::from_bytes(&shares).ok()?;
            Commitment::from_bytes(&commitment).ok()?.acknowledge(setup, 0, &shares, &own)
        })?;
        Some((deal, verify))
    };
    let ((deal, verify), (deal_one, verify_one)) = (share(&setup)?, share(&single)?);

    // The worst case: t parties, this one among them, are missing from every dealing.
    let batches: Vec<_> = (0..=t as Party).map(|dealer| Batch::deal(&setup, dealer, &SEED)).collect();
    let signers = |batch: &Batch| -> Option<BTreeMap<_, _>> {
        let commitment = batch.commitment();
        let sign =
            |party| commitment.acknowledge(&setup, commitment.dealer, batch.shares(party)?, &key(party));
        setup.parties().take(setup.quorum()).map(|party| Some((party, sign(party)?))).collect()
    };
    let publish = |batch: &Batch| batch.publish(&setup, signers(batch)?, &key(batch.commitment().dealer));
    let dealings: Vec<_> = batches.iter().map(publish).collect::<Option<_>>()?;
    let (first, acknowledged) = (batches.first()?, &dealings.first()?.contents.signers);
    let (publish, bytes) = time(|| {
        let checked =
            acknowledged.iter().filter(|(party, it)| first.commitment().is_acknowledged(&setup, **party, it));
        Some(
            first
                .publish(&setup, checked.map(|(&party, &it)| (party, it)).collect(), &dealer_key)?
                .to_bytes(),
        )
    })?;
    let (accept, _) =
        time(|| Dealing::from_bytes(&bytes).ok().filter(|it| it.is_valid(&setup))?.open(&setup, &own))?;

    let summed =
        |party| -> Values { batches.iter().filter_map(|batch| Some(&batch.shares(party)?.row.values)).sum() };
    let (sum, (commitments, _)) = time(|| Some((round_commitments(&setup, &dealings)?, summed(last))))?;
    let commitment = commitments.first()?;
    let released = setup.parties().take(t + 1).map(|party| Some((party, *summed(party).0.first()?)));
    let released = released.collect::<Option<_>>()?;
    let mut reconstructor = Reconstructor::new(&generators);
    let (repeated, found) = time(|| reconstructor.reconstruct(0, commitment, &released))?;
    let (fresh, _) = time(|| Reconstructor::new(&generators).reconstruct(0, commitment, &released))?;
    let (light, _) = time(|| found.proof.verify(&generators, 0, commitment))?;

    let epoch = deal + n * verify + publish + (t + 1) as f64 * accept + sum;
    let speedup = |one: f64, all: f64| BATCH as f64 * one / all;
    println!("n = {parties}, B = {BATCH}, in ms");
    println!("  deal {deal:.2}, verify {verify:.2}, publish {publish:.2}, accept {accept:.2}, sum {sum:.2}");
    println!("  reconstruct {fresh:.3}, from the same senders {repeated:.3}, light client {light:.3}");
    println!("  per relay and round {:.2}", epoch / BATCH as f64 + fresh);
    println!(
        "  batch speed-up: dealing {:.0}, verifying {:.0}",
        speedup(deal_one, deal),
        speedup(verify_one, verify)
    );
    let sizes = setup.sizes();
    println!(
        "  bytes: shares {}, dealing {} to {}, epoch at most {}, round proof {}",
        sizes.shares(),
        sizes.dealing(0),
        sizes.dealing(t),
        sizes.epoch(),
        sizes.round_proof()
    );
    Some(())
}

fn main() -> Result<(), &'static str> {
    [4, 16, 31, 61, 100].into_iter().try_for_each(measure).ok_or("an honest step failed")
}
