//! A player's summary as text.

use std::cmp::Reverse;
use std::fmt;

use super::weaknesses::FEWEST_GAMES;
use super::{OpeningRecord, PlayerSummary, Results, Weakness};
use crate::chess::Color;
use crate::explain::side;
use crate::review::Phase;
use crate::review::words::{counted, printable};

/// For each colour. An opening that was played only once is left out.
const MOST_OPENINGS: usize = 5;

impl fmt::Display for PlayerSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", printable(&self.name))?;
        for (label, text) in self.rows().iter().filter(|(_, text)| !text.is_empty()) {
            writeln!(f, "  {label:<9} {text}")?;
        }
        for color in Color::ALL {
            let repertoire =
                self.repertoire().into_iter().filter(|record| record.color == color && record.games > 1);
            for (index, record) in repertoire.take(MOST_OPENINGS).enumerate() {
                if index == 0 {
                    writeln!(f, "\n  Openings as {}", side(color))?;
                }
                write_opening(f, record)?;
            }
        }
        let weaknesses = self.weaknesses();
        if self.games >= FEWEST_GAMES {
            writeln!(f, "\n  {}", if weaknesses.is_empty() { "No habit stands out." } else { "To work on" })?;
        }
        (1..).zip(&weaknesses).try_for_each(|(number, weakness)| write_weakness(f, number, weakness))
    }
}

impl PlayerSummary {
    fn rows(&self) -> [(&'static str, String); 9] {
        let phases = Phase::ALL.into_iter().map(|phase| (phase.name(), self.accuracy_in(phase)));
        let accuracies = [("overall", self.accuracy())].into_iter().chain(phases);
        let accuracies = accuracies.filter_map(|(name, accuracy)| Some(format!("{name} {:.1}", accuracy?)));
        let missed = |kind| self.missed_motifs.get(kind).copied().unwrap_or_default();
        let allowed =
            self.motifs.iter().map(|(kind, count)| (kind.name(), count.saturating_sub(missed(kind))));
        [
            ("Games", self.games.to_string()),
            ("As White", results(self.results[0])),
            ("As Black", results(self.results[1])),
            (
                "Rating",
                self.rating().map(|rating| format!("{rating}, by the moves alone")).unwrap_or_default(),
            ),
            ("Accuracy", accuracies.collect::<Vec<_>>().join(", ")),
            ("Bad moves", tally(["inaccuracies", "mistakes", "blunders"].into_iter().zip(self.judgements))),
            ("Causes", tally(self.causes.iter().map(|(cause, &count)| (cause.name(), count)))),
            ("Allowed", tally(allowed)),
            ("Missed", tally(self.missed_motifs.iter().map(|(kind, &count)| (kind.name(), count)))),
        ]
    }
}

fn results(results: Results) -> String {
    let Results { wins, draws, losses } = results;
    results
        .score()
        .map(|score| format!("{wins} won, {draws} drawn, {losses} lost ({score:.0}%)"))
        .unwrap_or_default()
}

fn write_opening(f: &mut fmt::Formatter<'_>, record: &OpeningRecord) -> fmt::Result {
    let facts = [
        Some(counted(record.games, "game")),
        record.results.score().map(|score| format!("score {score:.0}%")),
        record.accuracy().map(|accuracy| format!("accuracy {accuracy:.1}")),
        record.goes_wrong_at().map(|number| format!("goes wrong at move {number}")),
    ];
    writeln!(
        f,
        "    {}: {}",
        printable(&record.name),
        facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    )?;
    record.repeated_mistake().map_or(Ok(()), |mistake| {
        writeln!(
            f,
            "      You played {} in {} games. {} is better.",
            mistake.played, mistake.games, mistake.better
        )
    })
}

fn write_weakness(f: &mut fmt::Formatter<'_>, number: usize, weakness: &Weakness) -> fmt::Result {
    writeln!(f, "    {number}. {weakness}")?;
    for example in &weakness.examples {
        let link = example.link.as_deref().map(|link| format!("  {}", printable(link))).unwrap_or_default();
        writeln!(f, "       Game {}, {example}{link}", example.game)?;
    }
    let themes: Vec<_> = weakness.habit.themes().iter().map(|theme| theme.name()).collect();
    writeln!(f, "       Puzzles: {}", themes.join(", "))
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
