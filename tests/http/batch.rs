//! `/v1/batch`.

use serde_json::json;

use crate::client::Server;

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w Q -";

#[test]
fn each_line_is_answered_as_its_route_would_be() {
    let server = Server::start();
    let body = format!(
        "{BACK_RANK} c0 \"an id here\"; id \"a; b\";\r\n\r\n# a note\r\nnonsense\r\n{}\r\n{}\r\n{{\"id\": 9, \"fne\": 1}}\r\nWK60,BK04,TURN W",
        json!({"id": [7], "route": "moves", "moves": "e4"}),
        json!({"route": "status", "resign": "white"}),
    );
    let lines = server.post("/v1/batch?route=bestmove&depth=2", body).lines();
    assert_eq!(
        lines.iter().map(|line| line["line"].as_u64().unwrap()).collect::<Vec<_>>(),
        [1, 4, 5, 6, 7, 8]
    );
    assert!(lines[0]["id"] == "a; b" && lines[0]["move"]["san"] == "Ra8#", "{}", lines[0]);
    assert_eq!(lines[1]["error"]["code"], "invalid_fen");
    let mut alone = server.get("/v1/moves?moves=e4").ok();
    (alone["line"], alone["id"]) = (json!(5), json!([7]));
    assert_eq!(lines[2], alone);
    assert_eq!(lines[3]["status"]["proof"]["verdict"], "winnable");
    assert!(lines[4]["id"] == 9 && lines[4]["error"]["param"] == "fne");
    assert!(lines[5]["listing"].is_string() && lines[5]["depth"].is_number());
}

#[test]
fn a_fault_of_the_whole_request_is_refused_before_any_line() {
    let server = Server::start();
    for (query, body) in
        [("rout=moves", BACK_RANK), ("route=play", BACK_RANK), ("depth=x", BACK_RANK), ("route=moves", "\n")]
    {
        server.post(&format!("/v1/batch?{query}"), body).problem(400, "invalid_parameter");
    }
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    let server = Server::start();
    let head = "POST /v1/batch?route=status HTTP/1.1\r\nHost: x\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n";
    let mut batch = server.connect(head.as_bytes());
    for number in 1..=3 {
        batch.send(b"9\r\nstartpos\n\r\n");
        batch.wait_for(&format!("\"line\":{number}"));
    }
    batch.send(b"0\r\n\r\n");
    assert_eq!(batch.finish().lines().len(), 3);
}

/// Each way there is more than the sockets and the server's memory hold.
fn large_batch() -> String {
    (0..3000).map(|number| json!({"id": format!("{number:08000}")}).to_string() + "\n").collect()
}

#[test]
fn a_client_may_send_its_whole_body_before_it_reads() {
    let server = Server::with(&["--search-threads", "2"]);
    for headers in [&[][..], &["X-Forwarded-For: 192.0.2.1"]] {
        let lines = server
            .begin("POST", "/v1/batch?route=status", headers, large_batch().as_bytes())
            .finish()
            .lines();
        assert!(lines.iter().map(|line| line["id"].as_str().unwrap().parse::<u32>().unwrap()).eq(0..3000));
    }
}

#[test]
fn behind_a_proxy_a_batch_must_fit_the_spool() {
    let server = Server::with(&["--spool-mb", "0"]);
    let head = "POST /v1/batch HTTP/1.1\r\nHost: x\r\nVia: 1.1 proxy\r\nContent-Length: 99999999\r\n\r\n";
    let mut batch = server.connect(head.as_bytes());
    batch.send(&vec![b'\n'; (4 << 20) + 1]);
    batch.finish().problem(413, "too_large");
}

#[test]
fn an_id_comes_back_as_it_was_written() {
    let server = Server::start();
    for id in ["123456789012345678901234567890", "1.10", "[18446744073709551617]", "null"] {
        let answer = server.post("/v1/batch?format=text", format!("{{\"id\": {id}}}")).body;
        assert!(answer.starts_with(&format!("{{\"line\":1,\"id\":{id},")), "{answer}");
    }
}

#[test]
fn the_lines_do_not_depend_on_the_encoding() {
    let (server, text) = (Server::start(), "\u{feff}{\"id\": \"Réti\"}\r\n\n# note\rstartpos");
    let wide = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let latin_1 = text.chars().skip(1).map(|symbol| symbol as u8).collect();
    for body in [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes), latin_1] {
        let lines = server.post("/v1/batch?route=status", body).lines();
        assert!(lines.len() == 2 && lines[0]["id"] == "Réti" && lines[1]["line"] == 4, "{lines:?}");
    }
}

#[test]
fn a_slow_reader_is_kept_while_nobody_needs_its_place() {
    let server = Server::with(&["--idle-timeout-ms", "500"]);
    let mut slow = server.begin("POST", "/v1/batch", &[], "startpos\n".repeat(5000).as_bytes());
    slow.wait_for("legal_moves");
    std::thread::sleep(std::time::Duration::from_secs(2));
    assert_eq!(slow.finish().lines().len(), 5000);
}
