//! `/v1/play`.

use serde_json::{Value, json};

use crate::client::Server;

const REPEATED: &str = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1";

/// The last answer's `next`, with more parameters.
pub(crate) fn with(answer: &Value, more: Value) -> Value {
    let mut request = answer["next"].clone();
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request
}

pub(crate) fn assert_reload_changes_nothing(server: &Server, answer: &Value) {
    let again = server.post_json("/v1/play", &answer["next"]).ok();
    for field in ["fen", "status", "history", "legal_moves", "dests", "lost", "opening", "pgn", "next"] {
        assert_eq!(again[field], answer[field], "{field}");
    }
    assert!(again["played"].is_null() && again["reply"].is_null());
}

#[test]
fn a_client_that_knows_no_rules_plays_a_whole_game() {
    let (server, mut random) = (Server::start(), fastrand::Rng::with_seed(2));
    for start in [
        json!({"level": 2, "seed": 1}),
        json!({"level": 2, "seed": 2, "fen": "random960", "computer": "black"}),
        json!({"level": 2, "seed": 3, "rules": "autochess", "listing": "BASE 1 WK 61 WP 9 WP 10 BK 5 BP 49 BR 8 TURN W"}),
    ] {
        let mut answer = server.post_json("/v1/play", &start).ok();
        assert_reload_changes_nothing(&server, &answer);
        while answer["status"]["over"] == false {
            let chosen = random.choice(answer["legal_moves"].as_array().unwrap()).unwrap().clone();
            answer = server.post_json("/v1/play", &with(&answer, json!({"move": chosen}))).ok();
            assert_eq!(answer["played"], chosen);
            assert!(answer["reply"].is_object() || answer["status"]["over"] == true);
        }
        assert!(answer["legal_moves"] == json!([]) && answer["dests"] == json!({}));
        assert_reload_changes_nothing(&server, &answer);
        let reread = server.post_json("/v1/play", &json!({"pgn": answer["pgn"]})).ok();
        assert!(
            reread["fen"] == answer["fen"] && reread["next"]["rules"] == answer["next"]["rules"],
            "{reread}"
        );
    }
}

#[test]
fn every_declared_ending_lasts_until_it_is_undone() {
    let server = Server::start();
    for (declared, state, result) in [
        ("timeout=white", "timeout", "0-1"),
        ("resign=black", "resignation", "1-0"),
        ("forfeit=white", "forfeit", "0-1"),
        ("agreed=true", "agreement", "1/2-1/2"),
        ("move=Ng8&claim=true", "threefold_repetition", "1/2-1/2"),
    ] {
        let answer = server.get(&format!("/v1/play?moves={REPEATED}&level=1&computer=white&{declared}")).ok();
        assert!(answer["status"]["state"] == state && answer["status"]["result"] == result, "{answer}");
        assert!(answer["reply"].is_null() && answer["pgn"].as_str().unwrap().trim_end().ends_with(result));
        assert_reload_changes_nothing(&server, &answer);
        server.post_json("/v1/play", &with(&answer, json!({"move": "e4"}))).problem(422, "game_over");
        let undone = server.post_json("/v1/play", &with(&answer, json!({"undo": 2}))).ok();
        assert!(undone["status"]["state"] == "ongoing" && undone["turn"] == "black", "{undone}");
    }
}

#[test]
fn a_claim_with_nothing_to_claim_leaves_the_game_going() {
    let answer = Server::start().get("/v1/play?move=e4&claim=true&level=1").ok();
    assert!(answer["reply"].is_object() && answer["next"]["claim"].is_null(), "{answer}");
}

#[test]
fn a_new_claim_outlasts_an_undo_in_the_same_turn() {
    let answer =
        Server::start().get(&format!("/v1/play?moves={REPEATED} e5&undo=1&move=Ng8&claim=true")).ok();
    assert_eq!(answer["status"]["state"], "threefold_repetition");
}

#[test]
fn undo_stops_at_the_start() {
    let answer = Server::start().get("/v1/play?moves=e4&undo=2&move=d4").ok();
    assert!(answer["next"]["moves"] == json!(["d2d4"]) && answer["warnings"][0].is_string(), "{answer}");
}

#[test]
fn the_computer_takes_a_draw_only_when_it_is_worse() {
    let server = Server::start();
    for (computer, mv, outcome, state) in
        [("black", "Kf1", "accepted", "agreement"), ("white", "Kf8", "declined", "ongoing")]
    {
        let turn = if computer == "black" { "w" } else { "b" };
        let answer = server
            .get(&format!("/v1/play?fen=4k3/8/8/8/8/8/8/Q3K3 {turn} - - 0 50&level=1&move={mv}&offer_draw"))
            .ok();
        assert!(answer["draw_offer"] == outcome && answer["status"]["state"] == state, "{answer}");
        assert_eq!(answer["reply"].is_object(), outcome == "declined");
        assert_reload_changes_nothing(&server, &answer);
    }
}

#[test]
fn a_promotion_asks_for_its_piece_unless_told_not_to() {
    let (server, target) = (Server::start(), "/v1/play?fen=7k/P7/8/8/8/8/8/K7 w - -&move=a7a8");
    assert_eq!(
        server.get(target).problem(422, "promotion_required")["candidates"].as_array().unwrap().len(),
        4
    );
    assert_eq!(server.get(&format!("{target}&auto_queen")).ok()["played"]["promotion"], "queen");
    assert_eq!(server.get(&format!("{target}r&auto_queen")).ok()["played"]["promotion"], "rook");
}

#[test]
fn a_seed_repeats_a_move_on_both_routes_and_others_vary_it() {
    let server = Server::start();
    let drawn = server.get("/v1/bestmove?level=2").ok();
    assert!(drawn["seed"].as_u64().unwrap() < 1 << 31);
    assert_eq!(server.get(&format!("/v1/play?level=2&seed={}", drawn["seed"])).ok()["reply"], drawn["move"]);
    // People have four common moves here. In the initial position they have two, and 20 seeds may show no third.
    let reply =
        |seed| server.get(&format!("/v1/play?moves=e4,e5,Nf3,Nc6&level=2&seed={seed}&format=text")).body;
    assert!((0..20).map(reply).collect::<std::collections::BTreeSet<_>>().len() > 2);
}

#[test]
fn openings_are_named_by_position() {
    let server = Server::start();
    let opening = |route, moves| server.get(&format!("/v1/{route}?moves={moves}")).ok()["opening"].clone();
    assert_eq!(opening("play", "e4 c5")["eco"], "B20");
    assert_eq!(opening("position", "c4 e6 d4 Nf6 Nc3 Bb4"), opening("play", "d4 Nf6 c4 e6 Nc3 Bb4"));
    assert!(opening("play", "").is_null());
}
