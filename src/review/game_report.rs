//! A game's review as text, for a person to read.

use super::names::player_name;
use super::report::{Player, Ply, Review};
use super::words::{counted, printable};
use crate::chess::Color;
use crate::chess::notation::pgn::PgnGame;
use crate::explain::{Classification, side};

const WIDTH: usize = 80;

impl Review {
    /// A report on `pgn`, the game reviewed: its story, each side's figures, and the key moments with their reasons.
    /// With [`Options::explain`](super::Options::explain), every move is listed.
    pub fn to_report(&self, pgn: &PgnGame, options: super::Options) -> String {
        let is_listed = |&(number, _): &(usize, &Ply)| options.explain || self.key_moments.contains(&number);
        let moments = (1..).zip(&self.plies).filter(is_listed).map(|(_, ply)| moment(ply));
        let parts = [self.heading(pgn), wrapped(&self.text, ""), self.table()].into_iter().chain(moments);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn heading(&self, pgn: &PgnGame) -> String {
        let [white, black] =
            Color::ALL.map(|color| printable(player_name(pgn, color).unwrap_or(side(color))));
        let opening = self.opening.iter().map(|opening| {
            let theory = counted(opening.plies.div_ceil(2) as u64, "move");
            format!("{} ({}), {theory} of theory\n", printable(&opening.name), opening.eco)
        });
        [format!("{white} - {black}  {}\n", pgn.result())].into_iter().chain(opening).collect()
    }

    fn table(&self) -> String {
        let row = |label: &str, cell: &dyn Fn(&Player) -> Option<String>| match [&self.white, &self.black]
            .map(cell)
        {
            [None, None] => String::new(),
            [white, black] => {
                let [white, black] = [white, black].map(|cell| cell.unwrap_or("-".into()));
                format!("  {label:<12}{white:>20}{black:>22}\n")
            }
        };
        let mut rows = row("accuracy", &|player| Some(format!("{:.1}", player.accuracy?)));
        rows += &row("played like", &|player| Some(player.rating?.to_string()));
        for &class in Classification::ALL {
            rows += &row(class.name(), &|player| {
                Some(player.count(class)).filter(|&count| count > 0).map(|count| count.to_string())
            });
        }
        if rows.is_empty() { rows } else { format!("{:>34}{:>22}\n{rows}", "White", "Black") }
    }
}

fn moment(ply: &Ply) -> String {
    let glyph = match ply.classification {
        Classification::Brilliant => "!!",
        Classification::Great => "!",
        Classification::Inaccuracy => "?!",
        Classification::Mistake | Classification::Miss => "?",
        Classification::Blunder => "??",
        _ => "",
    };
    let [before, after] = [ply.win_percent_before, ply.win_percent]
        .map(|white| if ply.position.turn() == Color::White { white } else { 100.0 - white });
    let facts = [
        Some(ply.classification.name().into()),
        ply.judgement.map(|_| format!("chances from {before:.0}% to {after:.0}%")),
        ply.spent.map(|spent| format!("{} s spent", spent.as_secs())),
        ply.time_trouble.then(|| "short of time".into()),
    ];
    let reason = ply.explanation.as_ref().map(|explanation| wrapped(&explanation.to_string(), "    "));
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    format!("  {}{glyph}  {}\n{}", ply.written(), facts.join(", "), reason.unwrap_or_default())
}

/// `text` in lines that start with `indent`. A move stays with its number.
fn wrapped(text: &str, indent: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let is_number = |word: &str| {
        word.trim_start_matches('(').strip_suffix('.').is_some_and(|digits| digits.parse::<u32>().is_ok())
    };
    let mut lines: Vec<String> = Vec::new();
    for word in words.chunk_by(|word, _| is_number(word)).map(|words| words.join(" ")) {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
