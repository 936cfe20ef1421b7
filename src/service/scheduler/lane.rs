//! The kinds of work, and how a job's estimated cost decides its kind.

use std::time::Duration;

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
    /// The short jobs of reviews and batches, pictures, and what is only likely to be short, such as a shallow depth.
    Bulk,
    /// Long searches.
    Analysis,
    /// The long jobs of reviews and batches, and jobs that have outrun their estimates.
    Background,
}

impl Lane {
    pub(crate) const ALL: [Self; 5] = [Self::Brief, Self::Game, Self::Bulk, Self::Analysis, Self::Background];

    pub(crate) const fn name(self) -> &'static str {
        ["brief", "game", "bulk", "analysis", "background"][self as usize]
    }

    /// How long its threads wait for a core before they come ahead of a new brief job. That of long work
    /// lets a default search run from start to end.
    pub(super) const fn delay(self) -> Duration {
        Duration::from_millis(match self {
            Self::Brief => 0,
            Self::Game => 10,
            Self::Bulk | Self::Analysis | Self::Background => 150,
        })
    }

    /// Whether a job that has `used` this much processor time belongs in the background.
    pub(super) fn is_outrun(self, used: Duration) -> bool {
        match self {
            Self::Brief => used > 4 * LONGEST_BRIEF_JOB,
            Self::Game => used > 2 * LONGEST_GAME_JOB,
            Self::Bulk => used > LONGEST_GAME_JOB,
            Self::Analysis | Self::Background => false,
        }
    }
}

/// What decides a job's place.
#[derive(Clone, Copy, Debug)]
pub(in crate::service) struct Priority {
    pub(in crate::service) lane: Lane,
    pub(in crate::service) cost: Cost,
    /// The number of the review or batch that it is part of, which was admitted as a whole.
    pub(in crate::service) bulk: Option<u64>,
}

/// How long a job is estimated to take, and how time counts for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cost {
    pub(crate) expected: Duration,
    /// What it is stopped at, where `expected` is only a guess.
    most: Duration,
    deferrable: bool,
    /// Whether its caller asked for a time. Any other job's limit is one of processor time.
    pub(in crate::service) timed: bool,
    /// For a player whose clock is running: how long the job may be kept waiting.
    pub(in crate::service) patience: Option<Duration>,
}

impl Cost {
    pub(crate) const fn of(time: Duration) -> Self {
        Self { expected: time, most: time, deferrable: false, timed: false, patience: None }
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
    pub(crate) const fn deferrable(self) -> Self {
        Self { deferrable: true, ..self }
    }

    /// The cost of a job that ends with whichever of the two ends first.
    pub(in crate::service) fn min(self, other: Self) -> Self {
        Self { expected: self.expected.min(other.expected), most: self.most.min(other.most), ..self }
    }

    pub(in crate::service) fn priority(self, bulk: Option<u64>, longest: Duration) -> Priority {
        // A guess can be several times too low.
        let is_long = self.most.min(self.expected.saturating_mul(8)) > LONGEST_GAME_JOB;
        let lane = match (is_long, bulk) {
            (true, Some(_)) => Lane::Background,
            (true, None) => Lane::Analysis,
            _ if bulk.is_some() || self.deferrable || self.most > LONGEST_GAME_JOB => Lane::Bulk,
            _ if self.most > LONGEST_BRIEF_JOB => Lane::Game,
            _ => Lane::Brief,
        };
        Priority { lane, cost: Self { expected: self.expected.min(longest), ..self }, bulk }
    }
}
