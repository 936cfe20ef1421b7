//! What many reviews say of each player.

mod habits;
mod repertoire;
mod report;
mod weaknesses;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub use self::habits::Habit;
pub use self::repertoire::{OpeningRecord, RepeatedMistake, Results};
use self::weaknesses::Tally;
pub use self::weaknesses::{Example, Weakness};
use super::Phase;
use super::names::{is_played_by, player_name};
use super::rating::{Evidence, Rating};
use super::report::Review;
use crate::chess::Color;
use crate::chess::notation::pgn::PgnGame;
use crate::explain::{BadMove, Cause, MotifKind};

/// A summary for each name in the `White` and `Black` tags of some games.
#[derive(Clone, Debug, Default)]
pub struct Players {
    summaries: BTreeMap<String, PlayerSummary>,
    only: Option<String>,
    /// How many games have been added or skipped.
    games: usize,
}

/// How one person played. It displays as a short report.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayerSummary {
    /// As the tags have it.
    pub name: String,
    /// How many games.
    pub games: u32,
    /// The count of each [`Judgement`](super::Judgement), from inaccuracies to blunders.
    pub judgements: [u32; 3],
    /// The bad moves by cause.
    pub causes: BTreeMap<Cause, u32>,
    /// The bad moves by the motifs of their [evidence](BadMove::evidence): what the player allowed or missed.
    pub motifs: BTreeMap<MotifKind, u32>,
    /// The part of those that the player missed.
    pub missed_motifs: BTreeMap<MotifKind, u32>,
    /// As White, and as Black.
    pub results: [Results; 2],
    accuracy: Mean,
    accuracy_by_phase: [Mean; 3],
    evidence: Evidence,
    openings: Vec<OpeningRecord>,
    /// One for each [`Habit`].
    habits: [Tally; Habit::ALL.len()],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Mean {
    sum: f64,
    count: u32,
}

impl Mean {
    fn add(&mut self, value: Option<f64>) {
        self.sum += value.unwrap_or_default();
        self.count += u32::from(value.is_some());
    }

    fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / f64::from(self.count))
    }
}

impl Players {
    /// With a `name`, only that player is summed up. See [`is_played_by`].
    pub fn only(name: Option<&str>) -> Self {
        Self { only: name.map(Into::into), ..Self::default() }
    }

    /// Counts `review`, which is of `pgn`. A side with no name, or `?`, is left out.
    pub fn add(&mut self, pgn: &PgnGame, review: &Review) {
        self.games += 1;
        for color in Color::ALL {
            let is_wanted = self.only.as_ref().is_none_or(|name| is_played_by(pgn, color, name));
            let Some(name) = player_name(pgn, color).filter(|_| is_wanted) else { continue };
            let new = || PlayerSummary { name: name.into(), ..PlayerSummary::default() };
            let key = self.only.as_deref().unwrap_or(name).into();
            self.summaries.entry(key).or_insert_with(new).add(color, review, pgn, self.games);
        }
    }

    /// Passes over a game, so that each later [`Example`] has the number of its game in the file.
    pub fn skip(&mut self) {
        self.games += 1;
    }

    /// Those with the most games first, and otherwise by name.
    pub fn summaries(&self) -> Vec<&PlayerSummary> {
        let mut all: Vec<_> = self.summaries.values().collect();
        all.sort_by_key(|player| Reverse(player.games));
        all
    }
}

impl PlayerSummary {
    /// The mean of the games' accuracies; `None` with no moves.
    pub fn accuracy(&self) -> Option<f64> {
        self.accuracy.get()
    }

    /// The same, over the games in which the player moved in `phase`.
    pub fn accuracy_in(&self, phase: Phase) -> Option<f64> {
        self.accuracy_by_phase[phase as usize].get()
    }

    /// One estimate from all the games; `None` if the moves are too few.
    pub fn rating(&self) -> Option<Rating> {
        self.evidence.rating()
    }

    /// White's openings and then Black's, those with the most games first.
    pub fn repertoire(&self) -> Vec<&OpeningRecord> {
        let mut all: Vec<_> = self.openings.iter().collect();
        all.sort_by_key(|&record| (record.color.index(), Reverse(record.games), &record.name));
        all
    }

    /// Up to five habits, the costliest first. There are none with fewer than five games.
    pub fn weaknesses(&self) -> Vec<Weakness> {
        self.rating()
            .map(|rating| weaknesses::find(&self.habits, self.games, rating.estimate))
            .unwrap_or_default()
    }

    fn add(&mut self, color: Color, review: &Review, pgn: &PgnGame, game: usize) {
        let player = review.player(color);
        self.games += 1;
        self.results[color.index()].add(color, review);
        self.evidence += player.evidence;
        self.add_opening(color, review);
        Habit::ALL
            .iter()
            .zip(&mut self.habits)
            .for_each(|(&habit, tally)| tally.add(habit, color, review, pgn, game));
        self.accuracy.add(player.accuracy);
        self.accuracy_by_phase
            .iter_mut()
            .zip(player.accuracy_by_phase)
            .for_each(|(mean, value)| mean.add(value));
        for ply in review.plies.iter().filter(|ply| ply.position.turn() == color) {
            ply.judgement.into_iter().for_each(|judgement| self.judgements[judgement as usize] += 1);
            ply.explanation
                .iter()
                .flat_map(|explanation| &explanation.bad_move)
                .for_each(|bad| self.count(bad));
        }
    }

    fn add_opening(&mut self, color: Color, review: &Review) {
        let Some(opening) = &review.opening else { return };
        let known =
            self.openings.iter().position(|record| record.color == color && record.name == opening.family());
        let index = known.unwrap_or_else(|| {
            self.openings.push(OpeningRecord::new(color, opening.family()));
            self.openings.len() - 1
        });
        self.openings[index].add(review);
    }

    fn count(&mut self, bad: &BadMove) {
        *self.causes.entry(bad.cause).or_default() += 1;
        for motif in bad.evidence().iter().flat_map(|line| &line.motifs) {
            *self.motifs.entry(motif.kind).or_default() += 1;
            if matches!(bad.cause, Cause::MissesMate | Cause::MissesMaterial) {
                *self.missed_motifs.entry(motif.kind).or_default() += 1;
            }
        }
    }
}
