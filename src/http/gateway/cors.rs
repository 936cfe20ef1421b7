//! Which pages may call the service.

use actix_web::HttpResponse;
use actix_web::dev::RequestHead;
use actix_web::http::Method;
use actix_web::http::header::{self, HeaderMap, HeaderValue};

use crate::chess::notation::text::quoted;
use crate::http::problem::{Code, Problem};

const ANY: HeaderValue = HeaderValue::from_static("*");
const EXPOSED: HeaderValue = HeaderValue::from_static("retry-after, etag, x-request-id");
const PREFLIGHT_CACHE_SECONDS: u32 = 24 * 60 * 60;

/// The origins that are allowed, or `None` for all.
pub(super) type Origins = Option<Vec<String>>;

fn allows(origins: &Origins, origin: &HeaderValue) -> bool {
    origins.as_ref().is_none_or(|origins| origins.iter().any(|allowed| origin == allowed))
}

/// The answer to a browser that asks leave to send a request, which it does without a key.
pub(super) fn preflight(request: &RequestHead, origins: &Origins) -> Option<HttpResponse> {
    if request.method != Method::OPTIONS
        || !request.headers.contains_key(header::ACCESS_CONTROL_REQUEST_METHOD)
    {
        return None;
    }
    let origin = request.headers.get(header::ORIGIN)?;
    if !allows(origins, origin) {
        let origin = quoted(&String::from_utf8_lossy(origin.as_bytes()));
        let detail = format!("Pages from {origin} may not call this server.");
        return Some(Problem::new(Code::InvalidParameter, detail).into_response());
    }
    let mut response = HttpResponse::Ok();
    if let Some(wanted) = request.headers.get(header::ACCESS_CONTROL_REQUEST_HEADERS) {
        response.insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, wanted.clone()));
    }
    response.insert_header((header::ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD, POST"));
    Some(response.insert_header((header::ACCESS_CONTROL_MAX_AGE, PREFLIGHT_CACHE_SECONDS)).finish())
}

/// An answer that a CDN has kept for one caller must do for the next, so the wildcard is sent even
/// to a request with no origin, and with a list every answer says that it varies.
pub(super) fn permit(request: &HeaderMap, origins: &Origins, response: &mut HeaderMap) {
    let origin = request.get(header::ORIGIN).filter(|origin| allows(origins, origin));
    if origins.is_none() {
        response.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, ANY);
    } else {
        response.append(header::VARY, HeaderValue::from_static("Origin"));
        origin.map(|origin| response.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin.clone()));
    }
    if origin.is_some() {
        response.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, EXPOSED);
    }
}
