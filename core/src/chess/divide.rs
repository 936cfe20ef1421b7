//! Perft by first move.

use super::{Move, Position, perft};

/// A count of this depth takes under a millisecond, so it need not be interrupted.
const UNINTERRUPTED_DEPTH: u32 = 3;

/// [`perft`] for each first move, in the order of their UCI. It is how a wrong count is traced to its move.
///
/// ```
/// use autochess::chess::{Position, divide};
///
/// let start = Position::initial();
/// let (first, paths) = divide(&start, 3)[0];
/// assert_eq!((start.uci(first).as_str(), paths), ("a2a3", 380));
/// ```
pub fn divide(position: &Position, depth: u32) -> Vec<(Move, u64)> {
    divide_until(position, depth, &|| false).unwrap_or_default()
}

/// [`divide`], or `None` soon after `stop` returns true.
pub fn divide_until(position: &Position, depth: u32, stop: &dyn Fn() -> bool) -> Option<Vec<(Move, u64)>> {
    let Some(below) = depth.checked_sub(1) else { return Some(Vec::new()) };
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&mv| position.uci(mv));
    moves.into_iter().map(|mv| Some((mv, count(&position.after(mv), below, stop)?))).collect()
}

fn count(position: &Position, depth: u32, stop: &dyn Fn() -> bool) -> Option<u64> {
    if stop() {
        None
    } else if depth <= UNINTERRUPTED_DEPTH {
        Some(perft(position, depth))
    } else {
        position.legal_moves().into_iter().map(|mv| count(&position.after(mv), depth - 1, stop)).sum()
    }
}
