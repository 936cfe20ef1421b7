//! The material that names a table.

use std::collections::HashSet;
use std::iter::repeat_n;

use crate::chess::{Board, Color, ColoredPiece, Piece};

/// In the order that a table's name lists them.
const PIECES: [Piece; 5] = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn];
const PAWNS: usize = 4;
pub(super) const MAX_PIECES: usize = 7;

/// How many of each of [`PIECES`] a side has.
type Side = [u8; 5];

/// Both sides' pieces, whichever colour has which. The side that the table's name puts first is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ending([Side; 2]);

fn total(side: Side) -> u32 {
    side.into_iter().map(u32::from).sum()
}

fn side_on(board: &Board, color: Color) -> Side {
    PIECES.map(|piece| board.pieces_of(color, piece).count() as u8)
}

impl Ending {
    fn new(mut sides: [Side; 2]) -> Self {
        if (total(sides[0]), sides[0]) < (total(sides[1]), sides[1]) {
            sides.reverse();
        }
        Self(sides)
    }

    pub(super) fn on(board: &Board) -> Self {
        Self::new(Color::ALL.map(|color| side_on(board, color)))
    }

    /// The colour that has the first side's pieces on `board`.
    pub(super) fn first_side(&self, board: &Board) -> Color {
        if side_on(board, Color::White) == self.0[0] { Color::White } else { Color::Black }
    }

    /// Whether these are exactly the ending's pieces, with White as the first side.
    pub(super) fn is_made_of(&self, pieces: &[ColoredPiece]) -> bool {
        Color::ALL.into_iter().all(|color| {
            let mut listed: Vec<_> =
                pieces.iter().filter(|listed| listed.color == color).map(|listed| listed.piece).collect();
            listed.sort_unstable();
            listed.into_iter().rev().eq(self.pieces(color.index()))
        })
    }

    /// The ending whose table has exactly this name, such as `KRPvKR`.
    pub(super) fn named(name: &str) -> Option<Self> {
        let (first, second) = name.split_once('v')?;
        let side = |letters: &str| PIECES.map(|piece| letters.matches(piece.letter()).count() as u8);
        let ending = Self::new([side(first), side(second)]);
        ((3..=MAX_PIECES).contains(&(ending.piece_count() as usize)) && ending.name() == name)
            .then_some(ending)
    }

    pub(super) fn name(&self) -> String {
        [0, 1].map(|side| self.pieces(side).map(Piece::letter).collect::<String>()).join("v")
    }

    /// The pieces of the first or second side, its king first.
    fn pieces(&self, side: usize) -> impl Iterator<Item = Piece> {
        let others = PIECES.into_iter().zip(self.0[side]).flat_map(|(piece, n)| repeat_n(piece, n.into()));
        [Piece::King].into_iter().chain(others)
    }

    pub(super) fn piece_count(&self) -> u32 {
        2 + total(self.0[0]) + total(self.0[1])
    }

    /// How many pawns lead a table's index, and how many the other side has. The side with fewer
    /// leads, if it has any.
    pub(super) fn pawn_groups(&self) -> [usize; 2] {
        let mut pawns = self.0.map(|side| side[PAWNS].into());
        pawns.sort_unstable_by_key(|&count| (count == 0, count));
        pawns
    }

    pub(super) fn is_symmetric(&self) -> bool {
        self.0[0] == self.0[1]
    }

    /// How many pieces are the only one of their kind and colour, kings apart.
    pub(super) fn unique_pieces(&self) -> usize {
        self.0.as_flattened().iter().filter(|&&count| count == 1).count()
    }

    /// What a capture can lead to, with or without a promotion.
    fn after_capture(self) -> impl Iterator<Item = Self> {
        let victims = (0..2).flat_map(|side| (0..PIECES.len()).map(move |kind| (side, kind)));
        victims.filter(move |&(side, kind)| self.0[side][kind] > 0).flat_map(move |(side, kind)| {
            let mut sides = self.0;
            sides[side][kind] -= 1;
            // No pawn stands on the last rank to be taken by a promoting one.
            let promoted = promotions(sides, 1 - side).filter(move |_| kind != PAWNS);
            promoted.chain([Self::new(sides)])
        })
    }

    /// What a promotion by either side can lead to.
    pub(super) fn after_promotion(self) -> impl Iterator<Item = Self> {
        promotions(self.0, 0).chain(promotions(self.0, 1))
    }
}

fn promotions(sides: [Side; 2], side: usize) -> impl Iterator<Item = Ending> {
    (0..PAWNS).filter_map(move |kind| {
        let mut sides = sides;
        sides[side][PAWNS] = sides[side][PAWNS].checked_sub(1)?;
        sides[side][kind] += 1;
        Some(Ending::new(sides))
    })
}

/// Those of `endings` from which no series of captures leaves the set, bare kings apart.
pub(super) fn closed_under_captures(endings: HashSet<Ending>) -> HashSet<Ending> {
    let mut by_size: Vec<_> = endings.into_iter().collect();
    by_size.sort_by_key(Ending::piece_count);
    let mut closed = HashSet::new();
    for ending in by_size {
        if ending.after_capture().all(|next| next.piece_count() == 2 || closed.contains(&next)) {
            closed.insert(ending);
        }
    }
    closed
}

#[cfg(test)]
mod tests {
    use super::*;

    fn endings(names: &str) -> HashSet<Ending> {
        names.split(' ').map(|name| Ending::named(name).unwrap()).collect()
    }

    #[test]
    fn only_a_tables_own_name_is_read() {
        assert_eq!(endings("KQvK KBBvKQ KRPvKRP KPPPPPvK").len(), 4);
        for name in ["KvK", "KvKQ", "KRvKQ", "KNBvK", "kqvk", "._KQvK", "KQvK (1)", "KQQQvKQQQ", "v", ""] {
            assert_eq!(Ending::named(name), None, "{name}");
        }
    }

    #[test]
    fn an_ending_needs_all_that_captures_lead_to() {
        let kept = closed_under_captures(endings("KQvK KRvK KPvK KQvKR KQvKB KRvKP KPvKP"));
        assert_eq!(kept, endings("KQvK KRvK KPvK KQvKR KPvKP"));
    }
}
