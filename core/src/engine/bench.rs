//! A fixed set of searches. Its node count changes with any change to how the engine plays.

use std::time::Duration;

use super::{Control, Query, Searcher, Table};
use crate::chess::{Game, Position, Rules};

/// The depth that the signature is taken at.
pub const DEPTH: u32 = 13;
/// The node count at that depth. Any change to the network or the search moves it, and needs a match
/// to show for it.
pub const SIGNATURE: u64 = 490_910;
const TABLE_MEGABYTES: usize = 16;

/// Openings, middlegames and endings, one of them from Chess960.
pub const POSITIONS: [&str; 12] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9",
    "rn1q1rk1/1p2bppp/p2pbn2/4p3/4P3/1NN1BP2/PPPQ2PP/2KR1B1R b - - 4 10",
    "r1bq1rk1/pppnn1bp/3p4/3Pp1p1/2P1Pp2/2N2P2/PP2BBPP/R2QNRK1 w - - 0 13",
    "2rq1rk1/pb2bppp/1p2pn2/3n4/3P4/P1NQ1N2/1PB2PPP/R1BR2K1 w - - 2 15",
    "bqnr1krb/p3pppp/1p3n2/2pp4/3P4/1P3N2/P1P1PPPP/BQNR1RKB w kq - 2 5",
    "3r2k1/1q3pp1/p3p2p/1p1nP3/3N4/P4QP1/1P3P1P/2R3K1 w - - 1 29",
    "2r3k1/5pp1/p3b2p/1p1p4/3N4/P1P2P2/1P3KPP/4R3 b - - 3 31",
    "8/5pk1/6p1/R6p/P6P/6P1/r4PK1/8 w - - 4 41",
    "8/3k1p2/1p2p1p1/1P1nP2p/5P1P/3K2P1/3B4/8 w - - 6 48",
    "8/pp3k2/2p2p2/3p2pp/3P4/2P1KP1P/PP4P1/8 w - - 0 33",
];

/// The nodes and the time that searching every position to `depth` takes.
pub fn run(depth: u32) -> (u64, Duration) {
    let (mut searcher, table) = (Searcher::new(), Table::new(TABLE_MEGABYTES));
    let positions = POSITIONS.iter().filter_map(|fen| Position::from_fen(fen, Rules::Chess960).ok());
    positions.fold((0, Duration::ZERO), |(nodes, time), position| {
        let mut query = Query::new(&Game::new(position));
        query.limits.depth = Some(depth);
        let report = searcher.search(&query, &table, &Control::new(), &mut |_| {});
        (nodes + report.nodes, time + report.time)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_signature_is_unchanged() {
        assert_eq!(run(DEPTH).0, SIGNATURE);
    }
}
