//! King and pawn against king: which of the book's ideas accounts for the table's result.

use super::king_and_pawn_table::wins;
use super::{Ending, EndingKind, army, is_bare, pieces};
use crate::chess::{Bitboard, Color, Piece, Position, Square};
use crate::explain::board::geometry::{
    EDGE_FILES, ahead, beside, distance, face_each_other, files_of, rank_for, ranks,
};
use crate::explain::board::pawns::{outruns, promotion_square};

pub(super) fn find(position: &Position, attacker: Color) -> Option<Ending> {
    if army(position, attacker) != [1, 0, 0, 0, 0] || !is_bare(position, !attacker) {
        return None;
    }
    let pawn = pieces(position, attacker, Piece::Pawn).first()?;
    let (king, enemy_king, turn) = (position.king(attacker), position.king(!attacker), position.turn());
    let wins_with = |turn: Color| {
        let as_white = |square: Square| if attacker == Color::White { square } else { square.flip_rank() };
        wins(as_white(pawn), as_white(king), as_white(enemy_king), turn == attacker)
    };
    let (is_won, goal, keys) =
        (wins_with(turn), promotion_square(attacker, pawn), key_squares(attacker, pawn));
    let path = ahead(attacker, pawn.bitboard());

    let runs = is_won && outruns(attacker, pawn, enemy_king, turn) && !path.contains(king);
    let head_start = usize::from(turn != attacker);
    let is_caught = !is_won
        && (keys.contains(king) || distance(king, pawn) + head_start > distance(enemy_king, pawn) + 2);
    let ending = |kind, squares: Vec<Square>| Some(Ending::new(kind, attacker, Some(is_won), squares));
    if runs || is_caught {
        ending(EndingKind::RuleOfTheSquare, vec![pawn, goal])
    } else if EDGE_FILES.contains(pawn) {
        ending(EndingKind::RookPawn, [goal].into_iter().chain(keys).collect())
    } else if !is_won || (face_each_other(king, enemy_king) && turn != attacker && !wins_with(attacker)) {
        ending(EndingKind::Opposition, keys.into_iter().collect())
    } else {
        ending(EndingKind::KeySquares, keys.into_iter().collect())
    }
}

/// The squares from which a king escorts its lone `pawn` home, unless the pawn can be taken first.
pub(in crate::explain) fn key_squares(color: Color, pawn: Square) -> Bitboard {
    let next_files = files_of(beside(pawn.bitboard()));
    let rank = rank_for(color, pawn);
    match rank {
        _ if EDGE_FILES.contains(pawn) => next_files & ranks(color, 7, 8),
        ..=4 => (next_files | pawn.file().bitboard()) & ranks(color, rank + 2, rank + 2),
        5 | 6 => (next_files | pawn.file().bitboard()) & ranks(color, rank + 1, rank + 2),
        _ => (next_files | pawn.file().bitboard()) & ranks(color, 7, 8) & !pawn.bitboard(),
    }
}
