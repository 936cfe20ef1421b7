//! Admission, hanging up, extra threads and shutdown. `depth=99` is a search that never ends by itself.

use crate::client::Server;

/// It goes in the lane of long searches, and ends at once.
const MATE_IN_ONE: &str = "/v1/bestmove?moves=f3,e5,g4&depth=99";

#[test]
fn a_search_that_would_wait_too_long_is_told_when_to_come_back() {
    let server = Server::with(&["--max-wait-ms", "3000"]);
    let _running = server.begin_get("/v1/bestmove?movetime=1000000");
    server.wait_for_load(1, 0);
    let refusal = server.get(MATE_IN_ONE);
    refusal.problem(503, "busy");
    let seconds: u32 = refusal.header("retry-after").unwrap().parse().unwrap();
    assert!((800..=997).contains(&seconds), "{seconds}");
}

#[test]
fn games_go_on_while_analyses_hold_every_thread() {
    let server = Server::start();
    let _analyses = ["e4", "d4"].map(|mv| server.begin_get(&format!("/v1/bestmove?depth=99&moves={mv}")));
    server.wait_for_load(1, 1);
    server.post("/v1/review?depth=1", "1. e4").ok();
    server.get("/v1/bestmove?depth=2").ok();
    // Even a shallow search of this takes minutes.
    let queens = "q1q1q1qk/3q1qqq/q1q1q1q1/1Q1Q1q1q/Q1Q1Q1Q1/1Q1Q1Q2/QQQ1Q1Q1/KQ6 w";
    let _misjudged = server.begin_get(&format!("/v1/bestmove?depth=8&fen={queens}"));
    server.wait_for_load(2, 1);
    assert!(server.get("/v1/play?move=e4&level=3").ok()["reply"].is_object());
    assert_eq!(server.get("/v1/bestmove?moves=c4").ok()["stopped_by"], "movetime");
    assert_eq!(server.get("/v1/status?moves=e4&timeout=black").ok()["status"]["result"], "1-0");
}

#[test]
fn a_full_queue_refuses_searches_and_nothing_else() {
    let server = Server::with(&["--queue", "1"]);
    server.get("/v1/bestmove?moves=h4&depth=2").ok();
    server.wait_for_load(0, 0);
    let running = server.begin_get("/v1/bestmove?depth=99");
    server.wait_for_load(1, 0);
    let waiting = server.begin_get("/v1/bestmove?moves=e4&depth=99");
    server.wait_for_load(1, 1);

    for target in ["/v1/bestmove?moves=d4&movetime=5000", "/v1/perft?depth=7"] {
        let refusal = server.get(target);
        refusal.problem(503, "busy");
        // There is room when the running search ends, at the server's limit of an hour.
        let seconds: u32 = refusal.header("retry-after").unwrap().parse().unwrap();
        assert!((3400..=3600).contains(&seconds), "{seconds}");
    }
    assert_eq!(server.get("/v1/bestmove?moves=h4&depth=2").ok()["source"], "cache");
    assert_eq!(server.get("/v1/status").ok()["turn"], "white");

    drop((running, waiting));
    server.wait_for_load(0, 0);
}

#[test]
fn hanging_up_frees_the_thread() {
    let server = Server::start();
    for endless in [
        "/v1/bestmove?depth=99",
        "/v1/bestmove?depth=99&fresh",
        "/v1/bestmove/stream?depth=99",
        "/v1/perft?depth=9",
    ] {
        let request = server.begin_get(endless);
        server.wait_for_load(1, 0);
        drop(request);
        server.wait_for_load(0, 0);
    }
    assert_eq!(server.get("/v1/bestmove?depth=1").ok()["source"], "search", "an abandoned search was stored");
}

#[test]
fn a_shared_search_outlives_the_client_that_began_it() {
    let server = Server::with(&["--http-workers", "1"]);
    let blocker = server.begin_get("/v1/bestmove?depth=99");
    server.wait_for_load(1, 0);
    let first = server.begin_get(MATE_IN_ONE);
    server.wait_for_load(1, 1);
    let second = server.begin_get(MATE_IN_ONE);
    server.wait_for_load(1, 1);
    drop((first, blocker));
    let answer = second.finish().ok();
    assert!(answer["stopped_by"] == "solved" && answer["source"] == "cache", "{answer}");
}

#[test]
fn a_caller_who_joins_a_batchs_search_does_not_wait_for_the_batch() {
    let server = Server::start();
    let lines = "startpos\n{\"moves\": \"f3 e5 g4\"}\n";
    let _batch = server.begin("POST", "/v1/batch?route=bestmove&depth=99", &[], lines.as_bytes());
    server.wait_for_one("queue_length", "background");
    assert_eq!(server.get(MATE_IN_ONE).ok()["source"], "cache");
    server.wait_for_load(1, 0);
}

#[cfg(unix)]
#[test]
fn a_search_that_lost_its_processor_is_not_served_as_a_whole_one() {
    let server = Server::start();
    let mut starved = server.begin_get("/v1/bestmove/stream?movetime=2000");
    // A worker counts as busy before its search's clock starts. A first depth shows that the clock runs.
    starved.wait_for("event: info");
    server.signal("STOP");
    std::thread::sleep(std::time::Duration::from_millis(2000));
    server.signal("CONT");
    let (_, answer) = starved.finish().events().pop().unwrap();
    assert_eq!(answer["stopped_by"], "movetime");
    assert_eq!(server.get("/v1/bestmove?depth=1").ok()["source"], "cache");
    assert_eq!(server.get("/v1/bestmove?movetime=2000").ok()["source"], "search");
}

#[test]
fn extra_threads_leave_when_another_request_comes() {
    let server = Server::with(&["--search-threads", "2"]);
    let _greedy = server.begin_get("/v1/bestmove?depth=99&threads=8");
    server.wait_for_load(2, 0);
    assert_eq!(server.get(MATE_IN_ONE).ok()["move"]["san"], "Qh4#");
    server.wait_for_load(1, 0);
}

#[cfg(unix)]
#[test]
fn shutdown_answers_running_and_waiting_searches() {
    let mut server = Server::start();
    let searches = ["e4", "d4"].map(|mv| server.begin_get(&format!("/v1/bestmove?depth=99&moves={mv}")));
    server.wait_for_load(1, 1);
    server.terminate();
    for search in searches {
        let answer = search.finish().ok();
        assert!(answer["stopped_by"] == "shutdown" && answer["move"].is_object(), "{answer}");
    }
    assert!(server.process.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_draining_server_is_not_ready_and_still_plays() {
    let (server, log) = Server::logged(&["--drain-ms", "600000"]);
    server.get("/readyz").ok();
    server.terminate();
    log.wait_for("shutting down");
    server.get("/readyz").problem(503, "busy");
    server.get("/healthz").ok();
    assert!(server.get("/v1/play?move=e4&level=1").ok()["reply"].is_object());
    server.get(MATE_IN_ONE).problem(503, "busy");
}
