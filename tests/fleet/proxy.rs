//! What `deploy/nginx.conf` does to requests and answers.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use serde_json::{Value, json};

use crate::client::{Response, Server};
use crate::programs::{GIVE_UP, json_of, nginx, wait_until};

fn send(proxy: &Server, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(&proxy.address).unwrap();
    stream.set_read_timeout(Some(GIVE_UP)).unwrap();
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

#[track_caller]
fn read_to(stream: &TcpStream, wanted: &str) {
    stream.set_read_timeout(Some(GIVE_UP)).unwrap();
    assert!(BufReader::new(stream).lines().any(|line| line.unwrap().contains(wanted)), "no {wanted}");
}

fn is_working(replica: &Server) -> bool {
    replica.get("/healthz").ok()["working"] == 1
}

#[test]
#[ignore = "needs nginx"]
fn a_post_in_flight_on_a_replica_that_dies_is_answered_by_the_other() {
    // Only the replica that is to die would search for ever, and nginx starts with the first.
    let (mut doomed, survivor) = (Server::start(), Server::with(&["--max-movetime", "20"]));
    let proxy = nginx(&[&doomed.address, &survivor.address]);
    let body = json!({"moves": "e4", "depth": 100}).to_string();
    let pending = proxy.begin("POST", "/v1/bestmove", &[], body.as_bytes());
    wait_until("the first replica has the search", || is_working(&doomed));
    doomed.process.kill().unwrap();
    assert_eq!(json_of(pending.finish())["turn"], "black");
}

#[test]
#[ignore = "needs nginx"]
fn a_stream_arrives_while_the_search_runs_and_hanging_up_stops_it() {
    let replica = Server::start();
    let proxy = nginx(&[&replica.address]);
    let stream = send(&proxy, "GET /v1/bestmove/stream?depth=100 HTTP/1.1\r\nHost: localhost\r\n\r\n");
    read_to(&stream, "event: info");
    assert!(is_working(&replica));
    drop(stream);
    wait_until("the search stops", || !is_working(&replica));
}

/// A real replica sooner or later fills any buffer. This one sends a single line and waits.
#[test]
#[ignore = "needs nginx"]
fn not_even_one_line_is_held_back() {
    let replica = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxy = nginx(&[&replica.local_addr().unwrap().to_string()]);
    // The batch's body is left unfinished.
    for (route, length) in [("bestmove/stream", 9), ("review", 9), ("batch", 1000)] {
        let head =
            format!("POST /v1/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n");
        let client = send(&proxy, &(head + "question\n"));
        replica.set_nonblocking(true).unwrap();
        let mut accepted = None;
        wait_until("nginx passes the request on", || {
            accepted = replica.accept().ok();
            accepted.is_some()
        });
        let mut upstream = accepted.unwrap().0;
        upstream.set_nonblocking(false).unwrap();
        read_to(&upstream, "question");
        // Not in chunks: even a buffering nginx passes on a chunk that is whole.
        upstream.write_all(b"HTTP/1.1 200 OK\r\n\r\nanswer\n").unwrap();
        read_to(&client, "answer");
    }
}

/// nginx sends no more of a body once the answer has begun, so the replica must read it all first.
#[test]
#[ignore = "needs nginx"]
fn a_batch_larger_than_every_buffer_is_answered_whole() {
    const LINES: usize = 2000;
    let replica = Server::start();
    let proxy = nginx(&[&replica.address]);
    let line = format!("{{\"moves\": \"e4\"{}}}\n", " ".repeat(10_000));
    let length = LINES * line.len();
    // HTTP/1.0, so that the answer is not in chunks.
    let head = format!(
        "POST /v1/batch?route=status HTTP/1.0\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
    );
    let mut stream = send(&proxy, &head);
    let (mut writer, mut answer) = (stream.try_clone().unwrap(), String::new());
    thread::spawn(move || writer.write_all(line.repeat(LINES).as_bytes()));
    stream.read_to_string(&mut answer).unwrap();
    assert_eq!(answer.matches("\"ongoing\"").count(), LINES, "{answer:.500}");
}

#[test]
#[ignore = "needs nginx"]
fn errors_keep_the_services_form() {
    let replica = Server::start();
    let proxy = nginx(&[&replica.address]);
    let problem = |response: Response| {
        let problem: Value = serde_json::from_str(&response.body).expect(&response.body);
        assert!(problem["status"] == response.status && problem["code"].is_string(), "{problem}");
        response.status
    };
    assert_eq!(problem(proxy.get(&format!("/v1/moves?moves={}", ",".repeat(40_000)))), 414);
    assert_eq!(problem(proxy.post("/v1/moves", " ".repeat(5 << 20))), 413);

    drop(replica);
    let unavailable = proxy.get("/v1/board.svg");
    assert_eq!(unavailable.header("Content-Type"), Some("application/problem+json"));
    assert_eq!(unavailable.header("Retry-After"), Some("1"));
    assert_eq!(problem(unavailable), 503);
}
