//! Admission, hanging up, extra threads and shutdown. `depth=99` is a search that never ends by itself.

use crate::client::Server;

#[test]
fn a_full_queue_refuses_searches_and_nothing_else() {
    let server = Server::with(&["--queue", "1"]);
    server.get("/v1/bestmove?moves=h4&depth=2").ok();
    server.wait_for_load(0, 0);
    let running = server.begin_get("/v1/bestmove?depth=99");
    server.wait_for_load(1, 0);
    let waiting = server.begin_get("/v1/bestmove?moves=e4&depth=99");
    server.wait_for_load(1, 1);

    for target in ["/v1/bestmove?moves=d4", "/v1/perft?depth=1"] {
        let refusal = server.get(target);
        refusal.problem(503, "busy");
        assert_eq!(refusal.header("retry-after"), Some("1"));
    }
    assert_eq!(server.get("/v1/bestmove?moves=h4&depth=2").ok()["source"], "cache");
    assert_eq!(server.get("/v1/status").ok()["turn"], "white");

    drop((running, waiting));
    server.wait_for_load(0, 0);
}

#[test]
fn hanging_up_frees_the_thread() {
    let server = Server::start();
    for endless in ["/v1/bestmove?depth=99", "/v1/bestmove?depth=99&fresh", "/v1/perft?depth=30"] {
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
    let first = server.begin_get("/v1/bestmove?moves=e4&depth=7");
    server.wait_for_load(1, 1);
    let second = server.begin_get("/v1/bestmove?moves=e4&depth=7");
    server.wait_for_load(1, 1);
    drop((first, blocker));
    let answer = second.finish().ok();
    assert!(answer["stopped_by"] == "depth" && answer["depth"] == 7, "{answer}");
}

#[test]
fn extra_threads_leave_when_another_request_comes() {
    let server = Server::with(&["--search-threads", "2"]);
    let _greedy = server.begin_get("/v1/bestmove?depth=99&threads=8");
    server.wait_for_load(2, 0);
    assert_eq!(server.get("/v1/bestmove?moves=e4&depth=3").ok()["depth"], 3);
    server.wait_for_load(1, 0);
}

#[cfg(unix)]
#[test]
fn shutdown_answers_running_and_waiting_searches() {
    let mut server = Server::start();
    let searches = ["e4", "d4"].map(|mv| server.begin_get(&format!("/v1/bestmove?depth=99&moves={mv}")));
    server.wait_for_load(1, 1);
    let terminate = format!("kill -TERM {}", server.process.id());
    assert!(std::process::Command::new("sh").args(["-c", &terminate]).status().unwrap().success());
    for search in searches {
        let answer = search.finish().ok();
        assert!(answer["stopped_by"] == "shutdown" && answer["move"].is_object(), "{answer}");
    }
    assert!(server.process.wait().unwrap().success());
}
