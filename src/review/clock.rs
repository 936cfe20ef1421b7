//! The `[%clk 0:03:00]` of each move's comment, and what it shows of the time spent.

use std::time::Duration;

use super::time_control::TimeControl;
use crate::chess::Position;
use crate::chess::notation::pgn::{Note, Notes, PgnGame};
use crate::chess::notation::text::is_number;

const HOUR: f64 = 3600.0;
/// A clock is nearly out below this share of the starting time, held within these seconds.
const TROUBLE_SHARE: f64 = 0.1;
const TROUBLE_SECONDS: [f64; 2] = [5.0, 300.0];
/// The starting time that is assumed where nothing shows it.
const USUAL_SECONDS: f64 = 300.0;

/// What the clock says of a move.
#[derive(Clone, Copy, Default)]
pub(super) struct Timing {
    /// The mover's time left after it.
    pub(super) clock: Option<Duration>,
    pub(super) spent: Option<Duration>,
    pub(super) time_trouble: bool,
}

/// One for each move of `pgn`.
pub(super) fn of(pgn: &PgnGame) -> Vec<Timing> {
    let control = pgn.tag("TimeControl").and_then(TimeControl::read);
    let start = control.as_ref().map(TimeControl::starting_seconds);
    let mut sides = [Side { seconds: start, shows_hours: None }; 2];
    let clock = |(ply, notes): (usize, &Notes)| sides[ply % 2].read(notes.list.iter().find_map(written)?);
    let clocks: Vec<_> = pgn.notes().iter().enumerate().map(clock).collect();

    let is_timed = !control.as_ref().is_some_and(TimeControl::is_correspondence);
    let start = start.or(clocks.first().copied().flatten()).unwrap_or(USUAL_SECONDS);
    let trouble = (TROUBLE_SHARE * start).clamp(TROUBLE_SECONDS[0], TROUBLE_SECONDS[1]);
    let duration = |seconds: f64| Duration::try_from_secs_f64((1000.0 * seconds).round() / 1000.0).ok();
    let timing = |(ply, position): (usize, Position)| Timing {
        clock: clocks[ply].and_then(duration),
        spent: control
            .as_ref()
            .filter(|_| is_timed)
            .and_then(|control| duration(spent(control, &clocks, ply, position.fullmove_number())?)),
        time_trouble: is_timed && clocks[ply].is_some_and(|seconds| seconds < trouble),
    };
    (0..clocks.len()).zip(pgn.game().positions()).map(timing).collect()
}

/// The seconds used on `ply`, from 0, which is move `number`. `None` if time was added that the control does not explain.
fn spent(control: &TimeControl, clocks: &[Option<f64>], ply: usize, number: u32) -> Option<f64> {
    let (start, after, [increment, next_period]) =
        (control.starting_seconds(), clocks[ply]?, control.gain(number));
    // On Lichess the first move is not timed, and a player who goes berserk has half the time and no increment.
    let is_berserk = start > 0.0 && clocks[ply % 2] == Some(start / 2.0);
    let before = match ply.checked_sub(2) {
        Some(earlier) => clocks[earlier]?,
        None if number > 1 => return None,
        None if after == start || is_berserk => return Some(0.0),
        None => start,
    };
    let used = before + if is_berserk { 0.0 } else { increment } - after;
    // Some clocks add the next period only when the first has run out.
    let used = if used < -1.0 { used + next_period } else { used };
    // Clocks that are rounded to seconds can seem to gain one.
    (used >= -1.0).then_some(used.max(0.0))
}

fn written(note: &Note) -> Option<&str> {
    let Note::Comment(text) = note else { return None };
    Some(text.split_once("[%clk")?.1.split_once(']')?.0.trim())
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
