//! What is shown beside a board.

use serde::Serialize;
use utoipa::ToSchema;

use crate::chess::{Board, Color, Game, Piece};
use crate::openings::Openings;

/// What each side lacks of its sixteen pieces. An extra piece is taken for a promoted pawn.
#[derive(Serialize, ToSchema)]
pub struct Lost {
    /// White's, pawns first.
    pub white: Vec<Piece>,
    /// Black's, pawns first.
    pub black: Vec<Piece>,
}

impl Lost {
    pub(crate) fn on(board: &Board) -> Self {
        let [white, black] = Color::ALL.map(|color| board.lost(color));
        Self { white, black }
    }
}

/// Each side's pieces that the game's moves have captured, in that order.
#[derive(Serialize, ToSchema)]
pub struct Captured {
    /// White's, which Black took.
    pub white: Vec<Piece>,
    /// Black's, which White took.
    pub black: Vec<Piece>,
}

impl Captured {
    pub(crate) fn during(game: &Game) -> Self {
        let [white, black] = Color::ALL.map(|color| game.captured(color));
        Self { white, black }
    }
}

/// The last position of a game that has a name, by whatever order of moves it was reached.
#[derive(Serialize, ToSchema)]
#[schema(as = Opening)]
pub struct OpeningAnswer {
    /// Its code in the Encyclopaedia of Chess Openings.
    #[schema(examples("B20"))]
    pub eco: String,
    /// Its English name.
    #[schema(examples("Sicilian Defense"))]
    pub name: String,
    /// In a review: how many plies the game followed named theory.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub plies: Option<usize>,
}

impl OpeningAnswer {
    pub(crate) fn of(game: &Game, openings: &Openings) -> Option<Self> {
        openings.of_game(game).map(|opening| Self { eco: opening.eco, name: opening.name, plies: None })
    }
}
