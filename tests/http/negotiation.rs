//! `Accept` chooses the form of an answer, unless `format` does.

use crate::client::Server;

#[test]
fn the_preferred_media_type_is_given() {
    let server = Server::start();
    for (target, accept, given) in [
        ("moves?", "text/plain", "text/plain"),
        ("moves?", "text/*", "text/plain"),
        ("moves?", "*/*", "application/json"),
        ("moves?", "text/plain, application/json", "application/json"),
        ("moves?", "application/json;q=0.5, text/plain", "text/plain"),
        ("moves?", "application/json;q=0, */*", "text/plain"),
        ("moves?", "text/html,application/xml;q=0.9,*/*;q=0.8", "application/json"),
        ("moves?", "image/png", "application/json"),
        ("moves?format=json", "text/plain", "application/json"),
        ("moves?format=text", "application/json", "text/plain"),
        (
            "review?depth=1",
            "application/json, application/x-chess-pgn, application/x-ndjson",
            "application/json",
        ),
        ("review?depth=1", "application/x-ndjson, */*", "application/x-ndjson"),
        ("review?depth=1", "application/x-ndjson;q=0.1, */*", "application/json"),
        ("review?depth=1", "application/x-chess-pgn", "application/x-chess-pgn"),
        ("review?depth=1&format=pgn", "application/json", "application/x-chess-pgn"),
        ("review?depth=1&format=pgn", "application/x-ndjson", "application/x-ndjson"),
    ] {
        let response = server
            .begin("POST", &format!("/v1/{target}"), &[&format!("Accept: {accept}")], b"1. e4")
            .finish();
        assert_eq!(
            response.header("content-type").unwrap().split(';').next(),
            Some(given),
            "{target} {accept}"
        );
    }
}

#[test]
fn a_cache_can_tell_the_forms_apart() {
    let server = Server::start();
    let (json, text) =
        (server.get("/v1/moves"), server.begin("GET", "/v1/moves", &["Accept: text/plain"], b"").finish());
    assert_eq!((json.header("vary"), text.header("vary")), (Some("Accept"), Some("Accept")));
    assert_ne!(json.header("etag"), text.header("etag"));
}

#[test]
fn metrics_come_in_the_format_that_is_asked_for() {
    let server = Server::start();
    let metrics =
        |accept: &str| server.begin("GET", "/metrics", &[&format!("Accept: {accept}")], b"").finish();
    let open =
        metrics("application/openmetrics-text;version=1.0.0;q=0.5,text/plain;version=0.0.4;q=0.4,*/*;q=0.1");
    assert!(open.header("content-type").unwrap().contains("openmetrics") && open.body.ends_with("# EOF\n"));
    let plain = metrics("*/*");
    assert!(plain.header("content-type").unwrap().starts_with("text/plain; version=0.0.4"));
    for line in ["# TYPE autochess_build_info gauge\n", "# TYPE autochess_http_requests_total counter\n"] {
        assert!(plain.body.contains(line) && !plain.body.contains("# EOF"), "{}", plain.body);
    }
}

#[test]
fn a_client_that_asks_for_http_2_is_told_that_its_connection_closes() {
    let server = Server::start();
    let request =
        b"GET /v1/moves HTTP/1.1\r\nHost: a\r\nConnection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\n\r\n";
    let response = server.connect(request).finish();
    assert_eq!((response.status, response.header("connection")), (200, Some("close")));
}

#[test]
fn an_origin_may_be_given_with_its_default_port() {
    let server =
        Server::with(&["--cors-origins", "https://a.example:443,http://b.example:80,https://c.example:80"]);
    for origin in ["https://a.example", "http://b.example", "https://c.example:80"] {
        let response = server.begin("GET", "/v1/moves", &[&format!("Origin: {origin}")], b"").finish();
        assert_eq!(response.header("access-control-allow-origin"), Some(origin));
    }
}
