//! Explanations: what lines show, why moves are faults, and that no claim is false.

mod causes;
#[path = "../common/gzip.rs"]
mod gzip;
mod lines;
#[path = "../common/public_sets.rs"]
mod public_sets;
mod replay;
mod surveys;
mod themes;

use autochess::chess::{Game, Move, Position, Rules};
use autochess::engine::{Limits, Searcher, Table};
use autochess::explain::{Analyst, Played, Survey};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(fen, Rules::Standard).unwrap());
    for mv in moves_from(&game, moves) {
        game.play(mv).unwrap();
    }
    game
}

fn moves_from(game: &Game, moves: &str) -> Vec<Move> {
    let step = |position: &mut Position, text| {
        let mv = position.parse_move(text).unwrap();
        *position = position.play(mv).unwrap();
        Some(mv)
    };
    moves.split_whitespace().scan(*game.position(), step).collect()
}

fn survey(game: &Game, played: Option<Played>) -> Survey {
    Analyst::new(&mut Searcher::new(), &Table::new(1), Limits::nodes(15_000)).survey(game, played.as_ref())
}
