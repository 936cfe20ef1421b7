//! The pawn structures that books name.

use super::board::pawns;
use super::board::pieces::is_ending;
use super::named::named_enum;
use crate::chess::{Board, Color, File, Square};

named_enum! {
    /// A pawn structure. Each is described as if it were White's, and can be either side's.
    StructureKind {
        /// A pawn on d4 with no neighbour, and no enemy pawn on its file.
        IsolatedQueensPawn = "isolated_queens_pawn",
        /// Pawns on c4 and d4 with no neighbours, on half-open files.
        HangingPawns = "hanging_pawns",
        /// A pawn on d4 and no c-pawn, against a pawn on d5 and no e-pawn.
        Carlsbad = "carlsbad",
        /// Pawns on c4 and e4, against pawns on a6, b6, d6 and e6.
        Hedgehog = "hedgehog",
        /// Pawns on c4 and e4 and no d-pawn, against a d-pawn and no c-pawn.
        MaroczyBind = "maroczy_bind",
        /// Pawns on d4, e3 and f4.
        Stonewall = "stonewall",
        /// Pawns on d4 and e5, against pawns on d5 and e6.
        FrenchChain = "french_chain",
        /// Pawns on d5 and e4, against pawns on d6 and e5.
        KingsIndianChain = "kings_indian_chain",
        /// A pawn on d5 and no c-pawn, against pawns on c5 and d6 and no e-pawn.
        Benoni = "benoni",
        /// A pawn on e4 and no d-pawn, against pawns on d6 and e6 and no c-pawn.
        Scheveningen = "scheveningen",
        /// The same, against pawns on d6, e7 and g6.
        Dragon = "dragon",
        /// The same, against pawns on d6 and e5.
        Boleslavsky = "boleslavsky",
        /// A pawn on d4 and no e-pawn, against pawns on c6 and e6 and no d-pawn.
        CaroKann = "caro_kann",
        /// A pawn on d4 and no c-pawn, against the same.
        Slav = "slav",
    }
}

/// A named pawn structure on the board. It displays as what each side usually does about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Structure {
    /// Which structure.
    pub kind: StructureKind,
    /// The side that has White's part in the kind's description.
    pub color: Color,
}

impl StructureKind {
    /// White's pawns and Black's. `d4` is a pawn there, `e2|e3` one on either square, and `-c` none on that file.
    const fn pattern(self) -> [&'static str; 2] {
        match self {
            Self::IsolatedQueensPawn => ["d4 -c -e", "-d"],
            Self::HangingPawns => ["c4 d4 -b -e", "-c -d"],
            Self::Carlsbad => ["d4 e2|e3 b2|b3|b4 -c", "d5 c6|c7 -e"],
            Self::Hedgehog => ["c4 e4|e2 -d", "a6 b6 d6 e6 -c"],
            Self::MaroczyBind => ["c4 e4 -d", "d6|d7 e7|e6 -c"],
            Self::Stonewall => ["d4 e3 f4 c2|c3", "d5"],
            Self::FrenchChain => ["d4 e5", "d5 e6 f7|f6"],
            Self::KingsIndianChain => ["d5 e4 c2|c3|c4", "d6 e5 c7|c6"],
            Self::Benoni => ["d5 e2|e3|e4 -c", "c5 d6 -e"],
            Self::Scheveningen => ["e4 c2|c3 -d", "d6 e6 -c"],
            Self::Dragon => ["e4 c2|c3 -d", "d6 e7 g6 -c"],
            Self::Boleslavsky => ["e4 c2|c3 -d", "d6 e5 -c"],
            Self::CaroKann => ["d4 c2|c3|c4 -e", "c6 e6 -d"],
            Self::Slav => ["d4 e2|e3|e4 -c", "c6 e6 -d"],
        }
    }
}

impl Structure {
    /// The structure on `board`, while there are pieces enough for its plans.
    pub(super) fn of(board: &Board) -> Option<Self> {
        let mut all =
            StructureKind::ALL.iter().flat_map(|&kind| Color::ALL.map(|color| Self { kind, color }));
        all.find(|structure| !is_ending(board) && structure.is_on(board))
    }

    /// `square` of the kind's description, as it is on the board.
    pub(super) fn place(self, square: Square) -> Square {
        if self.color == Color::White { square } else { square.flip_rank() }
    }

    fn is_on(self, board: &Board) -> bool {
        [self.color, !self.color].into_iter().zip(self.kind.pattern()).all(|(color, pattern)| {
            let pawns = pawns::of(board, color);
            pattern.split(' ').all(|word| match word.strip_prefix('-') {
                Some(file) => {
                    file.chars().filter_map(File::from_char).all(|file| (pawns & file.bitboard()).is_empty())
                }
                None => word
                    .split('|')
                    .filter_map(Square::from_name)
                    .any(|square| pawns.contains(self.place(square))),
            })
        })
    }
}
