//! The shapes that tactics are made of, whether or not they win anything.

use super::exchange::{attacks_from, importance};
use super::geometry::those;
use super::pins::behind;
use super::replay::{Placed, placed};
use crate::chess::{Bitboard, Board, Color, Move, Piece, Position, Square, attacks};
use crate::explain::named::named_enum;

named_enum! {
    /// A shape on the board.
    PatternKind {
        /// A piece attacks two or more of the enemy's, pawns included.
        Fork = "fork",
        /// A piece stands between an attacker and its own king.
        Pin = "pin",
        /// An attacked piece has a lesser one behind it.
        Skewer = "skewer",
        /// Pieces of one side stand on a line that each of them moves along, with nothing between.
        Battery = "battery",
        /// A legal move uncovers a check.
        DiscoveredCheck = "discovered_check",
        /// A legal move gives check with two pieces.
        DoubleCheck = "double_check",
    }
}

/// A shape, and the pieces that make it. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// Which shape.
    pub kind: PatternKind,
    /// The side that has it.
    pub color: Color,
    /// The piece that acts and then its targets, the nearer of a line first. For a battery, its pieces. For a check,
    /// those that give it, as they stand after the move.
    pub pieces: Vec<Placed>,
    /// For a check: the move that gives it.
    pub mv: Option<Move>,
    /// The position that has it.
    pub position: Position,
}

/// Both sides' forks, pins, skewers and batteries, and the discovered and double checks of the side to move.
///
/// ```
/// use autochess::chess::Position;
///
/// let position: Position = "r3k3/2N5/8/8/8/8/8/4K3 b - - 0 1".parse()?;
/// let fork = &autochess::explain::patterns(&position)[0];
/// assert_eq!(fork.to_string(), "Fork: White's knight on c7 attacks the rook on a8 and the king on e8.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn patterns(position: &Position) -> Vec<Pattern> {
    let board = position.board();
    let standing = board.occupied().into_iter().flat_map(|square| {
        fork(board, square).into_iter().chain(pins_and_skewers(board, square)).chain(batteries(board, square))
    });
    let mut all: Vec<_> = standing
        .map(|(kind, squares)| Pattern {
            kind,
            color: board.color_on(squares[0]),
            pieces: placed(board, squares),
            mv: None,
            position: *position,
        })
        .chain(position.legal_moves().iter().flat_map(|&mv| checks(position, mv)))
        .collect();
    all.sort_by_key(|pattern| pattern.kind);
    all
}

type Shape = (PatternKind, Vec<Square>);

fn victims(board: &Board, square: Square) -> Bitboard {
    attacks_from(board, square) & board.side(!board.color_on(square))
}

fn fork(board: &Board, square: Square) -> Option<Shape> {
    let victims = victims(board, square);
    victims.has_several().then(|| (PatternKind::Fork, [square].into_iter().chain(victims).collect()))
}

fn pins_and_skewers(board: &Board, square: Square) -> impl Iterator<Item = Shape> {
    victims(board, square).into_iter().filter_map(move |front| {
        let back = behind(board, square, front)?;
        let kind = match board.piece_on(back) {
            Piece::King => PatternKind::Pin,
            piece if importance(piece) < importance(board.piece_on(front)) => PatternKind::Skewer,
            _ => return None,
        };
        Some((kind, vec![square, front, back]))
    })
}

/// The batteries whose lowest square is `square`.
fn batteries(board: &Board, square: Square) -> impl Iterator<Item = Shape> {
    let partners = move |one: Square| {
        let on_lines = (attacks::rook_rays(one) | attacks::bishop_rays(one)) & attacks_from(board, one);
        let sliders = board.diagonal_sliders() | board.straight_sliders();
        those(on_lines & sliders & board.side(board.color_on(one)), |other| {
            sliders.contains(one) && attacks_from(board, other).contains(one)
        })
    };
    // The partner of `middle` on the far side from `end`.
    let beyond = move |end: Square, middle: Square| {
        those(partners(middle), |other| attacks::between(end, other).contains(middle)).first()
    };
    let starts_here = move |&next: &Square| next.index() > square.index() && beyond(next, square).is_none();
    partners(square).into_iter().filter(starts_here).map(move |next| {
        let rest = std::iter::successors(Some(next), |&last| beyond(square, last));
        (PatternKind::Battery, [square].into_iter().chain(rest).collect())
    })
}

fn checks(position: &Position, mv: Move) -> impl Iterator<Item = Pattern> + use<> {
    let (position, after) = (*position, position.after(mv));
    let unmoved = after.checkers() & !after.board().differences(position.board());
    let double = if after.checkers().has_several() { after.checkers() } else { Bitboard::EMPTY };
    let kinds = [(PatternKind::DiscoveredCheck, unmoved), (PatternKind::DoubleCheck, double)];
    kinds.into_iter().filter(|(_, checkers)| checkers.any()).map(move |(kind, checkers)| Pattern {
        kind,
        color: position.turn(),
        pieces: placed(after.board(), checkers),
        mv: Some(mv),
        position,
    })
}
