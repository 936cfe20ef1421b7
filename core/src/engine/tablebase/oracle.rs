//! Holds the probing code to pyrrhic-rs, an independent implementation that builds only for some platforms.

#[path = "../../../../tests/common/public_sets.rs"]
mod public_sets;

use pyrrhic_rs::{DtzProbeValue, EngineAdapter, TableBases, WdlProbeResult};

use super::Tablebase;
use crate::chess::cpu::{Cpu, Portable};
use crate::chess::{Bitboard, Board, Color, ColoredPiece, Piece, Position, Rules, Setup, Square, attacks};

/// A random position of the ending with this name. With an en-passant capture, if it can have one.
fn scatter(name: &str, random: &mut fastrand::Rng) -> Option<Position> {
    let (mut board, mut color) = (Board::default(), Color::ALL[random.usize(..2)]);
    // The diagonal has index rules of its own, so some positions keep to it.
    let step = if random.u8(..4) == 0 { 9 } else { 1 };
    for letter in name.chars() {
        match Piece::from_letter(letter) {
            Some(piece) => {
                board.put(Square::from_bits(random.u32(..=63 / step) * step), ColoredPiece::new(color, piece))
            }
            None => color = !color,
        }
    }
    let (position, _) = Setup::new(board, Color::ALL[random.usize(..2)]).validate(Rules::Standard).ok()?;
    let en_passant = position
        .legal_moves()
        .into_iter()
        .map(|mv| position.after(mv))
        .find(|next| next.en_passant().is_some());
    Some(en_passant.unwrap_or(position))
        .filter(|position| position.board().occupied().count() as usize + 1 == name.len())
}

#[test]
#[ignore = "needs the Syzygy tables"]
fn every_table_gives_the_oracles_results_and_distances() {
    let folder = public_sets::data("syzygy");
    let (ours, oracle) =
        (Tablebase::open(&folder).unwrap(), TableBases::<Attacks>::new(folder.to_str().unwrap()).unwrap());
    let signed = |result: WdlProbeResult| result as i32 - WdlProbeResult::Draw as i32;
    let distance = |value: &DtzProbeValue| match value {
        DtzProbeValue::DtzResult(result) => Some(i32::from(result.dtz) * signed(result.wdl).signum()),
        _ => None,
    };
    let count = std::env::var("AUTOCHESS_ORACLE_POSITIONS").map_or(60, |count| count.parse().unwrap());
    assert_eq!(ours.distances.len(), 35);
    for name in ours.distances.keys().map(|ending| ending.name()) {
        let mut random = fastrand::Rng::with_seed(1);
        for position in std::iter::repeat_with(|| scatter(&name, &mut random)).flatten().take(count) {
            let (board, fen) = (position.board(), position.fen());
            let [white, black] = Color::ALL.map(|color| board.side(color).0);
            let [p, n, b, r, q, k] = Piece::ALL.map(|piece| board.pieces(piece).0);
            let passed = position.en_passant().map_or(0, |square| square.index() as u32);
            let turn = position.turn() == Color::White;
            let result = oracle.probe_wdl(white, black, k, q, r, b, n, p, passed, turn).unwrap();
            assert_eq!(ours.result(&position), Some(signed(result)), "{fen}");
            if position.has_legal_move() {
                let expected = oracle.probe_root(white, black, k, q, r, b, n, p, 0, passed, turn).unwrap();
                let found = ours.distances(&position).expect(&fen);
                assert_eq!(Some(found.position), distance(&expected.root), "{fen}");
                let mut found: Vec<_> = found.moves.iter().map(|&(_, distance)| distance).collect();
                let mut expected: Vec<_> =
                    expected.moves[..expected.num_moves].iter().filter_map(distance).collect();
                found.sort_unstable();
                expected.sort_unstable();
                assert_eq!(found, expected, "{fen}");
            }
        }
    }
}

/// Lends the library our attack tables.
#[derive(Clone)]
struct Attacks;

fn square(index: u64) -> Square {
    Square::from_bits(index as u32)
}

impl EngineAdapter for Attacks {
    fn pawn_attacks(color: pyrrhic_rs::Color, from: u64) -> u64 {
        let color = if color == pyrrhic_rs::Color::White { Color::White } else { Color::Black };
        attacks::pawn(color, square(from)).0
    }

    fn knight_attacks(from: u64) -> u64 {
        attacks::knight(square(from)).0
    }

    fn bishop_attacks(from: u64, occupied: u64) -> u64 {
        Portable.bishop(square(from), Bitboard(occupied)).0
    }

    fn rook_attacks(from: u64, occupied: u64) -> u64 {
        Portable.rook(square(from), Bitboard(occupied)).0
    }

    fn queen_attacks(from: u64, occupied: u64) -> u64 {
        Self::bishop_attacks(from, occupied) | Self::rook_attacks(from, occupied)
    }

    fn king_attacks(from: u64) -> u64 {
        attacks::king(square(from)).0
    }
}
