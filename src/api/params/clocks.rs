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
    /// White's time left, in milliseconds. A search takes a share of the mover's time as its `movetime`. A level
    /// or a rating hurries, and errs more, when it is short of time.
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
    /// The clock of `color`, if its time was given.
    pub(crate) fn of(self, color: Color) -> Option<Clock> {
        let (remaining, increment) = [(self.wtime, self.winc), (self.btime, self.binc)][color.index()];
        let duration = |time: ClockTime| Duration::from_millis(time.get());
        let mut clock = Clock::new(duration(remaining?), increment.map_or(Duration::ZERO, duration));
        clock.moves_to_go = self.movestogo.map(MovesToGo::get);
        Some(clock)
    }

    /// The clock of the side to move, which is required if any clock was given.
    pub(crate) fn of_mover(self, turn: Color) -> Result<Option<Clock>, Problem> {
        let (clock, name) = (self.of(turn), ["wtime", "btime"][turn.index()]);
        if clock.is_none() && self != Self::default() {
            let detail = format!("It is {}'s turn, so the clocks need {name}, in milliseconds.", turn.name());
            return Err(Problem::invalid(name, detail));
        }
        Ok(clock)
    }

    /// The time to search `position` for, if any clock was given.
    pub(crate) fn movetime(self, position: &Position) -> Result<Option<Duration>, Problem> {
        Ok(self.of_mover(position.turn())?.map(|clock| {
            let whole_milliseconds = Duration::from_millis(clock.time_for_move().as_millis() as u64);
            let is_forced = position.legal_moves().len() == 1;
            if is_forced { LEAST_TIME } else { whole_milliseconds.max(LEAST_TIME) }
        }))
    }
}
