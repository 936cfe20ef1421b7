//! The four kinds of work, and how a job's cost decides its kind.

use std::time::Duration;

use super::Priority;

/// A cautious speed for turning nodes into time.
const NODE: Duration = Duration::from_nanos(800);
/// To read a byte of PGN: real games take less, and nonsense more.
const BYTE: Duration = Duration::from_nanos(250);
const LONGEST_BRIEF_JOB: Duration = Duration::from_millis(30);
/// The highest level's move fits.
const LONGEST_GAME_JOB: Duration = Duration::from_millis(900);

/// Each has its own threads and queue. The names are labels in the metrics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    /// The lower levels and easy proofs.
    Brief,
    /// The default search, the highest level and hard proofs.
    Game,
    /// Reviews, batches, pictures, and what is only likely to be short, such as a shallow depth.
    Bulk,
    /// Long searches.
    Analysis,
}

impl Lane {
    pub(crate) const ALL: [Self; 4] = [Self::Brief, Self::Game, Self::Bulk, Self::Analysis];

    pub(crate) const fn name(self) -> &'static str {
        ["brief", "game", "bulk", "analysis"][self as usize]
    }

    /// How long its threads wait for a core before they come ahead of a new brief job. That of long work
    /// lets a default search run from start to end.
    pub(super) const fn delay(self) -> Duration {
        Duration::from_millis(match self {
            Self::Brief => 0,
            Self::Game => 10,
            Self::Bulk | Self::Analysis => 150,
        })
    }
}

/// How long a job takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cost {
    pub(crate) expected: Duration,
    /// What it is stopped at, where `expected` is only a guess.
    most: Duration,
    background: bool,
}

impl Cost {
    pub(crate) const fn of(time: Duration) -> Self {
        Self { expected: time, most: time, background: false }
    }

    /// The same expected time as only a guess, for a job that is stopped after `most`.
    pub(crate) const fn at_most(self, most: Duration) -> Self {
        Self { most, ..self }
    }

    pub(crate) fn of_reading(bytes: usize) -> Self {
        Self::of(BYTE * u32::try_from(bytes).unwrap_or(u32::MAX))
    }

    pub(crate) fn of_nodes(nodes: u64) -> Self {
        Self::of(NODE * u32::try_from(nodes).unwrap_or(u32::MAX))
    }

    /// The same cost, for a job that has no claim to the lanes of games.
    pub(crate) const fn in_background(self) -> Self {
        Self { background: true, ..self }
    }

    /// The cost of a job that ends with whichever of the two ends first.
    pub(in crate::service) fn min(self, other: Self) -> Self {
        Self { expected: self.expected.min(other.expected), most: self.most.min(other.most), ..self }
    }

    /// `bulk` is for a job of a review or batch.
    pub(in crate::service) fn priority(self, bulk: bool, longest: Duration) -> Priority {
        Priority { lane: self.lane(bulk), expected: self.expected.min(longest), bulk }
    }

    fn lane(self, bulk: bool) -> Lane {
        // A guess can be several times too low.
        let likely_most = self.most.min(self.expected.saturating_mul(8));
        if likely_most > LONGEST_GAME_JOB {
            Lane::Analysis
        } else if bulk || self.background || self.most > LONGEST_GAME_JOB {
            Lane::Bulk
        } else if self.most > LONGEST_BRIEF_JOB {
            Lane::Game
        } else {
            Lane::Brief
        }
    }
}
