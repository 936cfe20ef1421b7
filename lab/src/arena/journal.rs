//! The results of a match so far, kept on disk a line a pair so that it can carry on.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use autochess::chess::Color;

use super::game::{Conduct, Record};
use super::statistics::Pairs;
use crate::files;

pub struct Journal {
    path: PathBuf,
    played: HashSet<u64>,
    pub pairs: Pairs,
    /// The first engine's losses, draws and wins.
    games: [u64; 3],
    /// For each engine: moves, overruns, faults, and the slowest move in microseconds.
    conduct: [[u64; 4]; 2],
}

impl Journal {
    /// Opens or begins the journal of the match with these `settings`.
    pub fn open(path: &Path, settings: &str) -> Result<Self> {
        if !path.exists() {
            files::write(path, format!("{settings}\n").as_bytes())?;
        }
        let lines = files::read_lines(path)?;
        ensure!(lines.first().is_some_and(|line| line == settings), "{} is of another match", path.display());
        let (played, pairs) = Default::default();
        let mut journal = Self { path: path.into(), played, pairs, games: [0; 3], conduct: [[0; 4]; 2] };
        for line in &lines[1..] {
            journal.count(line).with_context(|| format!("{} has a bad line: {line}", path.display()))?;
        }
        Ok(journal)
    }

    pub fn has(&self, pair: u64) -> bool {
        self.played.contains(&pair)
    }

    /// Writes the pair's number, the first engine's half points in each game, and four figures of
    /// conduct for each engine in each game.
    pub fn add(&mut self, pair: u64, [one, two]: &[Record; 2]) -> Result<()> {
        let figures = |conduct: Conduct| {
            [conduct.moves, conduct.overruns, conduct.faults, conduct.slowest.as_micros() as u64]
        };
        let mut numbers =
            vec![pair, one.half_points(Color::White) as u64, two.half_points(Color::Black) as u64];
        numbers.extend(
            [one.conduct[0], one.conduct[1], two.conduct[1], two.conduct[0]].into_iter().flat_map(figures),
        );
        let line = numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
        self.count(&line);
        files::append(&self.path, &(line + "\n"))
    }

    fn count(&mut self, line: &str) -> Option<()> {
        let numbers = line.split(' ').map(|number| number.parse().ok()).collect::<Option<Vec<u64>>>()?;
        let &[pair, one @ 0..=2, two @ 0..=2, ref conduct @ ..] = &numbers[..] else { return None };
        self.played.insert(pair);
        self.pairs.0[(one + two) as usize] += 1;
        self.games[one as usize] += 1;
        self.games[two as usize] += 1;
        for (index, &[moves, overruns, faults, slowest]) in conduct.as_chunks().0.iter().enumerate() {
            let total = &mut self.conduct[index % 2];
            *total = [total[0] + moves, total[1] + overruns, total[2] + faults, total[3].max(slowest)];
        }
        Some(())
    }

    pub fn standing(&self) -> String {
        let ([losses, draws, wins], [elo, low, high]) = (self.games, self.pairs.elo());
        let (games, percent) = (2 * self.pairs.count(), 100.0 * self.pairs.score());
        format!(
            "{percent:.1}% of {games} (+{wins} ={draws} -{losses}), Elo {elo:+.0} ({low:+.0} to {high:+.0})"
        )
    }

    pub fn conduct(&self, engine: usize) -> String {
        let [moves, overruns, faults, slowest] = self.conduct[engine];
        let slowest = slowest as f64 / 1000.0;
        format!("{moves} moves, {faults} illegal or crashed, {overruns} overruns, slowest {slowest:.1} ms")
    }
}

#[cfg(test)]
mod tests {
    use super::super::game::tests::scripted;
    use super::*;

    #[test]
    fn a_match_carries_on_only_with_the_same_settings() {
        let path = std::env::temp_dir().join(format!("journal-{}", std::process::id()));
        let mut journal = Journal::open(&path, "a b").unwrap();
        journal.add(7, &[scripted("e2e4 e7e4"), scripted("f2f3 e7e5 g2g4 d8h4")]).unwrap();
        let reopened = Journal::open(&path, "a b").unwrap();
        assert!(reopened.has(7) && reopened.standing().starts_with("100.0% of 2 (+2 =0 -0)"));
        assert!(reopened.conduct(1).starts_with("2 moves, 1 illegal"));
        assert!(Journal::open(&path, "a c").is_err());
        std::fs::remove_file(path).unwrap();
    }
}
