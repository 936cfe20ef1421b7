//! `play_move`.

use serde_json::json;

use super::{call, refusal};
use crate::client::Server;

#[test]
fn a_game_goes_on_from_next_on_any_server() {
    let first = call(&Server::start(), "play_move", json!({"move": "e4", "elo": 900}));
    first
        .says(&["The player (White) played 1. e4 (pawn from e2 to e4).", "The computer (Black) played 1..."]);
    let (server, mut next) = (Server::start(), first.fields()["next"].clone());
    assert!(next["elo"] == 900 && first.text.ends_with(&next.to_string()), "{next}");
    // With no move, it is still the player's turn.
    assert_eq!(call(&server, "play_move", next.clone()).fields()["fen"], first.fields()["fen"]);

    (next["move"], next["explain"]) = ("Ke3".into(), false.into());
    refusal(&server, "play_move", next.clone()).says(&["Did you mean 2. Ke2?"]);
    refusal(&server, "play_move", json!({"moves": "e4", "move": "e4"}))
        .says(&["The game so far ends with 1. e4."]);
    refusal(&server, "play_move", json!({"moves": "e4", "move": "e5", "computer": "black"}))
        .says(&["that is the computer"]);
    next["move"] = "Ke2".into();
    let second = call(&server, "play_move", next);
    second.says(&["played 2. Ke2", "played 2..."]).never_says("lassification");
}

#[test]
fn a_game_ends_with_what_a_review_needs() {
    let (server, fen) = (Server::start(), "k7/8/1K6/8/8/8/8/7R w - - 0 40");
    let mate = call(&server, "play_move", json!({"fen": fen, "move": "Rh8", "explain": false}));
    mate.says(&["White wins by checkmate.", "The result is 1-0."]);
    assert_eq!(mate.fields()["game"], json!({"fen": fen, "moves": "40. Rh8#"}));

    let offer =
        |moves| call(&server, "play_move", json!({"moves": moves, "computer": "black", "offer_draw": true}));
    offer("e4 e5 Qh5 Nf6 Qxh7 Rxh7").says(&["The computer declines the draw."]);
    assert_eq!(offer("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8").fields()["state"], "threefold_repetition");
}
