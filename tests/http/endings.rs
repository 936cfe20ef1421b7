//! What `/v1/status` makes of the events that are declared to it.

use serde_json::json;

use crate::client::Server;

#[test]
fn a_loss_on_time_comes_with_a_helpmate_that_replays() {
    let (server, fen) = (Server::start(), "8/8/8/4k3/4p3/4N3/3K4/8 b - - 1 1");
    let status = &server.post("/v1/status?timeout=black", fen).ok()["status"];
    assert!(status["result"] == "1-0" && status["proof"]["verdict"] == "winnable", "{status}");
    let end = server.post_json("/v1/status", &json!({"fen": fen, "moves": status["proof"]["helpmate"]})).ok();
    assert!(end["status"]["state"] == "checkmate" && end["status"]["winner"] == "white", "{end}");
}

#[test]
fn only_a_forfeit_loses_to_a_side_that_cannot_mate() {
    let server = Server::start();
    for (declared, result, proof) in [
        ("timeout=black", "1/2-1/2", json!({"verdict": "unwinnable"})),
        ("resign=b", "1/2-1/2", json!({"verdict": "unwinnable"})),
        ("forfeit=black", "1-0", json!(null)),
    ] {
        let status =
            &server.post(&format!("/v1/status?{declared}"), "8/8/3rk3/8/8/2K5/8/8 b - -").ok()["status"];
        assert!(status["result"] == result && status["proof"] == proof && status["over"] == true, "{status}");
    }
}

#[test]
fn an_undetermined_proof_is_a_loss_that_no_cache_keeps() {
    let response = Server::start().get("/v1/status?timeout=white&proof_nodes=1");
    let status = &response.ok()["status"];
    assert!(status["result"] == "0-1" && status["proof"]["verdict"] == "undetermined", "{status}");
    assert_eq!(response.header("cache-control"), Some("no-store"));
}

#[test]
fn the_board_comes_before_what_is_declared() {
    let server = Server::start();
    for (query, state) in [
        ("moves=f3,e5,g4,Qh4&timeout=black", "checkmate"),
        ("fen=4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - -&resign=white", "dead_position"),
        ("timeout=white&resign=black&agreed=1", "timeout"),
        ("claim", "ongoing"),
        ("fen=7k/8/8/8/8/8/8/KR6 w - - 99 80&moves=Rb2&claim", "fifty_moves"),
    ] {
        let status = &server.get(&format!("/v1/status?{query}")).ok()["status"];
        assert!(status["state"] == state && status["claims"] == json!([]), "{query}: {status}");
    }
}
