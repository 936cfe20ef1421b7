//! What people of a rating play in a position.

use super::matrix::softmax;
use super::{History, Lookahead, Model, Pool, Situation};
use crate::chess::{Game, Move, Position};
use crate::engine::Elo;

/// A move, with how often people of some rating play it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LikelyMove {
    /// The move.
    pub mv: Move,
    /// Above 0, and at most 1.
    pub probability: f32,
}

// A probability is never NaN.
impl Eq for LikelyMove {}

/// Every legal move, with how often people rated `elo` play it here, the likeliest first.
///
/// The game's last few moves count, so give them if they are known.
///
/// ```
/// use autochess::chess::Game;
/// use autochess::engine::{Elo, likely_moves};
///
/// let game = Game::default();
/// let moves = likely_moves(&game, Elo::new(1500).ok_or("no such rating")?);
/// assert_eq!(game.position().san(moves[0].mv), "e4");
/// assert!(moves[0].probability > 0.5 && moves.len() == 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn likely_moves(game: &Game, elo: Elo) -> Vec<LikelyMove> {
    predict(game.position(), &History::of(game), elo.rating())
}

pub(in crate::engine) fn predict(position: &Position, history: &History, rating: u16) -> Vec<LikelyMove> {
    let rating = rating.min(Elo::MAX.rating());
    let situation =
        Situation { position: *position, history: history.clone(), rating, pool: Pool::REFERENCE };
    let (moves, logits) = Model::embedded().logits(&situation, &mut Lookahead::default());
    let likely = |(mv, probability)| LikelyMove { mv, probability };
    let mut likely: Vec<_> = moves.into_iter().zip(softmax(&logits)).map(likely).collect();
    likely.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    likely
}
