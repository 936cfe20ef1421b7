//! Whatever was guessed is said in every format, and nothing that was sent is lost.

use serde_json::json;

use crate::client::Server;

const BOARD_ALONE: &str = "fen=4k3/8/8/8/8/8/q7/4K2R";

#[test]
fn an_answer_that_is_not_json_has_its_warnings_as_headers() {
    let server = Server::start();
    let json = server.get(&format!("/v1/moves?{BOARD_ALONE}"));
    assert!(json.warnings().is_empty() && json.ok()["warnings"].as_array().unwrap().len() == 2);
    for route in [
        "moves?",
        "status?",
        "position?",
        "perft?depth=1&",
        "bestmove?depth=1&",
        "bestmove/stream?depth=1&",
        "play?",
        "explain?depth=1&",
        "board.svg?",
        "board.png?",
    ] {
        let response = server.get(&format!("/v1/{route}{BOARD_ALONE}&format=text"));
        assert_eq!(json!(response.warnings()), json.ok()["warnings"], "{route}");
    }
    let line = server.post("/v1/batch?format=text", &BOARD_ALONE[4..]).lines().remove(0);
    assert_eq!(line["warnings"], json.ok()["warnings"]);
    let from_page = server.begin("GET", "/v1/moves", &["Origin: https://a.example"], b"").finish();
    assert!(from_page.header("access-control-expose-headers").unwrap().contains("autochess-warning"));
}

#[test]
fn a_review_in_pgn_keeps_a_bad_game_and_says_what_it_assumed() {
    let server = Server::start();
    let bad = "[White \"Bé\"]\n\n1.e4 Ké7 {my note} *";
    let body = format!("1. Sf3 *\n\n{bad}\n\n{}", "1. Sc3 *\n\n".repeat(40));
    let response = server
        .begin("POST", "/v1/review?nodes=1", &["Accept: application/vnd.chess-pgn"], body.as_bytes())
        .finish();
    assert_eq!(response.header("content-type"), Some("application/vnd.chess-pgn; charset=utf-8"));
    assert!(response.body.starts_with("% The piece letters are not English"), "{}", response.body);
    assert!(response.body.contains("\n% Game 2, line 5") && response.body.contains(&format!("\n{bad}\n\n")));
    let warnings = response.warnings();
    assert!(
        warnings[0].starts_with("Game 1: The piece letters") && warnings[1].starts_with("Game 2, line 5")
    );
    assert!(
        warnings.concat().is_ascii() && warnings.last().unwrap().ends_with("more warnings."),
        "{warnings:?}"
    );
}

#[test]
fn a_declared_charset_is_obeyed_and_a_guessed_one_is_named() {
    let server = Server::start();
    let send = |media_type: &str, body: &[u8]| {
        server.begin("POST", "/v1/games", &[&format!("Content-Type: {media_type}")], body).finish()
    };
    for body in [&b"[White \"Ljubojevi\xe6\"] e4"[..], b"{\"pgn\": \"[White \\\"Ljubojevi\xe6\\\"] e4\"}"] {
        let game = |media_type| send(media_type, body).ok()["games"][0].take();
        let (declared, guessed) = (game("text/plain; charset=latin1"), game("text/plain"));
        assert!(declared["tags"]["White"] == "Ljubojeviæ" && declared["warnings"].is_null(), "{declared}");
        assert!(
            guessed["tags"]["White"] == "Ljubojević"
                && guessed["warnings"].to_string().contains("windows-1250")
        );
        send("text/plain; charset=cp437", body).problem(415, "unsupported_media_type");
    }
    send("text/plain; charset=binary", b"e4").ok();
}

#[test]
fn links_and_exports_are_read_however_they_are_sent() {
    let server = Server::start();
    let expected = server.get("/v1/position?moves=c4,e5").ok()["fen"].take();
    let export = json!({"id": "a", "players": {"white": {"rating": 900}}, "moves": "c4 e5"});
    let (of_moves, of_fen) = (
        "https://lichess.org/analysis/pgn/1._c4_e5".to_owned(),
        format!("https://www.chess.com/analysis?fen={}", expected.as_str().unwrap().replace(' ', "+")),
    );
    for body in
        [json!({"fen": of_moves}), json!({"pgn": of_fen}), json!({"pgn": export}), json!([export]), export]
    {
        assert_eq!(server.post_json("/v1/position", &body).ok()["fen"], expected, "{body}");
        assert_eq!(server.post("/v1/position", body.to_string()).ok()["fen"], expected, "{body}");
    }
    for link in [of_moves, of_fen] {
        assert_eq!(server.post("/v1/position", link).ok()["fen"], expected);
    }
    assert_eq!(server.get("/v1/board.svg?fen=https://lichess.org/editor/8/8/8/3Q4/8/8/8/8_w").status, 200);
    let problem = server.post("/v1/review", "https://lichess.org/abcd1234").problem(400, "invalid_pgn");
    assert!(problem["detail"].as_str().unwrap().contains("Share & export"));
}

#[test]
fn repetitions_count_in_rulings_and_in_chances() {
    let server = Server::start();
    let fivefold = "Nf3 Nf6 Ng1 Ng8 ".repeat(4);
    let best = server.get(&format!("/v1/bestmove?depth=3&moves={fivefold}")).ok();
    assert!(best["lines"][0]["wdl"]["draw"] == 1000 && best["win_percent"] == 50.0, "{best}");
    let played_on = server.get(&format!("/v1/status?moves={fivefold}f3 e5 g4 Qh4")).ok();
    assert!(played_on["warnings"][0].as_str().unwrap().contains("ply 16"));

    let checks = "Qe8 Kh7 Qh5 Kg8 ".repeat(3) + "Qe8 Kh7 Qh5";
    let status =
        server.get(&format!("/v1/status?fen=6k1/6p1/8/7Q/8/8/8/K7_w&moves={checks}&timeout=black")).ok();
    assert_eq!(status["status"]["result"], "1/2-1/2");
}
