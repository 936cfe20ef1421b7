//! Which gain of material is the point of a line.

use super::stops::{SEEN_PLIES, Stop};
use super::{DEADLINES, Forecast, accounts_for, unexplained};
use crate::chess::{Board, Color, Piece};
use crate::explain::board::exchange::{net_gain, profit};
use crate::explain::board::geometry::ranks;
use crate::explain::board::pawns;
use crate::explain::board::replay::{Ply, balance, spoils};
use crate::explain::evaluation::clamped;

/// A gain must last this many plies to count.
const LASTING_PLIES: usize = 6;
/// By when one pawn must fall where no piece does, and by when several.
const PAWN_DEADLINES: [usize; 2] = [7, 10];
const LATEST_GAIN: usize = 18;
/// About a queen. What a line wins after that is beside the point, and seldom forced.
const AMPLE_GAIN: i32 = 8;
/// A side with this score can afford to give material back, and a search will often do so for no reason.
pub(super) const COMFORTABLE: f32 = 400.0;
/// A gain of this much still stands if a pawn is given back.
pub(super) const A_PIECE: i32 = 3;

impl Forecast {
    /// Where to show a lasting gain for the first mover (`sign` 1) or the other side (-1): at the first, unless a much
    /// larger one follows at once, or is needed to account for the score.
    pub(super) fn gain(&self, sign: i32, most: usize) -> Option<Stop> {
        let is_accounted = |stop: &Stop| accounts_for(&self.plies[..stop.plies], self.score);
        let latest = self
            .stops
            .iter()
            .find(|stop| is_accounted(stop))
            .map_or(0, |stop| stop.plies)
            .clamp(DEADLINES[1], LATEST_GAIN);
        let is_gain = |&(index, stop): &(usize, &Stop)| {
            let gain = sign * stop.material;
            let soon = self.stops[index..]
                .iter()
                .take_while(|later| later.plies <= stop.plies + LASTING_PLIES)
                .count();
            let mut later = self.stops[index..].iter().take(soon.max(2));
            let is_seen = self.is_over || stop.plies + SEEN_PLIES <= self.plies.len() || stop.plies <= 2;
            // A pawn that falls ten plies on is seldom why a move is good or bad.
            let deadline =
                if self.are_only_pawns(stop) { PAWN_DEADLINES[usize::from(gain > 1)] } else { latest };
            (1..=self.forced.material).contains(&gain)
                && self.won_at(sign, stop).is_some_and(|index| index < deadline)
                && stop.plies <= most.min(LATEST_GAIN)
                && is_seen
                && (stop.is_plain() || !self.is_paid_for(sign, stop))
                && later.all(|later| sign * later.material >= gain - i32::from(gain >= A_PIECE))
                && self.is_direct(sign, stop)
        };
        let gains = self.stops.iter().enumerate().filter(is_gain).map(|(_, stop)| *stop);
        gains.reduce(|first, later| {
            let [had, has] = [first, later].map(|stop| sign * stop.material);
            let is_much_more = has >= had + 2 && 3 * has >= 5 * had && had < AMPLE_GAIN;
            if is_much_more && (later.plies <= first.plies + 2 || !is_accounted(&first)) {
                later
            } else {
                first
            }
        })
    }

    /// The ply by which the gain at `stop` is made: the last capture, or one after which that side is always a piece up.
    fn won_at(&self, sign: i32, stop: &Stop) -> Option<usize> {
        let plies = &self.plies[..stop.plies];
        let is_secure = |&index: &usize| {
            (index + 2..=plies.len()).step_by(2).all(|count| sign * balance(&plies[..count]) >= A_PIECE)
        };
        let mut captures = (0..plies.len()).filter(|&index| self.gains(sign, &plies[index]));
        captures.clone().find(|index| index + 2 <= plies.len() && is_secure(index)).or(captures.next_back())
    }

    /// Whether the score is far better than the board at `stop` for the side that has given up material. The loss is then
    /// a sacrifice, or one of its choices.
    fn is_paid_for(&self, sign: i32, stop: &Stop) -> bool {
        sign as f32 * unexplained(&self.plies[..stop.plies], self.score).unwrap_or(0.0) < -1.0
    }

    /// Whether only pawns have changed hands by `stop`, and not a piece for them.
    fn are_only_pawns(&self, stop: &Stop) -> bool {
        let (won, lost, promoted) = spoils(&self.plies[..stop.plies]);
        promoted.is_empty() && won.iter().chain(&lost).all(|&piece| piece == Piece::Pawn)
    }

    /// Whether `ply` takes or promotes for the side that `sign` stands for.
    fn gains(&self, sign: i32, ply: &Ply) -> bool {
        ply.gain() > 0 && (ply.color == self.game.position().turn()) == (sign > 0)
    }

    /// Whether the gaining side gets to `stop` by force. Each move that threatens nothing gives the defender a
    /// choice, and a piece that the defender gives up after such a move was not won.
    fn is_direct(&self, sign: i32, stop: &Stop) -> bool {
        let last = self.plies[..stop.plies].iter().rposition(|ply| self.gains(sign, ply)).unwrap_or(0);
        let slow: Vec<_> = (usize::from(sign < 0)..last)
            .step_by(2)
            .filter(|&index| !self.plies[index].is_forcing())
            .collect();
        let is_generous = sign as f32 * clamped(self.score, 1000) <= -COMFORTABLE;
        // Only a mate or a new queen makes the defender part with a piece that was in no danger.
        let is_needless = |index: usize| {
            let threat = &self.plies[index - 1];
            is_gift(&self.plies[index])
                && !threat.threatens_mate()
                && !has_runner(threat.after.board(), threat.color)
        };
        // A pawn that steps into a capture for no pressing reason was not won.
        let steps_in = |index: usize| {
            let [before, step, capture] = [index - 2, index - 1, index].map(|index| &self.plies[index]);
            capture.takes_on(step.to) && step.captured.is_none() && !before.is_forcing()
        };
        let is_volunteered =
            self.are_only_pawns(stop) && (usize::from(sign < 0) + 2..=last).step_by(2).any(steps_in);
        (!is_generous || (slow.is_empty() && last < 4))
            && !is_volunteered
            && !(usize::from(sign < 0) + 3..last).step_by(2).any(is_needless)
            && slow.len() <= if last >= DEADLINES[0] { 1 } else { 1 + usize::from(sign * stop.material > 1) }
            && !slow
                .iter()
                .any(|&index| index > 1 && (sign * stop.material == 1 || is_gift(&self.plies[index + 1])))
    }
}

/// Whether `ply` gives up a piece that was in no danger.
pub(super) fn is_gift(ply: &Ply) -> bool {
    ply.before.checkers().is_empty()
        && net_gain(&ply.before, ply.mv) <= -2
        && profit(ply.before.board(), ply.from) == 0
}

/// Whether a pawn of `color` is within two steps of promoting.
fn has_runner(board: &Board, color: Color) -> bool {
    (pawns::passed(board, color) & ranks(color, 6, 7)).any()
}
