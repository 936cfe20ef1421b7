//! The FENs after one piece's moves, which differ from each other in one rank.

use super::{Placement, Row, write_state};
use crate::ascii::{Ascii, Writer};
use crate::chess::{Bitboard, ColoredPiece, Position, Square};

/// The longest board, with the space after it.
const BOARD: usize = 72;

/// A board as text, with one piece lifted off it.
pub struct Lifted {
    letters: [u64; 8],
    /// With room to read a whole board's length from any place in it.
    text: Ascii<{ 2 * BOARD }>,
    starts: [u8; 9],
}

impl Placement {
    /// `occupied` is that of the board with the piece still on `square`.
    #[inline(always)]
    pub fn lift(mut self, square: Square, occupied: Bitboard) -> Lifted {
        let (rank, mut starts) = (square.rank().index(), [0; 9]);
        self.letters[rank] = with_letter(self.letters[rank], square, 0);
        self.rows[rank] = Row::new(self.letters[rank], occupied ^ square.bitboard(), rank);
        let text = Ascii::written(|text| starts = self.write(text));
        Lifted { letters: self.letters, text, starts }
    }
}

impl Lifted {
    /// Appends the FEN of `after`, whose board is this one with `piece` put down on `square`. There must
    /// be room for two boards.
    #[inline(always)]
    pub fn write_fen(&self, piece: ColoredPiece, square: Square, after: &Position, fen: &mut Writer) {
        let (rank, text) = (square.rank().index(), self.text.padded());
        let row = Row::new(
            with_letter(self.letters[rank], square, piece.letter() as u8),
            after.board().occupied(),
            rank,
        );
        let (start, separator) = (usize::from(self.starts[7 - rank]), usize::from(self.starts[8 - rank]) - 1);
        fen.extend_padded(&text[..BOARD], start);
        fen.extend_padded(&row.symbols.to_le_bytes(), row.length.into());
        fen.extend_padded(&text[separator..separator + BOARD], usize::from(self.starts[8]) - separator);
        write_state(after, fen);
    }
}

#[inline(always)]
fn with_letter(letters: u64, square: Square, letter: u8) -> u64 {
    let shift = 8 * square.file().index();
    letters & !(0xff << shift) | u64::from(letter) << shift
}
