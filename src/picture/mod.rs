//! Pictures of a board, as SVG, PNG and GIF, in the board page's colours and with its pieces.

mod animation;
mod arrow;
mod badge;
mod coordinates;
#[cfg(feature = "server")]
mod gif;
#[cfg(feature = "server")]
mod lettering;
#[cfg(feature = "server")]
mod raster;
mod svg;
#[cfg(all(test, feature = "server"))]
mod tests;

pub use self::animation::Animation;
pub use self::arrow::{Arrow, ArrowColor, MarkReader};
pub use self::badge::Badge;
use crate::chess::{Board, Color, Game, Move, Position, Square};

/// The width and height of a picture, in pixels, unless another is asked for.
pub const DEFAULT_SIZE: u32 = 480;
/// The least width and height.
pub const SMALLEST_SIZE: u32 = 64;
/// The greatest width and height.
pub const LARGEST_SIZE: u32 = 2048;

/// What to draw.
#[derive(Clone)]
pub struct Picture {
    /// Where the pieces stand, which need not be a legal position.
    pub board: Board,
    /// The side to move, for the title.
    pub turn: Option<Color>,
    /// The square of a king in check.
    pub check: Option<Square>,
    /// The side whose first rank is at the bottom.
    pub orientation: Color,
    /// The width and height in pixels. It is brought within [`SMALLEST_SIZE`] and [`LARGEST_SIZE`].
    pub size: u32,
    /// The squares that the last move went from and to.
    pub last_move: Option<(Square, Square)>,
    /// What is drawn over the pieces.
    pub arrows: Vec<Arrow>,
    /// The squares that are tinted, each orange if it has no colour.
    pub highlights: Vec<(Square, Option<ArrowColor>)>,
    /// What judges the piece on a square.
    pub badge: Option<(Square, Badge)>,
}

impl Picture {
    /// `board` alone, from White's side.
    pub fn of_board(board: Board) -> Self {
        let (orientation, size) = (Color::White, DEFAULT_SIZE);
        Self {
            board,
            turn: None,
            check: None,
            orientation,
            size,
            last_move: None,
            arrows: Vec::new(),
            highlights: Vec::new(),
            badge: None,
        }
    }

    /// The present position of `game`, with its last move and any check.
    pub fn of_game(game: &Game) -> Self {
        Self::of_position(game.position(), game.moves().last().copied())
    }

    fn of_position(position: &Position, last_move: Option<Move>) -> Self {
        let turn = position.turn();
        Self {
            turn: Some(turn),
            check: position.checkers().any().then(|| position.king(turn)),
            last_move: last_move.filter(|mv| !mv.is_null()).map(|mv| arrow::path(mv, !turn)),
            ..Self::of_board(*position.board())
        }
    }

    /// An SVG document that needs no font and no other file.
    pub fn svg(&self) -> String {
        svg::Drawing(self).to_string()
    }

    fn width(&self) -> u32 {
        self.size.clamp(SMALLEST_SIZE, LARGEST_SIZE)
    }
}
