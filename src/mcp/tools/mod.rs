//! The tools, one to a file, and the parts of their longer answers.

mod board_facts;
mod describe_position;
mod draw_board;
mod evaluate_moves;
mod game_report;
mod play_move;
mod player_report;
mod puzzle;
mod review_game;
mod reviewing;

use super::tool::Entry;

pub(super) fn all() -> Vec<Entry> {
    vec![
        Entry::of::<describe_position::DescribePosition>(),
        Entry::of::<evaluate_moves::EvaluateMoves>(),
        Entry::of::<review_game::ReviewGame>(),
        Entry::of::<play_move::PlayMove>(),
        Entry::of::<puzzle::Puzzle>(),
        Entry::of::<draw_board::DrawBoard>(),
    ]
}
