//! A move, described fully enough to be shown without knowing any rule.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::chess::notation::Numbering;
use crate::chess::notation::fen_writer::FenText;
use crate::chess::notation::san::SanText;
use crate::chess::notation::uci::UciText;
use crate::chess::{CastlingSide, Game, Move, Piece, Position, Square};

/// A move with all its effects, so that a client can apply it knowing no rules. Fields that do not
/// apply are absent.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[schema(as = Move)]
pub struct MoveAnswer {
    /// The move in UCI. Castling is `e1g1`, or under `chess960` the king taking its rook.
    #[schema(value_type = String, examples("e2e4"))]
    pub uci: UciText,
    /// The move in standard algebraic notation.
    #[schema(value_type = String, examples("e4"))]
    pub san: SanText,
    /// The square that the piece leaves.
    pub from: Square,
    /// The square that the piece lands on.
    pub to: Square,
    /// The piece that moves.
    pub piece: Piece,
    /// The position after the move.
    #[schema(value_type = String, examples("rnbqkbnr/pppppppp/8/8/4P3/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1"))]
    pub fen: FenText,
    /// The piece that is taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub capture: Option<Capture>,
    /// What the pawn becomes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub promotion: Option<Piece>,
    /// The rook's part in castling.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub castle: Option<Castle>,
    /// True if the move gives check or mate.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub check: bool,
    /// True if the move gives mate.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub checkmate: bool,
    /// The squares as numbers, when the request used a listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub numbers: Option<Numbers>,
}

/// A piece that is taken.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Capture {
    /// Its kind.
    pub piece: Piece,
    /// Where it stood: not the move's `to` when it is taken en passant.
    pub square: Square,
}

/// The rook's part in castling.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Castle {
    /// The wing.
    pub side: CastlingSide,
    /// The square that the rook leaves.
    pub rook_from: Square,
    /// The square that the rook lands on.
    pub rook_to: Square,
}

/// A move's squares, numbered as in the request's listing.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Numbers {
    /// The square that the piece leaves.
    pub from: u32,
    /// The square that the piece lands on.
    pub to: u32,
    /// The square that a castling rook leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub rook_from: Option<u32>,
    /// The square that a castling rook lands on.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub rook_to: Option<u32>,
    /// The square of the piece that is taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub captured: Option<u32>,
}

impl MoveAnswer {
    /// Describes the legal move `mv`.
    pub(crate) fn new(position: &Position, mv: Move, numbering: Option<Numbering>) -> Self {
        let (us, played, side) = (position.turn(), position.played(mv), mv.castling_side());
        let to = side.map_or(mv.to(), |side| side.king_to(us));
        let captured = played.captured;
        Self {
            uci: position.uci_text(mv),
            san: played.san(),
            from: mv.from(),
            to,
            piece: played.piece,
            fen: played.after.fen_text(),
            capture: captured.map(|piece| Capture { piece, square: mv.capture_square() }),
            promotion: mv.promotion(),
            castle: side.map(|side| Castle { side, rook_from: mv.to(), rook_to: side.rook_to(us) }),
            check: played.check,
            checkmate: played.checkmate,
            numbers: numbering.map(|numbering| Numbers {
                from: numbering.number(mv.from()),
                to: numbering.number(to),
                rook_from: side.map(|_| numbering.number(mv.to())),
                rook_to: side.map(|side| numbering.number(side.rook_to(us))),
                captured: captured.map(|_| numbering.number(mv.capture_square())),
            }),
        }
    }

    /// Describes `moves`, in the order of their UCI.
    pub(crate) fn sorted(position: &Position, moves: &[Move], numbering: Option<Numbering>) -> Vec<Self> {
        let mut answers: Vec<_> = moves.iter().map(|&mv| Self::new(position, mv, numbering)).collect();
        answers.sort_unstable_by(|left, right| left.uci.as_bytes().cmp(right.uci.as_bytes()));
        answers
    }
}

/// A game's moves, described only when they are read. It serialises as a list of [`MoveAnswer`]s.
pub struct History(pub(crate) Game, pub(crate) Option<Numbering>);

impl History {
    /// Describes each move.
    pub fn iter(&self) -> impl Iterator<Item = MoveAnswer> {
        self.0.start().along(self.0.moves()).map(|(before, mv)| MoveAnswer::new(&before, mv, self.1))
    }
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// A chosen move as text: in UCI, in numbers beside a listing, or `none`.
pub(crate) fn move_line(chosen: Option<(Position, Move)>, numbering: Option<Numbering>) -> String {
    match (chosen, numbering) {
        (None, _) => "none\n".into(),
        (Some((position, mv)), None) => position.uci(mv) + "\n",
        (Some((position, mv)), Some(numbering)) => position.numbered(mv, numbering) + "\n",
    }
}
