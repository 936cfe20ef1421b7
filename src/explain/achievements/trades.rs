//! What comes of captures.

use super::AchievementKind;
use super::moment::{Finder, Found, Moment};
use crate::chess::{Board, Piece, Position, Square};
use crate::explain::board::exchange::{attacks_from, net_gain};
use crate::explain::board::geometry::{CENTRE_FILES, rank_for, same_shade};
use crate::explain::board::pawns;
use crate::explain::board::pieces::{is_pawn_ending, king_attackers, mobility, officers, opens_king};
use crate::explain::board::replay::{Placed, Ply, balance, origin, spoils};
use crate::explain::evaluation::clamped;
use crate::explain::forecast::{is_level, quiet_from};

pub(super) const FINDERS: [Finder; 6] = [
    wins_material,
    damages_pawns,
    wins_bishop_pair,
    simplifies,
    trades_active_piece,
    trades_into_pawn_ending,
];

/// A pawn ending with this score is won.
const WON: f32 = 250.0;

impl Moment<'_> {
    /// By how many pawns this side is up after `count` plies.
    fn lead_after(&self, count: usize) -> i32 {
        (balance(&self.line[..count]) - self.owed) * if self.index.is_multiple_of(2) { 1 } else { -1 }
    }

    /// If this capture is one half of an even trade of pieces: the other half, and how many plies it takes from here.
    fn trade(&self) -> Option<(&Ply, usize)> {
        let ply = self.ply;
        ply.captured.filter(|&piece| piece != Piece::Pawn)?;
        let opened = self.earlier().filter(|earlier| earlier.is_even_trade(Some(ply)));
        opened
            .map(|earlier| (earlier, 1))
            .or(self.later(1).filter(|reply| ply.is_even_trade(Some(reply))).map(|reply| (reply, 2)))
    }

    /// The board once that trade is over.
    fn settled(&self, plies: usize) -> &Board {
        self.line[self.index + plies - 1].after.board()
    }
}

/// A capture that leaves this side further ahead when the line is next quiet, or a first move that simply takes something.
fn wins_material(moment: &Moment) -> Option<Found> {
    let (ply, victim, line) = (moment.ply, moment.ply.victim()?, moment.line);
    let (is_first, profit) = (moment.index <= 1, net_gain(&ply.before, ply.mv));
    let earlier = moment.earlier().filter(|earlier| earlier.gain() > 0);
    let is_recapture = earlier.is_some_and(|earlier| earlier.to == ply.to);
    let is_traded =
        earlier.is_some_and(|earlier| earlier.gain() >= ply.gain() && (is_recapture || !is_first));
    (!is_traded && (is_first || (profit > 0 && is_sure(moment, victim.square)))).then_some(())?;

    let end = quiet_from(line, moment.index + 1).unwrap_or(line.len());
    let (ours, theirs, _) = spoils(&line[..end]);
    let won = if moment.index.is_multiple_of(2) { ours } else { theirs };
    let start = (1..=moment.index).rfind(|&count| quiet_from(line, count) == Some(count));
    let gain = moment.lead_after(end) - start.map_or(0, |start| moment.lead_after(start).max(0));
    let lasts = quiet_from(line, end + 2).is_none_or(|later| moment.lead_after(later) > 0);
    let is_repaid = moment.later(1).is_some_and(|reply| reply.gain() >= ply.gain()) && profit <= 0;
    let usual = match gain.min(3) {
        gain @ 1.. if won.first() == Some(&victim.piece) && lasts && !is_repaid => 25.0 + 30.0 * gain as f32,
        _ if is_first && !is_recapture && !is_repaid => 15.0 + 25.0 * profit.clamp(1, 3) as f32,
        _ => return None,
    };
    let is_answered = moment.is_taken_at_once();
    let plies =
        if is_answered { line[moment.index..end].iter().rposition(|later| later.gain() > 0)? + 1 } else { 1 };
    moment.found(AchievementKind::WinsMaterial, vec![victim], plies, usual)
}

/// Whether the piece on `square` falls to a later move by force, and not because the defender put it there or left it.
fn is_sure(moment: &Moment, square: Square) -> bool {
    let leaves = |answer: &Ply| attacks_from(answer.before.board(), answer.from).contains(square);
    let is_soon = moment.index <= 3 && !moment.earlier().is_some_and(leaves);
    !moment.has_moved_to(square) && (is_soon || moment.is_forced())
}

fn damages_pawns(moment: &Moment) -> Option<Found> {
    let (ply, reply) = (moment.ply, moment.later(1)?);
    (ply.is_even_trade(Some(reply)) && reply.piece == Piece::Pawn).then_some(())?;
    let (them, before, after) = (reply.color, ply.before.board(), reply.after.board());
    let weak =
        |board| (pawns::doubled(board, them) | pawns::isolated(board, them)) & !pawns::passed(board, them);
    let is_recaptured = moment.later(2).is_some_and(|next| next.takes_on(reply.to));
    (weak(after).contains(reply.to) && weak(after).count() > weak(before).count() && !is_recaptured)
        .then_some(())?;
    let mut found = moment.found(
        AchievementKind::DamagesPawns,
        vec![ply.victim()?],
        2,
        if opens_king(reply) { 32.0 } else { 20.0 },
    )?;
    found.pieces = vec![reply.moved()];
    Some(found)
}

fn wins_bishop_pair(moment: &Moment) -> Option<Found> {
    let ((other, plies), ply) = (moment.trade()?, moment.ply);
    let bishops = |color| moment.settled(plies).pieces_of(color, Piece::Bishop).count();
    let is_won = (ply.captured, other.captured) == (Some(Piece::Bishop), Some(Piece::Knight))
        && bishops(ply.color) == 2;
    moment.found(AchievementKind::WinsBishopPair, vec![ply.victim().filter(|_| is_won)?], plies, 6.0)
}

/// Any trade suits the side that is ahead, and one of queens may also end an attack.
fn simplifies(moment: &Moment) -> Option<Found> {
    let ((_, plies), victim, us) = (moment.trade()?, moment.ply.victim()?, moment.ply.color);
    let board = moment.settled(plies);
    let is_last = officers(board, !us).is_empty();
    let (kind, usual) = match (board.lead(us), victim.piece) {
        (2.., _) if is_last => (AchievementKind::TradesWhenAhead, 50.0),
        (2.., Piece::Queen) => (AchievementKind::TradesWhenAhead, 32.0),
        (2.., _) => (AchievementKind::TradesWhenAhead, 16.0),
        (_, Piece::Queen) => (AchievementKind::TradesQueens, -10.0),
        _ => return None,
    };
    moment.found(kind, vec![victim], plies, usual)
}

fn trades_active_piece(moment: &Moment) -> Option<Found> {
    let ((other, plies), victim) = (moment.trade()?, moment.ply.victim()?);
    let (line, index) = (&moment.line[moment.index % 2..], moment.index - moment.index % 2);
    // A trade that the other side starts is this side's doing only if it has just offered it.
    let is_offered = index.checked_sub(2).is_some_and(|offer| line[offer].to == other.to);
    if plies == 1 {
        is_offered
    } else {
        !moment.has_moved_to(victim.square) && !moment.is_target_of_bad_move(victim.square)
    }
    .then_some(())?;

    let theirs = origin(&line[..index], victim.square);
    let ours = origin(&line[..if plies == 1 { index - 1 } else { index + 1 }], other.to);
    let margin = strength(&line[0].before, theirs)? - strength(&line[0].before, ours)?;
    let found =
        moment.found(AchievementKind::TradesActivePiece, vec![victim], plies, 10.0 + 3.0 * margin as f32)?;
    Some(Found { pieces: vec![Placed { square: theirs, ..victim }], ..found }).filter(|_| margin >= 3)
}

/// How well the knight, bishop or rook on `square` stands, in about as many moves.
fn strength(position: &Position, square: Square) -> Option<i32> {
    let board = position.board();
    let (piece, color) = (board.piece_at(square)?, board.color_on(square));
    let is_posted = match piece {
        Piece::Knight | Piece::Bishop => pawns::outposts(board, color).contains(square),
        Piece::Rook => rank_for(color, square) >= 6,
        _ => return None,
    };
    let blockers = pawns::of(board, color) & same_shade(square) & CENTRE_FILES;
    let hemmed_in = if piece == Piece::Bishop { blockers.count() as i32 - 1 } else { 0 };
    let attackers = king_attackers(position, color);
    let attacks_king = attackers.has_several() && attackers.contains(square);
    Some(mobility(board, square) - hemmed_in + 4 * i32::from(is_posted) + 3 * i32::from(attacks_king))
}

fn trades_into_pawn_ending(moment: &Moment) -> Option<Found> {
    let (_, plies) = moment.trade().filter(|&(_, plies)| is_pawn_ending(moment.settled(plies)))?;
    let kind = match clamped(moment.score, 1000) {
        WON.. => AchievementKind::TradesIntoWonEnding,
        _ if is_level(moment.score) => AchievementKind::TradesIntoDrawnEnding,
        _ => return None,
    };
    moment.found(kind, vec![moment.ply.victim()?], plies, 120.0)
}
