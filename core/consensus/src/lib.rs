//! The relays' log and beacon. From a [`genesis`], the [`founding`] makes the network's keys; [`rondo_bft`]
//! then orders blocks, and the [`beacon`] gives each a round. What a block's body means is the ledger's affair.

pub mod beacon;
pub mod block;
pub mod charter;
pub mod context;
pub mod founding;
pub mod genesis;
pub mod rondo_bft;
pub mod roster;
pub mod safety;
pub mod tree;
