//! Explanations: what lines show, why moves are bad, and that no claim is false.

mod achievements;
mod assessments;
mod causes;
mod endings;
#[path = "../common/gzip.rs"]
mod gzip;
mod lines;
mod praise;
#[path = "../common/public_sets.rs"]
mod public_sets;
mod replay;
mod surveys;
mod teaching;
mod themes;

use autochess::chess::{Game, Move, Position, Rules};
use autochess::engine::{Limits, Searcher, Table};
use autochess::explain::{Analyst, Explanation, Subject, Survey};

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

fn survey(game: &Game, subject: Option<Subject>) -> Survey {
    with_analyst(|mut analyst| analyst.survey(game, subject.as_ref()))
}

/// The explanation of `mv`, after the moves `before`.
fn explain(fen: &str, before: &str, mv: &str) -> Explanation {
    let game = game(fen, before);
    with_analyst(|mut analyst| analyst.explain(&game, moves_from(&game, mv)[0]).unwrap())
}

fn with_analyst<T>(ask: impl FnOnce(Analyst) -> T) -> T {
    ask(Analyst::new(&mut Searcher::new(), &Table::new(1), Limits::nodes(60_000)))
}
