//! Seeded damage to good requests: the answer is a success or a problem, and never a failure of the server.

use fastrand::Rng;
use serde_json::Value;

use crate::client::Server;

const BODIES: [&str; 7] = [
    "[White \"A\"]\n\n1. e4 {a note} e5 (1... c5 $1 2. Nf3) 2. Qh5 Nc6 1-0",
    "fen=7k/8/6K1/8/8/8/8/R7+w&moves=Ra8",
    r#"{"fen": "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9", "moves": ["exd6", {"from": "e8", "to": "g8"}]}"#,
    "listing=WK60,WP12,BK00,TURN+W,CLOCK+99&moves=12-04q&rules=autochess",
    "fen=startpos&moves=1.e4+e5+2.Nf3&format=json",
    "PIECES 4\nBK 04\nBP 27\nWP 28\nWK 60\nTURN W\nEP 27\nCASTLE -\n",
    "[FEN \"bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w GDgd - 4294967295 4294967295\"]",
];

/// Each with something that its every success holds.
const ROUTES: [(&str, &str); 14] = [
    ("moves?", "\"legal_moves\""),
    ("status?", "\"status\""),
    ("position?", "\"bitboards\""),
    ("perft?depth=2&", "\"divide\""),
    ("bestmove?depth=2&", "\"lines\""),
    ("bestmove/stream?depth=2&", "event: bestmove"),
    ("play?level=1&", "\"next\""),
    ("explain?nodes=200&", "\"hanging\""),
    ("games?", "\"pgn\""),
    ("review?nodes=50&", "\"plies\""),
    ("batch?route=status&", "\"line\""),
    ("board.svg?", "</svg>"),
    ("board.png?size=64&", "IEND"),
    ("board.gif?size=64&", "GIF89a"),
];

fn damaged(text: &str, random: &mut Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(..4) {
        let (at, from) = (random.usize(..bytes.len()), random.usize(..bytes.len()));
        match random.u8(..4) {
            0 => bytes[at] = random.u8(..),
            1 => bytes[at] = bytes[from],
            2 => bytes.insert(at, bytes[from]),
            _ => drop(bytes.remove(at)),
        }
    }
    bytes
}

#[test]
fn damaged_requests_never_fail_the_server() {
    let (server, mut random) = (Server::start(), Rng::with_seed(6));
    let mut statuses = std::collections::BTreeSet::new();
    for _ in 0..2600 {
        let (route, field) = random.choice(ROUTES).unwrap();
        let bytes = damaged(random.choice(BODIES).unwrap(), &mut random);
        let takes_get = !["games", "review", "batch"].iter().any(|name| route.starts_with(name));
        let response = if takes_get && random.u8(..4) == 0 {
            let escape = |&byte: &u8| {
                if b"=&".contains(&byte) { char::from(byte).into() } else { format!("%{byte:02x}") }
            };
            server.get(&format!("/v1/{route}{}", bytes.iter().map(escape).collect::<String>()))
        } else {
            server.post(&format!("/v1/{route}"), &bytes)
        };
        if response.status == 200 {
            assert!(
                response.body.contains(field) && !response.body.contains("problem:internal"),
                "{route}{}",
                bytes.escape_ascii()
            );
        } else {
            let problem: Value = serde_json::from_str(&response.body).unwrap();
            assert!(problem["detail"].is_string(), "{route}{}: {problem}", bytes.escape_ascii());
        }
        statuses.insert(response.status);
    }
    assert_eq!(Vec::from_iter(statuses), [200, 400, 422]);
}

#[test]
fn odd_headers_and_deep_json_are_answered() {
    let server = Server::start();
    for header in ["Origin: é", "Content-Type: é", "Content-Type: ;;", "Accept: none"] {
        assert_eq!(server.begin("POST", "/v1/status", &[header], b"startpos").finish().ok()["turn"], "white");
    }
    let preflight = ["Origin: null", "Access-Control-Request-Method: é"];
    assert_eq!(server.begin("OPTIONS", "/v1/status", &preflight, b"").finish().status, 405);
    server
        .post("/v1/status", format!("{{\"moves\": {}", "[".repeat(100_000)))
        .problem(400, "invalid_parameter");
}
