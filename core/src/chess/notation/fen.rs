//! Reading Forsyth-Edwards notation, and the EPD lines that extend it.

mod clean;
mod lenient;

use std::fmt;
use std::str::FromStr;

use super::fen_writer::Placement;
use super::text::SyntaxError;
use super::{Warning, castling_field};
use crate::chess::{Board, IllegalPosition, Position, Repair, Rules, Setup};
pub(super) use lenient::read_turn;

/// A FEN that has been read but not yet checked against any rules.
///
/// Only the board is required. Quotes, a `[FEN "…"]` tag, `_` or `+` for spaces, EPD operations,
/// X-FEN and Shredder castling, and the word `startpos` are all understood.
///
/// ```
/// use autochess::chess::Rules;
/// use autochess::chess::notation::{Fen, Warning};
///
/// let fen: Fen = "4k3/8/8/8/8/8/8/4K2R_w".parse()?;
/// let (position, warnings) = fen.resolve(Rules::Standard)?;
/// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
/// assert_eq!(warnings, [Warning::CastlingAssumed]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fen {
    setup: Setup,
    has_turn: bool,
    has_castling: bool,
}

/// Why a FEN gave no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The text cannot be read.
    #[error(transparent)]
    Unreadable(#[from] SyntaxError),
    /// The position cannot be played from.
    #[error(transparent)]
    Illegal(#[from] IllegalPosition),
}

impl Position {
    /// Reads a FEN. To learn what had to be assumed or dropped, use [`Fen`].
    pub fn from_fen(text: &str, rules: Rules) -> Result<Self, FenError> {
        Ok(text.parse::<Fen>()?.resolve(rules)?.0)
    }
}

/// Reads a FEN under the standard rules, or as Chess960 if its castling rights plainly are.
///
/// ```
/// use autochess::chess::Position;
///
/// let position: Position = "4k3/8/8/8/8/8/8/4K2R w K -".parse()?;
/// assert_eq!(position.to_string(), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let fen: Fen = text.parse()?;
        match fen.only_as_chess960() {
            Some(position) if is_plainly_chess960(text, &position) => Ok(position),
            _ => Ok(fen.resolve(Rules::Standard)?.0),
        }
    }
}

/// A careless `KQkq` can also fit Chess960 by chance, but hardly with the same files on both sides.
pub(super) fn is_plainly_chess960(fen: &str, position: &Position) -> bool {
    let rights = fen.split_whitespace().nth(2).unwrap_or_default();
    let rooks = position.castling_rooks();
    (rights.contains(|letter: char| matches!(letter.to_ascii_lowercase(), 'a'..='h'))
        && !rights.contains(char::is_numeric))
        || (rooks.count() == 4 && rooks.into_iter().all(|rook| rooks.contains(rook.flip_rank())))
}

/// The fields that were read, with one space between each two.
impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setup = &self.setup;
        f.write_str(Placement::of(&setup.board).text().as_str().trim_end())?;
        if self.has_turn {
            f.write_str([" w", " b"][setup.turn.index()])?;
        }
        let (clock, number) = (setup.halfmove_clock, setup.fullmove_number);
        let en_passant = setup.en_passant.map(|square| format!(" {square}"));
        if self.has_castling {
            let castling = castling_field::of_setup(setup);
            return write!(f, " {castling}{} {clock} {number}", en_passant.as_deref().unwrap_or(" -"));
        }
        f.write_str(&en_passant.unwrap_or_default())?;
        // With fields missing before them, only EPD's operations can carry the counters.
        if (clock, number) != (0, 1) {
            write!(f, "; hmvc {clock}; fmvn {number};")?;
        }
        Ok(())
    }
}

impl Fen {
    /// Where the pieces stand, which need not be a legal position.
    pub fn board(&self) -> &Board {
        &self.setup.board
    }

    /// The position under Chess960's rules, if all its castling rights hold there and some only there.
    pub(super) fn only_as_chess960(&self) -> Option<Position> {
        let (_, repairs) = self.setup.validate(Rules::Standard).ok()?;
        repairs.iter().find(|repair| matches!(repair, Repair::Chess960Castling(_)))?;
        let (position, repairs) = self.setup.validate(Rules::Chess960).ok()?;
        repairs.is_empty().then_some(position)
    }

    /// The position under `rules`, with what had to be assumed or dropped.
    pub fn resolve(&self, rules: Rules) -> Result<(Position, Vec<Warning>), IllegalPosition> {
        let (mut setup, mut warnings) = (self.setup, Vec::new());
        if !self.has_turn {
            warnings.push(Warning::TurnAssumed);
        }
        if !self.has_castling {
            warnings.push(Warning::CastlingAssumed);
            setup.castling_rooks = castling_field::from_home_squares(&setup.board, rules);
        }
        let (position, repairs) = setup.validate(rules)?;
        warnings.extend(repairs.into_iter().map(Warning::Repaired));
        Ok((position, warnings))
    }
}

impl FromStr for Fen {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        clean::read(text).map_or_else(|| lenient::read(text), Ok)
    }
}
