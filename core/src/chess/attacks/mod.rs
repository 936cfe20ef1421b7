//! The squares that each piece attacks. Sliders are looked up through a `Cpu`.

#[cfg(target_arch = "x86_64")]
pub(super) mod fills;
pub(super) mod lines;
#[cfg(target_arch = "x86_64")]
pub(super) mod pext;

use super::{Bitboard, Color, File, Square};

/// Files right and ranks up.
type Step = (i32, i32);

const STRAIGHT: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: [Step; 4] = [(1, 1), (-1, -1), (1, -1), (-1, 1)];
const AROUND: [Step; 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
const JUMPS: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// The squares reached by repeating each step, up to and including the first occupied one.
/// This is the slow definition that every table is built from.
const fn slide(square: usize, steps: &[Step], occupied: u64) -> u64 {
    let (mut reached, mut i) = (0, 0);
    while i < steps.len() {
        let (mut file, mut rank) = (square as i32 % 8, square as i32 / 8);
        loop {
            (file, rank) = (file + steps[i].0, rank + steps[i].1);
            if (file | rank) & !7 != 0 {
                break;
            }
            let bit = 1 << (rank * 8 + file);
            reached |= bit;
            if occupied & bit != 0 {
                break;
            }
        }
        i += 1;
    }
    reached
}

const fn table(steps: &[Step], occupied: Bitboard) -> [Bitboard; 64] {
    let (mut table, mut square) = ([Bitboard::EMPTY; 64], 0);
    while square < 64 {
        table[square] = Bitboard(slide(square, steps, occupied.0));
        square += 1;
    }
    table
}

static PAWN: [[Bitboard; 64]; 2] =
    [table(&[(-1, 1), (1, 1)], Bitboard::FULL), table(&[(-1, -1), (1, -1)], Bitboard::FULL)];
static KNIGHT: [Bitboard; 64] = table(&JUMPS, Bitboard::FULL);
static KING: [Bitboard; 64] = table(&AROUND, Bitboard::FULL);
static BISHOP_RAYS: [Bitboard; 64] = table(&DIAGONAL, Bitboard::EMPTY);
static ROOK_RAYS: [Bitboard; 64] = table(&STRAIGHT, Bitboard::EMPTY);

static BETWEEN: [[Bitboard; 64]; 64] = {
    let (mut table, mut i) = ([[Bitboard::EMPTY; 64]; 64], 0);
    while i < 64 * 8 {
        let (from, step) = (i / 8, AROUND[i % 8]);
        let mut ray = slide(from, &[step], 0);
        while ray != 0 {
            let to = ray.trailing_zeros() as usize;
            table[from][to] = Bitboard(slide(from, &[step], 1 << to) ^ 1 << to);
            ray &= ray - 1;
        }
        i += 1;
    }
    table
};

#[inline(always)]
pub fn pawn(color: Color, square: Square) -> Bitboard {
    PAWN[color.index()][square.index()]
}

/// What a set of pawns attacks towards the a-file.
#[inline(always)]
pub fn pawns_west(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns & !File::A.bitboard()).shift(color.forward() - 1)
}

/// What a set of pawns attacks towards the h-file.
#[inline(always)]
pub fn pawns_east(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns & !File::H.bitboard()).shift(color.forward() + 1)
}

#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    pawns_west(color, pawns) | pawns_east(color, pawns)
}

#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    KNIGHT[square.index()]
}

/// What a set of knights attacks.
#[inline(always)]
pub(crate) fn knights(knights: Bitboard) -> Bitboard {
    let [a, b, g, h] = [File::A.bitboard(), File::B.bitboard(), File::G.bitboard(), File::H.bitboard()];
    let one_file = (knights & !a).shift(-1) | (knights & !h).shift(1);
    let two_files = (knights & !(a | b)).shift(-2) | (knights & !(g | h)).shift(2);
    one_file.shift(16) | one_file.shift(-16) | two_files.shift(8) | two_files.shift(-8)
}

#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    KING[square.index()]
}

/// What a set of kings attacks.
#[inline(always)]
pub fn kings(kings: Bitboard) -> Bitboard {
    let beside = (kings & !File::H.bitboard()).shift(1) | (kings & !File::A.bitboard()).shift(-1);
    beside | (kings | beside).shift(8) | (kings | beside).shift(-8)
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn bishop_rays(square: Square) -> Bitboard {
    BISHOP_RAYS[square.index()]
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn rook_rays(square: Square) -> Bitboard {
    ROOK_RAYS[square.index()]
}

/// The squares strictly between two on one line; none if they share no line.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    BETWEEN[from.index()][to.index()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::cpu::{Cpu, Portable};

    fn assert_sliders_match_the_definition(cpu: impl Cpu) {
        let mut random = fastrand::Rng::with_seed(1);
        for square in Bitboard::FULL {
            for _ in 0..2000 {
                let occupied = Bitboard(random.u64(..) & random.u64(..));
                assert_eq!(cpu.rook(square, occupied).0, slide(square.index(), &STRAIGHT, occupied.0));
                assert_eq!(cpu.bishop(square, occupied).0, slide(square.index(), &DIAGONAL, occupied.0));
            }
            for _ in 0..200 {
                let occupied = Bitboard(random.u64(..) & random.u64(..));
                let pieces = [(); 3].map(|()| Bitboard(occupied.0 & random.u64(..) & random.u64(..)));
                assert_eq!(cpu.attacked(pieces, occupied), Portable.attacked(pieces, occupied));
            }
        }
    }

    #[test]
    fn every_slider_lookup_matches_the_definition() {
        assert_sliders_match_the_definition(Portable);
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = crate::chess::cpu::Avx2::detect() {
            assert_sliders_match_the_definition(cpu.with_pext());
        }
    }

    #[test]
    fn attacks_of_sets_match_those_of_single_pieces() {
        for square in Bitboard::FULL {
            assert_eq!(knights(square.bitboard()), knight(square));
            assert_eq!(kings(square.bitboard()), king(square));
            for color in Color::ALL {
                assert_eq!(pawns(color, square.bitboard()), pawn(color, square));
            }
        }
    }
}
