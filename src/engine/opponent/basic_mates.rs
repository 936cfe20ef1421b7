//! What every rating knows by heart: a mate in one, and how a queen or a rook mates a bare king.
//!
//! A search of a few thousand nodes, told nothing of the game so far, can go round in circles in
//! those endings. The fastest mate cannot.

use std::sync::LazyLock;

use crate::chess::cpu::{Cpu, Portable};
use crate::chess::{Bitboard, Move, Piece, Position, Square, attacks};

/// Those of `allowed` that mate fastest, if any is known to.
pub(super) fn known_moves(position: &Position, allowed: &[Move]) -> Vec<Move> {
    let mut ranked = Vec::new();
    position.for_each_successor(|mv, next| {
        if allowed.contains(&mv) {
            ranked.extend(moves_until_mated(next).map(|moves| (moves, mv)));
        }
    });
    let fewest = ranked.iter().map(|&(moves, _)| moves).min();
    ranked.into_iter().filter(|&(moves, _)| Some(moves) == fewest).map(|(_, mv)| mv).collect()
}

/// How many more moves the side to move can make at best, where that is known.
#[inline(never)]
fn moves_until_mated(position: &Position) -> Option<usize> {
    static QUEEN: LazyLock<Mates> = LazyLock::new(|| Mates::solve(true));
    static ROOK: LazyLock<Mates> = LazyLock::new(|| Mates::solve(false));
    let (board, loser) = (position.board(), position.turn());
    let others = board.side(!loser) & !board.pieces(Piece::King);
    let lone_piece = others.first().filter(|_| board.occupied().count() == 3);
    let (mates, square) = match lone_piece.map(|square| (board.piece_on(square), square)) {
        Some((Piece::Queen, square)) => (&*QUEEN, square),
        Some((Piece::Rook, square)) => (&*ROOK, square),
        _ => return position.is_checkmate().then_some(0),
    };
    mates.0.iter().position(|lost| lost[index(position.king(!loser), square)].contains(position.king(loser)))
}

/// By a number of moves, then by the winner's king and piece: the squares on which the bare king, to
/// move, is mated within that many.
struct Mates(Vec<Vec<Bitboard>>);

fn index(king: Square, piece: Square) -> usize {
    64 * king.index() + piece.index()
}

impl Mates {
    /// Works back from the mates, with all the bare king's squares at once. It takes a few milliseconds.
    fn solve(queen: bool) -> Self {
        let lines = |king: Square, piece| {
            let diagonals = if queen { Portable.bishop(piece, king.bitboard()) } else { Bitboard::EMPTY };
            (Portable.rook(piece, king.bitboard()) | diagonals) & !king.bitboard()
        };
        let step = |lost: &[Bitboard], king: Square, piece: Square| {
            let (checks, near) = (lines(king, piece), attacks::king(king) | king.bitboard());
            let safe = !(checks | near);
            let by_king = attacks::king(king).into_iter().map(|to| lost[index(to, piece)]);
            let by_piece = checks.into_iter().map(|to| lost[index(king, to)]);
            let doomed =
                by_king.chain(by_piece).fold(Bitboard::EMPTY, |all, lost| all | lost) & !piece.bitboard();
            // Every step is doomed, and it is no stalemate.
            let cornered = !attacks::kings(safe & !doomed) & (checks | attacks::kings(safe));
            if king == piece { Bitboard::EMPTY } else { cornered & !near & !piece.bitboard() }
        };
        let (mut all, mut lost) = (Vec::new(), vec![Bitboard::EMPTY; 64 * 64]);
        loop {
            let pairs = Bitboard::FULL
                .into_iter()
                .flat_map(|king| Bitboard::FULL.into_iter().map(move |piece| (king, piece)));
            let next: Vec<_> = pairs.map(|(king, piece)| step(&lost, king, piece)).collect();
            if next == lost {
                return Self(all);
            }
            all.push(next.clone());
            lost = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With the loser to move, the longest mates take 10 and 16 moves, and these many positions are lost.
    #[test]
    fn the_endings_have_their_known_sizes() {
        for (queen, longest, positions) in [(true, 10, 200_896), (false, 16, 201_700)] {
            let Mates(lost) = Mates::solve(queen);
            assert_eq!(lost.len() - 1, longest);
            assert_eq!(lost[longest].iter().map(|squares| squares.count()).sum::<u32>(), positions);
        }
    }
}
