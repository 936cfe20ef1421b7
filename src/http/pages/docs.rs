//! `/docs` and `/openapi.json`. Every link is relative, so both work behind a path prefix.

use std::sync::{Arc, LazyLock};

use actix_web::HttpResponse;
use actix_web::http::header::{CacheControl, CacheDirective, ContentType};
use actix_web::web::{Html, Redirect, ServiceConfig};

use crate::api::{Code, Problem};
use crate::http::openapi::openapi_json;
use crate::http::routing::get;

const ASSET_CACHE_SECONDS: u32 = 24 * 60 * 60;

static JSON: LazyLock<String> = LazyLock::new(openapi_json);

pub(in crate::http) fn configure(config: &mut ServiceConfig) {
    // Now, so that no request waits for it.
    let json = JSON.as_str();
    config
        .service(get("/docs/", async || {
            Redirect::to("../docs").using_status_code(actix_web::http::StatusCode::FOUND)
        }))
        .service(get("/docs", async || Html::new(include_str!("docs.html"))))
        .service(get("/openapi.json", move || async move {
            HttpResponse::Ok().content_type(ContentType::json()).body(json)
        }));
    for file in ["swagger-ui.css", "swagger-ui-bundle.js"] {
        config.service(get(&format!("/docs/{file}"), move || swagger_asset(file)));
    }
}

async fn swagger_asset(file: &'static str) -> Result<HttpResponse, Problem> {
    let Ok(Some(asset)) = utoipa_swagger_ui::serve(file, Arc::default()) else {
        return Err(Problem::new(Code::NotFound, format!("This build of Swagger UI has no {file}.")));
    };
    Ok(HttpResponse::Ok()
        .content_type(asset.content_type)
        .insert_header(CacheControl(vec![CacheDirective::MaxAge(ASSET_CACHE_SECONDS)]))
        .body(asset.bytes))
}
