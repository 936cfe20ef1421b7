//! Generalised linear models, fitted by Newton's method.

const STEPS: usize = 25;

/// How a weighted sum of features gives a mean, and how observations scatter about it.
#[derive(Clone, Copy)]
pub enum Family {
    /// The sum is the log odds of an outcome of 0 or 1.
    Logistic,
    /// The sum is the logarithm of a time. Its scatter grows with it, on top of that of rounding to seconds.
    Seconds,
    /// The sum is the logarithm of the mean of a Poisson count.
    Count,
}

impl Family {
    /// The mean, its derivative by the sum, and the variance about it.
    fn at(self, sum: f64) -> [f64; 3] {
        let (odds, probability) = (sum.exp(), 1.0 / (1.0 + (-sum).exp()));
        let variance = probability * (1.0 - probability);
        match self {
            Self::Logistic => [probability, variance, variance.max(1e-12)],
            Self::Seconds => [odds, odds, odds * odds + 0.2],
            Self::Count => [odds, odds, odds.max(1e-12)],
        }
    }

    pub fn mean<const N: usize>(self, weights: &[f64; N], row: &Observation<N>) -> f64 {
        self.at(row.sum(weights))[0]
    }

    pub fn fit<const N: usize>(self, rows: &[Observation<N>]) -> [f64; N] {
        let mut weights = [0.0; N];
        for _ in 0..STEPS {
            let (mut gradient, mut curvature) = ([0.0; N], [[0.0; N]; N]);
            for row in rows {
                let ([mean, slope, variance], features) =
                    (self.at(row.sum(&weights)), row.features.map(f64::from));
                for (index, feature) in features.into_iter().enumerate() {
                    let scale = row.weight * feature * slope / variance;
                    gradient[index] += scale * (row.outcome - mean);
                    curvature[index]
                        .iter_mut()
                        .zip(features)
                        .for_each(|(sum, other)| *sum += scale * slope * other);
                }
            }
            // A long step from a poor start would overshoot.
            let step = solve(curvature, gradient);
            let length = step.iter().fold(1.0, |longest, change| change.abs().max(longest));
            weights.iter_mut().zip(step).for_each(|(weight, change)| *weight += change / length);
        }
        weights
    }
}

pub struct Observation<const N: usize> {
    pub features: [f32; N],
    pub outcome: f64,
    /// Added to the weighted sum.
    pub offset: f64,
    /// How much the observation counts.
    pub weight: f64,
}

impl<const N: usize> Observation<N> {
    pub fn new(features: [f32; N], outcome: impl Into<f64>) -> Self {
        Self { features, outcome: outcome.into(), offset: 0.0, weight: 1.0 }
    }

    fn sum(&self, weights: &[f64; N]) -> f64 {
        self.offset + weights.iter().zip(self.features).map(|(weight, x)| weight * f64::from(x)).sum::<f64>()
    }
}

/// Gauss-Jordan elimination, for a positive definite matrix.
pub fn solve<const N: usize>(mut matrix: [[f64; N]; N], mut right: [f64; N]) -> [f64; N] {
    for pivot in 0..N {
        let pivot_row = matrix[pivot];
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row].iter_mut().zip(pivot_row).for_each(|(own, other)| *own -= factor * other);
            right[row] -= factor * right[pivot];
        }
    }
    std::array::from_fn(|row| right[row] / matrix[row][row])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_that_made_the_data_are_found_again() {
        for family in [Family::Logistic, Family::Seconds, Family::Count] {
            let row = |x: i16| {
                let row = Observation::new([1.0, f32::from(x) / 10.0], 0);
                Observation { outcome: family.mean(&[1.5, -2.0], &row), ..row }
            };
            let [intercept, slope] = family.fit(&(-10..10).map(row).collect::<Vec<_>>());
            assert!((intercept - 1.5).abs() + (slope + 2.0).abs() < 1e-6, "{intercept} {slope}");
        }
    }
}
