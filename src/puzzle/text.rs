//! What a solver is told: the task, and how a move went.

use super::finder::LEAST_GAIN;
use super::{Attempt, Goal, Progress, Puzzle};
use crate::engine::Elo;
use crate::explain::{Analyst, Audience, Cause, Explanation, Line, side};

/// Why a move does not solve a puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refutation {
    /// What comes of the move. Any better line in it is the puzzle's solution.
    pub explanation: Explanation,
    /// What is wrong with the move, and what was right.
    pub text: String,
    /// Only what is wrong, for a solver who will try again.
    pub spoiler_free_text: String,
}

impl Puzzle {
    /// The readers that its rating suggests.
    pub fn audience(&self) -> Audience {
        Audience::of(Elo::new(self.rating.min(Elo::MAX.rating())))
    }

    /// Such as "White to move and win."
    pub fn task(&self) -> String {
        let task = match self.goal {
            Goal::Win => " and win",
            Goal::Save => " and save the game",
            Goal::Improve => ". Find a better move than was played",
        };
        format!("{} to move{task}.", side(self.position().turn()))
    }

    /// The sentence of `line`, which is the solution or the rest of it. Where the moves have nothing to show, it says
    /// what they are worth.
    pub fn describe(&self, line: &Line) -> String {
        let shows_point = line.mate.is_some() || line.draw.is_some() || line.material >= LEAST_GAIN;
        let worth = match self.goal {
            Goal::Win if !shows_point => " It is the only way to win.",
            Goal::Save if line.start == self.position() => " Every other move loses.",
            _ => "",
        };
        line.text(self.audience()) + worth
    }

    /// Three sentences that lead to the first move of such a `line`: the idea, the piece, and the move.
    pub fn hints(&self, line: &Line) -> [String; 3] {
        let [idea, piece, _] = line.hints(self.audience());
        [idea, piece, self.describe(line)]
    }

    /// How `attempt` went, in words that give nothing away.
    pub fn comment(&self, attempt: &Attempt) -> String {
        let before = *self.game_after(&attempt.before).position();
        let (played, after) = (before.san(attempt.played), before.after(attempt.played));
        match (attempt.progress, attempt.reply) {
            (Progress::Wrong, _) => format!("{played} is not the answer."),
            (Progress::Correct, Some(reply)) => {
                format!("{played} is right. {} answers {}.", side(after.turn()), after.san(reply))
            }
            _ if self.moves[attempt.before.len()] == attempt.played => {
                format!("Solved. {}", self.describe(&self.solution()))
            }
            _ if after.is_checkmate() => format!("Solved. {played} is checkmate."),
            _ => {
                format!("Solved. {played} will do, and {} is the engine's choice.", before.san(self.moves[0]))
            }
        }
    }

    /// Why the move of a [wrong](Progress::Wrong) `attempt` fails. `None` for any other.
    pub fn refute(&self, attempt: &Attempt, analyst: &mut Analyst) -> Option<Refutation> {
        let right =
            self.solution_from(attempt.before.len()).filter(|_| attempt.progress == Progress::Wrong)?;
        let mut explanation = analyst.explain(&self.game_after(&attempt.before), attempt.played)?;
        explanation.audience = self.audience();
        let spoiler_free_text = self.what_is_wrong(&explanation, &right);
        // A search sees less than the one that proved the puzzle, and must not contradict it.
        let agrees = explanation.bad_move.as_ref().is_some_and(|bad| bad.better.moves[0] == right.moves[0]);
        let text = if agrees {
            explanation.to_string()
        } else {
            format!("{spoiler_free_text} {}", self.describe(&right))
        };
        if let Some(bad) = explanation.bad_move.as_mut().filter(|_| !agrees) {
            bad.better = right;
            explanation.differences.clear();
        }
        Some(Refutation { explanation, text, spoiler_free_text })
    }

    fn what_is_wrong(&self, explanation: &Explanation, right: &Line) -> String {
        let (line, audience) = (&explanation.line, explanation.audience);
        let (san, them) = (line.san(), side(!line.start.turn()));
        let played = &san[0];
        let Some(bad) = &explanation.bad_move else {
            return format!("{played} is playable, but there is better.");
        };
        let failure = match (self.goal, right.mate) {
            (_, Some(1)) => "is not mate",
            (_, Some(_)) => "lets the mate go",
            (Goal::Win, _) => "lets the win slip",
            (Goal::Save, _) => "does not save the game",
            (Goal::Improve, _) => "is not good enough",
        };
        match (bad.cause, &bad.refutation, san.get(1)) {
            (Cause::AllowsMate | Cause::LosesMaterial, Some(refutation), _) => {
                format!("{played} {failure}: {them}'s {}", refutation.text(audience))
            }
            (Cause::AllowsDraw, ..) => line.text(audience),
            (.., Some(reply)) => format!("{played} {failure}: {them} can answer {reply}."),
            _ => format!("{played} {failure}."),
        }
    }
}
