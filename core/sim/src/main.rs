//! The command behind `npm run sim`. It exits with 1 on a violation and 2 on bad usage.

use std::{
    process::ExitCode,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use lexopt::prelude::*;
use ostraka_sim::{
    Verdict, Violation,
    bugs::BUGS,
    federation::Setup,
    scenarios::{Figures, Measured, SCENARIOS, room},
};
use serde_json::json;

const USAGE: &str =
    "usage: sim SCENARIO [--seeds N] [--from S] [--relays N,N,...] [--bug NAME] [--real] [--ceremony] [--trace] [--json]
  --seeds, --from  how many seeds to run at each size (100), and the first (0)
  --relays         committee sizes (4,5,7,10 for bft, twins and poll; 4,7,10,16 seats for room; 4,7 for churn, upgrade, roll, officials, sums, motion and meeting; otherwise 4,7,10)
  --bug            plant a bug in the log, which should cause violations
  --real           real BLS signatures instead of modelled ones
  --ceremony       real key generation instead of dealt shares
  --trace          print what happens; use it with one seed and one size";
const MAX_SEEDS: u64 = 1_000_000;
const FAILURES_SHOWN: usize = 20;

struct Options {
    name: String,
    scenario: Measured,
    setups: Vec<Setup>,
    json: bool,
}

fn named<T: Copy>(what: &str, name: &str, known: &[(&str, T)]) -> Result<T, String> {
    let names: Vec<&str> = known.iter().map(|(name, _)| *name).collect();
    let found = known.iter().find(|(known, _)| *known == name);
    found.map(|(_, value)| *value).ok_or_else(|| format!("the {what} must be one of {}", names.join(", ")))
}

fn options() -> Result<Options, lexopt::Error> {
    let (mut name, mut json, mut seeds, mut from, mut sizes) =
        (String::new(), false, 100u64, 0u64, None::<Vec<u16>>);
    let (mut parser, mut base) = (lexopt::Parser::from_env(), Setup::new(0, 0));
    while let Some(argument) = parser.next()? {
        match argument {
            Value(value) if name.is_empty() => name = value.string()?,
            Long("seeds") => seeds = parser.value()?.parse()?,
            Long("from") => from = parser.value()?.parse()?,
            Long("relays") => {
                sizes = Some(parser.value()?.parse_with(|list| list.split(',').map(str::parse).collect())?)
            }
            Long("bug") => base.bug = Some(named("bug", &parser.value()?.string()?, &BUGS)?),
            Long("real") => base.real = true,
            Long("ceremony") => base.ceremony = true,
            Long("trace") => base.trace = true,
            Long("json") => json = true,
            _ => return Err(argument.unexpected()),
        }
    }
    let scenario = named("scenario", &name, &SCENARIOS)?;
    let has_log = !["adkg", "avcp", "handel", "room"].contains(&&*name);
    if !has_log && base.bug.is_some() {
        return Err(format!("--bug is for the log, which {name} does not run").into());
    }
    base.real |= !has_log && name != "handel";
    let sizes = sizes.unwrap_or_else(|| match &*name {
        "bft" | "twins" | "poll" => vec![4, 5, 7, 10],
        "room" => vec![4, 7, 10, 16],
        "churn" | "upgrade" | "roll" | "officials" | "sums" | "motion" | "meeting" => vec![4, 7],
        _ => vec![4, 7, 10],
    });
    let end = from
        .checked_add(seeds)
        .filter(|_| (1..=MAX_SEEDS).contains(&seeds))
        .ok_or("--seeds must be from 1 to 1000000")?;
    if !sizes.iter().all(|size| (4..=100).contains(size)) {
        return Err("--relays must be from 4 to 100".into());
    }
    let setups = sizes
        .iter()
        .flat_map(|&relays| (from..end).map(move |seed| Setup { relays, seed, ..base }))
        .collect();
    Ok(Options { name, scenario, setups, json })
}

/// The figures of each run, in the order of the setups.
fn run_all(scenario: Measured, setups: &[Setup]) -> Vec<(usize, Verdict<Figures>)> {
    let next = AtomicUsize::new(0);
    let take = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let setup = setups.get(index)?;
        if index > 0 && index.is_multiple_of(500) {
            eprintln!("{index} of {} runs", setups.len());
        }
        Some((index, scenario(*setup)))
    };
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> =
            (0..threads).map(|_| scope.spawn(|| std::iter::from_fn(take).collect::<Vec<_>>())).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results
}

fn main() -> ExitCode {
    let Options { name, scenario, setups, json } = match options() {
        Ok(options) => options,
        Err(error) => {
            eprintln!("sim: {error}\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    let (mut totals, mut failures) = (Figures::new(), Vec::<(Setup, Violation)>::new());
    for (index, result) in run_all(scenario, &setups) {
        match result {
            Ok(figures) => {
                figures.into_iter().for_each(|(name, count)| *totals.entry(name).or_default() += count)
            }
            Err(violation) => failures.push((setups[index], violation)),
        }
    }

    let modelled = (name == "room").then_some(room::MODELLED);
    let shown = failures.iter().take(FAILURES_SHOWN);
    let (runs, violations, forks) =
        (setups.len(), failures.len(), failures.iter().filter(|(_, v)| v.kind == "fork").count());
    if json {
        let failure = |(setup, violation): &(Setup, Violation)| json!({ "relays": setup.relays, "seed": setup.seed, "kind": violation.kind, "detail": violation.detail });
        let signatures = if setups[0].real { "real" } else { "modelled" };
        let failures: Vec<_> = shown.map(failure).collect();
        let mut report = json!({ "scenario": name, "runs": runs, "violations": violations, "forks": forks,
                                 "signatures": signatures, "failures": failures });
        totals.iter().for_each(|(name, total)| report[name] = json!(total));
        modelled.inspect(|parts| report["modelled"] = json!(parts));
        println!("{report}");
    } else {
        for (Setup { relays, seed, .. }, Violation { kind, detail }) in shown {
            println!("{kind} with --relays {relays} --from {seed} --seeds 1: {detail}");
        }
        let totals: Vec<_> = totals.iter().map(|(name, total)| format!("{name} {total}")).collect();
        println!("{name}: {runs} runs, {violations} violations (in sound runs: {})", totals.join(", "));
        modelled.inspect(|parts| println!("modelled: {parts}"));
    }
    ExitCode::from(u8::from(violations > 0))
}
