//! Who can still mate.

mod clock;
mod exhaustion;
mod published;
mod small_positions;

use std::cell::Cell;
use std::collections::HashSet;

use autochess::chess::Color::{Black, White};
use autochess::chess::winnable::{DEFAULT_NODES, Proof, prove};
use autochess::chess::{
    Bitboard, Board, Color, ColoredPiece, File, Game, Piece, Position, Rules, Setup, Square, State,
};

use crate::{START, game, position, under};

/// Both sides can mate, but only after long play.
const HARD: &str = "4k3/p1p1p3/8/8/8/6p1/P1P1P1Pp/7K w - -";

fn verdict(position: &Position, winner: Color, nodes: u64) -> Option<bool> {
    replayed(position, winner, &prove(position, winner, nodes, &|| false))
}

/// Whether `proof` says that `winner` can mate. A helpmate is believed only once it has been played.
fn replayed(position: &Position, winner: Color, proof: &Proof) -> Option<bool> {
    let line = match proof {
        Proof::Winnable(line) => line,
        Proof::Unwinnable => return Some(false),
        Proof::Undetermined => return None,
    };
    let (mut game, mut seen) = (Game::new(*position), HashSet::from([position.key()]));
    for &mv in line {
        let fresh = game.play(mv).is_some_and(|next| seen.insert(next.key()));
        assert!(fresh, "{}: {mv:?} of {line:?} is illegal or repeats", position.fen());
    }
    assert_eq!((game.winner(), game.warning()), (Some(winner), None), "{}: {line:?}", position.fen());
    Some(true)
}

fn is_drawn_for_good(position: &Position) -> bool {
    let state = Game::new(*position).state();
    matches!(state, State::Stalemate | State::InsufficientMaterial | State::DeadPosition)
}

fn assert_winners(rules: Rules, cases: &[(&str, &[Color])]) {
    for &(fen, winners) in cases {
        let position = under(rules, fen);
        for color in Color::ALL {
            let expected = Some(winners.contains(&color));
            assert_eq!(verdict(&position, color, DEFAULT_NODES), expected, "{color:?} in {fen}");
        }
        assert_eq!(is_drawn_for_good(&position), winners.is_empty(), "{fen}");
    }
}

#[test]
fn a_minor_piece_mates_only_with_the_right_piece_in_the_way() {
    assert_winners(
        Rules::Standard,
        &[
            (START, &[White, Black]),
            ("8/8/3rk3/8/8/2K5/8/8 b", &[Black]),
            ("8/8/8/4k3/4p3/4N3/3K4/8 b", &[White, Black]),
            ("7k/8/7K/2Bb4/8/8/8/8 b", &[White, Black]),
            ("7k/8/7K/2Bb4/8/q7/8/8 b", &[White, Black]),
            ("6R1/8/8/8/4n3/7k/8/7K w", &[White, Black]),
            ("8/8/3k4/3q4/8/8/4N3/4K3 b", &[Black]),
            ("8/8/3k4/3r4/8/8/4B3/4K3 b", &[Black]),
            ("8/8/3k4/3p4/8/8/4B3/4K3 b", &[White, Black]),
            ("8/8/3k4/8/8/8/3NN3/4K3 b", &[White]),
        ],
    );
}

#[test]
fn forced_lines_are_followed() {
    assert_winners(
        Rules::Standard,
        &[
            ("q6k/6pp/8/8/8/8/7P/R5BK w", &[White]),
            ("7k/6Q1/8/8/8/8/8/K7 b", &[]),
            ("6rK/8/7k/8/8/8/8/8 w", &[]),
            ("k7/8/1K6/4B3/8/8/8/8 b", &[]),
        ],
    );
    assert_eq!(prove(&position("R6k/8/7K/8/8/8/8/8 b"), White, 0, &|| true), Proof::Winnable(Vec::new()));
    assert_eq!(prove(&position("R6k/8/7K/8/8/8/8/8 b"), Black, 0, &|| true), Proof::Unwinnable);
}

#[test]
fn a_wall_holds_only_if_nothing_can_break_it() {
    assert_winners(
        Rules::Standard,
        &[
            ("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w", &[]),
            ("4k3/8/8/p2p4/P2P4/8/8/4K3 w", &[White, Black]),
            // Each bishop is on its own pawns' colour, and then on the other side's.
            ("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w", &[]),
            ("4kb2/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w", &[White, Black]),
            // Only the capture en passant opens the board.
            ("4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/4K3 b - -", &[]),
            ("4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/4K3 b - c3", &[White, Black]),
            // Black's king can take a pawn, but only by giving stalemate.
            ("8/2b5/1b1b3p/k4p1P/5p2/5PpK/6P1/8 w", &[]),
        ],
    );
}

#[test]
fn a_king_with_almost_no_move_is_not_written_off_too_soon() {
    for (fen, winner) in [
        // It is mated at once, on a square that it could not have just stepped to.
        ("8/8/8/8/8/1p1p4/p1pP4/kbK5 b", Black),
        // It waits on such a square while a bishop moves.
        ("K1k5/P1Pp4/3P4/8/8/1b6/5B2/8 w", Black),
        // To take a pawn would stalemate it, but for a bishop that can still move.
        ("1Bk5/1pPp4/1P1P2b1/8/8/1p6/1P6/K7 w", White),
        // The other king, in taking a pawn, sets it free.
        ("8/p2p4/Pk1P4/RP1p4/PKpP4/1pP5/1P6/1b6 b", White),
    ] {
        assert_eq!(verdict(&position(fen), winner, DEFAULT_NODES), Some(true), "{fen}");
    }
}

#[test]
fn castling_can_be_the_only_way_out() {
    let walled_in = "7k/8/8/8/8/p1p1p1p1/P1PpP1P1/3B1KRB b";
    assert_winners(
        Rules::Chess960,
        &[(&format!("{walled_in} -"), &[]), (&format!("{walled_in} G"), &[White, Black])],
    );
}

#[test]
fn the_house_rules_change_what_is_enough() {
    // Black's pawn could shut its king in as a knight or a bishop, but has to become a queen.
    let pawn_about_to_promote = "7k/5K2/8/8/8/3B4/6p1/8 b";
    assert_winners(Rules::Standard, &[(pawn_about_to_promote, &[White, Black])]);
    assert_winners(
        Rules::Autochess,
        &[
            (pawn_about_to_promote, &[Black]),
            // Only a rook's pawn is in the way as it is.
            ("7k/6p1/8/8/8/8/8/KN6 b", &[Black]),
            ("7k/7p/8/8/8/8/8/KN6 b", &[White, Black]),
            // A stranded pawn cannot attack, but it can fill its king's last flight.
            ("P7/8/8/3k4/8/8/8/4K3 w", &[]),
            ("8/8/8/3k4/8/8/8/3BK1p1 w", &[White]),
        ],
    );
}

/// What the house rules' verdict on a lone pawn rests on.
#[test]
fn a_lone_pawn_helps_a_minor_piece_to_mate_only_from_the_edge() {
    let apart = |a: Square, b: Square| {
        a.file().index().abs_diff(b.file().index()).max(a.rank().index().abs_diff(b.rank().index()))
    };
    let within = |steps, king| {
        Bitboard::FULL.into_iter().filter(move |&square| (1..=steps).contains(&apart(square, king)))
    };
    let mut files = HashSet::new();
    for king in Bitboard::FULL.into_iter().filter(|&king| within(1, king).count() < 8) {
        for (pawn, helper) in
            within(1, king).flat_map(|pawn| within(2, king).map(move |helper| (pawn, helper)))
        {
            for (square, piece) in
                within(3, king).flat_map(|square| [(square, Piece::Knight), (square, Piece::Bishop)])
            {
                let mut board = Board::default();
                board.put(square, ColoredPiece::new(White, piece));
                board.put(pawn, ColoredPiece::new(Black, Piece::Pawn));
                board.put(helper, ColoredPiece::new(White, Piece::King));
                board.put(king, ColoredPiece::new(Black, Piece::King));
                let position = Setup::new(board, Black).validate(Rules::Standard);
                if position.is_ok_and(|(position, _)| Game::new(position).winner().is_some()) {
                    files.insert(pawn.file());
                }
            }
        }
    }
    assert_eq!(files, HashSet::from([File::A, File::H]));
}

#[test]
fn a_dead_position_comes_before_repetitions_and_the_clock() {
    let wall = "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 150 99";
    let game = game(wall, &"Kd1 Kd8 Ke1 Ke8 ".repeat(4));
    assert_eq!((game.state().name(), game.winner(), game.claims()), ("dead_position", None, vec![]));
}

#[test]
fn the_limit_and_the_stop_signal_are_kept() {
    let (hard, polls) = (position(HARD), Cell::new(0));
    let poll_until = |last: u32| {
        polls.set(polls.get() + 1);
        polls.get() >= last
    };
    for nodes in [0, 1, 100, 5000] {
        assert_eq!(verdict(&hard, White, nodes), None);
    }
    assert_eq!(prove(&hard, White, u64::MAX, &|| poll_until(3)), Proof::Undetermined);
    assert_eq!(polls.replace(0), 3);
    assert_eq!(prove(&hard, White, 10_000, &|| poll_until(u32::MAX)), Proof::Undetermined);
    assert!((4..=6).contains(&polls.get()), "{polls:?}");
}

#[test]
fn a_helpmate_is_short_and_the_same_each_time() {
    for winner in Color::ALL {
        let helpmate = || prove(&position(START), winner, DEFAULT_NODES, &|| false);
        assert!(matches!(helpmate(), Proof::Winnable(line) if line.len() <= 16));
        assert_eq!(helpmate(), helpmate());
    }
}
