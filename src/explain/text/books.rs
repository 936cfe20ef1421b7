//! What the books teach of each named ending and pawn structure.

use std::fmt;

use super::words::{file_of, side, squares};
use crate::chess::{Color, Square};
use crate::explain::endings::{Ending, EndingKind, KnownResult};
use crate::explain::structure::{Structure, StructureKind};

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.method())
    }
}

impl Ending {
    /// The one rule of it that a bad move has most likely broken.
    pub(super) fn rule(&self) -> Option<String> {
        let [fourth, sixth] = self.ranks();
        Some(match self.kind {
            EndingKind::KeySquares | EndingKind::Opposition => {
                format!("The fight is for the pawn's key squares, {}.", squares(self.squares.iter().copied()))
            }
            EndingKind::RookPawn | EndingKind::WrongBishop => {
                format!("It is a draw once the defending king reaches {}.", self.squares.first()?)
            }
            EndingKind::Lucena => {
                format!("In the Lucena position, the rook builds a bridge on the {fourth} rank.")
            }
            EndingKind::Philidor => format!(
                "In the Philidor position, the rook stays on the {sixth} rank until the pawn gets there."
            ),
            _ => return None,
        })
    }

    /// The names of the attacker's fourth and sixth ranks.
    fn ranks(&self) -> [&'static str; 2] {
        if self.attacker == Color::White { ["fourth", "sixth"] } else { ["fifth", "third"] }
    }

    fn method(&self) -> String {
        let (strong, weak) = (side(self.attacker), side(!self.attacker));
        let is_won = matches!(self.result, Some(KnownResult::Win(_)));
        let all = squares(self.squares.iter().copied());
        let Some((&first, rest)) = self.squares.split_first() else { return String::new() };
        let [fourth, sixth] = self.ranks();
        match self.kind {
            EndingKind::RuleOfTheSquare if is_won => format!("{weak}'s king is outside the square of the pawn on {first}, so the pawn promotes by running."),
            EndingKind::RuleOfTheSquare => format!("{weak}'s king is inside the square of the pawn on {first}, and catches it before {strong}'s king can help."),
            EndingKind::KeySquares => format!("The pawn's key squares are {all}. {strong} wins by leading with the king: from a key square it escorts the pawn home."),
            EndingKind::Opposition if is_won => format!("{strong} has the opposition, so {weak}'s king must give way, and {strong}'s gets through to the key squares, {all}."),
            EndingKind::Opposition => format!("{weak} holds by getting the king in front of the pawn and taking the opposition, which keeps {strong}'s king from the key squares, {all}."),
            EndingKind::RookPawn if is_won => format!("A rook's pawn wins only if the defending king is kept from the corner. {strong} does that by heading for {} with the king.", squares(rest.iter().copied()).replace("and", "or")),
            EndingKind::RookPawn => format!("A rook's pawn cannot win once {weak}'s king reaches the corner on {first}, or shuts {strong}'s king in on the {}.", file_of(first)),
            EndingKind::WrongBishop if self.result.is_some() => format!("{strong} has the wrong bishop: it does not control {first}, so {weak}'s king stays at that corner and cannot be driven out."),
            EndingKind::WrongBishop => format!("{strong} has the wrong bishop: it does not control {first}, so it is a draw if {weak}'s king reaches that corner."),
            EndingKind::OppositeBishops => "With bishops of opposite colours, an extra pawn or even two often does not win: the defender blocks the pawns on the colour of its own bishop.".into(),
            EndingKind::Lucena => format!("This is the Lucena position. {strong} wins by building a bridge: check the enemy king a file further away, put the rook on the {fourth} rank, walk the king out, and block the checks with the rook."),
            EndingKind::Philidor => format!("This is the Philidor position. {weak} keeps the rook on the {sixth} rank, so that the king cannot advance. Once the pawn steps onto that rank, the rook goes behind and checks."),
            EndingKind::QueenMate => format!("{strong} mates by shrinking the king's box with the queen until it is on the edge, and then bringing the king up. Always leave it a move, or it is stalemate."),
            EndingKind::RookMate => format!("{strong} mates by fencing the king in with the rook, and checking when the kings face each other. Each such check drives it a line nearer the edge."),
            EndingKind::TwoBishopsMate => format!("{strong} mates by keeping the bishops side by side as a wall, and driving the king into a corner with the help of its own."),
            EndingKind::BishopAndKnightMate => format!("{strong} can force mate only in a corner of the bishop's colour, {}. Drive the king to the edge, and then along it, with the knight guarding the squares that the bishop cannot.", all.replace("and", "or")),
            EndingKind::TwoKnights => format!("Two knights cannot force mate. {weak} need only avoid stepping into a mate in one."),
        }
    }
}

impl fmt::Display for Structure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Square as S;
        let (one, other) = (side(self.color), side(!self.color));
        let [b5, c5, d4, d5, d6, e5, f5, f6] =
            [S::B5, S::C5, S::D4, S::D5, S::D6, S::E5, S::F5, S::F6].map(|square| self.place(square));
        let e4 = self.place(S::E4);
        match self.kind {
            StructureKind::IsolatedQueensPawn => write!(
                f,
                "{one} has an isolated queen's pawn, and wants to keep pieces on, use {e5} and break with {d5}. {other} wants to blockade on {d5} and trade into an ending."
            ),
            StructureKind::HangingPawns => write!(
                f,
                "{one} has hanging pawns, which give space and the break {d5}. {other} attacks them, to make one advance and leave a hole."
            ),
            StructureKind::Carlsbad => write!(
                f,
                "This is the Carlsbad structure. {one} has the minority attack, pushing the b-pawn to {b5} to leave a weak pawn behind. {other} plays on the kingside, with a knight on {e4}."
            ),
            StructureKind::Hedgehog => write!(
                f,
                "This is the Hedgehog. {one} has the space. {other} waits behind the pawns for the right moment to break with {b5} or {d5}."
            ),
            StructureKind::MaroczyBind => write!(
                f,
                "This is the Maróczy bind. {one} keeps a grip on {d5}. {other} trades pieces, and looks for the break {b5} or {f5}."
            ),
            StructureKind::Stonewall => write!(
                f,
                "{one} has a Stonewall, and wants a knight on {e5} and an attack on the kingside. {other} uses the hole on {e4}."
            ),
            StructureKind::FrenchChain => write!(
                f,
                "The pawns are locked as in the French Defence. {one} has space for an attack on the kingside. {other} strikes at the chain with {c5} and {f6}."
            ),
            StructureKind::KingsIndianChain => write!(
                f,
                "The centre is closed as in the King's Indian. {one} plays on the queenside with {c5}, and {other} on the kingside with {f5}."
            ),
            StructureKind::Benoni => write!(
                f,
                "This is a Benoni structure. {one} aims for the central break {e5}. {other} advances the queenside majority with {b5}."
            ),
            StructureKind::Scheveningen => write!(
                f,
                "This is the Scheveningen structure. {one} uses the extra space to attack on the kingside. {other} has the c-file, and the breaks {b5} and {d5}."
            ),
            StructureKind::Dragon => write!(
                f,
                "This is the Dragon structure. {one} uses {d5} and attacks on the kingside. {other} has the long diagonal and the c-file."
            ),
            StructureKind::Boleslavsky => write!(
                f,
                "This is the Boleslavsky structure. {one} plays for the hole on {d5} and against the pawn on {d6}. {other} is freed by the break {d5}."
            ),
            StructureKind::CaroKann => write!(
                f,
                "This is the Caro-Kann structure. {one} has more space, and {e5} for a knight. {other} challenges the pawn on {d4} with {c5}."
            ),
            StructureKind::Slav => write!(
                f,
                "This is the Slav structure. {one} builds a centre with {e4}. {other} must find the break {c5} or {e5}."
            ),
        }
    }
}
