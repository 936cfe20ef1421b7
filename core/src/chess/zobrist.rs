//! The random numbers that position keys are made of.

use super::{ColoredPiece, Position, Rules, Square};

/// Scrambles a number, one to one (the SplitMix64 finaliser).
#[doc(hidden)]
#[inline(always)]
pub const fn scramble(mut x: u64) -> u64 {
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

pub(crate) const BLACK_TO_MOVE: u64 = scramble(u64::MAX);

static PIECES: [[u64; 64]; 12] = {
    let (mut keys, mut i) = ([[0; 64]; 12], 0);
    while i < 12 * 64 {
        keys[i / 64][i % 64] = scramble((i as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        i += 1;
    }
    keys
};

#[inline(always)]
pub(crate) fn piece(colored: ColoredPiece, square: Square) -> u64 {
    PIECES[colored.index()][square.index()]
}

/// The key of everything but the pieces. Chess960 shares standard chess's keys, as it shares its moves.
#[inline(always)]
pub(crate) fn state(position: &Position) -> u64 {
    // Castling rooks stand on the outer ranks, which leaves the inner bits free for the rest.
    let en_passant = position.en_passant.map_or(0, |square| square.index() as u64);
    let house_rules = u64::from(position.rules == Rules::Autochess);
    scramble(position.castling_rooks.0 | en_passant << 8 | house_rules << 16)
        ^ (position.turn as u64 * BLACK_TO_MOVE)
}
