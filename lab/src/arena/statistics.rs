//! Elo, its error and the sequential test, from pairs of games.
//!
//! The two games from one opening are not independent, so the pair is the unit.

/// With these bounds on the log-likelihood ratio, the test errs one time in twenty either way.
pub const SPRT_BOUND: f64 = 2.944;

/// How many pairs gave the first engine 0 to 4 half points.
#[derive(Clone, Copy, Default)]
pub struct Pairs(pub [u64; 5]);

fn elo(score: f64) -> f64 {
    -400.0 * (1.0 / score.clamp(1e-4, 1.0 - 1e-4) - 1.0).log10()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

impl Pairs {
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    fn mean_of(&self, of_score: impl Fn(f64) -> f64) -> f64 {
        let total: f64 = (0..5).map(|points| self.0[points] as f64 * of_score(points as f64 / 4.0)).sum();
        total / self.count().max(1) as f64
    }

    /// The first engine's share of the points.
    pub fn score(&self) -> f64 {
        self.mean_of(|score| score)
    }

    /// The variance of [`Self::score`]. One more pair of the widest spread is counted in, so that a
    /// few equal results do not look certain.
    fn variance(&self) -> f64 {
        let (mean, pairs) = (self.score(), self.count().max(1) as f64);
        (self.mean_of(|score| (score - mean).powi(2)) * pairs + 0.25) / (pairs + 1.0) / pairs
    }

    /// The Elo difference, and the ends of its 95% interval.
    pub fn elo(&self) -> [f64; 3] {
        let margin = 1.96 * self.variance().sqrt();
        [0.0, -margin, margin].map(|offset| elo(self.score() + offset))
    }

    /// The log-likelihood ratio of the difference being `high` rather than `low`, in the normal approximation.
    pub fn log_likelihood_ratio(&self, low: f64, high: f64) -> f64 {
        let (low, high) = (expected_score(low), expected_score(high));
        (high - low) * (2.0 * self.score() - low - high) / (2.0 * self.variance())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_quarters_of_the_points_is_191_elo() {
        let [elo, low, high] = Pairs([0, 0, 250, 500, 250]).elo();
        assert_eq!([elo, low, high].map(f64::round), [191.0, 181.0, 201.0]);
    }

    #[test]
    fn the_sequential_test_decides_only_on_evidence() {
        assert!(Pairs([10, 200, 500, 300, 20]).log_likelihood_ratio(0.0, 10.0) > SPRT_BOUND);
        assert!(Pairs([20, 300, 500, 200, 10]).log_likelihood_ratio(0.0, 10.0) < -SPRT_BOUND);
        assert!(Pairs([0, 0, 0, 3, 0]).log_likelihood_ratio(0.0, 10.0).abs() < 1.0);
    }
}
