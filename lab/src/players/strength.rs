//! Names for the engine's weaker settings, with the changes that calibration tries.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};
use autochess::engine::{Elo, Level, Strength};

/// Fields of a [`Strength`] to set, written as `temperature=0.8,verify_probability=0`. `weaker=300` sets
/// them all to those of a rating that much lower.
#[derive(Clone, Default)]
pub struct Changes(pub String);

impl Changes {
    pub fn apply(&self, mut strength: Strength) -> Result<Strength> {
        for change in self.0.split(',').filter(|change| !change.is_empty()) {
            let bad = || format!("{change} is not a setting such as temperature=0.8");
            let (name, value) = change.split_once('=').with_context(bad)?;
            let value: f32 = value.parse().with_context(bad)?;
            match name {
                "rating" => strength.rating = value as u16,
                "temperature" => strength.temperature = value,
                "cutoff" => strength.cutoff = value,
                "verify_probability" => strength.verify_probability = value,
                "tolerance" => strength.tolerance = value,
                "search_nodes" => strength.search_nodes = value as u64,
                "oversight" => strength.oversight = value,
                "technique" => strength.technique = value,
                "weaker" => strength = strength.weakened(value as u16),
                _ => bail!(bad()),
            }
        }
        Ok(strength)
    }
}

impl FromStr for Changes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let changes = Self(text.into());
        changes.apply(Elo::MIN.into()).map(|_| changes)
    }
}

/// Whether `spec` is meant for [`parse_strength`].
pub fn names_strength(spec: &str) -> bool {
    spec.starts_with("level:") || spec.starts_with("elo:")
}

/// Reads `level:3` or `elo:1500`, with any [`Changes`] after a comma.
pub fn parse_strength(spec: &str) -> Result<Strength> {
    let (name, changes) = spec.split_once(',').unwrap_or((spec, ""));
    let strength = match name.split_once(':') {
        Some(("level", number)) => number.parse().ok().and_then(Level::new).map(Strength::from),
        Some(("elo", rating)) => rating.parse().ok().and_then(Elo::new).map(Strength::from),
        _ => None,
    };
    Changes(changes.into()).apply(strength.context("expected level:1 to level:8, or elo:400 to elo:2800")?)
}
