//! Which pages may call the service.

use actix_cors::Cors;

const PREFLIGHT_CACHE_SECONDS: usize = 24 * 60 * 60;

/// Lets pages from `origins` call, or with `None` all pages.
pub(in crate::http) fn cors(origins: Option<Vec<String>>) -> Cors {
    let cors = Cors::default()
        .allowed_methods(["GET", "HEAD", "POST"])
        .allow_any_header()
        .expose_headers(["retry-after", "etag", "x-request-id", "autochess-warning"])
        .max_age(PREFLIGHT_CACHE_SECONDS);
    match origins {
        None => cors.allow_any_origin().send_wildcard().disable_vary_header(),
        Some(origins) => {
            cors.allowed_origin_fn(move |origin, _| origins.iter().any(|allowed| origin == allowed))
        }
    }
}
