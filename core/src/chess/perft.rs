//! Counting the move paths from a position: the standard test of a generator.

use super::cpu::{Cpu, dispatch};
use super::movegen::{self, Constraints, Count, Wanted, side, successors};
use super::{Color, Position};

/// How many sequences of `depth` legal moves start from `position`. One thread, no hashing.
///
/// ```
/// use autochess::chess::{Position, perft};
///
/// assert_eq!(perft(&Position::initial(), 4), 197_281);
/// ```
pub fn perft(position: &Position, depth: u32) -> u64 {
    dispatch!(cpu => perft_on(cpu, position, depth))
}

fn perft_on(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    match (depth, position.turn()) {
        (0, _) => 1,
        (1, us) => count_moves(us, cpu, position),
        (_, Color::White) => paths::<true>(cpu, position, depth),
        (_, Color::Black) => paths::<false>(cpu, position, depth),
    }
}

/// `depth` is at least 2.
#[inline(always)]
fn paths<const WHITE: bool>(cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
    match depth {
        // With no call between making a move and counting the replies, the position stays in registers.
        2 => sum_over_successors::<WHITE>(
            cpu,
            position,
            #[inline(always)]
            move |next| count_moves(side(!WHITE), cpu, next),
        ),
        _ => sum_over_successors::<WHITE>(cpu, position, move |next| {
            if WHITE { paths::<false>(cpu, next, depth - 1) } else { paths::<true>(cpu, next, depth - 1) }
        }),
    }
}

#[inline(always)]
fn count_moves(us: Color, cpu: impl Cpu, position: &Position) -> u64 {
    let mut count = Count(0);
    movegen::generate_for(us, cpu, position, &Constraints::on(us, position), Wanted::ALL, &mut count);
    count.0.into()
}

#[inline(always)]
fn sum_over_successors<const WHITE: bool>(
    cpu: impl Cpu,
    position: &Position,
    term: impl Fn(&Position) -> u64,
) -> u64 {
    cpu.run(
        #[inline(always)]
        move || {
            let mut total = 0;
            successors::<WHITE>(
                cpu,
                position,
                #[inline(always)]
                |_, next| total += term(next),
            );
            total
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;
    use crate::chess::cpu::Portable;

    fn assert_known_counts(cpu: impl Cpu) {
        for (fen, depth, paths) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5, 4_865_609),
            ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4, 4_085_603),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674_624),
            ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
            ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 4, 326_672),
        ] {
            let position = Position::from_fen(fen, Rules::Chess960).unwrap();
            assert_eq!(perft_on(cpu, &position, depth), paths, "{fen}");
        }
    }

    #[test]
    fn every_processor_gets_the_known_counts() {
        assert_known_counts(Portable);
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = crate::chess::cpu::Avx2::detect() {
            assert_known_counts(cpu);
            assert_known_counts(cpu.with_pext());
        }
    }
}
