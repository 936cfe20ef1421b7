//! How a move improves the pieces.

use super::{EffectKind, Scene};
use crate::chess::{Board, Piece, Square, attacks};
use crate::explain::board::exchange::{attacks_from, profit};
use crate::explain::board::geometry::{files_apart, files_of, off_centre, rank_for, those};
use crate::explain::board::pawns;
use crate::explain::board::pieces::{
    has_queen, is_ending, king_attackers, minors, mobility, officers, rules_seventh, undeveloped,
};
use crate::explain::board::replay::Ply;

/// A piece is much more active for this many more moves.
const MANY_MOVES: i32 = 3;

pub(super) fn find(scene: &mut Scene) {
    let (ply, before, after, us) = (scene.ply, scene.before, scene.after, scene.ply.color);
    let bishops = |color| before.pieces_of(color, Piece::Bishop).count();
    let wins_pair = (ply.piece, ply.captured) == (Piece::Knight, Some(Piece::Bishop))
        && bishops(us) == 2
        && bishops(!us) == 2;
    scene.add_piece(EffectKind::WinsBishopPair, ply.victim().filter(|_| wins_pair && !scene.stays));

    let moves = |board: &Board, square| (attacks_from(board, square) & !board.side(us)).count() as i32;
    let is_freed =
        |square| moves(before, square) <= 2 && moves(after, square) >= moves(before, square) + MANY_MOVES;
    let sliders = officers(before, us) & after.pieces(Piece::Bishop) & after.side(us);
    scene.add(
        EffectKind::FreesPiece,
        those(sliders, is_freed).first().filter(|_| ply.mv.castling_side().is_none()),
    );
    if !scene.stays || matches!(ply.piece, Piece::Pawn | Piece::King) {
        return;
    }

    let develops = undeveloped(&ply.before, us).contains(ply.from) && rank_for(us, ply.to) > 1;
    scene.add_if(EffectKind::Develops, develops);
    scene.add_if(EffectKind::TakesOutpost, takes_outpost(ply));
    let attackers = king_attackers(&ply.after, us);
    let joins = attackers.contains(ply.to)
        && attackers.has_several()
        && !king_attackers(&ply.before, us).contains(ply.from);
    scene.add_if(EffectKind::JoinsAttack, joins && has_queen(after, us));
    let needed = if ply.piece == Piece::Queen { 2 * MANY_MOVES } else { MANY_MOVES };
    scene.add_if(
        EffectKind::ActivatesPiece,
        !develops && mobility(after, ply.to) >= mobility(before, ply.from) + needed,
    );

    let soft = pawns::of(after, !us) & !pawns::cover(after, !us);
    let pressed = soft & attacks_from(after, ply.to) & !attacks_from(before, ply.from);
    let is_tight = |pawn| {
        profit(after, pawn) == 0 && after.attackers(pawn, us).count() >= after.attackers(pawn, !us).count()
    };
    scene.add(EffectKind::AddsPressure, those(pressed, is_tight).first());

    let onward = scene.rest.iter().skip(1).step_by(2).take(3).find(|later| later.from == ply.to);
    let is_better = |later: &&Ply| {
        let is_central = later.piece == Piece::Knight
            && off_centre(later.to) < off_centre(ply.from).min(off_centre(ply.to));
        later.gain() == 0
            && profit(later.before.board(), later.from) == 0
            && (takes_outpost(later) || reaches_seventh(later) || is_central)
    };
    scene.add_piece(EffectKind::HeadsFor, onward.filter(is_better).map(Ply::moved));
    if ply.piece == Piece::Rook {
        rook(scene);
    }
}

fn takes_outpost(ply: &Ply) -> bool {
    let board = ply.after.board();
    (minors(board, ply.color) & pawns::outposts(board, ply.color)).contains(ply.to)
}

fn reaches_seventh(ply: &Ply) -> bool {
    ply.piece == Piece::Rook && rules_seventh(ply.after.board(), ply.to) && rank_for(ply.color, ply.from) != 7
}

fn rook(scene: &mut Scene) {
    let (ply, after, us) = (scene.ply, scene.after, scene.ply.color);
    scene.add_if(EffectKind::ReachesSeventh, reaches_seventh(ply));
    if ply.from.file() == ply.to.file() {
        return;
    }
    let is_free = !files_of(pawns::of(after, us)).contains(ply.to) && after.pieces(Piece::Pawn).count() >= 7;
    let partners = attacks_from(after, ply.to) & after.pieces_of(us, Piece::Rook) & ply.to.file().bitboard();
    scene.add_if(if partners.any() { EffectKind::DoublesRooks } else { EffectKind::TakesOpenFile }, is_free);

    let king = ply.enemy_king();
    let is_beyond = |pawn: Square| {
        files_apart(pawn, ply.to) + 1 == files_apart(pawn, king) && pawn.file() != ply.to.file()
    };
    let fences = files_apart(ply.to, king) == 1
        && (attacks::king(king) & ply.to.file().bitboard() & !attacks_from(after, ply.to)).is_empty()
        && pawns::passed(after, us).into_iter().any(is_beyond);
    scene.add_if(EffectKind::CutsOffKing, fences && is_ending(after));
}
