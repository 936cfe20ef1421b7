//! Why a piece cannot go from one square to another.

use super::IllegalReason::{
    BadPromotion, CannotMoveThere, EnPassantExpired, InCheck, IntoCheck, NoPiece, Pinned, WrongTurn,
};
use super::meant::Aim;
use super::{IllegalMove, Refusal, blocked_by, refuse, the_piece_on};
use crate::chess::{Bitboard, ColoredPiece, Move, Piece, Position, Rank, Rules, Square, attacks};

/// Explains why no `piece` (or no piece at all) on `origins` can go to `to`.
pub(in crate::chess) fn step(
    position: &Position,
    piece: Option<Piece>,
    origins: Bitboard,
    to: Square,
) -> IllegalMove {
    let (us, board) = (position.turn(), position.board());
    let fitting = origins & piece.map_or(board.occupied(), |piece| board.pieces(piece));
    let ours = fitting & board.side(us);
    let explain = |from| refuse(long_form(position, from, to), refusal(position, from, to));
    let nearest = ours.into_iter().map(explain).reduce(IllegalMove::or_nearer);
    let name = piece.map_or("piece", Piece::name);
    let vague = || format!("A {name} move to {to}");
    let illegal = match (nearest, origins.first().filter(|_| !origins.has_several())) {
        (Some(nearest), _) if nearest.reason == CannotMoveThere && ours.has_several() => {
            refuse(vague(), (CannotMoveThere, format!("no {} {name} can get there", us.name())))
        }
        (Some(nearest), _) => nearest,
        (None, Some(from)) if fitting.any() => {
            let cause = format!(
                "{} is {}'s, and it is {}'s turn",
                the_piece_on(board, from),
                (!us).name(),
                us.name()
            );
            refuse(long_form(position, from, to), (WrongTurn, cause))
        }
        (None, Some(from)) => {
            refuse(format!("{from}-{to}"), (NoPiece, format!("there is no {name} on {from}")))
        }
        (None, None) => {
            let place = if origins == Bitboard::FULL { "" } else { " where that move would start" };
            refuse(vague(), (NoPiece, format!("{} has no {name}{place}", us.name())))
        }
    };
    IllegalMove { aim: Some(Aim { movers: fitting, piece, to }), ..illegal }
}

/// Explains why the legal move `mv`, which `promotes` or not, cannot take the piece asked for.
pub(in crate::chess) fn promotion(position: &Position, mv: Move, promotes: bool) -> IllegalMove {
    let cause = match mv.promotion() {
        _ if !promotes => "only a pawn that reaches the last rank promotes".into(),
        None => "under the house rules it stays a pawn, as no piece is missing".into(),
        Some(piece) if position.rules() == Rules::Autochess => {
            format!("under the house rules the pawn becomes a {}, the highest piece missing", piece.name())
        }
        Some(_) => "a pawn becomes a queen, rook, bishop or knight".into(),
    };
    refuse(format!("That promotion with {}", long_form(position, mv.from(), mv.to())), (BadPromotion, cause))
}

/// `Nc3-d5` or `e4xd5`.
fn long_form(position: &Position, from: Square, to: Square) -> String {
    let board = position.board();
    let letter = board.piece_at(from).filter(|&piece| piece != Piece::Pawn).map(Piece::letter);
    let captures = board.colored_piece_at(from).is_some_and(|colored| {
        board.side(!colored.color).contains(to) && board.attackers(to, colored.color).contains(from)
    });
    format!("{}{from}{}{to}", String::from_iter(letter), if captures { 'x' } else { '-' })
}

fn refusal(position: &Position, from: Square, to: Square) -> Refusal {
    let (us, board) = (position.turn(), position.board());
    let piece = board.piece_at(from).unwrap_or(Piece::Pawn);
    let out_of_reach =
        || (CannotMoveThere, format!("{}'s {} on {from} cannot move to {to}", us.name(), piece.name()));
    if !reach(ColoredPiece::new(us, piece), from).contains(to) {
        return out_of_reach();
    }
    let advances = piece == Piece::Pawn && from.file() == to.file();
    let between = attacks::between(from, to) & board.occupied();
    let on_target = to.bitboard() & if advances { board.occupied() } else { board.side(us) };
    let nearest = if to > from { (between | on_target).first() } else { (between | on_target).last() };
    if let Some(obstacle) = nearest {
        return blocked_by(board, obstacle);
    }
    if piece != Piece::Pawn || advances || board.occupied().contains(to) {
        return exposure(position, piece, Move::plain(from, to)).unwrap_or_else(out_of_reach);
    }
    let mv = Move::en_passant(from, to);
    if to.rank() != Rank::Sixth.relative_to(us)
        || !board.pieces_of(!us, Piece::Pawn).contains(mv.capture_square())
    {
        return (CannotMoveThere, format!("a pawn moves diagonally only to capture, and {to} is empty"));
    }
    // A position keeps no en-passant square that cannot be used, so the king's safety is asked first.
    exposure(position, piece, mv).unwrap_or_else(|| {
        (EnPassantExpired, "a pawn can be taken en passant only right after its double step".into())
    })
}

/// Where `colored` could go from `from` if only the pieces that it takes were on the board.
fn reach(colored: ColoredPiece, from: Square) -> Bitboard {
    match colored.piece {
        Piece::Pawn => {
            let ahead = from.bitboard().shift(colored.color.forward());
            let jump =
                (ahead & Rank::Third.relative_to(colored.color).bitboard()).shift(colored.color.forward());
            ahead | jump | attacks::pawn(colored.color, from)
        }
        Piece::Knight => attacks::knight(from),
        Piece::Bishop => attacks::bishop_rays(from),
        Piece::Rook => attacks::rook_rays(from),
        Piece::Queen => attacks::bishop_rays(from) | attacks::rook_rays(from),
        Piece::King => attacks::king(from),
    }
}

/// How `mv` would leave the mover's king attacked.
fn exposure(position: &Position, piece: Piece, mv: Move) -> Option<Refusal> {
    let (us, mut board) = (position.turn(), *position.board());
    board.remove(mv.from());
    board.remove(mv.capture_square());
    board.put(mv.to(), ColoredPiece::new(us, piece));
    let attackers = board.attackers(if piece == Piece::King { mv.to() } else { position.king(us) }, !us);
    let unanswered = (attackers & position.checkers()).first();
    let attacker = the_piece_on(&board, unanswered.or(attackers.first())?);
    Some(match unanswered {
        _ if piece == Piece::King => (IntoCheck, format!("the king would be in check from {attacker}")),
        Some(_) => (InCheck, format!("the king would still be in check from {attacker}")),
        None if mv.is_en_passant() => {
            (Pinned, format!("taking en passant would expose the king to {attacker}"))
        }
        None => (Pinned, format!("the {} is pinned to the king by {attacker}", piece.name())),
    })
}
