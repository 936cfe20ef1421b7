//! Distances and regions.

use crate::chess::{Bitboard, Color, File, Rank, Square};

/// d4, e4, d5 and e5.
pub(crate) const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);
/// The files from c to f.
pub(crate) const CENTRE_FILES: Bitboard = Bitboard(0x3c3c_3c3c_3c3c_3c3c);
/// The files from a to d.
pub(crate) const QUEENSIDE: Bitboard = Bitboard(0x0f0f_0f0f_0f0f_0f0f);
/// The a-file and the h-file.
pub(crate) const EDGE_FILES: Bitboard = Bitboard(0x8181_8181_8181_8181);

/// The rank of `square` as `color` counts them, from 1 to 8.
pub(crate) fn rank_for(color: Color, square: Square) -> usize {
    square.rank().relative_to(color).index() + 1
}

/// The ranks from `first` to `last`, as `color` counts them.
pub(crate) fn ranks(color: Color, first: usize, last: usize) -> Bitboard {
    let ranks = Rank::ALL[first - 1..last].iter();
    ranks.fold(Bitboard::EMPTY, |all, rank| all | rank.relative_to(color).bitboard())
}

pub(crate) fn files_apart(a: Square, b: Square) -> usize {
    a.file().index().abs_diff(b.file().index())
}

pub(crate) fn ranks_apart(a: Square, b: Square) -> usize {
    a.rank().index().abs_diff(b.rank().index())
}

/// In a king's steps.
pub(crate) fn distance(a: Square, b: Square) -> usize {
    files_apart(a, b).max(ranks_apart(a, b))
}

/// The steps along ranks and files to the nearest of the four middle squares.
pub(crate) fn off_centre(square: Square) -> usize {
    (2 * square.file().index()).abs_diff(7) / 2 + (2 * square.rank().index()).abs_diff(7) / 2
}

/// The squares to the left and right of `squares`.
pub(crate) fn beside(squares: Bitboard) -> Bitboard {
    (squares & !File::A.bitboard()).shift(-1) | (squares & !File::H.bitboard()).shift(1)
}

/// The squares in front of `squares` on their files, as `color` moves.
pub(crate) fn ahead(color: Color, squares: Bitboard) -> Bitboard {
    let step = color.forward();
    [step, 2 * step, 4 * step].into_iter().fold(squares.shift(step), |all, step| all | all.shift(step))
}

/// The whole files of `squares`.
pub(crate) fn files_of(squares: Bitboard) -> Bitboard {
    squares | ahead(Color::White, squares) | ahead(Color::Black, squares)
}

/// The squares of the same colour as `square`.
pub(crate) fn same_shade(square: Square) -> Bitboard {
    if Bitboard::DARK.contains(square) { Bitboard::DARK } else { !Bitboard::DARK }
}

/// Whether two kings face each other on a file or rank, with one square between them.
pub(crate) fn face_each_other(a: Square, b: Square) -> bool {
    matches!((files_apart(a, b), ranks_apart(a, b)), (0, 2) | (2, 0))
}

/// Those of `squares` that pass `test`.
pub(crate) fn those(squares: Bitboard, test: impl Fn(Square) -> bool) -> Bitboard {
    squares.into_iter().filter(|&square| test(square)).collect()
}
