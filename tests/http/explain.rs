//! `/v1/explain`, and explanations in turns and batches.

use serde_json::json;

use crate::client::Server;

const THREATENED: &str = "moves=e4,e5,Bc4,Nc6,Qh5&nodes=20000&fresh";

#[test]
fn a_position_has_its_threat_pins_and_hanging_pieces() {
    let server = Server::start();
    let answer = server.get(&format!("/v1/explain?{THREATENED}")).ok();
    assert!(answer["threat"]["san"] == json!(["Qxf7#"]) && answer["threat"]["mate"] == 1, "{answer}");
    assert!(answer["pins"].as_array().unwrap().contains(&json!({"square": "f7", "by": "h5", "to": "e8"})));
    let pawn = json!({"square": "f7", "piece": "pawn", "color": "black", "attackers": ["c4", "h5"], "defenders": ["e8"]});
    assert_eq!((&answer["hanging"], answer.get("played")), (&json!([pawn]), None));
    assert_eq!(server.get(&format!("/v1/explain?{THREATENED}")).ok(), answer);

    let over = server.get("/v1/explain?moves=f3,e5,g4,Qh4").ok();
    assert!(over["score"].is_null() && over["best"].is_null() && over["win_percent"] == 0.0, "{over}");
}

#[test]
fn a_bad_move_has_its_cause_and_both_lines() {
    let server = Server::start();
    let played = &server.get(&format!("/v1/explain?{THREATENED}&move=Nf6")).ok()["played"];
    assert!(played["judgement"] == "blunder" && played["cause"] == "allows_mate", "{played}");
    assert!(played["score"] == json!({"mate": 1}) && played["refutation"]["uci"] == json!(["h5f7"]));
    assert!(played["mate"].is_null() && played["better"]["san"][0] != "Nf6");
    let text = server.get(&format!("/v1/explain?{THREATENED}&move=Nf6&format=text")).body;
    assert_eq!(text.lines().nth(1), played["text"].as_str());
    let earlier =
        server.get("/v1/explain?moves=e4,e5,Bc4,Nc6,Qh5,Nf6,Qxf7&ply=5&move=Nf6&nodes=20000&fresh").ok();
    assert_eq!(&earlier["played"], played);
}

#[test]
fn a_line_is_explained_as_it_is_given() {
    let server = Server::start();
    let question =
        json!({"fen": "r3k3/8/8/3N4/8/8/7P/4K3 w - -", "line": ["d5c7", "Kd7", "Nxa8"], "depth": 1});
    let played = &server.post_json("/v1/explain", &question).ok()["played"];
    let fork = json!({"name": "fork", "ply": 1, "squares": ["c7", "e8", "a8"], "pieces": ["knight", "king", "rook"]});
    assert!(
        played["motifs"] == json!([fork]) && played["material"] == 5 && played["won"] == json!(["rook"]),
        "{played}"
    );

    let illegal = server.get("/v1/explain?line=e4,e5,Ke3").problem(422, "illegal_move");
    assert!(illegal["param"] == "line" && illegal["ply"] == 3, "{illegal}");
    server.get("/v1/explain?move=e4&line=e4").problem(400, "invalid_parameter");
    server.get("/v1/explain?line=e4,0000").problem(400, "invalid_move");
}

#[test]
fn a_turn_explains_the_players_move_at_full_strength() {
    let server = Server::start();
    let turn = server.get("/v1/play?moves=e4,e5,Bc4,Nc6,Qh5&move=Nf6&level=1&explain=true").ok();
    assert!(
        turn["explanation"]["san"][0] == "Nf6" && turn["explanation"]["cause"] == "allows_mate",
        "{turn}"
    );
    assert_eq!(server.get("/v1/play?move=e4&level=1").ok().get("explanation"), None);
    assert_eq!(server.get("/v1/play?level=1&explain=true").ok().get("explanation"), None);
}

#[test]
fn a_turn_describes_the_reply_if_there_is_one() {
    let turn =
        Server::start().get("/v1/play?fen=6k1/5ppp/8/8/8/8/r7/4Q1K1_w&move=Qe8&level=8&explain=true").ok();
    assert_eq!((&turn["status"]["state"], turn.get("reply_explanation")), (&json!("checkmate"), None));
    let turn =
        Server::start().get("/v1/play?fen=r3k3/8/8/8/8/8/5PPP/3q1QK1_w&move=Qxd1&level=8&explain=true").ok();
    let reply = &turn["reply_explanation"];
    assert_eq!(reply["san"][0], turn["reply"]["san"], "{turn}");
    assert!(reply["text"].as_str().unwrap().starts_with(reply["san"][0].as_str().unwrap()), "{reply}");
}

#[test]
fn a_position_is_assessed_with_hints_and_its_text_starts_with_that() {
    let server = Server::start();
    let question = "/v1/explain?fen=4r1k1/pp3ppp/8/8/8/5N2/PP3PPP/2RR2K1_w&nodes=20000&fresh";
    let answer = server.get(question).ok();
    let (assessment, factor) = (&answer["assessment"], &answer["assessment"]["factors"][0]);
    assert!(
        assessment["verdict"] == "winning"
            && assessment["leader"] == "white"
            && assessment["ending"].is_null()
    );
    assert!(
        factor["name"] == "material" && factor["color"] == "white" && factor["cp"].as_i64() > Some(400),
        "{factor}"
    );
    assert_eq!(
        server.get(&format!("{question}&format=text")).body.lines().next(),
        assessment["text"].as_str()
    );
    assert_eq!((answer["hints"].as_array().unwrap().len(), answer.get("candidates")), (3, None));
}

#[test]
fn candidates_have_a_probability_only_with_a_rating() {
    let server = Server::start();
    let candidates = |more: &str| {
        server.get(&format!("/v1/explain?moves=e4,e5&nodes=60000&fresh&{more}")).ok()["candidates"].take()
    };
    let plain = candidates("candidates=2");
    assert!(
        plain.as_array().unwrap().len() == 2
            && plain[0]["probability"].is_null()
            && plain[0]["is_best"] == true,
        "{plain}"
    );
    let rated = candidates("candidates=1&elo=1200");
    let knight = rated.as_array().unwrap().iter().find(|one| one["san"][0] == "Nf3").unwrap();
    assert!(knight["probability"].as_f64() > Some(0.3) && knight["classification"] == "book", "{knight}");
    server.get("/v1/explain?candidates=11").problem(400, "limit_exceeded");
}

#[test]
fn a_position_lists_its_attacks_on_request() {
    let server = Server::start();
    let attacks = &server.get("/v1/position?moves=e4,e5,Nf3,Nc6,d4&attacks=true").ok()["attacks"];
    assert_eq!(attacks["e5"], json!({"white": ["f3", "d4"], "black": ["c6"], "safe_captures": ["f3", "d4"]}));
    assert_eq!((attacks.get("a4"), server.get("/v1/position").ok().get("attacks")), (None, None));
}

#[test]
fn a_batch_explains_each_line() {
    let body = "{\"moves\": \"f3 e5\", \"move\": \"g4\"}\n{\"line\": \"e4 e5\"}\n{\"move\": \"e5\"}\n";
    let lines = Server::start().post("/v1/batch?route=explain&depth=4", body).lines();
    assert!(lines[0]["played"]["cause"] == "allows_mate" && lines[1]["played"]["san"] == json!(["e4", "e5"]));
    assert_eq!(lines[2]["error"]["code"], "illegal_move");
}

#[test]
fn a_position_lists_its_patterns_and_features_on_request() {
    let server = Server::start();
    let patterns = |fen: &str| -> Vec<_> {
        let answer = server.get(&format!("/v1/position?fen={fen}&patterns")).ok();
        let brief = |one: &serde_json::Value| json!([one["name"], one["squares"], one["uci"]]);
        answer["patterns"].as_array().unwrap().iter().map(brief).collect()
    };
    assert_eq!(patterns("7k/8/8/8/8/8/8/R1Q1R1K1 w"), [json!(["battery", ["a1", "c1", "e1"], null])]);
    assert_eq!(patterns("q7/8/8/3k4/8/8/6B1/6K1 b"), [json!(["skewer", ["g2", "d5", "a8"], null])]);
    assert!(patterns("4k3/8/8/8/4N3/8/8/K3R3 w").contains(&json!(["double_check", ["e1", "f6"], "e4f6"])));
    // The rook that checks has moved, and so is not uncovered.
    assert!(patterns("5k2/8/8/8/8/8/8/4K2R w K").is_empty());

    let tarrasch = "d4,d5,c4,e6,Nc3,c5,cxd5,exd5,Nf3,Nc6,g3,Nf6,Bg2,Be7,O-O,O-O,Bg5,cxd4,Nxd4";
    let answer = server.get(&format!("/v1/position?moves={tarrasch}&features")).ok();
    let features = answer["features"].as_array().unwrap();
    assert!(features.iter().any(|one| one["text"] == "Black has an isolated pawn on d5."), "{answer}");
    // Only one side can be the more active.
    assert!(features.iter().filter(|one| one["name"] == "piece_activity").count() <= 1, "{answer}");
}

#[test]
fn any_move_can_be_included_among_the_candidates() {
    let server = Server::start();
    let answer = server.get(&format!("/v1/explain?{THREATENED}&include=Nf6")).ok();
    let candidates = answer["candidates"].as_array().unwrap();
    assert!(candidates.len() == 2 && candidates[0]["pv"] == answer["pv"], "{answer}");
    assert_eq!(candidates[1]["pv"], json!(["Nf6", "Qxf7#"]));
    server.get("/v1/explain?include=e5").problem(422, "illegal_move");
    server.get("/v1/explain?include=a3,a4,b3,b4,c3,c4,d3,d4,e3,e4,f3").problem(400, "limit_exceeded");
}
