//! Counting material as players do, and what an exchange on one square wins.
//!
//! Unlike the search's static exchange, this respects pins and checks, since people will read it.

use crate::chess::{Bitboard, Board, Move, Piece, Position, Square, attacks};

/// In pawns. A king is never won, so it has none.
pub(crate) fn value(piece: Piece) -> i32 {
    [1, 3, 3, 5, 9, 0][piece.index()]
}

/// [`value`], with the king above all.
pub(crate) fn importance(piece: Piece) -> i32 {
    if piece == Piece::King { i32::MAX } else { value(piece) }
}

/// What `mv` wins before any reply.
pub(crate) fn gain(position: &Position, mv: Move) -> i32 {
    position.captured_by(mv).map_or(0, value) + mv.promotion().map_or(0, |piece| value(piece) - 1)
}

/// What the legal move `mv` wins once the exchange on its square is over. Negative if it loses.
pub(crate) fn net_gain(position: &Position, mv: Move) -> i32 {
    gain(position, mv) - profit(position.after(mv).board(), position.destination(mv))
}

/// Whether no exchange is under way: the side to move is not in check, and cannot win material at once.
pub(crate) fn is_quiet(position: &Position) -> bool {
    let wins = |&mv: &Move| gain(position, mv) > 0 && net_gain(position, mv) > 0;
    position.checkers().is_empty() && !position.legal_moves().iter().any(wins)
}

/// The squares that the piece on `square` attacks.
pub(crate) fn attacks_from(board: &Board, square: Square) -> Bitboard {
    match board.piece_at(square) {
        None => Bitboard::EMPTY,
        Some(Piece::Pawn) => attacks::pawn(board.color_on(square), square),
        Some(piece) => board.reach(piece, square),
    }
}

/// The pieces that defend the one on `square`, pinned or not.
pub(crate) fn defenders(board: &Board, square: Square) -> Bitboard {
    board.attackers(square, board.color_on(square))
}

/// What the enemy of the piece on `square` wins by taking it, were it their move; 0 if that does not pay.
pub(crate) fn profit(board: &Board, square: Square) -> i32 {
    let won = board.piece_at(square).map_or(0, value);
    captures(board, square).map(|after| won - recaptures(&after, square)).fold(0, i32::max)
}

/// [`profit`], with each side taking with its cheapest piece.
fn recaptures(board: &Board, square: Square) -> i32 {
    let cheapest = captures(board, square).min_by_key(|after| importance(after.piece_on(square)));
    cheapest.map_or(0, |after| (value(board.piece_on(square)) - recaptures(&after, square)).max(0))
}

/// Whether the piece on `from` can take an enemy on `square`, and lose nothing by the exchange there.
pub(crate) fn takes_safely(board: &Board, from: Square, square: Square) -> bool {
    capture(board, from, square).is_some_and(|after| value(board.piece_on(square)) >= profit(&after, square))
}

/// The board after each capture on `square` that leaves the taker's king safe.
fn captures(board: &Board, square: Square) -> impl Iterator<Item = Board> {
    let takers = board
        .colored_piece_at(square)
        .map_or(Bitboard::EMPTY, |victim| board.attackers(square, !victim.color));
    takers.into_iter().filter_map(move |from| capture(board, from, square))
}

/// The board after the piece on `from` takes on `square`, if that holds an enemy and the taker's king stays safe.
fn capture(board: &Board, from: Square, square: Square) -> Option<Board> {
    let (taker, mut after) = (board.colored_piece_at(from)?, *board);
    board
        .colored_piece_at(square)
        .filter(|victim| victim.color != taker.color && victim.piece != Piece::King)?;
    after.remove(from);
    after.put(square, taker);
    let king = after.pieces_of(taker.color, Piece::King).first()?;
    after.attackers(king, !taker.color).is_empty().then_some(after)
}
