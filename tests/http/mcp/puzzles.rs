//! `puzzle`.

use serde_json::json;

use super::{call, refusal};
use crate::client::Server;

#[test]
fn a_puzzle_keeps_its_solution_back_until_it_is_solved() {
    let (server, choice) = (Server::start(), json!({"rating": 900, "themes": "mate in 2", "seed": 7}));
    let set = call(&server, "puzzle", choice.clone());
    set.says(&["with 2 moves to find", "The last move was", "to move and win."]);
    let mut next = set.fields()["next"].clone();
    let shown = call(&server, "puzzle", json!({"id": next["id"], "solution": true}));
    let solution = shown.says(&["Solution: ", "mate_in_2"]).fields()["solution"].as_array().unwrap();
    let first = solution[0].as_str().unwrap();
    set.never_says(first).never_says("mate");
    call(&server, "puzzle", json!({"id": next["id"], "hints": true})).says(&["Hint 2"]).never_says(first);

    // A model may well repeat what chose the puzzle, and its FEN.
    (next["move"], next["rating"], next["fen"]) = (first.into(), 900.into(), set.fields()["fen"].clone());
    let right = call(&server, "puzzle", next);
    assert_eq!(right.fields()["attempt"], "correct");
    let mut next = right.fields()["next"].clone();
    next["move"] = solution[2].clone();
    let solved = call(&server, "puzzle", next);
    assert!(solved.says(&["Solved."]).fields()["next"].is_null());

    refusal(&server, "puzzle", json!({"themes": "frok"})).says(&["Did you mean fork?"]);
    refusal(&server, "puzzle", json!({"move": "e4"})).says(&["needs the puzzle's id"]);
}

#[test]
fn a_puzzle_can_come_from_the_players_own_game() {
    let server = Server::start();
    let arguments = json!({"moves": "1. e4 e5 2. Qh5 Ke7 3. a3", "player": "white", "effort": "quick"});
    let set = call(&server, "puzzle", arguments);
    set.says(&["The last move was 2...Ke7 (king from e8 to e7)."]);
    let attempt = |mv| call(&server, "puzzle", json!({"id": set.fields()["next"]["id"], "move": mv}));
    attempt("Qxf7+").says(&["taken back"]).never_says("Qxe5");
    assert_eq!(attempt("Qxe5#").fields()["attempt"], "solved");
    refusal(&server, "puzzle", json!({"moves": "e4", "effort": "quick"})).says(&["That game has no puzzle"]);
}
