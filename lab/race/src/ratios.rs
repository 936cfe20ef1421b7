//! A figure measured once a round.

use std::fmt;

#[derive(Clone, Default)]
pub(crate) struct Rounds(pub(crate) Vec<f64>);

impl Rounds {
    /// Round by round, so that a slow minute of the machine's falls on both sides.
    pub(crate) fn over(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(ours, theirs)| ours / theirs).collect())
    }

    pub(crate) fn geometric_mean(all: &[Self]) -> Self {
        let rounds = all.first().map_or(0, |first| first.0.len());
        let mean =
            |round: usize| all.iter().map(|each| each.0[round]).product::<f64>().powf(1.0 / all.len() as f64);
        Self((0..rounds).map(mean).collect())
    }

    pub(crate) fn median(&self) -> f64 {
        self.sorted()[self.0.len() / 2]
    }

    fn sorted(&self) -> Vec<f64> {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted
    }
}

/// The median, the least and the most.
impl fmt::Display for Rounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sorted = self.sorted();
        write!(f, "{:.2} ({:.2} to {:.2})", self.median(), sorted[0], sorted[sorted.len() - 1])
    }
}
