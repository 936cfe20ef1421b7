//! The id that ties a request to its line in the log.

use actix_web::http::header::{HeaderMap, HeaderName, HeaderValue};

use crate::http::response::hexadecimal;

pub(super) const HEADER: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST: usize = 128;

/// The id that the client or its proxy gave, if that is safe to repeat, or else a new one.
pub(super) fn of(request: &HeaderMap) -> HeaderValue {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(byte);
    match request.get(HEADER) {
        Some(id) if (1..=LONGEST).contains(&id.len()) && id.as_bytes().iter().all(is_plain) => id.clone(),
        _ => HeaderValue::from_bytes(&hexadecimal(fastrand::u64(..))).unwrap_or_else(|_| 0.into()),
    }
}
