//! Pawn structure.

use super::geometry::{CENTRE, ahead, beside, distance, files_of, rank_for, ranks, those};
use super::replay::Ply;
use crate::chess::{Bitboard, Board, Color, Piece, Rank, Square, attacks};

pub(crate) fn of(board: &Board, color: Color) -> Bitboard {
    board.pieces_of(color, Piece::Pawn)
}

/// The squares that the pawns of `color` attack.
pub(crate) fn cover(board: &Board, color: Color) -> Bitboard {
    attacks::pawns(color, of(board, color))
}

/// The squares that the pawns of `color` attack, or could by advancing.
pub(crate) fn reach(board: &Board, color: Color) -> Bitboard {
    beside(ahead(color, of(board, color)))
}

/// The pawns of `color` with no pawn ahead on their own file, and no enemy pawn ahead on the next.
pub(crate) fn passed(board: &Board, color: Color) -> Bitboard {
    of(board, color) & !ahead(!color, board.pieces(Piece::Pawn)) & !reach(board, !color)
}

/// The pawns of `color` with no friend on either next file.
pub(crate) fn isolated(board: &Board, color: Color) -> Bitboard {
    of(board, color) & !beside(files_of(of(board, color)))
}

/// The pawns of `color` that share their file with another.
pub(crate) fn doubled(board: &Board, color: Color) -> Bitboard {
    let pawns = of(board, color);
    pawns & (ahead(color, pawns) | ahead(!color, pawns))
}

/// The pawns of `color`, on files with no enemy pawn, that their neighbours have left behind and that cannot safely advance.
pub(crate) fn backward(board: &Board, color: Color) -> Bitboard {
    let pawns = of(board, color);
    let supported = beside(pawns | ahead(color, pawns));
    let held_back = cover(board, !color).shift(-color.forward());
    pawns & held_back & !supported & !isolated(board, color) & !files_of(of(board, !color))
}

/// The squares in enemy ground that a pawn of `color` guards, and that no enemy pawn can ever attack.
pub(crate) fn outposts(board: &Board, color: Color) -> Bitboard {
    let is_forward = |square: Square| {
        matches!((rank_for(color, square), square.file().index()), (4, 3..=4) | (5 | 6, 1..=6))
    };
    those(cover(board, color) & !reach(board, !color), is_forward)
}

pub(crate) fn promotion_square(color: Color, pawn: Square) -> Square {
    Square::new(pawn.file(), Rank::Eighth.relative_to(color))
}

/// How many moves a pawn of `color` needs to promote.
pub(crate) fn moves_to_promote(color: Color, pawn: Square) -> usize {
    8 - rank_for(color, pawn).max(3)
}

/// The rule of the square: whether `king` is too far away to catch the pawn of `color`, with `turn` to move.
pub(crate) fn outruns(color: Color, pawn: Square, king: Square, turn: Color) -> bool {
    distance(king, promotion_square(color, pawn)) > moves_to_promote(color, pawn) + usize::from(turn != color)
}

/// The empty squares in the centre, on its own side, that the pawns of the mover could guard before `ply` and cannot after it.
pub(crate) fn new_holes(ply: &Ply) -> Bitboard {
    let (before, after) = (ply.before.board(), ply.after.board());
    reach(before, ply.color)
        & !reach(after, ply.color)
        & CENTRE
        & ranks(ply.color, 4, 4)
        & !after.pieces(Piece::Pawn)
}
