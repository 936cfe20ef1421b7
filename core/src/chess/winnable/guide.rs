//! How far a position looks from a mate. This only orders the search, and no verdict rests on it.

use super::material::END_RANKS;
use super::sets::{ahead, around};
use super::style::{Style, Target};
use crate::chess::cpu::{Cpu, Portable};
use crate::chess::{Bitboard, Board, Color, Piece, Position, Rank, Square, attacks};

const EDGE: Bitboard = Bitboard(0xff81_8181_8181_81ff);
const CORNERS: Bitboard = Bitboard(0x8100_0000_0000_0081);

/// The steps counted for a piece that does not exist.
const FAR: u32 = 7;
/// The steps counted for a promotion that is nowhere in sight.
const NO_PROMOTION: u32 = 12;

pub(super) struct Guide<'a> {
    style: &'a Style,
    winner: Color,
    /// The losing king's steps from each square to where the mate is to be.
    walks: [u8; 64],
}

impl<'a> Guide<'a> {
    /// `nets` are the squares that the losing king might be mated on.
    pub(super) fn new(board: &Board, winner: Color, nets: Bitboard, style: &'a Style, seed: u64) -> Self {
        let targets = match style.target {
            Target::Edge => {
                let minor_pieces_only = (board.side(winner) & heavy_or_pawn(board)).is_empty();
                let best = if minor_pieces_only { nets & CORNERS } else { nets & EDGE };
                if best.any() { best } else { nets }
            }
            Target::Drawn => {
                let mut random = fastrand::Rng::with_seed(seed);
                let odds =
                    |square| 1 + u32::from(EDGE.contains(square)) + u32::from(CORNERS.contains(square));
                let drawn = nets.into_iter().max_by_key(|&square| random.u32(..100) * odds(square));
                drawn.into_iter().collect()
            }
        };
        Self { style, winner, walks: walks(board, winner, targets) }
    }

    pub(super) fn estimate(&self, position: &Position) -> u32 {
        let (board, style, winner) = (position.board(), self.style, self.winner);
        let king = position.king(!winner);
        let pawns = board.pieces(Piece::Pawn);
        let pieces = board.occupied() & !pawns & !board.pieces(Piece::King);
        let mut estimate = style.flight * flights(position, winner).count()
            + style.walk * u32::from(self.walks[king.index()])
            + style.approach * distance(king, position.king(winner))
            + style.attacker * nearest(pieces & board.side(winner), king).unwrap_or(FAR)
            + style.defender * (pieces & board.side(!winner)).count()
            + style.pawn * pawns.count();
        if style.tempo > 0 {
            estimate += style.tempo * pawn_moves_spent(board);
        }
        if (board.side(winner) & board.straight_sliders()).is_empty() {
            let promotion = promotion_steps(board, winner);
            let blocker = if promotion < FAR { FAR } else { blocker_steps(board, winner, king) };
            estimate += style.promotion * (promotion + 2) + style.blocker * blocker;
        }
        estimate
    }
}

fn heavy_or_pawn(board: &Board) -> Bitboard {
    board.straight_sliders() | (board.pieces(Piece::Pawn) & !END_RANKS)
}

/// The losing king's steps to `targets`, going round locked pawns where there is a way.
fn walks(board: &Board, winner: Color, targets: Bitboard) -> [u8; 64] {
    let locked = |color: Color| {
        board.pieces_of(color, Piece::Pawn) & board.pieces(Piece::Pawn).shift(-color.forward())
    };
    let walls = locked(!winner) | attacks::pawns(winner, locked(winner));
    let (mut walks, mut seen) = ([0; 64], targets);
    for steps in 1.. {
        let next = around(seen) & !seen;
        let next = if (next & !walls).any() { next & !walls } else { next };
        if next.is_empty() {
            break;
        }
        next.into_iter().for_each(|square| walks[square.index()] = steps);
        seen |= next;
    }
    walks
}

fn flights(position: &Position, winner: Color) -> Bitboard {
    let (board, king) = (position.board(), position.king(!winner));
    let occupied = board.occupied() ^ king.bitboard();
    let mut flights = attacks::king(king)
        & !board.side(!winner)
        & !attacks::king(position.king(winner))
        & !attacks::pawns(winner, board.pieces_of(winner, Piece::Pawn))
        & !attacks::knights(board.pieces_of(winner, Piece::Knight));
    for from in board.side(winner) & board.diagonal_sliders() {
        flights &= !Portable.bishop(from, occupied);
    }
    for from in board.side(winner) & board.straight_sliders() {
        flights &= !Portable.rook(from, occupied);
    }
    flights
}

/// How far `color`'s best pawn is from promoting, a pawn in its way counting as three steps.
fn promotion_steps(board: &Board, color: Color) -> u32 {
    let steps = |pawn: Square| {
        let path = ahead(color, pawn.bitboard());
        let ranks = (Rank::Eighth.index() - pawn.rank().relative_to(color).index()) as u32;
        ranks + 3 * (path & board.pieces(Piece::Pawn)).count() + u32::from((path & board.occupied()).any())
    };
    (board.pieces_of(color, Piece::Pawn) & !END_RANKS).into_iter().map(steps).fold(NO_PROMOTION, u32::min)
}

/// How far the loser is from having a piece beside its king that could not stop a minor piece's mate.
fn blocker_steps(board: &Board, winner: Color, king: Square) -> u32 {
    let (knights, bishops) = (board.pieces(Piece::Knight), board.pieces(Piece::Bishop));
    let harmless = if (board.side(winner) & (knights | board.pieces(Piece::Pawn))).any() {
        knights | bishops | board.pieces(Piece::Rook)
    } else if (board.side(winner) & bishops & Bitboard::DARK).any() {
        knights | (bishops & !Bitboard::DARK)
    } else {
        knights | (bishops & Bitboard::DARK)
    };
    nearest(harmless & board.side(!winner), king).unwrap_or_else(|| FAR + promotion_steps(board, !winner))
}

fn pawn_moves_spent(board: &Board) -> u32 {
    let spent = |color| {
        let ranks =
            board.pieces_of(color, Piece::Pawn).into_iter().map(|pawn| pawn.rank().relative_to(color));
        ranks.map(|rank| rank.index() as u32 - 1).sum::<u32>()
    };
    Color::ALL.into_iter().map(spent).sum()
}

fn nearest(pieces: Bitboard, to: Square) -> Option<u32> {
    pieces.into_iter().map(|square| distance(square, to)).min()
}

fn distance(a: Square, b: Square) -> u32 {
    a.file().index().abs_diff(b.file().index()).max(a.rank().index().abs_diff(b.rank().index())) as u32
}
