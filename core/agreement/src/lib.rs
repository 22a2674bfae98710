//! What a fixed set of parties does with no leader and no log: generating a key ([`adkg`]), agreeing on
//! anonymous ballots ([`avcp`]) and gathering signatures ([`handel`]).

pub mod adkg;
pub mod avcp;
pub mod handel;
