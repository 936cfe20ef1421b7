//! `/healthz`.

use actix_web::HttpResponse;
use actix_web::http::header::{CacheControl, CacheDirective};
use actix_web::web::{Data, ServiceConfig};
use serde::Serialize;
use utoipa::ToSchema;

use super::endpoint::page;
use crate::service::{Load, Service};

/// The service is up, and this busy.
#[derive(Serialize, ToSchema)]
pub(super) struct Health {
    /// Always `ok`.
    status: &'static str,
    /// The version of Autochess.
    version: &'static str,
    /// How many search threads there are.
    threads: usize,
    /// How many of them are at work.
    working: usize,
    /// How many searches and perfts wait for one.
    queued: usize,
}

impl From<Load> for Health {
    fn from(Load { threads, working, queued }: Load) -> Self {
        Self { status: "ok", version: env!("CARGO_PKG_VERSION"), threads, working, queued }
    }
}

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(page("/healthz", health));
}

async fn health(service: Data<Service>) -> HttpResponse {
    HttpResponse::Ok()
        .insert_header(CacheControl(vec![CacheDirective::NoStore]))
        .json(Health::from(service.load()))
}
