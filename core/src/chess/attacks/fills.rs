//! What whole sets of pieces attack, with no branch: Kogge-Stone fills, four directions to a vector.

use std::arch::x86_64::*;

use crate::chess::{Bitboard, File};

const NOT_A: u64 = !File::A.bitboard().0;
const NOT_H: u64 = !File::H.bitboard().0;
const NOT_AB: u64 = NOT_A & !File::B.bitboard().0;
const NOT_GH: u64 = NOT_H & !File::G.bitboard().0;

/// Every square attacked by `knights`, or by the `diagonal` and `straight` sliders.
#[target_feature(enable = "avx2")]
#[inline]
pub(crate) fn attacked([knights, diagonal, straight]: [Bitboard; 3], occupied: Bitboard) -> Bitboard {
    let vector = bytemuck::cast::<[u64; 4], __m256i>;
    let (and, or) = (|a, b| _mm256_and_si256(a, b), |a, b| _mm256_or_si256(a, b));
    let shift = |up: bool, set, by| if up { _mm256_sllv_epi64(set, by) } else { _mm256_srlv_epi64(set, by) };
    let mut attacked = _mm256_setzero_si256();
    // Up the board, then down. A step that wraps round the edge lands outside its lane's mask.
    for (up, slide_masks, jump_masks) in [
        (true, [NOT_A, !0, NOT_H, NOT_A], [NOT_GH, NOT_AB, NOT_H, NOT_A]),
        (false, [NOT_H, !0, NOT_A, NOT_H], [NOT_AB, NOT_GH, NOT_A, NOT_H]),
    ] {
        let steps = |count: u64| vector([1, 8, 7, 9].map(|step| step * count));
        let mut reached = vector([straight.0, straight.0, diagonal.0, diagonal.0]);
        let mut open = and(vector([!occupied.0; 4]), vector(slide_masks));
        for count in [1, 2, 4] {
            reached = or(reached, and(open, shift(up, reached, steps(count))));
            open = and(open, shift(up, open, steps(count)));
        }
        let slides = and(shift(up, reached, steps(1)), vector(slide_masks));
        let jumps = and(shift(up, vector([knights.0; 4]), vector([6, 10, 15, 17])), vector(jump_masks));
        attacked = or(attacked, or(slides, jumps));
    }
    Bitboard(bytemuck::cast::<_, [u64; 4]>(attacked).into_iter().fold(0, |all, lane| all | lane))
}
