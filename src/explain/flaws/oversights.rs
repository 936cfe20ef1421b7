//! What a move overlooked: why its refutation works now, and did not before.

use super::{Flaw, FlawKind};
use crate::chess::{Square, attacks};
use crate::explain::board::exchange::{attacks_from, defenders, net_gain, profit};
use crate::explain::board::pins::pins_by;
use crate::explain::board::replay::{Ply, after_pass, capture_of, origin};
use crate::explain::line::Line;
use crate::explain::motifs::MotifKind;

/// What the first move of `line` overlooked. `refutation` is the rest of it, and `threat` is what the other
/// side would have won after a pass.
pub(in crate::explain) fn oversight(line: &[Ply], refutation: &Line, threat: Option<&Line>) -> Option<Flaw> {
    let [ply, reply, ..] = line else { return None };
    let after = ply.after.board();
    let was_threatened = threat.is_some_and(|threat| threat.moves.first() == Some(&reply.mv));
    if refutation.mate.is_some() && was_threatened && threat.is_some_and(|threat| threat.mate.is_some()) {
        return Flaw::at(FlawKind::IgnoresMateThreat, after, reply.enemy_king());
    }
    // A first capture may be only part of a trade.
    let wins_at_once = refutation.mate.is_none()
        && reply.captured.is_some_and(|piece| {
            refutation.won.contains(&piece) || net_gain(&reply.before, reply.mv) >= refutation.material
        })
        && net_gain(&reply.before, reply.mv) > if reply.takes_on(ply.to) { ply.gain() } else { 0 };
    if wins_at_once && let Some(flaw) = why_it_hangs(ply, reply) {
        return Some(flaw);
    }
    // The piece may have been hanging all along, and be taken only after a trade or a check.
    let left_hanging = |&square: &Square| {
        square != ply.to
            && profit(ply.before.board(), square) > 0
            && profit(after, square) >= refutation.material.min(3) - ply.gain()
            && refutation.won.first() == Some(&after.piece_on(square))
            && capture_of(&line[1..], square)
                .is_some_and(|index| index < refutation.moves.len() && line[index + 1].to == square)
    };
    if refutation.mate.is_none()
        && ply.before.checkers().is_empty()
        && let Some(square) = after.side(ply.color).into_iter().find(left_hanging)
    {
        return Flaw::at(FlawKind::IgnoresAttack, after, square);
    }
    if was_threatened {
        return Flaw::at(FlawKind::IgnoresThreat, after, reply.from);
    }
    why_it_works(&line[..line.len().min(refutation.moves.len() + 1)], refutation)
}

/// Why `reply` can take at a profit.
fn why_it_hangs(ply: &Ply, reply: &Ply) -> Option<Flaw> {
    let (before, after, victim) = (ply.before.board(), ply.after.board(), reply.mv.capture_square());
    let kind = if victim == ply.to && ply.captured.is_some() {
        return Flaw::at(FlawKind::TakesDefendedPiece, before, ply.mv.capture_square());
    } else if victim == ply.to {
        FlawKind::MovesIntoAttack
    } else if attacks::between(reply.from, victim).contains(ply.from) {
        FlawKind::OpensLine
    } else if profit(before, victim) > 0 && (ply.before.checkers().is_empty() || !abandons(ply, victim)) {
        FlawKind::IgnoresAttack
    } else {
        return why_undefended(ply, victim);
    };
    Flaw::at(kind, after, victim)
}

/// How `ply` took a defender from the piece on `square`.
fn why_undefended(ply: &Ply, square: Square) -> Option<Flaw> {
    let (before, after) = (ply.before.board(), ply.after.board());
    if square == ply.to || !after.side(ply.color).contains(square) {
        return None;
    }
    if abandons(ply, square) {
        return Flaw::at(FlawKind::AbandonsDefence, after, square);
    }
    if defenders(before, square)
        .into_iter()
        .any(|guard| attacks::between(guard, square).contains(ply.to) && guard != ply.from)
    {
        return Flaw::at(FlawKind::BlocksDefender, after, square);
    }
    let mut new_pins = pins_by(after, !ply.color)
        .filter(|pin| !pins_by(before, !ply.color).any(|old| old.square == pin.square));
    Flaw::at(
        FlawKind::PinsOwnPiece,
        after,
        new_pins.find(|pin| defenders(after, square).contains(pin.square))?.square,
    )
}

fn abandons(ply: &Ply, square: Square) -> bool {
    attacks_from(ply.before.board(), ply.from).contains(square)
        && !attacks_from(ply.after.board(), ply.to).contains(square)
}

/// What the first move of `line` did to make the tactic after it possible.
fn why_it_works(line: &[Ply], refutation: &Line) -> Option<Flaw> {
    let [ply, reply, ..] = line else { return None };
    let after = ply.after.board();
    let victim = prize(line, refutation).filter(|&square| square != ply.to);
    if reply.takes_on(ply.to) {
        let was_defending = |&square: &Square| attacks_from(ply.before.board(), ply.from).contains(square);
        return Flaw::at(FlawKind::AbandonsDefence, after, victim.filter(was_defending)?);
    }
    let targets = attacks_from(reply.after.board(), reply.to) & after.side(ply.color);
    let falls = |square| capture_of(&line[1..], square).is_some() || square == reply.enemy_king();
    if let Some(target) = targets
        .into_iter()
        .find(|&target| falls(target) && attacks::between(reply.to, target).contains(ply.from))
    {
        return Flaw::at(FlawKind::OpensLine, after, target);
    }
    if let Some(flaw) = opens_way(ply, reply) {
        return Some(flaw);
    }
    let in_tactic =
        refutation.motifs.iter().filter(|motif| motif.ply <= 3 && motif.kind <= MotifKind::Pin).any(
            |motif| {
                motif
                    .pieces
                    .iter()
                    .skip(1)
                    .any(|one| one.piece == ply.piece && origin(&line[1..=motif.ply], one.square) == ply.to)
            },
        );
    if in_tactic && refutation.mate.is_none() {
        return Flaw::at(FlawKind::WalksIntoTactic, after, ply.to);
    }
    why_undefended(ply, victim?)
}

/// How `ply` clears the way for `later`, a move of the other side's, or leaves its square unguarded.
pub(super) fn opens_way(ply: &Ply, later: &Ply) -> Option<Flaw> {
    let after = ply.after.board();
    let leaves = || Flaw::at(FlawKind::AbandonsSquare, after, ply.to);
    if later.before == ply.after && attacks::between(later.from, later.to).contains(ply.from) {
        return Flaw::at(FlawKind::OpensLine, after, later.to).or_else(leaves);
    } else if later.is_check() && attacks::between(later.to, later.enemy_king()).contains(ply.from) {
        return Flaw::at(FlawKind::OpensLine, after, later.enemy_king());
    }
    // To have stopped the move, the piece must have been able to take at a profit.
    let was_closed = ply.before.checkers().is_empty()
        && later.before == ply.after
        && after_pass(&ply.before).is_some_and(|passed| {
            passed.is_legal(later.mv)
                && net_gain(&passed, later.mv) < net_gain(&later.before, later.mv).min(1)
        });
    (was_closed && later.to != ply.to && abandons(ply, later.to))
        .then(|| why_undefended(ply, later.to).or_else(leaves))?
}

/// Where the first piece that `refutation` wins stands after the first move of `line`, if it is taken there.
fn prize(line: &[Ply], refutation: &Line) -> Option<Square> {
    let is_prize = |&index: &usize| {
        let is_traded =
            line[index].is_even_trade(line.get(index + 1)) || line[index - 1].is_even_trade(line.get(index));
        line[index].captured.is_some_and(|piece| refutation.won.contains(&piece)) && !is_traded
    };
    let index = (1..line.len()).step_by(2).find(is_prize).filter(|_| refutation.mate.is_none())?;
    let square = line[index].mv.capture_square();
    (origin(&line[1..index], square) == square).then_some(square)
}
