//! Metrics and the log.

use serde_json::Value;

use crate::client::Server;

#[test]
fn metrics_count_what_happened() {
    let server = Server::start();
    for target in ["/v1/bestmove?depth=4", "/v1/bestmove?depth=4", "/v1/moves?fen=x", "/made/up"] {
        server.get(target);
    }
    let metrics = server.get("/metrics").body;
    let value = |series: &str| -> f64 {
        let line = metrics
            .lines()
            .find_map(|line| line.strip_prefix("autochess_")?.strip_prefix(series)?.strip_prefix(' '));
        line.unwrap_or_else(|| panic!("no {series} in {metrics}")).parse().unwrap()
    };
    for (series, count) in [
        (r#"http_requests_total{route="/v1/bestmove",status="200"}"#, 2.0),
        (r#"http_requests_total{route="other",status="404"}"#, 1.0),
        (r#"http_request_duration_seconds_count{route="/v1/moves"}"#, 1.0),
        (r#"refusals_total{code="invalid_fen"}"#, 1.0),
        (r#"queue_length{lane="game"}"#, 0.0),
        ("cache_hits_total", 1.0),
        ("searches_total", 1.0),
    ] {
        assert_eq!(value(series), count, "{series}");
    }
    assert!(value("search_nodes_total") > 20.0 && (0.0..1.0).contains(&value("table_fill_ratio")));
}

#[test]
fn metrics_can_be_kept_off_the_public_port() {
    let (mut server, log) = Server::logged(&["--metrics-listen", "127.0.0.1:0"]);
    server.get("/metrics").problem(404, "not_found");
    let announced = log.wait_for("metrics are at");
    server.address = announced.split("http://").nth(1).unwrap().trim_end_matches("/metrics").into();
    assert!(server.get("/metrics").body.contains("autochess_build_info"));
    server.get("/v1/moves").problem(404, "not_found");
}

#[test]
fn a_request_is_logged_under_its_id() {
    let (server, log) = Server::logged(&["--log", "debug", "--log-format", "json"]);
    let id_for = |header| {
        server.begin("GET", "/v1/moves", &[header], b"").finish().header("x-request-id").unwrap().to_owned()
    };
    assert_eq!(id_for("X-Request-Id: abc-123"), "abc-123");
    let made = id_for("X-Request-Id: \"level\":\"ERROR\"");
    assert!(made.len() == 16 && made != id_for("X: y"), "{made}");
    let line: Value = serde_json::from_str(&log.wait_for(&made)).unwrap();
    assert!(line["request_id"] == made && line["path"] == "/v1/moves" && line["status"] == 200, "{line}");
}
