//! Times `autochess perft` against cozy-chess, turn and turn about, and prints each one's best run.
//!
//! This is a package of its own so that the peer can be built for this processor while the
//! `autochess` binary, named by the one argument, stays the portable one that ships.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use cozy_chess::Board;

const ROUNDS: usize = 3;
const COURSES: [(&str, &str, u32); 3] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("rook ending", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
];

/// Counts the last ply in bulk, as ours does.
fn peer_perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes += moves.len() as u64;
        } else {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                nodes += peer_perft(&next, depth - 1);
            }
        }
        false
    });
    nodes
}

fn our_perft(program: &str, fen: &str, depth: u32) -> Result<u64, Box<dyn Error>> {
    let output =
        Command::new(program).args(["perft", "--fen", fen, "--depth", &depth.to_string()]).output()?;
    Ok(String::from_utf8(output.stdout)?.lines().last().unwrap_or_default().parse()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let program = std::env::args().nth(1).ok_or("usage: perft-race PATH_TO_AUTOCHESS")?;
    for (name, fen, depth) in COURSES {
        let board: Board = fen.parse().map_err(|_| "the peer cannot read the FEN")?;
        let (mut ours, mut theirs) = (0f64, 0f64);
        for _ in 0..ROUNDS {
            let started = Instant::now();
            let nodes = our_perft(&program, fen, depth)?;
            ours = ours.max(nodes as f64 / started.elapsed().as_secs_f64() / 1e6);
            let started = Instant::now();
            if peer_perft(&board, depth) != nodes {
                return Err(format!("the counts differ for {name}").into());
            }
            theirs = theirs.max(nodes as f64 / started.elapsed().as_secs_f64() / 1e6);
        }
        println!(
            "{name}, depth {depth}: {ours:.0} against {theirs:.0} million nodes a second, {:.2}x",
            ours / theirs
        );
    }
    Ok(())
}
