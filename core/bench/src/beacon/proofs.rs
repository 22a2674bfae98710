//! Breeze's one proof for a batch, against the same inner-product proof for each polynomial.

use ostraka_crypto::{
    Digest,
    breeze::{Batch, Commitment, Generators, Party, Setup, Share, Shares, inner_product},
    encoding::{decode, encode},
    group::Element,
    sharing::{Ristretto, polynomial::Polynomial},
};
use ostraka_sim::keys;

use crate::{Figures, Micros, Outcome};

/// Each deals one batch, and proves some polynomials singly.
const TURNS: Party = 4;
const SINGLES_PER_TURN: Party = 5;
/// How many parties verify each of those.
const VERIFIERS: usize = 4;

/// Of dealing to all parties, and of one party's decoding and verifying.
#[derive(Default)]
struct Times {
    proving: Vec<Micros>,
    verifying: Vec<Micros>,
}

impl Times {
    /// The means, for this many times the work.
    fn millis(&self, scale: u32) -> (f64, f64) {
        let mean = |times: &[Micros]| times.iter().sum::<Micros>() as f64 / 1e3 / times.len() as f64;
        (f64::from(scale) * mean(&self.proving), f64::from(scale) * mean(&self.verifying))
    }
}

struct Trial<'a> {
    setup: Setup,
    cpu_time: &'a dyn Fn() -> Micros,
}

impl Trial<'_> {
    fn time<T>(&self, times: &mut Vec<Micros>, task: impl FnOnce() -> T) -> T {
        let before = (self.cpu_time)();
        let result = task();
        times.push((self.cpu_time)() - before);
        result
    }

    fn verifiers(&self) -> impl Iterator<Item = Party> {
        self.setup.parties().step_by(self.setup.sizes().parties / VERIFIERS)
    }

    fn batched(&self, dealer: Party, times: &mut Times) -> Outcome {
        let setup = &self.setup;
        let (commitment, shares) = self.time(&mut times.proving, || {
            let batch = Batch::deal(setup, dealer, &ostraka_crypto::Digest::of("batch", &dealer).0);
            let shares = setup.parties().filter_map(|party| Some(encode(batch.shares(party)?)));
            (encode(batch.commitment()), shares.collect::<Vec<_>>())
        });
        self.verifiers().try_for_each(|party| {
            self.time(&mut times.verifying, || {
                let commitment: Commitment = decode("commitment", &commitment)?;
                let shares: Shares = decode("shares", &shares[usize::from(party)])?;
                accepted(commitment.verify(setup, party, &shares))
            })
        })
    }

    /// It has no mask, which a secret polynomial would need, and no tree of evaluations.
    fn single(&self, index: Party, times: &mut Times) -> Outcome {
        let setup = &self.setup;
        let context = || setup.transcript("single polynomial").with("index", &index);
        let (polynomial, commitment, proofs) = self.time(&mut times.proving, || {
            let polynomial = Polynomial::<Ristretto>::sample(setup.degree(), &context());
            let commitment = Element::from(setup.generators().commit(polynomial.coefficients()));
            let coefficients: Vec<_> = polynomial.coefficients().iter().map(|term| term.0).collect();
            // Proving evaluates the polynomial for every party.
            let proofs = inner_product::prove(setup, context(), &coefficients);
            (polynomial, encode(&commitment), proofs.iter().map(encode).collect::<Vec<_>>())
        });
        self.verifiers().try_for_each(|party| {
            let share = encode(&polynomial.share(party));
            self.time(&mut times.verifying, || {
                let commitment: Element = decode("commitment", &commitment)?;
                let share: Share = decode("share", &share)?;
                let proof: inner_product::Proof = decode("proof", &proofs[usize::from(party)])?;
                accepted(proof.verify(setup, context(), commitment.point(), party, share.0))
            })
        })
    }
}

fn accepted(is_valid: bool) -> Outcome {
    if is_valid { Ok(()) } else { Err("an honest proof failed".into()) }
}

/// `batchSpeedup` is for one relay's epoch: it deals once, and verifies every relay's dealing.
pub fn proofs(nodes: Party, batch: u32, cpu_time: &dyn Fn() -> Micros) -> Outcome<Figures> {
    let name = Digest::of("benchmark", "proofs");
    let keys = (0..nodes).map(|party| (party, keys::beacon_secret(party).key().public())).collect();
    let generators = Generators::new(name, nodes.into()).ok_or("no committee has this size")?;
    let setup = Setup::new(&generators, name, keys, batch as usize).ok_or("no batch has this size")?;
    let trial = Trial { setup, cpu_time };
    // The first use builds the generators' tables.
    trial.single(Party::MAX, &mut Times::default())?;

    let (mut batched, mut single) = (Times::default(), Times::default());
    for turn in 0..TURNS {
        trial.batched(turn, &mut batched)?;
        for index in 0..SINGLES_PER_TURN {
            trial.single(turn * SINGLES_PER_TURN + index, &mut single)?;
        }
    }
    let (batched, single) = (batched.millis(1), single.millis(batch));
    let epoch = |(proving, verifying): (f64, f64)| proving + f64::from(nodes) * verifying;
    Ok(Figures::from([
        ("batchSpeedup", epoch(single) / epoch(batched)),
        ("batchProveSpeedup", single.0 / batched.0),
        ("batchVerifySpeedup", single.1 / batched.1),
        ("batchProveMillis", batched.0),
        ("batchVerifyMillis", batched.1),
        ("unbatchedProveMillis", single.0),
        ("unbatchedVerifyMillis", single.1),
    ]))
}
