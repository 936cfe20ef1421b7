//! How a position stands, by the rules, by its search, and by the move that was played from it.

use super::endings::{Ending, KnownResult};
use super::judgement::{Judgement, chances};
use crate::chess::{Color, Game, Move, State};
use crate::engine::{Score, ScoredLine};

const DRAW: Score = Score::Centipawns(0);
/// A line that is pieced together from a game's moves is kept to this length.
const LONGEST_LINE: usize = 64;
/// The least score of an ending that is known to be won.
const KNOWN_WIN: i32 = 400;
/// With this lead, a mate is sure to come, whether or not the search has seen it yet.
const OVERWHELMING: i32 = 600;
/// A search that has not seen a longer mate than this has not shown that there is none.
const LONGEST_SURE_MATE: i32 = 5;

#[derive(Clone, Debug)]
pub(crate) struct Evaluation {
    pub(crate) turn: Color,
    /// From White's side. Checkmate counts as a mate in one, and a draw as 0.
    pub(crate) score: Score,
    pub(crate) over: bool,
    /// The best play known from here.
    pub(crate) moves: Vec<Move>,
    /// By the rules, or by the theory of endings.
    pub(super) known: Option<KnownResult>,
}

impl Evaluation {
    /// `best` is the search's line. Either player may claim a draw, so if the game `stops` at a claim it is drawn.
    pub(crate) fn new(game: &Game, best: Option<ScoredLine>, stops: bool) -> Self {
        let (turn, state) = (game.position().turn(), game.state());
        let (searched, moves) = best.map_or((DRAW, Vec::new()), |line| (line.score, line.moves));
        let claimed = || (stops || rank(searched) < 0) && !game.claims().is_empty();
        let (score, known) = match state {
            State::Checkmate => (Score::Mate(-1).for_white(turn), Some(KnownResult::Win(!turn))),
            _ if state.is_over() || claimed() => (DRAW, Some(KnownResult::Draw)),
            _ => by_theory(game, searched.for_white(turn)),
        };
        Self { turn, score, over: state.is_over(), moves, known }
    }

    pub(crate) fn for_side(&self, color: Color) -> Score {
        self.score.for_white(color)
    }

    /// White's chances.
    pub(crate) fn win_percent(&self) -> f64 {
        match self.score {
            Score::Mate(moves) if self.over => 100.0 * f64::from(moves > 0),
            score => score.win_percent(),
        }
    }

    /// The score as it is shown: none once the game is over.
    pub(crate) fn shown_score(&self) -> Option<Score> {
        (!self.over).then_some(self.score)
    }

    /// The line of `mv`, which led here, with the score of the side that played it.
    pub(super) fn reached_by(&self, mv: Move) -> ScoredLine {
        let score = match self.for_side(!self.turn) {
            Score::Mate(moves @ 1..) if !self.over => Score::Mate(moves.saturating_add(1)),
            score => score,
        };
        let rest = self.moves.iter().copied().take(if self.over { 0 } else { LONGEST_LINE });
        ScoredLine { score, moves: [mv].into_iter().chain(rest).collect() }
    }

    /// The best line, with the mover's score.
    pub(crate) fn best(&self) -> ScoredLine {
        ScoredLine { score: self.for_side(self.turn), moves: self.moves.clone() }
    }

    /// Makes `mv`, which leads to `after`, the best move.
    pub(super) fn adopt(&mut self, mv: Move, after: &Self) {
        let line = after.reached_by(mv);
        (self.score, self.moves) = (line.score.for_white(self.turn), line.moves);
    }

    /// A position is worth at least the move that was played, whose own search saw further. True if that is news.
    pub(crate) fn learn_from(&mut self, mv: Move, after: &Self) -> bool {
        let (played, best) = (after.reached_by(mv).score, self.for_side(self.turn));
        let mates_as_soon = matches!(played, Score::Mate(1..)) && played == best;
        let is_news = !self.over && !mv.is_null() && (rank(played) > rank(best) || mates_as_soon);
        if is_news {
            self.adopt(mv, after);
        }
        is_news
    }

    /// Takes what a `later` search found. If this one `is_thorough` too, and has a better move, it stands.
    pub(crate) fn update(&mut self, later: Self, is_thorough: bool) {
        let is_better = rank(self.for_side(self.turn)) > rank(later.for_side(self.turn));
        if !(is_thorough && is_better && self.moves.first() != later.moves.first()) {
            *self = later;
        }
    }

    /// How far the mover's chances fall from here to `after`.
    pub(crate) fn fall_to(&self, after: &Self) -> f64 {
        chances(self.for_side(self.turn)) - chances(after.for_side(self.turn))
    }

    /// How bad `mv` is, which leads to `after`. With no better move to offer it is not bad, nor is a null move.
    pub(crate) fn judge(&self, mv: Move, after: &Self) -> Option<Judgement> {
        self.moves.first().filter(|&&best| best != mv && !mv.is_null())?;
        self.judge_scores(after)
    }

    /// What the scores alone say of the move that leads to `after`.
    pub(crate) fn judge_scores(&self, after: &Self) -> Option<Judgement> {
        let (had, has) = (self.for_side(self.turn), after.for_side(self.turn));
        let is_horizon = match (had, has) {
            (Score::Centipawns(had), Score::Mate(moves)) => {
                is_same_win(had.saturating_neg(), moves.saturating_neg())
            }
            (Score::Mate(moves), Score::Centipawns(has)) => is_same_win(has, moves),
            _ => false,
        };
        let keeps_result = self.known.is_some() && self.known == after.known;
        Judgement::of(had, has).filter(|_| !is_horizon && !keeps_result)
    }
}

/// Whether a `lead` in centipawns and a mate in `moves` may be one win, seen by searches of two depths.
fn is_same_win(lead: i32, moves: i32) -> bool {
    (lead >= OVERWHELMING && moves > LONGEST_SURE_MATE)
        || (lead >= KNOWN_WIN && moves > 2 * LONGEST_SURE_MATE)
}

/// `score`, from White's side, put right by what the books know of the position.
fn by_theory(game: &Game, score: Score) -> (Score, Option<KnownResult>) {
    let known = Ending::of(game.position(), score).and_then(|ending| ending.result);
    let score = match known {
        Some(KnownResult::Draw) => DRAW,
        Some(KnownResult::Win(winner)) if rank(score.for_white(winner)) < KNOWN_WIN.into() => {
            Score::Centipawns(KNOWN_WIN).for_white(winner)
        }
        _ => score,
    };
    (score, known)
}

/// `score`, as the other side sees it.
pub(super) fn negated(score: Score) -> Score {
    score.for_white(Color::Black)
}

/// The centipawns of `score`, with a mate and anything beyond `limit` as `limit`.
pub(super) fn clamped(score: Score, limit: i32) -> f32 {
    rank(score).clamp((-limit).into(), limit.into()) as f32
}

/// The centipawns of `score`, with a mate as more than any.
pub(crate) fn centipawns(score: Score) -> i32 {
    rank(score).clamp((-i32::MAX).into(), i32::MAX.into()) as i32
}

/// A number that is greater for a better score.
pub(crate) fn rank(score: Score) -> i64 {
    match score {
        Score::Centipawns(centipawns) => centipawns.into(),
        Score::Mate(moves) => i64::from(moves.signum()) * (1 << 40) - i64::from(moves),
    }
}
