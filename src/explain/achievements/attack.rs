//! What comes of attacking pieces, pawns and the king.

use super::AchievementKind;
use super::moment::{Finder, Found, Moment};
use crate::chess::{File, Piece, Position};
use crate::engine::Score;
use crate::explain::board::exchange::{attacks_from, net_gain, profit};
use crate::explain::board::geometry::{distance, rank_for};
use crate::explain::board::pieces::{has_queen, king_attackers, may_castle, mobility};
use crate::explain::board::pins::{Pin, pins_by};
use crate::explain::board::replay::{Placed, Ply, after_pass, origin, placed};
use crate::explain::effects::EffectKind::{
    Attacks, ChasesDefender, Checks, JoinsAttack, Recaptures, StormsKing, ThreatensMate, Traps,
    UncoversAttack,
};
use crate::explain::effects::{self, EffectKind};
use crate::explain::flaws::improves;
use crate::explain::forecast::is_level;
use crate::explain::line::Line;

pub(super) const FINDERS: [Finder; 11] = [
    perpetual_check,
    traps,
    shuts_in,
    double_attack,
    attacks_king,
    storms_king,
    stops_castling,
    chases,
    pins,
    loosens_king,
    presses_pawn,
];

/// What it is worth to bring one more piece against the king, to advance a pawn on it, and to threaten mate.
const JOINING: f32 = 4.0;
const STORMING: f32 = 10.0;
const MATE_THREAT: f32 = 40.0;
/// What it adds that the target is the piece which the bad move put there.
const JUST_MOVED: f32 = 18.0;
/// This many checks in a row, to the end of a level line, are taken to go on for ever.
const ENDLESS_CHECKS: usize = 4;
const ATTACKS: [EffectKind; 4] = [Traps, Attacks, ChasesDefender, UncoversAttack];

/// The `threat` of the move at `index`, unless that is only to take what it attacks.
pub(super) fn threat(line: &[Ply], index: usize, threat: &Line) -> Option<Found> {
    let (ply, blow) = (line.get(index)?, *threat.plies().first()?);
    let is_attack = blow.captured.is_some() && profit(ply.after.board(), blow.to) > 0;
    let usual = match threat.mate {
        Some(1) => 70.0,
        _ if is_attack || blow.mv.promotion().is_some() => return None,
        Some(_) => 70.0,
        None if threat.material > 1 => 50.0,
        None => 28.0,
    };
    let moment = Moment { line, index, ply, effects: Vec::new(), score: Score::Centipawns(0), owed: 0 };
    moment.found(
        AchievementKind::Threatens,
        vec![ply.moved()],
        1,
        if index <= 1 { usual } else { 0.6 * usual },
    )
}

fn perpetual_check(moment: &Moment) -> Option<Found> {
    let mut checks = moment.line[moment.index..].iter().step_by(2);
    let has_begun = moment.index >= 2 && moment.line[moment.index - 2].is_check();
    (is_level(moment.score) && checks.len() >= ENDLESS_CHECKS && checks.all(Ply::is_check) && !has_begun)
        .then_some(())?;
    let king = placed(moment.ply.after.board(), [moment.ply.enemy_king()]);
    moment.found(AchievementKind::PerpetualCheck, king, 5, 300.0)
}

fn traps(moment: &Moment) -> Option<Found> {
    let trapped = moment.effect(Traps).filter(|trapped| !moment.has_moved_to(trapped.square))?;

    moment.found(AchievementKind::Traps, vec![trapped], 1, 80.0)
}

/// The piece that the bad move has sent deep into this side's ground is left with no safe move.
fn shuts_in(moment: &Moment) -> Option<Found> {
    let (raid, ply) = (moment.line[0], moment.ply);
    let can_leave = |position: &Position| {
        position.legal_moves().iter().any(|&mv| mv.from() == raid.to && net_gain(position, mv) >= 0)
    };
    let is_raid = moment.index == 1
        && !matches!(raid.piece, Piece::Pawn | Piece::King)
        && rank_for(raid.color, raid.to) >= 6;
    let is_shut_in =
        is_raid && ply.is_quiet() && !can_leave(&ply.after) && can_leave(&after_pass(&ply.before)?);
    moment.found(AchievementKind::ShutsIn, vec![raid.moved()], 1, 70.0).filter(|_| is_shut_in)
}

fn double_attack(moment: &Moment) -> Option<Found> {
    let mut targets = moment.pieces_of(&[Checks, Attacks, ChasesDefender, UncoversAttack]);
    targets.sort_by_key(|target| std::cmp::Reverse(target.piece.index()));
    targets.truncate(2);
    let stays = moment.index <= 1 || !moment.is_taken_at_once();
    let [greater, lesser] = targets[..] else { return None };
    let is_taken = |next: &Ply| {
        next.from == moment.ply.to && [lesser, greater].iter().any(|target| next.takes_on(target.square))
    };
    let falls = [2, 4, 6]
        .into_iter()
        .take(if lesser.piece == Piece::Pawn { 1 } else { 3 })
        .filter_map(|count| moment.later(count))
        .any(is_taken);
    let usual = match (lesser.piece, greater.piece) {
        _ if !stays
            || !moment.is_forced()
            || ((moment.index > 1 || greater.piece == Piece::King) && !falls) =>
        {
            return None;
        }
        (Piece::Pawn, _) if falls => 48.0,
        (_, Piece::Pawn) => 22.0,
        (Piece::Pawn, _) => 34.0,
        _ if falls => 80.0,
        _ => 42.0,
    };
    let usual = usual + if moment.is_target_of_bad_move(greater.square) { JUST_MOVED } else { 0.0 };
    moment.found(AchievementKind::DoubleAttack, targets, 1, usual)
}

fn attacks_king(moment: &Moment) -> Option<Found> {
    let (ply, board) = (moment.ply, moment.ply.after.board());
    let attackers = king_attackers(&ply.after, ply.color) | ply.after.checkers();
    let stays = !moment.is_taken_at_once();
    let usual = match () {
        () if moment.effect(Recaptures).is_some() && !ply.is_check() && moment.index > 1 => return None,
        () if moment.effect(ThreatensMate).is_some()
            && (ply.captured.is_none() || net_gain(&ply.before, ply.mv) > 0) =>
        {
            MATE_THREAT
        }
        () if !has_queen(board, ply.color) || !stays => return None,
        () if ply.is_check() && attackers.has_several() => 10.0,
        () if moment.effect(JoinsAttack).is_some() => JOINING,
        () => return None,
    };
    moment.found(AchievementKind::AttacksKing, placed(board, attackers), 1, usual)
}

fn storms_king(moment: &Moment) -> Option<Found> {
    let usual = if moment.effect(EffectKind::ChallengesPawn).is_some() { 3.0 * STORMING } else { STORMING };
    moment.found(AchievementKind::StormsKing, vec![moment.effect(StormsKing)?], 1, usual)
}

/// One move is no attack on the king, and nor is one piece, unless it checks or threatens mate.
pub(super) fn is_whole(found: &Found) -> bool {
    match found.kind {
        AchievementKind::AttacksKing => {
            found.usual >= MATE_THREAT
                || (found.usual > JOINING
                    && found.pieces.len() > 1
                    && (found.indices.len() > 1 || found.indices[0] <= 1))
        }
        AchievementKind::StormsKing => found.usual > STORMING,
        _ => true,
    }
}

fn stops_castling(moment: &Moment) -> Option<Found> {
    let (ply, reply) = (moment.ply, moment.later(1)?);
    let is_forced = ply.is_check() || (ply.captured.is_some() && reply.takes_on(ply.to));
    let loses_right = may_castle(&reply.before, reply.color) && !may_castle(&reply.after, reply.color);
    (is_forced && loses_right && reply.piece == Piece::King && reply.mv.castling_side().is_none())
        .then_some(())?;
    let usual = if has_queen(reply.after.board(), ply.color) { 40.0 } else { 28.0 };
    moment.found(AchievementKind::StopsCastling, vec![reply.moved()], 2, usual)
}

/// An attacked piece moves away: at once, or after a capture or check in between.
fn chases(moment: &Moment) -> Option<Found> {
    let ply = moment.ply;
    let target = moment.pieces_of(&ATTACKS).into_iter().find(|target| target.piece != Piece::Pawn)?;
    let delay = if moment.later(1)?.from == target.square || moment.later(1)?.is_quiet() { 1 } else { 3 };
    let flight =
        moment.later(delay).filter(|flight| flight.from == target.square && flight.captured.is_none())?;

    (!moment.has_moved_to(target.square)).then_some(())?;
    let has_just_moved = moment.is_target_of_bad_move(target.square);
    let is_undone = has_just_moved && flight.to == origin(&moment.line[..moment.index], target.square);
    let rank = rank_for(flight.color, flight.to);
    let is_cramped =
        mobility(flight.after.board(), flight.to) + 2 <= mobility(flight.before.board(), flight.from);
    let is_retreat = is_undone || (rank < rank_for(flight.color, flight.from) && (is_cramped || rank == 1));
    let is_useful = ply.piece == Piece::Pawn || improves(ply) || moment.effect(UncoversAttack).is_some();
    let (kind, usual) = match (is_retreat, is_useful) {
        (true, true) => (AchievementKind::DrivesBack, if rank == 1 { 42.0 } else { 32.0 }),
        (true, false) => (AchievementKind::DrivesBack, 20.0),
        (false, true) if has_just_moved || !improves(flight) => (AchievementKind::GainsTime, 18.0),
        (false, false) if has_just_moved && !improves(flight) => (AchievementKind::GainsTime, 4.0),
        (false, _) => return None,
    };
    let is_led_up_to = moment.index < 2 || is_undone || moment.line[moment.index - 2].is_forcing();
    let is_uncovered = moment.effect(UncoversAttack) == Some(target);
    let usual = (usual + if has_just_moved || is_uncovered { JUST_MOVED } else { 0.0 })
        * if is_led_up_to { 1.0 } else { 0.55 };
    moment.found(kind, vec![target, flight.moved()], delay + 1, usual)
}

/// A piece is pinned where it stands, or has to block an attack.
fn pins(moment: &Moment) -> Option<Found> {
    let (ply, reply) = (moment.ply, moment.later(1).filter(|reply| !reply.takes_on(moment.ply.to))?);
    let pins = |position: &Position| {
        let board = *position.board();
        pins_by(&board, ply.color).filter(|pin| board.piece_on(pin.square) != Piece::Pawn).collect::<Vec<_>>()
    };
    let [has, keeps] = [&ply.after, &reply.after].map(pins);
    let had = [&moment.line[0].before, &ply.before].map(pins).concat();
    let is_new =
        |pin: &&Pin| !had.iter().any(|old| old.square == pin.square) && !moment.has_moved_to(pin.square);
    let is_block = |pin: &&Pin| {
        (pin.by, pin.square, reply.captured) == (ply.to, reply.to, None)
            && attacks_from(ply.after.board(), ply.to).contains(pin.to)
    };
    let (pin, last, plies) = has
        .iter()
        .find(is_new)
        .map(|pin| (pin, ply, 1))
        .or(keeps.iter().find(is_block).map(|pin| (pin, reply, 2)))?;
    let board = last.after.board();
    let usual = match board.piece_on(pin.square) {
        _ if attacks_from(board, pin.square).contains(pin.by) => return None,
        _ if !keeps.contains(pin) => {
            if pin.binds(board) {
                16.0
            } else {
                0.0
            }
        }
        Piece::Rook | Piece::Queen if plies == 1 => 50.0,
        _ => 20.0,
    };
    let usual = usual + if moment.is_target_of_bad_move(pin.square) { JUST_MOVED } else { 0.0 };
    moment.found(AchievementKind::Pins, placed(board, [pin.square, pin.to]), plies, usual)
}

fn loosens_king(moment: &Moment) -> Option<Found> {
    let (ply, reply) = (moment.ply, moment.later(1)?);
    let is_threat = ply.is_check() || ply.threatens_mate() || !moment.pieces_of(&[Attacks]).is_empty();
    let is_shield = reply.piece == Piece::Pawn
        && rank_for(reply.color, reply.from) == 2
        && distance(reply.from, ply.enemy_king()) <= 2;
    let is_answer = ply.captured.is_none()
        && reply.captured.is_none()
        && ply.piece == Piece::Queen
        && reply.from.file() >= File::F;
    moment
        .found(AchievementKind::LoosensKing, vec![reply.moved()], 2, 22.0)
        .filter(|_| is_threat && is_shield && is_answer)
}

fn presses_pawn(moment: &Moment) -> Option<Found> {
    let reply = moment.later(1).filter(|reply| reply.is_quiet() && reply.piece != Piece::Pawn)?;
    let is_defended = |target: &Placed| {
        let defends =
            |effect: &effects::Effect| effect.kind == EffectKind::Protects && effect.piece == *target;
        target.piece == Piece::Pawn
            && attacks_from(reply.after.board(), reply.to).contains(target.square)
            && effects::find(Some(moment.ply), &[*reply]).iter().any(defends)
    };
    let pawn = moment.pieces_of(&ATTACKS).into_iter().find(is_defended)?;
    let is_safe = net_gain(&moment.ply.before, moment.ply.mv) >= 0;
    moment
        .found(AchievementKind::PressesPawn, vec![pawn], 2, if improves(reply) { 8.0 } else { 24.0 })
        .filter(|_| is_safe)
}
