//! The rules and notations, through the public API.

mod encoding;
mod fen;
mod garbage;
mod house_rules;
mod illegal_moves;
#[cfg(feature = "api")]
mod import;
mod languages;
mod listing;
#[cfg(feature = "server")]
mod openings;
mod oracle;
mod perft_suites;
mod pgn;
#[path = "../common/public_sets.rs"]
mod public_sets;
mod status;
mod texts;
mod winnable;
mod written_moves;

use autochess::chess::notation::split_moves;
use autochess::chess::{Bitboard, Game, Position, Rules};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn under(rules: Rules, fen: &str) -> Position {
    Position::from_fen(fen, rules).unwrap_or_else(|error| panic!("{fen}: {error}"))
}

fn position(fen: &str) -> Position {
    under(Rules::Standard, fen)
}

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    for text in split_moves(moves, None) {
        let mv = game.position().parse_move(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert!(game.play(mv).is_some());
    }
    game
}

/// The squares' names in alphabetical order, with spaces between.
fn names(squares: Bitboard) -> String {
    let mut names: Vec<_> = squares.into_iter().map(|square| square.to_string()).collect();
    names.sort();
    names.join(" ")
}
