//! Captures, checks, attacks, and answers to attacks.

use std::cmp::Reverse;

use super::{EffectKind, Scene};
use crate::chess::{Bitboard, Board, Move, Piece, Square, attacks};
use crate::explain::board::exchange::{attacks_from, defenders, net_gain, profit, value};
use crate::explain::board::geometry::{CENTRE, those};
use crate::explain::board::pieces::{has_queen, is_pawn_ending, may_castle};
use crate::explain::board::pins::{Pin, pins_by};
use crate::explain::board::replay::{Ply, capture_of};

/// A piece that has not fallen after this many plies was not trapped.
const LONG_ENOUGH: usize = 6;

pub(super) fn find(scene: &mut Scene) {
    captures(scene);
    attacks(scene);
    // In check no other piece hangs, and after one the capture is only put off.
    if scene.ply.before.checkers().is_empty() {
        defences(scene);
    } else {
        let (ply, after) = (scene.ply, scene.after);
        let was_attacked = scene.before.attackers(ply.from, !ply.color).any()
            && defenders(scene.before, ply.from).is_empty();
        scene.add_if(
            EffectKind::Rescues,
            ply.piece != Piece::King && ply.captured.is_none() && was_attacked && profit(after, ply.to) == 0,
        );
    }
}

fn captures(scene: &mut Scene) {
    let ply = scene.ply;
    if scene.previous.is_some_and(|last| last.captured.is_some() && ply.takes_on(last.to)) {
        scene.add_if(EffectKind::Recaptures, true);
    } else if ply.is_even_trade(scene.rest.first()) {
        scene.add_if(
            EffectKind::TradesWhenAhead,
            ply.piece != Piece::Pawn && scene.before.lead(ply.color) > 1,
        );
        let were_last = ply.piece != Piece::Pawn
            && scene.rest.first().is_some_and(|reply| is_pawn_ending(reply.after.board()));
        scene.add_piece(EffectKind::TradesIntoPawnEnding, ply.victim().filter(|_| were_last));
        scene.add_piece(EffectKind::Trades, ply.victim());
    } else {
        scene.add_piece(EffectKind::Captures, ply.victim());
    }
}

fn attacks(scene: &mut Scene) {
    let (ply, before, after) = (scene.ply, scene.before, scene.after);
    // A way out of check does not make the threat that it leaves standing.
    let is_new = |mate: Ply| !ply.before.is_check() || mate.from == ply.to;
    scene.add_if(EffectKind::ThreatensMate, scene.stays && ply.threatened_mate().is_some_and(is_new));
    scene.add(EffectKind::Checks, ply.is_check().then(|| ply.enemy_king()));

    let must_move = scene.rest.first().is_some_and(|reply| {
        may_castle(&reply.before, reply.color)
            && !may_castle(&reply.after, reply.color)
            && reply.piece == Piece::King
    });
    scene.add(
        EffectKind::StopsCastling,
        (ply.is_check()
            && must_move
            && has_queen(after, ply.color)
            && (scene.stays || ply.piece != Piece::Queen))
            .then(|| ply.enemy_king()),
    );

    // The check will have been met before anything is taken, so it does not stop a piece from being taken back.
    let hangs_later = |square| {
        let is_cheaper = |from| value(after.piece_on(from)) < value(after.piece_on(square));
        defenders(after, square).is_empty() || after.attackers(square, ply.color).into_iter().any(is_cheaper)
    };
    let hanging = those(after.side(!ply.color), |square| {
        profit(after, square) > profit(before, square) && (!ply.is_check() || hangs_later(square))
    });
    let is_immune = scene.rest.first().is_some_and(|reply| net_gain(&reply.before, reply.mv) < 0);
    let is_trapped = |square| {
        let escapes =
            |&mv: &Move| (mv.from() == square || mv.to() == ply.to) && net_gain(&ply.after, mv) >= 0;
        let is_free = !ply.is_check()
            && !ply.before.is_check()
            && !pins_by(after, ply.color).any(|pin| pin.square == square);
        after.piece_on(square) != Piece::Pawn
            && is_free
            && !ply.after.legal_moves().iter().any(escapes)
            && scene.stays
            && scene
                .rest
                .first()
                .is_none_or(|reply| profit(reply.after.board(), square) > 0 || reply.from == square)
            && (scene.rest.len() < LONG_ENOUGH || capture_of(scene.rest, square).is_some())
    };
    let trapped = those(hanging, is_trapped);
    // A queen that faces the other only offers a trade.
    let rivals = if ply.piece == Piece::Queen {
        after.pieces(Piece::Queen) & attacks_from(after, ply.to)
    } else {
        Bitboard::EMPTY
    };
    let hanging = hanging & !trapped & !rivals;
    scene.add(EffectKind::Traps, trapped);
    let direct =
        if scene.stays || is_immune { hanging & attacks_from(after, ply.to) } else { Bitboard::EMPTY };
    let next_capture =
        scene.rest.get(1).filter(|next| next.captured.is_some() && after.side(!ply.color).contains(next.to));
    let chased = next_capture.zip(scene.rest.first()).map_or(Bitboard::EMPTY, |(next, reply)| {
        direct & defenders(after, next.to) & reply.from.bitboard() & !next.to.bitboard()
    });
    scene.add(EffectKind::ChasesDefender, chased);
    scene.add(EffectKind::Attacks, dearest_first(after, direct & !chased));
    let is_uncovered = |target| {
        let sliders = after.attackers(target, ply.color) & !ply.to.bitboard();
        sliders.into_iter().any(|slider| attacks::between(slider, target).contains(ply.from))
    };
    scene.add(EffectKind::UncoversAttack, dearest_first(after, those(hanging & !direct, is_uncovered)));

    let is_new_pin = |pin: &Pin| {
        pin.by == ply.to
            && pin.binds(after)
            && !pins_by(before, ply.color).any(|old| old.square == pin.square)
    };
    let pinned = pins_by(after, ply.color).find(is_new_pin).filter(|_| scene.stays);
    scene.add(EffectKind::Pins, pinned.map(|pin| pin.square));

    let faces_queen = |board: &Board, square| {
        (attacks_from(board, square) & board.pieces_of(!ply.color, Piece::Queen)).any()
    };
    let offers = ply.piece == Piece::Queen && faces_queen(after, ply.to) && !faces_queen(before, ply.from);
    scene
        .add_if(EffectKind::OffersQueenTrade, offers && ply.captured.is_none() && profit(after, ply.to) == 0);
}

fn defences(scene: &mut Scene) {
    let (ply, before, after) = (scene.ply, scene.before, scene.after);
    let is_safe = scene.stays && profit(after, ply.to) == 0;
    scene.add_if(
        EffectKind::Rescues,
        !ply.after.is_checkmate()
            && (is_safe || ply.is_even_trade(scene.rest.first()))
            && profit(before, ply.from) > 0,
    );
    let could_be_traded = before
        .attackers(ply.from, !ply.color)
        .into_iter()
        .any(|enemy| value(before.piece_on(enemy)) == value(ply.piece));
    let avoids = could_be_traded
        && ply.piece != Piece::Pawn
        && ply.piece != Piece::King
        && profit(before, ply.from) == 0;
    scene.add_if(
        EffectKind::AvoidsTrade,
        avoids && ply.captured.is_none() && after.attackers(ply.to, !ply.color).is_empty(),
    );
    if ply.is_check() || ply.captured.is_some() {
        return;
    }
    let others = before.side(ply.color) & after.side(ply.color) & !after.pieces(Piece::King);
    let saved = those(others, |square| profit(before, square) > 0 && profit(after, square) == 0);
    scene.add(EffectKind::Protects, dearest_first(after, saved).into_iter().take(1));
    let was_pressed = |square| {
        let attackers = before.attackers(square, !ply.color);
        let is_chain = ply.piece == Piece::Pawn && (CENTRE & before.pieces(Piece::Pawn)).contains(square);
        (is_chain || (attackers.any() && attackers.count() >= defenders(before, square).count()))
            && profit(after, square) == 0
    };
    let newly_defended = others & !saved & attacks_from(after, ply.to) & !attacks_from(before, ply.from);
    scene.add(EffectKind::Supports, those(newly_defended, was_pressed).first());

    let is_freed = |pin: &Pin| {
        pin.binds(before)
            && pin.square != ply.from
            && !pins_by(after, !ply.color).any(|new| new.square == pin.square)
    };
    scene.add(EffectKind::Unpins, pins_by(before, !ply.color).find(is_freed).map(|pin| pin.square));
}

fn dearest_first(board: &Board, squares: Bitboard) -> Vec<Square> {
    let mut squares: Vec<_> = squares.into_iter().collect();
    squares.sort_by_key(|&square| Reverse(value(board.piece_on(square))));
    squares
}
