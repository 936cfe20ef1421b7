//! A pin that tells: the pinned piece cannot take the one that has just moved, or cannot flee and is won.

use super::moment::Moment;
use crate::chess::{Piece, attacks};
use crate::explain::board::exchange::{attacks_from, profit, value};
use crate::explain::board::pins::{Pin, pins_by};
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let ply = moment.ply();
    let board = ply.after.board();
    let tells = |pin: &Pin| cannot_take(moment, pin) || cannot_flee(moment, pin);
    pins_by(board, ply.color).find(tells).map(|pin| placed(board, [pin.by, pin.square, pin.to]))
}

fn cannot_take(moment: &Moment, pin: &Pin) -> bool {
    let ply = moment.ply();
    let board = ply.after.board();
    let along_the_pin = attacks::between(pin.by, pin.to) | pin.by.bitboard();
    let is_cheaper = value(board.piece_on(pin.square)) < value(board.piece_on(ply.to));
    (attacks_from(board, pin.square) & !along_the_pin).contains(ply.to)
        && board.piece_on(pin.to) == Piece::King
        && (is_cheaper || board.attackers(ply.to, ply.color).is_empty())
}

fn cannot_flee(moment: &Moment, pin: &Pin) -> bool {
    let board = moment.ply().after.board();
    profit(board, pin.square) > 0 && moment.win_of(pin.square).is_some()
}
