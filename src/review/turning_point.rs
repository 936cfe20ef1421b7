//! The move that decided a game.

use crate::chess::Color;
use crate::explain::Evaluation;

/// A side with these chances, about 1.7 pawns, is taken to be winning.
const WINNING_PERCENT: f64 = 65.0;

/// The ply from 1. `is_bad` takes plies from 0, and `result` is as in PGN.
///
/// There is none if the board does not bear the result out, as when the better side loses on time.
pub(super) fn find(
    evaluations: &[Evaluation],
    is_bad: impl Fn(usize) -> bool,
    result: &str,
) -> Option<usize> {
    let chances = |index: usize, color| match color {
        Color::White => evaluations[index].win_percent(),
        Color::Black => 100.0 - evaluations[index].win_percent(),
    };
    let leader = |index| Color::ALL.into_iter().find(|&color| chances(index, color) >= WINNING_PERCENT);
    let last = evaluations.len() - 1;
    let winner = leader(last);
    let is_borne_out = match result {
        "1-0" => winner == Some(Color::White),
        "0-1" => winner == Some(Color::Black),
        "1/2-1/2" => winner.is_none(),
        _ => winner.is_some() || evaluations[last].over,
    };
    // From this ply on, the game stayed as it ended.
    let settled = (0..last).rfind(|&index| leader(index) != winner).filter(|_| is_borne_out)?;
    let culprit = winner.map(|winner| !winner).or(leader(settled))?;
    let fall = |ply| chances(ply, culprit) - chances(ply + 1, culprit);
    let bad_moves = (settled..last).filter(|&ply| evaluations[ply].turn == culprit && is_bad(ply));
    bad_moves.max_by(|&a, &b| fall(a).total_cmp(&fall(b))).map(|ply| ply + 1)
}
