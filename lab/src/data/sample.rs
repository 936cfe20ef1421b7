//! One labelled position, as it is stored.

use autochess::chess::{Bitboard, Color, ColoredPiece, Piece, Position, Square};
use autochess::engine::eval::features::View;
use bytemuck::{Pod, Zeroable};

/// 28 bytes. The board is turned so that White is to move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    occupied: [u8; 8],
    /// Four bits a piece, from a1 up.
    pieces: [u8; 16],
    kings: [u8; 2],
    /// The teacher's value.
    pub label: i16,
}

/// By the four bits: colour times eight, plus piece.
const PIECES: [ColoredPiece; 16] = {
    let (mut pieces, mut code) = ([ColoredPiece::new(Color::White, Piece::Pawn); 16], 0);
    while code < 16 {
        pieces[code] = ColoredPiece::new(Color::ALL[code / 8], Piece::ALL[code % 8 % 6]);
        code += 1;
    }
    pieces
};

impl Sample {
    pub fn new(position: &Position, label: i32) -> Self {
        let (board, us) = (position.board(), position.turn());
        let turned = |square: Square| if us == Color::White { square } else { square.flip_rank() };
        let occupied: Bitboard = board.occupied().into_iter().map(turned).collect();
        let mut pieces = 0u128;
        for color in Color::ALL {
            for piece in Piece::ALL {
                for square in board.pieces_of(color, piece) {
                    let before = (occupied.0 & (turned(square).bitboard().0 - 1)).count_ones();
                    pieces |= (u128::from(color != us) * 8 + piece as u128) << (4 * before);
                }
            }
        }
        Self {
            occupied: occupied.0.to_le_bytes(),
            pieces: pieces.to_le_bytes(),
            kings: [us, !us].map(|color| turned(position.king(color)).index() as u8),
            label: label.clamp(-30_000, 30_000) as i16,
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        Bitboard(u64::from_le_bytes(self.occupied))
    }

    /// The mover's view, then the other side's.
    #[inline(always)]
    pub fn views(&self) -> [View; 2] {
        let king = |color: Color| Square::from_index(self.kings[color.index()].into()).unwrap_or(Square::A1);
        [View::new(Color::White, king(Color::White)), View::new(Color::Black, king(Color::Black))]
    }

    #[inline(always)]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, ColoredPiece)> {
        let mut codes = u128::from_le_bytes(self.pieces);
        self.occupied().into_iter().map(move |square| {
            let colored = PIECES[codes as usize % 16];
            codes >>= 4;
            (square, colored)
        })
    }
}
