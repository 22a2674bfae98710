//! A store in memory, which outlives the machine that uses it.

use std::{cell::RefCell, collections::BTreeMap};

use ostraka_protocol::store::{Key, Store, Write};

#[derive(Default)]
pub struct Disk(RefCell<BTreeMap<Key, Vec<u8>>>);

impl Disk {
    pub fn apply(&self, write: Write) {
        let mut records = self.0.borrow_mut();
        match write {
            Write::Put(key, record) => drop(records.insert(key, record)),
            Write::Clear(from, to) => records.extract_if(from..to, |_, _| true).for_each(drop),
        }
    }
}

impl Store for Disk {
    fn get(&self, key: &Key) -> Option<Vec<u8>> {
        self.0.borrow().get(key).cloned()
    }

    fn scan(&self, from: &Key, to: &Key, limit: u32) -> Vec<(Key, Vec<u8>)> {
        let records = self.0.borrow();
        let range = records.range(from..).take_while(|(key, _)| *key < to).take(limit as usize);
        range.map(|(key, record)| (key.clone(), record.clone())).collect()
    }
}
