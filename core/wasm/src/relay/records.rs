//! The relay's database, as the machine reads it.

use js_sys::{Array, Uint8Array};
use ostraka_ledger::{Leaf, handover::Succession, state_record};
use ostraka_machine::store::{Key, Store, Table};
use wasm_bindgen::prelude::*;

use super::effects::stopped;
use crate::{
    boundary::{Result, bytes},
    network::NetworkView,
};

#[wasm_bindgen(typescript_custom_section)]
const DECLARATIONS: &str = "
/** An ordered map that shows every write of earlier steps. */
export interface Records {
    get(key: Uint8Array): Uint8Array | undefined;
    scan(from: Uint8Array, to: Uint8Array, limit: number): [Uint8Array, Uint8Array][];
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Records")]
    pub type Records;

    #[wasm_bindgen(method, js_name = get)]
    fn get_record(this: &Records, key: &[u8]) -> Option<Vec<u8>>;

    #[wasm_bindgen(method, js_name = scan)]
    fn scan_records(this: &Records, from: &[u8], to: &[u8], limit: u32) -> Vec<Array>;
}

impl Store for Records {
    fn get(&self, key: &Key) -> Option<Vec<u8>> {
        self.get_record(&key.0)
    }

    fn scan(&self, from: &Key, to: &Key, limit: u32) -> Vec<(Key, Vec<u8>)> {
        let column = |row: &Array, index| row.get(index).unchecked_into::<Uint8Array>().to_vec();
        self.scan_records(&from.0, &to.0, limit)
            .iter()
            .map(|row| (Key(column(row, 0)), column(row, 1)))
            .collect()
    }
}

/// The number that the stored state, or else the genesis, gives the relay with this transport key.
#[wasm_bindgen(js_name = storedNumber)]
pub fn stored_number(view: &NetworkView, records: Records, transport: &str) -> Result<Option<u16>> {
    let stored = records.get(&Leaf::Succession.key()).map(|record| state_record(&record));
    let stored = stored.transpose().map_err(stopped)?;
    let succession = stored.unwrap_or_else(|| Succession::new(&view.0.network().founders.committee));
    Ok(succession.number_of(&bytes("the transport key", transport)?))
}

/// The first bytes of the records that a backup leaves out. An old mix key would open recorded packets,
/// and with old replay tags it would take a packet twice. A transport key would open a handover's dealings,
/// and a beacon's seed would give a dealer's secrets for the coming epoch.
#[wasm_bindgen(js_name = fleetingTables)]
pub fn fleeting_tables() -> Vec<u8> {
    [Table::MixSecret, Table::ReplayTag, Table::Inbox, Table::BeaconSeed].map(|table| table as u8).into()
}
