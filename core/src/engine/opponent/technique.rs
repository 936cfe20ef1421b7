//! How a rating plays a basic mate: by the model, tilted towards the moves that mate sooner.

use super::basic_mates::{BasicMate, moves_to_mate_after};
use super::dice::Dice;
use crate::chess::zobrist::scramble;
use crate::chess::{Move, Position};
use crate::engine::human::matrix::ln;
use crate::engine::{LikelyMove, Query, Strength};

/// The most moves of delay that count against a move that keeps the win.
const LONGEST_DELAY: u8 = 3;
/// What giving up the win counts as.
const DRAW_DELAY: f32 = 4.5;
/// What is added to such a move's log probability, since the model expects too few beginners' stalemates.
const DRAW_BONUS: f32 = 0.9;
/// People try harder as a mate drags on. By the fiftieth move, a queen's or a rook's has gained this many
/// times the rating's technique, and a mate with minor pieces, which effort alone does not find, once.
const LATE_EFFORT: f32 = 7.0;

/// The move, if the position is a basic mate that one of the `likely` moves wins.
pub(super) fn choose(query: &Query, strength: Strength, likely: &[LikelyMove], dice: &Dice) -> Option<Move> {
    let position = &query.position;
    let is_heavy = matches!(BasicMate::of(position, position.turn())?, BasicMate::Queen | BasicMate::Rook);
    let distance = |mv| {
        moves_to_mate_after(position, mv).filter(|_| !query.repetitions.is_threefold(&position.after(mv)))
    };
    let fastest = likely.iter().filter_map(|likely| distance(likely.mv)).min()?;

    let (technique, elapsed) = (strength.technique, position.halfmove_clock().min(100) as f32 / 100.0);
    let effort = technique * elapsed * if is_heavy { LATE_EFFORT } else { 1.0 };
    let noisy = |&LikelyMove { mv, probability }: &LikelyMove| {
        let cost = match distance(mv).map(|moves| moves - fastest) {
            Some(delay) if could_loop(position, mv, delay) => return None,
            Some(delay) => (technique + effort) * f32::from(delay.min(LONGEST_DELAY)),
            None => technique * DRAW_DELAY + effort - DRAW_BONUS,
        };
        Some((mv, ln(probability) - cost + dice.gumbel(mv)))
    };
    likely.iter().filter_map(noisy).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(mv, _)| mv)
}

/// A caller that sends each FEN without its counters gets the same dice whenever a position comes again.
/// So there the mate must come nearer, or stay as near while the pieces move down a fixed order.
fn could_loop(position: &Position, mv: Move, delay: u8) -> bool {
    let order = |next: &Position| scramble(next.board().side(position.turn()).0);
    (position.fullmove_number(), position.halfmove_clock()) == (1, 0)
        && (delay > 1 || (delay == 1 && order(&position.after(mv)) >= order(position)))
}
