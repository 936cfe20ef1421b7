//! What a move does to the pawns.

use super::{EffectKind, Scene};
use crate::chess::{Bitboard, Board, File, Piece, Square, attacks};
use crate::explain::board::exchange::attacks_from;
use crate::explain::board::geometry::{
    CENTRE, ahead, distance, files_apart, files_of, rank_for, ranks, those,
};
use crate::explain::board::pawns;
use crate::explain::board::pieces::{has_queen, is_ending};
use crate::explain::board::replay::{Ply, placed};

pub(super) fn find(scene: &mut Scene) {
    structure(scene);
    preparation(scene);
    if scene.ply.piece != Piece::Pawn {
        against_passed_pawns(scene);
    } else if scene.ply.gain() == 0 {
        advance(scene);
    }
}

/// What is left once any recapture has been made.
fn structure(scene: &mut Scene) {
    let (ply, before, us) = (scene.ply, scene.before, scene.ply.color);
    let settled = scene
        .rest
        .first()
        .filter(|reply| reply.takes_on(ply.to))
        .map_or(scene.after, |reply| reply.after.board());
    let (had, has) = (pawns::passed(before, us), pawns::passed(settled, us));
    let new = (has & !files_of(had)).first().filter(|_| has.count() > had.count());
    scene.add_piece(EffectKind::CreatesPassedPawn, placed(settled, new).pop());

    let weak = |board: &Board| {
        (pawns::doubled(board, !us) | pawns::isolated(board, !us)) & !pawns::passed(board, !us)
    };
    let damaged = Some(ply.to).filter(|&square| {
        let is_trade = ply.piece != Piece::Pawn && ply.is_even_trade(scene.rest.first());
        is_trade && weak(settled).contains(square) && weak(settled).count() > weak(before).count()
    });
    scene.add_piece(EffectKind::DamagesPawns, placed(settled, damaged).pop());
}

fn preparation(scene: &mut Scene) {
    let (ply, us) = (scene.ply, scene.ply.color);
    let next_moves = || scene.rest.iter().skip(1).step_by(2).take(2);
    let newly_guarded = attacks_from(scene.after, ply.to) & !attacks_from(scene.before, ply.from);
    let is_prepared = |later: &&Ply| {
        let strikes = (attacks::pawn(us, later.to) & pawns::of(later.after.board(), !us)).any()
            || CENTRE.contains(later.to);
        later.piece == Piece::Pawn
            && later.gain() == 0
            && strikes
            && newly_guarded.contains(later.to)
            && !is_ending(scene.after)
    };
    let advance = next_moves().find(is_prepared).map(Ply::moved).filter(|_| scene.stays);
    let clears = |later: &Ply| {
        later.mv.castling_side().is_some()
            && attacks::between(later.mv.from(), later.mv.to()).contains(ply.from)
    };
    let castles = next_moves().any(clears);
    scene.add_piece(EffectKind::PreparesAdvance, advance);
    scene.add(EffectKind::PreparesCastling, castles.then(|| ply.after.king(us)));
}

fn advance(scene: &mut Scene) {
    let (ply, after, us) = (scene.ply, scene.after, scene.ply.color);
    let is_passed = pawns::passed(scene.before, us).contains(ply.from);
    scene.add_if(EffectKind::PushesPassedPawn, is_passed && (rank_for(us, ply.to) >= 5 || is_ending(after)));
    let targets = attacks::pawn(us, ply.to) & pawns::of(after, !us);
    scene.add(EffectKind::ChallengesPawn, (targets & CENTRE).first().or(targets.first()));
    let takes_centre = CENTRE.contains(ply.to) && !CENTRE.contains(ply.from) && !is_ending(after);
    scene.add_if(EffectKind::TakesCentre, takes_centre && targets.is_empty());

    let enemy_king = ply.enemy_king();
    let storms = has_queen(after, us)
        && !matches!(enemy_king.file(), File::D | File::E)
        && files_apart(ply.to, enemy_king) <= 1
        && distance(ply.to, enemy_king) <= 4
        && rank_for(us, ply.to) >= 4;
    scene.add_if(EffectKind::StormsKing, storms && !is_passed);
    scene.add_if(
        EffectKind::GainsSpace,
        rank_for(us, ply.to) >= 4
            && scene.stays
            && !is_passed
            && !storms
            && !takes_centre
            && targets.is_empty(),
    );

    let king = ply.after.king(us);
    let exits = |board: &Board| {
        those(attacks::king(king) & ranks(us, 2, 2) & !board.side(us), |square| {
            board.attackers(square, !us).is_empty()
        })
    };
    let is_at_risk = rank_for(us, king) == 1
        && !matches!(king.file(), File::D | File::E)
        && (after.straight_sliders() & after.side(!us)).any();
    scene.add_if(EffectKind::MakesLuft, is_at_risk && exits(scene.before).is_empty() && exits(after).any());
}

fn against_passed_pawns(scene: &mut Scene) {
    let (ply, before, after, us) = (scene.ply, scene.before, scene.after, scene.ply.color);
    if !scene.stays {
        return;
    }
    let runners = pawns::passed(after, !us) & ranks(!us, 4, 7);
    let holds = |board: &Board, square, pawn: Square| {
        let path = ahead(!us, pawn.bitboard());
        let next = pawn.bitboard().shift((!us).forward());
        path.contains(square)
            || (attacks_from(board, square) & if rank_for(!us, pawn) >= 6 { next } else { Bitboard::EMPTY })
                .any()
    };
    let stopped = those(runners, |pawn| holds(after, ply.to, pawn) && !holds(before, ply.from, pawn));
    scene.add(EffectKind::StopsPassedPawn, stopped.first());
    if ply.piece == Piece::Rook && ply.from.file() != ply.to.file() {
        let [ours, theirs] =
            [us, !us].map(|color| pawns::passed(after, color) & ahead(color, ply.to.bitboard()));
        scene.add(EffectKind::GetsBehindPassedPawn, ((ours | theirs) & attacks_from(after, ply.to)).first());
    }
}
