//! From scores to judgements and accuracy.

use autochess::chess::Game;
use autochess::engine::Score::{self, Centipawns, Mate};
use autochess::engine::{Searcher, Table};
use autochess::review::Judgement::{self, Blunder, Inaccuracy, Mistake};
use autochess::review::{Player, Review, queries};

use crate::{centipawns, lines, read, review_by_search, review_with};

fn game(text: &str) -> Game {
    read(text).game().clone()
}

fn judgements(review: &Review) -> Vec<Option<Judgement>> {
    review.plies.iter().map(|ply| ply.judgement).collect()
}

fn searched(game: &Game) -> Review {
    review_by_search(game, 2000, &mut Searcher::new(), &Table::new(1))
}

#[test]
fn thresholds_are_exact() {
    let of_loss = |loss: i32| Judgement::of(Centipawns(0), Centipawns(-loss));
    assert_eq!(
        [-300, 54, 55, 110, 111, 168, 169].map(of_loss),
        [None, None, Some(Inaccuracy), Some(Inaccuracy), Some(Mistake), Some(Mistake), Some(Blunder)]
    );
    for (lead, judgement) in
        [(-50, Blunder), (700, Blunder), (701, Mistake), (999, Mistake), (1000, Inaccuracy)]
    {
        assert_eq!(Judgement::of(Centipawns(-lead), Mate(-3)), Some(judgement));
        assert_eq!(Judgement::of(Mate(3), Centipawns(lead)), Some(judgement));
    }
    assert_eq!(Judgement::of(Mate(1), Mate(-1)), Some(Blunder));
    for (before, after) in [(Mate(1), Mate(9)), (Mate(-9), Mate(-1)), (Centipawns(2000), Centipawns(1000))] {
        assert_eq!(Judgement::of(before, after), None);
    }
}

#[test]
fn scores_beyond_ten_pawns_are_not_capped_for_a_judgement() {
    // With a cap, the first would be no judgement and the second an inaccuracy.
    assert_eq!(Judgement::of(Centipawns(3000), Centipawns(750)), Some(Inaccuracy));
    assert_eq!(Judgement::of(Centipawns(-560), Centipawns(-3000)), Some(Mistake));
}

#[test]
fn a_long_mate_that_one_search_has_not_yet_seen_is_not_judged() {
    let judge = |scores: [Score; 2]| review_with(&game("e4"), &scores).plies[0].judgement;
    assert_eq!([judge([Centipawns(-750), Mate(-9)]), judge([Mate(9), Centipawns(750)])], [None, None]);
    assert_eq!(
        [judge([Centipawns(-750), Mate(-2)]), judge([Centipawns(-100), Mate(-9)])],
        [Some(Mistake), Some(Blunder)]
    );
}

#[test]
fn a_mate_that_becomes_a_table_win_is_not_lost() {
    assert_eq!(Judgement::of(Score::Mate(14), Score::Centipawns(19_973)), None);
    assert_eq!(Judgement::of(Score::Centipawns(-19_973), Score::Mate(-14)), None);
    assert_eq!(Judgement::of(Score::Centipawns(19_973), Score::Centipawns(0)), Some(Judgement::Blunder));
}

#[test]
fn the_formulas_give_these_figures() {
    let scores = centipawns([20, 10, 90, 90, 500, -1500]);
    let review = review_with(&game("e4 e5 Nf3 Nc6 Bb5"), &scores);
    assert_eq!(judgements(&review), [None, Some(Inaccuracy), None, Some(Blunder), Some(Blunder)]);
    assert_eq!(review.plies.iter().flat_map(|ply| ply.score).collect::<Vec<_>>(), scores[1..]);
    assert_eq!(review.plies[1].best.as_ref().map(|line| line.score), Some(Centipawns(-10)));
    assert!(review.plies.iter().all(|ply| ply.best.is_some() == ply.judgement.is_some()));

    let figures = |player: Player| {
        (
            format!("{:.2}", player.accuracy.unwrap()),
            player.acpl.unwrap(),
            [player.inaccuracies, player.mistakes, player.blunders],
        )
    };
    assert_eq!(figures(review.white), ("5.49".into(), 503, [0, 0, 1]));
    assert_eq!(figures(review.black), ("39.64".into(), 245, [1, 0, 1]));
}

#[test]
fn a_longer_game_has_wider_windows() {
    let moves =
        "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5 c4 c5 d4 d5 e4 e5 f4 f5 g4 g5 h4 h5";
    let scores: Vec<Score> =
        (0..=32).map(|ply| Centipawns(if ply % 2 == 0 { ply * 9 } else { -ply * (ply % 5) })).collect();
    let review = review_with(&game(moves), &scores);
    assert_eq!(
        format!("{:.2} {:.2}", review.white.accuracy.unwrap(), review.black.accuracy.unwrap()),
        "45.67 42.89"
    );
}

#[test]
fn the_best_move_and_the_only_move_are_never_blamed() {
    let only = review_with(&game("[FEN \"k7/8/1K6/8/8/8/8/7R b - - 0 1\"] Kb8"), &[Centipawns(0), Mate(1)]);
    assert_eq!((judgements(&only), only.white), (vec![None], Player::default()));

    let game = game("e4");
    let mut best = lines(&game, &centipawns([0, -500]));
    best[0].as_mut().unwrap().moves = game.moves().to_vec();
    assert_eq!(judgements(&Review::new(&game, &best)), [None]);
}

#[test]
fn a_move_that_the_search_missed_shows_up_the_mistake_before_it() {
    let review = review_with(&game("e4 e5 Nf3"), &[Centipawns(0), Centipawns(0), Centipawns(0), Mate(4)]);
    assert_eq!(
        (judgements(&review), review.plies[1].score),
        (vec![None, Some(Blunder), None], Some(Mate(5)))
    );
}

#[test]
fn a_finished_game_has_no_score() {
    let mated = searched(&game("f3 e5 g4 Qh4#"));
    assert_eq!((mated.plies[2].score, mated.plies[2].judgement), (Some(Mate(-1)), Some(Blunder)));
    assert_eq!(
        (mated.plies[3].score, mated.plies[3].win_percent, mated.plies[3].judgement),
        (None, 0.0, None)
    );

    let start = "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"]";
    let stalemate = &searched(&game(&format!("{start} Qf7"))).plies[0];
    assert_eq!((stalemate.score, stalemate.win_percent, stalemate.judgement), (None, 50.0, Some(Blunder)));
    let bare = &searched(&game(&format!("{start} Qf6+ Kg8 Qf8+ Kxf8"))).plies[3];
    assert_eq!((bare.score, bare.win_percent), (None, 50.0));
}

#[test]
fn to_repeat_a_won_position_a_third_time_is_a_blunder() {
    let review = searched(&game("[FEN \"4k3/8/8/8/8/8/PP6/QK6 b - - 0 1\"] Kd8 Kc1 Ke8 Kb1 Kd8 Kc1 Ke8 Kb1"));
    assert_eq!((review.plies[7].score, review.plies[7].judgement), (Some(Centipawns(0)), Some(Blunder)));
}

#[test]
fn there_is_a_query_for_each_position_of_any_game() {
    assert_eq!(searched(&game("*")).white, Player::default());
    let longest = game(&"Nf3 Nf6 Ng1 Ng8 ".repeat(4425));
    assert_eq!(queries(&longest).len(), 17_701);
    assert!(Review::new(&longest, &[]).plies[150..].iter().all(|ply| ply.score.is_none()));
}
