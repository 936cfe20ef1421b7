//! A root that has a WDL table and no DTZ table.
//!
//! The tables then say which moves keep the result, and a search of those finds the way forward.

use super::Search;
use super::choices::Choices;
use crate::chess::cpu::Cpu;
use crate::engine::tablebase::{RankedMove, WIN};
use crate::engine::value::{self, DRAW, MAX_PLY, Value};
use crate::engine::{Query, Report, Score, ScoredLine, TablebaseProbe};

/// A win whose distance is not known, so below any that the search sees to a capture or a pawn move.
const DISTANT_WIN: Value = value::table_win_in(MAX_PLY);

impl<C: Cpu> Search<'_, C> {
    /// The answer, if the tables have the root's result.
    pub(super) fn search_within_result(
        &mut self,
        query: &Query,
        on_depth: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let allowed = Choices::of(query);
        let ranked = self.tablebase?.rank_by_result(&query.position, self.repetitions, &allowed.moves())?;
        let result = ranked.first()?.result;
        let (best, worse) = ranked.split_at(ranked.partition_point(|rated| rated.result == result));
        let mut choices = Choices::among(best.iter().map(|rated| rated.mv), query.multipv);

        let corrected = |report: &Report| {
            let searched = report.lines.iter().map(|line| (line.score, line.moves.clone()));
            let mut lines: Vec<_> = searched
                .map(|(score, moves)| ScoredLine { score: known(query, score, result), moves })
                .collect();
            let is_too_late = lines.first().is_some_and(|line| line.score == Score::Centipawns(0));
            lines.extend(worse.iter().map(unsearched).take(allowed.wanted - lines.len()));
            let wdl = if is_too_late { result.signum() } else { result };
            Report { lines, tablebase: Some(TablebaseProbe { wdl, dtz: 0 }), ..report.clone() }
        };
        Some(corrected(&self.iterative_deepening(&mut choices, &mut |report| on_depth(&corrected(report)))))
    }
}

fn value_of(result: i32) -> Value {
    if result.abs() == WIN { result.signum() * DISTANT_WIN } else { DRAW }
}

fn unsearched(rated: &RankedMove) -> ScoredLine {
    ScoredLine { score: Score::from_value(value_of(rated.result)), moves: vec![rated.mv] }
}

/// The score of a move with this `result`, which the search gave `score`.
fn known(query: &Query, score: Score, result: i32) -> Score {
    let floor = Score::from_value(DISTANT_WIN);
    match (score, floor) {
        (Score::Mate(_), _) if result.abs() == WIN => score,
        // The tables know neither the clock nor the repetitions, so only the search sees those draws.
        (Score::Centipawns(0), _)
            if query.position.halfmove_clock() >= 50 || query.repetitions.has_repeated() =>
        {
            score
        }
        (Score::Centipawns(found), Score::Centipawns(floor))
            if result.abs() == WIN && found * result.signum() > floor =>
        {
            score
        }
        _ => Score::from_value(value_of(result)),
    }
}
