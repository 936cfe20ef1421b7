//! `lab stalemates`: how often a winning side lets the other force a draw by sacrifices.

use std::collections::{HashMap, HashSet, VecDeque};

use anyhow::{Context, Result};
use autochess::chess::{
    Bitboard, Board, Color, ColoredPiece, Game, Move, Piece, Position, Rules, Setup, Square,
};
use fastrand::Rng;

use crate::players::{self, Limit};
use crate::progress;

/// The most positions that the proof of a draw may take.
const MOST_POSITIONS: usize = 1500;
/// White's pieces and Black's, beside the kings.
const MATERIAL: [&str; 8] = ["QPPr", "RBPPr", "RNPPPr", "RRPPrp", "QNPPrp", "QRPPq", "RPPPr", "QRBPrr"];

#[derive(clap::Args)]
pub struct Args {
    /// The engines, named as for `match`.
    #[arg(required = true)]
    engines: Vec<String>,
    #[command(flatten)]
    limit: Limit,
    /// How many positions to try.
    #[arg(long, default_value_t = 200)]
    positions: u64,
    /// For the choice of positions.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut engines = args.engines.iter().map(|spec| players::start(spec)).collect::<Result<Vec<_>>>()?;
    let (mut random, mut trapped) = (Rng::with_seed(args.seed), vec![0; engines.len()]);
    let traps = std::iter::repeat_with(|| scattered(&mut random)).flatten().filter(has_traps);
    let bar = progress::bar(0, args.positions, "positions");
    for position in bar.wrap_iter(traps.take(args.positions as usize)) {
        for ((engine, trapped), spec) in engines.iter_mut().zip(&mut trapped).zip(&args.engines) {
            engine.new_game()?;
            let reply = engine.ask(&Game::new(position), args.limit)?;
            let mv = position.parse_uci(&reply.uci).with_context(|| format!("{} is illegal", reply.uci))?;
            if is_trap(&position, mv) {
                *trapped += 1;
                bar.suspend(|| println!("{spec}: {} in {}", position.san(mv), position.fen()));
            }
        }
    }
    for (spec, trapped) in args.engines.iter().zip(trapped) {
        println!("{spec}: trapped in {trapped} of {}", args.positions);
    }
    Ok(())
}

fn scattered(random: &mut Rng) -> Option<Position> {
    let (mut board, mut squares) = (Board::default(), Vec::from_iter(Bitboard::FULL));
    random.shuffle(&mut squares);
    // Black's king starts in a corner, where it is most often left without a move.
    let corner = squares.iter().position(|&square| square == Square::H8)?;
    squares.swap(0, corner);
    for (letter, square) in "kK".chars().chain(random.choice(MATERIAL)?.chars()).zip(squares) {
        board.put(square, ColoredPiece::from_letter(letter)?);
    }
    Setup::new(board, Color::White).validate(Rules::Standard).ok().map(|(position, _)| position)
}

/// Whether many moves are traps, but not all, and none mates or takes a rook or queen.
fn has_traps(position: &Position) -> bool {
    let (board, moves) = (position.board(), position.legal_moves());
    let majors = board.pieces(Piece::Rook) | board.pieces(Piece::Queen);
    let boxing: Vec<_> = moves
        .iter()
        .filter(|&&mv| position.play(mv).is_some_and(|after| has_only_piece_moves(&after)))
        .collect();
    position.checkers().is_empty()
        && !moves.iter().any(|&mv| {
            majors.contains(mv.to()) || position.play(mv).is_some_and(|after| after.is_checkmate())
        })
        && 2 * boxing.len() > moves.len()
        && (moves.len() / 3..moves.len() - 2)
            .contains(&boxing.iter().filter(|&&&mv| is_trap(position, mv)).count())
}

fn has_only_piece_moves(position: &Position) -> bool {
    let kings_and_pawns = position.board().pieces(Piece::King) | position.board().pieces(Piece::Pawn);
    position.legal_moves().iter().all(|mv| !kings_and_pawns.contains(mv.from()))
}

fn is_trap(position: &Position, mv: Move) -> bool {
    position.play(mv).is_some_and(|after| after.has_legal_move() && draws_by_sacrifices(after))
}

/// Whether the mover can go on giving checks that offer a piece, for ever or until it is stalemated.
fn draws_by_sacrifices(start: Position) -> bool {
    // For each position: for each such check, the positions after each answer to it.
    let mut checks: HashMap<u64, Vec<Vec<u64>>> = HashMap::new();
    let mut open = VecDeque::from([start]);
    while checks.len() < MOST_POSITIONS
        && let Some(position) = open.pop_front()
    {
        checks.entry(position.key()).or_insert_with(|| {
            let options = sacrifices(&position);
            open.extend(options.iter().flatten());
            options.iter().map(|answers| answers.iter().map(Position::key).collect()).collect()
        });
    }
    let mut drawn: HashSet<u64> = checks.keys().copied().collect();
    loop {
        let holds =
            |key: &u64| checks[key].iter().any(|answers| answers.iter().all(|key| drawn.contains(key)));
        let still: HashSet<u64> = drawn.iter().copied().filter(holds).collect();
        if still.len() == drawn.len() {
            return drawn.contains(&start.key());
        }
        drawn = still;
    }
}

/// A stalemate counts as one check that has no answer.
fn sacrifices(position: &Position) -> Vec<Vec<Position>> {
    if !position.has_legal_move() && position.checkers().is_empty() {
        return vec![Vec::new()];
    }
    let is_hopeless = |next: &Position| {
        let board = next.board();
        (board.side(next.turn()) & !board.pieces(Piece::Pawn)).count() == 1 && next.has_legal_move()
    };
    let answers = |mv: Move| {
        let after = position.play(mv).filter(|after| after.checkers().any())?;
        let answers = after.legal_moves();
        let positions: Vec<_> = answers.iter().filter_map(|&answer| after.play(answer)).collect();
        (answers.iter().any(|answer| answer.to() == mv.to()) && !positions.iter().any(is_hopeless))
            .then_some(positions)
    };
    position.legal_moves().into_iter().filter_map(answers).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rook_draws_only_while_its_king_has_no_move() {
        let draws = |fen| draws_by_sacrifices(Position::from_fen(fen, Rules::Standard).unwrap());
        assert!(draws("k7/P3R3/8/2B5/2P5/4P3/r7/2K5 b - - 0 1"));
        assert!(!draws("k7/P7/4R3/2B5/2P5/4P3/r7/2K5 b - - 0 1"));
    }
}
