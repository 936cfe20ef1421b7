//! Phases, the turning point, the key moments and the story.

use autochess::review::Phase;

use crate::{centipawns, read, review, review_with};

#[test]
fn the_phase_follows_the_pieces_and_never_goes_back() {
    let phases =
        |text| review_with(read(text).game(), &[]).plies.iter().map(|ply| ply.phase).collect::<Vec<_>>();
    assert_eq!(phases("e4"), [Phase::Opening]);
    assert_eq!(phases("[FEN \"rnbqkbnr/8/8/8/8/8/8/RNBQKBNR w - - 0 16\"] Nc3"), [Phase::Middlegame]);
    let promoting = "[FEN \"rr2k2r/6P1/8/8/8/8/8/RR2K2N w - - 0 40\"] g8=Q+ Ke7";
    assert_eq!(phases(promoting), [Phase::Endgame; 2]);
}

#[test]
fn the_turning_point_is_the_bad_move_that_was_never_made_good() {
    let game = read("e4 e5 Nf3 Nc6 Bb5 a6");
    let point = |scores| review_with(game.game(), &centipawns(scores)).turning_point;
    // White's first blunder is returned, and Black's second is not.
    assert_eq!(point([0, -900, 0, 0, 400, 400, 500]), Some(4));
    // The slip that tipped it counts for less than the blunder after it.
    assert_eq!(point([120, 120, 200, 200, 200, 200, 900]), Some(6));
    assert_eq!(point([0; 7]), None);
    assert_eq!(point([500; 7]), None);
}

#[test]
fn a_result_that_the_board_does_not_bear_out_has_no_turning_point() {
    let point = |result| review(&format!("1. e4 e5 2. Nf3 Qh4 3. Nxh4 {result}")).turning_point;
    assert_eq!(["1-0", "0-1", "1/2-1/2"].map(point), [Some(4), None, None]);
    assert_eq!(review("[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"] Qf7 1/2-1/2").turning_point, Some(1));
}

#[test]
fn the_story_follows_the_lead() {
    let game = read("e4 e5 Nf3 Nc6 Bb5 a6");
    let story = |scores| review_with(game.game(), &centipawns(scores)).text;
    let stories = [
        (
            [0; 7],
            "Neither side was ever clearly ahead, and neither made a mistake. The moves stop after 3...a6.",
        ),
        ([500; 7], "White was ahead from the first move to the last."),
        ([0, 0, 0, 0, 400, 400, 400], "The game was in the balance until Black's 2...Nc6, where "),
        ([100, 120, 140, 160, 180, 200, 220], "White got on top little by little, and led from move 2."),
        ([0, 0, 500, 500, 500, 0, 0], "White was winning after 1...e5, but let it slip with 3. Bb5, where "),
        ([0, 0, 500, 0, 0, 0, 0], "White would have been winning with 2. a3, but played 2. Nf3."),
        (
            [0, 0, 500, 500, 500, -250, -250],
            "White was winning after 1...e5. Then the game swung to Black with 3. Bb5",
        ),
    ];
    for (scores, start) in stories {
        assert!(story(scores).starts_with(start), "{}", story(scores));
    }
    assert!(story([0, 0, 0, 0, 250, 250, 250]).ends_with("after 3...a6, with White clearly better."));
}

#[test]
fn the_story_is_true_of_each_way_that_a_game_ends() {
    let start = "The game was in the balance until Black's 2...Qh4, which loses the queen. ";
    let endings = [
        ("1-0", "Normal", "Black resigned after 3. Nxh4."),
        ("1-0", "Time won by resignation", "Black resigned after 3. Nxh4."),
        ("1-0", "?", "White won after 3. Nxh4."),
        ("0-1", "Time forfeit", "White lost on time after 3. Nxh4, though winning on the board."),
        ("0-1", "Ann won on time", "White lost on time after 3. Nxh4, though winning on the board."),
        (
            "0-1",
            "Ann won - game abandoned",
            "White left the game after 3. Nxh4, though winning on the board.",
        ),
        ("0-1", "?", "White lost the game after 3. Nxh4, though winning on the board."),
        (
            "1/2-1/2",
            "Game drawn by agreement",
            "The game was drawn by agreement after 3. Nxh4, with White winning.",
        ),
    ];
    for (result, termination, ending) in endings {
        let review = review(&format!("[Termination \"{termination}\"] 1. e4 e5 2. Nf3 Qh4 3. Nxh4 {result}"));
        assert_eq!(review.text, [start, ending].concat());
        assert!(review.key_moments.contains(&4));
    }
    let stalemate = review("[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"] Qf7 1/2-1/2").text;
    assert!(
        stalemate.ends_with("but played 1. Qf7. The game was drawn by stalemate after 1. Qf7."),
        "{stalemate}"
    );
    assert_eq!(review("*").text, "The game has no moves.");
}

#[test]
fn the_key_moments_are_the_five_largest_in_order() {
    let game = read("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6");
    let review = review_with(game.game(), &centipawns([0, -60, 0, -500, 0, -400, 0, -300, 150]));
    assert_eq!(review.key_moments, [3, 4, 5, 6, 8]);
}
