//! A board as a diagram in plain text.

use crate::chess::{Board, ColoredPiece, File, Rank, Square};

impl Board {
    /// Eight lines of FEN letters and dots, from White's side, with the ranks and files named.
    ///
    /// ```
    /// use autochess::chess::Board;
    ///
    /// assert!(Board::INITIAL.diagram().starts_with("8 r n b q k b n r\n"));
    /// ```
    pub fn diagram(&self) -> String {
        let mut diagram = String::new();
        for rank in Rank::ALL.into_iter().rev() {
            diagram.push(rank.to_char());
            for file in File::ALL {
                diagram.extend([
                    ' ',
                    self.colored_piece_at(Square::new(file, rank)).map_or('.', ColoredPiece::letter),
                ]);
            }
            diagram.push('\n');
        }
        diagram + "  a b c d e f g h\n"
    }
}
