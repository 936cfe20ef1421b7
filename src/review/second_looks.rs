//! How each position of a game stands, as the searches come in: first one of each position, and then a second
//! look at each move that seems bad.

use super::positions;
use crate::chess::{Game, Move};
use crate::engine::ScoredLine;
use crate::explain::Evaluation;

/// A second look can throw suspicion on the moves next to it, which get theirs in the next round.
const MOST_ROUNDS: usize = 3;

/// A move that seems bad, with what is known of it so far.
pub(super) struct Suspect {
    /// From 0.
    pub(super) ply: usize,
    pub(super) mv: Move,
    /// Before it, and after it.
    pub(super) evaluations: [Evaluation; 2],
    /// The game's next move, if that showed the position to be worse than its search thought.
    pub(super) refutation: Option<Move>,
}

pub(super) struct SecondLooks {
    /// Each position by its own searches, with nothing learnt from the game's later moves.
    searched: Vec<Evaluation>,
    /// For each move: whether it has had its second look.
    is_done: Vec<bool>,
    /// This round's findings, for the positions before and after a move.
    found: Vec<(usize, [Evaluation; 2])>,
    rounds: usize,
}

impl SecondLooks {
    /// `best` is each position's line, by the first searches.
    pub(super) fn new(game: &Game, best: &[Option<ScoredLine>]) -> Self {
        Self {
            searched: positions::searched(game, best),
            is_done: vec![false; game.moves().len()],
            found: Vec::new(),
            rounds: 0,
        }
    }

    pub(super) fn record(&mut self, ply: usize, evaluations: [Evaluation; 2]) {
        self.found.push((ply, evaluations));
    }

    /// Ends a round, and gives the moves to look at in the next. With none, [`Self::evaluations`] is final.
    pub(super) fn next_round(&mut self, game: &Game) -> Vec<Suspect> {
        // In the game's order, so that the result does not depend on which thread finished first. Where two
        // looks meet in one position, the later one has searched its best move deeper.
        self.found.sort_by_key(|&(ply, _)| ply);
        for (ply, [before, after]) in self.found.drain(..) {
            let was_looked_at = ply > 0 && self.is_done[ply - 1];
            self.searched[ply].update(before, was_looked_at);
            let is_deeper_already = self.is_done.get(ply + 1) == Some(&true);
            if !is_deeper_already {
                self.searched[ply + 1] = after;
            }
            self.is_done[ply] = true;
        }
        self.rounds += 1;
        if self.rounds > MOST_ROUNDS {
            return Vec::new();
        }
        let evaluations = self.evaluations(game);
        let suspect = |(ply, &mv): (usize, &Move)| {
            let (before, after) = (&evaluations[ply], &evaluations[ply + 1]);
            before
                .judge_scores(after)
                .filter(|_| !self.is_done[ply] && !mv.is_null() && !before.moves.is_empty())?;
            let refutation =
                game.moves().get(ply + 1).copied().filter(|_| after.score != self.searched[ply + 1].score);
            Some(Suspect {
                ply,
                mv,
                evaluations: [before.clone(), self.searched[ply + 1].clone()],
                refutation,
            })
        };
        game.moves().iter().enumerate().filter_map(suspect).collect()
    }

    /// How each position stands, by all that is known.
    pub(super) fn evaluations(&self, game: &Game) -> Vec<Evaluation> {
        positions::with_hindsight(game, self.searched.clone())
    }
}
