//! Remembers the beacon's jobs and the checks of a handover's dealings. Each is a function of its bytes, and
//! recurs at every relay or in every run.

use std::{cell::RefCell, collections::BTreeMap};

use ostraka_crypto::{Digest, encoding::Format};
use ostraka_ledger::Verification;
use ostraka_relay::{Finding, Work};

const MOST: usize = 100_000;

pub fn recall(work: &Work, run: impl FnOnce() -> Finding) -> Finding {
    thread_local!(static KNOWN: RefCell<BTreeMap<Digest, Vec<u8>>> = RefCell::default());
    if !matches!(work, Work::Beacon(_) | Work::Verify(Verification::Subset(..) | Verification::Handover(..)))
    {
        return run();
    }
    KNOWN.with_borrow_mut(|known| {
        if known.len() >= MOST {
            known.clear();
        }
        Finding::from_bytes(known.entry(Digest::of("job", work)).or_insert_with(|| run().to_bytes())).unwrap()
    })
}
