//! Finding a route: the list at `/v1`, and the nearest to a path that does not exist.

use actix_web::web::{self, Json, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse};
use serde::Serialize;

use crate::api::{Code, Problem, nearest};
use crate::chess::notation::text::quoted;
use crate::http::openapi::OPENAPI;
use crate::http::routing::get;

#[derive(Serialize)]
struct Index {
    routes: Vec<Route>,
    docs: &'static str,
    openapi: &'static str,
}

#[derive(Serialize)]
struct Route {
    path: &'static str,
    methods: &'static [&'static str],
    summary: Option<&'static str>,
}

/// For the scope `/v1`.
pub(in crate::http) fn configure(config: &mut ServiceConfig) {
    config.service(get("", index)).service(get("/", index)).default_service(web::to(not_found));
}

pub(in crate::http) fn api_paths() -> impl Iterator<Item = &'static str> {
    routes().map(|route| route.path)
}

fn routes() -> impl Iterator<Item = Route> {
    OPENAPI.paths.paths.iter().filter_map(|(path, item)| {
        let methods: &[_] = if item.get.is_some() { &["GET", "POST"] } else { &["POST"] };
        Some(Route { path, methods, summary: item.post.as_ref()?.summary.as_deref() })
    })
}

async fn index() -> Json<Index> {
    Json(Index { routes: routes().collect(), docs: "/docs", openapi: "/openapi.json" })
}

pub(in crate::http) async fn not_found(request: HttpRequest) -> Result<HttpResponse, Problem> {
    let hint = meant(request.path()).map(|path| format!(" Did you mean {path}?")).unwrap_or_default();
    let detail =
        format!("There is nothing at {}.{hint} The routes are listed at /v1.", quoted(request.path()));
    Err(Problem::new(Code::NotFound, detail))
}

/// Paths are compared by their last parts, since a wrong or missing prefix is the usual slip.
fn meant(typed: &str) -> Option<&'static str> {
    fn last_part(path: &str) -> &str {
        path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
    }
    let paths = || OPENAPI.paths.paths.keys().map(String::as_str).chain(["/docs", "/openapi.json"]);
    let name = nearest(&last_part(typed).to_lowercase(), paths().map(last_part))?;
    paths().find(|&path| last_part(path) == name && path != typed)
}
