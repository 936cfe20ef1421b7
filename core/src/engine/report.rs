//! What a search finds.

use std::time::Duration;

use super::value::{self, REPORTED_PAWN, Value};
use super::{LikelyMove, TablebaseProbe};
use crate::chess::{Color, Move};

/// What a win by the endgame tables is reported as, less one for each ply that it is away.
const TABLE_WIN_CENTIPAWNS: i32 = 20_000;

/// How good a position is. A search gives it for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// Hundredths of a pawn. Just under 20,000 is a win by the endgame tables.
    Centipawns(i32),
    /// Mate in this many moves; negative for the side that is mated.
    Mate(i32),
}

impl Score {
    pub(super) fn from_value(value: Value) -> Self {
        if value::is_mate(value) {
            Self::Mate((value::distance(value) + 1) / 2 * value.signum())
        } else if value::is_decisive(value) {
            Self::Centipawns((TABLE_WIN_CENTIPAWNS - value::distance(value)) * value.signum())
        } else {
            Self::Centipawns(value * 100 / REPORTED_PAWN)
        }
    }

    /// The score from White's side, given that it is from the side of `turn`.
    pub fn for_white(self, turn: Color) -> Self {
        match (turn, self) {
            (Color::White, _) => self,
            (Color::Black, Self::Centipawns(centipawns)) => Self::Centipawns(centipawns.saturating_neg()),
            (Color::Black, Self::Mate(moves)) => Self::Mate(moves.saturating_neg()),
        }
    }

    /// The winning chances, from 0 to 100, on the scale that Lichess shows.
    pub fn win_percent(self) -> f64 {
        let centipawns = match self {
            Self::Centipawns(centipawns) => centipawns.clamp(-1000, 1000),
            Self::Mate(moves) => 1000 * moves.signum(),
        };
        100.0 / (1.0 + (-0.003_682_08 * f64::from(centipawns)).exp())
    }
}

/// A move with the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredLine {
    /// The score if the line is played.
    pub score: Score,
    /// At least one move.
    pub moves: Vec<Move>,
}

/// What ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StoppedBy {
    /// The time ran out.
    Movetime,
    /// The depth was reached.
    Depth,
    /// The nodes were spent.
    Nodes,
    /// There is no more to learn: no faster mate is to be found, the greatest depth was reached, the
    /// endgame tables have the answer, or there is no legal move.
    Solved,
    /// [`Control::stop`](super::Control::stop).
    Stop,
}

/// The result of a search, or of one of its depths.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The best lines, best first, save that the choice of a level or a rating leads. Empty only if there is no legal move.
    pub lines: Vec<ScoredLine>,
    /// The last depth that was finished.
    pub depth: u32,
    /// Positions visited, by all threads.
    pub nodes: u64,
    /// Time spent.
    pub time: Duration,
    /// What ended the search.
    pub stopped_by: StoppedBy,
    /// The tables' verdict, if the lines come from them. With `searchmoves`, it is that of the best of those.
    pub tablebase: Option<TablebaseProbe>,
    /// At a rating or a level: what [`likely_moves`](super::likely_moves) gives for it. Otherwise empty.
    pub likely_moves: Vec<LikelyMove>,
}

impl Report {
    /// The first move of the first line; `None` if there is no legal move.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_are_counted_in_moves() {
        assert_eq!(Score::from_value(value::mate_in(1)), Score::Mate(1));
        assert_eq!(Score::from_value(value::mate_in(5)), Score::Mate(3));
        assert_eq!(Score::from_value(value::mated_in(4)), Score::Mate(-2));
        assert_eq!(Score::from_value(-value::table_win_in(7)), Score::Centipawns(-19_993));
        assert_eq!(Score::from_value(-REPORTED_PAWN).for_white(Color::Black), Score::Centipawns(100));
    }

    #[test]
    fn win_percent_is_clamped_at_ten_pawns() {
        assert_eq!(Score::Centipawns(0).win_percent(), 50.0);
        assert!((Score::Centipawns(31).win_percent() - 52.85).abs() < 0.01);
        assert_eq!(Score::Centipawns(-5000).win_percent(), Score::Mate(-3).win_percent());
    }
}
