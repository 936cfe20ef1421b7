//! The players' clocks, as UCI gives them.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::numbers::{ClockTime, MovesToGo};
use crate::api::problem::Problem;
use crate::chess::{Color, Position};
use crate::engine::Clock;

const LEAST_TIME: Duration = Duration::from_millis(1);

/// The clocks of a timed game.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
pub struct ClockParams {
    /// White's time left, in milliseconds. The engine takes a share of the mover's time as its `movetime`.
    pub wtime: Option<ClockTime>,
    /// Black's time left, in milliseconds.
    pub btime: Option<ClockTime>,
    /// White's increment for each move, in milliseconds.
    pub winc: Option<ClockTime>,
    /// Black's increment for each move, in milliseconds.
    pub binc: Option<ClockTime>,
    /// The number of moves until the next time control; 0, the default, if there is none.
    pub movestogo: Option<MovesToGo>,
}

impl ClockParams {
    pub(crate) fn time_left(self, color: Color) -> Option<Duration> {
        [self.wtime, self.btime][color.index()].map(|time| Duration::from_millis(time.get()))
    }

    /// The time to search `position` for, if any clock was given.
    pub(crate) fn movetime(self, position: &Position) -> Result<Option<Duration>, Problem> {
        if self == Self::default() {
            return Ok(None);
        }
        let (name, remaining, increment) = match position.turn() {
            Color::White => ("wtime", self.wtime, self.winc),
            Color::Black => ("btime", self.btime, self.binc),
        };
        let missing = || {
            let turn = position.turn().name();
            Problem::invalid(
                name,
                format!("It is {turn}'s turn, so the clocks need {name}, in milliseconds."),
            )
        };
        let remaining = Duration::from_millis(remaining.ok_or_else(missing)?.get());
        let mut clock = Clock::new(remaining, Duration::from_millis(increment.map_or(0, ClockTime::get)));
        clock.moves_to_go = self.movestogo.map(MovesToGo::get);
        let whole_milliseconds = Duration::from_millis(clock.time_for_move().as_millis() as u64);
        let is_forced = position.legal_moves().len() == 1;
        Ok(Some(if is_forced { LEAST_TIME } else { whole_milliseconds.max(LEAST_TIME) }))
    }
}
