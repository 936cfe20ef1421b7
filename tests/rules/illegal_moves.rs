use autochess::chess::Rules;
use autochess::chess::notation::MoveError;

use crate::{START, under};

fn assert_refusals(rules: Rules, cases: &[(&str, &str, &str, &str)]) {
    for &(fen, text, reason, mention) in cases {
        let Err(MoveError::Illegal(refusal)) = under(rules, fen).parse_move(text) else {
            panic!("{text} should be illegal in {fen}")
        };
        assert_eq!(refusal.reason().name(), reason, "{refusal}");
        assert!(refusal.to_string().contains(mention), "{refusal}");
    }
}

#[test]
fn each_refusal_names_its_rule_and_the_piece_to_blame() {
    let pinned = "4k3/8/8/8/1b6/2N5/8/4K1N1 w - -";
    let checked = "4r1k1/8/8/8/8/8/P7/4K2R w K -";
    assert_refusals(
        Rules::Standard,
        &[
            (START, "e3e4", "no_piece", "on e3"),
            (START, "Be2e4", "no_piece", "no bishop on e2"),
            (pinned, "Qd4", "no_piece", "no queen"),
            (START, "e7e5", "wrong_turn", "white's turn"),
            (START, "e2e5", "cannot_move_there", "e5"),
            (START, "Nd4", "cannot_move_there", "no white knight"),
            (START, "exd3", "cannot_move_there", "only to capture"),
            (START, "Ra5", "blocked", "pawn on a2"),
            (START, "Nd2", "blocked", "pawn on d2"),
            ("4k3/8/8/4p3/4P3/8/8/4K3 w - -", "e5", "blocked", "pawn on e5"),
            (
                pinned,
                "Nd5",
                "pinned",
                "Nc3-d5 is illegal: the knight is pinned to the king by the bishop on b4.",
            ),
            ("4k3/8/8/K2pP2r/8/8/8/8 w - d6", "exd6", "pinned", "rook on h5"),
            (checked, "a3", "in_check", "rook on e8"),
            (checked, "Ke2", "into_check", "rook on e8"),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - -", "exd6", "en_passant_expired", "double step"),
            (START, "e2e4q", "bad_promotion", "last rank"),
            ("4k3/P7/8/8/8/8/8/4K3 w - -", "a8=K", "bad_promotion", "queen, rook"),
        ],
    );
}

#[test]
fn castling_refusals() {
    assert_refusals(
        Rules::Standard,
        &[
            (START, "O-O", "blocked", "bishop on f1"),
            ("4k3/8/8/8/8/8/8/RN2K3 w Q -", "e1c1", "blocked", "knight on b1"),
            ("4k3/8/8/8/8/8/8/R3K2R w Q -", "O-O", "castling_right_lost", "no right"),
            ("4k3/8/8/8/8/8/8/R3K2R w Q -", "e1g1", "castling_right_lost", "no right"),
            ("4k3/8/8/8/8/8/8/R3K2R w Q -", "e1h1", "castling_right_lost", "no right"),
            ("4r1k1/8/8/8/8/8/8/4K2R w K -", "O-O", "in_check", "rook on e8"),
            ("4kr2/8/8/8/8/8/8/4K2R w K -", "O-O", "castling_through_check", "f1"),
            ("4k1r1/8/8/8/8/8/8/4K2R w K -", "O-O", "into_check", "g1"),
        ],
    );
    assert_refusals(Rules::Chess960, &[("4k3/8/8/8/8/8/8/qRK5 w Q -", "O-O-O", "into_check", "queen on a1")]);
}

#[test]
fn house_rule_refusals() {
    assert_refusals(
        Rules::Autochess,
        &[
            ("4k2r/8/8/8/8/8/8/4K2R w K -", "O-O", "castling_rook_attacked", "rook on h8"),
            ("4k3/P7/8/8/8/8/8/3QK3 w - -", "a8=Q", "bad_promotion", "becomes a rook"),
            ("P3k3/8/8/8/8/8/8/4K3 w - -", "a8a7", "cannot_move_there", "a8"),
        ],
    );
}
