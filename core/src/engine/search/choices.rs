//! The root's moves, ranked.

use std::cmp::Reverse;

use crate::chess::{Move, MoveList};
use crate::engine::Query;
use crate::engine::value::{self, INFINITE, Value};

/// A mate is taken as the fastest once the depth is twice its length, and this much more.
const MATE_PROOF_MARGIN: i32 = 10;

/// One of the root's moves, with the last that was learnt of it while it was among the best.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) line: Vec<Move>,
    /// With the handicap taken off.
    pub(super) score: Value,
    pub(super) nodes: u64,
    /// What a rated player holds against the move.
    pub(super) handicap: Value,
}

impl Choice {
    pub(super) fn scored(line: Vec<Move>, score: Value) -> Self {
        Self { line, score, nodes: 0, handicap: 0 }
    }

    pub(super) fn true_score(&self) -> Value {
        value::shift(self.score, self.handicap)
    }
}

/// The root's moves, the best first.
pub(super) struct Choices {
    pub(super) all: Vec<Choice>,
    /// How many of them are reported.
    pub(super) wanted: usize,
    /// Whether they are all of the legal moves, on equal terms, so that the best score is the position's.
    pub(super) whole: bool,
}

impl Choices {
    pub(super) fn of(query: &Query) -> Self {
        let mut moves = query.position.legal_moves();
        let legal = moves.len();
        if moves.iter().any(|mv| query.searchmoves.contains(mv)) {
            moves.retain(|mv| query.searchmoves.contains(mv));
        }
        Self { whole: moves.len() == legal, ..Self::among(moves, query.multipv) }
    }

    pub(super) fn among(moves: impl IntoIterator<Item = Move>, wanted: usize) -> Self {
        let all: Vec<_> = moves.into_iter().map(|mv| Choice::scored(vec![mv], -INFINITE)).collect();
        Self { wanted: wanted.max(1).min(all.len()), whole: false, all }
    }

    /// For the one best of `moves`, each with its handicap.
    pub(super) fn handicapped(moves: Vec<(Move, Value)>) -> Self {
        let choice = |(mv, handicap)| Choice { handicap, ..Choice::scored(vec![mv], -INFINITE) };
        Self { all: moves.into_iter().map(choice).collect(), wanted: 1, whole: false }
    }

    pub(super) fn moves(&self) -> MoveList {
        self.all.iter().map(|choice| choice.line[0]).collect()
    }

    pub(super) fn reported(&mut self) -> &mut [Choice] {
        &mut self.all[..self.wanted]
    }

    /// Sorts the first `searched`, whose scores are of this depth. The rest lost to those, whatever an
    /// earlier depth made of them.
    pub(super) fn rank(&mut self, searched: usize) {
        self.all[..searched].sort_by_key(|choice| Reverse(choice.score));
        self.reported().iter_mut().fold(INFINITE, |ceiling, choice| {
            choice.score = choice.score.min(ceiling);
            choice.score
        });
    }

    /// Puts a proved mate first, unless the search has one as fast.
    pub(super) fn adopt_mate(&mut self, line: &[Move]) {
        let score = value::mate_in(line.len());
        if score > self.all[0].score
            && let Some(index) = self.all.iter().position(|choice| choice.line[0] == line[0])
        {
            self.all[..=index].rotate_right(1);
            (self.all[0].line, self.all[0].score) = (line.to_vec(), score);
        }
    }

    /// Whether each line is a mate that will get no faster, given that none takes `none_within` moves.
    pub(super) fn is_solved(&mut self, depth: i32, none_within: usize) -> bool {
        self.reported().iter().all(|choice| {
            let proof_depth = 2 * value::distance(choice.score) + MATE_PROOF_MARGIN;
            choice.score == value::mate_in(2 * none_within + 1)
                || (value::is_mate(choice.score) && depth >= proof_depth)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Game, Position};

    #[test]
    fn an_unfinished_depth_never_restores_a_move_that_it_has_demoted() {
        let mut query = Query::new(&Game::new(Position::initial()));
        query.multipv = 4;
        let mut choices = Choices::of(&query);
        choices.all.iter_mut().zip([10, 15, 278, -5]).for_each(|(choice, score)| choice.score = score);
        let moves: Vec<_> = choices.all.iter().map(|choice| choice.line[0]).collect();
        choices.rank(2);
        let ranked: Vec<_> = choices.reported().iter().map(|choice| (choice.line[0], choice.score)).collect();
        assert_eq!(ranked, [(moves[1], 15), (moves[0], 10), (moves[2], 10), (moves[3], -5)]);
    }
}
