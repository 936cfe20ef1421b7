//! What comes of placing pieces and pawns well.

use super::AchievementKind;
use super::moment::{Finder, Found, Moment};
use crate::chess::{File, Piece};
use crate::explain::board::geometry::{CENTRE, CENTRE_FILES, off_centre, rank_for, ranks};
use crate::explain::board::pawns;
use crate::explain::board::pieces::{has_queen, is_ending, is_pawn_ending};
use crate::explain::board::replay::placed;
use crate::explain::effects::EffectKind;

pub(super) const FINDERS: [Finder; 8] = [
    passed_pawn,
    advances_king,
    reaches_seventh,
    takes_open_file,
    takes_outpost,
    takes_centre,
    opens_centre,
    breaks_in_centre,
];

impl Moment<'_> {
    /// Whether the piece is still on its new square two moves later, as far as the line shows.
    fn settles(&self) -> bool {
        (1..=3).filter_map(|count| self.later(count)).all(|later| !later.takes_on(self.ply.to))
    }
}

fn passed_pawn(moment: &Moment) -> Option<Found> {
    let ply = moment.ply;
    let rank = rank_for(ply.color, ply.to);
    let is_passed =
        pawns::passed(ply.after.board(), ply.color).contains(ply.to) || ply.mv.promotion().is_some();
    let counts = rank >= 5 || is_ending(ply.after.board());
    let stays = !moment.is_taken_at_once();
    let usual = [4.0, 10.0, 22.0, 35.0, 80.0][rank.max(4) - 4];
    (ply.piece == Piece::Pawn && is_passed && counts && stays).then_some(())?;
    moment.found(AchievementKind::PassedPawn, vec![ply.moved()], 1, usual)
}

fn advances_king(moment: &Moment) -> Option<Found> {
    let ply = moment.ply;
    let rank = rank_for(ply.color, ply.to);
    let advances = rank > rank_for(ply.color, ply.from) || off_centre(ply.to) < off_centre(ply.from);
    (ply.piece == Piece::King && is_ending(ply.after.board()) && advances && ply.captured.is_none())
        .then_some(())?;
    let usual =
        if rank >= 5 { 18.0 } else { 7.0 } * if is_pawn_ending(ply.after.board()) { 2.0 } else { 1.0 };
    moment.found(AchievementKind::AdvancesKing, vec![ply.moved()], 1, usual)
}

fn reaches_seventh(moment: &Moment) -> Option<Found> {
    let rook = moment.effect(EffectKind::ReachesSeventh).filter(|_| moment.settles())?;
    moment.found(AchievementKind::ReachesSeventh, vec![rook], 1, 28.0)
}

fn takes_open_file(moment: &Moment) -> Option<Found> {
    let rook = moment.effect(EffectKind::TakesOpenFile).or(moment.effect(EffectKind::DoublesRooks))?;
    let board = moment.ply.after.board();
    let is_free = ((board.pieces(Piece::Pawn) | board.pieces_of(!moment.ply.color, Piece::Rook))
        & rook.square.file().bitboard())
    .is_empty();
    moment.found(AchievementKind::TakesOpenFile, vec![rook], 1, 16.0).filter(|_| is_free && moment.settles())
}

fn takes_outpost(moment: &Moment) -> Option<Found> {
    let piece = moment.effect(EffectKind::TakesOutpost).filter(|_| moment.settles())?;
    moment.found(
        AchievementKind::TakesOutpost,
        vec![piece],
        1,
        if piece.piece == Piece::Knight { 22.0 } else { 10.0 },
    )
}

fn takes_centre(moment: &Moment) -> Option<Found> {
    let (ply, board) = (moment.ply, moment.ply.after.board());
    let is_new = ply.piece == Piece::Pawn
        && CENTRE.contains(ply.to)
        && !is_ending(board)
        && moment.settles()
        && (ply.captured.is_none() || !pawns::cover(board, !ply.color).contains(ply.to));
    let others = pawns::of(board, ply.color)
        & (File::D.bitboard() | File::E.bitboard())
        & ranks(ply.color, 4, 6)
        & !ply.to.bitboard();
    let usual = match (others.any(), rank_for(ply.color, ply.to)) {
        (true, _) => 22.0,
        (false, 5) => 18.0,
        (false, _) => 12.0,
    };
    moment
        .found(AchievementKind::TakesCentre, placed(board, [ply.to].into_iter().chain(others)), 1, usual)
        .filter(|_| is_new)
}

fn opens_centre(moment: &Moment) -> Option<Found> {
    let (ply, middle) = (moment.ply, File::D.bitboard() | File::E.bitboard());
    let target = moment
        .effect(EffectKind::ChallengesPawn)
        .or(ply.victim())
        .filter(|target| target.piece == Piece::Pawn)?;
    let is_central = ply.piece == Piece::Pawn && (middle.contains(target.square) || middle.contains(ply.to));
    let king = ply.enemy_king();
    let is_exposed = middle.contains(king)
        && !middle.contains(ply.after.king(ply.color))
        && has_queen(ply.after.board(), ply.color);
    let stays =
        (1..=3).filter_map(|count| moment.later(count)).all(|later| later.mv.castling_side().is_none());
    moment
        .found(AchievementKind::OpensCentre, placed(ply.after.board(), [king]), 1, 28.0)
        .filter(|_| is_central && is_exposed && stays)
}

fn breaks_in_centre(moment: &Moment) -> Option<Found> {
    let target = moment.effect(EffectKind::ChallengesPawn)?;
    let is_central = CENTRE.contains(target.square)
        || (CENTRE.contains(moment.ply.to) && CENTRE_FILES.contains(target.square));
    moment.found(AchievementKind::BreaksInCentre, vec![target], 1, 20.0).filter(|_| is_central)
}
