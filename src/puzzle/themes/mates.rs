//! Mates that have a name, beyond the two that are motifs.

use super::Theme;
use crate::chess::{Piece, Position, Square, attacks};
use crate::explain::board::geometry::{EDGE_FILES, distance, files_apart, rank_for, ranks_apart};

/// The patterns that `mate`, in which the side to move is mated, shows.
pub(super) fn patterns(mate: &Position) -> Vec<Theme> {
    let (board, loser) = (mate.board(), mate.turn());
    let (king, Some(checker)) = (mate.king(loser), mate.checkers().first()) else { return Vec::new() };
    let guards = |square: Square, piece| (board.attackers(square, !loser) & board.pieces(piece)).into_iter();
    let (piece, around) = (board.piece_on(checker), attacks::king(king));
    let is_close_rook = piece == Piece::Rook && distance(checker, king) == 1;
    let apart = |square| (files_apart(square, king), ranks_apart(square, king));

    let is_anastasia = EDGE_FILES.contains(king)
        && (2..=7).contains(&rank_for(loser, king))
        && checker.file() == king.file()
        && (around & board.side(loser)).into_iter().any(|blocker| apart(blocker) == (1, 0))
        && board.pieces_of(!loser, Piece::Knight).into_iter().any(|knight| apart(knight) == (3, 0));
    let is_arabian = is_close_rook
        && around.count() == 3
        && guards(checker, Piece::Knight).any(|knight| apart(knight) == (2, 2));
    let tail = around & attacks::knight(checker);
    let is_dovetail =
        piece == Piece::Queen && apart(checker) == (1, 1) && (tail & board.side(loser)).count() == 2;
    let is_hook = is_close_rook
        && guards(checker, Piece::Knight)
            .any(|knight| distance(knight, king) == 1 && guards(knight, Piece::Pawn).next().is_some());
    let is_opera = is_close_rook
        && [king, checker].into_iter().all(|square| rank_for(loser, square) == 1)
        && guards(checker, Piece::Bishop).next().is_some();

    let patterns = [
        (Theme::AnastasiaMate, is_anastasia),
        (Theme::ArabianMate, is_arabian),
        (Theme::DovetailMate, is_dovetail),
        (Theme::HookMate, is_hook),
        (Theme::OperaMate, is_opera),
    ];
    patterns.into_iter().filter_map(|(theme, holds)| holds.then_some(theme)).collect()
}
