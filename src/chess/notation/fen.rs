//! Forsyth-Edwards notation.

use crate::chess::*;

/// Why a FEN gave no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    /// The text cannot be read.
    #[error("The FEN cannot be read.")]
    Unreadable,
    /// The position cannot be played from.
    #[error(transparent)]
    Illegal(#[from] IllegalPosition),
}

impl Position {
    /// Reads a FEN.
    pub fn from_fen(text: &str, rules: Rules) -> Result<Self, FenError> {
        Ok(read(text).ok_or(FenError::Unreadable)?.validate(rules)?.0)
    }

    /// The FEN, with six fields.
    pub fn fen(&self) -> String {
        let rank = |rank| {
            let letter = |file| self.board().man_at(Square::new(file, rank)).map_or('1', Man::letter);
            let row = String::from_iter(File::ALL.map(letter));
            (2..=8).rev().fold(row, |row, run| row.replace(&"1".repeat(run), &run.to_string()))
        };
        let ranks: Vec<_> = Rank::ALL.into_iter().rev().map(rank).collect();
        let right = |rook: Square| match rook.rank() {
            Rank::First => rook.file().to_char().to_ascii_uppercase(),
            _ => rook.file().to_char(),
        };
        let rights: String = self.castling_rooks().into_iter().map(right).collect();
        format!(
            "{} {} {} {} {} {}",
            ranks.join("/"),
            &self.turn().name()[..1],
            if rights.is_empty() { "-" } else { &rights },
            self.en_passant().map_or("-".into(), |square| square.to_string()),
            self.halfmove_clock(),
            self.fullmove_number()
        )
    }
}

fn read(text: &str) -> Option<Setup> {
    let mut fields = text.split_whitespace();
    let mut board = Board::default();
    for (row, rank) in fields.next()?.split('/').zip(Rank::ALL.into_iter().rev()) {
        let mut file = 0;
        for letter in row.chars() {
            if let Some(man) = Man::from_letter(letter) {
                board.put(Square::new(*File::ALL.get(file)?, rank), man);
            }
            file += letter.to_digit(10).unwrap_or(1) as usize;
        }
    }
    let mut setup = Setup::new(board, if fields.next()? == "b" { Color::Black } else { Color::White });
    for letter in fields.next()?.chars().filter(|&letter| letter != '-') {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let home = Rank::First.relative_to(color);
        let rooks = board.men(color, Piece::Rook) & home.bitboard();
        let rook = match letter.to_ascii_lowercase() {
            'k' => rooks.last(),
            'q' => rooks.first(),
            file => Some(Square::new(File::from_char(file)?, home)),
        };
        setup.castling_rooks |= rook.into_iter().collect();
    }
    setup.en_passant = Square::from_name(fields.next()?);
    setup.halfmove_clock = fields.next().and_then(|field| field.parse().ok()).unwrap_or(0);
    setup.fullmove_number = fields.next().and_then(|field| field.parse().ok()).unwrap_or(1);
    Some(setup)
}
