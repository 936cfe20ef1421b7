//! Who may call.

use actix_web::dev::RequestHead;
use actix_web::http::header;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::RateLimit;
use super::cors::Origins;
use crate::http::problem::{Code, Problem};

#[derive(Default)]
pub struct Access {
    /// The origins whose pages may call, or `None` for all.
    pub origins: Origins,
    /// With none, no key is asked for.
    pub keys: Vec<String>,
    pub rate_limit: Option<RateLimit>,
}

impl Access {
    /// Only what is `guarded` needs a key or counts against the rate: probes and pages are free.
    pub(super) fn admit(&self, request: &RequestHead, guarded: bool) -> Result<(), Problem> {
        if !guarded {
            return Ok(());
        }
        let key = self.key_shown(request);
        // Before the key is judged, so that guessing is limited too.
        self.rate_limit.as_ref().map_or(Ok(()), |limit| limit.count(request, key))?;
        if key.is_none() && !self.keys.is_empty() {
            return Err(unauthorized());
        }
        Ok(())
    }

    /// Which of the keys the request has. Every key is compared in full, so the time taken tells
    /// nothing of their contents.
    fn key_shown(&self, request: &RequestHead) -> Option<u32> {
        self.keys.first()?;
        let (scheme, shown) = request.headers.get(header::AUTHORIZATION)?.as_bytes().split_at_checked(7)?;
        let (mut found, mut index) = (Choice::from(0), 0);
        for (key, candidate) in self.keys.iter().zip(0u32..) {
            let matches = key.as_bytes().ct_eq(shown.trim_ascii());
            index.conditional_assign(&candidate, matches);
            found |= matches;
        }
        (scheme.eq_ignore_ascii_case(b"bearer ") && found.into()).then_some(index)
    }
}

pub(in crate::http) fn unauthorized() -> Problem {
    Problem::new(
        Code::Unauthorized,
        "This server needs a valid API key, sent as 'Authorization: Bearer KEY'.",
    )
}
