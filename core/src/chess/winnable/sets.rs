//! Attacks and floods of whole sets of squares.

pub(super) use crate::chess::attacks::kings as around;
use crate::chess::{Bitboard, Color, ColoredPiece, File, Piece, attacks};

const NOT_A: Bitboard = Bitboard(!File::A.bitboard().0);
const NOT_H: Bitboard = Bitboard(!File::H.bitboard().0);

/// A step in indices, and the squares that it can land on without wrapping round the board.
type Direction = (i8, Bitboard);

const STRAIGHT: [Direction; 4] = [(8, Bitboard::FULL), (-8, Bitboard::FULL), (1, NOT_A), (-1, NOT_H)];
const DIAGONAL: [Direction; 4] = [(9, NOT_A), (-7, NOT_A), (7, NOT_H), (-9, NOT_H)];

#[inline(always)]
fn step(from: Bitboard, directions: [Direction; 4]) -> Bitboard {
    directions.into_iter().fold(Bitboard::EMPTY, |to, (step, landing)| to | (from.shift(step) & landing))
}

/// What `colored` attacks from any of `from` whatever is in the way: for a slider, the nearest squares.
#[inline(always)]
pub(super) fn touched(colored: ColoredPiece, from: Bitboard) -> Bitboard {
    match colored.piece {
        Piece::Pawn => attacks::pawns(colored.color, from),
        Piece::Knight => attacks::knights(from),
        Piece::Bishop => step(from, DIAGONAL),
        Piece::Rook => step(from, STRAIGHT),
        Piece::Queen | Piece::King => around(from),
    }
}

/// `from`, and all that repeated steps reach within `open`.
#[inline(always)]
pub(super) fn flood(mut from: Bitboard, open: Bitboard, step: impl Fn(Bitboard) -> Bitboard) -> Bitboard {
    loop {
        let wider = from | (step(from) & open);
        if wider == from {
            return from;
        }
        from = wider;
    }
}

/// The squares in front of `color`'s `pawns`, to the end of their files.
#[inline(always)]
pub(super) fn ahead(color: Color, pawns: Bitboard) -> Bitboard {
    let step = color.forward();
    [1, 2, 4].into_iter().fold(pawns.shift(step), |span, ranks| span | span.shift(step * ranks))
}
