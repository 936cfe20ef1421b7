//! `/`, the board page, and its files under `/web`. Its links are relative, so it works behind a path prefix.

use actix_web::http::header;
use actix_web::web::ServiceConfig;
use actix_web::{HttpRequest, HttpResponse};
use rust_embed::Embed;

use crate::api::{Code, Problem};
use crate::http::reply::{entity_tag, is_unchanged};
use crate::http::routing::get;

/// Only this server's files run or load, and nothing inline.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

/// A release build embeds the folder. A debug build reads it, so an edit shows at the next reload.
#[derive(Embed)]
#[folder = "web"]
struct Files;

pub(in crate::http) fn configure(config: &mut ServiceConfig) {
    for name in Files::iter() {
        let path = if name == "index.html" { "/".into() } else { format!("/web/{name}") };
        config.service(get(&path, move |request: HttpRequest| std::future::ready(file(&request, &name))));
    }
}

fn file(request: &HttpRequest, name: &str) -> Result<HttpResponse, Problem> {
    let file = Files::get(name).ok_or_else(|| Problem::new(Code::NotFound, format!("{name} is gone.")))?;
    let tag = entity_tag(&file.metadata.sha256_hash());
    let unchanged = is_unchanged(request, &tag);
    let mut response = if unchanged { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    response
        .insert_header((header::ETAG, tag))
        // Browsers ask each time, so an upgrade never leaves them with files of two versions.
        .insert_header((header::CACHE_CONTROL, "no-cache"))
        .insert_header((header::CONTENT_SECURITY_POLICY, POLICY));
    Ok(if unchanged { response.finish() } else { response.content_type(media_type(name)).body(file.data) })
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    }
}
