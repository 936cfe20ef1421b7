//! What a move allows and misses, where it loses nothing outright.

use autochess::explain::{Achievement, AchievementKind, BadMove, EffectKind, FlawKind, Line};

use crate::{explain, game, moves_from};

fn bad_move(fen: &str, mv: &str) -> (BadMove, String) {
    let told = explain(fen, "", mv);
    let text = told.to_string();
    (told.bad_move.unwrap_or_else(|| panic!("{text}")), text)
}

fn squares(achievement: &Achievement) -> Vec<String> {
    achievement.pieces.iter().map(|one| one.square.to_string()).collect()
}

#[test]
fn what_the_reply_achieves_is_the_reason() {
    use AchievementKind::*;
    for (fen, mv, kind, concerned, words) in [
        (
            "rn2kb1r/ppq1pppp/2p2n2/3p3b/3PP3/2NB1N1P/PPP1QPP1/R1B1K2R b KQkq - 2 7",
            "Nbd7",
            DrivesBack,
            &["f6", "g8"][..],
            "Nbd7 allows 8. e5, which drives the knight on f6 back to g8",
        ),
        (
            "r1bqk2r/pppp2pp/2nb1p1n/4p3/3PP3/2P2N1P/PP2BPP1/RNBQ1RK1 b kq - 0 7",
            "b6",
            DamagesPawns,
            &["h6"],
            "8. Bxh6 doubles Black's pawns on the h-file",
        ),
        (
            "5k2/1r6/6RK/r4p1p/8/5PP1/8/8 w - - 1 46",
            "Kxh5",
            TradesWhenAhead,
            &["g7"],
            "Kxh5 lets Black trade rooks while ahead in material",
        ),
        (
            "r2qkb1r/2p3pp/p2p1p2/3Pp3/1p1P1Pb1/1P2BN2/1PP3PP/R2Q1RK1 b kq - 0 13",
            "a5",
            OpensCentre,
            &["e8"],
            "opens the centre against the uncastled king",
        ),
    ] {
        let (bad, text) = bad_move(fen, mv);
        let allowed = bad.allows.iter().find(|one| one.kind == kind).unwrap_or_else(|| panic!("{text}"));
        assert_eq!(squares(allowed), concerned, "{text}");
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_piece_that_is_sent_back_has_lost_time() {
    let (bad, text) = bad_move("rn2kb1r/1ppq2pp/3p1p1n/p3p3/3PP2B/2N2N2/PPP2PPP/R2Q1RK1 b kq - 3 9", "Ng4");
    assert_eq!(bad.flaw.map(|flaw| flaw.kind), Some(FlawKind::LosesTime));
    assert!(text.starts_with("Ng4 loses time: 10. h3 drives the knight on g4 back to h6."), "{text}");
    assert_eq!(bad.allows[0].to_string(), "10. h3 drives the knight on g4 back to h6.");
}

#[test]
fn a_trade_is_told_with_the_ending_that_it_leads_to() {
    let (bad, text) = bad_move("8/8/8/5k2/5rp1/4K3/6R1/8 w - - 0 59", "Ke2");
    assert_eq!(bad.misses[0].kind, AchievementKind::TradesIntoDrawnEnding);
    assert!(text.contains("trade into a drawn pawn ending (59. Rf2 Rxf2 60. Kxf2)"), "{text}");
    // An offer of a trade threatens nothing.
    assert_eq!(bad.better.threat, None);
}

#[test]
fn a_pawn_can_be_in_its_own_knights_way() {
    let (bad, text) = bad_move("rn1qkbnr/pbp2ppp/1p1pp3/8/3PP3/2NB1N2/PPP2PPP/R1BQK2R b KQkq - 1 5", "f6");
    assert_eq!(bad.flaw.map(|flaw| flaw.kind), Some(FlawKind::TakesKnightsSquare), "{text}");
}

#[test]
fn a_check_does_not_make_a_defended_piece_hang() {
    let game = game("r1bqkb1r/pp3ppp/n2p1n2/2p5/3QP3/2N2N2/PPP2PPP/R1B1KB1R w KQkq - 0 8", "");
    let check = Line::new(&game, &moves_from(&game, "Qa4+")).unwrap();
    assert_eq!(
        check.effects.iter().filter(|effect| effect.kind == EffectKind::Attacks).count(),
        0,
        "{check:?}"
    );
}

#[test]
fn a_bishop_that_takes_the_rooks_pawn_is_shut_in() {
    let (bad, text) = bad_move("2kr4/ppqn1pp1/2pbp1p1/3n4/7N/3QB1P1/PPP2P1P/RN4K1 w - - 0 17", "Bxa7");
    assert!(
        bad.allows.iter().any(|one| one.kind == AchievementKind::ShutsIn && squares(one) == ["a7"]),
        "{text}"
    );
    assert!(text.contains("17...b6"), "{text}");
}
