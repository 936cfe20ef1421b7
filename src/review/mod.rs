//! A game's report, as Lichess computes it: a score for each move, the faults, and each player's accuracy.
//!
//! This is the arithmetic alone. The caller searches the [`queries`], from the last to the first so
//! that the table carries what comes later back to what led to it, and gives the results to
//! [`Review::new`].

mod accuracy;
mod annotate;
mod judgement;
mod positions;

pub use judgement::Judgement;
pub use positions::queries;

use crate::chess::{Color, Game, Move};
use crate::engine::{Line, Score};
use positions::Standing;

/// The nodes to search in each position, unless the caller knows better.
pub const DEFAULT_NODES: u64 = 50_000;

/// The most plies of a better line to show. The end of a long line is little more than a guess.
const LINE_PLIES: usize = 12;

/// What the engine makes of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// One for each move.
    pub plies: Vec<Ply>,
    /// How White played.
    pub white: Player,
    /// How Black played.
    pub black: Player,
}

/// What the engine makes of a move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ply {
    /// The move.
    pub mv: Move,
    /// The score after it, from White's side; `None` if the game is then over.
    pub score: Option<Score>,
    /// White's chances after it.
    pub win_percent: f64,
    /// How bad it is, if it is a fault.
    pub judgement: Option<Judgement>,
    /// What to play instead of a fault, with the mover's score.
    pub best: Option<Line>,
}

/// How one side played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// From 0 to 100; `None` with no moves.
    pub accuracy: Option<f64>,
    /// The average loss of a move, in centipawns; `None` with no moves.
    pub acpl: Option<u32>,
    /// The count of [`Judgement::Inaccuracy`].
    pub inaccuracies: u32,
    /// The count of [`Judgement::Mistake`].
    pub mistakes: u32,
    /// The count of [`Judgement::Blunder`].
    pub blunders: u32,
}

impl Review {
    /// The review of `game`, given the best line for each of its [`queries`], or `None` where there
    /// is no legal move.
    pub fn new(game: &Game, best: &[Option<Line>]) -> Self {
        let standings = positions::standings(game, best);
        let ply = |(index, (&mv, pair)): (usize, (&Move, &[Standing]))| {
            let (before, after) = (&pair[0], &pair[1]);
            let better =
                best.get(index).and_then(Option::as_ref).filter(|line| line.moves.first() != Some(&mv));
            let judgement =
                better.and_then(|_| Judgement::of(before.for_side(before.turn), after.for_side(before.turn)));
            let shown = |line: &Line| Line {
                score: before.for_side(before.turn),
                moves: line.moves.iter().copied().take(LINE_PLIES).collect(),
            };
            Ply {
                mv,
                score: (!after.over).then_some(after.score),
                win_percent: after.win_percent(),
                judgement,
                best: judgement.and(better).map(shown),
            }
        };
        let plies: Vec<_> = game.moves().iter().zip(standings.windows(2)).enumerate().map(ply).collect();
        let [white, black] = Color::ALL.map(|color| Player::new(color, &standings, &plies));
        Self { plies, white, black }
    }
}

impl Player {
    fn new(color: Color, standings: &[Standing], plies: &[Ply]) -> Self {
        let own = || plies.iter().zip(standings).filter(|(_, before)| before.turn == color);
        let count = |judgement| own().filter(|(ply, _)| ply.judgement == Some(judgement)).count() as u32;
        Self {
            accuracy: accuracy::of_player(color, standings),
            acpl: accuracy::average_loss(color, standings),
            inaccuracies: count(Judgement::Inaccuracy),
            mistakes: count(Judgement::Mistake),
            blunders: count(Judgement::Blunder),
        }
    }
}
