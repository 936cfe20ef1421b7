//! Whether the reply to a bad move would have come after the better move too. If so, it is not what is wrong with the move.

use super::analyst::{Analyst, SearchBudget};
use super::board::exchange::net_gain;
use super::board::replay::{Placed, Ply};
use super::evaluation::clamped;
use super::forecast::Forecast;

/// A reply that scores within this many centipawns of the best one is as good.
const AS_GOOD: f32 = 30.0;

impl Analyst<'_> {
    /// The reply of `played`, as it is played after the first move of `best`, if it is as good as any there.
    pub(super) fn reply_anyway(
        &mut self,
        played: &Forecast,
        best: &Forecast,
        budget: SearchBudget,
    ) -> Option<Ply> {
        let (reply, better) = (played.plies.get(1)?, best.plies.first()?);
        let anyway = better.after.is_legal(reply.mv).then(|| Ply::new(better.after, reply.mv))?;
        if best.plies.get(1).is_some_and(|other| other.mv == reply.mv) {
            return Some(anyway);
        }
        let score = self.evaluate_after(&best.game_after(1), reply.mv, budget).for_side(better.color);
        (clamped(score, 700) <= clamped(best.score, 700) + AS_GOOD).then_some(anyway)
    }
}

/// The piece that `reply` wins, if the same reply, played `anyway` after `better`, wins as much.
pub(super) fn lost_anyway(reply: &Ply, anyway: &Ply, better: &Ply) -> Option<Placed> {
    let [gain, gain_anyway] = [reply, anyway].map(|ply| net_gain(&ply.before, ply.mv));
    reply.victim().filter(|_| {
        gain > 0 && gain_anyway >= gain && anyway.victim() == reply.victim() && anyway.to != better.to
    })
}
