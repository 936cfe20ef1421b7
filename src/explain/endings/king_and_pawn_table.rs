//! The result of every position of king and pawn against king, worked out on first use in about a millisecond.

use std::sync::LazyLock;

use crate::chess::{Bitboard, Color, Rank, Square, attacks};

/// By the square of White's king: the squares of Black's for which White wins.
type Wins = [Bitboard; 64];

/// By the pawn's square: the wins with Black to move, and with White.
static TABLE: LazyLock<Vec<[Wins; 2]>> = LazyLock::new(|| {
    let mut table = vec![[[Bitboard::EMPTY; 64]; 2]; 64];
    // A pawn only goes forwards, so the ranks ahead of it are solved first.
    for pawn in (8..56).rev().filter_map(Square::from_index) {
        table[pawn.index()] = solve(pawn, &table);
    }
    table
});

/// Whether White wins with a pawn on `pawn`.
pub(super) fn wins(pawn: Square, white_king: Square, black_king: Square, white_to_move: bool) -> bool {
    TABLE[pawn.index()][usize::from(white_to_move)][white_king.index()].contains(black_king)
}

/// Adds wins until there are no more to add.
fn solve(pawn: Square, table: &[[Wins; 2]]) -> [Wins; 2] {
    let [mut black_to_move, mut white_to_move] = [[Bitboard::EMPTY; 64]; 2];
    loop {
        let known = black_to_move;
        for king in !pawn.bitboard() {
            let apart = !(attacks::king(king) | king.bitboard());
            let steps =
                (attacks::king(king) & !pawn.bitboard()).into_iter().map(|to| black_to_move[to.index()]);
            let won = steps.fold(wins_by_advancing(pawn, king, table), |all, won| all | won)
                & apart
                & !pawn.bitboard();
            white_to_move[king.index()] = won;
            // Black has a step, and every step loses. To take the pawn never does.
            let open = apart & !attacks::pawn(Color::White, pawn);
            black_to_move[king.index()] =
                attacks::kings(open) & !attacks::kings(open & !won) & apart & !pawn.bitboard();
        }
        if known == black_to_move {
            return [black_to_move, white_to_move];
        }
    }
}

fn wins_by_advancing(pawn: Square, king: Square, table: &[[Wins; 2]]) -> Bitboard {
    let step = pawn.offset(8);
    let won = match pawn.rank() {
        _ if step == king => Bitboard::EMPTY,
        // Where the new piece would stalemate, another move wins.
        Rank::Seventh if attacks::king(king).contains(step) => Bitboard::FULL,
        Rank::Seventh => !attacks::king(step),
        Rank::Second => table[step.index()][0][king.index()] | table[step.offset(8).index()][0][king.index()],
        _ => table[step.index()][0][king.index()],
    };
    won & !step.bitboard()
}
