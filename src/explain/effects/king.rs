//! What a king's move does.

use super::{EffectKind, Scene};
use crate::chess::{Board, Color, Piece, Square, attacks};
use crate::explain::board::geometry::{distance, face_each_other, off_centre, ranks, those};
use crate::explain::board::pawns;
use crate::explain::board::pieces::{is_ending, is_pawn_ending, may_castle, missing_shelter, officers};
use crate::explain::endings::key_squares;

pub(super) fn find(scene: &mut Scene) {
    let (ply, after) = (scene.ply, scene.after);
    if ply.mv.castling_side().is_some() {
        scene.add_if(EffectKind::Castles, true);
    } else if ply.piece == Piece::King && is_ending(after) {
        in_ending(scene);
    } else if ply.piece == Piece::King
        && ply.before.checkers().is_empty()
        && !may_castle(&ply.before, ply.color)
    {
        let danger =
            |board, king| missing_shelter(board, ply.color, king) + x_rays(board, ply.color, king) as f32;
        scene.add_if(EffectKind::SheltersKing, danger(after, ply.to) + 0.5 < danger(scene.before, ply.from));
    }
}

fn in_ending(scene: &mut Scene) {
    let (ply, after, us) = (scene.ply, scene.after, scene.ply.color);
    if is_pawn_ending(after) {
        let lone_pawn = pawns::of(after, us).first().filter(|_| after.occupied().count() == 3);
        let keys = lone_pawn.map(|pawn| key_squares(us, pawn));
        scene.add_if(
            EffectKind::ReachesKeySquare,
            keys.is_some_and(|keys| keys.contains(ply.to) && !keys.contains(ply.from)),
        );
        scene.add_if(EffectKind::TakesOpposition, face_each_other(ply.to, ply.enemy_king()));
    }
    let is_caught =
        |pawn| pawns::outruns(!us, pawn, ply.from, !us) && !pawns::outruns(!us, pawn, ply.to, !us);
    let caught =
        those(pawns::passed(after, !us), is_caught).first().filter(|_| officers(after, us).is_empty());
    scene.add(EffectKind::CatchesPawn, caught);
    scene.add_if(EffectKind::ActivatesKing, off_centre(ply.to) < off_centre(ply.from));
    let runners = pawns::passed(after, !us) & ranks(!us, 6, 7);
    let targets = pawns::of(after, !us) & (!pawns::cover(after, !us) | pawns::passed(after, !us));
    let nearest = targets.into_iter().min_by_key(|&pawn| (!runners.contains(pawn), distance(ply.to, pawn)));
    let is_nearer = |&pawn: &Square| distance(ply.to, pawn) < distance(ply.from, pawn).min(4);
    scene.add(EffectKind::ApproachesPawn, nearest.filter(is_nearer));
}

/// How many enemy pieces are in line with a king of `color` on `king`, with at most one piece between.
fn x_rays(board: &Board, color: Color, king: Square) -> u32 {
    let lined_up = (attacks::bishop_rays(king) & board.diagonal_sliders())
        | (attacks::rook_rays(king) & board.straight_sliders());
    those(lined_up & board.side(!color), |slider| {
        !(attacks::between(slider, king) & board.occupied()).has_several()
    })
    .count()
}
