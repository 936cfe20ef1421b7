//! Rook and pawn against rook: the Lucena and Philidor positions.

use super::{Ending, EndingKind, army, pieces};
use crate::chess::{Color, Piece, Position};
use crate::explain::board::exchange::is_quiet;
use crate::explain::board::geometry::{EDGE_FILES, files_apart, rank_for};
use crate::explain::board::pawns::promotion_square;

pub(super) fn find(position: &Position, attacker: Color) -> Option<Ending> {
    if army(position, attacker) != [1, 0, 0, 1, 0]
        || army(position, !attacker) != [0, 0, 0, 1, 0]
        || !is_quiet(position)
    {
        return None;
    }
    let pawn = pieces(position, attacker, Piece::Pawn).first()?;
    let (rook, enemy_rook) =
        (pieces(position, attacker, Piece::Rook).first()?, pieces(position, !attacker, Piece::Rook).first()?);
    let (king, enemy_king) = (position.king(attacker), position.king(!attacker));
    let rank = |square| rank_for(attacker, square);

    let cuts_off = files_apart(pawn, rook) + files_apart(rook, enemy_king) == files_apart(pawn, enemy_king)
        && files_apart(pawn, rook) > 0
        && files_apart(rook, enemy_king) > 0;
    if rank(pawn) == 7 && !EDGE_FILES.contains(pawn) && king == promotion_square(attacker, pawn) && cuts_off {
        return Some(Ending::new(EndingKind::Lucena, attacker, Some(true), [pawn]));
    }
    let is_in_front = rank(enemy_king) >= 7 && files_apart(pawn, enemy_king) <= 1;
    (is_in_front && rank(enemy_rook) == 6 && rank(pawn) <= 5 && rank(king) <= 5)
        .then(|| Ending::new(EndingKind::Philidor, attacker, Some(false), [enemy_rook]))
}
