//! Move generation, against cozy-chess and shakmaty.

use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use autochess::chess::{Position, Rules, perft};

use crate::builds;
use crate::ratios::Rounds;

const COURSES: [(&str, &str, u32); 6] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("Najdorf", "rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R w KQkq - 0 6", 5),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("quiet middlegame", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
    ("rook ending", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("knights and promotions", "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1", 6),
];

#[derive(Clone, Copy)]
enum Work {
    Perft { depth: u32 },
    List { times: u32 },
    Make { times: u32 },
}

pub(crate) fn race(positions: &[Position], rounds: u32) -> Result<()> {
    let (pext, magic) = (builds::peers(true)?, builds::peers(false)?);
    let peers = [(&*pext, "cozy-chess"), (&*magic, "cozy-chess"), (&*magic, "shakmaty")];
    println!(
        "| Work | Million moves a second | To cozy-chess with `pext` | To cozy-chess without | To shakmaty |"
    );
    println!("| --- | --- | --- | --- | --- |");
    let mut perfts: [Vec<Rounds>; 4] = Default::default();
    for (name, fen, depth) in COURSES {
        let speeds =
            speeds(&peers, Work::Perft { depth }, &[Position::from_fen(fen, Rules::Standard)?], rounds)?;
        print_row(&format!("Perft, {name}, depth {depth}"), &speeds);
        perfts.iter_mut().zip(speeds).for_each(|(all, speed)| all.push(speed));
    }
    print_row("Perft, geometric mean", &perfts.map(|all| Rounds::geometric_mean(&all)));
    print_row("Listing every move", &speeds(&peers, Work::List { times: 400 }, positions, rounds)?);
    print_row("Making each", &speeds(&peers, Work::Make { times: 100 }, positions, rounds)?);
    println!();
    Ok(())
}

/// Moves a second: ours, then each peer's.
fn speeds(
    peers: &[(&Path, &str); 3],
    work: Work,
    positions: &[Position],
    rounds: u32,
) -> Result<[Rounds; 4]> {
    let mut speeds: [Rounds; 4] = Default::default();
    for _ in 0..rounds {
        let started = Instant::now();
        let count = ours(work, positions);
        speeds[0].0.push(count as f64 / started.elapsed().as_secs_f64());
        for (&(program, peer), speed) in peers.iter().zip(&mut speeds[1..]) {
            let (their_count, seconds) = theirs(program, peer, work, positions)?;
            ensure!(their_count == count, "{peer} counts {their_count}, and Autochess {count}");
            speed.0.push(count as f64 / seconds);
        }
    }
    Ok(speeds)
}

fn ours(work: Work, positions: &[Position]) -> u64 {
    let repeated = |times| (0..times).flat_map(|_| black_box(positions));
    let make = |position: &Position| {
        let mut made = 0;
        position.for_each_successor(|_, next| {
            black_box(next);
            made += 1;
        });
        made
    };
    match work {
        Work::Perft { depth } => positions.iter().map(|position| perft(position, depth)).sum(),
        Work::List { times } => {
            repeated(times).map(|position| black_box(&position.legal_moves()).len() as u64).sum()
        }
        Work::Make { times } => repeated(times).map(make).sum(),
    }
}

fn theirs(program: &Path, peer: &str, work: Work, positions: &[Position]) -> Result<(u64, f64)> {
    let (name, number) = match work {
        Work::Perft { depth } => ("perft", depth),
        Work::List { times } => ("list", times),
        Work::Make { times } => ("make", times),
    };
    let mut command = Command::new(program);
    let mut child = command
        .args([peer, name, &number.to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let fens: String = positions.iter().map(|position| position.fen() + "\n").collect();
    child.stdin.take().context("no pipe")?.write_all(fens.as_bytes())?;
    let output = String::from_utf8(child.wait_with_output()?.stdout)?;
    let (count, seconds) = output.trim().split_once(' ').with_context(|| format!("{peer} failed"))?;
    Ok((count.parse()?, seconds.parse()?))
}

fn print_row(name: &str, [ours, peers @ ..]: &[Rounds; 4]) {
    let [pext, magic, shakmaty] = peers.each_ref().map(|peer| ours.over(peer));
    println!("| {name} | {:.0} | {pext} | {magic} | {shakmaty} |", ours.median() / 1e6);
}
