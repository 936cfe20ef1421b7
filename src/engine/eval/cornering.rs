//! Bishop and knight against a bare king: the one basic mate that the network cannot steer towards.

use crate::chess::{Bitboard, Color, Piece, Position};
use crate::engine::value::Value;

/// About what the network makes of this ending, so that it is neither sought nor avoided.
const BASE: Value = 1200;

/// The mover's value in that ending. It grows as the bare king nears a corner of the bishop's colour.
#[inline(always)]
pub(in crate::engine) fn bishop_and_knight(position: &Position) -> Option<Value> {
    let board = position.board();
    if board.occupied().count() != 4 {
        return None;
    }
    let has_both =
        |&color: &Color| board.men(color, Piece::Bishop).any() && board.men(color, Piece::Knight).any();
    let winner = Color::ALL.into_iter().find(has_both)?;
    let dark = (board.pieces(Piece::Bishop) & Bitboard::DARK).any();
    // Seen so that the corners to mate in are a1 and h8.
    let [(file, rank), (winners_file, winners_rank)] = [!winner, winner].map(|color| {
        let king = if dark { position.king(color) } else { position.king(color).flip_rank() };
        (king.file().index() as Value, king.rank().index() as Value)
    });
    let apart = (file - winners_file).abs().max((rank - winners_rank).abs());
    let value = BASE + 160 * (7 - file - rank).abs() - 20 * apart;
    Some(if winner == position.turn() { value } else { -value })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;

    #[test]
    fn the_bishops_corner_is_worth_more_for_either_colour() {
        let value = |fen| bishop_and_knight(&Position::from_fen(fen, Rules::Standard).unwrap());
        assert!(value("7k/8/8/8/8/8/8/2BNK3 w") > value("k7/8/8/8/8/8/8/2BNK3 w"));
        assert!(value("7k/8/8/8/8/8/8/3NKB2 w") < value("k7/8/8/8/8/8/8/3NKB2 w"));
        assert_eq!(value("2bnk3/8/8/8/8/8/8/7K w"), value("7k/8/8/8/8/8/8/2BNK3 w").map(|value| -value));
        assert_eq!(value("6nk/8/8/8/8/8/8/2B1K3 w"), None);
    }
}
