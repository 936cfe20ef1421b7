//! The classes of good moves, and their reasons.

use autochess::chess::Position;
use autochess::explain::{Classification, EffectKind};

use crate::{START, explain, game, moves_from, with_analyst};

const OPERA: &str = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5";

#[test]
fn a_good_move_says_what_it_does() {
    let developing = explain(START, "e4 e5", "Nf3");
    let text = developing.to_string();
    assert!(
        developing.bad_move.is_none() && text.ends_with("it attacks the pawn on e5 and develops the knight."),
        "{text}"
    );
    let mate = explain(START, "f3 e5 g4", "Qh4#");
    assert_eq!((mate.score, mate.win_percent, mate.to_string().as_str()), (None, 0.0, "Qh4# is checkmate."));
}

#[test]
fn a_move_prevents_a_threat_or_a_move_that_was_wanted() {
    let luft = explain(START, "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 d6", "h3");
    assert_eq!(luft.prevents.as_ref().unwrap().san(), ["Bg4"]);
    assert!(luft.to_string().contains("keeps the bishop from g4"), "{luft}");
    let defence = explain(START, "e4 e5 Bc4 Nc6 Qh5", "g6");
    assert!(
        defence.prevents.as_ref().unwrap().mate == Some(1)
            && defence.to_string().contains("stops the mate with Qxf7#"),
        "{defence}"
    );
    assert_eq!(explain(START, "", "e4").prevents, None);
}

#[test]
fn the_only_legal_move_needs_no_other_reason() {
    let forced = explain("r1b2rk1/ppq1pp1p/1n4p1/2p5/2Pn4/2QP3P/PP3PPb/R2B1RK1 w - - 7 17", "", "Kh1");
    assert_eq!(
        (forced.classification, forced.to_string().as_str()),
        (Classification::Forced, "Kh1 is the only legal move.")
    );
    assert!(forced.line.effects.iter().all(|effect| effect.kind != EffectKind::Protects));
}

#[test]
fn each_of_two_mates_in_one_is_best() {
    for mv in ["Ra8", "Rb8"] {
        let mate = explain("6k1/5ppp/8/8/8/8/8/RR2K3 w - - 0 1", "", mv);
        assert_eq!((mate.is_best, mate.classification), (true, Classification::Best), "{mv}");
    }
}

#[test]
fn a_sound_sacrifice_is_brilliant_and_says_what_it_is_for() {
    let queen = explain(
        START,
        &format!("{OPERA} Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7"),
        "Qb8+",
    );
    assert_eq!(
        queen.to_string(),
        "Qb8+ is brilliant: it sacrifices the queen on b8, and mates in two (16. Qb8+ Nxb8 17. Rd8#)."
    );
    let knight = explain(START, OPERA, "Nxb5");
    assert_eq!(knight.classification, Classification::Brilliant, "{knight}");
}

#[test]
fn taking_back_and_taking_what_hangs_are_only_best() {
    for (before, mv) in [("e4 d5 exd5 Qxd5 Qf3 Qxf3", "Nxf3"), ("e4 e5 Nf3 Qh4", "Nxh4")] {
        assert_eq!(explain(START, before, mv).classification, Classification::Best, "{mv}");
    }
}

#[test]
fn the_only_good_move_is_great_if_it_is_hard_to_find() {
    // Réti's study: the king chases one pawn and supports the other at once.
    let quiet = explain("7K/8/k1P5/7p/8/8/8/8 w - - 0 1", "", "Kg7");
    assert_eq!(quiet.classification, Classification::Great, "{quiet}");
    assert!(
        quiet.to_string().starts_with("Kg7 is the only good move: it ") && quiet.next_best.is_some(),
        "{quiet}"
    );
}

#[test]
fn to_let_a_gift_go_is_a_miss_and_to_add_ones_own_is_a_blunder() {
    assert_eq!(explain(START, "e4 e5 Nf3 Qh4", "Nc3").classification, Classification::Miss);
    assert_eq!(explain(START, "e4 e5 Nf3 Qh4", "Ng5").classification, Classification::Blunder);
}

#[test]
fn a_book_move_is_never_a_bad_one() {
    let class = |before, mv| {
        let game = game(START, before);
        let is_book = |_: &Position| true;
        with_analyst(|analyst| {
            analyst.with_book(&is_book).explain(&game, moves_from(&game, mv)[0]).unwrap().classification
        })
    };
    assert_eq!([class("e4", "c5"), class("f3 e5", "g4")], [Classification::Book, Classification::Blunder]);
}

#[test]
fn a_reply_is_described_with_its_threat_and_a_bad_one_is_not_given_away() {
    let describe = |before, mv| {
        let game = game(START, before);
        with_analyst(|mut analyst| analyst.explain_reply(&game, moves_from(&game, mv)[0]).unwrap())
    };
    let threat = describe("e4 e5 Qh5 Nc6", "Bc4");
    assert!(
        threat.to_string().ends_with("threatens mate with Qxf7#.") && threat.line.threat.is_some(),
        "{threat}"
    );
    let blunder = describe("e4 e5 Nf3", "Qg5").to_string();
    assert!(
        blunder.ends_with("is a mistake: look for the answer.") && !blunder.contains("Nxg5"),
        "{blunder}"
    );
}
