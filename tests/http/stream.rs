//! `/v1/bestmove/stream`.

use serde_json::Value;

use crate::client::Server;

fn events(server: &Server, query: &str) -> Vec<(String, Value)> {
    let response = server.get(&format!("/v1/bestmove/stream?{query}"));
    assert_eq!(response.header("content-type"), Some("text/event-stream"));
    assert_eq!(response.header("x-accel-buffering"), Some("no"));
    response.events()
}

#[test]
fn each_depth_is_an_event_and_the_result_is_stored() {
    let server = Server::start();
    let outline = |events: &[(String, Value)]| {
        events.iter().map(|(name, data)| format!("{name} {}", data["depth"])).collect::<Vec<_>>().join(", ")
    };
    let first = events(&server, "moves=e4&depth=3&multipv=2");
    assert_eq!(outline(&first), "info 1, info 2, info 3, bestmove 3");
    assert!(first[2].1["lines"] == first[3].1["lines"] && first[2].1["score"] == first[3].1["score"]);

    let second = events(&server, "moves=e4&depth=3&multipv=2");
    assert!(outline(&second) == "info 3, bestmove 3" && second[1].1["source"] == "cache");
    assert_eq!(outline(&events(&server, "moves=f3,e5,g4,Qh4")), "bestmove 0");
}

#[test]
fn an_old_client_gets_no_chunks() {
    let response = Server::start().connect(b"GET /v1/bestmove/stream?depth=1 HTTP/1.0\r\n\r\n").finish();
    assert!(
        response.header("transfer-encoding").is_none() && response.body.starts_with("event: info"),
        "{response:?}"
    );
}

#[test]
fn depths_arrive_while_the_search_runs() {
    let server = Server::start();
    server.begin_get("/v1/bestmove/stream?depth=99").wait_for("\"depth\":3");
    server.wait_for_load(0, 0);
    server.get("/v1/bestmove/stream?moves=e5").problem(422, "illegal_move");
}
