//! What the targets share: the checks that hold for every position, and positions made from bytes.

use std::fmt::Display;

use autochess::chess::notation::{Listing, Numbering};
use autochess::chess::{Game, Move, Position, Rules, perft};

/// Busy positions, with castling, en passant, promotions, pins and twins that need telling apart.
const STARTS: [(&str, Rules); 8] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", Rules::Standard),
    ("r3k2r/1P1n1ppp/7b/2pP3q/1b6/2N2N2/P2B1PpP/R3K2R w KQkq c6 0 12", Rules::Standard),
    ("r3k2r/1P1n1ppp/7b/2pP3q/1b6/2N2N2/P2B1PpP/R3K2R b KQkq - 0 12", Rules::Autochess),
    ("r3k2r/PPP3PP/qbbn2n1/8/8/1N2NBBQ/pp3ppp/R3K2R w KQkq - 0 1", Rules::Autochess),
    ("rk4r1/pp3ppp/8/8/8/8/PP3PPP/1R4KR w HBga - 0 1", Rules::Chess960),
    ("1r1k1r2/8/8/8/8/8/8/RRK2R1R b FBfb - 0 1", Rules::Chess960),
    ("7k/6pp/8/1Q1Q4/8/1Q1Q2N1/1P1B4/K1N3N1 w - - 98 70", Rules::Standard),
    ("8/8/8/K2pP2r/8/8/1p6/B1N4k w - d6 0 1", Rules::Standard),
];

/// One of a few busy positions.
pub fn start(choice: u8) -> Position {
    let (fen, rules) = STARTS[usize::from(choice) % STARTS.len()];
    Position::from_fen(fen, rules).expect("the starts are valid")
}

/// An error or a warning goes into logs and answers, so it is one short line whatever the input was.
pub fn check_message(message: &impl Display) {
    let text = message.to_string();
    assert!(!text.is_empty() && text.len() < 1500 && !text.contains(char::is_control), "{text:?}");
}

/// The position reads back from each notation, with nothing to repair.
pub fn check_notations(position: &Position) {
    assert_eq!(Position::from_fen(&position.fen(), position.rules()), Ok(*position));
    for numbering in [Numbering::FromZero, Numbering::FromOne] {
        let listing: Listing = position.listing(numbering).parse().expect("a written listing is readable");
        assert_eq!(listing.resolve(position.rules()), Ok((*position, Vec::new())));
    }
}

/// The move is legal, reads back from each notation, and leads to a position that does too.
pub fn check_move(position: &Position, mv: Move) {
    assert_eq!(position.parse_move(&position.san(mv)), Ok(mv));
    assert_eq!(position.parse_move(&position.uci(mv)), Ok(mv));
    let next = position.play(mv).expect("the move is legal");
    assert_eq!(Position::from_fen(&next.fen(), next.rules()), Ok(next));
}

/// All that must hold for a position that a reader accepted.
pub fn check_position(position: &Position) {
    check_notations(position);
    let moves = position.legal_moves();
    assert_eq!(perft(position, 1), moves.len() as u64);
    assert_eq!(position.check().is_some(), position.checkers().any());
    assert!(!moves.is_empty() || Game::new(*position).state().is_over());
    moves.into_iter().for_each(|mv| check_move(position, mv));
}

/// The position after `line`, every move of which must be legal.
pub fn after(position: &Position, line: &[Move]) -> Position {
    line.iter().fold(*position, |position, &mv| position.play(mv).expect("the line is legal"))
}
