mod against_model;
mod model;

use autochess::chess::{Game, Position, Rules, Square, State};

use crate::{position, under};

fn house(fen: &str) -> Position {
    under(Rules::Autochess, fen)
}

#[test]
fn only_the_attacked_rook_may_not_castle() {
    let fen = "r3k3/8/8/8/8/8/8/R3K2R w KQ -";
    assert!(position(fen).parse_move("O-O-O").is_ok());
    assert!(house(fen).parse_move("O-O-O").is_err());
    assert!(house(fen).parse_move("O-O").is_ok());
    assert!(house("1r2k3/8/8/8/8/8/8/R3K3 w Q -").parse_move("O-O-O").is_ok());
}

#[test]
fn a_pawn_becomes_the_highest_piece_missing() {
    for (back_rank, uci) in [
        ("1N2K3", "a7a8q"),
        ("R2QK3", "a7a8r"),
        ("R2QKB1R", "a7a8b"),
        ("RNBQKB1R", "a7a8n"),
        ("RNBQKBNR", "a7a8"),
    ] {
        let position = house(&format!("8/P5k1/8/8/8/8/8/{back_rank} w - -"));
        let promotions = position.legal_moves().into_iter().filter(|mv| mv.from() == Square::A7);
        assert_eq!(promotions.map(|mv| position.uci(mv)).collect::<Vec<_>>(), [uci]);
        assert_eq!(position.parse_move("a8"), position.parse_move(uci));
        assert_eq!(position.parse_move("a7a8").ok(), position.parse_uci(uci));
    }
}

#[test]
fn a_pawn_left_on_the_last_rank_never_moves_or_attacks() {
    let before = house("8/P5k1/8/8/8/8/8/RNBQKBNR w - -");
    let after = before.play(before.parse_move("a8").unwrap()).unwrap();
    assert_eq!(after.fen(), "P7/6k1/8/8/8/8/8/RNBQKBNR b - - 0 1");
    assert_eq!(house(&after.fen()), after);

    let stranded = house("1P6/8/8/8/8/7K/8/k7 w - -");
    assert!(stranded.legal_moves().iter().all(|mv| mv.from() == Square::H3));
    assert_eq!(Game::new(stranded).state(), State::InsufficientMaterial);
    assert!(Position::from_fen("4k3/8/8/8/8/8/8/P3K3 w - -", Rules::Autochess).is_err());
}
