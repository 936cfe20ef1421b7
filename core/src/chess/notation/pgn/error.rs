//! Why a game cannot be read, and how large one may be.

use std::{fmt, io};

use super::{PgnGame, escape_line};
use crate::chess::notation::text::quoted;
use crate::chess::notation::{MoveError, SyntaxError};
use crate::chess::{Color, IllegalPosition, Position};
use crate::encoding::Encoding;

/// A game that cannot be read. It displays as a sentence with the game, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct PgnError {
    /// Which game of the input it is, from 1.
    pub game: usize,
    /// The name of its file, where the input is several.
    pub file: Option<String>,
    /// The line of the input that the error is on, from 1.
    pub line: usize,
    /// Those of the game's tags that could be read.
    pub tags: Vec<(String, String)>,
    /// The first thing that is wrong with it.
    pub kind: ErrorKind,
    /// The game up to an error in its main line, if any move comes before that. The text from the error
    /// on is its last comment.
    pub partial: Option<Box<PgnGame>>,
    /// The game as it was written, if the reader [keeps that](super::Reader::keep_text).
    pub text: String,
    /// The game's encoding, if that was guessed. A wrong guess may be the cause.
    pub guessed_encoding: Option<&'static Encoding>,
}

impl PgnError {
    #[doc(hidden)]
    pub fn new(game: usize, line: usize, kind: ErrorKind) -> Self {
        Self {
            game,
            file: None,
            line,
            tags: Vec::new(),
            kind,
            partial: None,
            text: String::new(),
            guessed_encoding: None,
        }
    }

    /// The game as it was written, under a `%` line with the error. A file of games that has this in the
    /// game's place has lost nothing.
    pub fn to_pgn(&self) -> String {
        let end = if self.text.is_empty() { "\n" } else { "\n\n" };
        format!("{}{}{end}", escape_line(self), self.text)
    }
}

impl fmt::Display for PgnError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|name| format!(" of {}", quoted(name))).unwrap_or_default();
        write!(f, "Game {}, line {}{file}{}: {}", self.game, self.line, self.kind.place(), self.kind)?;
        match self.guessed_encoding {
            Some(encoding) => write!(
                f,
                " The text is not UTF-8, and was read as {}. If that is wrong, name its encoding.",
                encoding.name()
            ),
            None => Ok(()),
        }
    }
}

/// What is wrong with a game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text cannot be read, or is a game of another variant.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// The `FEN` tag's position cannot be played from.
    #[error(transparent)]
    Position(#[from] IllegalPosition),
    /// A move of the main line cannot be played.
    #[error("{error}")]
    Move {
        /// Which move it is, from 1.
        ply: usize,
        /// The position before it.
        position: Position,
        /// Why not.
        error: MoveError,
    },
    /// The game is too large.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The input failed. Nothing more is read.
    #[error("The input cannot be read: {0}.")]
    Io(#[from] io::Error),
}

impl ErrorKind {
    pub(crate) fn syntax(message: impl Into<String>) -> Self {
        Self::Syntax(SyntaxError(message.into()))
    }

    /// A line may hold a whole game, so a move's error also gives its number.
    fn place(&self) -> String {
        let Self::Move { position, .. } = self else { return String::new() };
        let side = if position.turn() == Color::White { "White" } else { "Black" };
        format!(", {side}'s move {}", position.fullmove_number())
    }
}

/// The limit that a game went over, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// [`PgnLimits::nesting`].
    #[error("Variations are nested deeper than the limit of {0}.")]
    Nesting(usize),
    /// [`PgnLimits::plies`].
    #[error("The game is longer than the limit of {0} plies.")]
    Plies(usize),
    /// [`PgnLimits::game_bytes`].
    #[error("The game is larger than the limit of {0} bytes.")]
    GameBytes(usize),
    /// The number of tags, which is fixed.
    #[error("The game has more than the limit of {0} tags.")]
    Tags(usize),
    /// The number of comments, variations and moves in variations, which is fixed.
    #[error("The game has more than the limit of {0} comments, variations and moves in variations.")]
    Notes(usize),
}

/// How large one game may be. The input as a whole has no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PgnLimits {
    /// Variations within one another; 10,000 by default.
    pub nesting: usize,
    /// Plies of the main line; 20,000 by default. The longest game that the laws allow has 17,697.
    pub plies: usize,
    /// Bytes of text, not counting the white space between tokens; 4 MiB by default.
    pub game_bytes: usize,
}

impl Default for PgnLimits {
    fn default() -> Self {
        Self { nesting: 10_000, plies: 20_000, game_bytes: 4 << 20 }
    }
}
