//! The rating that the moves suggest.

use autochess::review::{Options, Players};

use crate::{read, review_at};

/// Both are rated about 850.
const BEGINNERS: &str = "1. e4 e5 2. d3 Bc5 3. Qe2 Nf6 4. Nf3 Bd6 5. g4 Nc6 6. g5 Nh5 7. Bh3 Nd4 8. Qe3 Nxc2+ 9. Kd1 Nxa1 \
    10. g6 hxg6 11. Ng5 f6 12. Nf3 b6 13. d4 exd4 14. Nxd4 Bf4 15. Qf3 Bxc1 16. Kxc1 Ba6 17. e5 fxe5 18. Nc2 Rf8 19. Qe4 Nf6 \
    20. Qxg6+ Ke7 21. Qxg7+ Rf7 22. Qg3 Ne4 23. Qa3+ Nc5 24. Nxa1 Qh8 25. Bg4 Qh6+ 26. Nd2 Rxf2 27. Re1 Qxd2+ 0-1";
/// Fischer and Spassky, 1972, game 6.
const CHAMPIONS: &str = "1. c4 e6 2. Nf3 d5 3. d4 Nf6 4. Nc3 Be7 5. Bg5 O-O 6. e3 h6 7. Bh4 b6 8. cxd5 Nxd5 9. Bxe7 Qxe7 \
    10. Nxd5 exd5 11. Rc1 Be6 12. Qa4 c5 13. Qa3 Rc8 14. Bb5 a6 15. dxc5 bxc5 16. O-O Ra7 17. Be2 Nd7 18. Nd4 Qf8 19. Nxe6 fxe6 \
    20. e4 d4 21. f4 Qe7 22. e5 Rb8 23. Bc4 Kh8 24. Qh3 Nf8 25. b3 a5 26. f5 exf5 27. Rxf5 Nh7 28. Rcf1 Qd8 29. Qg3 Re7 1-0";

fn estimate(text: &str, nodes: u64) -> Option<u16> {
    Some(review_at(text, nodes, Options::default()).white.rating?.estimate)
}

#[test]
fn beginners_and_champions_are_told_apart_whatever_the_tags_and_the_effort() {
    let [beginner, champion] = [BEGINNERS, CHAMPIONS].map(|game| estimate(game, 1).unwrap());
    assert!(beginner < 1200 && champion > 1900, "{beginner} {champion}");
    assert_eq!(
        estimate(&format!("[WhiteElo \"2700\"] [BlackElo \"2700\"] {BEGINNERS}"), 500),
        Some(beginner)
    );
    assert_eq!(estimate("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *", 1), None);
}

#[test]
fn more_games_narrow_the_interval() {
    let text = format!("[White \"Ann\"] {CHAMPIONS}");
    let (pgn, review, mut players) =
        (read(&text), review_at(&text, 1, Options::default()), Players::default());
    let mut after = |games| {
        (0..games).for_each(|_| players.add(&pgn, &review));
        players.summaries()[0].rating().unwrap()
    };
    let (one, many) = (after(1), after(1000));
    assert_eq!(Some(one), review.white.rating);
    assert!(many.low < many.estimate && many.estimate < many.high, "{many}");
    assert!((100..(one.high - one.low) * 2 / 3).contains(&(many.high - many.low)), "{one}, {many}");
}
