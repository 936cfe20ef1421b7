//! What a move gives away for good, where no material or mate is at stake.

use super::{Flaw, FlawKind};
use crate::chess::{Board, Color, File, Piece, Square, attacks};
use crate::explain::board::exchange::{attacks_from, profit};
use crate::explain::board::geometry::{
    CENTRE, CENTRE_FILES, EDGE_FILES, distance, face_each_other, files_apart, off_centre, rank_for, those,
};
use crate::explain::board::pawns;
use crate::explain::board::pieces::{
    has_queen, is_ending, is_pawn_ending, king_attackers, may_castle, minors, missing_shelter, mobility,
    officers, rules_seventh, undeveloped,
};
use crate::explain::board::pins::pins_by;
use crate::explain::board::replay::Ply;

use crate::explain::endings::key_squares;

/// The concession of that `kind` which the first move of `line` makes, if it makes one.
pub(super) fn concedes(kind: FlawKind, line: &[Ply]) -> Option<Flaw> {
    let (ply, reply) = (line.first()?, line.get(1));
    let (us, before, after) = (ply.color, ply.before.board(), ply.after.board());
    let is_trade = ply.is_even_trade(reply) && ply.piece != Piece::Pawn;
    // The piece is traded, whichever side takes first.
    let is_traded = is_trade
        || (ply.piece != Piece::Pawn
            && reply.is_some_and(|reply| reply.takes_on(ply.to) && reply.is_even_trade(line.get(2))));
    let is_free_choice = ply.captured.is_none() && ply.before.checkers().is_empty();
    let applies = match kind {
        FlawKind::LeavesSquareOfPawn => {
            let is_lost = |pawn| {
                !pawns::outruns(!us, pawn, ply.before.king(us), us)
                    && pawns::outruns(!us, pawn, ply.after.king(us), !us)
            };
            return Flaw::at(
                kind,
                after,
                those(pawns::passed(before, !us) & after.side(!us), is_lost)
                    .first()
                    .filter(|_| is_pawn_ending(after))?,
            );
        }
        FlawKind::LosesOpposition => {
            let reply = reply
                .filter(|reply| reply.piece == Piece::King && is_pawn_ending(after) && !reply.is_forcing())?;
            return Flaw::at(kind, reply.after.board(), reply.to)
                .filter(|_| face_each_other(reply.to, reply.enemy_king()));
        }
        FlawKind::LetsKingIn => return lets_king_in(line),
        FlawKind::TradesIntoPawnEnding => {
            !is_pawn_ending(before) && line.iter().take(6).any(|ply| is_pawn_ending(ply.after.board()))
        }
        FlawKind::TradesWhenBehind => (is_traded || allows_queen_trade(line)) && before.lead(us) < -1,
        FlawKind::TradesAttacker => {
            is_traded
                && (ply.piece == Piece::Queen || king_attackers(&ply.before, us).contains(ply.from))
                && king_attackers(&ply.before, us).has_several()
        }
        FlawKind::TradesActivePiece => {
            return Flaw::at(kind, before, ply.to)
                .filter(|_| is_trade && is_better_placed(before, ply.from, ply.to));
        }
        FlawKind::HelpsOpponent => {
            let reply = reply.filter(|reply| {
                ply.is_even_trade(Some(reply)) && !matches!(reply.piece, Piece::Pawn | Piece::King)
            })?;
            return Flaw::at(kind, reply.after.board(), reply.to)
                .filter(|_| improves(reply) || profit(before, reply.from) > 0);
        }
        FlawKind::LosesCastling => {
            ply.mv.castling_side().is_none()
                && may_castle(&ply.before, us)
                && !may_castle(&ply.after, us)
                && has_queen(after, !us)
        }
        FlawKind::WeakensKing => {
            let king = ply.before.king(us);
            let uncovers = missing_shelter(after, us, king) > missing_shelter(before, us, king);
            ply.piece == Piece::Pawn
                && rank_for(us, ply.from) <= 3
                && uncovers
                && !matches!(ply.from.file(), File::D | File::E)
                && has_queen(after, !us)
        }
        FlawKind::EmptyThreat => {
            let reply = reply.filter(|reply| {
                reply.is_quiet() && (reply.piece != Piece::Pawn || ply.is_check()) && is_free_choice
            })?;
            let is_chased = attacks_from(after, ply.to).contains(reply.from)
                && (reply.piece == Piece::King || profit(after, reply.from) > 0);
            return Flaw::at(kind, after, if ply.is_check() { ply.enemy_king() } else { reply.from })
                .filter(|_| is_chased || ply.is_check());
        }
        FlawKind::AllowsPassedPawn => {
            let board = reply?.after.board();
            let (had, has) = (pawns::passed(before, !us), pawns::passed(board, !us));
            let stays = |&pawn: &Square| {
                rank_for(!us, pawn) >= 4 && !line.get(2).is_some_and(|next| next.takes_on(pawn))
            };
            return Flaw::at(
                kind,
                board,
                (has & !had).first().filter(stays).filter(|_| has.count() > had.count())?,
            );
        }
        FlawKind::DoublesPawns => {
            let stays = !reply.is_some_and(|reply| reply.takes_on(ply.to));
            stays
                && ply.piece == Piece::Pawn
                && ply.captured.is_some()
                && pawns::doubled(after, us).contains(ply.to)
        }
        FlawKind::GivesUpBishopPair => {
            let other = if is_trade { ply.captured } else { reply.map(|reply| reply.piece) };
            is_traded
                && ply.piece == Piece::Bishop
                && other == Some(Piece::Knight)
                && before.pieces_of(us, Piece::Bishop).count() == 2
        }
        FlawKind::LeavesHole => {
            let holes = pawns::reach(before, us) & !pawns::reach(after, us);
            let settles = |later: &&Ply| {
                let board = later.after.board();
                (holes & minors(board, !us) & pawns::outposts(board, !us)).contains(later.to)
            };
            return line
                .iter()
                .skip(1)
                .step_by(2)
                .take(4)
                .find(settles)
                .map(|later| Flaw { kind, piece: later.moved() });
        }
        FlawKind::BlocksPiece => {
            let is_shut_in = |square| {
                before.piece_on(square) == Piece::Bishop
                    && !is_traded
                    && attacks_from(before, square).contains(ply.to)
                    && mobility(after, square) <= 2
                    && mobility(before, square) >= mobility(after, square) + 3
            };
            return Flaw::at(
                kind,
                after,
                those(officers(before, us) & officers(after, us), is_shut_in).first()?,
            );
        }
        FlawKind::WeakensCentre => {
            is_free_choice
                && !is_ending(after)
                && !reply.is_some_and(|reply| reply.takes_on(ply.to))
                && pawns::new_holes(ply).any()
        }
        FlawKind::GivesUpCentre => {
            let middle = |board: &Board, color| {
                (pawns::of(board, color) & (File::D.bitboard() | File::E.bitboard())).count()
            };
            let settled = reply.filter(|reply| reply.takes_on(ply.to)).unwrap_or(ply).after.board();
            (ply.piece, ply.captured) == (Piece::Pawn, Some(Piece::Pawn))
                && CENTRE.contains(ply.from)
                && !is_ending(after)
                && middle(settled, us) < middle(before, us)
                && middle(settled, !us) >= middle(before, !us)
        }
        FlawKind::GrabsPawn => {
            (ply.piece, ply.captured) == (Piece::Queen, Some(Piece::Pawn))
                && rank_for(us, ply.to) >= 6
                && undeveloped(&ply.after, us).has_several()
        }
        FlawKind::TakesKnightsSquare => {
            let knights = undeveloped(&ply.after, us) & after.pieces(Piece::Knight) & attacks::knight(ply.to);
            let is_best_square = rank_for(us, ply.to) == 3 && matches!(ply.to.file(), File::C | File::F);
            let knight =
                knights.first().filter(|_| is_best_square && is_free_choice && ply.piece != Piece::Knight);
            return Flaw::at(kind, after, knight?);
        }
        FlawKind::BluntsBishop => {
            let firm = pawns::of(after, !us) & pawns::cover(after, !us) & CENTRE_FILES;
            let faced = firm & attacks_from(after, ply.to) & !attacks_from(before, ply.from);
            let is_idle = ply.piece == Piece::Bishop
                && !ply.is_forcing()
                && !pins_by(after, us).any(|pin| pin.by == ply.to);
            return Flaw::at(kind, after, faced.first().filter(|_| is_idle && mobility(after, ply.to) <= 6)?);
        }
        FlawKind::MisplacesPiece => {
            let is_on_rim = ply.piece == Piece::Knight && EDGE_FILES.contains(ply.to);
            let (had, has) = (mobility(before, ply.from), mobility(after, ply.to));
            officers(after, us).contains(ply.to)
                && !ply.is_forcing()
                && !pins_by(after, us).any(|pin| pin.by == ply.to)
                && (is_on_rim
                    || undevelops(ply)
                    || (had >= has + 3 && 2 * has <= had && (ply.piece != Piece::Queen || has <= 3)))
        }
        FlawKind::QueenOutEarly => {
            ply.piece == Piece::Queen
                && is_free_choice
                && rank_for(us, ply.from) == 1
                && rank_for(us, ply.to) > 2
                && undeveloped(&ply.after, us).count() >= 3
                && minors(after, us).count() == 4
        }
        FlawKind::NeglectsDevelopment => {
            let at_home = undeveloped(&ply.after, us);
            let is_useful = at_home != undeveloped(&ply.before, us)
                || ply.mv.castling_side().is_some()
                || frees_bishop(ply);
            let is_unforced = is_free_choice && profit(before, ply.from) == 0;
            return Flaw::at(
                kind,
                after,
                at_home.first().filter(|_| at_home.has_several() && is_unforced && !is_useful)?,
            );
        }
        FlawKind::RetreatsKing => {
            ply.piece == Piece::King && is_ending(after) && off_centre(ply.to) > off_centre(ply.from)
        }
        _ => false,
    };
    Flaw::at(kind, after, ply.to).filter(|_| applies)
}

/// Whether the queens come off by force: the reply offers the trade, and it is made at once.
fn allows_queen_trade(line: &[Ply]) -> bool {
    let is_gone = |ply: &Ply| ply.after.board().pieces(Piece::Queen).is_empty();
    let [ply, reply, ..] = line else { return false };
    let has_both = Color::ALL.into_iter().all(|color| has_queen(ply.before.board(), color));
    has_both && reply.piece == Piece::Queen && line.iter().take(5).any(is_gone)
}

/// Whether the piece on `ours` stands much better than the one on `theirs`.
fn is_better_placed(board: &Board, ours: Square, theirs: Square) -> bool {
    let is_posted = |square| pawns::outposts(board, board.color_on(square)).contains(square);
    let is_offside = board.piece_on(theirs) == Piece::Knight && EDGE_FILES.contains(theirs);
    !is_posted(theirs)
        && (is_posted(ours)
            || is_offside
            || (mobility(board, theirs) <= 2
                && board.piece_on(theirs) != Piece::Knight
                && mobility(board, ours) >= 5))
}

/// Whether the piece that moves is better off for it.
pub(in crate::explain) fn improves(ply: &Ply) -> bool {
    let (before, after) = (ply.before.board(), ply.after.board());
    match ply.piece {
        Piece::King => is_ending(after) && off_centre(ply.to) < off_centre(ply.from),
        _ => {
            undeveloped(&ply.before, ply.color).contains(ply.from)
                || (ply.piece == Piece::Rook
                    && rules_seventh(after, ply.to)
                    && !rules_seventh(before, ply.from))
                || (minors(after, ply.color) & pawns::outposts(after, ply.color)).contains(ply.to)
                || mobility(after, ply.to)
                    >= mobility(before, ply.from) + if ply.piece == Piece::Queen { 6 } else { 3 }
        }
    }
}

/// Whether a knight or bishop that is in no danger goes back to its first rank.
pub(super) fn undevelops(ply: &Ply) -> bool {
    let (us, board) = (ply.color, ply.before.board());
    minors(board, us).contains(ply.from)
        && rank_for(us, ply.to) == 1
        && profit(board, ply.from) == 0
        && !is_ending(board)
}

fn frees_bishop(ply: &Ply) -> bool {
    let bishops = undeveloped(&ply.after, ply.color) & ply.after.board().pieces(Piece::Bishop);
    ply.piece == Piece::Pawn
        && bishops
            .into_iter()
            .any(|bishop| distance(bishop, ply.from) == 1 && files_apart(bishop, ply.from) == 1)
}

fn lets_king_in(line: &[Ply]) -> Option<Flaw> {
    let [ply, reply, ..] = line else { return None };
    let (before, after) = (ply.before.board(), ply.after.board());
    let lone_pawn = pawns::of(after, reply.color).first().filter(|_| after.occupied().count() == 3);
    let advances = rank_for(reply.color, reply.to) > rank_for(reply.color, reply.from)
        || lone_pawn.is_some_and(|pawn| key_squares(reply.color, pawn).contains(reply.to));
    let was_closed = attacks_from(before, ply.from).contains(reply.to)
        || attacks::king(ply.before.king(ply.color)).contains(reply.to);
    Flaw::at(FlawKind::LetsKingIn, reply.after.board(), reply.to)
        .filter(|_| reply.piece == Piece::King && is_ending(after) && advances && was_closed)
}
