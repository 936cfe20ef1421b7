//! `/v1/puzzle` and `/v1/puzzles`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::client::Server;

/// After 29...Ke8, 30. Nc7+ Kd7 31. Nxa8 wins the queen.
const FORK: &str = "p12w02r0j8000gm0003dqc7gm7nr7k8mcwx";

fn with_move(answer: &Value, mv: impl Into<Value>) -> Value {
    let mut next = answer["next"].clone();
    next["move"] = mv.into();
    next
}

#[test]
fn a_puzzle_is_chosen_by_rating_and_themes_and_named_by_its_id() {
    let server = Server::start();
    let random = server.get("/v1/puzzle?rating=1100&themes=fork,endgame");
    let mut chosen = random.ok();
    assert!(chosen["rating"].as_u64().unwrap().abs_diff(1100) <= 100, "{chosen}");
    assert!(
        ["fork", "endgame"].iter().all(|&theme| chosen["themes"].as_array().unwrap().contains(&theme.into()))
    );
    assert!(chosen["last_move"]["fen"] == chosen["fen"] && chosen["solution"]["fen"] == chosen["fen"]);
    assert!(chosen["hints"].as_array().unwrap().len() == 3 && chosen.get("attempt").is_none());

    let again = server.get(&format!("/v1/puzzle?rating=1100&themes=fork,endgame&seed={}", chosen["seed"]));
    assert_eq!(again.ok(), chosen);
    assert_eq!(
        [random.header("cache-control"), again.header("cache-control")],
        ["no-store", "public, max-age=86400"].map(Some)
    );
    chosen.as_object_mut().unwrap().remove("seed");
    assert_eq!(server.post_json("/v1/puzzle", &chosen["next"]).ok(), chosen);
}

#[test]
fn themes_and_ids_are_read_as_people_write_them() {
    let server = Server::start();
    let id = |body: Value| server.post_json("/v1/puzzle?seed=1", &body).ok()["id"].clone();
    let clean = id(json!({"themes": ["mate_in_2", "back_rank_mate"]}));
    let lists = ["mateIn2 backRankMate", "Mate in 2, back-rank mate", "[\"mate_in_2\", \"back_rank_mate\"]"];
    lists.iter().for_each(|themes| assert_eq!(id(json!({"themes": themes})), clean, "{themes}"));
    assert_eq!(
        server.get("/v1/puzzle?seed=1&themes=mate_in_2&themes[]=back_rank_mate&id=&moves=").ok()["id"],
        clean
    );
    let typed = json!({"id": format!(" \"{}\"\n", FORK.to_uppercase())});
    assert_eq!(server.post_json("/v1/puzzle", &typed).ok()["id"], FORK);
}

#[test]
fn next_carries_an_attempt_to_its_end() {
    let server = Server::start();
    let send = |body: &Value| server.post_json("/v1/puzzle", body);
    let first = send(&json!({"id": FORK, "move": {"from": "d5", "to": "c7"}})).ok();
    assert!(first["attempt"] == "correct" && first["reply"]["san"] == "Kd7", "{first}");
    assert!(first["current_fen"] == first["reply"]["fen"] && first["hints"][1] == "Move the knight on c7.");
    assert_eq!(send(&first["next"]).ok(), first);

    let wrong = send(&with_move(&first, "Nb5")).ok();
    assert!(wrong["attempt"] == "wrong" && wrong["explanation"]["better"]["san"][0] == "Nxa8", "{wrong}");
    assert!(
        wrong["next"] == first["next"] && wrong["dests"] == first["dests"] && wrong.get("reply").is_none()
    );

    let solved = send(&with_move(&wrong, "Nxa8")).ok();
    assert!(solved["attempt"] == "solved" && solved["dests"] == json!({}), "{solved}");
    assert_eq!(server.get(&format!("/v1/puzzle?id={FORK}&moves=30.Nc7,Kd7,31.Nxa8")).ok(), solved);
    assert_eq!(server.get(&format!("/v1/puzzle?id={FORK}&moves=Nc7&move=Nxa8")).ok(), solved);
    assert_eq!(server.get(&format!("/v1/puzzle?id={FORK}&moves=Nc7&format=text")).body, "correct e8d7\n");
    send(&with_move(&solved, "Kc6")).problem(422, "game_over");
}

#[test]
fn without_the_solution_nothing_names_the_move() {
    let server = Server::start();
    let posed = server.get(&format!("/v1/puzzle?id={FORK}&solution=false"));
    let wrong = server.post_json("/v1/puzzle", &with_move(&posed.ok(), "h3"));
    assert!(wrong.ok()["explanation"]["text"].as_str().unwrap().starts_with("h3 "));
    for answer in [posed, wrong] {
        assert!(answer.ok().get("solution").is_none() && answer.ok()["hints"].as_array().unwrap().len() == 2);
        assert!(!answer.body.contains("Nc7") && !answer.body.contains("d5c7"), "{}", answer.body);
    }
}

#[test]
fn several_puzzles_are_different_and_a_shortfall_is_said() {
    let server = Server::start();
    let ids = |answer: &Value| -> Vec<String> {
        answer["puzzles"]
            .as_array()
            .unwrap()
            .iter()
            .map(|puzzle| puzzle["id"].as_str().unwrap().into())
            .collect()
    };
    let many = server.get("/v1/puzzles?rating=900&themes=mate_in_1&count=100&seed=2").ok();
    assert!(ids(&many).iter().collect::<HashSet<_>>().len() == 100 && many.get("warnings").is_none());
    assert_eq!(server.post_json("/v1/puzzles", &json!({"id": ids(&many)})).ok()["puzzles"], many["puzzles"]);
    assert_eq!(server.get("/v1/puzzles?format=text").body.lines().count(), 10);

    let few = server.get("/v1/puzzles?rating=3500&themes=anastasia_mate,mate_in_1&count=100&format=text");
    assert!(few.body.lines().count() < 100 && few.warnings().len() == 2, "{:?}", few.warnings());
}

#[test]
fn a_reviews_puzzle_is_tried_by_its_id() {
    let server = Server::start();
    let review = server.post("/v1/review?puzzles=true&nodes=5000&fresh", "1. e4 e5 2. Nf3 Qh4").ok();
    let found = &review["games"][0]["puzzles"][0];
    assert!(found["ply"] == 4 && found["goal"] == "improve" && found["last_move"]["san"] == "Nf3", "{found}");
    let attempt = |mv: &Value| server.post_json("/v1/puzzle", &json!({"id": found["id"], "move": mv})).ok();
    let solved = attempt(&found["alternatives"][0]);
    assert_eq!((&solved["attempt"], &attempt(&json!("Qh4"))["attempt"]), (&json!("solved"), &json!("wrong")));
    for field in ["fen", "rating", "themes", "solution", "hints", "alternatives"] {
        assert_eq!(solved[field], found[field], "{field}");
    }
}

#[test]
fn a_bad_request_is_told_its_cause() {
    let server = Server::start();
    let cases = [
        (format!("puzzle?id={}", &FORK[..30]), 400, "invalid_parameter", "id", "damaged"),
        ("puzzle?id=0009B".into(), 400, "invalid_parameter", "id", "not a puzzle's id"),
        (format!("puzzle?id={FORK}&rating=900"), 400, "invalid_parameter", "rating", "not both"),
        ("puzzle?move=e4".into(), 400, "invalid_parameter", "id", "needs the puzzle's id"),
        ("puzzle?themes=frok".into(), 400, "invalid_parameter", "themes", "Did you mean fork?"),
        ("puzzle?themes=opening,endgame".into(), 422, "no_puzzle", "themes", "On its own, opening has"),
        ("puzzle?rating=easy".into(), 400, "invalid_parameter", "rating", "whole number"),
        (format!("puzzle?id={FORK}&move=Nd7"), 422, "illegal_move", "move", "knight"),
        (
            format!("puzzle?id={FORK}&moves=d5c7,c7a8"),
            422,
            "illegal_move",
            "moves",
            "the opponent's replies too",
        ),
        (
            format!("puzzle?id={FORK}&moves=Nc7,Kd8,Nxa8"),
            400,
            "invalid_move",
            "moves",
            "not the puzzle's reply",
        ),
        (format!("puzzle?id={FORK}&moves=--"), 400, "invalid_move", "moves", "null"),
        (format!("puzzle?id={FORK}&moves=h3&move=Nc7"), 422, "game_over", "move", "takes it back"),
        ("puzzles?count=101".into(), 400, "limit_exceeded", "count", "100"),
        (format!("puzzles?id={FORK}&count=2"), 400, "invalid_parameter", "count", "not both"),
        (format!("puzzles?id={}", [FORK; 101].join(",")), 400, "limit_exceeded", "id", "100"),
    ];
    for (target, status, code, param, cause) in cases {
        let problem = server.get(&format!("/v1/{target}")).problem(status, code);
        assert!(
            problem["param"] == param && problem["detail"].as_str().unwrap().contains(cause),
            "{problem}"
        );
    }
}
