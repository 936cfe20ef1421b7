//! Endgame tables inside the search: a capture or pawn move into one settles the result.

use super::Search;
use crate::chess::cpu::Cpu;
use crate::engine::tablebase::{LOSS, WIN};
use crate::engine::value::{self, DRAW, INFINITE, Value};

impl<C: Cpu> Search<'_, C> {
    /// Whether the tables may know this node. They hold results for a clock at zero.
    #[inline(always)]
    pub(super) fn is_worth_probing(&self) -> bool {
        self.tablebase.is_some_and(|tablebase| {
            let position = &self.node().position;
            position.halfmove_clock() == 0
                && position.board().occupied().count() <= tablebase.max_pieces()
                && self.probed_ply != self.ply
        })
    }

    /// Searches a node within the bounds that the tables set. A win is only a floor, since a mate is
    /// better still. Out of line, so that a search without tables pays for none of it.
    #[cold]
    #[inline(never)]
    pub(super) fn search_probed<const PV: bool>(
        &mut self,
        alpha: Value,
        beta: Value,
        depth: i32,
        cut_node: bool,
    ) -> Value {
        let win = value::table_win_in(self.ply);
        let (floor, ceiling) =
            match self.tablebase.and_then(|tablebase| tablebase.result(&self.node().position)) {
                None => (-INFINITE, INFINITE),
                Some(WIN) => (win, INFINITE),
                Some(LOSS) => (-INFINITE, -win),
                Some(_) => return DRAW,
            };
        if floor >= beta {
            return floor;
        } else if ceiling <= alpha {
            return ceiling;
        }
        let outer = std::mem::replace(&mut self.probed_ply, self.ply);
        let score = self.search::<PV>(alpha, beta, depth, cut_node);
        self.probed_ply = outer;
        score.clamp(floor, ceiling)
    }
}
