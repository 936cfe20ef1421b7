//! What a side has, and what it has lost.

use std::iter::repeat_n;

use super::{Board, Color, Game, Piece};

impl Board {
    /// The material of `color`, in pawns: 3 for a knight or a bishop, 5 for a rook and 9 for a queen.
    pub fn material(&self, color: Color) -> i32 {
        let count = |piece| self.pieces_of(color, piece).count() as i32;
        Piece::ALL.into_iter().zip([1, 3, 3, 5, 9]).map(|(piece, pawns)| pawns * count(piece)).sum()
    }

    /// By how much [material](Self::material) `color` is ahead.
    ///
    /// ```
    /// use autochess::chess::{Color, Position};
    ///
    /// let position: Position = "4k3/pp6/8/8/8/8/8/R3K3 w - - 0 1".parse()?;
    /// assert_eq!(Color::ALL.map(|color| position.board().lead(color)), [3, -3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lead(&self, color: Color) -> i32 {
        self.material(color) - self.material(!color)
    }

    /// What `color` lacks of its sixteen pieces, pawns first. Each piece beyond the starting number
    /// is taken for a promoted pawn, which is therefore not lost.
    pub fn lost(&self, color: Color) -> Vec<Piece> {
        let count = |piece| self.pieces_of(color, piece).count();
        let promoted: u32 =
            Piece::ALL[1..].iter().map(|&piece| count(piece).saturating_sub(piece.initial_count())).sum();
        let missing = |piece: Piece| {
            let present = count(piece) + if piece == Piece::Pawn { promoted } else { 0 };
            repeat_n(piece, piece.initial_count().saturating_sub(present) as usize)
        };
        Piece::ALL.into_iter().flat_map(missing).collect()
    }
}

impl Game {
    /// The pieces of `color` that the game's moves have captured, in that order. Unlike
    /// [`Board::lost`], it guesses nothing, and knows nothing of what happened before the start.
    ///
    /// ```
    /// use autochess::chess::notation::pgn::PgnGame;
    /// use autochess::chess::{Color, Piece};
    ///
    /// let pgn: PgnGame = "1. e4 d5 2. Qg4 Bxg4 3. h3 dxe4".parse()?;
    /// assert_eq!(pgn.game().captured(Color::White), [Piece::Queen, Piece::Pawn]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn captured(&self, color: Color) -> Vec<Piece> {
        let by_other_side = self.start().along(self.moves()).filter(|(before, _)| before.turn() != color);
        by_other_side.filter_map(|(before, mv)| before.captured_by(mv)).collect()
    }
}
