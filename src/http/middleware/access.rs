//! Who may call.

use actix_web::body::MessageBody;
use actix_web::dev::{RequestHead, ServiceRequest, ServiceResponse};
use actix_web::http::header;
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{Error, ResponseError};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::rate::RateLimit;
use crate::api::{Code, Problem};
use crate::http::mcp;
use crate::http::reply::{PRIVATE, PUBLIC};

/// Who may call, and how often.
#[derive(Default)]
pub struct Access {
    /// The origins whose pages may call, or `None` for all.
    pub origins: Option<Vec<String>>,
    /// With none, no key is asked for.
    pub keys: Vec<String>,
    /// With none, a client may ask as often as it likes.
    pub rate_limit: Option<RateLimit>,
}

/// Asks for a key, and counts the request against its client's rate. Probes and pages are free.
pub(in crate::http) async fn guard(
    access: Data<Access>,
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse<impl MessageBody>, Error> {
    // The path as the router sees it, with its escapes undone.
    let path = request.match_info().as_str();
    if (path.starts_with("/v1/") || path == "/metrics" || path.starts_with(mcp::PATH))
        && let Err(problem) = access.admit(request.head())
    {
        return Ok(request.into_response(problem.error_response()).map_into_right_body());
    }
    let mut response = next.call(request).await?;
    // A shared cache must not give the answer to somebody who has no key.
    if let Some(caching) = response.headers_mut().get_mut(header::CACHE_CONTROL)
        && *caching == PUBLIC
        && !access.keys.is_empty()
    {
        *caching = PRIVATE;
    }
    Ok(response.map_into_left_body())
}

impl Access {
    pub(in crate::http) fn is_restricted(&self) -> bool {
        !self.keys.is_empty() || self.rate_limit.is_some()
    }

    fn admit(&self, request: &RequestHead) -> Result<(), Problem> {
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
