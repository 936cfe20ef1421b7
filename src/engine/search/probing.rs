//! Endgame tables inside the search: a capture or pawn move into one settles the result.

use super::Search;
use crate::chess::cpu::Cpu;
use crate::engine::value::{self, DRAW, INFINITE, Value};

impl<C: Cpu> Search<'_, C> {
    /// The least and the most that this node is worth by the tables, which hold results for a clock
    /// at zero. A win is only a floor, since a mate is better still.
    #[inline(always)]
    pub(super) fn probe(&self) -> Option<(Value, Value)> {
        let (tablebase, position) = (self.tablebase?, &self.node().position);
        if position.halfmove_clock() != 0 || position.board().occupied().count() > tablebase.most_men() {
            return None;
        }
        let win = value::table_win_in(self.ply);
        Some(match tablebase.result(position)? {
            2 => (win, INFINITE),
            -2 => (-INFINITE, -win),
            _ => (DRAW, DRAW),
        })
    }
}
