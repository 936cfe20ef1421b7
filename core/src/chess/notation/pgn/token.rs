//! The pieces that PGN is made of.

use std::fmt;

use crate::chess::notation::SyntaxError;
use crate::chess::notation::move_list::MoveText;

pub(super) enum Token {
    Tag(String, String),
    /// A move number, with the count of its dots.
    Number(u32, usize),
    /// A move in some language.
    Move(MoveText),
    /// A null move.
    Pass,
    /// A numeric annotation glyph, or a symbol that stands for one.
    Nag(u16),
    Comment(String),
    Open,
    Close,
    /// A `}` that closes no comment.
    StrayBrace,
    /// A result, spelled as the standard has it.
    Result(&'static str),
    /// A word that is none of those.
    Unknown(SyntaxError, String),
    /// Something that spoils its game wherever it stands, such as a comment with no end.
    Broken(SyntaxError),
}

/// A token, and where it was found.
pub(super) struct Lexeme {
    pub(super) token: Token,
    pub(super) line: usize,
    /// Where its word starts in the text.
    pub(super) offset: usize,
    /// The line ends between it and the token before. Two make an empty line.
    pub(super) line_ends: usize,
    pub(super) bytes: usize,
}

impl Lexeme {
    pub(super) fn follows_empty_line(&self) -> bool {
        self.line_ends > 1
    }
}

/// The token as it might be quoted in a comment.
impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number, dots) => write!(f, "{number}{}", &"..."[..(*dots).min(3)]),
            Self::Move(MoveText { text, .. }) | Self::Comment(text) | Self::Unknown(_, text) => {
                f.write_str(text)
            }
            Self::Pass => f.write_str("--"),
            Self::Nag(nag) => write!(f, "${nag}"),
            Self::Open => f.write_str("("),
            Self::Close => f.write_str(")"),
            Self::Result(result) => f.write_str(result),
            Self::Tag(..) | Self::Broken(_) | Self::StrayBrace => Ok(()),
        }
    }
}
