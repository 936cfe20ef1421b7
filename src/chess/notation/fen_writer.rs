//! Writing Forsyth-Edwards notation.

use std::fmt::Write;

use super::castling_field;
use crate::chess::{Color, Piece, Position};

impl Position {
    /// The FEN: six fields, X-FEN castling, and an en-passant square only if that capture is legal.
    pub fn fen(&self) -> String {
        let mut fen = String::with_capacity(96);
        self.write_placement(&mut fen);
        fen.push_str(if self.turn() == Color::White { " w " } else { " b " });
        castling_field::write(self, &mut fen);
        match self.en_passant() {
            Some(square) => fen.extend([' ', square.file().to_char(), square.rank().to_char()]),
            None => fen.push_str(" -"),
        }
        // Writing to a string cannot fail.
        let _ = write!(fen, " {} {}", self.halfmove_clock(), self.fullmove_number());
        fen
    }

    fn write_placement(&self, fen: &mut String) {
        let mut letters = [None; 64];
        for piece in Piece::ALL {
            for (color, letter) in
                Color::ALL.into_iter().zip([piece.letter(), piece.letter().to_ascii_lowercase()])
            {
                for square in self.board().men(color, piece) {
                    letters[square.index()] = Some(letter);
                }
            }
        }
        for rank in letters.chunks(8).rev() {
            for run in rank.chunk_by(|left, right| left.is_none() && right.is_none()) {
                fen.push(run[0].unwrap_or(char::from(b'0' + run.len() as u8)));
            }
            fen.push('/');
        }
        fen.pop();
    }
}
