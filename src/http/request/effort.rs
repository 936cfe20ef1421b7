//! The parameters that say how hard to search.

use std::time::Duration;

use super::Arguments;
use super::params::{Kind, LARGEST_NUMBER, Param};
use crate::chess::notation::text::quoted;
use crate::engine::{Level, MAX_DEPTH};
use crate::http::problem::Problem;
use crate::service::Effort;

pub(in crate::http) const LIMITS: &[Param] = &[MOVETIME, DEPTH, NODES, FRESH];
pub(in crate::http) const STRENGTH: &[Param] = &[LEVEL, SEED];

const MOVETIME: Param = Param {
    name: "movetime",
    kind: Kind::count(1, LARGEST_NUMBER),
    description: "Milliseconds to search a position for. The server's longest time applies as well.",
    example: "100",
};
const DEPTH: Param = Param {
    name: "depth",
    kind: Kind::count(1, MAX_DEPTH as u64),
    description: "The depth to search to, in plies.",
    example: "12",
};
const NODES: Param = Param {
    name: "nodes",
    kind: Kind::count(1, LARGEST_NUMBER),
    description: "How many positions a search may visit.",
    example: "200000",
};
pub(in crate::http) const FRESH: Param = Param {
    name: "fresh",
    kind: Kind::Flag,
    description: "Search on one thread, using nothing that other requests left. With `depth` or `nodes`, one \
                  version then always gives the same answer.",
    example: "true",
};
const LEVEL: Param = Param {
    name: "level",
    kind: Kind::count(1, 8),
    description: "The computer's strength, from 1 (a beginner) to 8. A level has a budget of nodes, not of time.",
    example: "3",
};
const SEED: Param = Param {
    name: "seed",
    kind: Kind::count(0, LARGEST_NUMBER),
    description: "Makes a level's choices repeatable. Without it, one is drawn and returned.",
    example: "7",
};

/// The limits that were given, or `default` if none was.
pub(in crate::http) fn read(arguments: &Arguments, default: Effort) -> Result<Effort, Problem> {
    let given = Effort {
        movetime: arguments.count(&MOVETIME)?.map(Duration::from_millis),
        depth: arguments.count(&DEPTH)?.map(|depth| depth as u32),
        nodes: arguments.count(&NODES)?,
        ..Effort::UNLIMITED
    };
    Ok(if given == Effort::UNLIMITED { default } else { given })
}

pub(in crate::http) fn seed(arguments: &Arguments) -> Result<Option<u64>, Problem> {
    arguments.count(&SEED)
}

/// The level, if one was asked for, with the seed that was given or a new one.
pub(in crate::http) fn level(arguments: &Arguments) -> Result<Option<(Level, u64)>, Problem> {
    // A level is a choice, so one too high is no more past a limit than one too low.
    let no_level = |_| {
        Problem::invalid(
            &LEVEL,
            format!(
                "level must be a whole number from 1 to 8, not {}.",
                quoted(&arguments.word(&LEVEL).unwrap_or_default())
            ),
        )
    };
    let (level, seed) = (
        arguments.count(&LEVEL).map_err(no_level)?.and_then(|number| Level::new(number as u8)),
        seed(arguments)?,
    );
    Ok(level.map(|level| (level, seed.unwrap_or_else(|| fastrand::u64(..1 << 31)))))
}
