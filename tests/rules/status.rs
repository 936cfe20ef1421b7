use autochess::chess::{Claim, Color, Piece, Square, State};

use crate::{START, game, names, position};

const THERE_AND_BACK: &str = "Nc3 Nc6 Nb1 Nb8 ";

#[test]
fn the_first_ending_that_applies_is_the_state() {
    for (fen, moves, state) in [
        (START, "e4 g5 d4 f6 Qh5", State::Checkmate),
        ("k7/8/1K6/8/8/8/8/7R w - - 149 99", "Rh8", State::Checkmate),
        ("k7/8/1K6/4B3/8/8/8/8 b - - 150 99", "", State::Stalemate),
        ("k7/8/1K6/8/8/8/8/7N w - - 150 99", "", State::InsufficientMaterial),
        ("k7/8/8/8/8/8/8/B1b1K1B1 w - -", "", State::InsufficientMaterial),
        ("k7/8/8/8/8/8/8/Bb2K3 w - -", "", State::Ongoing),
        ("k7/8/8/8/8/8/8/Nn2K3 w - -", "", State::Ongoing),
        (START, &THERE_AND_BACK.repeat(3), State::Ongoing),
        (START, &THERE_AND_BACK.repeat(4), State::FivefoldRepetition),
        (START, &(THERE_AND_BACK.repeat(4) + "e4"), State::Ongoing),
        ("k7/8/1K6/8/8/8/8/7R w - - 148 99", "Rh2", State::Ongoing),
        ("k7/8/1K6/8/8/8/8/7R w - - 149 99", "Rh2", State::SeventyFiveMoves),
    ] {
        let game = game(fen, moves);
        assert_eq!(game.state(), state, "{fen} {moves}");
        assert_eq!(game.winner(), (state == State::Checkmate).then_some(Color::White));
    }
}

#[test]
fn draws_can_be_claimed_only_while_the_game_goes_on() {
    let late = |clock| format!("1n2k3/8/8/8/8/8/8/1N2K3 w - - {clock} 80");
    assert_eq!(game(START, THERE_AND_BACK).claims(), []);
    assert_eq!(game(START, &THERE_AND_BACK.repeat(2)).claims(), [Claim::ThreefoldRepetition]);
    assert_eq!(game(START, &THERE_AND_BACK.repeat(4)).claims(), []);
    assert_eq!(game(&late(99), "").claims(), []);
    assert_eq!(game(&late(99), "Nc3").claims(), [Claim::FiftyMoves]);
    assert_eq!(
        game(&late(92), &THERE_AND_BACK.repeat(2)).claims(),
        [Claim::FiftyMoves, Claim::ThreefoldRepetition]
    );
}

#[test]
fn rights_tell_positions_apart_only_when_they_can_be_used() {
    let shuffle = "Kd8 Kd1 Ke8 Ke1 Kd8 Kd1 Ke8 Ke1";
    assert_eq!(game("4k3/8/8/8/8/8/7P/4K3 w - -", &format!("h4 {shuffle}")).repetitions(), 3);
    assert_eq!(game("4k3/8/8/8/6p1/8/7P/4K3 w - -", &format!("h4 {shuffle}")).repetitions(), 2);
    assert_eq!(game("4k3/8/8/8/8/8/8/4K2R b K -", shuffle).repetitions(), 2);
}

#[test]
fn a_check_comes_with_its_ways_out() {
    assert_eq!(position(START).check(), None);
    let check = position("4k3/8/8/b7/8/8/4P2P/3NK3 w - -").check().unwrap();
    assert_eq!((check.king, names(check.checkers)), (Square::E1, "a5".into()));
    assert_eq!([check.ray, check.blocks, check.escapes].map(names), ["b4 c3 d2", "c3", "f1 f2"]);

    let double = position("4r1k1/8/8/8/8/5n2/R7/4K3 w - -").check().unwrap();
    assert_eq!([double.checkers, double.blocks].map(names), ["e8 f3", ""]);
}

#[test]
fn pins_name_the_man_and_its_pinner() {
    let pins = position("4r1k1/8/8/b7/7q/4R1P1/3N1P2/4K3 w - -").pins();
    let pairs: Vec<_> = pins.iter().map(|pin| (pin.square, pin.by)).collect();
    assert_eq!(pairs, [(Square::D2, Square::A5), (Square::E3, Square::E8)]);
}

#[test]
fn an_extra_piece_counts_as_a_promoted_pawn() {
    let position = position("rnbqkbnr/pppppppp/8/8/8/Q7/2PPPPPP/RNBQKB1R w - -");
    assert_eq!(position.board().lost(Color::White), [Piece::Pawn, Piece::Knight]);
    assert_eq!(position.board().lost(Color::Black), []);
}
