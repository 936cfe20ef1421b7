//! The `TimeControl` tag.

use crate::chess::notation::text::is_number;

/// The periods of a time control, in order. There is at least one, and the last repeats.
pub(super) struct TimeControl(Vec<Period>);

#[derive(Clone, Copy)]
struct Period {
    /// `None` if it is for the rest of the game.
    moves: Option<u32>,
    seconds: f64,
    increment: f64,
}

impl TimeControl {
    /// Reads `5400+30`, `40/7200:3600`, `90 min + 30 sec` or `G/90`.
    pub(super) fn read(text: &str) -> Option<Self> {
        let periods: Vec<_> = text.split([':', ',']).map_while(Period::read).collect();
        (!periods.is_empty()).then_some(Self(periods))
    }

    pub(super) fn starting_seconds(&self) -> f64 {
        self.0[0].seconds
    }

    /// Whether each move has a time of its own, as in Chess.com's `1/86400`. Its clocks are not times left.
    pub(super) fn is_correspondence(&self) -> bool {
        self.0[0].moves == Some(1)
    }

    /// The seconds that a side gains by making its move `number`: the increment, and the next period if it ends one.
    pub(super) fn gain(&self, number: u32) -> [f64; 2] {
        let (mut left, last) = (number, self.0.len() - 1);
        for (index, period) in self.0.iter().enumerate() {
            match period.moves {
                Some(moves) if left > moves && index < last => left -= moves,
                Some(moves) if left.is_multiple_of(moves) => {
                    return [period.increment, self.0[last.min(index + 1)].seconds];
                }
                _ => return [period.increment, 0.0],
            }
        }
        [0.0; 2]
    }
}

impl Period {
    fn read(text: &str) -> Option<Self> {
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (moves, time) = time.rsplit_once('/').unwrap_or(("", time));
        let (amount, unit) = leading_number(time)?;
        let in_minutes = unit.starts_with(['m', 'M', '\'']) || moves.trim() == "G";
        Some(Self {
            moves: moves.trim().parse().ok().filter(|&moves| moves > 0),
            seconds: amount * if in_minutes { 60.0 } else { 1.0 },
            increment: leading_number(increment).map_or(0.0, |(seconds, _)| seconds),
        })
    }
}

/// The number that `text` starts with, and the rest.
fn leading_number(text: &str) -> Option<(f64, &str)> {
    let text = text.trim();
    let end = text.find(|symbol: char| !symbol.is_ascii_digit() && symbol != '.').unwrap_or(text.len());
    let (number, rest) = text.split_at(end);
    Some((number.parse().ok().filter(|_| number.split('.').all(is_number))?, rest.trim_start()))
}
