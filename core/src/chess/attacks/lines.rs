//! Slider attacks for any processor, one line at a time ("kindergarten" bitboards).
//!
//! A multiplication gathers a line's six inner squares into an index. The tables take 9 kB, so
//! they stay in the first-level cache while a search streams network weights through it.

use super::{Step, slide, table};
use crate::chess::{Bitboard, File, Square};

const A_FILE: u64 = File::A.bitboard().0;
/// Moves the b- to g-file squares of a line that has one square a file into the top six bits.
const GATHER_FILES: u64 = File::B.bitboard().0;
/// Moves a2 to a7 into the top six bits.
const GATHER_RANKS: u64 = 0x0004_0810_2040_8000;

static RISING: [Bitboard; 64] = table(&[(1, 1), (-1, -1)], Bitboard::EMPTY);
static FALLING: [Bitboard; 64] = table(&[(1, -1), (-1, 1)], Bitboard::EMPTY);

/// By the slider's file and the gathered line: the files that it reaches.
static FILES_REACHED: [[u64; 64]; 8] = line_table((1, 0), GATHER_FILES, A_FILE);
/// By the slider's rank and the gathered a-file: what it reaches of the a-file.
static RANKS_REACHED: [[u64; 64]; 8] = line_table((0, 1), GATHER_RANKS, 1);

/// Attacks along the line that leaves a1 by `step`, each multiplied by `spread`.
const fn line_table(step: Step, gather: u64, spread: u64) -> [[u64; 64]; 8] {
    let stride = (step.0 + 8 * step.1) as usize;
    let inner = slide(0, &[step], 0) ^ 1 << (7 * stride);
    let (mut table, mut place) = ([[0; 64]; 8], 0);
    while place < 8 {
        let mut occupied = 0u64;
        loop {
            let reached = slide(place * stride, &[step, (-step.0, -step.1)], occupied);
            table[place][index(occupied, gather)] = reached * spread;
            occupied = occupied.wrapping_sub(inner) & inner;
            if occupied == 0 {
                break;
            }
        }
        place += 1;
    }
    table
}

#[inline(always)]
const fn index(line: u64, gather: u64) -> usize {
    (line.wrapping_mul(gather) >> 58) as usize
}

#[inline(always)]
fn across_files(square: Square, line: Bitboard, occupied: Bitboard) -> Bitboard {
    Bitboard(FILES_REACHED[square.index() % 8][index((occupied & line).0, GATHER_FILES)]) & line
}

#[inline(always)]
pub(crate) fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    across_files(square, RISING[square.index()], occupied)
        | across_files(square, FALLING[square.index()], occupied)
}

#[inline(always)]
pub(crate) fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let (file, rank) = (square.index() % 8, square.index() / 8);
    let along_rank = FILES_REACHED[file][(occupied.0 >> (8 * rank + 1)) as usize & 63] & 0xff << (8 * rank);
    let along_file = RANKS_REACHED[rank][index(occupied.0 >> file & A_FILE, GATHER_RANKS)] << file;
    Bitboard(along_rank | along_file)
}
