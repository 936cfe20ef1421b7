//! A request's id, its metrics and its line in the log.

use std::ops::Range;
use std::time::Instant;

use actix_cors::CorsError;
use actix_web::body::EitherBody;
use actix_web::dev::{Service, ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::{HeaderMap, HeaderName, HeaderValue};
use actix_web::web::Data;
use actix_web::{Error, ResponseError};
use futures_util::TryFutureExt;

use super::metrics::Metrics;
use crate::api::{Code, Problem};

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const LONGEST_ID: usize = 128;
/// Sixteen digits.
const NEW_IDS: Range<u64> = 10u64.pow(15)..10u64.pow(16);
const PATH_LOGGED: usize = 80;

pub(in crate::http) fn observe<
    S: Service<ServiceRequest, Response = ServiceResponse<B>, Error = Error>,
    B,
>(
    request: ServiceRequest,
    next: &S,
) -> impl Future<Output = Result<ServiceResponse<EitherBody<B>>, Error>> + use<S, B> {
    let started = Instant::now();
    next.call(request).map_ok(move |response| record(response, started))
}

fn record<B>(response: ServiceResponse<B>, started: Instant) -> ServiceResponse<EitherBody<B>> {
    // The CORS library's refusals are the only ones that are not yet problems.
    let mut response = match response.response().error().and_then(Error::as_error::<CorsError>) {
        Some(error) => {
            let problem = Problem::new(Code::InvalidParameter, format!("The page may not call: {error}."));
            response.into_response(problem.error_response()).map_into_right_body()
        }
        None => response.map_into_left_body(),
    };

    let (request, elapsed) = (response.request(), started.elapsed());
    if let Some(metrics) = request.app_data::<Data<Metrics>>() {
        metrics.record(request.path(), response.response(), elapsed);
    }
    let id = request_id(request.headers());
    macro_rules! log {
        ($level:ident) => {
            // The query is left out, as clients put all manner of things in it.
            tracing::$level!(
                request_id = id.to_str().unwrap_or_default(),
                method = request.method().as_str(),
                path = request.path().get(..PATH_LOGGED).unwrap_or(request.path()),
                status = response.status().as_u16(),
                time_ms = elapsed.as_micros() as f64 / 1000.0,
                "request"
            )
        };
    }
    if response.status() == StatusCode::INTERNAL_SERVER_ERROR {
        log!(error)
    } else {
        log!(debug)
    }
    response.headers_mut().insert(REQUEST_ID, id);
    response
}

/// The id that the client or its proxy gave, if that is safe to repeat, or else a new one.
fn request_id(request: &HeaderMap) -> HeaderValue {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(byte);
    match request.get(REQUEST_ID) {
        Some(id) if (1..=LONGEST_ID).contains(&id.len()) && id.as_bytes().iter().all(is_plain) => id.clone(),
        _ => fastrand::u64(NEW_IDS).into(),
    }
}
