//! The positions of a game: what to search, and how each stands.

use crate::chess::{Color, Game, State};
use crate::engine::{Line, Query, Score};

/// The halfmove clock at which the game is drawn, whatever came before.
const SEVENTY_FIVE_MOVES: u32 = 150;

/// How the game stands in one position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    pub(super) turn: Color,
    /// From White's side. Checkmate counts as a mate in one, and a draw as 0.
    pub(super) score: Score,
    pub(super) over: bool,
}

impl Standing {
    pub(super) fn for_side(&self, color: Color) -> Score {
        self.score.for_white(color)
    }

    pub(super) fn win_percent(&self) -> f64 {
        match self.score {
            Score::Mate(moves) if self.over => 100.0 * f64::from(moves > 0),
            score => score.win_percent(),
        }
    }
}

/// A query with no limits for each position of `game`, from the first to the last.
pub fn queries(game: &Game) -> Vec<Query> {
    map_positions(game, |_, so_far| Query::new(so_far))
}

/// Calls `f` with the count of plies and the game so far, before each move and after the last.
fn map_positions<T>(game: &Game, mut f: impl FnMut(usize, &Game) -> T) -> Vec<T> {
    let mut so_far = Game::new(*game.start());
    let mut results = vec![f(0, &so_far)];
    for &mv in game.moves() {
        // A history that grew without end would take quadratic time.
        if let Some(&position) = so_far.play(mv).filter(|next| next.halfmove_clock() >= SEVENTY_FIVE_MOVES) {
            so_far = Game::new(position);
        }
        results.push(f(results.len(), &so_far));
    }
    results
}

/// How each position stands, by the rules, by its search, and by what the game went on to show.
pub(super) fn standings(game: &Game, best: &[Option<Line>]) -> Vec<Standing> {
    let mut standings = map_positions(game, |index, so_far| {
        let (turn, state) = (so_far.position().turn(), so_far.state());
        let searched = best.get(index).and_then(Option::as_ref).map_or(DRAW, |line| line.score);
        // Either player may claim, so a game that stops at a claim is drawn.
        let claimed = || (index == game.moves().len() || rank(searched) < 0) && !so_far.claims().is_empty();
        let score = match state {
            State::Checkmate => Score::Mate(-1),
            _ if state.is_over() || claimed() => DRAW,
            _ => searched,
        };
        Standing { turn, score: score.for_white(turn), over: state.is_over() }
    });
    for index in (0..game.moves().len()).rev() {
        let (before, after) = (standings[index], standings[index + 1]);
        let played = match after.for_side(before.turn) {
            Score::Mate(moves @ 1..) if !after.over => Score::Mate(moves.saturating_add(1)),
            score => score,
        };
        // A position is worth at least the move that was played, whose own search saw further.
        if !before.over && rank(played) > rank(before.for_side(before.turn)) {
            standings[index].score = played.for_white(before.turn);
        }
    }
    standings
}

const DRAW: Score = Score::Centipawns(0);

/// A number that is greater for a better score.
fn rank(score: Score) -> i64 {
    match score {
        Score::Centipawns(centipawns) => centipawns.into(),
        Score::Mate(moves) => i64::from(moves.signum()) * (1 << 40) - i64::from(moves),
    }
}
