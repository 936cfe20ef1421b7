//! The `[%clk 0:03:00]` of each move's comment.

use std::time::Duration;

use crate::chess::notation::pgn::{Note, Notes, PgnGame};
use crate::chess::notation::text::is_number;

const HOUR: f64 = 3600.0;

/// The mover's time left after each move of `pgn`.
pub(super) fn of(pgn: &PgnGame) -> Vec<Option<Duration>> {
    let start = pgn.tag("TimeControl").and_then(starting_seconds);
    let mut sides = [Side { seconds: start, shows_hours: None }; 2];
    let clock = |(ply, notes): (usize, &Notes)| {
        let seconds = sides[ply % 2].read(notes.list.iter().find_map(written)?)?;
        Duration::try_from_secs_f64(seconds).ok()
    };
    pgn.notes().iter().enumerate().map(clock).collect()
}

fn written(note: &Note) -> Option<&str> {
    let Note::Comment(text) = note else { return None };
    Some(text.split_once("[%clk")?.1.split_once(']')?.0.trim())
}

/// The first period of `5400+30`, `40/7200:3600`, `90 min + 30 sec` or `G/90`.
fn starting_seconds(control: &str) -> Option<f64> {
    let first_period = control.split([':', '+', ',']).next()?;
    let time = first_period.rsplit('/').next()?.trim();
    let (digits, unit) =
        time.split_at(time.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(time.len()));
    let in_minutes = unit.trim_start().starts_with(['m', 'M', '\'']) || first_period.starts_with("G/");
    Some(digits.parse::<f64>().ok()? * if in_minutes { 60.0 } else { 1.0 })
}

/// What is known of one side's clock, which tells what `1:30` means on it.
#[derive(Clone, Copy)]
struct Side {
    seconds: Option<f64>,
    /// Whether its last time of two parts was hours and minutes.
    shows_hours: Option<bool>,
}

impl Side {
    fn read(&mut self, text: &str) -> Option<f64> {
        let unsigned = text.trim_start_matches(['-', '\u{2212}']);
        let number = |part: &str| {
            let part = part.trim().replace(',', ".");
            part.splitn(2, '.').all(is_number).then(|| part.parse::<f64>().ok())?
        };
        let seconds = match unsigned.split(':').map(number).collect::<Option<Vec<_>>>()?[..] {
            // The flag has fallen.
            [_, _] | [_, _, _] if unsigned != text => 0.0,
            [hours, minutes, seconds] => HOUR * hours + 60.0 * minutes + seconds,
            [first, second] => self.two_parts(first, second),
            _ => return None,
        };
        self.seconds = Some(seconds);
        Some(seconds)
    }

    /// People copy the face of a chess clock, which shows hours and minutes until time is short.
    fn two_parts(&mut self, first: f64, second: f64) -> f64 {
        let short = 60.0 * first + second;
        let long = 60.0 * short;
        let fits_hours = |before: f64| match self.shows_hours {
            // A new period may add an hour.
            Some(shows_hours) => shows_hours && long <= before + HOUR + 60.0,
            None => before >= 1200.0 && (before / 4.0..=before + 120.0).contains(&long),
        };
        let shows_hours = second.fract() == 0.0 && self.seconds.is_some_and(fits_hours);
        self.shows_hours = Some(shows_hours);
        if shows_hours { long } else { short }
    }
}
