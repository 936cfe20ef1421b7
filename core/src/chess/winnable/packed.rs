//! A position in 32 bytes.

use crate::chess::zobrist::scramble;
use crate::chess::{Bitboard, Board, Color, ColoredPiece, Piece, Position, Rules};

/// All of a position but its counters and rules. Nothing is lost, so unlike two hash keys, two
/// of these are equal only if the positions are.
///
/// Three planes give each square a number: 0 if it is empty, 1 to 6 for pawn to king, and 7 for a
/// rook that may castle. The fourth marks Black's pieces. On the empty squares it marks the
/// en-passant square if White is to move, and all but that square if Black is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Packed([Bitboard; 4]);

impl Packed {
    #[inline]
    pub(super) fn new(position: &Position) -> Self {
        let board = position.board();
        let [pawns, knights, bishops, rooks, queens, kings] = Piece::ALL.map(|piece| board.pieces(piece));
        let en_passant = position.en_passant.map_or(Bitboard::EMPTY, |square| square.bitboard());
        let turn = if position.turn == Color::Black { !board.occupied() } else { Bitboard::EMPTY };
        Self([
            pawns | bishops | queens | position.castling_rooks,
            knights | bishops | kings | position.castling_rooks,
            rooks | queens | kings,
            board.side(Color::Black) | (turn ^ en_passant),
        ])
    }

    pub(super) fn unpack(&self, rules: Rules) -> Position {
        let [ones, twos, fours, marks] = self.0;
        let (castling_rooks, empty) = (ones & twos & fours, !(ones | twos | fours));
        let (ones, twos) = (ones ^ castling_rooks, twos ^ castling_rooks);
        let mut board = Board::default();
        for piece in Piece::ALL {
            let plane = |bit: usize, set: Bitboard| if (piece.index() + 1) & bit == 0 { !set } else { set };
            let pieces = plane(1, ones) & plane(2, twos) & plane(4, fours);
            board.toggle(ColoredPiece::new(Color::White, piece), pieces & !marks);
            board.toggle(ColoredPiece::new(Color::Black, piece), pieces & marks);
        }
        let (turn, en_passant) = if (marks & empty).has_several() {
            (Color::Black, (!marks & empty).first())
        } else {
            (Color::White, (marks & empty).first())
        };
        Position {
            board,
            kings: board.kings(),
            castling_rooks,
            halfmove_clock: 0,
            fullmove_number: 1,
            en_passant,
            turn,
            rules,
        }
    }

    #[inline]
    pub(super) fn hash(&self) -> u64 {
        self.0.iter().fold(0, |hash, plane| scramble(hash ^ plane.0))
    }
}
