//! A trapped piece: it is attacked, every move of its own loses material too, and it falls.

use super::moment::Moment;
use crate::chess::{Move, Piece};
use crate::explain::board::exchange::{net_gain, profit};
use crate::explain::board::replay::{Placed, placed};

pub(super) fn find(moment: &Moment) -> Option<Vec<Placed>> {
    let (ply, reply, next) = (moment.ply(), moment.reply()?, moment.next()?);
    let (position, board) = (&ply.after, ply.after.board());
    let square = if reply.to == next.to { reply.from } else { next.to };
    board.piece_at(square).filter(|&piece| piece != Piece::Pawn && !ply.is_check())?;
    moment.win_of(square)?;
    let is_pinned = position.pins().iter().any(|pin| pin.square == square);
    let escapes = |&mv: &Move| mv.from() == square && net_gain(position, mv) >= 0;
    let is_trapped = profit(board, square) > 0 && !is_pinned && !position.legal_moves().iter().any(escapes);
    let attackers = board.attackers(square, ply.color);
    let attacker = if attackers.contains(ply.to) { ply.to } else { attackers.first()? };
    is_trapped.then(|| placed(board, [attacker, square]))
}
