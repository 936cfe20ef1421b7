//! What a move did, or left undone, to let the other side achieve something.

use super::oversights::{opens_way, oversight};
use super::{Flaw, FlawKind, Lines};
use crate::chess::{Game, Piece};
use crate::explain::achievements::{Achievement, AchievementKind};
use crate::explain::board::exchange::{attacks_from, defenders, importance, profit, value};
use crate::explain::board::geometry::rank_for;
use crate::explain::board::replay::Ply;
use crate::explain::effects::{Effect, EffectKind};
use crate::explain::line::Line;

/// The flaw behind the weightiest thing that the move allows, and about how many centipawns that accounts for.
pub(super) fn allowance(lines: &Lines) -> Option<(Flaw, f32)> {
    let (ply, allowed) = (lines.played.first()?, lines.allows.first()?);
    let key = lines.played.get(*allowed.plies.first()?)?;
    let was_coming =
        lines.passed.is_some_and(|threat| threat.mv == key.mv) && !ply.is_forcing() && !key.is_quiet();
    let flaw = own_doing(lines.played, key, allowed).or(match allowed.plies[0] {
        1 if was_coming => Flaw::at(FlawKind::IgnoresThreat, ply.after.board(), key.from),
        1 => Some(Flaw { kind: FlawKind::AllowsStrongReply, piece: key.moved() }),
        _ => Some(Flaw { kind: FlawKind::AllowsFollowUp, piece: key.moved() }),
    })?;
    Some((flaw, allowed.centipawns as f32))
}

/// How the first move of `line` makes `allowed` possible, which starts with the move `key`.
fn own_doing(line: &[Ply], key: &Ply, allowed: &Achievement) -> Option<Flaw> {
    let (ply, concerned) = (line.first()?, *allowed.pieces.first()?);
    let kind = match allowed.kind {
        AchievementKind::WinsMaterial => {
            let flaw = oversight(line, &Line::new(&Game::new(allowed.start), &allowed.moves)?, None);
            return flaw.filter(|flaw| allowed.plies[0] == 1 || flaw.piece == concerned);
        }
        AchievementKind::DrivesBack | AchievementKind::GainsTime if concerned == ply.moved() => {
            FlawKind::LosesTime
        }
        AchievementKind::DoubleAttack
        | AchievementKind::Traps
        | AchievementKind::ShutsIn
        | AchievementKind::Pins
            if allowed.pieces.contains(&ply.moved()) && ply.piece != Piece::Pawn =>
        {
            FlawKind::WalksIntoTactic
        }
        AchievementKind::TakesOpenFile
            if ply.piece == Piece::Rook && ply.from.file() == concerned.square.file() =>
        {
            FlawKind::LeavesOpenFile
        }
        _ => {
            let threatened = allowed.threat.as_ref().and_then(|threat| threat.plies().first().copied());
            let gives_up = || {
                Some(Flaw { kind: FlawKind::GivesUpSquare, piece: key.moved() }).filter(|_| lets_in(ply, key))
            };
            return opens_way(ply, key).or_else(gives_up).or_else(|| opens_way(ply, &threatened?));
        }
    };
    Some(Flaw { kind, piece: ply.moved() })
}

/// A square that the move stops guarding, and that the other side's first or second move takes up, as it does not in the better line.
pub(super) fn gives_up_square(lines: &Lines) -> Option<(Flaw, f32)> {
    let ply = lines.played.first()?;
    let weigh = |(later, share): (&Ply, f32)| {
        let comes_anyway = lines.best.iter().take(6).chain(lines.anyway).any(|other| other.mv == later.mv);
        let is_inside = rank_for(later.color, later.to) >= 5;
        let weight = 16.0
            + 12.0
                * [later.is_forcing(), is_inside, ply.piece == Piece::Pawn]
                    .map(f32::from)
                    .iter()
                    .sum::<f32>();
        (lets_in(ply, later) && !comes_anyway)
            .then(|| (Flaw { kind: FlawKind::GivesUpSquare, piece: later.moved() }, weight * share))
    };
    lines.played.iter().skip(1).step_by(2).zip([1.0, 0.8]).find_map(weigh)
}

/// Whether `later` goes to an empty square where the piece that `ply` moves could have taken it at a profit.
fn lets_in(ply: &Ply, later: &Ply) -> bool {
    let (before, board) = (ply.before.board(), later.after.board());
    let is_left = attacks_from(before, ply.from).contains(later.to)
        && !attacks_from(ply.after.board(), ply.to).contains(later.to)
        && later.to != ply.to;
    let was_closed = importance(ply.piece) < value(later.piece) || defenders(board, later.to).is_empty();
    is_left
        && was_closed
        && later.captured.is_none()
        && before.piece_at(later.to).is_none()
        && profit(board, later.to) == 0
        && profit(later.before.board(), later.from) == 0
}

/// Failing all else: a reply that does some harm, and is not as good after the better move.
pub(super) fn useful_reply(lines: &Lines) -> Option<Flaw> {
    let reply = lines.played.get(1).filter(|_| lines.anyway.is_none())?;
    let is_harmful = |effect: &Effect| {
        effect.kind.is_aggressive() && !matches!(effect.kind, EffectKind::Checks | EffectKind::JoinsAttack)
    };
    let does_harm = lines.refutation.threat.is_some() || lines.refutation.effects.iter().any(is_harmful);
    does_harm.then(|| Flaw { kind: FlawKind::AllowsStrongReply, piece: reply.moved() })
}
