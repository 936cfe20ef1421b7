//! The root's moves, ranked.

use std::cmp::Reverse;

use crate::chess::{Move, MoveList};
use crate::engine::Query;
use crate::engine::value::{self, INFINITE, Value};

/// A mate is taken as the fastest once the depth is twice its length, and this much more.
const MATE_PROOF_MARGIN: i32 = 10;

/// One of the root's moves, with the last that was learnt of it while it was among the best.
pub(super) struct Choice {
    pub(super) line: Vec<Move>,
    pub(super) score: Value,
    pub(super) nodes: u64,
}

/// The root's moves, the best first.
pub(super) struct Choices {
    pub(super) all: Vec<Choice>,
    /// How many of them are reported.
    pub(super) wanted: usize,
    /// Whether they are all of the legal moves.
    pub(super) whole: bool,
}

impl Choices {
    pub(super) fn of(query: &Query) -> Self {
        let mut moves = query.position.legal_moves();
        let legal = moves.len();
        if moves.iter().any(|mv| query.searchmoves.contains(mv)) {
            moves.retain(|mv| query.searchmoves.contains(mv));
        }
        let all: Vec<_> =
            moves.iter().map(|&mv| Choice { line: vec![mv], score: -INFINITE, nodes: 0 }).collect();
        Self { wanted: query.multipv.max(1).min(all.len()), whole: all.len() == legal, all }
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
            let proof_depth = 2 * value::mate_distance(choice.score) + MATE_PROOF_MARGIN;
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
