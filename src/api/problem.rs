//! The one kind of error answer: RFC 9457 problem details.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::answer::MoveAnswer;
use crate::chess::notation::pgn::{ErrorKind, PgnError};
use crate::chess::notation::{MoveError, Numbering};
use crate::chess::{IllegalPosition, Move, Position};

pub(crate) const CURL_HINT: &str =
    " If this is a file, note that curl -d joins its lines: use --data-binary.";

/// The kind of error. Later versions may add kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ProblemCode)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Code {
    InvalidParameter,
    LimitExceeded,
    InvalidFen,
    InvalidListing,
    InvalidPgn,
    InvalidMove,
    IllegalPosition,
    IllegalMove,
    AmbiguousMove,
    PromotionRequired,
    GameOver,
    NoPuzzle,
    Unauthorized,
    NotFound,
    MethodNotAllowed,
    TooSlow,
    TooLarge,
    UnsupportedMediaType,
    RateLimited,
    Internal,
    Busy,
}

impl Code {
    pub(crate) fn name(self) -> &'static str {
        self.describe().1
    }

    /// The status, the name on the wire, and the title.
    fn describe(self) -> (u16, &'static str, &'static str) {
        match self {
            Self::InvalidParameter => (400, "invalid_parameter", "Invalid parameter"),
            Self::LimitExceeded => (400, "limit_exceeded", "Limit exceeded"),
            Self::InvalidFen => (400, "invalid_fen", "Invalid FEN"),
            Self::InvalidListing => (400, "invalid_listing", "Invalid listing"),
            Self::InvalidPgn => (400, "invalid_pgn", "Invalid PGN"),
            Self::InvalidMove => (400, "invalid_move", "Invalid move"),
            Self::IllegalPosition => (422, "illegal_position", "Illegal position"),
            Self::IllegalMove => (422, "illegal_move", "Illegal move"),
            Self::AmbiguousMove => (422, "ambiguous_move", "Ambiguous move"),
            Self::PromotionRequired => (422, "promotion_required", "Promotion required"),
            Self::GameOver => (422, "game_over", "Game over"),
            Self::NoPuzzle => (422, "no_puzzle", "No puzzle"),
            Self::Unauthorized => (401, "unauthorized", "Unauthorized"),
            Self::NotFound => (404, "not_found", "Not found"),
            Self::MethodNotAllowed => (405, "method_not_allowed", "Method not allowed"),
            Self::TooSlow => (408, "too_slow", "Too slow"),
            Self::TooLarge => (413, "too_large", "Too large"),
            Self::UnsupportedMediaType => (415, "unsupported_media_type", "Unsupported media type"),
            Self::RateLimited => (429, "rate_limited", "Rate limited"),
            Self::Internal => (500, "internal", "Internal error"),
            Self::Busy => (503, "busy", "Busy"),
        }
    }
}

/// Why a request failed. It is boxed, so that results stay small.
#[derive(Clone, Debug)]
pub struct Problem(pub Box<ProblemDetails>);

/// Why a request failed (RFC 9457). Branch on `code`, and show `detail`.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ProblemDetails {
    /// The code as a URI.
    pub r#type: String,
    /// The code in words.
    pub title: &'static str,
    /// The HTTP status.
    pub status: u16,
    /// The kind of error. Each response's examples show the codes that go with its status.
    pub code: Code,
    /// The cause, in sentences. It may quote the request, so treat it as text and not as HTML.
    pub detail: String,
    /// The parameter that is wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub param: Option<String>,
    /// For `illegal_position`: `kings`, `pawns_on_back_rank`, `opposite_check`, `too_many_pieces` or
    /// `impossible_check`. For `illegal_move`: `no_piece`, `wrong_turn`, `cannot_move_there`, `blocked`,
    /// `pinned`, `in_check`, `into_check`, `castling_right_lost`, `castling_through_check`,
    /// `castling_rook_attacked`, `en_passant_expired` or `bad_promotion`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub reason: Option<&'static str>,
    /// Which move of `moves` or of the PGN is wrong, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub ply: Option<usize>,
    /// For `ambiguous_move` and `promotion_required`: the legal moves that fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub candidates: Option<Vec<MoveAnswer>>,
    /// For an error in PGN: which game, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub game: Option<usize>,
    /// For an error in one of several uploaded files: its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub file: Option<String>,
    /// For an error in PGN: on which line, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub line: Option<usize>,
    /// For `busy` and `rate_limited`: when to try again.
    #[serde(skip)]
    pub wait: Duration,
    /// For a move that was refused: where, and why.
    #[serde(skip)]
    pub(crate) refused: Option<(Position, MoveError)>,
}

impl Problem {
    pub(crate) fn new(code: Code, detail: impl ToString) -> Self {
        let (status, name, title) = code.describe();
        Self(Box::new(ProblemDetails {
            r#type: format!("urn:autochess:problem:{name}"),
            title,
            status,
            code,
            detail: detail.to_string(),
            param: None,
            reason: None,
            ply: None,
            candidates: None,
            game: None,
            file: None,
            line: None,
            wait: Duration::ZERO,
            refused: None,
        }))
    }

    pub(crate) fn invalid(param: &str, detail: impl ToString) -> Self {
        Self::new(Code::InvalidParameter, detail).about(param)
    }

    pub(crate) fn busy(detail: &str) -> Self {
        Self::new(Code::Busy, detail)
    }

    pub(crate) fn about(mut self, param: &str) -> Self {
        self.0.param = Some(param.into());
        self
    }

    /// With one more sentence in its detail.
    pub(crate) fn adding(mut self, sentence: &str) -> Self {
        self.0.detail.extend([" ", sentence]);
        self
    }

    pub(crate) fn at_ply(mut self, ply: usize) -> Self {
        self.0.ply = Some(ply);
        self
    }

    pub(crate) fn retry_after(mut self, wait: Duration) -> Self {
        self.0.wait = wait;
        self
    }

    fn because(mut self, reason: &'static str) -> Self {
        self.0.reason = Some(reason);
        self
    }

    /// For a move that was sent in `position`.
    pub(crate) fn of_move(error: MoveError, position: &Position, numbering: Option<Numbering>) -> Self {
        let with_candidates = |code, moves: &[Move]| {
            let candidates = MoveAnswer::sorted(position, moves, numbering);
            let choices: Vec<_> = candidates.iter().map(|candidate| candidate.san.as_str()).collect();
            let mut problem = Self::new(code, format!("{error} It could be {}.", choices.join(" or ")));
            problem.0.candidates = Some(candidates);
            problem
        };
        let mut problem = match &error {
            MoveError::Illegal(illegal) => {
                Self::new(Code::IllegalMove, &error).because(illegal.reason().name())
            }
            MoveError::Ambiguous(moves) => with_candidates(Code::AmbiguousMove, moves),
            MoveError::PromotionRequired(moves) => with_candidates(Code::PromotionRequired, moves),
            _ => Self::new(Code::InvalidMove, &error),
        };
        problem.0.refused = Some((*position, error));
        problem
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.detail)
    }
}

impl std::error::Error for Problem {}

impl From<IllegalPosition> for Problem {
    fn from(error: IllegalPosition) -> Self {
        Self::new(Code::IllegalPosition, error).because(error.name())
    }
}

impl From<&PgnError> for Problem {
    fn from(error: &PgnError) -> Self {
        let mut problem = match &error.kind {
            ErrorKind::Position(error) => Self::from(*error),
            ErrorKind::Move { ply, error: MoveError::Unreadable(_), .. } => {
                Self::new(Code::InvalidPgn, "").at_ply(*ply)
            }
            ErrorKind::Move { ply, position, error } => {
                Self::of_move(error.clone(), position, None).at_ply(*ply)
            }
            ErrorKind::Limit(_) => Self::new(Code::LimitExceeded, ""),
            _ => Self::new(Code::InvalidPgn, ""),
        };
        (problem.0.detail, problem.0.game, problem.0.line) =
            (error.to_string(), Some(error.game), Some(error.line));
        problem.0.file.clone_from(&error.file);
        if !error.text.contains('\n') && error.line == 1 && error.tags.len() > 1 {
            problem.0.detail += CURL_HINT;
        }
        problem.about("pgn")
    }
}
