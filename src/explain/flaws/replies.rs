//! What a move allows the other side to do, and about how many centipawns that accounts for.

use super::{Flaw, FlawKind, Lines};
use crate::chess::Piece;
use crate::explain::board::exchange::net_gain;
use crate::explain::board::replay::Ply;
use crate::explain::effects::{self, Effect, EffectKind};

/// The other side's second and third moves: their plies from the bad move, how much of their harm counts, and the
/// centipawns by which the two moves' scores must differ. The later the move, the likelier that it is one line's accident.
const LATER_MOVES: [(usize, f32, f32); 2] = [(3, 0.9, 70.0), (5, 0.7, 200.0)];
/// A later move must do as much harm as a capture.
const LEAST_LATER_HARM: f32 = 45.0;

/// A reply that does real harm, at once or after a trade, and that does less or cannot be played after the better move.
pub(super) fn strong_reply(lines: &Lines) -> Option<(Flaw, f32)> {
    let (ply, reply, refutation) = (lines.played.first()?, lines.played.get(1)?, lines.refutation);
    let is_recapture = ply.captured.is_some() && reply.takes_on(ply.to);
    let threat = refutation.threat.as_ref().map(|threat| if threat.mate.is_some() { 70.0 } else { 45.0 });
    // A capture that is answered by as large a one is half of a trade.
    let is_trade = is_recapture || lines.played.get(2).is_some_and(|next| next.gain() >= reply.gain());
    let at_once = harm(&refutation.effects, is_trade).max(threat.unwrap_or(0.0));
    let is_prelude = !reply.is_quiet() && !is_recapture;
    let next = refutation.rest().filter(|_| is_prelude).map_or(0.0, |rest| 0.8 * harm(&rest.effects, false));

    let anyway = lines.anyway.map(|reply| effects::find(lines.best.first(), &[*reply]));
    let comes_anyway =
        anyway.is_some_and(|effects| harm(&effects, is_recapture) >= harm(&refutation.effects, is_recapture));
    let is_threat = reply.gain() > 0
        || refutation.effects.iter().any(|effect| effect.kind == EffectKind::PushesPassedPawn);
    let flaw = match lines.passed {
        Some(threat) if threat.mv == reply.mv && is_threat && !is_recapture && !ply.is_forcing() => {
            Flaw::at(FlawKind::IgnoresThreat, ply.after.board(), reply.from)?
        }
        _ => Flaw { kind: FlawKind::AllowsStrongReply, piece: reply.moved() },
    };
    (!comes_anyway).then_some((flaw, at_once.max(next) * if is_recapture { 0.6 } else { 1.0 }))
}

/// A later move that the reply leads up to: a free capture, a double attack, a trap, a threat of mate, or a pin of the queen.
pub(super) fn follow_up(lines: &Lines) -> Option<(Flaw, f32)> {
    let weighed = |(index, share, _): (usize, f32, f32)| {
        let (earlier, rest) = lines.played.split_at_checked(index)?;
        let (last, blow) = (earlier.last()?, rest.first()?);
        let is_recapture = last.captured.is_some() && blow.takes_on(last.to);
        let effects = effects::find(Some(last), rest);
        let is_free_capture =
            net_gain(&blow.before, blow.mv) > 0 && rest.get(1).is_none_or(|next| next.gain() < blow.gain());
        let pins_queen = effects
            .iter()
            .any(|effect| effect.kind == EffectKind::Pins && effect.piece.piece == Piece::Queen);
        let harm = if pins_queen { 70.0 } else { harm(&effects, is_recapture || !is_free_capture) };
        // Each quiet move on the way gives the defender a choice.
        let quiet_moves = earlier.iter().skip(1).step_by(2).filter(|ply| !ply.is_forcing()).count();
        let is_same = |other: &Ply| {
            other.mv == blow.mv || (other.victim().is_some() && other.victim() == blow.victim())
        };
        let comes_anyway =
            lines.best.iter().take(index + 3).any(is_same) || (index > 3 && lines.anyway.is_some());
        (harm >= LEAST_LATER_HARM && quiet_moves <= 1 && !is_recapture && !comes_anyway)
            .then(|| (Flaw { kind: FlawKind::AllowsFollowUp, piece: blow.moved() }, harm * share))
    };
    LATER_MOVES.into_iter().filter(|&(.., least_gap)| lines.gap >= least_gap).find_map(weighed)
}

/// About how many centipawns a move with these effects is worth.
fn harm(effects: &[Effect], is_recapture: bool) -> f32 {
    let of_one = |effect: &Effect| match effect.kind {
        EffectKind::ThreatensMate | EffectKind::Traps => 70.0,
        EffectKind::Captures if !is_recapture => 45.0,
        EffectKind::Checks | EffectKind::Captures => 10.0,
        EffectKind::DamagesPawns | EffectKind::ReachesSeventh | EffectKind::StopsCastling => 35.0,
        EffectKind::Attacks | EffectKind::UncoversAttack if effect.piece.piece == Piece::Pawn => 24.0,
        kind if kind.is_forcing() => 35.0,
        kind if kind.is_aggressive() => 24.0,
        _ => 0.0,
    };
    let is_double = effects.iter().filter(|effect| effect.kind.is_forcing()).count() > 1;
    effects.iter().map(of_one).fold(0.0, f32::max) + if is_double { 30.0 } else { 0.0 }
}
