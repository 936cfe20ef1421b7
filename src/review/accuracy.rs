//! A player's accuracy and average loss.

use super::positions::Standing;
use crate::chess::Color;
use crate::engine::Score;

/// The plies that `color` played, from 0, each with the mover's score before and after it.
fn moves(color: Color, standings: &[Standing]) -> impl Iterator<Item = (usize, Score, Score)> {
    let own = standings.windows(2).enumerate().filter(move |(_, pair)| pair[0].turn == color);
    own.map(move |(ply, pair)| (ply, pair[0].for_side(color), pair[1].for_side(color)))
}

/// The mean of two means of the moves' accuracies: the harmonic, which one bad move pulls far down,
/// and one that weighs each move by how much the game was swinging.
pub(super) fn of_player(color: Color, standings: &[Standing]) -> Option<f64> {
    let percents: Vec<_> = standings.iter().map(|standing| standing.score.win_percent()).collect();
    let width = ((percents.len() - 1) / 10).clamp(2, 8);
    let (mut count, mut reciprocals, mut weighted, mut weights) = (0.0, 0.0, 0.0, 0.0);
    for (ply, before, after) in moves(color, standings) {
        let accuracy = of_move(before.win_percent() - after.win_percent());
        // The first few moves share the first whole window.
        let window = &percents[(ply + 2).saturating_sub(width)..][..width];
        let weight = standard_deviation(window).clamp(0.5, 12.0);
        count += 1.0;
        reciprocals += 1.0 / accuracy.max(1.0);
        weighted += accuracy * weight;
        weights += weight;
    }
    (count > 0.0).then(|| f64::midpoint(count / reciprocals, weighted / weights).min(100.0))
}

fn of_move(drop: f64) -> f64 {
    (103.1668 * (-0.043_544_15 * drop).exp() - 3.166_92 + 1.0).clamp(0.0, 100.0)
}

fn standard_deviation(values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt()
}

/// The centipawns that a move loses on average, with no score counted beyond ten pawns.
pub(super) fn average_loss(color: Color, standings: &[Standing]) -> Option<u32> {
    let capped = |score| match score {
        Score::Centipawns(centipawns) => i64::from(centipawns.clamp(-1000, 1000)),
        Score::Mate(moves) => 1000 * i64::from(moves.signum()),
    };
    let losses = moves(color, standings).map(|(_, before, after)| (capped(before) - capped(after)).max(0));
    let (count, total) = losses.fold((0, 0), |(count, total), loss| (count + 1, total + loss));
    (total + count / 2).checked_div(count).map(|average| average as u32)
}
