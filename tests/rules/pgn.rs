//! Reading and writing PGN.

mod bytes;
mod doubts;
mod errors;
mod files;
mod null_moves;
mod reading;
mod slips;
mod writing;

use autochess::chess::notation::Warning;
use autochess::chess::notation::pgn::{PgnError, PgnGame, Reader};

fn read_all(bytes: impl AsRef<[u8]>) -> Vec<Result<PgnGame, PgnError>> {
    Reader::new(bytes.as_ref()).collect()
}

/// The only game in `text`.
fn read(text: &str) -> PgnGame {
    let mut games = read_all(text);
    assert_eq!(games.len(), 1, "{text:.200}: {games:?}");
    games.remove(0).unwrap_or_else(|error| panic!("{text:.200}: {error}"))
}

fn main_line(pgn: &PgnGame) -> String {
    let mut position = *pgn.game().start();
    let san = |&mv| {
        let san = position.san(mv);
        position = position.play(mv).unwrap();
        san
    };
    pgn.game().moves().iter().map(san).collect::<Vec<_>>().join(" ")
}

/// Each game's main line, or `!` and the line of its error.
fn outline(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let outline =
        |game: &Result<_, PgnError>| game.as_ref().map_or_else(|error| format!("!{}", error.line), main_line);
    read_all(bytes).iter().map(outline).collect()
}

/// What is written after the tags, on one line.
fn movetext(pgn: &PgnGame) -> String {
    pgn.to_string().split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

/// What is written must read back as the same game, and be written the same way again.
fn assert_round_trip(pgn: &PgnGame) {
    let text = pgn.to_string();
    let again = read(&text);
    assert_eq!(again.game(), pgn.game(), "{text}");
    // A comment keeps its `{`, and so its warning.
    assert!(again.warnings().iter().all(|warning| matches!(warning, Warning::MovesInComment(_))), "{text}");
    assert_eq!(again.to_string(), text);
}
