//! `/docs` and `/openapi.json`. Every link is relative, so both work behind a proxy's path prefix.

use std::sync::{Arc, LazyLock};

use actix_web::HttpResponse;
use actix_web::http::header::{self, CacheControl, CacheDirective, ContentType};
use actix_web::web::ServiceConfig;

use super::endpoint::page;
use super::openapi_json;
use super::problem::{Code, Problem};

const ASSET_CACHE_SECONDS: u32 = 24 * 60 * 60;

pub(super) fn register(config: &mut ServiceConfig) {
    config
        .service(page("/docs/", || redirect("../docs")))
        .service(page("/docs", swagger_page))
        .service(page("/openapi.json", specification));
    for file in ["swagger-ui.css", "swagger-ui-bundle.js"] {
        config.service(page(&format!("/docs/{file}"), move || swagger_asset(file)));
    }
}

pub(super) async fn redirect(location: &'static str) -> HttpResponse {
    HttpResponse::Found().insert_header((header::LOCATION, location)).finish()
}

async fn swagger_page() -> HttpResponse {
    HttpResponse::Ok().content_type(ContentType::html()).body(include_str!("docs.html"))
}

async fn specification() -> HttpResponse {
    static JSON: LazyLock<String> = LazyLock::new(openapi_json);
    HttpResponse::Ok().content_type(ContentType::json()).body(JSON.as_str())
}

async fn swagger_asset(file: &'static str) -> HttpResponse {
    let Ok(Some(asset)) = utoipa_swagger_ui::serve(file, Arc::default()) else {
        return Problem::new(Code::NotFound, format!("This build of Swagger UI has no {file}."))
            .into_response();
    };
    HttpResponse::Ok()
        .content_type(asset.content_type)
        .insert_header(CacheControl(vec![CacheDirective::MaxAge(ASSET_CACHE_SECONDS)]))
        .body(asset.bytes)
}
