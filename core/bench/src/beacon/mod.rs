//! What the beacon costs: against threshold BLS, with and without the batched proof, and on the log.

mod proofs;
mod relay;
mod staging;
mod threshold_bls;

use ostraka_consensus::genesis::Params;
use ostraka_machine::{Height, RelayId};
use ostraka_sim::keys::FOUNDED;
pub use proofs::proofs;
use relay::{Event, LEADER};
use staging::{Mode, Staging};
use threshold_bls::ThresholdBls;

use crate::{Figures, Micros, Outcome, founded::Founded, meter::Meter, network::Network};

/// How many blocks [`rate`] runs. Those from the third to the last but one are its ordinary rounds.
const BLOCKS: u64 = 7;
/// The virtual time between two looks at a run.
const SLICE: Micros = 1_000;
/// No run takes this long, so no message is repeated and the next epoch's sharing never starts.
const PATIENCE: Micros = 900_000_000;

/// At the least period.
fn found(nodes: RelayId, batch: u32) -> Outcome<Founded> {
    let timeout = 4 * PATIENCE / 1_000;
    Founded::new(nodes, Params { period: 10, timeout, epoch_blocks: batch, ..Params::LOCAL })
}

/// One epoch's sharing and its first blocks.
struct Run<'a> {
    network: Network<'a, Staging<'a>>,
    now: Micros,
}

impl<'a> Run<'a> {
    fn new(staging: Staging<'a>, clock: &'a dyn Fn() -> Micros) -> Self {
        let nodes = staging.nodes();
        Self { network: Network::new(staging, nodes, FOUNDED, clock), now: 0 }
    }

    fn advance(&mut self) -> Outcome {
        self.now += SLICE;
        if self.network.run_until(self.now)? || self.now >= PATIENCE {
            return Err("the beacon stalled".into());
        }
        Ok(())
    }

    /// When the leader delivered this block, and the bytes that a relay had sent by then.
    fn deliver(&mut self, height: Height) -> Outcome<(f64, f64)> {
        loop {
            let outputs = &self.network.nodes[usize::from(LEADER)].outputs;
            if let Some((at, _)) = outputs.iter().find(|(_, event)| *event == Event::Delivered(height)) {
                return Ok((*at as f64, self.sent_bytes()));
            }
            self.advance()?;
        }
    }

    fn sent_bytes(&self) -> f64 {
        self.network.mean(|node| node.usage.sent_bytes)
    }

    /// When the last relay had this round, once all have. Fails unless they agree on every round to it.
    fn finished(&self, last: Height) -> Outcome<Option<Micros>> {
        let mut end = 0;
        for node in &self.network.nodes {
            match node.outputs.last() {
                Some(&(at, Event::Round(round, _))) if round == last => end = end.max(at),
                _ => return Ok(None),
            }
        }
        let rounds = |node: usize| {
            let events = self.network.nodes[node].outputs.iter().map(|(_, event)| event);
            events.filter(|event| matches!(event, Event::Round(..)))
        };
        let agree = (0..self.network.nodes.len()).all(|node| rounds(node).eq(rounds(0)));
        if !agree || rounds(0).count() as u64 != last.0 {
            return Err("the relays do not have one value for every round".into());
        }
        Ok(Some(end))
    }
}

/// CPU time per relay and round over a whole epoch, without the log, and the same for threshold BLS.
pub fn cost(nodes: RelayId, batch: u32, cpu_time: &dyn Fn() -> Micros) -> Outcome<Figures> {
    let (founded, meter) = (found(nodes, batch)?, Meter::new(cpu_time));
    let clock = || meter.now();
    let mut run = Run::new(Staging::new(&founded, &meter, Mode::BeaconAlone, Height(batch.into())), &clock);
    let mut bls = ThresholdBls::new(&founded, cpu_time);
    let used = |run: &Run| run.network.mean(|node| node.usage.cpu);
    while run.finished(Height(batch.into()))?.is_none() {
        // The two take turns, so that they meet the same noise.
        while bls.spent() as f64 <= used(&run) * f64::from(nodes) / 3.0 {
            bls.round()?;
        }
        run.advance()?;
    }
    let per_round = |micros: f64| micros / 1e3 / f64::from(batch);
    let ours = per_round(used(&run));
    let (best, usual) = bls.millis();
    let mut figures = Figures::from([
        ("speedup", best / ours),
        ("speedupOverCheckingEachShare", usual / ours),
        ("roundMillis", ours),
        ("blsMillis", best),
        ("blsCheckingEachShareMillis", usual),
        ("blsRounds", bls.rounds() as f64),
    ]);
    let jobs = run.network.driver.spent.iter();
    let jobs: Figures =
        jobs.map(|(job, micros)| (*job, per_round(*micros as f64) / f64::from(nodes))).collect();
    figures.insert("reconstructMillis", ours - jobs.values().sum::<f64>());
    figures.extend(jobs);
    Ok(figures)
}

/// Unpaced rounds on the log. An epoch is a run of a few blocks, and as many ordinary rounds as remain.
///
/// So the sharing comes before the epoch, where a relay would do it during the one before.
pub fn rate(nodes: RelayId, batch: u32, cpu_time: &dyn Fn() -> Micros) -> Outcome<Figures> {
    let remaining = u64::from(batch).checked_sub(BLOCKS).ok_or("the epoch is too short")? as f64;
    let (founded, meter) = (found(nodes, batch)?, Meter::new(cpu_time));
    let clock = || meter.now();
    let mut run = Run::new(Staging::new(&founded, &meter, Mode::OnTheLog, Height(BLOCKS)), &clock);
    let (opened, _) = run.deliver(Height(1))?;
    let (from, to) = (run.deliver(Height(2))?, run.deliver(Height(BLOCKS - 1))?);
    let end = loop {
        match run.finished(Height(BLOCKS))? {
            Some(end) => break end as f64,
            None => run.advance()?,
        }
    };
    let ordinary = (BLOCKS - 3) as f64;
    let (micros, bytes) = ((to.0 - from.0) / ordinary, (to.1 - from.1) / ordinary);
    Ok(Figures::from([
        ("RoundsPerMinute", 60e6 * f64::from(batch) / (end + remaining * micros)),
        ("KilobytesPerRound", (run.sent_bytes() + remaining * bytes) / 1e3 / f64::from(batch)),
        ("OpeningSeconds", opened / 1e6),
        ("OrdinaryMillis", micros / 1e3),
        ("OrdinaryKilobytes", bytes / 1e3),
    ]))
}
