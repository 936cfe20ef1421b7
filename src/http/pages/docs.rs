//! `/docs` and `/openapi.json`. Every link is relative, so both work behind a path prefix.

use std::io::Read;
use std::sync::{LazyLock, OnceLock};

use actix_web::HttpResponse;
use actix_web::http::header::{CacheControl, CacheDirective, ContentType};
use actix_web::web::{Html, Redirect, ServiceConfig};
use flate2::bufread::DeflateDecoder;
use rawzip::ZipArchive;
use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;

use crate::api::{Code, Problem};
use crate::http::openapi::openapi_json;
use crate::http::routing::get;

const ASSET_CACHE_SECONDS: u32 = 24 * 60 * 60;

static JSON: LazyLock<String> = LazyLock::new(openapi_json);
static SWAGGER_UI: [Asset; 2] = [
    Asset { file: "swagger-ui.css", media_type: "text/css", bytes: OnceLock::new() },
    Asset { file: "swagger-ui-bundle.js", media_type: "text/javascript", bytes: OnceLock::new() },
];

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
    for asset in &SWAGGER_UI {
        config.service(get(&format!("/docs/{}", asset.file), move || async move { asset.response() }));
    }
}

/// A file of Swagger UI, which is unpacked when it is first asked for.
struct Asset {
    file: &'static str,
    media_type: &'static str,
    bytes: OnceLock<Option<Vec<u8>>>,
}

impl Asset {
    fn response(&'static self) -> Result<HttpResponse, Problem> {
        let missing =
            || Problem::new(Code::NotFound, format!("This build of Swagger UI has no {}.", self.file));
        let bytes = self.bytes.get_or_init(|| self.unpack()).as_deref().ok_or_else(missing)?;
        Ok(HttpResponse::Ok()
            .content_type(self.media_type)
            .insert_header(CacheControl(vec![CacheDirective::MaxAge(ASSET_CACHE_SECONDS)]))
            .body(bytes))
    }

    fn unpack(&self) -> Option<Vec<u8>> {
        let archive = ZipArchive::from_slice(SWAGGER_UI_VENDORED).ok()?;
        let path = format!("/dist/{}", self.file);
        let entry = archive
            .entries()
            .flatten()
            .find(|entry| entry.file_path().as_ref().ends_with(path.as_bytes()))?;
        let mut bytes = Vec::new();
        DeflateDecoder::new(archive.get_entry(entry.wayfinder()).ok()?.data())
            .read_to_end(&mut bytes)
            .ok()?;
        Some(bytes)
    }
}
