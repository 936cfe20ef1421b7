//! The tools, one to a file.

mod board_facts;
mod describe_position;
mod draw_board;
mod evaluate_moves;
mod play_move;
mod puzzle;
mod reviewing;

use super::tool::Entry;

pub(super) fn all() -> Vec<Entry> {
    vec![
        Entry::of::<describe_position::DescribePosition>(),
        Entry::of::<evaluate_moves::EvaluateMoves>(),
        Entry::of::<play_move::PlayMove>(),
        Entry::of::<puzzle::Puzzle>(),
        Entry::of::<draw_board::DrawBoard>(),
    ]
}
