//! Load may delay or refuse an answer, and never changes it. Each server has one search thread.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::client::Server;

/// Even one ply of search takes long here.
const QUEENS: &str = "q1q1q1qk/3q1qqq/q1q1q1q1/1Q1Q1q1q/Q1Q1Q1Q1/1Q1Q1Q2/QQQ1Q1Q1/KQ6 w - - 0 1";

/// Runs `work` while `clients` keep asking for `target`.
fn beside<T>(server: &Server, clients: usize, target: &str, work: impl FnOnce() -> T) -> T {
    struct Done<'a>(&'a AtomicBool);
    impl Drop for Done<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        let _done = Done(&done);
        for _ in 0..clients {
            scope.spawn(|| {
                while !done.load(Relaxed) {
                    server.get(target);
                }
            });
        }
        server.wait_for_load(1, clients as u64 - 1);
        work()
    })
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_deep_review_gets_its_share_beside_long_searches() {
    let server = Server::start();
    let review = || server.post("/v1/review?depth=15", "1. e4").ok();
    let answer = beside(&server, 2, "/v1/bestmove?movetime=1000&fresh", review);
    assert_eq!(answer["games"][0]["plies"][0]["move"]["san"], "e4");
}

#[test]
fn the_longest_time_does_not_count_pauses() {
    // Beside games these get a sixteenth of the core, and so take longer than the limit.
    let server = Server::with(&["--max-movetime", "1000"]);
    let target = "/v1/bestmove?depth=11&nodes=2000000&fresh";
    let idle = server.get(target).ok();
    let (search, perft) = beside(&server, 2, "/v1/bestmove?fresh", || {
        (server.get(target).ok(), server.get("/v1/perft?depth=5&moves=e4").ok())
    });
    assert_eq!((&search["stopped_by"], &search["lines"]), (&"depth".into(), &idle["lines"]));
    assert_eq!(perft["nodes"], 9_771_632);
}

#[test]
fn a_batch_of_long_searches_shuts_nobody_out() {
    let server = Server::with(&["--max-wait-ms", "3000"]);
    let lines = "{\"moves\": \"e4\"}\n{\"moves\": \"d4\"}\n";
    let _batch = server.begin("POST", "/v1/batch?route=bestmove&movetime=1000000", &[], lines.as_bytes());
    server.wait_for_one("queue_length", "background");
    assert_eq!(server.get("/v1/bestmove?moves=f3,e5,g4&depth=99").ok()["move"]["san"], "Qh4#");
    server.post("/v1/review?depth=1", "1. e4").ok();
}

#[test]
fn a_running_clock_goes_ahead_of_a_queue_or_is_refused() {
    let server = Server::start();
    let _queued = ["a3", "b3", "c3", "d3", "e3", "f3", "g3", "h3"]
        .map(|mv| server.begin_get(&format!("/v1/bestmove?movetime=800&moves={mv}")));
    server.wait_for_load(1, 7);
    assert_eq!(server.get("/v1/bestmove?wtime=10000&movetime=40").ok()["stopped_by"], "movetime");
    assert!(server.get("/healthz").ok()["queued"].as_u64().unwrap() > 0);

    let _analysis = server.begin_get("/v1/bestmove?depth=99");
    server.wait_for_one("working_threads", "analysis");
    server.get("/v1/bestmove?wtime=60000").problem(503, "busy");
}

#[test]
fn a_review_that_outruns_its_estimate_ends_at_the_limit() {
    let server = Server::with(&["--max-review-seconds", "1"]);
    let games = format!("[FEN \"{QUEENS}\"]\n\n*\n\n").repeat(400);
    let problem = server.post("/v1/review?depth=1&fresh", games).problem(400, "limit_exceeded");
    assert!(problem["detail"].as_str().unwrap().contains("1 s"), "{problem}");
    server.wait_for_load(0, 0);
}

#[test]
fn a_batch_of_blank_lines_stops_when_its_client_leaves() {
    let server = Server::with(&["--max-bulk", "1"]);
    // Ten gigabytes, which would take minutes.
    let body = [gzip(b"startpos\n"), gzip(&[b'\n'; 1 << 20]).repeat(10_000)].concat();
    let mut batch = server.begin("POST", "/v1/batch", &["Content-Encoding: gzip"], &body);
    batch.wait_for("legal_moves");
    drop(batch);
    let is_free = |_| {
        thread::sleep(std::time::Duration::from_millis(100));
        server.post("/v1/batch", "startpos").status == 200
    };
    assert!((0..300).any(is_free));
}

#[cfg(unix)]
#[test]
fn a_batch_that_is_cut_short_by_shutdown_gives_no_shallow_move() {
    let server = Server::start();
    let lines = "{\"moves\": \"e4\"}\n{\"moves\": \"d4\"}\n{\"moves\": \"c4\"}\n";
    let batch = server.begin("POST", "/v1/batch?route=bestmove&depth=99&format=text", &[], lines.as_bytes());
    server.wait_for_one("queue_length", "background");
    server.signal("INT");
    let codes: Vec<_> = batch.finish().lines().iter().map(|line| line["error"]["code"].clone()).collect();
    assert_eq!(codes, ["busy"; 3]);
}
