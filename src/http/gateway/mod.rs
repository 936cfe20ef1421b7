//! What is done round every request: CORS, keys, rate limits, an id, metrics and a line in the log.
//!
//! It is one middleware and not a stack of them, as each layer would cost more than listing the moves.

mod access;
mod cors;
mod metrics;
mod rate;
mod request_id;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

pub use access::Access;
pub(super) use access::unauthorized;
use actix_web::Error;
use actix_web::dev::{Service, ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
pub(super) use metrics::Metrics;
pub use rate::RateLimit;
pub(super) use rate::too_many;

use super::endpoint::{Context, Routes};

/// One worker's gateway.
pub(super) struct Gateway {
    routes: Routes,
    context: Rc<Context>,
    access: Arc<Access>,
    metrics: Arc<Metrics>,
}

impl Gateway {
    pub(super) fn new(context: Context, access: Arc<Access>, metrics: Arc<Metrics>) -> Rc<Self> {
        Rc::new(Self { routes: Routes::all(), context: context.into(), access, metrics })
    }

    /// Answers a request for a `/v1` route, and leaves any other to `pages`.
    pub(super) fn handle<S>(
        self: Rc<Self>,
        request: ServiceRequest,
        pages: &S,
    ) -> impl Future<Output = Result<ServiceResponse, Error>> + use<S>
    where
        S: Service<ServiceRequest, Response = ServiceResponse, Error = Error>,
    {
        let (started, route) = (Instant::now(), self.routes.find(request.path()));
        let guarded = route.is_some() || request.match_info().as_str() == "/metrics";
        let early = cors::preflight(request.head(), &self.access.origins).or_else(|| {
            self.access.admit(request.head(), guarded).err().map(|problem| problem.into_response())
        });
        let work = match (early, route) {
            (Some(response), _) => Work::Done(request.into_response(response)),
            (None, Some(index)) => {
                let (request, body) = request.into_parts();
                Work::Route(self.routes.0[index].1(request, body, self.context.clone()))
            }
            (None, None) => Work::Page(pages.call(request)),
        };
        async move {
            let mut response = match work {
                Work::Done(response) => response,
                Work::Route(answer) => {
                    let (request, response) = answer.await;
                    ServiceResponse::new(request, response)
                }
                Work::Page(answer) => answer.await?,
            };
            self.finish(&mut response, route, started);
            Ok(response)
        }
    }

    fn finish(&self, response: &mut ServiceResponse, route: Option<usize>, started: Instant) {
        let (request, status, elapsed) = (response.request().clone(), response.status(), started.elapsed());
        let id = request_id::of(request.headers());
        self.metrics.record(route, response.response(), elapsed);
        macro_rules! log {
            ($level:ident) => {
                // The query is left out, as clients put all manner of things in it.
                tracing::$level!(
                    request_id = id.to_str().unwrap_or_default(),
                    method = request.method().as_str(),
                    path = request.path().get(..PATH_LOGGED).unwrap_or(request.path()),
                    status = status.as_u16(),
                    time_ms = elapsed.as_micros() as f64 / 1000.0,
                    "request"
                )
            };
        }
        if status == StatusCode::INTERNAL_SERVER_ERROR {
            log!(error)
        } else {
            log!(debug)
        }

        let headers = response.headers_mut();
        cors::permit(request.headers(), &self.access.origins, headers);
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
        headers.insert(request_id::HEADER, id);
    }
}

const PATH_LOGGED: usize = 80;

enum Work<R, P> {
    Done(ServiceResponse),
    Route(R),
    Page(P),
}
