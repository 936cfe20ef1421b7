//! The figures of a reviewed game.

use std::time::Duration;

use super::Phase;
use super::accuracy::Moves;
use super::puzzle::Puzzle;
use super::{positions, turning_point};
use crate::chess::{Color, Game, Move, Position};
use crate::engine::{Score, ScoredLine};
use crate::explain::{Evaluation, Explanation, Judgement};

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
    /// The ply that decided the game, from 1: the bad move that lost it or, in a draw, that threw away a win.
    pub turning_point: Option<usize>,
    /// The missed wins that have one solution, if [`Options::puzzles`](super::Options::puzzles) asked for them.
    pub puzzles: Vec<Puzzle>,
}

/// What the engine makes of a move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ply {
    /// The position that it was played in, which has its number and colour.
    pub position: Position,
    /// The move. A null move is never judged, and counts in no figure.
    pub mv: Move,
    /// The phase that it was played in.
    pub phase: Phase,
    /// The mover's time left after it, from `[%clk]`.
    pub clock: Option<Duration>,
    /// The score after it, from White's side; `None` if the game is then over.
    pub score: Option<Score>,
    /// White's chances after it.
    pub win_percent: f64,
    /// How bad it is, if it is bad.
    pub judgement: Option<Judgement>,
    /// What to play instead of a bad move, with the mover's score.
    pub best: Option<ScoredLine>,
    /// Why it is bad.
    pub explanation: Option<Box<Explanation>>,
}

/// How one side played.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// From 0 to 100; `None` with no moves.
    pub accuracy: Option<f64>,
    /// The same for the moves of each of [`Phase::ALL`].
    pub accuracy_by_phase: [Option<f64>; 3],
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
    /// The figures alone, with no second look, explanation, clock or puzzle, from searches that the caller has made:
    /// the best line for each of the game's [`queries`](super::queries), or `None` where there is no legal move.
    pub fn new(game: &Game, best: &[Option<ScoredLine>]) -> Self {
        Self::judge(game, &positions::with_hindsight(game, positions::searched(game, best)), "*")
    }

    /// `result` is as in PGN.
    pub(super) fn judge(game: &Game, evaluations: &[Evaluation], result: &str) -> Self {
        let mut phase = Phase::Opening;
        let ply = |((position, &mv), pair): ((Position, &Move), &[Evaluation])| {
            let (before, after) = (&pair[0], &pair[1]);
            let judgement = before.judge(mv, after);
            let mut best = judgement.map(|_| before.best());
            best.iter_mut().for_each(|line| line.moves.truncate(LINE_PLIES));
            phase = phase.max(Phase::of(&position));
            let (score, win_percent) = (after.shown_score(), after.win_percent());
            Ply { position, mv, phase, clock: None, score, win_percent, judgement, best, explanation: None }
        };
        let plies: Vec<_> = game.positions().zip(game.moves()).zip(evaluations.windows(2)).map(ply).collect();
        let [white, black] = Color::ALL.map(|color| Player::new(color, evaluations, &plies));
        let turning_point = turning_point::find(evaluations, |ply| plies[ply].judgement.is_some(), result);
        Self { plies, white, black, turning_point, puzzles: Vec::new() }
    }

    /// How `color` played.
    pub fn player(&self, color: Color) -> &Player {
        [&self.white, &self.black][color.index()]
    }
}

impl Player {
    fn new(color: Color, evaluations: &[Evaluation], plies: &[Ply]) -> Self {
        let own =
            || plies.iter().enumerate().filter(|(_, ply)| ply.position.turn() == color && !ply.mv.is_null());
        let count = |judgement| own().filter(|(_, ply)| ply.judgement == Some(judgement)).count() as u32;
        let moves = |phase: Option<Phase>| {
            let within = own().filter(|(_, ply)| phase.is_none_or(|phase| ply.phase == phase));
            Moves { evaluations, plies: within.map(|(index, _)| index).collect() }
        };
        let all = moves(None);
        Self {
            accuracy: all.accuracy(),
            accuracy_by_phase: Phase::ALL.map(|phase| moves(Some(phase)).accuracy()),
            acpl: all.average_loss(),
            inaccuracies: count(Judgement::Inaccuracy),
            mistakes: count(Judgement::Mistake),
            blunders: count(Judgement::Blunder),
        }
    }
}
