//! Who was ahead when, and the move that decided a game.

use std::ops::Range;

use super::report::Ply;
use crate::chess::Color;

/// A side with these chances, about 1.7 pawns, is clearly ahead.
const LEADING_PERCENT: f64 = 65.0;

/// A game's chances from start to end. A position's index is the number of plies before it.
#[derive(Clone, Copy)]
pub(super) struct Course<'a>(pub(super) &'a [Ply]);

/// A stretch of positions in which one side is clearly ahead.
pub(super) struct Lead {
    pub(super) color: Color,
    pub(super) positions: Range<usize>,
    /// That side's best chances in it.
    pub(super) peak: f64,
}

impl Course<'_> {
    pub(super) fn chances(self, position: usize, color: Color) -> f64 {
        let white = match position.checked_sub(1) {
            Some(ply) => self.0[ply].win_percent,
            None => self.0.first().map_or(50.0, |first| first.win_percent_before),
        };
        if color == Color::White { white } else { 100.0 - white }
    }

    pub(super) fn leader(self, position: usize) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.chances(position, color) >= LEADING_PERCENT)
    }

    pub(super) fn last_leader(self) -> Option<Color> {
        self.leader(self.0.len())
    }

    /// In the game's order.
    pub(super) fn leads(self) -> Vec<Lead> {
        let positions: Vec<_> = (0..=self.0.len()).collect();
        let lead = |run: &[usize]| {
            let color = self.leader(run[0])?;
            let peak = run.iter().map(|&position| self.chances(position, color)).fold(0.0, f64::max);
            Some(Lead { color, positions: run[0]..run[0] + run.len(), peak })
        };
        positions.chunk_by(|&a, &b| self.leader(a) == self.leader(b)).filter_map(lead).collect()
    }

    /// The worst bad move of `color` among `plies`. All count from 0.
    pub(super) fn worst_move(self, color: Color, plies: Range<usize>) -> Option<usize> {
        let is_bad = |&ply: &usize| self.0[ply].position.turn() == color && self.0[ply].judgement.is_some();
        plies.filter(is_bad).max_by(|&a, &b| self.0[a].loss().total_cmp(&self.0[b].loss()))
    }

    /// The bad move, from 0, that left the board as it ends: it gave away the last lead, or else threw one away.
    pub(super) fn last_turn(self) -> Option<usize> {
        let (last, winner) = (self.0.len(), self.last_leader());
        // From this ply on, the game stayed as it ended.
        let settled = (0..last).rfind(|&position| self.leader(position) != winner)?;
        self.worst_move(winner.map(|winner| !winner).or(self.leader(settled))?, settled..last)
    }

    /// [`Self::last_turn`], from 1, if the board bears `result` out. It does not when the better side loses on time.
    pub(super) fn turning_point(self, result: &str) -> Option<usize> {
        let winner = self.last_leader();
        let is_borne_out = match result {
            "1-0" => winner == Some(Color::White),
            "0-1" => winner == Some(Color::Black),
            "1/2-1/2" => winner.is_none(),
            _ => winner.is_some() || self.0.last()?.score.is_none(),
        };
        self.last_turn().filter(|_| is_borne_out).map(|ply| ply + 1)
    }
}
