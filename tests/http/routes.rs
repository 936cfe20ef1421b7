//! What the routes that need no search answer.

use serde_json::{Value, json};

use crate::client::Server;

fn find<'a>(answer: &'a Value, uci: &str) -> &'a Value {
    answer["legal_moves"].as_array().unwrap().iter().find(|mv| mv["uci"] == uci).expect(uci)
}

#[test]
fn a_move_carries_all_of_its_effects() {
    let answer = Server::start().get("/v1/moves?fen=8/P3k3/8/3pP3/8/8/8/4K2R w K d6 0 1").ok();
    assert_eq!(
        find(&answer, "e5d6"),
        &json!({"uci": "e5d6", "san": "exd6+", "from": "e5", "to": "d6", "piece": "pawn", "check": true,
                "fen": "8/P3k3/3P4/8/8/8/8/4K2R b K - 0 1", "capture": {"piece": "pawn", "square": "d5"}})
    );
    assert_eq!(find(&answer, "e1g1")["castle"], json!({"side": "king", "rook_from": "h1", "rook_to": "f1"}));
    assert_eq!(find(&answer, "a7a8n")["promotion"], "knight");
    assert_eq!((&answer["dests"]["a7"], &answer["dests"]["e5"]), (&json!(["a8"]), &json!(["d6", "e6"])));
    assert_eq!(answer.get("warnings"), None);
}

#[test]
fn from_keeps_one_mans_moves() {
    let server = Server::start();
    assert_eq!(server.get("/v1/moves?from=b1").ok()["dests"], json!({"b1": ["a3", "c3"]}));
    assert_eq!(server.get("/v1/moves?from=E2&format=text").body, "e2e3\ne2e4\n");
    assert_eq!(server.get("/v1/moves?from=e4").ok()["legal_moves"], json!([]));
}

#[test]
fn chess960_castling_takes_the_rook_and_can_be_sent_back() {
    let (server, fen) = (Server::start(), "4k3/8/8/8/8/8/8/5K1R w K - 0 1");
    let answer = server.post_json("/v1/moves", &json!({"fen": fen, "rules": "chess960"})).ok();
    let castling = find(&answer, "f1h1");
    assert_eq!((&castling["san"], &castling["to"]), (&json!("O-O"), &json!("g1")));
    assert!(answer["dests"]["f1"].as_array().unwrap().contains(&json!("h1")));
    let after =
        server.post_json("/v1/status", &json!({"fen": fen, "rules": "chess960", "moves": [castling]})).ok();
    assert_eq!(after["fen"], "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
}

#[test]
fn the_house_rules_choose_the_promotion() {
    let moves =
        Server::start().get("/v1/moves?rules=autochess&fen=7k/P7/8/8/8/8/8/3QK3 w - -&from=a7&format=text");
    assert_eq!(moves.body, "a7a8r\n");
}

#[test]
fn a_listing_gets_numbers_in_its_own_base() {
    let server = Server::start();
    let answer = server.get("/v1/moves?listing=WK61,WR64,WP29,BP12,BK5,TURN B,BASE 1&moves=12-28").ok();
    assert_eq!(
        answer["listing"],
        "BK 05\nBP 28\nWP 29\nWK 61\nWR 64\nTURN W\nCASTLE K\nEP 28\nCLOCK 0\nMOVE 2\nBASE 1"
    );
    assert_eq!(find(&answer, "e5d6")["numbers"], json!({"from": 29, "to": 20, "captured": 28}));
    assert_eq!(
        find(&answer, "e1g1")["numbers"],
        json!({"from": 61, "to": 63, "rook_from": 64, "rook_to": 62})
    );

    let one = server.post_json("/v1/moves", &json!({"listing": "WK 60 BK 04 WP 52", "from": 52})).ok();
    assert_eq!(one["dests"], json!({"e2": ["e3", "e4"]}));
    assert_eq!(one["warnings"].as_array().unwrap().len(), 1);
}

#[test]
fn status_describes_checks_endings_and_claims() {
    let server = Server::start();
    assert_eq!(
        server.get("/v1/status?fen=4k3/8/8/8/1b5q/2p5/5P2/4K3 b - -&moves=c2").ok()["status"],
        json!({"state": "ongoing", "over": false, "result": "*", "winner": null, "text": "White is in check.",
               "claims": [], "pinned": [{"square": "f2", "by": "h4"}],
               "check": {"king": "e1", "checkers": ["b4"], "ray": ["c3", "d2"], "blocks": [], "escapes": ["e2", "f1"]}})
    );
    let mate = &server.get("/v1/status?moves=1.f4 e6 2.g4 Qh4").ok()["status"];
    assert!(mate["over"] == true && mate["result"] == "0-1" && mate["winner"] == "black", "{mate}");

    let shuffle = |times| format!("/v1/status?moves={}", "Nh3,Nh6,Ng1,Ng8,".repeat(times));
    assert_eq!(server.get(&shuffle(2)).ok()["status"]["claims"], json!(["threefold_repetition"]));
    assert_eq!(server.get(&shuffle(4)).ok()["status"]["result"], "1/2-1/2");
    assert_eq!(server.get(&(shuffle(4) + "&format=text")).body, "fivefold_repetition\n");
}

#[test]
fn position_converts_to_every_form() {
    let server = Server::start();
    let answer = server.get("/v1/position?fen=k7/8/8/8/8/8/8/6RK b - -").ok();
    assert_eq!(answer["pieces"], json!({"a8": "k", "g1": "R", "h1": "K"}));
    assert_eq!(answer["listing"], "BK 00\nWR 62\nWK 63\nTURN B\nCASTLE -\nEP 0\nCLOCK 0\nMOVE 1");
    let bitboards = answer["bitboards"].as_object().unwrap();
    assert_eq!(bitboards.len(), 16);
    assert_eq!(bitboards["black_king"], "1");
    assert_eq!(bitboards["white_rooks"], (1u64 << 62).to_string());
    assert_eq!(bitboards["empty"], (!(3u64 << 62 | 1)).to_string());

    assert_eq!(
        server.get("/v1/position?moves=e4 d5 exd5").ok()["lost"],
        json!({"white": [], "black": ["pawn"]})
    );
    assert!(server.get("/v1/position?format=text").body.starts_with("8 r n b q k b n r\n7 p p"));
}

#[test]
fn perft_counts_and_divides() {
    let server = Server::start();
    let answer = server.get("/v1/perft?depth=5").ok();
    assert!(answer["nodes"] == 4_865_609 && answer["divide"]["e2e4"] == 405_385, "{answer}");
    assert_eq!(server.get("/v1/perft?depth=0&format=text").body, "1\n");
    assert_eq!(server.get("/v1/perft").problem(400, "invalid_parameter")["param"], "depth");
}
