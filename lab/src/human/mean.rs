//! A mean with its error.

use std::collections::BTreeMap;

/// A mean over moves. The moves of one game are alike, so its error is worked out from the games.
#[derive(Default)]
pub struct Mean(BTreeMap<usize, (f64, f64)>);

impl Mean {
    pub fn add(&mut self, game: usize, value: f64) {
        let (sum, count) = self.0.entry(game).or_default();
        (*sum, *count) = (*sum + value, *count + 1.0);
    }

    /// For a mean that is the percentage of cases in which something held.
    pub fn add_percent(&mut self, game: usize, held: bool) {
        self.add(game, if held { 100.0 } else { 0.0 });
    }

    pub fn count(&self) -> f64 {
        self.0.values().map(|(_, count)| count).sum()
    }

    pub fn value(&self) -> f64 {
        self.0.values().map(|(sum, _)| sum).sum::<f64>() / self.count().max(1.0)
    }

    /// With the half width of its 95% interval.
    pub fn text(&self, decimals: usize) -> String {
        let total = self.count().max(1.0);
        let mean = self.value();
        let spread: f64 = self.0.values().map(|(sum, count)| (sum - mean * count).powi(2)).sum();
        format!("{mean:.decimals$} ± {:.decimals$}", 1.96 * spread.sqrt() / total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_moves_from_the_same_games_do_not_narrow_the_interval() {
        let text = |moves: usize| {
            let mut mean = Mean::default();
            (0..4 * moves).for_each(|index| mean.add(index % 4, (index % 2 * 20) as f64));
            mean.text(1)
        };
        assert_eq!([text(1), text(50)], ["10.0 ± 9.8"; 2]);
    }
}
