//! The class of a move of a reviewed game, and its reason.
//!
//! Most moves are classified by the searches that the review has already made. Only one that could be great or
//! brilliant needs another, of all the other moves.

use super::analyst::{Analyst, SearchBudget};
use super::classification::{Classification, Evidence};
use super::evaluation::{Evaluation, rank};
use super::explanation::{Explanation, Findings};
use crate::chess::{Game, Move};
use crate::engine::{Elo, Score, ScoredLine};

/// For a first sight of the other moves, which rules most praise out.
const SCREENING: SearchBudget = SearchBudget::shallow(15);
/// For the move and likewise for the others, before it is praised.
const CONFIRMATION: SearchBudget = SearchBudget::at_full_depth(200);
/// For each of the small searches that carry on a move's lines, or check them.
const DETAIL: SearchBudget = SearchBudget::shallow(12);

/// A move, with what the review's searches have found.
pub(crate) struct ReviewedMove {
    /// The game before the move.
    pub(crate) game: Game,
    pub(crate) mv: Move,
    /// How the game stood before the move, and after it.
    pub(crate) evaluations: [Evaluation; 2],
    /// The mover's score before the opponent's last move.
    pub(crate) before_last_move: Option<Score>,
    pub(crate) is_book: bool,
    /// The mover's rating.
    pub(crate) elo: Option<Elo>,
}

impl ReviewedMove {
    /// Its class with no further search, which is never great or brilliant.
    pub(crate) fn classify(&self) -> Classification {
        self.classify_as(&self.played(), None)
    }

    fn played(&self) -> ScoredLine {
        self.evaluations[1].reached_by(self.mv)
    }

    fn classify_as(&self, played: &ScoredLine, next_best: Option<Score>) -> Classification {
        let [before, after] = &self.evaluations;
        Evidence {
            game: &self.game,
            played,
            best: &before.best(),
            judgement: before.judge(self.mv, after),
            next_best,
            before_last_move: self.before_last_move,
            is_book: self.is_book,
            elo: self.elo,
        }
        .classify()
    }
}

impl Analyst<'_> {
    /// The class of a move. It is explained if it is bad, great or brilliant, or with `explains_all`.
    pub(crate) fn review_move(
        &mut self,
        reviewed: &ReviewedMove,
        explains_all: bool,
    ) -> (Classification, Option<Explanation>) {
        let (class, next_best) = (reviewed.classify(), self.next_best_if_praised(reviewed));
        let is_notable = class.is_bad() || next_best.is_some();
        if !is_notable && !explains_all {
            return (class, None);
        }
        let findings = Findings {
            evaluations: reviewed.evaluations.each_ref(),
            next_best,
            before_last_move: reviewed.before_last_move,
            // Praise and blame must stand up to the explanation's longer lines too.
            classification: (!is_notable).then_some(class),
        };
        let usual = self.elo;
        self.elo = reviewed.elo.or(usual);
        let explanation = self.explain_found(&reviewed.game, reviewed.mv, &findings, DETAIL);
        self.elo = usual;
        let class = explanation.as_ref().map_or(class, |explanation| explanation.classification);
        (class, explanation.filter(|_| explains_all || class.is_bad() || class.is_praise()))
    }

    /// The best line of any other move, if beside that the move is great or brilliant.
    fn next_best_if_praised(&mut self, reviewed: &ReviewedMove) -> Option<ScoredLine> {
        let (game, mv, played) = (&reviewed.game, reviewed.mv, reviewed.played());
        let is_praised = |played: &ScoredLine, other| reviewed.classify_as(played, Some(other)).is_praise();
        is_praised(&played, Score::Mate(-1)).then_some(())?;
        self.best_but(game, mv, SCREENING).filter(|other| is_praised(&played, other.score))?;
        let other = self.best_but(game, mv, CONFIRMATION).filter(|other| is_praised(&played, other.score))?;
        let deeper = self.evaluate_after(game, mv, CONFIRMATION).reached_by(mv);
        (rank(deeper.score) >= rank(played.score) || is_praised(&deeper, other.score)).then_some(other)
    }
}
