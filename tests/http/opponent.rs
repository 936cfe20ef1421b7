//! The computer as an opponent for a whole game: clocks, manners and premoves.

use serde_json::{Value, json};

use crate::client::Server;
use crate::play::{assert_reload_changes_nothing, with};

const QUEEN_LOST: &str = "e4 e5 Nf3 Qh4 Nxh4";
const ROOKS: &str = "r5k1/5p2/8/8/8/8/5P2/1R4K1 w - - 10 50";

/// The answers to `request` with each of 60 seeds.
fn by_seed(server: &Server, request: Value) -> impl Iterator<Item = Value> {
    (0..60).map(move |seed| {
        let mut request = request.clone();
        request["seed"] = json!(seed);
        server.post_json("/v1/play", &request).ok()
    })
}

#[test]
fn think_ms_comes_with_a_reply_repeats_and_fits_the_clock() {
    let server = Server::start();
    let think = |more: &str| server.get(&format!("/v1/play?move=e4&seed=3&{more}")).ok()["think_ms"].as_u64();
    assert_eq!(think(""), None);
    assert!(think("elo=1500").is_some_and(|time| time >= 100) && think("elo=1500") == think("elo=1500"));
    assert!(think("level=3&wtime=1&btime=600000") > think("level=3&wtime=600000&btime=400"));
    assert_eq!(think("elo=1500&btime=150&binc=5000"), Some(75));
    assert_eq!(
        server.get("/v1/play?move=e4&elo=900&wtime=1000").problem(400, "invalid_parameter")["param"],
        "btime"
    );
    let next = &server.get("/v1/play?move=e4&elo=900&wtime=1000&btime=1000&premoves").ok()["next"];
    assert!(["wtime", "btime", "premoves", "manners"].iter().all(|name| next.get(name).is_none()), "{next}");
}

#[test]
fn a_short_clock_changes_the_move_alike_on_both_routes() {
    let server = Server::start();
    let moves = |route: &str, clocks: &str| {
        let ask = |seed| {
            format!("/v1/{route}?moves=d4,d5,c4,e6,Nc3,Nf6,Bg5,Be7&elo=1500&seed={seed}&format=text{clocks}")
        };
        (0..12).map(|seed| server.get(&ask(seed)).body).collect::<Vec<_>>()
    };
    let (calm, hurried) = (moves("play", ""), moves("play", "&wtime=4000&btime=600000"));
    assert_ne!(calm, hurried);
    assert_eq!(moves("play", "&wtime=600000&btime=4000"), calm);
    assert_eq!(moves("bestmove", "&wtime=4000"), hurried);
}

#[test]
fn only_with_manners_does_the_computer_lose_on_time() {
    let server = Server::start();
    let polite = server.get("/v1/play?move=e4&elo=1500&btime=60&manners").ok();
    assert!(polite["status"]["state"] == "timeout" && polite["status"]["result"] == "1-0", "{polite}");
    assert!(polite["reply"].is_null() && polite["think_ms"] == 60 && polite["next"]["timeout"] == "black");
    assert_reload_changes_nothing(&server, &polite);
    let plain = server.get("/v1/play?move=e4&elo=1500&btime=0").ok();
    assert!(plain["reply"].is_object() && plain["think_ms"] == 0 && plain["status"]["over"] == false);
}

#[test]
fn only_with_manners_does_it_resign() {
    let server = Server::start();
    let mut answers = by_seed(&server, json!({"moves": QUEEN_LOST, "elo": 2000, "manners": true}));
    let resigned = answers.find(|answer| answer["status"]["over"] == true).unwrap();
    assert!(resigned["status"]["state"] == "resignation" && resigned["status"]["winner"] == "white");
    assert!(resigned["reply"].is_null() && resigned["think_ms"].is_u64());
    assert!(resigned["next"]["resign"] == "black" && resigned["next"]["manners"] == true);
    assert_reload_changes_nothing(&server, &resigned);
    let plain =
        server.post_json("/v1/play", &json!({"moves": QUEEN_LOST, "elo": 2000, "seed": resigned["seed"]}));
    assert!(plain.ok()["reply"].is_object());
}

#[test]
fn a_blunder_that_it_has_yet_to_play_is_no_reason_to_resign() {
    // Black is level, but most moves allow mate.
    let (server, fen) =
        (Server::start(), "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 30");
    let answers: Vec<_> =
        by_seed(&server, json!({"fen": fen, "elo": 2400, "manners": true, "btime": 500})).collect();
    assert!(answers.iter().all(|answer| answer["reply"].is_object()));
    let allows_mate =
        |answer: &&Value| answer["legal_moves"].as_array().unwrap().iter().any(|mv| mv["checkmate"] == true);
    assert!(answers.iter().filter(allows_mate).count() >= 5);
}

#[test]
fn its_draw_offer_stands_until_it_is_accepted_or_a_move_is_made() {
    let server = Server::start();
    let mut answers = by_seed(&server, json!({"fen": ROOKS, "elo": 2000, "manners": true}));
    let offered = answers.find(|answer| answer["draw_offer"] == "offered").unwrap();
    assert!(offered["reply"].is_object() && offered["status"]["over"] == false);
    assert_reload_changes_nothing(&server, &offered);
    let send = |more| server.post_json("/v1/play", &with(&offered, more)).ok();
    assert_eq!(send(json!({}))["draw_offer"], "offered");
    for (more, state) in [
        (json!({"agreed": true}), "agreement"),
        (json!({"offer_draw": true}), "agreement"),
        (json!({"move": "Kg7"}), "ongoing"),
        (json!({"undo": 1, "computer": "black"}), "ongoing"),
    ] {
        let answer = send(more);
        assert!(answer["status"]["state"] == state && answer["draw_offer"] != "offered", "{answer}");
        assert!(answer["next"].get("draw_offered").is_none());
    }
    let plain =
        server.post_json("/v1/play", &json!({"fen": ROOKS, "elo": 2000, "seed": offered["seed"]})).ok();
    assert!(plain["reply"] == offered["reply"] && plain.get("draw_offer").is_none());
}

#[test]
fn it_claims_a_draw_before_or_with_its_move_unless_it_is_winning() {
    let server = Server::start();
    let play = |fen: &str, manners| {
        server.post_json("/v1/play", &json!({"fen": fen, "level": 3, "seed": 1, "manners": manners})).ok()
    };
    for (plies, moves) in [(100, false), (99, true)] {
        let fen = format!("4k3/8/8/8/8/8/8/R3K3 b - - {plies} 90");
        let claimed = play(&fen, true);
        assert!(
            claimed["status"]["state"] == "fifty_moves" && claimed["reply"].is_object() == moves,
            "{claimed}"
        );
        assert_reload_changes_nothing(&server, &claimed);
        assert_eq!(play(&fen, false)["status"]["over"], false);
    }
    assert_ne!(play("4k3/8/8/8/8/8/P7/R3K3 w - - 100 90", true)["status"]["state"], "fifty_moves");
}

#[test]
fn a_client_that_knows_no_rules_keeps_the_clocks_for_a_whole_game() {
    let (server, mut random) = (Server::start(), fastrand::Rng::with_seed(1));
    let (mut answer, mut btime) =
        (json!({"next": {"elo": 1400, "seed": 5, "manners": true, "computer": "black"}}), 20_000);
    answer = server.post_json("/v1/play", &answer["next"]).ok();
    while answer["status"]["over"] == false {
        let chosen = random.choice(answer["legal_moves"].as_array().unwrap()).unwrap()["uci"].clone();
        answer = server
            .post_json("/v1/play", &with(&answer, json!({"move": chosen, "wtime": 60_000, "btime": btime})))
            .ok();
        btime = u64::checked_sub(btime, answer["think_ms"].as_u64().unwrap_or(0)).unwrap();
    }
    assert!(btime < 20_000);
    assert_reload_changes_nothing(&server, &answer);
}

#[test]
fn premoves_are_for_the_side_that_waits() {
    let server = Server::start();
    let moves = server.get("/v1/moves?moves=e4&premoves=true").ok();
    assert!(moves["premoves"]["e4"] == json!(["d5", "e5", "f5"]) && moves["premoves"].get("e7").is_none());
    assert_eq!(moves["premoves"]["e1"], json!(["c1", "d1", "d2", "e2", "f1", "f2", "g1"]));
    assert_eq!(server.get("/v1/moves?premoves&from=g8").ok()["premoves"], json!({"g8": ["e7", "f6", "h6"]}));
    assert!(server.get("/v1/moves").ok().get("premoves").is_none());
    assert_eq!(server.get("/v1/moves?moves=f3,e5,g4,Qh4&premoves").ok()["premoves"], json!({}));

    let alone = server.get("/v1/play?move=e4&premoves").ok();
    assert!(alone["premoves"] == moves["premoves"] && alone.get("premoves_before_reply").is_none());
    let answered = server.get("/v1/play?move=e4&premoves&level=1").ok();
    assert!(answered["premoves_before_reply"] == moves["premoves"] && answered["premoves"]["e8"].is_array());
    assert_eq!(server.get("/v1/play?resign=white&premoves").ok()["premoves"], json!({}));
}
