//! `/v1/review`.

use serde_json::{Value, json};

use crate::client::Server;

const MATED: &str = "[White \"A\"]\n\n1. e4 {[%clk 0:05:00]} e5 2. Qh5 Ke7 3. Qxe5# 1-0\n\n";
const BROKEN: &str = "[White \"B\"]\n\n1. e4 e4 *\n\n";

#[test]
fn a_blunder_is_marked_and_a_bad_game_keeps_its_place() {
    let server = Server::start();
    let answer = server.post("/v1/review?depth=3", [MATED, BROKEN, "1. d4 *"].concat()).ok();
    let [mated, broken, short] = &answer["games"].as_array().unwrap()[..] else { panic!("{answer}") };
    let (blunder, mate) = (&mated["plies"][3], &mated["plies"][4]);
    assert!(blunder["judgement"] == "blunder" && blunder["score"] == json!({"mate": 1}), "{blunder}");
    assert!(blunder["best"]["san"][0].as_str().is_some_and(|better| better != "Ke7"));
    assert!(mate["score"].is_null() && mate["win_percent"] == 100.0 && mate["judgement"].is_null());
    assert!(mated["black"]["blunders"] == 1 && mated["tags"]["White"] == "A");
    assert!(broken["tags"]["White"] == "B" && broken["error"]["code"] == "illegal_move", "{broken}");
    assert!(short["plies"][0]["move"]["san"] == "d4" && short["black"]["accuracy"].is_null());

    assert_eq!(server.post("/v1/review", BROKEN).problem(422, "illegal_move")["ply"], 2);
    assert_eq!(server.post("/v1/review?depth=1", "").problem(400, "invalid_parameter")["param"], "pgn");
    let by_moves = server.post_json("/v1/review?depth=3", &json!({"moves": "d4"})).ok();
    assert_eq!(by_moves["games"][0]["fen"], short["fen"]);
}

#[test]
fn a_review_tells_the_story_and_the_same_one_each_time() {
    let missed = "[White \"A\"]\n[FEN \"q3k3/5ppp/8/P2N4/8/8/5PPP/6K1 w - - 0 30\"]\n\n30. h3 *\n";
    let (server, body) = (Server::start(), [MATED, missed].concat());
    let target = "/v1/review?nodes=5000&puzzles=true&fresh=true";
    let answer = server.post(target, &body).ok();
    let (game, first) = (&answer["games"][0], &answer["games"][0]["plies"][0]);
    assert!(game["result"] == "1-0" && game["turning_point"] == 4, "{game}");
    assert!(
        first["number"] == 1
            && first["color"] == "white"
            && first["phase"] == "opening"
            && first["clock"] == 300.0
    );
    assert_eq!(game["plies"][3]["explanation"]["cause"], "allows_mate");
    let puzzle = &answer["games"][1]["puzzles"][0];
    assert!(puzzle["ply"] == 1 && puzzle["solution"]["san"][0] == "Nc7+", "{puzzle}");
    let player = &answer["players"][0];
    assert!(player["name"] == "A" && player["games"] == 2 && player["motifs"]["fork"] == 1, "{player}");

    let lines =
        server.begin("POST", target, &["Accept: application/x-ndjson"], body.as_bytes()).finish().lines();
    assert_eq!(lines.last().unwrap(), &json!({"game": answer["games"][1], "players": answer["players"]}));
    let puzzles = server.post(&format!("{target}&format=pgn"), &body).body;
    let found: usize = (0..2).map(|game| answer["games"][game]["puzzles"].as_array().unwrap().len()).sum();
    assert!(puzzles.matches("[PuzzleId ").count() == found && puzzles.contains("30. Nc7+"), "{puzzles}");
}

#[test]
fn every_ply_is_classified_and_one_player_can_be_asked_for() {
    let quiet = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6 6. O-O O-O 7. Re1 a6 8. Bb3 Ba7 9. h3 h6 10. Nbd2 Re8";
    let game = format!(
        "[White \"Ann\"] [Black \"Ben\"] [TimeControl \"60\"] {quiet} {{[%clk 0:00:20]}} 11. Ng5 hxg5 {{[%clk 0:00:04]}} 0-1\n\n"
    );
    let (server, body) = (Server::start(), BROKEN.to_owned() + &game.repeat(5));
    let answer = server.post("/v1/review?nodes=2000&player=ann&puzzles=true", &body).ok();
    let game = &answer["games"][1];
    let [first, blunder, last] = [0, 20, 21].map(|ply| &game["plies"][ply]);
    assert!(
        first["classification"] == "book" && first["explanation"].is_null() && first["spent"].is_null(),
        "{first}"
    );
    assert!(
        blunder["classification"] == "blunder" && blunder["best_move"]["san"] == blunder["best"]["san"][0]
    );
    assert!(last["spent"] == 16.0 && last["time_trouble"] == true, "{last}");
    assert!(
        game["white"]["classifications"]["blunder"] == 1 && game["opening"]["plies"].as_u64() >= Some(10)
    );
    assert!(game["key_moments"].as_array().unwrap().contains(&json!(21)));
    assert!(game["text"].as_str().unwrap().contains("11. Ng5, which loses a knight"), "{}", game["text"]);
    assert!(game["white"]["rating"]["low"].as_u64() < game["white"]["rating"]["estimate"].as_u64());
    assert!(game["puzzles"].as_array().unwrap().iter().map(|puzzle| &puzzle["ply"]).eq([21].iter()));

    let [ann] = &answer["players"].as_array().unwrap()[..] else { panic!("{}", answer["players"]) };
    assert!(
        ann["results"]["white"]["losses"] == 5 && ann["repertoire"][0]["name"] == "Italian Game",
        "{ann}"
    );
    let weakness =
        ann["weaknesses"].as_array().unwrap().iter().find(|one| one["name"] == "hanging_pieces").unwrap();
    assert!(weakness["rate"] == 1.0 && weakness["themes"][0] == "hanging_piece", "{weakness}");
    for example in weakness["examples"].as_array().unwrap() {
        let [game, ply] = ["game", "ply"].map(|name| example[name].as_u64().unwrap() as usize - 1);
        assert_eq!(answer["games"][game]["plies"][ply]["move"]["san"], "Ng5");
    }

    assert_eq!(
        server.post("/v1/review?player=Anne", &body).problem(400, "invalid_parameter")["param"],
        "player"
    );
    let explained = server.post("/v1/review?depth=2&explain=true", MATED).ok();
    assert!(
        explained["games"][0]["plies"]
            .as_array()
            .unwrap()
            .iter()
            .all(|ply| ply["explanation"]["text"].is_string())
    );
}

#[test]
fn a_broken_game_is_reviewed_in_part_on_request_and_a_null_move_is_not_judged() {
    let server = Server::start();
    let game = &server.post("/v1/review?depth=2&partial=true", BROKEN).ok()["games"][0];
    assert!(game["error"]["ply"] == 2 && game["plies"].as_array().unwrap().len() == 1, "{game}");
    assert!(server.post("/v1/review?depth=2&partial=true&format=pgn", BROKEN).body.starts_with("% Game 1"));

    let game = &server.post("/v1/review?depth=3", "1. e4 e5 2. Nf3 Qh4 3. -- Qxe4+ *").ok()["games"][0];
    assert!(game["plies"][4]["move"]["san"] == "--" && game["plies"][4]["judgement"].is_null(), "{game}");
    assert!(game["white"]["blunders"] == 0 && game["plies"][3]["explanation"]["cause"] == "loses_material");
}

#[test]
fn reviewing_the_annotated_games_again_changes_nothing() {
    let server = Server::start();
    let review = |pgn: &str| server.post("/v1/review?depth=3&fresh&format=pgn", pgn).body;
    let once = review(MATED);
    assert!(["$4", "[%eval #1]", "[%clk 0:05:00]"].iter().all(|part| once.contains(part)), "{once}");
    assert_eq!(review(&once), once);
    assert!(review(&[MATED, BROKEN].concat()).lines().any(|line| line.starts_with("% Game 2")));
}

#[test]
fn progress_and_games_are_streamed() {
    let body = [MATED, BROKEN, MATED].concat();
    let lines = Server::start()
        .begin("POST", "/v1/review?depth=1", &["Accept: application/x-ndjson"], body.as_bytes())
        .finish()
        .lines();
    let (progress, games): (Vec<&Value>, Vec<_>) =
        lines.iter().partition(|line| line["progress"].is_object());
    assert!(
        progress.iter().zip(0..).all(|(line, done)| line["progress"] == json!({"done": done, "total": 12}))
    );
    assert_eq!((progress.len(), games.len()), (13, 3));
}

#[test]
fn a_review_that_is_too_long_is_refused_before_it_starts() {
    let server = Server::with(&["--max-review-seconds", "10"]);
    let problem = server.post("/v1/review?movetime=1000", MATED.repeat(2)).problem(400, "limit_exceeded");
    let detail = problem["detail"].as_str().unwrap();
    assert!(detail.contains("10 s") && detail.contains("the first 1 fit"), "{detail}");
}

#[test]
fn other_searches_get_their_turn_and_hanging_up_ends_a_review() {
    let server = Server::with(&["--max-bulk", "1", "--max-review-seconds", "86400"]);
    let endless = "Nf3 Nf6 Ng1 Ng8 ".repeat(4000);
    let mut review = server.begin(
        "POST",
        "/v1/review?movetime=50&fresh",
        &["Accept: application/x-ndjson"],
        endless.as_bytes(),
    );
    review.wait_for("\"done\":1,");
    assert_eq!(server.get("/v1/bestmove?moves=f3,e5,g4&depth=99").ok()["move"]["san"], "Qh4#");
    server.post("/v1/review", MATED).problem(503, "busy");
    drop(review);
    server.wait_for_load(0, 0);
    server.post("/v1/review?depth=1", MATED).ok();
}
