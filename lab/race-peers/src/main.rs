//! The peers' side of the race: a package of its own, so that it can be built for this processor while
//! Autochess stays the portable build that ships.
//!
//! `race-peers PEER WORK N` reads FENs on standard input, and prints a count and the seconds it took.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{env, io};

use arrayvec::ArrayVec;
use cozy_chess::Board;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position};

/// Each does the work in the quickest way that its library offers.
trait Peer: Sized {
    fn read(fen: &str) -> Option<Self>;
    /// Counts the last ply in bulk.
    fn perft(&self, depth: u32) -> u64;
    fn list(&self) -> u64;
    fn make(&self) -> u64;
}

impl Peer for Board {
    fn read(fen: &str) -> Option<Self> {
        fen.parse().ok()
    }

    fn perft(&self, depth: u32) -> u64 {
        let mut nodes = 0;
        if depth == 1 {
            self.generate_moves(|moves| {
                nodes += moves.len() as u64;
                false
            });
            return nodes;
        }
        self.generate_moves(|moves| {
            for mv in moves {
                let mut next = self.clone();
                next.play_unchecked(mv);
                nodes += next.perft(depth - 1);
            }
            false
        });
        nodes
    }

    fn list(&self) -> u64 {
        let mut list = ArrayVec::<_, 256>::new();
        self.generate_moves(|moves| {
            list.extend(moves);
            false
        });
        black_box(&list).len() as u64
    }

    fn make(&self) -> u64 {
        let mut made = 0;
        self.generate_moves(|moves| {
            for mv in moves {
                let mut next = self.clone();
                next.play_unchecked(mv);
                black_box(&next);
                made += 1;
            }
            false
        });
        made
    }
}

impl Peer for Chess {
    fn read(fen: &str) -> Option<Self> {
        fen.parse::<Fen>().ok()?.into_position(CastlingMode::Standard).ok()
    }

    fn perft(&self, depth: u32) -> u64 {
        shakmaty::perft(self, depth)
    }

    fn list(&self) -> u64 {
        black_box(&self.legal_moves()).len() as u64
    }

    fn make(&self) -> u64 {
        let moves = self.legal_moves();
        for &mv in &moves {
            let mut next = self.clone();
            next.play_unchecked(mv);
            black_box(&next);
        }
        moves.len() as u64
    }
}

/// `number` is perft's depth, or else how many times to go through the positions.
fn run<P: Peer>(work: &str, number: u32) -> Result<(), Box<dyn Error>> {
    let positions: Option<Vec<_>> = io::read_to_string(io::stdin())?.lines().map(P::read).collect();
    let positions = positions.ok_or("a FEN cannot be read")?;
    let repeated = || (0..number).flat_map(|_| black_box(&positions));
    let started = Instant::now();
    let count: u64 = match work {
        "perft" => positions.iter().map(|position| position.perft(number)).sum(),
        "list" => repeated().map(P::list).sum(),
        "make" => repeated().map(P::make).sum(),
        _ => return Err("the work is perft, list or make".into()),
    };
    println!("{count} {}", started.elapsed().as_secs_f64());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [peer, work, number] if peer == "cozy-chess" => run::<Board>(work, number.parse()?),
        [peer, work, number] if peer == "shakmaty" => run::<Chess>(work, number.parse()?),
        _ => Err("usage: race-peers cozy-chess|shakmaty perft|list|make N".into()),
    }
}
