//! Ties a record or minutes to the network that made them.

use ostraka_consensus::{block::Anchor, charter::Charter, genesis::Network};
use ostraka_crypto::NetworkId;

use crate::failure::{Check, Failure};

/// Returns the network, if it is the expected one and has sealed this block.
pub fn check_anchor(
    genesis: &[u8],
    charter: &Charter,
    anchor: &Anchor,
    expected: Option<NetworkId>,
) -> Result<Network, Failure> {
    let network = Network::from_genesis(genesis).map_err(|cause| Check::Network.fails(cause))?;
    let is_expected = expected.is_none_or(|id| id == network.id);
    Check::Network
        .require(is_expected, format_args!("the record is from another network, {}", network.id))?;
    Check::Keys
        .require(charter.is_of(&network), "too few of the founding relays signed the network's keys")?;
    Check::Seal
        .require(anchor.is_sealed(&network.id, &charter.keys.seal), "the network did not seal this block")?;
    Ok(network)
}
