//! `/`, the board page, and its files under `/web`. Its links are relative, so a proxy may add a path prefix.

use std::future::ready;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use actix_web::http::header::{self, ETag, EntityTag, IfNoneMatch};
use actix_web::web::ServiceConfig;
use actix_web::{HttpMessage, HttpRequest, HttpResponse};

use super::endpoint::page;

/// Only this server's files run or load, and nothing inline.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

/// Pairs each name with the text of that file in `web/`.
macro_rules! embedded {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = embedded![
    "index.html",
    "css/base.css",
    "css/board.css",
    "css/dialogs.css",
    "css/insight.css",
    "css/layout.css",
    "css/panel.css",
    "favicon.svg",
    "icons.svg",
    "js/api.js",
    "js/board/board.js",
    "js/board/geometry.js",
    "js/board/keyboard.js",
    "js/board/marks.js",
    "js/board/men.js",
    "js/board/piece-set.js",
    "js/board/pointer.js",
    "js/board/promotion.js",
    "js/board/selection.js",
    "js/board/squares.js",
    "js/browsing.js",
    "js/dialogs/dialog.js",
    "js/dialogs/key.js",
    "js/dialogs/load.js",
    "js/dialogs/new-game.js",
    "js/dialogs/share.js",
    "js/dom.js",
    "js/engine.js",
    "js/game.js",
    "js/main.js",
    "js/moving.js",
    "js/notation.js",
    "js/panels/analysis.js",
    "js/panels/curl.js",
    "js/panels/evaluation.js",
    "js/panels/graph.js",
    "js/panels/moves.js",
    "js/panels/navigation.js",
    "js/panels/play.js",
    "js/panels/players.js",
    "js/panels/report.js",
    "js/panels/status.js",
    "js/panels/theme.js",
    "js/review.js",
    "js/saved.js",
    "js/shown.js",
    "js/state.js",
    "js/streams.js",
    "js/tasks.js",
    "js/types.js",
    "pieces.svg",
];

pub(super) fn register(config: &mut ServiceConfig) {
    for &(name, text) in FILES {
        let path = if name == "index.html" { "/".into() } else { format!("/web/{name}") };
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(text);
        let tag = EntityTag::new_strong(format!("{hash:016x}"));
        config.service(page(&path, move |request: HttpRequest| ready(respond(&request, name, text, &tag))));
    }
}

fn respond(request: &HttpRequest, name: &str, text: &'static str, tag: &EntityTag) -> HttpResponse {
    let is_unchanged = match request.get_header() {
        // A proxy that compresses the file makes its tag weak.
        Some(IfNoneMatch::Items(held)) => held.iter().any(|held| held.weak_eq(tag)),
        Some(IfNoneMatch::Any) => true,
        None => false,
    };
    let mut response = if is_unchanged { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    response
        .insert_header(ETag(tag.clone()))
        // Browsers ask each time, so an upgrade never leaves them with files of two versions.
        .insert_header((header::CACHE_CONTROL, "no-cache"))
        .insert_header((header::CONTENT_SECURITY_POLICY, POLICY));
    if is_unchanged { response.finish() } else { response.content_type(media_type(name)).body(text) }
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

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};

    use actix_web::App;
    use actix_web::dev::ServiceResponse;
    use actix_web::rt::System;
    use actix_web::test::{TestRequest, call_service, init_service};

    use super::*;

    fn get(path: &str, held: Option<&str>) -> ServiceResponse {
        let mut request = TestRequest::get().uri(path);
        if let Some(held) = held {
            request = request.insert_header((header::IF_NONE_MATCH, held));
        }
        System::new().block_on(async {
            call_service(&init_service(App::new().configure(register)).await, request.to_request()).await
        })
    }

    fn header_of<'a>(response: &'a ServiceResponse, name: &str) -> &'a str {
        response.headers().get(name).unwrap().to_str().unwrap()
    }

    fn files_under(path: PathBuf) -> Vec<PathBuf> {
        let Ok(entries) = fs::read_dir(&path) else { return vec![path] };
        let visible = entries.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        visible.flat_map(|entry| files_under(entry.path())).collect()
    }

    #[test]
    fn every_file_of_the_page_is_embedded() {
        let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
        let mut embedded: Vec<_> = FILES.iter().map(|(name, _)| web.join(name)).collect();
        let mut on_disk = files_under(web);
        embedded.sort();
        on_disk.sort();
        assert_eq!(embedded, on_disk);
    }

    #[test]
    fn files_have_their_types_and_the_policy() {
        for (path, kind) in [
            ("/", "text/html"),
            ("/web/js/main.js", "text/javascript"),
            ("/web/css/base.css", "text/css"),
            ("/web/favicon.svg", "image/svg+xml"),
        ] {
            let response = get(path, None);
            assert!(header_of(&response, "content-type").starts_with(kind), "{path}");
            assert!(header_of(&response, "content-security-policy").starts_with("default-src 'none'"));
        }
    }

    #[test]
    fn only_a_file_that_the_browser_holds_is_not_sent_again() {
        let first = get("/", None);
        let tag = header_of(&first, "etag");
        assert_eq!(get("/", Some(tag)).status(), 304);
        assert_eq!(get("/", Some(&format!("\"other\", W/{tag}"))).status(), 304);
        assert_eq!(get("/web/js/main.js", Some(tag)).status(), 200);
    }
}
