//! The one word for a move: from `brilliant` to `blunder`.
//!
//! This makes no search of its own. It works from [`Evidence`], of which only the two lines are needed for every move.

use super::board::exchange::{gain, net_gain, profit, value};
use super::board::replay::{Placed, Ply, balance, placed};
use super::evaluation::rank;
use super::forecast::quiet_from;
use super::judgement::{Judgement, chances};
use super::named::named_enum;
use crate::chess::{Game, Move, Piece};
use crate::engine::{Elo, Score, ScoredLine, likely_moves};

/// Whose eyes a move is seen through, where no rating is given.
const USUAL_RATING: u16 = 1500;
/// A sacrifice is seen through no stronger eyes than these. One that masters find is still admired.
const STRONGEST_ADMIRER: u16 = 1800;
/// In points of win percent: the most that an excellent move loses, and the least by which the only good move leads.
const EXCELLENT: f64 = 2.0;
const ONLY_MOVE: f64 = 12.0;
/// The least chances that a praised move must keep, and those at which the game was won anyway.
const SOUND: f64 = 42.0;
const WON_ANYWAY: f64 = 82.0;
/// People play a great or a brilliant move less often than this.
const HARD_TO_FIND: f32 = 0.4;
/// The centipawns that giving a piece away must cost. A sacrifice that only simplifies costs less.
const COST_OF_A_PIECE: i64 = 120;
/// Past this score, two searches of one move can differ by more than that cost.
const LOPSIDED: i64 = 400;
/// With more pieces than this, pawns and kings included, no one sacrifice simplifies.
const FULL_BOARD: u32 = 16;

named_enum! {
    /// The one word for a move.
    Classification {
        /// It follows named opening theory, and is not a bad move.
        Book = "book",
        /// It is the only legal move.
        Forced = "forced",
        /// A sound sacrifice that people of that rating seldom find, in a game that was not won anyway.
        Brilliant = "brilliant",
        /// The only good move, where it was hard to find.
        Great = "great",
        /// The engine's choice, or one that scores better on a closer look.
        Best = "best",
        /// It loses less than 2 points of win percent.
        Excellent = "excellent",
        /// It loses less than 5.
        Good = "good",
        /// It loses 5 or more.
        Inaccuracy = "inaccuracy",
        /// It loses 10 or more, or gives a piece away at any score.
        Mistake = "mistake",
        /// It lets go what the opponent's mistake had just offered, and no more.
        Miss = "miss",
        /// It loses 15 or more.
        Blunder = "blunder",
    }
}

/// What is known of a move. All scores are the mover's.
pub(crate) struct Evidence<'a> {
    /// The game before the move.
    pub(crate) game: &'a Game,
    /// The move, with the best play after it.
    pub(crate) played: &'a ScoredLine,
    /// The best line, which may start with the same move.
    pub(crate) best: &'a ScoredLine,
    pub(crate) judgement: Option<Judgement>,
    /// The best score of any other move. Without it, no move is great or brilliant.
    pub(crate) next_best: Option<Score>,
    /// The score before the opponent's last move. Without it, no move is a miss.
    pub(crate) before_last_move: Option<Score>,
    pub(crate) is_book: bool,
    /// The mover's rating.
    pub(crate) elo: Option<Elo>,
}

impl Classification {
    /// Whether it is the class of a bad move.
    pub const fn is_bad(self) -> bool {
        matches!(self, Self::Inaccuracy | Self::Mistake | Self::Miss | Self::Blunder)
    }

    /// Whether it is great or brilliant.
    pub const fn is_praise(self) -> bool {
        matches!(self, Self::Great | Self::Brilliant)
    }
}

impl Evidence<'_> {
    pub(crate) fn classify(&self) -> Classification {
        match self.judgement {
            _ if self.game.position().legal_moves().len() == 1 => Classification::Forced,
            Some(Judgement::Mistake | Judgement::Blunder) if self.is_miss() => Classification::Miss,
            Some(Judgement::Blunder) => Classification::Blunder,
            Some(Judgement::Mistake) => Classification::Mistake,
            _ if self.gives_piece_away() => Classification::Mistake,
            Some(Judgement::Inaccuracy) => Classification::Inaccuracy,
            None if self.is_book && self.played.score != Score::Mate(1) => Classification::Book,
            None if self.plain_class() != Classification::Good && self.is_brilliant() => {
                Classification::Brilliant
            }
            None if self.is_best() && self.is_great() => Classification::Great,
            None => self.plain_class(),
        }
    }

    /// The class of a sound move that is neither book nor praised.
    pub(super) fn plain_class(&self) -> Classification {
        match chances(self.best.score) - chances(self.played.score) {
            _ if self.is_best() => Classification::Best,
            ..EXCELLENT => Classification::Excellent,
            _ => Classification::Good,
        }
    }

    fn is_best(&self) -> bool {
        self.best.moves.first() == self.played.moves.first()
    }

    fn plies(&self, line: &ScoredLine) -> Vec<Ply> {
        Ply::all(self.game.position(), &line.moves)
    }

    /// The opponent's move gave the mover chances, and this one only gives them back.
    fn is_miss(&self) -> bool {
        self.before_last_move.map(chances).is_some_and(|earlier| {
            chances(self.best.score) - earlier >= 10.0
                && chances(self.played.score) >= earlier - 7.0
                && !matches!(self.played.score, Score::Mate(..0))
                && !self.gives_piece_away()
        })
    }

    /// Whether the move soon loses a piece, for a pawn at most, that the best move keeps.
    pub(super) fn gives_piece_away(&self) -> bool {
        let (played, best) = (self.plies(self.played), self.plies(self.best));
        let takes_piece = |ply: &Ply| ply.captured.is_some_and(|piece| piece != Piece::Pawn);
        let [ours, instead] =
            [&played, &best].map(|plies| &plies[..quiet_from(plies, 2).unwrap_or(plies.len())]);
        let loss = -balance(ours);
        // Two pawns are no piece, though pieces were traded on the way.
        let pieces = ours.iter().zip([1, -1].into_iter().cycle()).filter(|(ply, _)| takes_piece(ply));
        let is_piece_down = pieces.map(|(ply, sign)| sign * ply.gain()).sum::<i32>() < 0;
        let is_hopeless = matches!(self.best.score, Score::Mate(..0));
        let is_left_hanging = played.get(1).is_some_and(takes_piece)
            && rank(self.best.score).abs() >= LOPSIDED
            && self.game.position().board().occupied().count() > FULL_BOARD;
        let least_cost = if is_left_hanging { 1 } else { COST_OF_A_PIECE };
        played.iter().skip(1).step_by(2).take(2).any(takes_piece)
            && is_piece_down
            && loss >= 2
            && quiet_from(&played, ours.len() + 1).is_none_or(|later| balance(&played[..later]) <= -2)
            && balance(instead) + loss >= 2
            && rank(self.best.score) - rank(self.played.score) >= least_cost
            && !matches!(self.played.score, Score::Mate(1..))
            && !is_hopeless
            && !self.is_best()
    }

    fn is_brilliant(&self) -> bool {
        let kept = chances(self.played.score);
        self.next_best.map(chances).is_some_and(|other| other < WON_ANYWAY && other < kept + EXCELLENT)
            && kept >= SOUND
            && sacrificed(&self.plies(self.played)).is_some()
            && !self.is_recapture()
            && self.probability(STRONGEST_ADMIRER) < HARD_TO_FIND
    }

    fn is_great(&self) -> bool {
        let plies = self.plies(self.played);
        let Some(ply) = plies.first() else { return false };
        let is_plain = self.is_recapture() || (ply.gain() > 0 && net_gain(&ply.before, ply.mv) >= 0);
        self.next_best.is_some_and(|other| {
            chances(self.played.score) - chances(other) >= ONLY_MOVE && chances(other) < WON_ANYWAY
        }) && chances(self.played.score) >= SOUND
            && !is_plain
            && self.probability(u16::MAX) < HARD_TO_FIND
    }

    fn is_recapture(&self) -> bool {
        let last = Ply::last_of(self.game).filter(|last| last.captured.is_some());
        last.zip(self.played.moves.first())
            .is_some_and(|(last, &mv)| Ply::new(last.after, mv).takes_on(last.to))
    }

    /// How often people of the mover's rating, or of `most` if that is lower, play the move.
    fn probability(&self, most: u16) -> f32 {
        let elo = Elo::new(self.elo.map_or(USUAL_RATING, Elo::rating).min(most));
        let likely = elo.map(|elo| likely_moves(self.game, elo)).unwrap_or_default();
        likely
            .iter()
            .find(|likely| Some(&likely.mv) == self.played.moves.first())
            .map_or(0.0, |likely| likely.probability)
    }
}

/// The piece that the first of `line` offers: one whose capture wins more than the move took.
/// A piece that is won straight back, here or elsewhere, and one that could not have been saved, is no sacrifice.
pub(super) fn sacrificed(line: &[Ply]) -> Option<Placed> {
    let ply = line.first()?;
    let (before, after) = (ply.before.board(), ply.after.board());
    let is_paid_for = |mv: Move| {
        let (taken, next) = (gain(&ply.after, mv) - ply.gain(), ply.after.after(mv));
        let captures = next.legal_moves().into_iter().filter(|&back| gain(&next, back) > 0);
        let regained = captures.map(|back| net_gain(&next, back)).max().unwrap_or(0);
        // A piece that is given with check, to win much more, is the point of a combination and no trade.
        regained >= taken && !(ply.is_check() && regained >= taken + 3)
    };
    let is_offered = |&square: &_| {
        let is_accepted =
            |&mv: &Move| mv.to() == square && net_gain(&ply.after, mv) > ply.gain() && !is_paid_for(mv);
        after.piece_on(square) != Piece::Pawn
            && (square == ply.to || profit(before, square) == 0)
            && ply.after.legal_moves().iter().any(is_accepted)
    };
    let offered = after
        .side(ply.color)
        .into_iter()
        .filter(is_offered)
        .max_by_key(|&square| value(after.piece_on(square)))?;
    let is_won_back = line.len() >= 3
        && line[1].takes_on(offered)
        && line[2].takes_on(offered)
        && ply.gain() + line[2].gain() >= line[1].gain();
    placed(after, [offered]).pop().filter(|_| !is_won_back && ply.mv.promotion().is_none())
}
