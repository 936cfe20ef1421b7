//! The headers of every answer.

use actix_web::dev::ServiceResponse;
use actix_web::http::header::{ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue, X_CONTENT_TYPE_OPTIONS};

pub(in crate::http) fn with_headers<B>(
    mut response: ServiceResponse<B>,
    any_origin: bool,
) -> ServiceResponse<B> {
    let headers = response.headers_mut();
    headers.insert(X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
    // Even with no `Origin`, as an answer that a CDN has kept for one caller must do for the next.
    if any_origin {
        headers.insert(ACCESS_CONTROL_ALLOW_ORIGIN, const { HeaderValue::from_static("*") });
    }
    response
}
