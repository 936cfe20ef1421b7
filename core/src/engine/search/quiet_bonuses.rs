//! What the board says for and against each quiet move, before any search of it.

use super::params;
use super::threats::Threats;
use crate::chess::cpu::Cpu;
use crate::chess::{Bitboard, Board, Color, Move, Piece, Position, attacks};

/// The squares that matter to the quiet moves of one kind of piece.
#[derive(Clone, Copy, Default)]
struct Squares {
    /// Where it stands attacked by a cheaper piece, or attacked and undefended.
    endangered: Bitboard,
    /// Where it would stand so.
    losing: Bitboard,
    checking: Bitboard,
    /// The safe ones from which it would attack a dearer or undefended piece, or defend a hanging one.
    useful: Bitboard,
}

/// By piece.
pub(super) struct QuietBonuses([Squares; 6]);

impl QuietBonuses {
    #[inline(always)]
    pub(super) fn of(cpu: impl Cpu, position: &Position, threats: &Threats) -> Self {
        let (board, us) = (position.board(), position.turn());
        let [once, twice] = defended(cpu, position);
        let hanging = board.side(us) & threats.all & !once;
        let useful = useful(cpu, board, us, hanging, threats);
        let mut bonuses = Self([Squares::default(); 6]);
        for (piece, squares) in bonuses.0.iter_mut().enumerate() {
            // Any piece but a pawn is itself one of those that cover the square that it goes to.
            let supported = if piece == Piece::Pawn.index() { once } else { twice };
            let losing = threats.by_cheaper[piece] | (threats.all & !supported);
            *squares = Squares {
                endangered: threats.by_cheaper[piece] | hanging,
                losing,
                checking: threats.checking[piece],
                useful: useful[piece] & !losing,
            };
        }
        bonuses
    }

    /// The move's bonus, on the scale of history.
    #[inline(always)]
    pub(super) fn score(&self, piece: Piece, mv: Move) -> i32 {
        let squares = &self.0[piece.index()];
        let minor = params::minor_stake();
        let stake = [params::pawn_stake(), minor, minor, params::rook_stake(), params::queen_stake(), 0];
        let escape =
            if piece == Piece::Pawn { params::pawn_escape_ordering() } else { params::escape_ordering() };
        i32::from(squares.endangered.contains(mv.from())) * escape
            - i32::from(squares.losing.contains(mv.to())) * stake[piece.index()]
            + i32::from(squares.checking.contains(mv.to())) * params::check_ordering()
            + i32::from(squares.useful.contains(mv.to())) * params::useful_ordering()
    }
}

/// The squares that the mover covers at least once, and at least twice. Sliders see through their own kind.
#[inline(always)]
fn defended(cpu: impl Cpu, position: &Position) -> [Bitboard; 2] {
    let (board, us) = (position.board(), position.turn());
    let (ours, occupied) = (board.side(us), board.occupied());
    let (mut once, mut twice) = (attacks::pawns(us, board.pieces_of(us, Piece::Pawn)), Bitboard::EMPTY);
    let mut cover = |squares: Bitboard| {
        twice |= once & squares;
        once |= squares;
    };
    cover(attacks::king(position.king(us)));
    for square in board.pieces_of(us, Piece::Knight) {
        cover(attacks::knight(square));
    }
    let (diagonal, straight) = (ours & board.diagonal_sliders(), ours & board.straight_sliders());
    for square in diagonal {
        cover(cpu.bishop(square, occupied ^ diagonal));
    }
    for square in straight {
        cover(cpu.rook(square, occupied ^ straight));
    }
    [once, twice]
}

/// By piece: the squares from which it attacks a dearer or undefended piece, or defends one of `hanging`.
#[inline(always)]
fn useful(cpu: impl Cpu, board: &Board, us: Color, hanging: Bitboard, threats: &Threats) -> [Bitboard; 6] {
    let (theirs, occupied, none) =
        (board.side(!us) & !board.pieces(Piece::King), board.occupied(), Bitboard::EMPTY);
    let loose = (theirs & !threats.all) | hanging;
    let diagonal = cpu.attacked([none, loose, none], occupied);
    let straight = cpu.attacked([none, none, loose], occupied);
    [
        attacks::pawns(!us, loose | (theirs & !board.pieces(Piece::Pawn))),
        attacks::knights(loose | (theirs & board.straight_sliders())),
        diagonal | cpu.attacked([none, theirs & board.pieces(Piece::Rook), none], occupied),
        straight | cpu.attacked([none, none, theirs & board.pieces(Piece::Queen)], occupied),
        diagonal | straight,
        attacks::kings(loose),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;
    use crate::chess::cpu::Portable;

    #[test]
    fn each_bonus_is_seen() {
        for (fen, san, expected) in [
            ("7k/8/8/8/8/8/8/1N2K3 w - - 0 1", "Nc3", 0),
            ("7k/8/8/8/8/8/8/R3K3 w - - 0 1", "Ra8", params::check_ordering()),
            // Attacked by a pawn; attacked and undefended; attacked and defended.
            ("7k/8/8/8/3p4/8/1P6/1N2K3 w - - 0 1", "Nc3", -params::minor_stake()),
            ("2r3k1/8/8/8/8/8/8/1N2K3 w - - 0 1", "Nc3", -params::minor_stake()),
            ("2r3k1/8/8/8/8/8/1P6/1N2K3 w - - 0 1", "Nc3", 0),
            // A rook behind another supports it.
            ("6k1/5b2/8/8/8/8/3R4/3RK3 w - - 0 1", "Rd5", -params::rook_stake()),
            ("6k1/6p1/7r/8/8/8/3R4/3RK3 w - - 0 1", "Rd6", 0),
            ("6k1/6p1/7r/8/8/8/3R4/4K3 w - - 0 1", "Rd6", -params::rook_stake()),
            ("7k/8/8/4p3/3p4/2N5/1P6/4K3 w - - 0 1", "Nb1", params::escape_ordering()),
            // Attacks a dearer piece; attacks an undefended one; defends one that hangs.
            ("7k/8/2p5/3r4/8/8/8/1N2K3 w - - 0 1", "Nc3", params::useful_ordering()),
            ("7k/8/8/3p4/8/8/8/1N2K3 w - - 0 1", "Nc3", params::useful_ordering()),
            ("3r2k1/8/8/3P4/8/8/8/1N2K3 w - - 0 1", "Nc3", params::useful_ordering()),
        ] {
            let position = Position::from_fen(fen, Rules::Standard).unwrap();
            let mv = position.parse_move(san).unwrap();
            let bonuses = QuietBonuses::of(Portable, &position, &Threats::of(Portable, &position));
            assert_eq!(bonuses.score(position.board().piece_on(mv.from()), mv), expected, "{fen} {san}");
        }
    }
}
