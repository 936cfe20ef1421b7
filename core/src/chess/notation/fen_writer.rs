//! Writing Forsyth-Edwards notation.

#[doc(hidden)]
pub mod lifted;

use std::fmt;

use super::castling_field;
use crate::ascii::{Ascii, Writer};
use crate::chess::{Bitboard, Board, ColoredPiece, Piece, Position};

/// Holds the longest FEN, whose counters have ten digits each.
pub type FenText = Ascii<112>;

impl Position {
    /// The FEN: six fields, X-FEN castling, and an en-passant square only if that capture is legal.
    pub fn fen(&self) -> String {
        self.fen_text().as_str().into()
    }

    #[doc(hidden)]
    pub fn fen_text(&self) -> FenText {
        FenText::written(|fen| {
            Placement::of(self.board()).write(fen);
            write_state(self, fen);
        })
    }
}

/// The [FEN](Position::fen).
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.fen_text().as_str())
    }
}

/// A board as FEN spells it, rank by rank.
#[derive(Clone, Copy)]
pub struct Placement {
    /// Each rank's letters, a byte a square from the lowest, and zero for an empty square.
    letters: [u64; 8],
    rows: [Row; 8],
}

/// One rank's part of a FEN.
#[derive(Clone, Copy)]
struct Row {
    /// A byte a symbol, from the lowest.
    symbols: u64,
    length: u8,
}

/// By the set of a rank's occupied squares.
static SHAPES: [Shape; 256] = {
    let (mut shapes, mut occupied) = ([Shape::of(0); 256], 0);
    while occupied < 256 {
        shapes[occupied] = Shape::of(occupied);
        occupied += 1;
    }
    shapes
};

/// A row with its digits in place and its letters left out.
#[derive(Clone, Copy)]
struct Shape {
    gaps: Row,
    /// By file: how many bits up in the row its letter goes.
    shifts: [u8; 8],
}

impl Shape {
    const fn of(occupied: usize) -> Self {
        let (mut symbols, mut shifts, mut length, mut file) = (0, [0; 8], 0, 0);
        while file < 8 {
            let gap = ((occupied | 1 << 8) >> file).trailing_zeros() as usize;
            if gap == 0 {
                shifts[file] = 8 * length;
                file += 1;
            } else {
                symbols |= (b'0' as u64 + gap as u64) << (8 * length);
                file += gap;
            }
            length += 1;
        }
        Self { gaps: Row { symbols, length }, shifts }
    }
}

impl Row {
    #[inline(always)]
    fn new(letters: u64, occupied: Bitboard, rank: usize) -> Self {
        let Shape { gaps, shifts } = &SHAPES[usize::from(occupied.0.to_le_bytes()[rank])];
        let placed = letters
            .to_le_bytes()
            .into_iter()
            .zip(shifts)
            .map(|(letter, &shift)| u64::from(letter) << (shift % 64));
        Self { symbols: placed.fold(gaps.symbols, |row, letter| row | letter), ..*gaps }
    }
}

impl Placement {
    pub fn of(board: &Board) -> Self {
        let mut letters = [[0; 8]; 8];
        for piece in Piece::ALL {
            for square in board.pieces(piece) {
                letters.as_flattened_mut()[square.index()] =
                    ColoredPiece::new(board.color_on(square), piece).letter() as u8;
            }
        }
        let letters = letters.map(u64::from_le_bytes);
        Self { letters, rows: std::array::from_fn(|rank| Row::new(letters[rank], board.occupied(), rank)) }
    }

    /// The first field of a FEN, with the space after it.
    pub(super) fn text(&self) -> FenText {
        FenText::written(|fen| _ = self.write(fen))
    }

    /// Appends the board, and returns where each row starts, from the eighth rank's, and where the last ends.
    #[inline(always)]
    fn write(&self, fen: &mut Writer) -> [u8; 9] {
        let mut starts = [0; 9];
        for (index, row) in self.rows.iter().rev().enumerate() {
            fen.extend_padded(&row.symbols.to_le_bytes(), row.length.into());
            fen.push(if index == 7 { ' ' } else { '/' });
            starts[index + 1] = starts[index] + row.length + 1;
        }
        starts
    }
}

/// Appends the five fields after the board.
#[inline(always)]
fn write_state(position: &Position, fen: &mut Writer) {
    fen.extend(&[b"wb"[position.turn().index()], b' ']);
    castling_field::write(position, fen);
    match position.en_passant() {
        Some(square) => fen.extend(&[b' ', square.letters()[0], square.letters()[1], b' ']),
        None => fen.extend(b" - "),
    }
    fen.push_number(position.halfmove_clock());
    fen.push(' ');
    fen.push_number(position.fullmove_number());
}
