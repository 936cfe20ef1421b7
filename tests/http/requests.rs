//! The many ways of saying one thing, and CORS.

use serde_json::json;

use crate::client::Server;

const START: &str = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
const AFTER: &str = "8/4k3/8/8/4P3/8/8/4K3 w - - 1 2";

#[test]
fn every_way_of_sending_a_game_gives_one_answer() {
    let server = Server::start();
    let objects =
        json!([{"from": "e2", "to": "e4", "promotion": "q"}, {"from": "E8", "to": "e7", "promotion": null}]);
    for response in [
        server.get(&format!("/v1/status?fen={START}&moves=e4,Ke7&_=1712")),
        server.get(&format!("/v1/status/?FEN={}&moves[]=e4&moves[]=Ke7", START.replace(' ', "+"))),
        server.post(&format!("/v1/status?fen={START}&moves=e4 Ke7"), ""),
        server.post("/v1/status", format!("fen={START}&moves=1.+e4+Ke7&rules=Standard\r\n")),
        server.post("/v1/status", json!({"fen": START, "moves": "e2e4 e8e7", "listing": null}).to_string()),
        server.post_json("/v1/status", &json!({"fen": START, "moves": ["1.", "e4", "Ke7", "*"]})),
        server.post_json("/v1/status", &json!({"fen": START, "moves": objects})),
        server.post("/v1/status?moves=e4,Ke7", START),
        server.post("/v1/status?moves=e4,Ke7", format!("```json\r\n{}\r\n```", json!({"fen": START}))),
        server.post("/v1/status?moves=e4,Ke7", format!("[FEN \"{START}\"]\n")),
        server.post("/v1/status?moves=Ke7", format!("[FEN \"{START}\"]\n\n1. e4 *")),
        server.post("/v1/status", format!("% exported\n[FEN \"{START}\"]\n{{a note}} e4 (e3) Ke7")),
        server.post_json("/v1/status", &json!({"pgn": format!("[FEN \"{START}\"] 1.e4 Ke7")})),
        server.post("/v1/status?moves=52-36,Ke7", "BK 04\nWP 52\nWK 60\nTURN W\n"),
        server.post("/v1/status?moves=52-36,04-12", "TURN=W;BK04;WP52;WK60"),
        server.post_json(
            "/v1/status",
            &json!({"listing": ["BK 4", "WP 52", "WK 60"], "moves": [{"from": 52, "to": 36}, "Ke7"]}),
        ),
    ] {
        assert_eq!(response.ok()["fen"], AFTER);
    }
}

#[test]
fn a_pgn_is_told_from_its_text() {
    let server = Server::start();
    let after = server.get("/v1/status?moves=e4,e5").ok();
    for pgn in [
        "1. e4 e5",
        "1.e4 e5 1-0",
        "e4 e5",
        "1 e4 e5",
        "{Notes} 1. e4 e5",
        "; note\n1. e4 e5",
        "```pgn\n1. e4 e5\n```",
    ] {
        assert_eq!(server.post("/v1/status", pgn).ok(), after, "{pgn}");
    }
}

#[test]
fn a_url_may_be_sent_as_it_was_typed() {
    let server = Server::start();
    let typed = server.connect("GET /v1/status?fen=\"startpos\"&moves=♘f3 e5 HTTP/1.0\r\n\r\n".as_bytes());
    assert_eq!(typed.finish().ok(), server.get("/v1/status?moves=Nf3,e5").ok());
}

#[test]
fn a_pgn_keeps_its_names_and_its_type_is_believed() {
    let body = b"{\"A\" game}\n[White \"M\xfcller\"]\n[Black \"M\xfcller\"]\n1. e4 *";
    let answer = Server::start()
        .begin("POST", "/v1/review?depth=1", &["Content-Type: application/x-chess-pgn"], body)
        .finish()
        .ok();
    assert_eq!(answer["games"][0]["tags"], json!({"White": "Müller", "Black": "Müller"}));
}

#[test]
fn a_body_may_be_saved_in_any_common_encoding() {
    let server = Server::start();
    for text in [START.replace('-', "–") + "\r\n", json!({"fen": START}).to_string()] {
        let marked = format!("\u{feff}{text}");
        let windows_1252 =
            text.chars().map(|symbol| if symbol == '–' { 0x96 } else { symbol as u8 }).collect();
        for body in [
            marked.clone().into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows_1252,
        ] {
            assert_eq!(server.post("/v1/status", body).ok()["fen"], START);
        }
    }
}

#[test]
fn numbers_and_flags_may_be_strings() {
    let server = Server::start();
    for (depth, fresh) in [(json!(2), json!(true)), (json!(" 2 "), json!("TRUE")), (json!(2.0), json!(1))] {
        let answer = server.post_json("/v1/bestmove", &json!({"depth": depth, "fresh": fresh})).ok();
        assert!(answer["depth"] == 2 && answer["source"] == "search", "{answer}");
    }
}

#[test]
fn any_page_may_call_by_default() {
    let (server, origin) = (Server::start(), "Origin: https://example.com");
    let asks =
        [origin, "Access-Control-Request-Method: POST", "Access-Control-Request-Headers: content-type"];
    let preflight = server.begin("OPTIONS", "/v1/moves", &asks, b"").finish();
    assert_eq!((preflight.status, preflight.header("access-control-allow-origin")), (200, Some("*")));
    assert_eq!(preflight.header("access-control-allow-headers"), Some("content-type"));

    let refusal = server.begin("GET", "/v1/nothing", &[origin], b"").finish();
    assert_eq!(refusal.header("access-control-allow-origin"), Some("*"));
    let mut exposed: Vec<_> = refusal.header("access-control-expose-headers").unwrap().split(", ").collect();
    exposed.sort_unstable();
    assert_eq!(exposed, ["autochess-warning", "etag", "retry-after", "x-request-id"]);
    assert_eq!(server.get("/v1/moves").header("access-control-allow-origin"), Some("*"));
}

#[test]
fn cors_can_be_kept_to_some_origins() {
    let server = Server::with(&["--cors-origins", "https://Example.com/"]);
    let preflight = |origin| {
        server.begin("OPTIONS", "/v1/moves", &[origin, "Access-Control-Request-Method: GET"], b"").finish()
    };
    let allowed = preflight("Origin: https://example.com");
    assert_eq!(allowed.header("access-control-allow-origin"), Some("https://example.com"));
    preflight("Origin: https://example.org").problem(400, "invalid_parameter");
    let stranger = server.begin("GET", "/v1/moves", &["Origin: https://example.org"], b"").finish();
    assert_eq!(stranger.header("access-control-allow-origin"), None);
    assert!(stranger.header("vary").unwrap().starts_with("Accept, Origin"));
}
