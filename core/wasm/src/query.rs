//! How every query of the client crosses the boundary.

use ostraka_client::{AnswerError, Query, Source};
use ostraka_crypto::encoding::Format;
use ostraka_machine::Time;
use ostraka_wire::Response;

use crate::{
    boundary::{Code, Result},
    network::NetworkView,
};

pub fn accept(
    query: &mut impl Query,
    view: &mut NetworkView,
    relay: u16,
    now: f64,
    answer: &[u8],
) -> Result<()> {
    let response = Response::from_bytes(answer).map_err(|cause| match cause.is_newer() {
        true => AnswerError::Newer(cause).into(),
        false => Code::Malformed.because(cause),
    })?;
    Ok(query.accept(&mut view.0, Source { relay, now: Time(now as u64) }, response)?)
}

/// Exports the two methods of the [`Query`] in a wrapper's first field.
macro_rules! export_query {
    ($wrapper:ident) => {
        #[wasm_bindgen]
        impl $wrapper {
            /// What to ask a relay next, or nothing when done.
            pub fn request(&self) -> Option<Vec<u8>> {
                ostraka_client::Query::request(&self.0).map(|request| request.to_bytes())
            }

            /// Throws, and changes nothing, unless the answer passes every check.
            pub fn accept(
                &mut self,
                view: &mut NetworkView,
                relay: u16,
                now: f64,
                answer: &[u8],
            ) -> Result<()> {
                $crate::query::accept(&mut self.0, view, relay, now, answer)
            }
        }
    };
}

pub(crate) use export_query;
