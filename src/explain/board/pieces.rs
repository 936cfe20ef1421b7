//! How well pieces stand.

use super::exchange::attacks_from;
use super::geometry::{ahead, beside, rank_for, ranks, those};
use super::pawns;
use super::replay::Ply;
use crate::chess::{Bitboard, Board, Color, File, Piece, Position, Square, attacks};

/// After this move, a piece on its first rank is no longer said to be undeveloped.
const LAST_DEVELOPING_MOVE: u32 = 20;

/// The knights and bishops of `color`.
pub(crate) fn minors(board: &Board, color: Color) -> Bitboard {
    (board.pieces(Piece::Knight) | board.pieces(Piece::Bishop)) & board.side(color)
}

/// All that `color` has but its king and pawns.
pub(crate) fn officers(board: &Board, color: Color) -> Bitboard {
    board.side(color) & !board.pieces(Piece::Pawn) & !board.pieces(Piece::King)
}

pub(crate) fn has_queen(board: &Board, color: Color) -> bool {
    board.pieces_of(color, Piece::Queen).any()
}

/// Whether the queens and most pieces are gone, so that a king is safe anywhere.
pub(crate) fn is_ending(board: &Board) -> bool {
    board.pieces(Piece::Queen).is_empty() && (board.occupied() & !board.pieces(Piece::Pawn)).count() <= 6
}

/// Whether only kings and pawns are left.
pub(crate) fn is_pawn_ending(board: &Board) -> bool {
    Color::ALL.into_iter().all(|color| officers(board, color).is_empty())
}

/// The knights and bishops of `color` that are still at home, early in the game.
pub(crate) fn undeveloped(position: &Position, color: Color) -> Bitboard {
    let board = position.board();
    let is_early = position.fullmove_number() <= LAST_DEVELOPING_MOVE && board.occupied().count() > 20;
    if is_early { minors(board, color) & ranks(color, 1, 1) } else { Bitboard::EMPTY }
}

/// How many squares the piece on `square` reaches that its own side does not fill and no enemy pawn guards.
pub(crate) fn mobility(board: &Board, square: Square) -> i32 {
    let color = board.color_on(square);
    (attacks_from(board, square) & !board.side(color) & !pawns::cover(board, !color)).count() as i32
}

/// The squares around a king of `color`, and the row in front of those.
pub(crate) fn king_zone(color: Color, king: Square) -> Bitboard {
    let near = attacks::king(king) | king.bitboard();
    near | near.shift(color.forward())
}

/// The pieces of `color` that bear on the squares around the enemy king.
pub(crate) fn king_attackers(position: &Position, color: Color) -> Bitboard {
    let board = position.board();
    let zone = king_zone(!color, position.king(!color));
    let firm = attacks::pawns_west(!color, pawns::of(board, !color))
        & attacks::pawns_east(!color, pawns::of(board, !color));
    those(officers(board, color), |square| (attacks_from(board, square) & zone & !firm).any())
}

/// How many pawns are missing in front of a king of `color` on `king`. One that is a step further off counts as a part.
pub(crate) fn missing_shelter(board: &Board, color: Color, king: Square) -> f32 {
    let gap = |square: Square| {
        let shelter = (ahead(color, square.bitboard()) | square.bitboard()) & pawns::of(board, color);
        let nearest = shelter.into_iter().map(|pawn| rank_for(color, pawn) - rank_for(color, king)).min();
        match nearest {
            Some(0 | 1) => 0.0,
            Some(2) => 0.3,
            Some(_) => 0.7,
            None => 1.0,
        }
    };
    (king.bitboard() | beside(king.bitboard())).into_iter().map(gap).sum()
}

/// Whether `color` may still castle.
pub(crate) fn may_castle(position: &Position, color: Color) -> bool {
    (position.castling_rooks() & ranks(color, 1, 1)).any()
}

/// Whether the rook or queen on `square` is on its seventh rank, with pawns to attack there or the king behind.
pub(crate) fn rules_seventh(board: &Board, square: Square) -> bool {
    let color = board.color_on(square);
    let targets = (pawns::of(board, !color) & ranks(color, 7, 7))
        | (board.pieces_of(!color, Piece::King) & ranks(color, 8, 8));
    rank_for(color, square) == 7 && targets.any()
}

/// Whether `ply` takes a pawn from in front of its own castled king, with the enemy queen on the board.
pub(crate) fn opens_king(ply: &Ply) -> bool {
    let king = ply.after.king(ply.color);
    let [had, has] =
        [&ply.before, &ply.after].map(|position| missing_shelter(position.board(), ply.color, king));
    has > had && !matches!(king.file(), File::D | File::E) && has_queen(ply.after.board(), !ply.color)
}
