//! The puzzles that ship, and the choice among them.

use std::collections::HashSet;

use autochess::puzzle::{Collection, Goal, Progress, Puzzle, Theme};

#[test]
fn there_are_enough_and_each_is_whole_and_different() {
    let (collection, mut positions) = (Collection::embedded(), HashSet::new());
    for puzzle in collection.iter() {
        assert!(positions.insert(puzzle.position().key()), "{}", puzzle.id());
        assert!(puzzle.goal() == Goal::Win && puzzle.game().moves().len() == 1);
    }
    assert!(positions.len() >= 20_000 && positions.len() == collection.count(&[]));
    assert!(include_bytes!("../../src/puzzle/collection.bin").len() < 800_000);
}

#[test]
fn every_theme_has_puzzles_that_show_it() {
    // The games that were mined have no puzzle with an underpromotion.
    assert_eq!(Collection::embedded().count(&[Theme::UnderPromotion]), 0, "the manual says so");
    for &theme in Theme::ALL.iter().filter(|&&theme| theme != Theme::UnderPromotion) {
        let puzzles = Collection::embedded().choose(None, &[theme], 40, 1);
        assert!(!puzzles.is_empty(), "{theme:?}");
        for puzzle in puzzles {
            assert!(puzzle.themes().contains(&theme), "run `lab puzzles pack`: {theme:?}, {}", puzzle.id());
            let attempt = puzzle.id().parse::<Puzzle>().unwrap().judge(&puzzle.solution().moves);
            assert_eq!(attempt.unwrap().unwrap().progress, Progress::Solved);
        }
    }
}

#[test]
fn the_puzzles_are_near_the_rating_asked_for() {
    let common = [&[][..], &[Theme::Endgame], &[Theme::Middlegame], &[Theme::Fork]];
    let choices = (600..=2400).step_by(50).map(|rating| (rating, &[][..]));
    for (rating, themes) in
        choices.chain(common.into_iter().flat_map(|themes| [(800, themes), (2000, themes)]))
    {
        let puzzles = Collection::embedded().choose(Some(rating), themes, 10, rating.into());
        let ratings: Vec<_> = puzzles.iter().map(Puzzle::rating).collect();
        assert!(ratings.len() == 10 && ratings.is_sorted(), "{ratings:?}");
        assert!(
            ratings.iter().all(|given| given.abs_diff(rating) <= 150),
            "{rating} {themes:?}: {ratings:?}"
        );
    }
}

#[test]
fn a_seed_repeats_the_choice_and_no_puzzle_comes_twice() {
    let choose = |seed| Collection::embedded().choose(Some(1200), &[Theme::Fork, Theme::Endgame], 100, seed);
    assert!(choose(1) == choose(1) && choose(1) != choose(2));
    assert_eq!(choose(1).iter().map(Puzzle::id).collect::<HashSet<_>>().len(), 100);
}

#[test]
fn with_none_near_the_rating_the_nearest_are_chosen() {
    let (collection, themes) = (Collection::embedded(), [Theme::SmotheredMate]);
    let all = collection.choose(None, &themes, usize::MAX, 1);
    assert_eq!(all.len(), collection.count(&themes));
    assert!(collection.choose(Some(4000), &themes, 1, 1)[0].rating() >= all[all.len() - 5].rating());
    assert_eq!(collection.choose(Some(1000), &[Theme::MateIn1, Theme::MateIn2], 5, 1), []);
}
