//! A game of Lichess's exports, written as the PGN that Lichess would give for it.

use std::fmt::Write;

use serde::Deserialize;

use super::export::Whole;
use super::tag_lines;
use crate::chess::notation::SyntaxError;

/// The start of 2010, in seconds since 1970.
const LICHESS_BEGAN: u64 = 1_262_304_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Game {
    id: Option<String>,
    rated: Option<bool>,
    variant: Option<String>,
    speed: Option<String>,
    /// In milliseconds since 1970.
    created_at: Option<Whole>,
    status: Option<String>,
    winner: Option<String>,
    players: Players,
    opening: Opening,
    initial_fen: Option<String>,
    clock: Option<Clock>,
    moves: Option<String>,
    /// After each move, in hundredths of a second.
    clocks: Vec<Whole>,
    analysis: Vec<Evaluation>,
    pgn: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Players {
    white: Player,
    black: Player,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Player {
    user: User,
    /// In a game that was imported to Lichess.
    name: Option<String>,
    ai_level: Option<Whole>,
    rating: Option<Whole>,
    rating_diff: Option<Whole>,
}

#[derive(Default, Deserialize)]
struct User {
    name: Option<String>,
    title: Option<String>,
}

#[derive(Default, Deserialize)]
struct Opening {
    eco: Option<String>,
    name: Option<String>,
}

/// In seconds.
#[derive(Deserialize)]
struct Clock {
    initial: Whole,
    increment: Whole,
}

#[derive(Deserialize)]
struct Evaluation {
    eval: Option<Whole>,
    mate: Option<Whole>,
}

impl Game {
    pub(super) fn into_pgn(mut self) -> Result<String, SyntaxError> {
        let pgn = self.pgn.take().or_else(|| self.movetext().map(|moves| self.tags() + &moves));
        pgn.ok_or_else(|| {
            SyntaxError("The JSON has no moves for this game. Export it with moves=true.".into())
        })
    }

    fn result(&self) -> &'static str {
        match (self.winner.as_deref(), self.status.as_deref()) {
            (Some("white"), _) => "1-0",
            (Some("black"), _) => "0-1",
            (_, Some("draw" | "stalemate" | "outoftime" | "timeout" | "insufficientMaterialClaim")) => {
                "1/2-1/2"
            }
            _ => "*",
        }
    }

    fn tags(&self) -> String {
        let Players { white, black } = &self.players;
        let event = self.rated.zip(self.speed.as_ref());
        let termination = self.status.as_deref().map(|status| match status {
            "created" | "started" => "Unterminated",
            "aborted" | "noStart" => "Abandoned",
            "outoftime" | "timeout" => "Time forfeit",
            "cheat" => "Rules infraction",
            _ => "Normal",
        });
        let seconds = self.created_at.and_then(|Whole(milliseconds)| u64::try_from(milliseconds / 1000).ok());
        // An earlier time is in some other unit, and is left out.
        let seconds = seconds.filter(|&seconds| seconds >= LICHESS_BEGAN);
        let variant =
            self.variant.as_deref().filter(|&variant| variant != "standard").map(|variant| match variant {
                "chess960" => "Chess960",
                "fromPosition" => "From Position",
                other => other,
            });
        tag_lines([
            (
                "Event",
                event
                    .map(|(rated, speed)| format!("{} {speed} game", if rated { "Rated" } else { "Casual" })),
            ),
            ("Site", self.id.as_ref().map(|id| format!("https://lichess.org/{id}"))),
            ("Date", seconds.map(|seconds| date(seconds / 86_400))),
            ("White", white.name()),
            ("Black", black.name()),
            ("Result", Some(self.result().into())),
            ("UTCTime", seconds.map(|seconds| format!("{:0>8}", time(seconds % 86_400)))),
            ("WhiteElo", white.rating.map(|rating| rating.0.to_string())),
            ("BlackElo", black.rating.map(|rating| rating.0.to_string())),
            ("WhiteRatingDiff", white.rating_diff.map(|Whole(change)| format!("{change:+}"))),
            ("BlackRatingDiff", black.rating_diff.map(|Whole(change)| format!("{change:+}"))),
            ("WhiteTitle", white.user.title.clone()),
            ("BlackTitle", black.user.title.clone()),
            ("Variant", variant.map(String::from)),
            ("FEN", self.initial_fen.clone()),
            (
                "TimeControl",
                self.clock.as_ref().map(|clock| format!("{}+{}", clock.initial.0, clock.increment.0)),
            ),
            ("ECO", self.opening.eco.clone()),
            ("Opening", self.opening.name.clone()),
            ("Termination", termination.map(String::from)),
        ])
    }

    fn movetext(&self) -> Option<String> {
        let mut text = String::from("\n");
        for (ply, mv) in self.moves.as_ref()?.split_whitespace().enumerate() {
            let eval = self.analysis.get(ply).and_then(|Evaluation { eval, mate }| {
                let pawns =
                    eval.map(|Whole(centipawns)| format!("[%eval {:.2}] ", centipawns as f64 / 100.0));
                mate.map(|Whole(moves)| format!("[%eval #{moves}] ")).or(pawns)
            });
            let clock = self.clocks.get(ply).map(|&Whole(hundredths)| {
                let hundredths = hundredths.max(0).unsigned_abs();
                let fraction = format!(".{:02}", hundredths % 100);
                let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
                format!("[%clk {}{fraction}]", time(hundredths / 100))
            });
            // Writing to a string cannot fail.
            let _ = match [eval, clock].into_iter().flatten().collect::<String>().trim_end() {
                "" => write!(text, "{mv} "),
                commands => write!(text, "{mv} {{ {commands} }} "),
            };
        }
        Some(text + self.result())
    }
}

impl Player {
    fn name(&self) -> Option<String> {
        let computer = self.ai_level.map(|Whole(level)| format!("lichess AI level {level}"));
        self.user.name.clone().or_else(|| self.name.clone()).or(computer)
    }
}

fn time(seconds: u64) -> String {
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// The date this many `days` after 1 January 1970.
fn date(days: u64) -> String {
    // Years are counted from March, so that a leap day is the last of its year. 400 years have 146,097 days.
    let days = days + 719_468;
    let century = (4 * days + 3) / 146_097;
    let quarters = ((4 * days + 3) % 146_097) | 3;
    let (year, fifths) = (100 * century + quarters / 1461, 5 * (quarters % 1461 / 4) + 2);
    let month = fifths / 153 + 2;
    format!("{}.{:02}.{:02}", year + month / 12, month % 12 + 1, fifths % 153 / 5 + 1)
}
