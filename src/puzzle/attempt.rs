//! Judging a solver's moves, which takes no search.

use super::Puzzle;
use crate::chess::{Move, Position};
use crate::explain::named_enum;

named_enum! {
    /// How an attempt stands.
    Progress {
        /// Right so far, with more to find.
        Correct = "correct",
        /// Right to the end.
        Solved = "solved",
        /// The solver's last move is not the solution.
        Wrong = "wrong",
    }
}

/// How the solver's latest move went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// Whether it was right.
    pub progress: Progress,
    /// The plies of the solution that came before it.
    pub before: Vec<Move>,
    /// The move.
    pub played: Move,
    /// The opponent's answer to a right move. A solved puzzle has one only if its solution ends with that.
    pub reply: Option<Move>,
}

/// Among the moves given, one of the opponent's is not the one that the puzzle plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Ply {ply} is the opponent's, and is not the puzzle's reply.")]
#[non_exhaustive]
pub struct WrongReply {
    /// Which of the moves, from 1.
    pub ply: usize,
}

impl Attempt {
    /// The moves that stay on the board. A wrong one is taken back.
    pub fn moves(&self) -> Vec<Move> {
        let played = (self.progress != Progress::Wrong).then_some(self.played);
        self.before.iter().copied().chain(played).chain(self.reply).collect()
    }
}

impl Puzzle {
    /// Judges `moves`, which are both sides' since the puzzle's position, up to the one that solves it or is wrong.
    /// Any move that mates solves it. `None` if there is no move.
    ///
    /// # Errors
    ///
    /// If the opponent is given another move than the solution's.
    pub fn judge(&self, moves: &[Move]) -> Result<Option<Attempt>, WrongReply> {
        let mut latest = None;
        for (index, ((position, right), &played)) in self.position().along(&self.moves).zip(moves).enumerate()
        {
            if index % 2 == 1 {
                if played != right {
                    return Err(WrongReply { ply: index + 1 });
                }
                continue;
            }
            let reply = self.moves.get(index + 1).copied();
            let (progress, reply) = if played != right {
                let will_do = mates(&position, played) || self.alternatives.contains(&played);
                (if will_do { Progress::Solved } else { Progress::Wrong }, None)
            } else if index / 2 + 1 < self.steps {
                (Progress::Correct, reply)
            } else {
                (Progress::Solved, reply.filter(|_| self.moves.len() == index + 2))
            };
            latest = Some(Attempt { progress, before: self.moves[..index].to_vec(), played, reply });
            if progress != Progress::Correct {
                break;
            }
        }
        Ok(latest)
    }

    /// Whether `mv` is right as the first move.
    pub(crate) fn starts_with(&self, mv: Move) -> bool {
        matches!(self.judge(&[mv]), Ok(Some(attempt)) if attempt.progress != Progress::Wrong)
    }
}

pub(super) fn mates(position: &Position, mv: Move) -> bool {
    position.play(mv).is_some_and(|after| after.is_checkmate())
}
