//! The moves worth considering in a position: the engine's best, and people's likeliest.

use super::analyst::Analyst;
use super::evaluation::{Evaluation, rank};
use super::explanation::{Explanation, Findings};
use super::forecast::Forecast;
use super::survey::{DETAIL, MOVE};
use crate::chess::{Game, Move};
use crate::engine::{Query, likely_moves};

/// A move worth considering.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Why it is good or bad.
    pub explanation: Explanation,
    /// How often people of the analyst's rating play it; `None` with no rating.
    pub probability: Option<f32>,
    /// The move, and the best play after it as far as the search saw.
    pub pv: Vec<Move>,
}

impl Analyst<'_> {
    /// The candidates, the best first. All are searched alike, and `before` takes the best of them as its line,
    /// unless a move has already been `judged` against that.
    pub(super) fn candidates(
        &mut self,
        game: &Game,
        (count, included): (usize, &[Move]),
        before: &mut Evaluation,
        judged: Option<&Explanation>,
        passed: Option<&Forecast>,
    ) -> Vec<Candidate> {
        if count == 0 || before.over {
            return Vec::new();
        }
        let likely = self.elo.map(|elo| likely_moves(game, elo)).unwrap_or_default();
        let mut query = Query::new(game);
        query.multipv = count;
        let lines = self.search(query, MOVE.part(40 * count as u32)).lines;
        let mut moves = Vec::new();
        add_new(
            &mut moves,
            before.moves.iter().take(1).chain(lines.iter().filter_map(|line| line.moves.first())).copied(),
        );
        moves.truncate(count);
        add_new(&mut moves, likely.iter().take(count).map(|likely| likely.mv));
        add_new(&mut moves, included.iter().copied().filter(|&mv| game.position().is_legal(mv)));

        let mut searched: Vec<_> =
            moves.into_iter().map(|mv| (mv, self.evaluate_after(game, mv, MOVE))).collect();
        searched.sort_by_key(|(mv, after)| -rank(after.reached_by(*mv).score));
        if let Some((mv, after)) = searched.first().filter(|_| judged.is_none()) {
            before.adopt(*mv, after);
        }
        let before_last_move = self.before_last_move(game);
        let candidate = |(mv, after): &(Move, Evaluation)| {
            let told = judged.filter(|judged| !judged.is_given && judged.line.moves[0] == *mv).cloned();
            let explanation = told.or_else(|| {
                let mut before = before.clone();
                before.learn_from(*mv, after);
                let next_best = searched
                    .iter()
                    .find(|(other, _)| other != mv)
                    .map(|(other, after)| after.reached_by(*other));
                // With one candidate from the engine, the rest are people's, and need not include the next best.
                let findings = Findings {
                    evaluations: [&before, after],
                    next_best: next_best.filter(|_| count > 1),
                    before_last_move,
                    classification: None,
                };
                self.explain_with(game, *mv, &findings, passed, DETAIL)
            })?;
            Some(Candidate {
                explanation,
                probability: likely.iter().find(|likely| likely.mv == *mv).map(|likely| likely.probability),
                pv: after.reached_by(*mv).moves,
            })
        };
        searched.iter().filter_map(candidate).collect()
    }
}

fn add_new(moves: &mut Vec<Move>, more: impl Iterator<Item = Move>) {
    for mv in more {
        if !moves.contains(&mv) {
            moves.push(mv);
        }
    }
}
