//! Signatures that are numbers, and cost what [`Bls`] is measured to cost just before the run.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    rc::Rc,
};

use ostraka_agreement::handel::{Add, Overlay};
use ostraka_crypto::{Digest, bls::Signature, sharing::Party};
use ostraka_machine::committee::Certificate;

use super::scheme::{Bls, Scheme};
use crate::{Micros, Outcome, meter::Meter};

/// How many real nodes are timed, and how often each operation.
const SAMPLE: Party = 128;
/// Every sum is charged as a node's own signature and one for each of 12 levels.
const TERMS: usize = 13;

/// Mean CPU times.
#[derive(Clone, Copy)]
struct Prices {
    sign: Micros,
    /// Of signers that are one run in the tree.
    verify: Micros,
    further_run: Micros,
    /// Of [`TERMS`] that the adder has met.
    add: Micros,
    new_term: Micros,
}

impl Prices {
    fn measure(meter: &Meter) -> Outcome<Self> {
        let real = Bls::new(SAMPLE, Rc::new(Overlay::new(SAMPLE, &Digest::default())))?;
        let (signatures, signing) = meter.time(|| Vec::from_iter((0..SAMPLE).map(|node| real.sign(node))));
        let adder = real.adder();
        let (_, meeting) = meter.time(|| adder(&signatures));
        let (_, adding) = meter.time(|| (0..SAMPLE).for_each(|_| _ = adder(&signatures[..TERMS])));

        let claim = |step: usize| {
            let positions = (0..SAMPLE.into()).step_by(step);
            let signers: BTreeSet<Party> = positions.filter_map(|it| real.overlay().node(it)).collect();
            let terms: Vec<_> = signers.iter().map(|node| signatures[usize::from(*node)]).collect();
            adder(&terms).map(|signature| Certificate { signers, signature }).ok_or("no sum")
        };
        // One run and every second position take turns, so that they meet the same noise.
        let mut claims = [(claim(1)?, 0), (claim(2)?, 0)];
        for _ in 0..SAMPLE {
            for (claim, total) in &mut claims {
                let (is_valid, took) = meter.time(|| real.verify(claim));
                *total += is_valid.then_some(took).ok_or("a true aggregate was refused")?;
            }
        }
        let ([(_, whole), (_, scattered)], sample) = (claims, Micros::from(SAMPLE));
        Ok(Self {
            sign: signing.div_ceil(sample),
            verify: whole.div_ceil(sample),
            further_run: scattered.saturating_sub(whole).div_ceil(sample * (sample / 2 - 1)),
            add: adding.div_ceil(sample),
            new_term: meeting.div_ceil(sample),
        })
    }
}

pub struct Model<'a> {
    overlay: Rc<Overlay>,
    /// Each node's signature. An aggregate is their sum.
    numbers: Vec<u64>,
    prices: Prices,
    meter: &'a Meter<'a>,
    /// Adders must own what they use, so they cannot charge the meter.
    adding: Rc<Cell<Micros>>,
}

fn signature(number: u64) -> Signature {
    let mut bytes = [0; 48];
    bytes[..8].copy_from_slice(&number.to_le_bytes());
    Signature(bytes)
}

fn number(bytes: &[u8]) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|at| bytes[at]))
}

impl<'a> Model<'a> {
    pub fn new(nodes: Party, overlay: Rc<Overlay>, meter: &'a Meter<'a>) -> Outcome<Self> {
        let numbers = (0..nodes).map(|node| number(&Digest::of("modelled signature", &node).0)).collect();
        Ok(Self { overlay, numbers, prices: Prices::measure(meter)?, meter, adding: Rc::default() })
    }

    /// The CPU clock, with all that the model has charged.
    pub fn now(&self) -> Micros {
        self.meter.now() + self.adding.get()
    }

    pub fn figures(&self) -> [(&'static str, f64); 3] {
        let Prices { sign, verify, further_run, .. } = self.prices;
        [
            ("signMillis", sign as f64 / 1e3),
            ("verifyMillis", verify as f64 / 1e3),
            ("microsPerRun", further_run as f64),
        ]
    }
}

impl Scheme for Model<'_> {
    fn overlay(&self) -> Rc<Overlay> {
        self.overlay.clone()
    }

    fn sign(&self, node: Party) -> Signature {
        self.meter.charge(self.prices.sign, || signature(self.numbers[usize::from(node)]))
    }

    fn forgery(&self) -> Signature {
        signature(1)
    }

    fn adder(&self) -> Box<Add> {
        let (prices, adding, met) = (self.prices, self.adding.clone(), RefCell::new(BTreeSet::new()));
        Box::new(move |terms| {
            let (numbers, mut met) = (terms.iter().map(|term| number(&term.0)), met.borrow_mut());
            let new = numbers.clone().filter(|term| met.insert(*term)).count() as Micros;
            adding.update(|spent| spent + prices.add + new * prices.new_term);
            let sum = numbers.fold(0, u64::wrapping_add);
            met.insert(sum);
            Some(signature(sum))
        })
    }

    fn verify(&self, claim: &Certificate) -> bool {
        let Some(runs) = self.overlay.runs(&claim.signers) else { return false };
        let price = self.prices.verify + self.prices.further_run * runs.len().saturating_sub(1) as Micros;
        self.meter.charge(price, || self.is_genuine(claim))
    }

    fn is_genuine(&self, claim: &Certificate) -> bool {
        let numbers = claim.signers.iter().map(|node| self.numbers[usize::from(*node)]);
        claim.signature == signature(numbers.fold(0, u64::wrapping_add))
    }
}
