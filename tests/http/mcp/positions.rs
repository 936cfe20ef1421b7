//! `describe_position`, `evaluate_moves` and `draw_board`.

use serde_json::{Value, json};

use super::{Outcome, call, refusal};
use crate::client::Server;

const THREAT: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5";

fn describe(server: &Server, mut arguments: Value) -> Outcome {
    arguments["effort"] = "quick".into();
    call(server, "describe_position", arguments)
}

#[test]
fn a_position_is_told_briefly_and_in_both_forms() {
    let server = Server::start();
    let answer = describe(&server, json!({"moves": THREAT}));
    answer.is_shorter_than(2000).says(&[
        "Black to move after 3. Qh5.",
        "White: king e1; queen h5; rooks a1, h1; bishops c1, c4;",
        "Bishop's Opening",
        "White threatens Qxf7#",
        "Best play: 3...",
    ]);
    assert_eq!(answer.fields()["white"]["bishop"], "c1 c4");
    assert!(answer.fields()["text"].as_str().unwrap().contains("White threatens Qxf7#"));
    assert_eq!(describe(&server, json!({"moves": THREAT})).text, answer.text);

    let winning = describe(&server, json!({"fen": "3qk3/8/8/8/8/8/4P3/4K3 w - - 0 1"}));
    winning.says(&["White is up 1 pawn, and Black is up 1 queen.", "Black is winning"]);
    assert_eq!(winning.fields()["leader"], "black");
}

#[test]
fn the_best_move_can_be_kept_back_or_hinted_at() {
    let (server, fen) = (Server::start(), "r3k3/pp6/8/3N4/8/8/PP6/4K3 w - - 0 12");
    describe(&server, json!({"fen": fen, "analysis": false})).never_says("c7").never_says("score");
    describe(&server, json!({"fen": fen, "hints": true}))
        .says(&["Hint 2: Move the knight on d5."])
        .never_says("Best");
}

#[test]
fn a_square_has_its_attackers_its_reach_and_its_moves() {
    let server = Server::start();
    let square = |name| describe(&server, json!({"moves": THREAT, "analysis": false, "square": name}));
    square("f7").says(&[
        "Black's pawn on f7 is attacked by White's bishop on c4 and White's queen on h5.",
        "It is defended by Black's king on e8.",
        "pinned to its king by White's queen on h5",
        "Its legal moves: none.",
    ]);
    let knight = square("c6");
    assert_eq!(knight.fields()["square"]["defends"], json!(["e5", "a7", "d8"]));
    assert_eq!(knight.fields()["square"]["legal_moves"]["c6e7"], "Nce7");
    square("d5").says(&["d5 is empty", "White's pawn on e4", "for Black by nothing"]);
}

#[test]
fn what_the_rules_forbid_is_explained() {
    let server = Server::start();
    let facts = |game: Value| describe(&server, json!({"pgn": game, "analysis": false}));
    facts("e4 e5 Nf3 Nc6 g3 b6 Bg2 Ba6".into()).says(&["O-O is illegal: the king would cross f1"]);
    facts("e4 a6 e5 d5".into()).says(&["3. exd6 would take en passant."]);
    facts("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".into()).says(&["A draw can be claimed by repetition."]);
    facts(format!("{THREAT} Nf6 4. Qxf7#").into()).says(&[
        "White wins by checkmate",
        "Ke8xf7 is illegal",
        "bishop on c4",
    ]);
    describe(&server, json!({"fen": "7k/5Q2/6K1/8/8/8/8/8 b"})).says(&["stalemated", "Kh8-g8 is illegal"]);
}

#[test]
fn moves_features_and_patterns_come_on_request() {
    let fen = "3rk3/3r4/8/8/3P4/4N3/8/3KR3 w - - 0 1";
    let arguments =
        json!({"fen": fen, "analysis": false, "legal_moves": true, "features": true, "patterns": true});
    describe(&Server::start(), arguments).says(&[
        "The pawn on d4: d5.",
        "Checks: Nc2+, Nc4+",
        "passed pawn on d4",
        "Pin: Black's rook on d7 pins the pawn on d4 to the king on d1.",
        "Battery: Black's rook on d7 is lined up with the rook on d8.",
        "Discovered check: 1. Nf5+ uncovers the rook on e1.",
    ]);
}

#[test]
fn a_defender_is_shown_the_draw_that_can_be_learnt() {
    let answer = describe(&Server::start(), json!({"fen": "4k3/R7/8/4PK2/8/8/8/1r6 b - - 0 50"}));
    answer.says(&["Rb6 reaches a known draw", "Philidor"]);
}

#[test]
fn the_move_that_was_played_is_judged_beside_the_best_and_any_others() {
    let (server, game) = (Server::start(), format!("{THREAT} Nf6 4. Qxf7#"));
    let arguments = json!({"moves": game, "before_move": "3...", "candidates": "Ke7", "effort": "quick"});
    let answer = call(&server, "evaluate_moves", arguments);
    answer.says(&[
        "3...Nf6 (knight from g8 to f6), played in the game: blunder. After it, White has a mate in 1.",
    ]);
    let moves = answer.fields()["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 3);
    assert!(moves[0]["score"]["cp"].is_i64() && moves.iter().any(|mv| mv["uci"] == "e8e7"));
    assert!(moves.iter().all(|mv| mv["probability"].as_f64().is_some_and(|share| share < 1.0)));

    refusal(&server, "evaluate_moves", json!({"candidates": "e4 e5"})).says(&["use then"]);
    refusal(&server, "evaluate_moves", json!({"moves": game})).says(&["The game is over", "before_move"]);
    refusal(&server, "evaluate_moves", json!({"moves": THREAT, "candidates": "g6, f6"}))
        .says(&["f7-f6 is illegal"]);
}

#[test]
fn a_board_is_drawn_even_with_no_kings() {
    let server = Server::start();
    for arguments in [json!({"moves": "e4", "arrows": "Nf6, e7e5:red"}), json!({"fen": "8/8/8/3N4/8/8/8/8"})]
    {
        let image = &call(&server, "draw_board", arguments).result["content"][1];
        assert_eq!(image["mimeType"], "image/png");
        // How every PNG file begins, in Base64.
        assert!(image["data"].as_str().unwrap().starts_with("iVBORw0KGgo"));
    }
}
