//! Sides, pieces, lists and scores in words.

use std::fmt::Display;

use crate::api::{MoveAnswer, ScoreAnswer};
use crate::chess::{Board, Color, Piece, Position, Square};
use crate::engine::Score;
use crate::explain::Verdict;
pub(super) use crate::explain::side;

/// The most of a search's line that is shown. Its later moves are only guesses.
pub(super) const LINE_PLIES: usize = 8;

/// "a, b and c".
pub(super) fn all(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// "a, b or c".
pub(super) fn either(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// A name from a PGN, in quotes that nothing in it can close.
pub(super) fn quoted_name(name: &str) -> String {
    const LONGEST: usize = 40;
    format!("{:?}", name.chars().take(LONGEST).collect::<String>())
}

/// "1 pawn" or "2 pawns".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "White's knight on f3".
pub(super) fn piece_on(board: &Board, square: Square) -> String {
    match board.colored_piece_at(square) {
        Some(one) => format!("{}'s {} on {square}", side(one.color), one.piece.name()),
        None => format!("the empty square {square}"),
    }
}

/// Each kind of piece that `color` has, the king first, with its squares in alphabetical order.
pub(super) fn pieces(board: &Board, color: Color) -> impl Iterator<Item = (Piece, Vec<String>)> {
    Piece::ALL.into_iter().rev().filter_map(move |piece| {
        let mut squares: Vec<_> =
            board.pieces_of(color, piece).into_iter().map(|square| square.to_string()).collect();
        squares.sort();
        (!squares.is_empty()).then_some((piece, squares))
    })
}

/// "White: king g1; rooks a1, f1; pawn h2."
pub(super) fn army(board: &Board, color: Color) -> String {
    let kind = |(piece, squares): (Piece, Vec<String>)| {
        format!("{}{} {}", piece.name(), if squares.len() > 1 { "s" } else { "" }, squares.join(", "))
    };
    format!("{}: {}.", side(color), pieces(board, color).map(kind).collect::<Vec<_>>().join("; "))
}

/// "knight from f3 takes the pawn on e5".
pub(super) fn spelled(mv: &MoveAnswer) -> String {
    let MoveAnswer { from, to, piece, .. } = mv;
    let step = match (&mv.castle, &mv.capture) {
        (Some(castle), _) => format!("castling: king to {to}, rook to {}", castle.rook_to),
        (_, Some(taken)) => {
            let how = if taken.square == *to { "" } else { " en passant" };
            format!("{} from {from} takes the {} on {}{how}", piece.name(), taken.piece.name(), taken.square)
        }
        _ => format!("{} from {from} to {to}", piece.name()),
    };
    step + &mv.promotion.map(|piece| format!(" and becomes a {}", piece.name())).unwrap_or_default()
}

/// "Score after it: -1.40, Black is better." `after` is the position that has the score.
pub(super) fn score_after(after: &Position, score: ScoreAnswer) -> String {
    let Some(centipawns) = score.cp else { return format!("After it, {}.", figure(score)) };
    let (verdict, leader) = Verdict::of(after, Score::Centipawns(centipawns));
    format!("Score after it: {}, {}.", figure(score), verdict.clause(leader).replace("The ", "the "))
}

/// "-1.40", or "White has a mate in 3".
pub(super) fn figure(score: ScoreAnswer) -> String {
    match (score.mate, score.cp.unwrap_or(0)) {
        (Some(moves), _) => {
            format!(
                "{} has a mate in {}",
                side(if moves > 0 { Color::White } else { Color::Black }),
                moves.abs()
            )
        }
        (None, 0) => "0.00".into(),
        (None, centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
    }
}
