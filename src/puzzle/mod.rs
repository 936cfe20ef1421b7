//! Puzzles: finding them, rating them, naming them, and judging an attempt. `docs/internals/puzzles.md` has the methods.
//!
//! ```
//! use autochess::puzzle::{Collection, Puzzle, Theme, Progress};
//!
//! let puzzle = &Collection::embedded().choose(Some(1200), &[Theme::Fork], 1, 7)[0];
//! assert!(puzzle.themes().contains(&Theme::Fork) && puzzle.rating().abs_diff(1200) <= 100);
//!
//! // The id is all that there is to store.
//! let again: Puzzle = puzzle.id().parse()?;
//! let attempt = again.judge(&puzzle.solution().moves)?;
//! assert_eq!(attempt.map(|attempt| attempt.progress), Some(Progress::Solved));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod bits;
mod collection;
mod finder;
mod id;
#[doc(hidden)]
pub mod rating;
mod retry;
mod text;
mod themes;

pub use attempt::{Attempt, Progress, WrongReply};
pub use collection::Collection;
pub(crate) use finder::mate_in_one;
pub use id::IdError;
pub use text::Refutation;
pub use themes::Theme;

use crate::chess::{Game, Move, Position};
use crate::explain::{Line, named_enum};

/// The longest solution, in plies.
const LONGEST_SOLUTION: usize = 64;
/// What every win is taken to be worth, in centipawns.
const WON: i32 = 300;
/// The largest score that a puzzle keeps, in centipawns.
const LARGEST_SCORE: i32 = 1000;

named_enum! {
    /// What the solver has to do.
    Goal {
        /// Find the only moves that win.
        Win = "win",
        /// Find the only moves that do not lose.
        Save = "save",
        /// Find a good move, where the game had a bad one. There may be several.
        Improve = "improve",
    }
}

/// A position, and the moves that solve it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The position before `last_move`.
    start: Position,
    last_move: Option<Move>,
    goal: Goal,
    /// Legal, and not empty. It may go on after the solver's last step, to show the point.
    moves: Vec<Move>,
    /// How many of the solver's moves are asked for.
    steps: usize,
    /// Under [`Goal::Improve`]: the other moves that will do.
    alternatives: Vec<Move>,
    /// What the solution is worth to the solver, in centipawns. Of a win, only that it is one is kept.
    score: i32,
    rating: u16,
}

impl Puzzle {
    /// The puzzle of winning `game` by `solution`, which is taken on trust. `None` if that is empty, illegal, or
    /// longer than 64 plies.
    pub fn new(game: &Game, solution: &[Move]) -> Option<Self> {
        Line::new(game, solution).filter(|_| solution.len() <= LONGEST_SOLUTION)?;
        Some(Self::unrated(game, Goal::Win, solution, WON).rated())
    }

    /// With all of the solver's moves asked for.
    fn unrated(game: &Game, goal: Goal, solution: &[Move], score: i32) -> Self {
        let last = game.start().along(game.moves()).last().filter(|(_, mv)| !mv.is_null());
        let moves: Vec<_> = solution.iter().copied().take(LONGEST_SOLUTION).collect();
        Self {
            start: last.map_or(*game.position(), |(before, _)| before),
            last_move: last.map(|(_, mv)| mv),
            goal,
            steps: moves.len().div_ceil(2),
            moves,
            alternatives: Vec::new(),
            score: if goal == Goal::Win { WON } else { score.clamp(-LARGEST_SCORE, LARGEST_SCORE) },
            rating: 0,
        }
    }

    fn rated(self) -> Self {
        self.rated_by(rating::Model::embedded())
    }

    /// The position to solve.
    pub fn position(&self) -> Position {
        self.last_move.map_or(self.start, |mv| self.start.after(mv))
    }

    /// A game that stands at that position. Its one move, if it has any, is the opponent's last.
    pub fn game(&self) -> Game {
        self.game_after(&[])
    }

    /// The same, with `moves` played, which must be legal.
    pub(crate) fn game_after(&self, moves: &[Move]) -> Game {
        let mut game = Game::new(self.start);
        self.last_move.iter().chain(moves).for_each(|&mv| _ = game.play(mv));
        game
    }

    /// What the solver has to do.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// How many moves the solver has to find.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The other first moves that solve it. Only [`Goal::Improve`] has any.
    pub fn alternatives(&self) -> &[Move] {
        &self.alternatives
    }

    /// How hard it is, on the scale of Lichess's puzzles.
    pub fn rating(&self) -> u16 {
        self.rating
    }

    /// The solver's moves and the replies. After the solver's last [step](Self::steps), it may go on to show the point.
    pub fn solution(&self) -> Line {
        self.solution_from(0).expect("a solution is legal, and not empty")
    }

    /// What is left of the solution after `plies` of it.
    pub(crate) fn solution_from(&self, plies: usize) -> Option<Line> {
        let (played, rest) = self.moves.split_at_checked(plies)?;
        Line::with_score(&self.game_after(played), rest, self.score)
    }

    /// What it is about, in the order of [`Theme::ALL`].
    pub fn themes(&self) -> Vec<Theme> {
        themes::of(self, &self.solution())
    }
}
