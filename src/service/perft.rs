//! Perft as a job that can be cut off.

use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::{Refusal, Service};
use crate::chess::{self, Move, Position};

/// A count of this depth takes under a millisecond, so it need not be interrupted.
const UNINTERRUPTED_DEPTH: u32 = 3;

/// A finished count.
pub(crate) struct Division {
    pub(crate) nodes: u64,
    /// The paths that begin with each legal move.
    pub(crate) by_move: Vec<(Move, u64)>,
    pub(crate) time: Duration,
}

impl Service {
    pub(crate) async fn perft(&self, position: Position, depth: u32) -> Result<Division, Refusal> {
        let longest = self.settings.longest_time;
        let (sender, outcome) = oneshot::channel();
        let _interest = self.pool.submit(move |_, control| {
            let started = Instant::now();
            let may_go_on = || match (control.is_stopped(), started.elapsed() > longest) {
                (true, _) => Err(Refusal::ShuttingDown),
                (_, true) => Err(Refusal::TooLong(longest)),
                _ => Ok(()),
            };
            let division = divide(&position, depth, &may_go_on).map(|by_move| Division {
                nodes: if depth == 0 { 1 } else { by_move.iter().map(|(_, nodes)| nodes).sum() },
                by_move,
                time: started.elapsed(),
            });
            drop(sender.send(division));
        })?;
        outcome.await.unwrap_or(Err(Refusal::Crashed))
    }
}

type Check<'a> = &'a dyn Fn() -> Result<(), Refusal>;

fn divide(position: &Position, depth: u32, may_go_on: Check) -> Result<Vec<(Move, u64)>, Refusal> {
    let Some(below) = depth.checked_sub(1) else { return Ok(Vec::new()) };
    position
        .legal_moves()
        .into_iter()
        .map(|mv| Ok((mv, count(&position.after(mv), below, may_go_on)?)))
        .collect()
}

fn count(position: &Position, depth: u32, may_go_on: Check) -> Result<u64, Refusal> {
    may_go_on()?;
    if depth <= UNINTERRUPTED_DEPTH {
        return Ok(chess::perft(position, depth));
    }
    position.legal_moves().into_iter().map(|mv| count(&position.after(mv), depth - 1, may_go_on)).sum()
}
