//! Carrying a search's line on, with moves that a reader would believe.

use super::gain::{A_PIECE, COMFORTABLE, is_gift};
use super::stops::{SEEN_PLIES, stops};
use super::{Forecast, accounts_for, is_level};
use crate::chess::{Game, Move, Piece, Position};
use crate::engine::{Query, Score, ScoredLine};
use crate::explain::analyst::{Analyst, SearchBudget};
use crate::explain::board::replay::{Ply, balance, moves_of};
use crate::explain::line::Draw;

/// The plies of a search's line that are taken on trust: of the first search, and of each that carries it on.
const TRUSTED_PLIES: [usize; 2] = [8, 6];
/// A line is carried on to this length, and further only while the board does not account for its score.
const USUAL_PLIES: usize = 14;
const MOST_EXTENSIONS: u32 = 4;

impl Analyst<'_> {
    /// Carries on `line`, whose first `known` moves are not the search's own. Each further search has `budget`.
    pub(in crate::explain) fn forecast(
        &mut self,
        game: &Game,
        line: &ScoredLine,
        known: usize,
        budget: SearchBudget,
    ) -> Forecast {
        let mut played = Continuation::of(game, line, known + TRUSTED_PLIES[0]);
        if let Some(index) = needless_sacrifice(&played.plies, line.score).filter(|&index| index >= known) {
            played = Continuation::of(
                game,
                &ScoredLine { score: line.score, moves: moves_of(&played.plies[..index]) },
                index,
            );
            let mut query = Query::new(&played.game);
            let position = played.game.position();
            query.searchmoves =
                position.legal_moves().into_iter().filter(|&mv| !is_gift(&Ply::new(*position, mv))).collect();
            let defence = self.search(query, budget).lines.pop().map(|line| line.moves).unwrap_or_default();
            played.play(&defence[..defence.len().min(TRUSTED_PLIES[1])], line.score);
        }
        for _ in 0..MOST_EXTENSIONS {
            let is_settled = played.plies.len() >= USUAL_PLIES
                && stops(&played.plies).any(|stop| {
                    stop.plies + SEEN_PLIES <= played.plies.len()
                        && accounts_for(&played.plies[..stop.plies], line.score)
                });
            if played.is_over || is_settled {
                break;
            }
            let Some(more) = self.best_by_theory(&played.game, budget) else { break };
            let trusted = match (line.score, more.score) {
                (Score::Mate(_), Score::Mate(_)) => usize::MAX,
                // A mate that the score did not promise may come of a poor defence.
                (_, Score::Mate(_)) => break,
                _ => TRUSTED_PLIES[1],
            };
            played.play(&more.moves[..more.moves.len().min(trusted)], line.score);
        }
        Forecast::new(game, played, line.score)
    }
}

pub(super) struct Continuation {
    pub(super) game: Game,
    pub(super) plies: Vec<Ply>,
    pub(super) is_over: bool,
}

impl Continuation {
    /// The first `trusted` moves of `line`, or all of them if they lead to the mate or draw that it promises.
    pub(super) fn of(game: &Game, line: &ScoredLine, trusted: usize) -> Self {
        let start = |moves: &[Move]| {
            let mut played = Self { game: game.clone(), plies: Vec::new(), is_over: false };
            played.play(moves, line.score);
            played
        };
        match start(&line.moves) {
            whole if matches!(line.score, Score::Mate(_)) || (whole.is_over && is_level(line.score)) => whole,
            _ => start(&line.moves[..line.moves.len().min(trusted)]),
        }
    }

    /// Plays as many of `moves` as are legal, up to the game's end. Checks that repeat end it only if `score` is level.
    fn play(&mut self, moves: &[Move], score: Score) {
        for (index, &mv) in moves.iter().enumerate() {
            let before = *self.game.position();
            // A search does not mind what a pawn becomes if it is taken at once, but a reader does.
            let is_taken = moves.get(index + 1).is_some_and(|reply| reply.to() == mv.to());
            let mv = queening(&before, mv).filter(|_| is_taken && !self.plies.is_empty()).unwrap_or(mv);
            if self.is_over || self.game.play(mv).is_none() {
                return;
            }
            self.plies.push(Ply::new(before, mv));
            let draw = Draw::of(&self.game, &self.plies);
            self.is_over = self.game.winner().is_some()
                || draw.is_some_and(|draw| draw != Draw::PerpetualCheck || is_level(score));
        }
    }
}

/// The promotion `mv`, to a queen.
fn queening(position: &Position, mv: Move) -> Option<Move> {
    let is_it = |other: &Move| {
        (other.from(), other.to(), other.promotion()) == (mv.from(), mv.to(), Some(Piece::Queen))
    };
    mv.promotion().and_then(|_| position.legal_moves().into_iter().find(is_it))
}

/// The first gift by a side that has already lost a piece in `plies`, and with it the game. A search hardly minds what
/// else it loses then, and no reader would believe it.
fn needless_sacrifice(plies: &[Ply], score: Score) -> Option<usize> {
    let Score::Centipawns(score) = score else { return None };
    let is_needless = |&index: &usize| {
        let sign = if index % 2 == 0 { 1 } else { -1 };
        (sign * score) as f32 <= -COMFORTABLE
            && sign * balance(&plies[..index]) <= -A_PIECE
            && is_gift(&plies[index])
    };
    (1..plies.len()).find(is_needless)
}
