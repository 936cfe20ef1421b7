//! A position as somebody described it, and the checks that make it a [`Position`].

use std::fmt;

use super::cpu::Portable;
use super::{
    Bitboard, Board, CastlingSide, Color, ColoredPiece, File, Piece, Position, Rank, Rules, Square, movegen,
};

/// An unchecked description of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Where the pieces stand.
    pub board: Board,
    /// The side to move.
    pub turn: Color,
    /// The squares of the rooks that are said to have the right to castle.
    pub castling_rooks: Bitboard,
    /// The square that a pawn is said to have just skipped.
    pub en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move being played; 0 is taken as 1.
    pub fullmove_number: u32,
}

/// Why a [`Setup`] cannot be played from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalPosition {
    /// A side has this many kings, not one.
    #[error("Each side needs exactly one king, and {color} has {1}.", color = .0.name())]
    Kings(Color, u32),
    /// A side has over 16 pieces or over 8 pawns.
    #[error("A side can have at most 16 pieces and 8 pawns, and {color} has more.", color = .0.name())]
    TooManyPieces(Color),
    /// A pawn stands on this square of the first or last rank.
    #[error("A pawn cannot stand on {0}.")]
    PawnsOnBackRank(Square),
    /// This side is in check, and it is not its turn.
    #[error("The {color} king is in check, but it is not {color}'s turn.", color = .0.name())]
    OppositeCheck(Color),
    /// This many pieces, three or more, give check.
    #[error("No move can give check with {0} pieces at once.")]
    ImpossibleCheck(u32),
}

impl IllegalPosition {
    /// Its name in the API, such as `opposite_check`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Kings(..) => "kings",
            Self::TooManyPieces(_) => "too_many_pieces",
            Self::PawnsOnBackRank(_) => "pawns_on_back_rank",
            Self::OppositeCheck(_) => "opposite_check",
            Self::ImpossibleCheck(_) => "impossible_check",
        }
    }
}

/// A claim in a [`Setup`] that the board contradicted, and that was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repair {
    /// No rook on this square can castle.
    Castling(Square),
    /// The rook on this square could castle only in Chess960.
    Chess960Castling(Square),
    /// No pawn can have just skipped this square.
    EnPassant(Square),
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Castling(rook) => {
                write!(
                    f,
                    "The right to castle with {rook} was dropped: the king or that rook is not at home."
                )
            }
            Self::Chess960Castling(rook) => {
                write!(
                    f,
                    "The right to castle with {rook} was dropped: it would hold only under chess960 rules."
                )
            }
            Self::EnPassant(square) => {
                write!(f, "The en-passant square {square} was dropped: no pawn can have just skipped it.")
            }
        }
    }
}

impl Setup {
    /// `board` with `turn` to move, no rights, and the counters of a new game.
    pub fn new(board: Board, turn: Color) -> Self {
        Self {
            board,
            turn,
            castling_rooks: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        }
    }

    /// Chess960's starting array with this number, in Scharnagl's order; `None` from 960 up.
    ///
    /// ```
    /// use autochess::chess::{Board, Setup};
    ///
    /// assert_eq!(Setup::chess960(518).map(|setup| setup.board), Some(Board::INITIAL));
    /// assert_eq!(Setup::chess960(960), None);
    /// ```
    pub fn chess960(number: u32) -> Option<Self> {
        const KNIGHTS: [(usize, usize); 10] =
            [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 3)];
        let number = number as usize;
        let (first_knight, second_knight) = *KNIGHTS.get(number / 96)?;
        let (light, dark) = (File::ALL[2 * (number % 4) + 1], File::ALL[2 * (number / 4 % 4)]);
        let mut free: Vec<_> = File::ALL.into_iter().filter(|file| ![light, dark].contains(file)).collect();
        let others =
            [(number / 16 % 6, Piece::Queen), (first_knight, Piece::Knight), (second_knight, Piece::Knight)]
                .into_iter()
                .chain([Piece::Rook, Piece::King, Piece::Rook].map(|piece| (0, piece)))
                .map(|(index, piece)| (free.remove(index), piece));
        let mut board = Board::INITIAL;
        for (file, piece) in others.chain([(light, Piece::Bishop), (dark, Piece::Bishop)]) {
            for color in Color::ALL {
                board.put(Square::new(file, Rank::First.relative_to(color)), ColoredPiece::new(color, piece));
            }
        }
        Some(Self { castling_rooks: board.pieces(Piece::Rook), ..Self::new(board, Color::White) })
    }

    /// The position under `rules`, with the claims that had to be dropped.
    ///
    /// ```
    /// use autochess::chess::{Board, Color, IllegalPosition, Rules, Setup, Square};
    ///
    /// let mut setup = Setup::new(Board::INITIAL, Color::Black);
    /// let (position, repairs) = setup.validate(Rules::Standard)?;
    /// assert!(position.turn() == Color::Black && repairs.is_empty());
    ///
    /// setup.board.remove(Square::E1);
    /// assert_eq!(setup.validate(Rules::Standard), Err(IllegalPosition::Kings(Color::White, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn validate(&self, rules: Rules) -> Result<(Position, Vec<Repair>), IllegalPosition> {
        self.check_material(rules)?;
        let mut position = Position {
            board: self.board,
            kings: self.board.kings(),
            castling_rooks: Bitboard::EMPTY,
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number.max(1),
            en_passant: None,
            turn: self.turn,
            rules,
        };
        if self.board.attackers(position.king(!self.turn), self.turn).any() {
            return Err(IllegalPosition::OppositeCheck(!self.turn));
        }
        if let checkers @ 3.. = position.checkers().count() {
            return Err(IllegalPosition::ImpossibleCheck(checkers));
        }
        let mut repairs = Vec::new();
        for rook in self.castling_rooks {
            repairs.extend(grant_castling(&mut position, rook).err());
        }
        if let Some(skipped) = self.en_passant {
            repairs.extend(grant_en_passant(&mut position, skipped).err());
        }
        Ok((position, repairs))
    }

    fn check_material(&self, rules: Rules) -> Result<(), IllegalPosition> {
        for color in Color::ALL {
            let kings = self.board.pieces_of(color, Piece::King).count();
            if kings != 1 {
                return Err(IllegalPosition::Kings(color, kings));
            }
        }
        for color in Color::ALL {
            let pawns = self.board.pieces_of(color, Piece::Pawn);
            let mut forbidden = Rank::First.relative_to(color).bitboard();
            if rules != Rules::Autochess {
                forbidden |= Rank::Eighth.relative_to(color).bitboard();
            }
            if let Some(square) = (pawns & forbidden).first() {
                return Err(IllegalPosition::PawnsOnBackRank(square));
            }
            if self.board.side(color).count() > 16 || pawns.count() > 8 {
                return Err(IllegalPosition::TooManyPieces(color));
            }
        }
        Ok(())
    }
}

fn grant_castling(position: &mut Position, rook: Square) -> Result<(), Repair> {
    let color = if rook.rank() == Rank::First { Color::White } else { Color::Black };
    let (king, home) = (position.king(color), Rank::First.relative_to(color).bitboard());
    let side = CastlingSide::of(king, rook);
    let side_taken =
        (position.castling_rooks & home).into_iter().any(|other| CastlingSide::of(king, other) == side);
    if !(position.board.pieces_of(color, Piece::Rook) & home).contains(rook)
        || !home.contains(king)
        || side_taken
    {
        return Err(Repair::Castling(rook));
    }
    if position.rules != Rules::Chess960 && (king.file() != File::E || rook != side.corner(color)) {
        return Err(Repair::Chess960Castling(rook));
    }
    position.castling_rooks |= rook.bitboard();
    Ok(())
}

/// If the double step was possible but no pawn can capture, the square is dropped with no warning.
fn grant_en_passant(position: &mut Position, skipped: Square) -> Result<(), Repair> {
    let us = position.turn;
    let (origin, pawn) = (skipped.offset(us.forward()), skipped.offset(-us.forward()));
    let possible = skipped.rank() == Rank::Sixth.relative_to(us)
        && position.board.pieces_of(!us, Piece::Pawn).contains(pawn)
        && (position.board.occupied() & (origin.bitboard() | skipped.bitboard())).is_empty();
    if !possible {
        return Err(Repair::EnPassant(skipped));
    }
    if movegen::en_passant_capturers(Portable, position, us, skipped).any() {
        position.en_passant = Some(skipped);
    }
    Ok(())
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Self {
        let Position { board, turn, castling_rooks, en_passant, halfmove_clock, fullmove_number, .. } =
            *position;
        Self { board, turn, castling_rooks, en_passant, halfmove_clock, fullmove_number }
    }
}
