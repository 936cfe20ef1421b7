//! A puzzle, and how an attempt at it stands.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::answer::{
    Answer, Dests, ExplainedLine, ExplanationAnswer, LegalMoves, MoveAnswer, PuzzleFacts,
};
use crate::chess::{Bitboard, Square};
use crate::puzzle::{Attempt, Progress, Puzzle, Refutation};

/// The JSON of one puzzle.
const BYTES_A_PUZZLE: usize = 2000;

/// A puzzle, and how any attempt at it stands.
#[derive(Serialize, ToSchema)]
pub struct PuzzleAnswer {
    /// The puzzle.
    #[serde(flatten)]
    pub facts: PuzzleFacts,
    /// The solver's moves and the replies. After the last of the `steps`, it may go on to show the point. Absent with `solution=false`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub solution: Option<ExplainedLine>,
    /// With `moves` or `move`: how the solver's last move went.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub attempt: Option<Progress>,
    /// With `attempt`: that move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub played: Option<MoveAnswer>,
    /// The opponent's answer to a `correct` move, and to one that `solved` a puzzle whose solution ends with a reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub reply: Option<MoveAnswer>,
    /// Why a `wrong` move fails. With `solution=false` it has no `better`, `flaw`, `misses` or `differences`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub explanation: Option<Box<ExplanationAnswer>>,
    /// A sentence for the solver: the task, or how the attempt went.
    pub text: String,
    /// The position to show now: after the reply, or with a wrong move taken back.
    pub current_fen: String,
    /// For each piece that can move there, the squares that it can be dropped on. Empty once the puzzle is solved.
    #[schema(value_type = BTreeMap<String, Vec<Square>>, examples(json!({"g1": ["f3", "h3"]})))]
    pub dests: Dests,
    /// What to send with the solver's next `move`.
    pub next: PuzzleNext,
    /// If the puzzle was chosen: the seed that chooses it again.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub seed: Option<u64>,
    /// Where the answer falls short of the request, and what had to be assumed. Absent when there is nothing to say.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(super) repeats: bool,
}

/// An attempt as parameters of `/v1/puzzle`.
#[derive(Serialize, ToSchema)]
pub struct PuzzleNext {
    /// The puzzle.
    pub id: String,
    /// The right moves so far and their replies, in UCI.
    pub moves: Vec<String>,
    /// False if the solution is left out, and otherwise absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub solution: Option<bool>,
}

/// Different puzzles.
#[derive(Serialize, ToSchema)]
pub struct PuzzlesAnswer {
    /// The easiest first, or in the order of `id`.
    pub puzzles: Vec<PuzzleAnswer>,
    /// If they were chosen: the seed that chooses them again.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub seed: Option<u64>,
    /// Where the answer falls short of the request. Absent when it does not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(super) repeats: bool,
}

impl PuzzleAnswer {
    /// With no explanation yet.
    pub(super) fn new(puzzle: &Puzzle, attempt: Option<&Attempt>, shows_solution: bool) -> Self {
        let (solution, progress) = (puzzle.solution(), attempt.map(|attempt| attempt.progress));
        let mut facts = PuzzleFacts::new(puzzle, &solution);
        let moves = attempt.map(Attempt::moves).unwrap_or_default();
        let is_solved = progress == Some(Progress::Solved);
        if let Some(rest) =
            (!moves.is_empty() && !is_solved).then(|| puzzle.solution_from(moves.len())).flatten()
        {
            facts.hints = puzzle.hints(&rest).into();
        }
        if !shows_solution {
            facts.hints.pop();
            facts.alternatives.clear();
        }
        let after = |moves| *puzzle.game_after(moves).position();
        let (current, played) = (after(&moves), attempt.map(|attempt| (after(&attempt.before), attempt)));
        let movers = if is_solved { Bitboard::EMPTY } else { Bitboard::FULL };
        Self {
            solution: shows_solution.then(|| ExplainedLine::of_puzzle(puzzle, &solution)),
            attempt: progress,
            played: played.map(|(before, attempt)| MoveAnswer::new(&before, attempt.played, None)),
            reply: played.and_then(|(before, attempt)| {
                Some(MoveAnswer::new(&before.after(attempt.played), attempt.reply?, None))
            }),
            explanation: None,
            text: attempt.map_or_else(|| puzzle.task(), |attempt| puzzle.comment(attempt)),
            current_fen: current.fen(),
            dests: Dests(LegalMoves::new(&current, None, movers)),
            next: PuzzleNext {
                id: facts.id.clone(),
                moves: solution.start.along(&moves).map(|(before, mv)| before.uci(mv)).collect(),
                solution: (!shows_solution).then_some(false),
            },
            facts,
            seed: None,
            warnings: Vec::new(),
            repeats: false,
        }
    }

    pub(super) fn explain(&mut self, refutation: Option<Refutation>, shows_solution: bool) {
        let Some(refutation) = refutation else { return };
        let mut explanation = ExplanationAnswer::from(&refutation.explanation);
        self.text = if shows_solution { refutation.text } else { refutation.spoiler_free_text };
        explanation.line.shown.text = self.text.clone();
        if !shows_solution {
            (explanation.better, explanation.flaw, explanation.next_best) = (None, None, None);
            (explanation.misses, explanation.differences) = (None, Vec::new());
        }
        self.explanation = Some(explanation.into());
    }
}

impl Answer for PuzzleAnswer {
    fn text(&self) -> String {
        let PuzzleFacts { id, rating, fen, .. } = &self.facts;
        match (self.attempt, &self.reply, &self.solution) {
            (Some(attempt), Some(reply), _) => format!("{} {}\n", attempt.name(), reply.uci),
            (Some(attempt), None, _) => format!("{}\n", attempt.name()),
            (None, _, Some(solution)) => format!("{id}\t{rating}\t{fen}\t{}\n", solution.shown.uci.join(" ")),
            (None, _, None) => format!("{id}\t{rating}\t{fen}\n"),
        }
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn is_cacheable(&self) -> bool {
        self.repeats
    }
}

impl Answer for PuzzlesAnswer {
    fn text(&self) -> String {
        self.puzzles.iter().map(Answer::text).collect()
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn is_cacheable(&self) -> bool {
        self.repeats
    }

    fn size_hint(&self) -> usize {
        BYTES_A_PUZZLE * self.puzzles.len()
    }
}
