//! The moves that the waiting side may enter ahead of its turn.

use super::{Bitboard, CastlingSide, Piece, Position, Rank, Rules, Square, attacks};

impl Position {
    /// For each piece of the side that is waiting, the squares that it may be premoved to.
    ///
    /// As on Lichess's board, only the way that the piece moves counts: the move in between may open a
    /// line, or put something to capture on any square. So every move that can become legal is here, among
    /// many that cannot. Castling needs its right, and goes to the move's [`destination`](Self::destination).
    ///
    /// ```
    /// use autochess::chess::{Position, Square};
    ///
    /// let (_, squares) = Position::initial().premoves().find(|&(from, _)| from == Square::G8).ok_or("none")?;
    /// assert_eq!(Vec::from_iter(squares), [Square::F6, Square::H6, Square::E7]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn premoves(&self) -> impl Iterator<Item = (Square, Bitboard)> {
        let pieces = self.board().side(!self.turn()).into_iter();
        pieces.map(|from| (from, self.premoves_from(from))).filter(|(_, squares)| squares.any())
    }

    fn premoves_from(&self, from: Square) -> Bitboard {
        let color = !self.turn();
        match self.board().piece_on(from) {
            Piece::Pawn => {
                let step = from.bitboard().shift(color.forward());
                let second_step = (step & Rank::Third.relative_to(color).bitboard()).shift(color.forward());
                step | second_step | attacks::pawn(color, from)
            }
            Piece::Knight => attacks::knight(from),
            Piece::Bishop => attacks::bishop_rays(from),
            Piece::Rook => attacks::rook_rays(from),
            Piece::Queen => attacks::bishop_rays(from) | attacks::rook_rays(from),
            Piece::King => {
                let castling = CastlingSide::ALL.into_iter().filter_map(|side| {
                    let rook = self.castling_rook(color, side)?;
                    Some(if self.rules() == Rules::Chess960 { rook } else { side.king_to(color) })
                });
                attacks::king(from) | castling.collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Setup;

    fn squares(fen: &str, rules: Rules, from: Square) -> String {
        let position = Position::from_fen(fen, rules).unwrap();
        let (_, squares) = position.premoves().find(|&(square, _)| square == from).unwrap();
        squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn other_pieces_are_no_obstacle() {
        let initially = |from| squares(&Position::initial().fen(), Rules::Standard, from);
        assert_eq!(initially(Square::E7), "e5 d6 e6 f6");
        assert_eq!(initially(Square::F8), "a3 b4 c5 d6 h6 e7 g7");
        assert_eq!(squares("4k3/8/8/8/8/P7/8/4K3 b - -", Rules::Standard, Square::A3), "a4 b4");
    }

    #[test]
    fn castling_needs_its_right() {
        let king =
            |rights| squares(&format!("4k3/8/8/8/8/8/8/RN2K2R b {rights} -"), Rules::Standard, Square::E1);
        assert_eq!(king("-"), "d1 f1 d2 e2 f2");
        assert_eq!(king("Q"), "c1 d1 f1 d2 e2 f2");
        assert_eq!(squares("4k3/8/8/8/8/8/8/1K2R3 b E -", Rules::Chess960, Square::B1), "a1 c1 e1 a2 b2 c2");
    }

    #[test]
    fn every_move_that_becomes_legal_was_a_premove() {
        let mut random = fastrand::Rng::with_seed(1);
        for &rules in Rules::ALL.repeat(20).iter() {
            let array = if rules == Rules::Chess960 { random.u32(..960) } else { 518 };
            let mut position = Setup::chess960(array).unwrap().validate(rules).unwrap().0;
            for _ in 0..150 {
                let Some(mv) = random.choice(position.legal_moves()) else { break };
                let premoves: Vec<_> = position.premoves().collect();
                position = position.after(mv);
                for mv in position.legal_moves() {
                    let to = position.destination(mv);
                    let listed =
                        premoves.iter().any(|&(from, squares)| from == mv.from() && squares.contains(to));
                    assert!(listed, "{} {mv:?}", position.fen());
                }
            }
        }
    }
}
