//! Links, and the JSON exports of Lichess and Chess.com.

use autochess::chess::notation::pgn::{PgnError, PgnGame};
use autochess::chess::{Position, Rules};
use autochess::import::{Link, Options, games, is_export};
use serde_json::{Value, json};

use crate::public_sets::data;

fn read(text: &str) -> Vec<Result<PgnGame, PgnError>> {
    games(text.as_bytes(), Options::default()).collect()
}

/// Each game's number of plies, or its error.
fn outline(text: &str) -> Vec<String> {
    let outline = |game: Result<PgnGame, PgnError>| {
        game.map_or_else(|error| error.to_string(), |game| game.game().moves().len().to_string())
    };
    read(text).into_iter().map(outline).collect()
}

#[test]
fn a_link_gives_its_position() {
    let fen = "6k1/5ppp/8/8/8/8/r4PPP/1R4K1 b - - 0 30";
    let [joined, escaped] = [fen.replace(' ', "_"), fen.replace(' ', "%20").replace('/', "%2F")];
    for link in [
        format!("https://lichess.org/analysis/standard/{joined}?color=black"),
        format!("https://lichess.org/analysis/fromPosition/{joined}#0"),
        format!("<lichess.org/analysis/{joined}>\n"),
        format!("https://lichess.org/editor/{fen}"),
        format!("http://lichess.org/editor?fen={joined}"),
        format!("https://lichess.org/?fen={escaped}#ai"),
        format!("https://www.chess.com/analysis?fen={escaped}&flip=true&tab=analysis"),
        format!("HTTPS://www.chess.com/practice/custom?color=white&fen={}", fen.replace(' ', "+")),
    ] {
        assert_eq!(Link::read(&link).unwrap().unwrap().fen.as_deref(), Some(fen), "{link}");
        assert_eq!(read(&link)[0].as_ref().unwrap().game().position().fen(), fen, "{link}");
    }
    let start = |link| *read(link).remove(0).unwrap().game().start();
    assert_eq!(start("https://lichess.org/analysis"), Position::initial());
    assert_eq!(
        start("https://lichess.org/analysis/chess960/rk5r/8/8/8/8/8/8/RK5R_w_KQkq").rules(),
        Rules::Chess960
    );
}

#[test]
fn a_link_gives_its_moves() {
    let links = [
        "https://lichess.org/analysis/pgn/1._f3_e5_2._g4?_Qh4#",
        "https://lichess.org/analysis/pgn/f3+e5+g4+Qh4%23?color=black#3",
        "https://www.chess.com/analysis?pgn=%5BWhite+%22Ann%22%5D%0A%0A1.+f3+e5+2.+g4+Qh4%23&tab=analysis",
        "https://www.chess.com/explorer?moveList=f3+e5+g4+Qh4&ply=4",
    ];
    assert_eq!(outline(&links.join("\r\n")), ["4"; 4]);
    for between in ["\n\n", " "] {
        assert_eq!(outline(&format!("https://lichess.org/abcd1234{between}1. e4 *")), ["1"]);
    }
}

#[test]
fn a_link_that_holds_no_chess_says_what_to_do() {
    for (link, words) in [
        ("https://lichess.org/abcd1234/black#12", "Share & export"),
        ("https://www.chess.com/analysis/game/live/123?tab=review", "on Chess.com, choose Share"),
        ("https://example.org/games.pgn", "never fetched"),
        ("https://lichess.org/analysis/atomic/4k3/8/8/8/8/8/8/4K3_w", "'atomic' is not played"),
    ] {
        assert!(outline(link)[0].contains(words), "{link}: {:?}", outline(link));
    }
}

fn lichess_game() -> Value {
    json!({
        "id": "aaaaaaaa", "rated": true, "variant": "standard", "speed": "blitz", "createdAt": 1_709_168_461_000_u64,
        "status": "outoftime", "winner": "black", "moves": "e4 c5", "clock": {"initial": 180, "increment": 2},
        "clocks": [18_003, 17_950, 0], "analysis": [{"eval": 18}],
        "players": {"white": {"user": {"name": "A \"B\"\n]", "title": "FM"}, "rating": 2301.0}, "black": {"aiLevel": 3}},
    })
}

#[test]
fn a_game_of_lichess_keeps_its_names_ratings_clocks_and_result() {
    let game = read(&lichess_game().to_string()).remove(0).unwrap();
    let names = ["White", "Black", "WhiteElo", "Date", "UTCTime", "TimeControl", "Termination"];
    assert_eq!(
        names.map(|name| game.tag(name).unwrap()),
        ["A \"B\" ]", "lichess AI level 3", "2301", "2024.02.29", "01:01:01", "180+2", "Time forfeit"]
    );
    let text = game.to_string().replace('\n', " ");
    assert!(
        text.ends_with("1. e4 { [%eval 0.18] [%clk 0:03:00.03] } 1... c5 { [%clk 0:02:59.5] } 0-1  "),
        "{text}"
    );
    assert_eq!(game.warnings(), []);
}

#[test]
fn exports_are_read_however_they_are_wrapped() {
    let lichess = lichess_game();
    let chess_com = json!({"pgn": "[White \"Ann\"]\n\n1. c4 1-0", "rules": "chess", "white": {"username": "ann", "rating": "900"}});
    let both = json!([lichess, chess_com]);
    for text in
        [format!("{lichess}\r\n{chess_com}\n"), format!("{both:#}"), json!({"games": both}).to_string()]
    {
        assert!(is_export(&text), "{text}");
        assert_eq!(outline(&format!("\u{feff}{text}")), ["2", "1"], "{text}");
    }
    let game = read(&chess_com.to_string()).remove(0).unwrap();
    assert_eq!([game.tag("White"), game.tag("WhiteElo")], [Some("Ann"), Some("900")]);
    assert!(!is_export(r#"{"pgn": "1. e4", "moves": "e5"}"#) && !is_export("[1]"));
    assert_eq!(outline("{\"Best\" by test} 1. e4 *"), ["1"]);
}

#[test]
fn a_bad_game_of_an_export_is_named_and_the_rest_are_read() {
    let good = lichess_game().to_string();
    let lines = [
        &good.replace("c5", "c4"),
        &good[..60],
        &good.replace("standard", "crazyhouse"),
        r#"{"rules": "bughouse", "white": {}}"#,
        r#"{"players": 7}"#,
        &good,
    ];
    let found = outline(&lines.join("\n"));
    let errors = ["Black's move 1", "is broken", "'crazyhouse' is not played", "no moves", "not a game"];
    for ((error, words), number) in found.iter().zip(errors).zip(1..) {
        assert!(
            error.starts_with(&format!("Game {number}, line {number}")) && error.contains(words),
            "{error}"
        );
    }
    assert_eq!(found[5..], ["2"]);
}

#[test]
#[ignore = "needs the analysed games"]
fn a_game_made_from_lichess_s_fields_is_the_one_in_its_own_pgn() {
    let text = std::fs::read_to_string(data("pgn/lichess-analysed-100.ndjson")).unwrap();
    for line in text.lines() {
        let mut game = serde_json::from_str::<Value>(line).unwrap()["game"].take();
        let theirs = read(&game.to_string()).remove(0).unwrap();
        game["pgn"].take();
        let ours = read(&game.to_string()).remove(0).unwrap();
        assert_eq!(ours.game(), theirs.game());
        for name in
            ["Site", "Date", "UTCTime", "White", "Black", "Result", "BlackElo", "TimeControl", "Termination"]
        {
            assert_eq!(ours.tag(name), theirs.tag(name), "{name} of {:?}", ours.tag("Site"));
        }
    }
}
