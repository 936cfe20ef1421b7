//! How bad a move is.

use crate::engine::Score;

/// Only the endgame tables score a position this high.
const PROVEN: i32 = 19_000;
const PROVEN_LOSS: i32 = -PROVEN;

/// The class of a bad move as Lichess defines it, from the least to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Judgement {
    /// The mover's win percent fell by 5 or more.
    Inaccuracy,
    /// It fell by 10 or more.
    Mistake,
    /// It fell by 15 or more.
    Blunder,
}

impl Judgement {
    /// `inaccuracy`, `mistake` or `blunder`.
    pub const fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// The judgement, if any, of a move that takes the mover's score from `before` to `after`.
    pub fn of(before: Score, after: Score) -> Option<Self> {
        match (before, after) {
            // A win in the endgame tables is a mate by another name.
            (Score::Centipawns(..=PROVEN_LOSS), _) | (_, Score::Centipawns(PROVEN..)) => None,
            (Score::Centipawns(_), Score::Centipawns(_)) => match chances(before) - chances(after) {
                15.0.. => Some(Self::Blunder),
                10.0.. => Some(Self::Mistake),
                5.0.. => Some(Self::Inaccuracy),
                _ => None,
            },
            (Score::Centipawns(had), Score::Mate(..0)) => Some(Self::of_mate(had.saturating_neg())),
            (Score::Mate(1..), Score::Centipawns(has)) => Some(Self::of_mate(has)),
            (Score::Mate(1..), Score::Mate(..0)) => Some(Self::Blunder),
            _ => None,
        }
    }

    /// To allow or miss a mate matters less, the greater the winner's `lead` is without it.
    fn of_mate(lead: i32) -> Self {
        match lead {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}

/// The win percent that moves are judged by. Unlike the one that is shown, it goes on rising beyond ten pawns.
pub(crate) fn chances(score: Score) -> f64 {
    match score {
        Score::Centipawns(centipawns) => 100.0 / (1.0 + (-0.003_682_08 * f64::from(centipawns)).exp()),
        Score::Mate(moves) => 100.0 * f64::from(moves > 0),
    }
}
