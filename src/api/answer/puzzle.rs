//! What every puzzle has, whether it ships or a review finds it.

use serde::Serialize;
use utoipa::ToSchema;

use super::line::ExplainedLine;
use super::moves::MoveAnswer;
use crate::chess::{Color, Rules};
use crate::explain::Line;
use crate::puzzle::{Goal, Puzzle, Theme};

/// A puzzle, less its solution.
#[derive(Serialize, ToSchema)]
pub struct PuzzleFacts {
    /// Holds the whole puzzle, so that `/v1/puzzle` opens it on any server and in any later version.
    pub id: String,
    /// The position to solve.
    pub fen: String,
    /// The solver's side.
    pub turn: Color,
    /// The rules, if they are not `standard`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub rules: Option<Rules>,
    /// The opponent's move that led there, or null if the game began there.
    #[schema(required)]
    pub last_move: Option<MoveAnswer>,
    /// How hard it is, on the scale of Lichess's puzzles.
    pub rating: u16,
    /// What it is about.
    pub themes: Vec<Theme>,
    /// What the solver has to do. Only a review finds goals other than `win`.
    pub goal: Goal,
    /// How many moves the solver has to find.
    pub steps: usize,
    /// Under the goal `improve`: the other moves that solve it. Absent if there are none, and with `solution=false`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<MoveAnswer>,
    /// Three sentences that lead to the solver's next move: the idea, the piece, and the move. With `solution=false`, the first two.
    pub hints: Vec<String>,
}

impl ExplainedLine {
    /// The `solution` of `puzzle`.
    pub(crate) fn of_puzzle(puzzle: &Puzzle, solution: &Line) -> Self {
        let mut line = Self::new(solution, puzzle.audience());
        line.shown.text = puzzle.describe(solution);
        line
    }
}

impl PuzzleFacts {
    pub(crate) fn new(puzzle: &Puzzle, solution: &Line) -> Self {
        let (game, position) = (puzzle.game(), solution.start);
        Self {
            id: puzzle.id(),
            fen: position.fen(),
            turn: position.turn(),
            rules: Some(position.rules()).filter(|&rules| rules != Rules::Standard),
            last_move: game.moves().first().map(|&mv| MoveAnswer::new(game.start(), mv, None)),
            rating: puzzle.rating(),
            themes: puzzle.themes(),
            goal: puzzle.goal(),
            steps: puzzle.steps(),
            alternatives: MoveAnswer::sorted(&position, puzzle.alternatives(), None),
            hints: puzzle.hints(solution).into(),
        }
    }
}
