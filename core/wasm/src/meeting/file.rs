//! Saving a meeting's log, and checking one that was saved.

use ostraka_audit::meeting::{MAGIC, MeetingFile, Verified};
use ostraka_client as client;
use ostraka_crypto::encoding::Format;
use ostraka_ledger::meeting::private::Disclosure;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{following::MeetingFollower, status::MeetingStatus};
use crate::{
    boundary::{Code, Result, bytes, digest, export, import, secret_key},
    network::NetworkView,
    query::export_query,
    room::unread,
};

/// What the chair's device adds.
#[derive(Deserialize, Tsify)]
pub struct Disclosing {
    secret: String,
    /// Each after its member's key.
    names: Vec<(String, String)>,
}

/// Of the meeting as the follower last read it.
#[wasm_bindgen]
pub struct MeetingFileFetch(client::MeetingFileFetch);
export_query!(MeetingFileFetch);

#[wasm_bindgen]
impl MeetingFileFetch {
    #[wasm_bindgen(constructor)]
    pub fn new(
        view: &NetworkView,
        follower: &MeetingFollower,
        disclosing: Option<Ts<Disclosing>>,
    ) -> Result<Self> {
        let (network, terms) = (&view.0.network().id, &follower.log()?.proceedings().terms);
        let disclose = |disclosing: Ts<Disclosing>| -> Result<_> {
            let Disclosing { secret, names } = import(&disclosing)?;
            let names = names.into_iter().map(|(key, name)| Ok((bytes("a member's key", &key)?, name)));
            Ok(Disclosure::new(network, terms, &secret_key(network, &secret)?, names.collect::<Result<_>>()?))
        };
        follower.0.file(&view.0, disclosing.map(disclose).transpose()?).map(Self).ok_or_else(unread)
    }

    pub fn file(&self) -> Result<Vec<u8>> {
        Ok(self.0.found().ok_or_else(unread)?.to_file())
    }
}

/// What a meeting's log proves.
#[derive(Serialize, Tsify)]
pub struct CheckedMeetingLog {
    network: String,
    /// It is complete up to this time.
    time: u64,
    meeting: MeetingStatus,
    /// The ids of the polls that were cancelled.
    withdrawn: Vec<String>,
    /// In the order of the meeting's members, if the chair has added them. One that the chair lacked is empty.
    #[tsify(optional)]
    names: Option<Vec<String>>,
}

/// Whether a file that starts with these 16 bytes or more is meant as a meeting's log.
#[wasm_bindgen(js_name = isMeetingLog)]
pub fn is_meeting_log(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// Throws `false-record` with a message of the form "step: cause".
#[wasm_bindgen(js_name = checkMeetingLog)]
pub fn check_meeting_log(file: &[u8], network: Option<String>) -> Result<Ts<CheckedMeetingLog>> {
    let expected = network.map(|id| digest("the network id", &id)).transpose()?;
    let Verified { log, header, rounds, withdrawn, disclosure } =
        MeetingFile::verify(file, expected).map_err(|failure| Code::FalseRecord.because(failure))?;
    let names = disclosure.as_ref().map(|disclosure| {
        let mut names = vec![String::new(); log.attendance().members().len()];
        for (key, name) in &disclosure.names {
            if let Some(place) = log.attendance().number(key).and_then(|number| names.get_mut(number)) {
                place.clone_from(name);
            }
        }
        names
    });
    export(&CheckedMeetingLog {
        network: log.network().id.to_string(),
        time: header.time.0,
        meeting: MeetingStatus::new(&log, &rounds, disclosure.as_ref().map(|it| &it.key)),
        withdrawn: withdrawn.iter().map(ToString::to_string).collect(),
        names,
    })
}
