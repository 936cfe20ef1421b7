//! A script that stands in for someone who has just learnt the moves.
//!
//! It mates in one, takes what it can take at a profit, and does not put the piece that it moves where
//! that can be taken. Otherwise it moves at random: it never notices a threat, and has no plan.

use anyhow::{Context, Result};
use autochess::chess::{Game, Move, Piece, Position};
use fastrand::Rng;

use super::{Limit, Player, Reply};

pub struct Novice(pub Rng);

fn pawns_worth(piece: Piece) -> i32 {
    [1, 3, 3, 5, 9, 0][piece.index()]
}

/// What `mv` wins, in pawns, if the piece is then taken whenever it can be.
pub fn profit(position: &Position, mv: Move) -> i32 {
    let Some(next) = position.play(mv) else { return 0 };
    let taken_back = next.legal_moves().iter().any(|reply| reply.to() == mv.to());
    let worth = |piece: Option<Piece>| piece.map_or(0, pawns_worth);
    worth(position.captured_by(mv)) + worth(mv.promotion())
        - i32::from(taken_back) * worth(next.board().piece_at(mv.to()))
}

impl Player for Novice {
    fn new_game(&mut self) -> Result<()> {
        Ok(())
    }

    fn reseed(&mut self, seed: u64) {
        self.0.seed(seed);
    }

    fn ask(&mut self, game: &Game, _: Limit) -> Result<Reply> {
        let (position, mut moves) = (game.position(), game.position().legal_moves());
        let mates =
            |mv| position.play(mv).is_some_and(|next| next.checkers().any() && next.legal_moves().is_empty());
        self.0.shuffle(&mut moves);
        let best = moves.into_iter().max_by_key(|&mv| (mates(mv), profit(position, mv)));
        Ok(Reply { uci: position.uci(best.context("there is no move")?), ..Reply::default() })
    }
}

#[cfg(test)]
mod tests {
    use autochess::chess::Rules;

    use super::*;

    #[test]
    fn a_defended_piece_is_worth_taking_only_with_a_cheaper_one() {
        let position = Position::from_fen("4k3/2p5/1n1r4/4P3/3Q4/8/7p/4K2R w", Rules::Standard).unwrap();
        let profits =
            ["exd6", "Qxb6", "Rxh2", "Qd5"].map(|san| profit(&position, position.parse_move(san).unwrap()));
        assert_eq!(profits, [4, -6, 1, -9]);
    }
}
