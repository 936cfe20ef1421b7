//! A player's results, overall and by opening.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Mean;
use crate::chess::{Color, Move};
use crate::review::words::numbered;
use crate::review::{Judgement, Review};

/// A mistake after this move is no longer the opening's.
const LAST_MOVE: u32 = 20;

/// Wins, draws and losses. A game with no result is none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// The games won.
    pub wins: u32,
    /// The games drawn.
    pub draws: u32,
    /// The games lost.
    pub losses: u32,
}

impl Results {
    /// The share of the points, from 0 to 100; `None` with no finished game.
    pub fn score(self) -> Option<f64> {
        let games = self.wins + self.draws + self.losses;
        (games > 0).then(|| f64::from(2 * self.wins + self.draws) * 50.0 / f64::from(games))
    }

    pub(super) fn add(&mut self, color: Color, review: &Review) {
        match review.finish.points(color) {
            Some(1.0) => self.wins += 1,
            Some(0.0) => self.losses += 1,
            Some(_) => self.draws += 1,
            None => {}
        }
    }
}

/// How someone does in one opening, with one colour.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpeningRecord {
    /// The player's colour.
    pub color: Color,
    /// The opening's family, such as `Sicilian Defense`.
    pub name: String,
    /// How many games.
    pub games: u32,
    /// How they ended.
    pub results: Results,
    accuracy: Mean,
    /// Of each game: the number of the player's first mistake or blunder.
    first_mistakes: BTreeMap<u32, u32>,
    /// The early bad moves, by their positions' keys.
    bad_moves: BTreeMap<(u64, Move), RepeatedMistake>,
}

/// A bad move that someone has played more than once in the same position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RepeatedMistake {
    /// With its number, as in `5...Nxd5`.
    pub played: String,
    /// What to play instead, likewise.
    pub better: String,
    /// In how many games.
    pub games: u32,
}

impl OpeningRecord {
    pub(super) fn new(color: Color, name: &str) -> Self {
        let (results, accuracy, first_mistakes, bad_moves) = Default::default();
        Self { color, name: name.into(), games: 0, results, accuracy, first_mistakes, bad_moves }
    }

    /// The mean of the games' accuracies; `None` with no moves.
    pub fn accuracy(&self) -> Option<f64> {
        self.accuracy.get()
    }

    /// The move number at which the player's first mistake or blunder most often comes. Of numbers that are equally
    /// common, it is the middle one. `None` if there is none by move 20.
    pub fn goes_wrong_at(&self) -> Option<u32> {
        let most = self.first_mistakes.values().max()?;
        let commonest: Vec<_> = self.first_mistakes.iter().filter(|(_, count)| *count == most).collect();
        Some(*commonest[(commonest.len() - 1) / 2].0)
    }

    /// The bad move that is repeated most often, if any is.
    pub fn repeated_mistake(&self) -> Option<RepeatedMistake> {
        let repeated = self.bad_moves.values().filter(|mistake| mistake.games > 1);
        repeated.min_by_key(|mistake| Reverse(mistake.games)).cloned()
    }

    pub(super) fn add(&mut self, review: &Review) {
        self.games += 1;
        self.results.add(self.color, review);
        self.accuracy.add(review.player(self.color).accuracy);
        let early = review.plies.iter().take_while(|ply| ply.position.fullmove_number() <= LAST_MOVE);
        let bad: Vec<_> =
            early.filter(|ply| ply.position.turn() == self.color && ply.judgement.is_some()).collect();
        if let Some(first) = bad.iter().find(|ply| ply.judgement >= Some(Judgement::Mistake)) {
            *self.first_mistakes.entry(first.position.fullmove_number()).or_default() += 1;
        }
        // A game that has gone wrong twice is no longer on a path that others take.
        for (ply, best) in bad.iter().take(2).filter_map(|ply| Some((ply, ply.best_move?))) {
            let new =
                || RepeatedMistake { played: ply.written(), better: numbered(&ply.position, best), games: 0 };
            self.bad_moves.entry((ply.position.key(), ply.mv)).or_insert_with(new).games += 1;
        }
    }
}
