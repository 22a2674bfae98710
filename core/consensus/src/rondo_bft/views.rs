//! Brings honest replicas into one view: figure 15, lines 1 to 4, with the wishes of Bravo,
//! Chockler and Gotsman, "Making Byzantine Consensus Live".
//!
//! A replica that complains only wishes for the next view, and keeps voting. It joins the wish of
//! t + 1 and enters the view that a quorum wishes for, so t alone can neither force a change of
//! leader nor strand an honest replica in a view of its own.

use std::collections::BTreeMap;

use ostraka_machine::{RelayId, Signers, View};

/// The highest view that each replica has wished for.
#[derive(Default)]
pub struct Wishes(BTreeMap<RelayId, View>);

impl Wishes {
    pub fn of(&self, replica: RelayId) -> View {
        self.0.get(&replica).copied().unwrap_or(View(0))
    }

    /// Returns whether the wish is higher than that replica's last.
    pub fn raise(&mut self, replica: RelayId, view: View) -> bool {
        let rises = view > self.of(replica);
        if rises {
            self.0.insert(replica, view);
        }
        rises
    }

    /// The highest view that enough replicas wish to reach.
    pub fn shared(&self, enough: impl Fn(&Signers) -> bool) -> View {
        let wishing =
            |view: &View| self.0.iter().filter(|(_, wish)| *wish >= view).map(|(id, _)| *id).collect();
        self.0.values().copied().filter(|view| enough(&wishing(view))).max().unwrap_or(View(0))
    }
}
