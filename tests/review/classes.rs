//! The one word for each move.

use autochess::review::Classification::{self, *};
use autochess::review::Options;

use crate::{OPERA, read, review, review_at};

fn classes(text: &str) -> Vec<Classification> {
    review(text).plies.iter().map(|ply| ply.classification).collect()
}

#[test]
fn morphys_sacrifices_are_brilliant_and_say_why() {
    let review = review_at(&format!("[WhiteElo \"2690\"] {OPERA}"), 20_000, Options::default());
    let [knight, queen, taken] = [18, 30, 31].map(|ply| &review.plies[ply]);
    assert_eq!([knight, queen, taken].map(|ply| ply.classification), [Brilliant, Brilliant, Forced]);
    assert!(queen.explanation.as_ref().unwrap().to_string().contains("mates in two"));
    assert!(
        review.key_moments.contains(&19) && review.text.contains("the brilliant 10. Nxb5"),
        "{}",
        review.text
    );
    for ply in &review.plies {
        let class = ply.classification;
        let explained = ply.explanation.as_ref().map(|explanation| explanation.classification);
        assert_eq!(explained, (class.is_bad() || class.is_praise()).then_some(class));
        assert!(ply.best_move.is_some() && (class != Best || ply.best_move == Some(ply.mv)));
    }
    assert_eq!(Classification::ALL.iter().map(|&class| review.white.count(class)).sum::<u32>(), 17);

    let mut pgn = read(OPERA);
    review.annotate(&mut pgn);
    let once = pgn.to_string();
    assert!(
        once.contains("Nxb5 $3") && once.contains("{ Autochess: Brilliant. Qb8+ sacrifices the queen"),
        "{once}"
    );
    let mut again = read(&once);
    review.annotate(&mut again);
    assert_eq!(again.to_string(), once);
    crate::review_with(again.game(), &[]).annotate(&mut again);
    assert!(!again.to_string().contains("$3") && !again.to_string().contains("rilliant"), "{again}");
}

#[test]
fn a_recapture_is_never_praised() {
    // The Elephant Trap. Nxd5 is the only good move, and leaves the queen to be taken.
    assert_eq!(
        classes("1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. cxd5 exd5 6. Nxd5 Nxd5 7. Bxd8 *")
            .get(11)
            .map(|class| class.is_praise()),
        Some(false)
    );
}

#[test]
fn a_piece_that_is_won_back_for_nothing_more_is_no_sacrifice() {
    let fork_trick =
        "[FEN \"r1bqk2r/pppp1pp1/2n2n1p/2b1p3/4P3/2N2NP1/PPPP1PBP/R1BQK2R w KQkq - 3 6\"] Nxe5 Nxe5 d4";
    assert!(!classes(fork_trick)[0].is_praise());
}

#[test]
fn the_only_defence_is_great_and_a_sound_exchange_sacrifice_is_brilliant() {
    let first = |fen: &str, moves| {
        review_at(&format!("[FEN \"{fen}\"] {moves}"), 20_000, Options::default()).plies[0].classification
    };
    assert_eq!(first("8/8/8/5k1p/5P1P/6K1/8/8 b - - 0 46", "Ke4"), Great);
    assert_eq!(first("r2q4/p3bkrp/1p1p4/5p2/2PQb3/4RN2/PP3PPP/4R1K1 w - - 6 22", "Rxe4 fxe4"), Brilliant);
}

#[test]
fn a_chance_that_is_let_go_is_a_miss() {
    assert_eq!(classes("1. e4 e5 2. Nf3 Qh4 3. Nc3 *")[3..], [Blunder, Miss]);
}

#[test]
#[cfg(feature = "api")]
fn book_moves_follow_named_theory_and_are_never_bad() {
    let ruy = review("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. h3 *");
    assert_eq!(ruy.opening.unwrap().plies, 10);
    assert!(ruy.plies.iter().enumerate().all(|(index, ply)| (ply.classification == Book) == (index < 10)));
    // The Fool's Mate has a name to its last move.
    assert_eq!(classes("1. f3 e5 2. g4 Qh4#")[2..], [Blunder, Best]);
    assert!(!classes("1. Nf3 Nf6 2. Ng1 Ng8 3. e4 e5 *")[2..].contains(&Book));
}

#[test]
fn every_move_is_explained_on_request() {
    let mut options = Options::default();
    options.explain = true;
    for ply in review_at("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0", 5000, options).plies {
        let explanation = ply.explanation.unwrap();
        assert_eq!(explanation.classification, ply.classification);
        assert_eq!(explanation.bad_move.and_then(|bad| bad.judgement), ply.judgement);
    }
}
