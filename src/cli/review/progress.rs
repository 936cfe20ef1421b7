//! The progress bar, which is drawn on standard error if that is a terminal.

use std::fs::File;

use indicatif::{ProgressBar, ProgressStyle};

use autochess::chess::notation::pgn::PgnGame;
use autochess::compression::unpacked;
use autochess::import;

use super::input::Input;

#[derive(Clone)]
pub(super) struct Progress(ProgressBar);

pub(super) fn positions_in(pgn: &PgnGame) -> u64 {
    pgn.game().moves().len() as u64 + 1
}

impl Progress {
    /// Counts the positions first where it can, which is quick beside reviewing them.
    pub(super) fn start(
        inputs: &[Input],
        options: import::Options,
        is_wanted: impl Fn(&PgnGame) -> bool,
    ) -> Self {
        let progress = Self(ProgressBar::no_length());
        if progress.0.is_hidden() {
            return progress;
        }
        if inputs.iter().any(Input::is_keyboard) {
            progress.0.println("Paste the games, then press Ctrl-D on an empty line.");
        }
        progress.set_style("{spinner} Counting: {human_pos} positions");
        let count = |file: &File| {
            let games = unpacked(file).into_iter().flat_map(|bytes| import::games(bytes, options));
            games.flatten().filter(&is_wanted).for_each(|pgn| progress.0.inc(positions_in(&pgn)));
        };
        let total = inputs.iter().try_for_each(|input| input.preview(count)).map(|()| progress.0.position());
        progress.set_style("{spinner} {human_pos} positions in {elapsed}");
        if let Some(total) = total {
            progress.0.reset();
            progress.set_total(total);
        } else if progress.0.position() > 0 {
            progress.0.reset();
        }
        progress
    }

    /// A pipe's total is known only when it has been read to its end.
    pub(super) fn set_total(&self, positions: u64) {
        self.set_style("{wide_bar} {percent}% of {human_len} positions, {eta} left");
        self.0.set_length(positions);
    }

    pub(super) fn advance(&self, positions: u64) {
        self.0.inc(positions);
    }

    pub(super) fn clear(&self) {
        self.0.finish_and_clear();
    }

    /// Runs `write` with the bar out of its way.
    pub(super) fn beside<T>(&self, write: impl FnOnce() -> T) -> T {
        self.0.suspend(write)
    }

    fn set_style(&self, template: &str) {
        ProgressStyle::with_template(template).into_iter().for_each(|style| self.0.set_style(style));
    }
}
