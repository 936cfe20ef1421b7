//! `/healthz`, `/readyz` and `/metrics`.

use actix_web::http::header::{CacheControl, CacheDirective};
use actix_web::web::{Data, ServiceConfig};
use actix_web::{HttpResponse, HttpResponseBuilder};
use serde::Serialize;
use utoipa::ToSchema;

use super::endpoint::page;
use super::gateway::Metrics;
use super::problem::Problem;
use super::shutdown::Shutdown;
use crate::service::{Lane, Refusal, Service};

pub(super) const METRICS_MEDIA_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// The service is up, and this busy.
#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    /// Always `ok`.
    status: &'static str,
    /// The version of Autochess.
    version: &'static str,
    /// How many search threads each of the four lanes has.
    threads: usize,
    /// How many threads are at work, in all lanes.
    working: usize,
    /// How many jobs wait for one.
    queued: usize,
}

impl Health {
    pub(super) fn new(threads: usize, working: usize, queued: usize) -> Self {
        Self { status: "ok", version: env!("CARGO_PKG_VERSION"), threads, working, queued }
    }
}

pub(super) fn register_probes(config: &mut ServiceConfig) {
    config.service(page("/healthz", health)).service(page("/readyz", readiness));
}

pub(super) fn register_metrics(config: &mut ServiceConfig) {
    config.service(page("/metrics", async |metrics: Data<Metrics>| {
        unstored().content_type(METRICS_MEDIA_TYPE).body(metrics.text())
    }));
}

async fn health(service: Data<Service>) -> HttpResponse {
    let loads = Lane::ALL.map(|lane| service.load(lane));
    let (working, queued) =
        (loads.iter().map(|load| load.working).sum(), loads.iter().map(|load| load.queued).sum());
    unstored().json(Health::new(service.threads(), working, queued))
}

/// A full queue does not count: taking busy replicas out would only bury the others.
async fn readiness(service: Data<Service>, shutdown: Data<Shutdown>) -> HttpResponse {
    if shutdown.has_begun() {
        Problem::from(Refusal::ShuttingDown).into_response()
    } else {
        health(service).await
    }
}

fn unstored() -> HttpResponseBuilder {
    let mut response = HttpResponse::Ok();
    response.insert_header(CacheControl(vec![CacheDirective::NoStore]));
    response
}
