//! What many reviews say of each player.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::Phase;
use super::report::Review;
use crate::chess::Color;
use crate::chess::notation::pgn::PgnGame;
use crate::explain::{BadMove, Cause, MotifKind};

/// A summary for each name in the `White` and `Black` tags of some games.
#[derive(Clone, Debug, Default)]
pub struct Players(BTreeMap<String, PlayerSummary>);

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
    accuracy: Mean,
    accuracy_by_phase: [Mean; 3],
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
    /// Counts `review`, which is of `pgn`. A side with no name, or `?`, is left out.
    pub fn add(&mut self, pgn: &PgnGame, review: &Review) {
        for (color, tag) in Color::ALL.into_iter().zip(["White", "Black"]) {
            if let Some(name) = pgn.tag(tag).map(str::trim).filter(|name| !matches!(*name, "" | "?")) {
                let new = || PlayerSummary { name: name.into(), ..PlayerSummary::default() };
                self.0.entry(name.into()).or_insert_with(new).add(color, review);
            }
        }
    }

    /// Those with the most games first, and otherwise by name.
    pub fn summaries(&self) -> Vec<&PlayerSummary> {
        let mut all: Vec<_> = self.0.values().collect();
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

    fn add(&mut self, color: Color, review: &Review) {
        let player = review.player(color);
        self.games += 1;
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

impl fmt::Display for PlayerSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phases = Phase::ALL.into_iter().map(|phase| (phase.name(), self.accuracy_in(phase)));
        let accuracies = [("overall", self.accuracy())].into_iter().chain(phases);
        let accuracies = accuracies.filter_map(|(name, accuracy)| Some(format!("{name} {:.1}", accuracy?)));
        let missed = |kind| self.missed_motifs.get(kind).copied().unwrap_or_default();
        let rows = [
            ("Games", self.games.to_string()),
            ("Accuracy", accuracies.collect::<Vec<_>>().join(", ")),
            ("Bad moves", tally(["inaccuracies", "mistakes", "blunders"].into_iter().zip(self.judgements))),
            ("Causes", tally(self.causes.iter().map(|(cause, &count)| (cause.name(), count)))),
            (
                "Allowed",
                tally(
                    self.motifs.iter().map(|(kind, count)| (kind.name(), count.saturating_sub(missed(kind)))),
                ),
            ),
            ("Missed", tally(self.missed_motifs.iter().map(|(kind, &count)| (kind.name(), count)))),
        ];
        writeln!(f, "{}", self.name.replace(char::is_control, " "))?;
        rows.iter()
            .filter(|(_, text)| !text.is_empty())
            .try_for_each(|(label, text)| writeln!(f, "  {label:<9} {text}"))
    }
}

/// "hanging piece 3, fork 1", the commonest first.
fn tally(counts: impl Iterator<Item = (&'static str, u32)>) -> String {
    let mut counts: Vec<_> = counts.filter(|&(_, count)| count > 0).collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
        .iter()
        .map(|(name, count)| format!("{} {count}", name.replace('_', " ")))
        .collect::<Vec<_>>()
        .join(", ")
}
