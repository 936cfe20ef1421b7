//! `/healthz`, `/readyz` and `/metrics`.

use actix_web::http::header;
use actix_web::web::{Data, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder};
use serde::Serialize;
use utoipa::{OpenApi, ToSchema};

use super::api::Api;
use super::middleware::Metrics;
use super::reply::{NO_STORE, negotiate};
use super::routing::get;
use super::shutdown::Shutdown;
use crate::api::Problem;
use crate::service::{Lane, Refusal};

#[derive(OpenApi)]
#[openapi(paths(health, readiness, metrics))]
pub(super) struct Description;

pub(super) fn configure(config: &mut ServiceConfig, with_metrics: bool) {
    config.service(get("/healthz", health)).service(get("/readyz", readiness));
    if with_metrics {
        config.service(get("/metrics", metrics));
    }
}

/// The service is up, and this busy.
#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    #[schema(examples("ok"))]
    status: &'static str,
    /// The version of Autochess.
    version: &'static str,
    /// How many search threads can run at once.
    threads: usize,
    /// How many jobs have begun.
    working: usize,
    /// How many jobs wait for a thread.
    queued: usize,
}

/// Check that the service is up
///
/// Answers at once, however busy the search threads are.
#[utoipa::path(
    get, path = "/healthz", operation_id = "get_health", tag = "service",
    responses((status = OK, description = "It is up.", body = Health)),
)]
async fn health(api: Data<Api>) -> HttpResponse {
    let loads = Lane::ALL.map(|lane| api.service.load(lane));
    unstored().json(Health {
        status: "ok",
        version: env!("CARGO_PKG_VERSION"),
        threads: api.service.threads(),
        working: loads.iter().map(|load| load.working).sum(),
        queued: loads.iter().map(|load| load.queued).sum(),
    })
}

/// Check that the service wants requests
///
/// The same as `/healthz`, but 503 once the server has been told to stop. A full queue does not count,
/// as taking busy replicas out would only bury the others.
#[utoipa::path(
    get, path = "/readyz", operation_id = "get_readiness", tag = "service",
    responses((status = OK, description = "It is up.", body = Health)),
)]
async fn readiness(api: Data<Api>, shutdown: Data<Shutdown>) -> Result<HttpResponse, Problem> {
    if shutdown.has_begun() { Err(Refusal::ShuttingDown.into()) } else { Ok(health(api).await) }
}

/// Read the Prometheus metrics
///
/// Not on this port if the server was started with `--metrics-listen`.
#[utoipa::path(
    get, path = "/metrics", operation_id = "get_metrics", tag = "service",
    responses((
        status = OK, description = "The metrics, in the format that `Accept` prefers, or with no `Accept` as OpenMetrics.", content(
            (String = "text/plain", example = "autochess_cache_hits_total 12\n"),
            (String = "application/openmetrics-text", example = "autochess_cache_hits_total 12\n# EOF\n"),
        ),
    )),
)]
async fn metrics(request: HttpRequest, metrics: Data<Metrics>) -> HttpResponse {
    let offers = [(false, "text/plain"), (true, "application/openmetrics-text")];
    let (media_type, text) = match negotiate(&request, &offers) {
        Some(false) => ("text/plain; version=0.0.4; charset=utf-8", metrics.prometheus_text()),
        _ => ("application/openmetrics-text; version=1.0.0; charset=utf-8", metrics.text()),
    };
    unstored().content_type(media_type).body(text)
}

fn unstored() -> HttpResponseBuilder {
    let mut response = HttpResponse::Ok();
    response.insert_header((header::CACHE_CONTROL, NO_STORE));
    response
}
