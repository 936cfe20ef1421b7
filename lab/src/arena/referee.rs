//! Short games that a third engine scores.
//!
//! Most moves of a whole game come when it is already drawn or won, and say little about the players.
//! These games stop before that. The players' own scores cannot decide them, or tuning would reward boasting.

use std::ops::Range;

use anyhow::{Context, Result};
use autochess::chess::{Color, Game, Position};
use autochess::engine::WdlModel;

use super::game::{Ending, centipawns, held, play_on};
use crate::players::{Limit, Player};

const PLIES: usize = 30;
/// A game stops sooner once the players agree on a lead of this many centipawns for this many plies.
const DECIDED: (i32, usize) = (280, 2);
/// The same for a draw.
const LEVEL: (i32, usize) = (2, 4);
const UNFINISHED: &str = "unfinished";

const REFEREE_LIMIT: Limit = Limit { movetime: None, nodes: Some(25_000) };
/// What the referee's score is worth, whatever the material.
const ODDS: WdlModel = WdlModel { midpoint: [110.0; 2], scale: [55.0; 2] };
/// A game whose lead is in this range could go either way, so the next pair carries it on.
const OPEN: Range<i32> = 36..170;
/// But not from this many plies on.
const LONGEST: usize = 100;

pub struct Referee {
    engine: Box<dyn Player>,
    /// The game that the next pair carries on, which brings endings into play.
    open: Option<Game>,
}

impl Referee {
    pub fn new(engine: Box<dyn Player>) -> Self {
        Self { engine, open: None }
    }

    /// The half points by which `first` is expected to pass an even score in a pair of games. They start
    /// from `opening`, unless the last pair left a game open.
    pub fn lead(
        &mut self,
        first: &mut dyn Player,
        second: &mut dyn Player,
        opening: &Position,
        limit: Limit,
    ) -> Result<f64> {
        let start = self.open.take().unwrap_or_else(|| Game::new(*opening));
        let as_white = self.half_points([first, second], &start, limit)?;
        Ok(as_white - self.half_points([second, first], &start, limit)?)
    }

    /// Plays a short game, and returns the half points that White can expect.
    fn half_points(&mut self, players: [&mut dyn Player; 2], start: &Game, limit: Limit) -> Result<f64> {
        let record = play_on(players, start.clone(), limit, long_enough)?;
        if record.ending != UNFINISHED {
            return Ok(record.half_points(Color::White) as f64);
        }
        self.engine.new_game()?;
        let score =
            self.engine.ask(&record.game, REFEREE_LIMIT)?.score.context("the referee gave no score")?;
        let lead = centipawns(score.for_white(record.game.position().turn()));
        let [win, loss] = ODDS.chances(lead, record.game.position().board());
        if OPEN.contains(&lead.abs()) && record.scores.len() == PLIES && record.game.moves().len() < LONGEST {
            self.open = Some(record.game);
        }
        Ok(1.0 + win - loss)
    }
}

fn long_enough(scores: &[Option<i32>]) -> Option<Ending> {
    let settled = held(scores, DECIDED.1, |score| score.abs() > DECIDED.0)
        || held(scores, LEVEL.1, |score| score.abs() <= LEVEL.0);
    (settled || scores.len() == PLIES).then_some((None, UNFINISHED))
}

#[cfg(test)]
mod tests {
    use autochess::engine::Score;

    use super::*;
    use crate::arena::game::tests::Script;
    use crate::players::Reply;

    /// Kasparov against Topalov, Wijk aan Zee 1999.
    const GAME: &str = "e2e4 d7d6 d2d4 g8f6 b1c3 g7g6 c1e3 f8g7 d1d2 c7c6 f2f3 b7b5 g1e2 b8d7 e3h6 g7h6 d2h6 c8b7 \
        a2a3 e7e5 e1c1 d8e7 c1b1 a7a6 e2c1 e8c8 c1b3 e5d4 d1d4 c6c5";

    /// Gives these scores in turn.
    struct Opinions(std::vec::IntoIter<i32>);

    impl Player for Opinions {
        fn new_game(&mut self) -> Result<()> {
            Ok(())
        }

        fn ask(&mut self, _: &Game, _: Limit) -> Result<Reply> {
            Ok(Reply { score: self.0.next().map(Score::Centipawns), ..Reply::default() })
        }
    }

    /// The first player's lead, and the plies of the game that is left open.
    fn refereed(moves: [&'static str; 2], opinions: Vec<i32>) -> (f64, Option<usize>) {
        let mut referee = Referee::new(Box::new(Opinions(opinions.into_iter())));
        let [mut first, mut second] = moves.map(Script);
        let lead = referee.lead(&mut first, &mut second, &Position::initial(), REFEREE_LIMIT).unwrap();
        (lead, referee.open.map(|game| game.moves().len()))
    }

    #[test]
    fn the_referee_scores_both_games_and_an_open_one_is_kept() {
        assert_eq!(refereed([GAME; 2], vec![100, 100]), (0.0, Some(PLIES)));
        let (lead, open) = refereed([GAME; 2], vec![900, 0]);
        assert!((lead - 1.0).abs() < 0.001 && open.is_none(), "{lead}");
        assert!(refereed([GAME; 2], vec![-60, 60]).0 < -0.4);
    }

    #[test]
    fn a_game_that_ends_by_itself_needs_no_referee() {
        assert_eq!(refereed(["f2f3 e7e5 g2g4 d8h4"; 2], Vec::new()), (0.0, None));
        assert_eq!(refereed(["e2e4 e7e5", "a1a8 a8a1"], Vec::new()), (2.0, None));
    }

    #[test]
    fn a_game_stops_early_only_when_both_players_find_it_settled() {
        assert!(long_enough(&[Some(50), Some(-300), Some(-300)]).is_some());
        assert!(long_enough(&[Some(0); 4]).is_some());
        assert!(long_enough(&[Some(300), Some(0)].repeat(10)).is_none());
    }
}
