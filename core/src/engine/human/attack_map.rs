//! What attacks what on a board, and what hangs. Pins are ignored, as people often ignore them.

use super::History;
use crate::chess::cpu::{Cpu, Portable};
use crate::chess::{Bitboard, Board, Color, Move, Piece, Position, Square, attacks};

/// A piece's worth in pawns.
pub(in crate::engine) fn worth(piece: Piece) -> i32 {
    [1, 3, 3, 5, 9, 50][piece.index()]
}

/// The squares that a `piece` of `color` attacks from `square`.
#[inline(always)]
pub(in crate::engine) fn reach(color: Color, piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece {
        Piece::Pawn => attacks::pawn(color, square),
        Piece::Knight => attacks::knight(square),
        Piece::Bishop => Portable.bishop(square, occupied),
        Piece::Rook => Portable.rook(square, occupied),
        Piece::Queen => Portable.bishop(square, occupied) | Portable.rook(square, occupied),
        Piece::King => attacks::king(square),
    }
}

/// The least valuable of the pieces on `squares`.
#[inline(always)]
pub(super) fn cheapest(board: &Board, squares: Bitboard) -> Option<(Piece, Square)> {
    Piece::ALL.into_iter().find_map(|piece| Some((piece, (board.pieces(piece) & squares).first()?)))
}

/// The pawns that `taker` wins by taking a `victim` on `square`, with both sides going on while it pays.
fn winnings(board: &Board, taker: Color, victim: Piece, square: Square, occupied: Bitboard) -> i32 {
    let attackers = board.attackers_through(Portable, square, occupied) & occupied & board.side(taker);
    cheapest(board, attackers).map_or(0, |(piece, from)| {
        (worth(victim) - winnings(board, !taker, piece, square, occupied ^ from.bitboard())).max(0)
    })
}

/// The pawns that the piece on `from` wins by going to `to`, once the exchange there is over.
pub(super) fn exchange(board: &Board, from: Square, to: Square) -> i32 {
    let occupied = board.occupied() & !(from.bitboard() | to.bitboard());
    let loss = winnings(board, !board.color_on(from), board.piece_on(from), to, occupied);
    board.piece_at(to).map_or(0, worth) - loss
}

/// Whether `mv` captures a piece at a profit of two pawns or more, and is no recapture.
pub(in crate::engine) fn wins_a_piece(position: &Position, history: &History, mv: Move) -> bool {
    position.captured_by(mv).is_some_and(|piece| piece != Piece::Pawn)
        && exchange(position.board(), mv.from(), mv.to()) >= 2
        && !history.is_recapture(mv)
}

/// Whether something is at stake at once: either side hangs more than a pawn, or can mate in one.
pub(in crate::engine) fn is_sharp(position: &Position) -> bool {
    AttackMap::of(position.board()).worst(Bitboard::FULL) > 1
        || can_mate(position)
        || is_mate_threatened(position)
}

/// Whether the side to move has a mate in one.
pub(super) fn can_mate(position: &Position) -> bool {
    position.legal_moves().iter().any(|&mv| position.after(mv).is_checkmate())
}

/// Whether the other side would have one, if it could move again.
pub(super) fn is_mate_threatened(position: &Position) -> bool {
    position.null_move().is_some_and(|pass| can_mate(&position.after(pass)))
}

/// A board with its attacks worked out.
pub(super) struct AttackMap {
    pub(super) board: Board,
    /// By square: what the piece there attacks.
    reach: [Bitboard; 64],
    /// By colour: the squares attacked at all.
    attacked: [Bitboard; 2],
    /// The pieces of either side, kings apart, that can be taken at a profit.
    hanging: Bitboard,
    /// By square: that profit, in pawns.
    losses: [u8; 64],
}

impl AttackMap {
    pub(super) fn of(board: &Board) -> Self {
        let (empty, occupied) = (Bitboard::EMPTY, board.occupied());
        let mut map =
            Self { board: *board, reach: [empty; 64], attacked: [empty; 2], hanging: empty, losses: [0; 64] };
        for color in Color::ALL {
            for piece in Piece::ALL {
                for square in board.side(color) & board.pieces(piece) {
                    map.reach[square.index()] = reach(color, piece, square, occupied);
                    map.attacked[color.index()] |= map.reach[square.index()];
                }
            }
        }
        for color in Color::ALL {
            for square in board.side(color) & map.attacked(!color) & !board.pieces(Piece::King) {
                let loss = winnings(board, !color, board.piece_on(square), square, occupied);
                if loss > 0 {
                    map.hanging |= square.bitboard();
                    map.losses[square.index()] = loss as u8;
                }
            }
        }
        map
    }

    /// What the piece on `square` attacks.
    pub(super) fn reach(&self, square: Square) -> Bitboard {
        self.reach[square.index()]
    }

    /// The squares that `color` attacks.
    pub(super) fn attacked(&self, color: Color) -> Bitboard {
        self.attacked[color.index()]
    }

    /// The pieces of `color` that can be taken at a profit.
    pub(super) fn hanging(&self, color: Color) -> Bitboard {
        self.hanging & self.board.side(color)
    }

    /// The pawns lost if the piece on `square` is taken.
    pub(super) fn loss(&self, square: Square) -> i32 {
        self.losses[square.index()].into()
    }

    /// The greatest loss among `squares`.
    pub(super) fn worst(&self, squares: Bitboard) -> i32 {
        (squares & self.hanging).into_iter().map(|square| self.loss(square)).max().unwrap_or(0)
    }

    /// How many of `squares` the pieces of `color` attack, each piece counted apart. Pawns are left out.
    pub(super) fn pressure(&self, color: Color, squares: Bitboard) -> i32 {
        let pieces =
            self.board.side(color) & !(self.board.pieces(Piece::Pawn) | self.board.pieces(Piece::King));
        pieces.into_iter().map(|square| (self.reach(square) & squares).count() as i32).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;

    #[test]
    fn a_piece_hangs_if_taking_it_pays() {
        let position = Position::from_fen("4k3/2p5/1n1r4/4P3/3Q4/8/7p/4K2R w", Rules::Standard).unwrap();
        let map = AttackMap::of(position.board());
        assert_eq!(
            [Square::D6, Square::B6, Square::H2, Square::D4].map(|square| map.loss(square)),
            [5, 0, 1, 9]
        );
        assert_eq!(exchange(position.board(), Square::D4, Square::B6), -6);
    }
}
