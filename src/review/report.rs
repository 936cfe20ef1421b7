//! The figures of a reviewed game.

use std::time::Duration;

use super::accuracy::Moves;
use super::finish::Finish;
use super::positions::{self, Histories};
use super::puzzle::Puzzle;
use super::rating::{Evidence, Rating};
use super::turning_point::Course;
use super::words::numbered;
use super::{Opening, Phase, key_moments, story};
use crate::chess::{Color, Game, Move, Position};
use crate::engine::{Score, ScoredLine};
use crate::explain::{Classification, Evaluation, Explanation, Judgement, ReviewedMove};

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
    /// Up to five plies worth a look, from 1 and in the game's order.
    pub key_moments: Vec<usize>,
    /// The story of the game, in two or three sentences.
    pub text: String,
    /// Its opening. The names come with the feature `api`: without it there is none, and no move is a book move.
    pub opening: Option<Opening>,
    /// The missed wins that have one solution, if [`Options::puzzles`](super::Options::puzzles) asked for them.
    pub puzzles: Vec<Puzzle>,
    pub(super) finish: Finish,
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
    /// The time that it took, from the clocks and the `TimeControl` tag.
    pub spent: Option<Duration>,
    /// Whether the mover's clock was then nearly out.
    pub time_trouble: bool,
    /// The score after it, from White's side; `None` if the game is then over.
    pub score: Option<Score>,
    /// White's chances after it.
    pub win_percent: f64,
    /// White's chances before it.
    pub win_percent_before: f64,
    /// The one word for it. That of a null move means nothing.
    pub classification: Classification,
    /// The engine's move, which may be the same; `None` only if the position was not searched.
    pub best_move: Option<Move>,
    /// How bad it is, if it is bad.
    pub judgement: Option<Judgement>,
    /// What to play instead of a bad move, with the mover's score.
    pub best: Option<ScoredLine>,
    /// Why it is bad, great or brilliant; with [`Options::explain`](super::Options::explain), why it is whatever it is.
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
    /// The rating that the game's moves suggest, whatever its tags say; `None` if they are too few.
    pub rating: Option<Rating>,
    pub(super) evidence: Evidence,
    classifications: [u32; Classification::ALL.len()],
}

impl Review {
    /// The figures alone, with no second look, explanation, praise, opening, clock, rating or puzzle, from searches that the caller has made:
    /// the best line for each of the game's [`queries`](super::queries), or `None` where there is no legal move.
    pub fn new(game: &Game, best: &[Option<ScoredLine>]) -> Self {
        let evaluations = positions::with_hindsight(game, positions::searched(game, best));
        let mut review = Self::judge(game, &evaluations, Finish::new(game, "*", ""), "*");
        for (ply, reviewed) in review.plies.iter_mut().zip(reviewed_moves(game, &evaluations)) {
            ply.classification = reviewed.classify();
        }
        review.sum_up();
        review
    }

    /// The figures that the scores give. The moves are still to be classified. `result` is as in PGN.
    pub(super) fn judge(game: &Game, evaluations: &[Evaluation], finish: Finish, result: &str) -> Self {
        let mut phase = Phase::Opening;
        let ply = |((position, &mv), pair): ((Position, &Move), &[Evaluation])| {
            let (before, after) = (&pair[0], &pair[1]);
            let judgement = before.judge(mv, after);
            let mut best = judgement.map(|_| before.best());
            best.iter_mut().for_each(|line| line.moves.truncate(LINE_PLIES));
            phase = phase.max(Phase::of(&position));
            Ply {
                position,
                mv,
                phase,
                clock: None,
                spent: None,
                time_trouble: false,
                score: after.shown_score(),
                win_percent: after.win_percent(),
                win_percent_before: before.win_percent(),
                classification: Classification::Good,
                best_move: before.moves.first().copied(),
                judgement,
                best,
                explanation: None,
            }
        };
        let plies: Vec<_> = game.positions().zip(game.moves()).zip(evaluations.windows(2)).map(ply).collect();
        let [white, black] = Color::ALL.map(|color| Player::new(color, evaluations, &plies));
        let turning_point = Course(&plies).turning_point(result);
        let (key_moments, text, puzzles) = Default::default();
        Self { plies, white, black, turning_point, key_moments, text, opening: None, puzzles, finish }
    }

    /// Fills in what rests on the moves' classes.
    pub(super) fn sum_up(&mut self) {
        for ply in self.plies.iter().filter(|ply| !ply.mv.is_null()) {
            let player = if ply.position.turn() == Color::White { &mut self.white } else { &mut self.black };
            player.classifications[ply.classification as usize] += 1;
        }
        self.key_moments = key_moments::find(&self.plies);
        self.text = story::tell(&self.plies, self.finish);
    }

    /// How `color` played.
    pub fn player(&self, color: Color) -> &Player {
        [&self.white, &self.black][color.index()]
    }
}

/// Each move of `game`, as if it were out of book and by nobody in particular.
pub(super) fn reviewed_moves(game: &Game, evaluations: &[Evaluation]) -> impl Iterator<Item = ReviewedMove> {
    let histories = Histories::of(game);
    game.moves().iter().enumerate().map(move |(ply, &mv)| ReviewedMove {
        game: histories.after(ply),
        mv,
        evaluations: [evaluations[ply].clone(), evaluations[ply + 1].clone()],
        before_last_move: ply.checked_sub(1).map(|last| evaluations[last].for_side(evaluations[ply].turn)),
        is_book: false,
        elo: None,
    })
}

impl Ply {
    /// The points of win percent that it costs the mover.
    pub fn loss(&self) -> f64 {
        let rise = self.win_percent - self.win_percent_before;
        if self.position.turn() == Color::White { -rise } else { rise }.max(0.0)
    }

    /// "12. Nf3" or "12...Nf6".
    pub(super) fn written(&self) -> String {
        numbered(&self.position, self.mv)
    }
}

impl Player {
    /// How many of the side's moves are of `class`.
    pub fn count(&self, class: Classification) -> u32 {
        self.classifications[class as usize]
    }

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
            ..Self::default()
        }
    }
}
