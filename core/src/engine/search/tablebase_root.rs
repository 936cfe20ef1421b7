//! A root that is in the endgame tables.
//!
//! The tables say which moves keep the result, and by their distances a win always gets nearer.
//! They do not know the way to mate, and would give up a queen to reset the clock. So a short search
//! of those moves looks for a mate to play instead, and chooses among draws.

use super::choices::{Choice, Choices};
use super::mates::Prover;
use super::{Search, params};
use crate::chess::cpu::Cpu;
use crate::chess::{Move, Position};
use crate::engine::tablebase::{self, LOSS, RankedMove, WIN};
use crate::engine::value::{self, DRAW, MAX_PLY, Value};
use crate::engine::{Query, Report, StoppedBy, Tablebase, TablebaseProbe};

/// Whether a short mate is possible. The distance to zeroing is a lower bound on the distance to mate.
fn may_end_soon(rated: &RankedMove) -> bool {
    rated.probe.dtz.abs() <= params::TB_SHORT_MATE
}

fn is_short_mate(choice: &Choice, depth: u32) -> bool {
    let plies = value::distance(choice.score);
    value::is_mate(choice.score) && plies <= params::TB_SHORT_MATE.min(depth as i32)
}

impl<C: Cpu> Search<'_, C> {
    /// The answer from the tables, if they have the root.
    pub(super) fn probe_root(&mut self, query: &Query) -> Option<Report> {
        let (tablebase, root) = (self.tablebase?, &query.position);
        let mut choices = Choices::of(query);
        let ranking = tablebase.rank(root, self.repetitions, &choices.moves())?;
        let (ranked, best) = (&ranking.moves[..], *ranking.moves.first()?);
        // A search that stopped at the tables would see no mate beyond a capture.
        self.tablebase = None;
        self.nodes = ranked.len() as u64;

        let knows_mates = tablebase::can_only_end_in_mate(root) && !self.repetitions.has_repeated();
        let (preferred, depth) = match best.result {
            0 => self.best_draws(query, tablebase, ranked),
            WIN if !knows_mates => self.short_mates(query, ranked),
            LOSS if !knows_mates && may_end_soon(&best) => self.longest_defences(query, ranked),
            _ => (Vec::new(), 1),
        };
        let from_tables = |rated: &RankedMove| {
            let mates = knows_mates && rated.result.abs() == WIN;
            let most = match rated.result {
                0 => 1,
                _ if !self.budget.has_left(params::TB_LINE_TIME) => 1,
                _ if mates && rated.mv == best.mv => MAX_PLY,
                _ => params::TB_LINE_PLIES,
            };
            Choice::scored(tablebase.line(root, &query.repetitions, rated.mv, most), score(rated, mates))
        };
        let is_preferred = |mv: Move| preferred.iter().any(|choice| choice.line[0] == mv);
        let rest = ranked.iter().filter(|rated| !is_preferred(rated.mv)).map(from_tables);
        choices.all = preferred.iter().cloned().chain(rest).take(choices.wanted).collect();

        let dtz = if choices.whole { ranking.dtz } else { best.probe.dtz };
        let wdl = ranked.iter().map(|rated| rated.probe.wdl).max()?;
        let report = self.report(&mut choices, depth, StoppedBy::Solved);
        Some(Report { tablebase: Some(TablebaseProbe { wdl, dtz }), ..report })
    }

    /// The best of `moves` by a short search, and the depth that it reached.
    fn short_search(&mut self, query: &Query, moves: &[RankedMove], nodes: u64) -> (Choices, u32) {
        let mut choices = Choices::among(moves.iter().map(|rated| rated.mv), query.multipv);
        self.start_stage(self.nodes + nodes);
        let depth = self.iterative_deepening(&mut choices, &mut |_| {}).depth;
        (choices, depth)
    }

    fn short_mates(&mut self, query: &Query, ranked: &[RankedMove]) -> (Vec<Choice>, u32) {
        let winning = &ranked[..ranked.partition_point(|rated| rated.result == WIN && may_end_soon(rated))];
        if winning.is_empty() {
            return (Vec::new(), 1);
        }
        let moves: Vec<_> = winning.iter().map(|rated| rated.mv).collect();
        let proved =
            Prover::new(self.repetitions).fastest_mate(&query.position, &moves, params::TB_CERTAIN_MATE);
        let (mut choices, mut depth) = match proved {
            Some(_) if query.multipv <= 1 => (Choices::among(moves, 1), 1),
            _ => self.short_search(query, winning, params::TB_MATING_NODES),
        };
        if let Some(line) = proved {
            choices.adopt_mate(&line);
            depth = depth.max(line.len() as u32);
        }
        let mates =
            choices.reported().iter().filter(|choice| choice.score > 0 && is_short_mate(choice, depth));
        (mates.cloned().collect(), depth)
    }

    /// The tables' defence delays the next capture, which may walk into a quick mate. If it does, a
    /// search orders the moves instead.
    fn longest_defences(&mut self, query: &Query, ranked: &[RankedMove]) -> (Vec<Choice>, u32) {
        let (mut first, depth) = self.short_search(
            query,
            &ranked[..query.multipv.clamp(1, ranked.len())],
            params::TB_CHOOSING_NODES,
        );
        if !first.reported().iter().any(|choice| is_short_mate(choice, depth)) {
            return (Vec::new(), depth);
        }
        let (mut choices, depth) = self.short_search(query, ranked, params::TB_CHOOSING_NODES);
        for choice in choices.reported().iter_mut().filter(|choice| !value::is_mate(choice.score)) {
            let rated = ranked.iter().find(|rated| rated.mv == choice.line[0]);
            choice.score = rated.map_or(choice.score, |rated| score(rated, false));
        }
        choices.rank(choices.wanted);
        (choices.reported().to_vec(), depth)
    }

    /// The drawing moves that a short search likes best. Each line is cut where it stops being a draw.
    fn best_draws(
        &mut self,
        query: &Query,
        tablebase: &Tablebase,
        ranked: &[RankedMove],
    ) -> (Vec<Choice>, u32) {
        let drawing = &ranked[..ranked.partition_point(|rated| rated.result == 0)];
        let (mut choices, depth) = self.short_search(query, drawing, params::TB_CHOOSING_NODES);
        for choice in choices.reported() {
            let play = |position: &mut Position, &mv: &Move| {
                *position = position.after(mv);
                (tablebase.result(position).unwrap_or(0) == 0).then_some(())
            };
            choice.line.truncate(
                choice.line.iter().scan(query.position, play).count().clamp(1, params::TB_LINE_PLIES),
            );
            choice.score = DRAW;
        }
        (choices.reported().to_vec(), depth)
    }
}

/// A win or loss that the fifty-move rule undoes is a draw.
fn score(rated: &RankedMove, mates: bool) -> Value {
    let plies = rated.probe.dtz.unsigned_abs() as usize;
    match rated.result.abs() {
        WIN if mates => rated.result.signum() * value::mate_in(plies),
        WIN => rated.result.signum() * value::table_win_in(plies),
        _ => DRAW,
    }
}
