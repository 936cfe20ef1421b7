//! From the squares of the pieces to a position's place in a table.
//!
//! A table lists its pieces in groups. The leading group is placed up to the board's symmetries, and each
//! other group is a set of like pieces on the squares still free. The index has one digit for each group.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::bytes::{FileError, require};
use super::ending::{Ending, MAX_PIECES};
use crate::chess::{Bitboard, ColoredPiece, File, Piece, Square, attacks};

/// The squares below the diagonal from a1 to h8, and that diagonal.
const BELOW: Bitboard = Bitboard(0x0080_c0e0_f0f8_fcfe);
const DIAGONAL: Bitboard = Bitboard(0x8040_2010_0804_0201);
/// Where symmetry puts the first piece of a table with no pawns, in the order that they are numbered.
const TRIANGLE: [Square; 10] = {
    use Square as S;
    [S::B1, S::C1, S::D1, S::C2, S::D2, S::D3, S::A1, S::B2, S::C3, S::D4]
};
/// Up to symmetry, the ways to place two kings, and three different pieces.
const KING_PLACEMENTS: u64 = 462;
const TRIPLE_PLACEMENTS: u64 = 31_332;
const PAWN_SQUARES: usize = 48;

pub(super) type Squares = ArrayVec<Square, MAX_PIECES>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Kings,
    /// The first three pieces, each the only one of its kind and colour.
    Triple,
    LeadingPawns,
    OtherPawns,
    Pieces,
}

struct Group {
    kind: Kind,
    len: usize,
    placements: u64,
    /// The weight of its digit in the index.
    factor: u64,
}

/// How one part of a table numbers its positions.
pub(super) struct Indexing {
    /// In the order of the groups. White is the side that the table's name puts first.
    pub(super) pieces: ArrayVec<ColoredPiece, MAX_PIECES>,
    groups: ArrayVec<Group, MAX_PIECES>,
    pub(super) positions: u64,
}

impl Indexing {
    /// `digits` are the places in the index of the leading group and of any other pawns, least
    /// significant first. `file` is that of the leading pawn.
    pub(super) fn new(
        ending: Ending,
        pieces: ArrayVec<ColoredPiece, MAX_PIECES>,
        digits: &[usize],
        file: usize,
    ) -> Result<Self, FileError> {
        let mut groups = ArrayVec::<Group, MAX_PIECES>::new();
        let mut add = |kind, len, placements| groups.push(Group { kind, len, placements, factor: 0 });
        let [leading, other] = ending.pawn_groups();
        let mut placed = match leading {
            0 if ending.unique_pieces() == 0 => 2,
            0 => 3,
            _ => leading + other,
        };
        match (leading, placed) {
            (0, 2) => add(Kind::Kings, 2, KING_PLACEMENTS),
            (0, _) => add(Kind::Triple, 3, TRIPLE_PLACEMENTS),
            _ => add(Kind::LeadingPawns, leading, leads_below(file, 7, leading)),
        }
        if other > 0 {
            add(Kind::OtherPawns, other, choose(PAWN_SQUARES - leading, other));
        }
        require(pieces[..leading + other].iter().all(|colored| colored.piece == Piece::Pawn))?;
        for alike in pieces[placed..].chunk_by(ColoredPiece::eq) {
            add(Kind::Pieces, alike.len(), choose(64 - placed, alike.len()));
            placed += alike.len();
        }

        let (mut positions, mut rest) = (1, digits.len()..groups.len());
        for digit in 0..groups.len() {
            let group = digits.iter().position(|&named| named == digit).or_else(|| rest.next());
            let group = &mut groups[group.ok_or(FileError::Corrupt)?];
            group.factor = positions;
            positions *= group.placements;
        }
        Ok(Self { pieces, groups, positions })
    }

    /// The index of the position that has [`Self::pieces`] on `squares`.
    pub(super) fn index(&self, mut squares: Squares) -> Option<u64> {
        self.normalize(&mut squares);
        let (mut index, mut placed) = (0, 0);
        for &Group { kind, len, factor, .. } in &self.groups {
            let (earlier, group) = squares[..placed + len].split_at_mut(placed);
            let digit = match (kind, &*group) {
                (Kind::Kings, &[first, second]) => kings_index(first, second)?,
                (Kind::Triple, &[first, second, third]) => triple_index([first, second, third])?,
                (Kind::LeadingPawns, _) => leading_pawns_index(group),
                // Pawns' squares are counted from the second rank.
                (Kind::OtherPawns, _) => set_index(group, |square| free_index(square, earlier) - 8),
                _ => set_index(group, |square| free_index(square, earlier)),
            };
            index += digit * factor;
            placed += len;
        }
        Some(index)
    }

    /// Mirrors the board so that the first piece is on files a to d and, with no pawns, in [`TRIANGLE`].
    fn normalize(&self, squares: &mut [Square]) {
        let Group { kind, len, .. } = self.groups[0];
        let map = |squares: &mut [Square], to: fn(usize) -> usize| {
            squares.iter_mut().for_each(|square| *square = Square::from_bits(to(square.index()) as u32));
        };
        if kind == Kind::LeadingPawns {
            squares[..len].sort_unstable_by_key(|&square| std::cmp::Reverse(pawn_order(square)));
        }
        if squares[0].file() > File::D {
            map(squares, |index| index ^ 7);
        }
        if kind == Kind::LeadingPawns {
            return;
        }
        if squares[0].index() >= 32 {
            map(squares, |index| index ^ 56);
        }
        if squares[..len]
            .iter()
            .find(|&&square| !DIAGONAL.contains(square))
            .is_some_and(|&square| !BELOW.contains(square))
        {
            map(squares, |index| index % 8 * 8 + index / 8);
        }
    }
}

/// The file, from a to d, of the leading pawn or of its mirror image: the pawn nearest an edge leads.
pub(super) fn leading_file(pawns: Bitboard) -> usize {
    pawns.into_iter().map(edge_distance).min().unwrap_or(0)
}

fn edge_distance(square: Square) -> usize {
    square.file().index().min(7 - square.file().index())
}

/// Numbers the pawns' squares down from 47: a2, h2, a3, h3 and so on, then the b- and g-files.
fn pawn_order(square: Square) -> usize {
    PAWN_SQUARES + 1
        - 12 * edge_distance(square)
        - 2 * square.rank().index()
        - usize::from(square.file() > File::D)
}

/// The ways to place `pawns` pawns with the leader on `file` and below the rank of this index.
fn leads_below(file: usize, rank: usize, pawns: usize) -> u64 {
    (1..rank).map(|rank| choose(pawn_order(Square::from_bits((8 * rank + file) as u32)), pawns - 1)).sum()
}

fn leading_pawns_index(pawns: &mut [Square]) -> u64 {
    leads_below(pawns[0].file().index(), pawns[0].rank().index(), pawns.len())
        + set_index(&mut pawns[1..], pawn_order)
}

/// The place of a set of squares among all sets of its size (the combinatorial number system).
fn set_index(squares: &mut [Square], number: impl Fn(Square) -> usize) -> u64 {
    squares.sort_unstable_by_key(|&square| number(square));
    squares.iter().zip(1..).map(|(&square, taken)| choose(number(square), taken)).sum()
}

/// The number of `square` among those that are not `taken`.
fn free_index(square: Square, taken: &[Square]) -> usize {
    square.index() - taken.iter().filter(|&&other| other < square).count()
}

fn kings_index(first: Square, second: Square) -> Option<u64> {
    /// Every placement in order: those with both kings on the diagonal come last.
    static PLACEMENTS: LazyLock<[[Option<u16>; 64]; 32]> = LazyLock::new(|| {
        let partners = |first: Square| {
            let open = if DIAGONAL.contains(first) { BELOW | DIAGONAL } else { Bitboard::FULL };
            (open & !attacks::king(first) & !first.bitboard()).into_iter().map(move |second| [first, second])
        };
        let mut all: Vec<_> = TRIANGLE.into_iter().flat_map(partners).collect();
        all.sort_by_key(|kings| kings.iter().all(|&king| DIAGONAL.contains(king)));
        let mut placements = [[None; 64]; 32];
        for ([first, second], index) in all.into_iter().zip(0..) {
            placements[first.index()][second.index()] = Some(index);
        }
        placements
    });
    PLACEMENTS[first.index()][second.index()].map(u64::from)
}

/// Placements are numbered by how many of the first pieces stand on the diagonal: none, one, two or all.
fn triple_index(squares: [Square; 3]) -> Option<u64> {
    let among =
        |set: Bitboard, piece: usize| (set.0 & (squares[piece].bitboard().0 - 1)).count_ones() as usize;
    let free = |piece: usize| free_index(squares[piece], &squares[..piece]);
    let along =
        |piece: usize| among(DIAGONAL & !squares[..piece].iter().copied().collect::<Bitboard>(), piece);
    const ONE: usize = 6 * 63 * 62;
    const TWO: usize = ONE + 4 * 28 * 62;
    const ALL: usize = TWO + 4 * 7 * 28;
    let index = match squares.map(|square| DIAGONAL.contains(square)) {
        [false, ..] => {
            (TRIANGLE.iter().position(|&square| square == squares[0])? * 63 + free(1)) * 62 + free(2)
        }
        [true, false, _] => ONE + (along(0) * 28 + among(BELOW, 1)) * 62 + free(2),
        [true, true, false] => TWO + (along(0) * 7 + along(1)) * 28 + among(BELOW, 2),
        [true, true, true] => ALL + (along(0) * 7 + along(1)) * 6 + along(2),
    };
    Some(index as u64)
}

fn choose(from: usize, taken: usize) -> u64 {
    (0..taken).fold(1, |ways, i| ways * from.saturating_sub(i) as u64 / (i as u64 + 1))
}
