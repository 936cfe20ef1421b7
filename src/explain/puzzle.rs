//! The lines that puzzles show.

use super::analyst::{Analyst, SearchBudget};
use super::compensation::compensation;
use super::line::Line;
use crate::chess::{Game, Move};
use crate::engine::{Score, ScoredLine};

impl Line {
    /// [`Self::new`], for best play that is worth `centipawns` to the side that moves first.
    pub(crate) fn with_score(game: &Game, moves: &[Move], centipawns: i32) -> Option<Self> {
        let (mut line, score) =
            (Self::new(game, moves)?, Score::Centipawns(centipawns).for_white(game.position().turn()));
        line.score = Some(score);
        line.compensation = compensation(&line, score);
        line.is_least_loss = line.material < 0
            && line.compensation.is_empty()
            && line.mate.or(line.mated).is_none()
            && line.draw.is_none();
        Some(line)
    }
}

impl Analyst<'_> {
    /// The `best` line, as far as it takes to make its point. Each further search has about `budget`.
    pub(crate) fn line_to_point(
        &mut self,
        game: &Game,
        best: &ScoredLine,
        budget: SearchBudget,
    ) -> Option<Line> {
        let mut forecast = self.forecast(game, best, 0, budget);
        self.keep_forced_gain(&mut forecast, 1, budget);
        forecast.best_line(1)
    }
}
