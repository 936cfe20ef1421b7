//! Mop-up evaluation, against a bare king. The network knows that these endings are won, but not the way to the mate.

use crate::chess::{Bitboard, Board, Color, Piece, Position, Square};
use crate::engine::value::Value;

/// Above the network's value for each piece, so that capturing the last defender always raises the score.
const WORTH: [Value; 5] = [600, 1400, 1500, 2400, 4600];
const MOST_MATERIAL: Value = 16_000;
/// About the network's value for bishop and knight, so that the search does not seek this hard ending.
const BISHOP_AND_KNIGHT: Value = 1200;

/// The mover's value, if one king is bare and the other side has the pieces to force mate.
#[inline(always)]
pub(in crate::engine) fn mop_up(position: &Position) -> Option<Value> {
    let board = position.board();
    let loser = Color::ALL.into_iter().find(|&color| !board.side(color).has_several())?;
    let value = for_winner(position, !loser)?;
    Some(if loser == position.turn() { -value } else { value })
}

#[inline(never)]
fn for_winner(position: &Position, winner: Color) -> Option<Value> {
    let (board, kings) = (position.board(), [!winner, winner].map(|color| position.king(color)));
    let (bishops, knights) = (board.pieces(Piece::Bishop), board.pieces(Piece::Knight));
    let (dark, light) = ((bishops & Bitboard::DARK).any(), (bishops & !Bitboard::DARK).any());
    if board.straight_sliders().any() || (dark && light) {
        Some(material(board, winner) + towards_any_corner(kings))
    } else if board.occupied().count() == 4 && bishops.any() && knights.any() {
        Some(BISHOP_AND_KNIGHT + towards_dark_corner(if dark { kings } else { kings.map(Square::flip_rank) }))
    } else {
        None
    }
}

fn material(board: &Board, winner: Color) -> Value {
    let pieces =
        Piece::ALL.into_iter().zip(WORTH).map(|(piece, worth)| board.pieces(piece).count() as Value * worth);
    let steps =
        board.pieces(Piece::Pawn).into_iter().map(|pawn| pawn.rank().relative_to(winner).index() as Value);
    (pieces.sum::<Value>() + 60 * steps.sum::<Value>()).min(MOST_MATERIAL)
}

fn coordinates(square: Square) -> (Value, Value) {
    (square.file().index() as Value, square.rank().index() as Value)
}

/// Grows as the bare king, the first, leaves the centre and the other comes up to it.
fn towards_any_corner(kings: [Square; 2]) -> Value {
    let [(file, rank), (winners_file, winners_rank)] = kings.map(coordinates);
    let outwards = |line: Value| (2 * line - 7).pow(2);
    let apart = (file - winners_file).abs() + (rank - winners_rank).abs();
    6 * (outwards(file) + outwards(rank)) + 40 * (14 - apart)
}

/// The same for a1 and h8, the only corners where a dark bishop and a knight can mate.
fn towards_dark_corner(kings: [Square; 2]) -> Value {
    let [(file, rank), (winners_file, winners_rank)] = kings.map(coordinates);
    let apart = (file - winners_file).abs().max((rank - winners_rank).abs());
    160 * (7 - file - rank).abs() - 20 * apart
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;

    fn value(fen: &str) -> Option<Value> {
        mop_up(&Position::from_fen(fen, Rules::Standard).unwrap())
    }

    #[test]
    fn the_bishops_corner_is_worth_more_for_either_colour() {
        assert!(value("7k/8/8/8/8/8/8/2BNK3 w") > value("k7/8/8/8/8/8/8/2BNK3 w"));
        assert!(value("7k/8/8/8/8/8/8/3NKB2 w") < value("k7/8/8/8/8/8/8/3NKB2 w"));
        assert_eq!(value("2bnk3/8/8/8/8/8/8/7K w"), value("7k/8/8/8/8/8/8/2BNK3 w").map(|value| -value));
    }

    #[test]
    fn a_rook_wants_the_bare_king_on_the_edge_and_its_own_king_near() {
        assert!(value("4k3/8/4K3/8/8/8/8/R7 w") > value("8/8/4k3/8/4K3/8/8/R7 w"));
        assert!(value("4k3/8/4K3/8/8/8/8/R7 w") > value("4k3/8/8/8/4K3/8/8/R7 w"));
    }

    #[test]
    fn endings_that_may_be_drawn_are_left_to_the_network() {
        for pieces in ["2B1K1B1", "1N2K1N1", "4K3", "P7/2B1K3", "n7/R3K3"] {
            let empty = "8/".repeat(6 - pieces.matches('/').count());
            assert_eq!(value(&format!("2k5/{empty}{pieces} w")), None, "{pieces}");
        }
    }
}
