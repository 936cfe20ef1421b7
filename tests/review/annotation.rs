//! A review written into its game.

use autochess::engine::Score::{self, Centipawns, Mate};

use crate::{centipawns, read, review_with};

fn annotated(text: &str, scores: &[Score]) -> String {
    let mut pgn = read(text);
    review_with(pgn.game(), scores).annotate(&mut pgn);
    pgn.to_string()
}

/// Without the story and the checksums.
fn movetext(text: &str) -> String {
    let text = text.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ");
    let text = text.strip_prefix("{ Autochess: ").unwrap().split_once("] } ").unwrap().1;
    let mut pieces = text.split(" [%autochess sum ");
    pieces.next().into_iter().chain(pieces.map(|piece| piece.split_once(']').unwrap().1)).collect()
}

const OWN: &str =
    "[Annotator \"Me\"] 1. e4 {[%eval 9.9,20] [%clk 0:03:00]} e5?? {mine} (1... c5 {[%eval 0.2]}) 2. Nf3! *";

#[test]
fn scores_glyphs_and_lines_are_added() {
    let text = annotated(
        "1. f3 e5 2. g4 Qh4#",
        &[Centipawns(20), Centipawns(-45), Centipawns(-5), Mate(-1), Mate(-1)],
    );
    assert_eq!(
        movetext(&text),
        "1. f3 $6 { [%eval -0.45] } { Autochess: Inaccuracy. a3 was best. [%autochess nag] } (1. a3 { [%autochess] }) \
         1... e5 { [%eval -0.05] } \
         2. g4 $4 { [%eval #-1] } { Autochess: Blunder. a3 was best. [%autochess nag] } (2. a3 { [%autochess] }) \
         2... Qh4# 0-1"
    );
    assert!(
        read(&text).tag("WhiteReview").unwrap().ends_with("acpl 530, inaccuracies 1, mistakes 0, blunders 1")
    );
}

#[test]
fn a_second_review_replaces_the_first_and_keeps_the_users_own() {
    let (harsh, mild) = (centipawns([200, 0, 200, 0]), centipawns([0; 4]));
    let first = annotated(OWN, &harsh);
    assert!(first.matches("$4").count() == 2 && first.contains("Nf3 $1 {"), "{first}");
    assert_eq!(annotated(&first, &harsh), first);

    let second = annotated(&first, &mild);
    assert_eq!(second, annotated(OWN, &mild));
    assert!(second.contains("[Annotator \"Me\"]"));
    assert_eq!(
        movetext(&second),
        "1. e4 { [%eval 0.00] [%clk 0:03:00] } 1... e5 $4 { [%eval 0.00] } { mine } (1... c5 { [%eval 0.2] }) \
         2. Nf3 $1 { [%eval 0.00] } *"
    );
}

#[test]
fn a_move_keeps_its_authors_glyph_and_words_and_gets_no_second_glyph() {
    let marked = "1. e4?? { (0.2 → -2.5) Blunder. d4 was best. } *";
    let once = annotated(marked, &centipawns([20, -45]));
    assert_eq!(
        movetext(&once),
        "1. e4 $4 { [%eval -0.45] } { (0.2 → -2.5) Blunder. d4 was best. } \
         { Autochess: Inaccuracy. a3 was best. [%autochess] } (1. a3 { [%autochess] }) *"
    );
    // As version 0.1 left it.
    let doubled =
        "1. e4 $4 $6 { (0.2 → -2.5) Blunder. d4 was best. } { Inaccuracy. a3 was best. [%autochess nag] } *";
    assert_eq!(annotated(doubled, &centipawns([20, -45])), once);
}

#[test]
fn a_reason_is_known_again_among_the_users_words() {
    let saved =
        "1. e4? {Hasty. Autochess: Mistake. e4 loses a\npawn. d4 was better. [%autochess nag] Really?} *";
    assert_eq!(
        movetext(&annotated(saved, &centipawns([0, 0]))),
        "1. e4 { [%eval 0.00] } { Hasty. Really? } *"
    );
}

#[test]
fn notes_are_known_again_after_another_program_has_saved_them() {
    let saved = "1. e4?? {[%eval\n-2.00] Hasty. Blunder. a3 was\nbest. [%autochess nag] Really?} \
                 (1. a3 {[%autochess]}) (1. a3 {I like it} {[%autochess]}) *";
    assert_eq!(
        movetext(&annotated(saved, &centipawns([0, 0]))),
        "1. e4 { [%eval 0.00] } { Hasty. Really? } (1. a3 { I like it } { [%autochess] }) *"
    );
}

fn reviewed_again(saved: &str) -> String {
    movetext(&annotated(saved, &centipawns([0, 0])))
}

#[test]
fn words_typed_into_our_comment_are_kept() {
    // As a file holds it, so the checksum's method cannot change unseen.
    let saved = "1. e4 $6 { Autochess: Inaccuracy. a3 was best. [%autochess nag] [%autochess sum 1d8200] } *";
    let first = annotated("1. e4 *", &centipawns([20, -45]));
    assert!(first.contains(&saved[9..saved.len() - 2]), "{first}");

    assert_eq!(reviewed_again(saved), "1. e4 { [%eval 0.00] } *");
    for typed in ["I saw that.", "d4 was best.", "Was it?", "Хм"] {
        let edited = saved.replace("was best. ", &format!("was\nbest. {typed}"));
        assert_eq!(reviewed_again(&edited), format!("1. e4 {{ [%eval 0.00] }} {{ {typed} }} *"));
    }
    assert_eq!(
        reviewed_again(&saved.replace("a3 was", "a3, says Ann, was")),
        "1. e4 { [%eval 0.00] } { Autochess: Inaccuracy. a3, says Ann, was best. } *"
    );
}

#[test]
fn words_typed_into_a_comment_of_the_released_version_are_kept() {
    for ours in [
        "Blunder. a3 was best.",
        "Autochess: Blunder. Nf6 allows mate in one, Qxf7#. g6 would have stopped it.",
        "Autochess: Blunder. Qh5 loses the queen. It puts the queen where it can be taken by Nxh5. O-O was better: it \
         castles, tucking the king away.",
        "Autochess: Blunder. h3 misses Nc7+, which forks the king and the queen on a8.",
        "Autochess: Blunder. h3 misses mate in one, Re8#. Re8# is a back-rank mate, as the king's own pieces shut it \
         in. h3 also loses a rook after Rxe1+.",
    ] {
        assert_eq!(
            reviewed_again(&format!("1. e4?? {{ {ours} [%autochess nag] }}")),
            "1. e4 { [%eval 0.00] } *"
        );
        for typed in ["I saw that. Really", "Nc3 was my idea.", "d4 was better."] {
            let saved = format!("1. e4?? {{ {ours} {typed} [%autochess nag] }}");
            assert_eq!(reviewed_again(&saved), format!("1. e4 {{ [%eval 0.00] }} {{ {typed} }} *"));
        }
    }
}

#[test]
fn the_story_opens_the_game_once_and_after_the_authors_words() {
    let level = centipawns([0, 0]);
    let once = annotated("{Round one.} 1. e4 *", &level);
    let story = "{ Round one. }\n{ Autochess: Neither side was ever clearly ahead";
    assert!(once.contains(story) && annotated(&once, &level) == once, "{once}");
    // Some programs join the comments.
    assert_eq!(annotated(&once.replace(" }\n{ Autochess", " Autochess"), &level), once);
}

#[test]
fn a_file_of_the_released_version_is_reviewed_as_its_source_would_be() {
    let source = "[White \"Ann\"] {My game.} 1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 {Hm.} 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";
    let review = crate::review(source);
    let [old, new] =
        [include_str!("released.pgn"), source].map(|text| review.to_pgn(read(text), Default::default()));
    assert_eq!(old, new);
}
