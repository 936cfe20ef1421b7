//! The two transports, and what guards `/mcp`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use super::{HEADERS, begin, call, list_tools, message, refusal};
use crate::client::{Server, autochess};

/// A search that no test waits for.
fn long_call() -> Value {
    message("tools/call", json!({"name": "evaluate_moves", "arguments": {"effort": "deep", "count": 10}}))
}

fn initialize() -> Value {
    let client = json!({"name": "test", "version": "1"});
    message("initialize", json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client}))
}

#[test]
fn the_tools_are_read_only_and_briefly_described() {
    let answer = list_tools(&Server::start(), &[]).ok();
    let tools = answer["result"]["tools"].as_array().unwrap();
    let names: Vec<_> = tools.iter().map(|tool| tool["name"].as_str().unwrap()).collect();
    assert_eq!(
        names,
        ["describe_position", "evaluate_moves", "review_game", "play_move", "puzzle", "draw_board"]
    );
    for tool in tools {
        assert_eq!(tool["annotations"]["readOnlyHint"], true);
        assert!(tool["description"].as_str().unwrap().starts_with("Use "), "{tool}");
        let properties = tool["inputSchema"]["properties"].as_object().unwrap();
        assert!(["fen", "pgn", "moves", "ply"].iter().all(|name| properties.contains_key(*name)), "{tool}");
        for (name, schema) in properties {
            assert!(schema["type"].is_string() && schema["description"].is_string(), "{name}: {schema}");
        }
    }
    let length = answer["result"]["tools"].to_string().len();
    assert!(length < 10_000, "{length}");
}

#[test]
fn no_session_is_made_and_none_is_needed() {
    let server = Server::start();
    let greeting = begin(&server, &[], &initialize()).finish();
    assert_eq!(greeting.header("mcp-session-id"), None);
    assert_eq!(greeting.ok()["result"]["serverInfo"]["name"], "autochess");
    let notification = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    assert_eq!(begin(&server, &[], &notification).finish().status, 202);
    for method in ["GET", "DELETE"] {
        let response = server.begin(method, "/mcp", &HEADERS, b"").finish();
        assert_eq!((response.status, response.header("allow")), (405, Some("POST")));
    }

    // Since 2026-07-28 a request describes itself, in headers that must agree with it.
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let list = message("tools/list", json!({"_meta": meta}));
    let send = |method| begin(&server, &["MCP-Protocol-Version: 2026-07-28", method], &list).finish();
    assert_eq!(send("Mcp-Method: tools/list").ok()["result"]["resultType"], "complete");
    assert_eq!(send("Mcp-Method: tools/call").status, 400);
    assert_eq!(list_tools(&server, &["MCP-Protocol-Version: 1999-01-01"]).status, 400);
}

#[test]
fn a_bad_message_is_refused_and_not_logged() {
    let (server, log) = Server::logged(&[]);
    let unknown = begin(&server, &[], &message("tools/call", json!({"name": "best_move"}))).finish().ok();
    assert!(unknown["error"]["message"].as_str().unwrap().contains("evaluate_moves"), "{unknown}");
    let garbage = server.begin("POST", "/mcp", &HEADERS, b"{").finish();
    assert!(garbage.status == 400 && garbage.body.contains("-32700"), "{garbage:?}");
    assert_eq!(server.begin("POST", "/mcp", &HEADERS, &[b' '; 200 << 10]).finish().status, 413);
    assert_eq!(list_tools(&server, &["Origin: https://example.com"]).status, 403);
    assert_eq!(log.lines().len(), 1, "{:?}", log.lines());
}

#[test]
fn only_local_or_named_pages_may_call() {
    let status = |server: &Server, origin: &str| list_tools(server, &[&format!("Origin: {origin}")]).status;
    let server = Server::start();
    for (origin, expected) in [
        ("http://localhost:6274", 200),
        ("http://127.0.0.1", 200),
        ("http://localhost.example.com", 403),
        ("null", 403),
    ] {
        assert_eq!(status(&server, origin), expected, "{origin}");
    }
    let server = Server::with(&["--cors-origins", "https://example.com,http://example.org:3000"]);
    for (origin, expected) in [
        ("https://example.com", 200),
        ("http://example.org:3000", 200),
        ("https://example.com:8443", 403),
        ("http://localhost:6274", 403),
    ] {
        assert_eq!(status(&server, origin), expected, "{origin}");
    }
    assert_eq!(list_tools(&server, &[]).status, 200);
}

#[test]
fn keys_rates_and_limits_apply() {
    let server = Server::with(&["--api-keys", "secret", "--rate-limit", "0.001", "--rate-burst", "2"]);
    list_tools(&server, &[]).problem(401, "unauthorized");
    server.begin("POST", "/%6dcp/", &HEADERS, b"{}").finish().problem(401, "unauthorized");
    let key = ["Authorization: Bearer secret"];
    list_tools(&server, &key).ok();
    server.begin("GET", "/v1/moves", &key, b"").finish().ok();
    list_tools(&server, &key).problem(429, "rate_limited");

    let server = Server::with(&["--max-plies", "2"]);
    refusal(&server, "draw_board", json!({"moves": "e4 e5 Nf3"}));
}

#[test]
fn calls_are_counted() {
    let server = Server::start();
    call(&server, "draw_board", json!({}));
    refusal(&server, "draw_board", json!({"moves": "e5"}));
    let metrics = server.get("/metrics").body;
    for line in [
        r#"autochess_http_requests_total{route="/mcp",status="200"} 2"#,
        r#"autochess_tool_calls_total{tool="draw_board",outcome="ok"} 1"#,
        r#"autochess_tool_calls_total{tool="draw_board",outcome="illegal_move"} 1"#,
        r#"autochess_refusals_total{code="illegal_move"} 1"#,
    ] {
        assert!(metrics.contains(line), "no {line} in {metrics}");
    }
}

#[test]
fn hanging_up_stops_the_search() {
    let server = Server::start();
    let pending = begin(&server, &[], &long_call());
    server.wait_for_load(1, 0);
    drop(pending);
    server.wait_for_load(0, 0);
    // A call that had run to its end would have been counted.
    assert!(!server.get("/metrics").body.contains("evaluate_moves"));
}

#[test]
fn the_command_writes_only_the_protocol_and_drops_a_cancelled_call() {
    let pipe = Stdio::piped;
    let mut process = autochess().arg("mcp").stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap();
    let (mut input, output) = (process.stdin.take().unwrap(), process.stdout.take().unwrap());
    let mut answers =
        BufReader::new(output).lines().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    writeln!(input, "{}", initialize()).unwrap();
    assert!(answers.next().unwrap()["result"]["capabilities"]["tools"].is_object());

    let mut draw = message("tools/call", json!({"name": "draw_board"}));
    draw["id"] = 2.into();
    let cancel = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}});
    writeln!(input, "{}\n{cancel}\n{draw}", long_call()).unwrap();
    let answer = answers.next().unwrap();
    assert!(answer["id"] == 2 && answer["result"]["content"][1]["type"] == "image", "{answer}");

    drop(input);
    assert_eq!(answers.next(), None);
    let end = process.wait_with_output().unwrap();
    assert!(end.status.success() && end.stderr.is_empty(), "{end:?}");
}
