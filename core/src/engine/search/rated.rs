//! A move at a rating or a level: the search weighs the moves that the player has in mind.

use super::Search;
use super::choices::Choices;
use crate::chess::cpu::Cpu;
use crate::engine::opponent::candidates::Candidates;
use crate::engine::value::{REPORTED_PAWN, Value};
use crate::engine::{Query, Report, Score, ScoredLine, Strength, human};

/// A search that is told to stop may visit a few more nodes on its way out.
const SPARE_NODES: u64 = 50;
/// A player whose move wins by this much looks no further, and so may miss a mate in one.
const CLEARLY_WINNING: Value = 4 * REPORTED_PAWN;

impl<C: Cpu> Search<'_, C> {
    pub(super) fn play_rated(
        &mut self,
        query: &Query,
        strength: Strength,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Report {
        let mut choices = Choices::of(query);
        let mut allowed = choices.moves();
        if allowed.is_empty() {
            return self.iterative_deepening(&mut choices, on_depth);
        }
        let likely_moves = human::likely::predict(&query.position, &query.history, strength.rating);
        let complete = |chosen: &[ScoredLine], report: &Report| Report {
            lines: [chosen, &report.lines].concat(),
            likely_moves: likely_moves.clone(),
            ..report.clone()
        };
        let likely: Vec<_> =
            likely_moves.iter().filter(|likely| allowed.contains(&likely.mv)).copied().collect();
        let Candidates { moves, overlooked_mate } = Candidates::new(query, strength, &likely);

        let alone = choices.wanted == 1;
        self.start_stage(strength.search_nodes);
        let mut candidates = Choices::handicapped(moves);
        let mut chosen = self.iterative_deepening(&mut candidates, &mut |report| {
            if alone {
                on_depth(&complete(&[], report));
            }
        });
        if let Some(mate) = overlooked_mate.filter(|_| candidates.all[0].true_score() < CLEARLY_WINNING) {
            chosen.lines = vec![ScoredLine { score: Score::Mate(1), moves: vec![mate] }];
            if alone {
                on_depth(&complete(&[], &chosen));
            }
        }
        if alone {
            return complete(&[], &chosen);
        }

        // The other lines come afterwards, so that asking for them never changes the move.
        allowed.retain(|&mut mv| Some(mv) != chosen.best_move());
        self.start_stage(strength.nodes() - SPARE_NODES);
        let mut others = Choices::among(allowed, choices.wanted - 1);
        let others =
            self.iterative_deepening(&mut others, &mut |report| on_depth(&complete(&chosen.lines, report)));
        complete(&chosen.lines, &others)
    }
}
