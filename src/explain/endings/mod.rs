//! Textbook endings: their names, and their results where those are known.

mod basic_mates;
mod bishops;
mod king_and_pawn;
mod king_and_pawn_table;
mod rook_and_pawn;

pub(super) use self::king_and_pawn::key_squares;
use super::evaluation::rank;
use super::named::named_enum;
use crate::chess::{Bitboard, Color, Piece, Position, Rules, Square};
use crate::engine::Score;

/// The search bears out a textbook win at this score, and a draw below the other.
const WON: i64 = 250;
const DRAWN: i64 = 80;
/// The longest of these wins, with bishop and knight, takes 66 plies, and must beat the fifty-move rule.
const LATEST_HALFMOVE_CLOCK: u32 = 33;

named_enum! {
    /// An ending that the books name. Each says what its [`Ending::squares`] are.
    EndingKind {
        /// A lone pawn, and a king that does or does not catch it: the pawn, and where it promotes.
        RuleOfTheSquare = "rule_of_the_square",
        /// A lone pawn that its king can escort: the key squares.
        KeySquares = "key_squares",
        /// A lone pawn whose fate depends on which king must give way: the key squares.
        Opposition = "opposition",
        /// A lone pawn on the a-file or h-file: where it promotes, and the key squares.
        RookPawn = "rook_pawn",
        /// A rook's pawn, and a bishop that does not control the corner: that corner.
        WrongBishop = "wrong_bishop",
        /// Bishops on opposite colours, with only pawns beside them: the bishops.
        OppositeBishops = "opposite_bishops",
        /// Rook and pawn against rook, with the king in front of its pawn on the seventh rank: the pawn.
        Lucena = "lucena",
        /// Rook and pawn against rook, with the defending rook on its third rank: that rook.
        Philidor = "philidor",
        /// A queen against a bare king: that king.
        QueenMate = "queen_mate",
        /// A rook against a bare king: that king.
        RookMate = "rook_mate",
        /// Two bishops against a bare king: that king.
        TwoBishopsMate = "two_bishops_mate",
        /// Bishop and knight against a bare king: the two corners where it can be mated.
        BishopAndKnightMate = "bishop_and_knight_mate",
        /// Two knights against a bare king: that king.
        TwoKnights = "two_knights",
    }
}

/// How a position ends with best play, where that is certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KnownResult {
    /// That side wins.
    Win(Color),
    /// Neither does.
    Draw,
}

/// A textbook ending on the board. It displays as its method.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Which ending.
    pub kind: EndingKind,
    /// The side with more material.
    pub attacker: Color,
    /// `None` where the ending's name does not settle it.
    pub result: Option<KnownResult>,
    /// The squares that its method speaks of.
    pub squares: Vec<Square>,
}

impl Ending {
    fn new(
        kind: EndingKind,
        attacker: Color,
        wins: Option<bool>,
        squares: impl IntoIterator<Item = Square>,
    ) -> Self {
        let result = wins.map(|wins| if wins { KnownResult::Win(attacker) } else { KnownResult::Draw });
        Self { kind, attacker, result, squares: squares.into_iter().collect() }
    }

    /// The ending in `position`, whose `score` is from White's side. A pattern has exceptions, such as a rook that
    /// is about to be lost, so it counts only if the score agrees.
    pub(super) fn of(position: &Position, score: Score) -> Option<Self> {
        let agrees = |ending: &Self| match ending.result {
            Some(KnownResult::Win(winner)) => rank(score.for_white(winner)) >= WON && is_in_time(position),
            Some(KnownResult::Draw) => rank(score).abs() <= DRAWN,
            None => true,
        };
        let finders = [basic_mates::find, bishops::find, rook_and_pawn::find];
        let mut patterns =
            Color::ALL.into_iter().flat_map(|attacker| finders.map(|find| find(position, attacker)));
        Self::solved(position).or_else(|| patterns.find_map(|ending| ending.filter(agrees)))
    }

    /// The ending in `position`, if its result needs no search to confirm it.
    pub(super) fn solved(position: &Position) -> Option<Self> {
        // Under the house rules a pawn has no choice of piece, which the table counts on.
        let follows_table = position.rules() != Rules::Autochess && is_in_time(position);
        Color::ALL.into_iter().find_map(|attacker| {
            let lone_pawn = follows_table.then(|| king_and_pawn::find(position, attacker)).flatten();
            lone_pawn.or_else(|| {
                bishops::wrong_bishop(position, attacker).filter(|ending| ending.result.is_some())
            })
        })
    }
}

fn is_in_time(position: &Position) -> bool {
    position.halfmove_clock() <= LATEST_HALFMOVE_CLOCK
}

/// How many pawns, knights, bishops, rooks and queens `color` has.
fn army(position: &Position, color: Color) -> [u32; 5] {
    std::array::from_fn(|index| position.board().pieces_of(color, Piece::ALL[index]).count())
}

fn is_bare(position: &Position, color: Color) -> bool {
    army(position, color) == [0; 5]
}

fn pieces(position: &Position, color: Color, piece: Piece) -> Bitboard {
    position.board().pieces_of(color, piece)
}
