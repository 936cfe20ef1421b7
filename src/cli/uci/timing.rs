//! `Human Timing`: a level or a rating holds its move back for as long as a person would think.

use std::thread;
use std::time::Instant;

use autochess::chess::Game;
use autochess::engine::{Control, Persona, Query, Report};

pub(super) struct Timing {
    persona: Persona,
    game: Game,
    started: Instant,
}

impl Timing {
    /// `None` at full strength, and for a `go` with no clock.
    pub(super) fn start(query: &Query, game: &Game) -> Option<Self> {
        let mut persona = Persona::new(query.custom?, query.seed);
        persona.clock = Some(query.limits.clock?);
        Some(Self { persona, game: game.clone(), started: Instant::now() })
    }

    /// Returns when the move of `report` is due, or on `stop`, which unparks the thread.
    pub(super) fn wait(&self, report: &Report, control: &Control) {
        let Some(mv) = report.best_move() else { return };
        let time = self.persona.think_time(&self.game, &report.likely_moves, mv);
        while let Some(left) = time.checked_sub(self.started.elapsed()).filter(|_| !control.is_stopped()) {
            thread::park_timeout(left);
        }
    }
}
