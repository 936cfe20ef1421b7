//! The requests for puzzles, and the reading of an attempt.

use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use super::answer::{PuzzleAnswer, PuzzlesAnswer};
use super::choice::{Chosen, PuzzleParams, items};
use crate::api::answer::Format;
use crate::api::limits::Limits;
use crate::api::params::{GameParams, MoveList, PuzzleCount, flag, optional_flag, text};
use crate::api::problem::{Code, Problem};
use crate::chess::Move;
use crate::chess::notation::Language;
use crate::chess::notation::text::bare;
use crate::explain::Analyst;
use crate::puzzle::{Attempt, Progress, Puzzle, WrongReply};

const USUAL_COUNT: usize = 10;
/// Describing a puzzle takes about as long as reading this much text.
const BYTES_A_PUZZLE: usize = 1000;
const BOTH_SIDES: &str = "moves has all that was played since the puzzle's fen, the opponent's replies too.";

/// A puzzle to choose or to name, and any attempt at it.
#[derive(Default, Deserialize, ToSchema)]
pub struct PuzzleRequest {
    /// Which puzzle to choose.
    #[serde(flatten)]
    pub choice: PuzzleParams,
    /// Names a puzzle, in place of `rating`, `themes` and `seed`.
    #[serde(default, deserialize_with = "text")]
    #[schema(examples("p12w02r0j8000gm0003dqc7gm7nr7k8mcwx"))]
    pub id: Option<String>,
    /// Whether to give the solution; true by default. With false, no hint or explanation names it either.
    #[serde(default, deserialize_with = "optional_flag")]
    pub solution: Option<bool>,
    /// With `id`: all that has been played since the puzzle's `fen`, by both sides, in UCI or SAN.
    #[schema(value_type = Vec<String>, required = false, examples("e4"))]
    pub moves: Option<MoveList>,
    /// With `id`: the solver's next move, after `moves`.
    #[schema(value_type = Option<String>, examples("e2e4"))]
    pub r#move: Option<MoveList>,
    /// Promotes to a queen if `move` names no piece. Without it, the answer is `promotion_required`.
    #[serde(default, deserialize_with = "flag")]
    pub auto_queen: bool,
    /// The language of the piece letters in `moves` and `move`; English by default.
    pub language: Option<Language>,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub format: Option<Format>,
}

/// Several puzzles to choose or to name.
#[derive(Default, Deserialize, ToSchema)]
pub struct PuzzlesRequest {
    /// Which puzzles to choose.
    #[serde(flatten)]
    pub choice: PuzzleParams,
    /// How many different ones; 10 by default.
    pub count: Option<PuzzleCount>,
    /// Names up to 100 puzzles, in place of `rating`, `themes`, `seed` and `count`.
    #[serde(default, deserialize_with = "ids")]
    #[schema(required = false, examples("p12w02r0j8000gm0003dqc7gm7nr7k8mcwx"))]
    pub id: Vec<String>,
    /// Whether to give the solutions; true by default. With false, no hint names them either.
    #[serde(default, deserialize_with = "optional_flag")]
    pub solution: Option<bool>,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub format: Option<Format>,
}

fn ids<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(items(&text(deserializer)?.unwrap_or_default().replace(char::is_whitespace, ",")))
}

/// A request that has been read, and its attempt judged.
pub(crate) struct PuzzleInput {
    chosen: Chosen,
    attempt: Option<Attempt>,
    shows_solution: bool,
}

impl PuzzleRequest {
    /// Roughly how much text there is to read.
    pub(crate) fn bytes(&self) -> usize {
        self.id
            .iter()
            .map(String::len)
            .chain(self.moves.iter().chain(&self.r#move).map(MoveList::bytes))
            .sum()
    }

    pub(crate) fn read(mut self, limits: &Limits) -> Result<PuzzleInput, Problem> {
        // A form's empty field names no puzzle.
        let mut chosen = match self.id.as_deref().map(bare).filter(|id| !id.is_empty()) {
            Some(id) => self.choice.named([&*id])?,
            None if self.moves.iter().chain(&self.r#move).any(|list| !list.text().trim().is_empty()) => {
                return Err(Problem::invalid(
                    "id",
                    "An attempt needs the puzzle's id. Send its next with the move.",
                ));
            }
            None => self.choice.choose(1)?,
        };
        let attempt = self.attempt(&chosen.puzzles[0], &mut chosen.warnings, limits)?;
        Ok(PuzzleInput { chosen, attempt, shows_solution: self.solution != Some(false) })
    }

    fn attempt(
        &mut self,
        puzzle: &Puzzle,
        warnings: &mut Vec<String>,
        limits: &Limits,
    ) -> Result<Option<Attempt>, Problem> {
        let position = puzzle.position();
        let params = GameParams {
            fen: Some(position.fen()),
            moves: self.moves.take(),
            rules: Some(position.rules()),
            language: self.language,
            ..GameParams::default()
        };
        let mut input = params.read(limits).map_err(|mut problem| {
            if problem.0.code == Code::IllegalMove && problem.0.ply.is_some_and(|ply| ply % 2 == 0) {
                problem.0.detail += &format!(" {BOTH_SIDES}");
            }
            problem
        })?;
        let mut attempt = judge(puzzle, input.game.moves())?;
        if let Some(list) = &self.r#move {
            let mut moves = still_open(attempt.as_ref())?;
            input.game = puzzle.game_after(&moves);
            moves.push(input.one_move("move", list, self.auto_queen)?);
            attempt = judge(puzzle, &moves)?;
        }
        warnings.extend(input.about().warnings);
        Ok(attempt)
    }
}

fn judge(puzzle: &Puzzle, moves: &[Move]) -> Result<Option<Attempt>, Problem> {
    let refuse = |ply, detail: String| Problem::new(Code::InvalidMove, detail).about("moves").at_ply(ply);
    if let Some(index) = moves.iter().position(|mv| mv.is_null()) {
        return Err(refuse(index + 1, "A puzzle has no null moves.".into()));
    }
    puzzle.judge(moves).map_err(|error @ WrongReply { ply, .. }| refuse(ply, format!("{error} {BOTH_SIDES}")))
}

/// The moves on the board, if `attempt` leaves one to find.
fn still_open(attempt: Option<&Attempt>) -> Result<Vec<Move>, Problem> {
    let Some(attempt) = attempt else { return Ok(Vec::new()) };
    let detail = match attempt.progress {
        Progress::Correct => return Ok(attempt.moves()),
        Progress::Solved => "The puzzle is already solved.".into(),
        Progress::Wrong => {
            format!(
                "Ply {} of moves is wrong. To try again, send next, which takes it back.",
                attempt.before.len() + 1
            )
        }
    };
    Err(Problem::new(Code::GameOver, detail).about("move"))
}

impl PuzzleInput {
    /// Whether there is a wrong move to explain.
    pub(crate) fn needs_search(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.progress == Progress::Wrong)
    }

    /// Only an input that [needs a search](Self::needs_search) needs an analyst.
    pub(crate) fn answer(self, analyst: Option<Analyst>) -> PuzzleAnswer {
        let Self { chosen: Chosen { puzzles, seed, warnings, repeats }, attempt, shows_solution } = self;
        let mut answer = PuzzleAnswer::new(&puzzles[0], attempt.as_ref(), shows_solution);
        if let Some((attempt, mut analyst)) = attempt.zip(analyst) {
            answer.explain(puzzles[0].refute(&attempt, &mut analyst), shows_solution);
        }
        PuzzleAnswer { seed, warnings, repeats, ..answer }
    }
}

impl PuzzlesRequest {
    fn count(&self) -> usize {
        self.count.map_or(USUAL_COUNT, PuzzleCount::get)
    }

    /// How much text would take as long to read as this takes to answer.
    pub(crate) fn bytes(&self) -> usize {
        BYTES_A_PUZZLE * if self.id.is_empty() { self.count() } else { self.id.len() }
    }

    /// The answer, which needs no search.
    pub fn answer(&self) -> Result<PuzzlesAnswer, Problem> {
        let Chosen { puzzles, seed, warnings, repeats } = if self.id.is_empty() {
            self.choice.choose(self.count())?
        } else if self.count.is_some() {
            return Err(Problem::invalid("count", "Give id or count, not both."));
        } else if PuzzleCount::new(self.id.len()).is_none() {
            let detail = format!("id can name at most 100 puzzles, not {}.", self.id.len());
            return Err(Problem::new(Code::LimitExceeded, detail).about("id"));
        } else {
            self.choice.named(self.id.iter().map(String::as_str))?
        };
        let describe = |puzzle| PuzzleAnswer::new(puzzle, None, self.solution != Some(false));
        Ok(PuzzlesAnswer { puzzles: puzzles.iter().map(describe).collect(), seed, warnings, repeats })
    }
}
