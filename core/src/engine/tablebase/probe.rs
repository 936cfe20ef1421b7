//! A position's result and distance to zeroing.
//!
//! To compress better, a table stores anything for a position whose best move is a capture, and a DTZ
//! table has only one side to move. So each probe is a small search.

use super::Tablebase;
use super::ending::Ending;
use super::file::Stored;
use crate::chess::{Move, Piece, Position};

/// The distance to zeroing of a position, and of each legal move, counted from before it is played.
pub(super) struct Distances {
    pub(super) position: i32,
    pub(super) moves: Vec<(Move, i32)>,
}

/// The distance of a position whose best move zeroes the clock with this result. A cursed win or a
/// blessed loss is marked by 100 more.
fn zeroing_distance(result: i32) -> i32 {
    result.signum() * if result.abs() == 1 { 101 } else { 1 }
}

fn is_pawn_move(position: &Position, mv: Move) -> bool {
    position.board().pieces(Piece::Pawn).contains(mv.from())
}

impl Tablebase {
    /// The mover's result from -2 to 2, were the clock at zero.
    pub(in crate::engine) fn result(&self, position: &Position) -> Option<i32> {
        self.ending_of(position).filter(|ending| self.results.contains_key(ending))?;
        Some(self.probe_wdl(position)?.0)
    }

    /// None, too, if there is no legal move.
    pub(super) fn distances(&self, position: &Position) -> Option<Distances> {
        self.ending_of(position)
            .filter(|ending| self.distances.contains_key(ending) && position.has_legal_move())?;
        let moves = position.legal_moves().into_iter().map(|mv| Some((mv, self.distance_by(position, mv)?)));
        Some(Distances { position: self.probe_dtz(position)?, moves: moves.collect::<Option<_>>()? })
    }

    /// The result, and whether it comes from a capture in a way that the DTZ table does not record.
    fn probe_wdl(&self, position: &Position) -> Option<(i32, bool)> {
        if position.board().occupied().count() == 2 {
            return Some((0, false));
        }
        let (mut by_capture, mut by_en_passant, mut has_other_move) = (None, None, false);
        for &mv in &position.legal_moves() {
            if position.captured_by(mv).is_none() {
                has_other_move = true;
                continue;
            }
            let result = -self.probe_wdl(&position.after(mv))?.0;
            if result == 2 {
                return Some((result, true));
            }
            let best = if mv.is_en_passant() { &mut by_en_passant } else { &mut by_capture };
            *best = Some(result).max(*best);
        }
        let best_capture = by_capture.max(by_en_passant);
        if let Some(forced) = best_capture.filter(|_| !has_other_move) {
            return Some((forced, true));
        }
        let stored = self.results.get(&Ending::on(position.board()))?.result(position)?;
        Some(match best_capture {
            Some(best) if best >= stored => (best, best > 0 || by_en_passant > by_capture.max(Some(stored))),
            _ => (stored, false),
        })
    }

    /// Plies to the next capture, pawn move or mate with best play: negative for the loser, 0 in a draw.
    fn probe_dtz(&self, position: &Position) -> Option<i32> {
        let (result, by_capture) = self.probe_wdl(position)?;
        let zeroing = zeroing_distance(result);
        if result == 0 || by_capture {
            return Some(zeroing);
        }
        let mut quiet = position.legal_moves();
        quiet.retain(|&mut mv| position.captured_by(mv).is_none());
        for &mv in quiet.iter().filter(|&&mv| result > 0 && is_pawn_move(position, mv)) {
            if self.distance_by(position, mv)? == zeroing {
                return Some(zeroing);
            }
        }
        if let Stored::Plies(plies) =
            self.distances.get(&Ending::on(position.board()))?.distance(position, result)?
        {
            return Some(zeroing + result.signum() * plies);
        }
        // The table has the positions one ply on. The winner takes the shortest win, the loser the longest loss.
        let mut best = (result < 0).then_some(zeroing);
        for &mv in quiet.iter().filter(|&&mv| !is_pawn_move(position, mv)) {
            let distance = self.distance_by(position, mv)?;
            if distance.signum() == result.signum() {
                best = Some(best.map_or(distance, |best| best.min(distance)));
            }
        }
        best
    }

    /// The distance of `position` if `mv` is played.
    fn distance_by(&self, position: &Position, mv: Move) -> Option<i32> {
        let next = position.after(mv);
        if next.is_checkmate() {
            Some(1)
        } else if next.halfmove_clock() == 0 {
            Some(zeroing_distance(-self.probe_wdl(&next)?.0))
        } else {
            self.probe_dtz(&next).map(|distance| -distance - distance.signum())
        }
    }
}
