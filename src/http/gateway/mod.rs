//! What is done round every request: CORS, keys, rate limits, an id, metrics and a line in the log.
//!
//! It is one service and not a stack of middleware, as each layer would cost more than listing the moves.

mod access;
mod cors;
mod metrics;
mod rate;
mod request_id;
mod unread;

use std::rc::Rc;
use std::sync::Arc;
use std::task::{self, Poll};
use std::time::Instant;

pub use access::Access;
pub(super) use access::unauthorized;
use actix_http::{Request, RequestHead};
use actix_web::dev::{Service, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
use actix_web::{Error, HttpResponse};
use futures_util::future::LocalBoxFuture;
pub(super) use metrics::Metrics;
pub use rate::RateLimit;
pub(super) use rate::too_many;

use self::unread::Held;
use super::endpoint::{Context, Routes};

const PATH_LOGGED: usize = 80;

/// One worker's gateway. It answers `/v1` itself, and leaves all else to `pages`, an actix app.
pub(super) struct Gateway<P>(Rc<Parts<P>>);

struct Parts<P> {
    routes: Routes,
    pages: P,
    context: Rc<Context>,
    access: Arc<Access>,
    metrics: Arc<Metrics>,
}

impl<P> Gateway<P> {
    pub(super) fn new(pages: P, context: Context, access: Arc<Access>, metrics: Arc<Metrics>) -> Self {
        Self(Rc::new(Parts { routes: Routes::all(), pages, context: context.into(), access, metrics }))
    }
}

impl<P: Service<Request, Response = ServiceResponse, Error = Error> + 'static> Service<Request>
    for Gateway<P>
{
    type Response = HttpResponse;
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<HttpResponse, Error>>;

    fn poll_ready(&self, _: &mut task::Context) -> Poll<Result<(), Error>> {
        Poll::Ready(Ok(()))
    }

    fn call(&self, mut request: Request) -> Self::Future {
        let parts = self.0.clone();
        Box::pin(async move {
            let held = Held::of(&mut request);
            let response = parts.respond(request).await?;
            Ok(match held {
                Some(held) => held.until_sent(response),
                None => response,
            })
        })
    }
}

impl<P: Service<Request, Response = ServiceResponse, Error = Error>> Parts<P> {
    async fn respond(&self, request: Request) -> Result<HttpResponse, Error> {
        let (started, route) = (Instant::now(), self.routes.find(request.path()));
        // The pages' router undoes escapes, so an escaped path may be `/metrics` too.
        let guarded = route.is_some() || request.path() == "/metrics" || request.path().contains('%');
        let early = cors::preflight(request.head(), &self.access.origins).or_else(|| {
            self.access.admit(request.head(), guarded).err().map(|problem| problem.into_response())
        });
        Ok(match (early, route) {
            (Some(response), _) => self.finish(request.head(), response, route, started),
            (None, Some(index)) => {
                let (request, response) = self.routes.0[index].1(request, self.context.clone()).await;
                self.finish(request.head(), response, route, started)
            }
            (None, None) => {
                let (request, response) = Box::pin(self.pages.call(request)).await?.into_parts();
                self.finish(request.head(), response, route, started)
            }
        })
    }

    fn finish(
        &self,
        request: &RequestHead,
        mut response: HttpResponse,
        route: Option<usize>,
        started: Instant,
    ) -> HttpResponse {
        let (id, status, elapsed) = (request_id::of(&request.headers), response.status(), started.elapsed());
        self.metrics.record(route, &response, elapsed);
        macro_rules! log {
            ($level:ident) => {
                // The query is left out, as clients put all manner of things in it.
                tracing::$level!(
                    request_id = id.to_str().unwrap_or_default(),
                    method = request.method.as_str(),
                    path = request.uri.path().get(..PATH_LOGGED).unwrap_or(request.uri.path()),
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
        cors::permit(&request.headers, &self.access.origins, headers);
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, const { HeaderValue::from_static("nosniff") });
        headers.insert(request_id::HEADER, id);
        response
    }
}
