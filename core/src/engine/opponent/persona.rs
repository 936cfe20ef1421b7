//! The person that the computer plays as, for all that is not the choice of a move.

use std::time::Duration;

use super::clock::{self, QUICKEST_MOVE};
use super::dice::Dice;
use super::manners;
use crate::chess::{Game, Move};
use crate::engine::{Clock, LikelyMove, Query, Score, Strength};

/// Against a player with fewer seconds in hand than this, people play on in hope of a win on time.
const ABOUT_TO_FLAG: f32 = 20.0;

/// A level or a rating as an opponent: its moves, how long they take, and when it gives up or wants a draw.
///
/// Every answer depends only on the game, the clocks and the seed.
///
/// ```
/// use std::time::Duration;
/// use autochess::chess::Game;
/// use autochess::engine::{Clock, Control, Elo, Persona, Searcher, Table};
///
/// let game = Game::default();
/// let mut persona = Persona::new(Elo::new(1200).ok_or("no such rating")?.into(), 7);
/// persona.clock = Some(Clock::new(Duration::from_secs(180), Duration::from_secs(2)));
///
/// let report = Searcher::new().search(&persona.query(&game), &Table::new(1), &Control::new(), &mut |_| {});
/// let (mv, score) = (report.lines[0].moves[0], report.lines[0].score);
/// assert!(persona.think_time(&game, &report.likely_moves, mv) < Duration::from_secs(30));
/// assert_eq!(persona.declaration(&game, mv, score), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Persona {
    strength: Strength,
    seed: u64,
    /// Its own clock, if the game has clocks.
    pub clock: Option<Clock>,
    /// The other player's clock.
    pub other_clock: Option<Clock>,
}

/// What a player says on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declaration {
    /// Resigns, in place of the move.
    Resign,
    /// Claims a draw: in place of the move if there is one to claim already, and otherwise with it.
    ClaimDraw,
    /// Offers a draw with the move.
    OfferDraw,
}

impl Persona {
    /// The nodes of a search that is deep enough to confirm a [`Self::declaration`].
    pub const CONFIRMING_NODES: u64 = 20_000;

    /// A player with no clock. One `seed` serves a whole game.
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self { strength, seed, clock: None, other_clock: None }
    }

    /// The search that gives its move. The clock makes it hurry, but sets no limit of time.
    pub fn query(&self, game: &Game) -> Query {
        Query { custom: Some(self.strength.on_clock(self.clock)), seed: self.seed, ..Query::new(game) }
    }

    /// How long it thinks about `mv`, given the [`likely_moves`](crate::engine::Report::likely_moves) of that
    /// search. It is never more than half of its clock. With no clock, it is as in a ten-minute game.
    pub fn think_time(&self, game: &Game, likely_moves: &[LikelyMove], mv: Move) -> Duration {
        let clock = self.clock.unwrap_or_else(|| clock::usual_clock(game.position().fullmove_number()));
        let features = clock::think_features(game, likely_moves, mv, self.strength.rating, clock);
        clock::think_time(features, clock, &Dice::for_turn(self.seed, game.position()))
    }

    /// Whether its clock has too little left for a person to make any move.
    pub fn is_out_of_time(&self) -> bool {
        self.clock.is_some_and(|clock| clock.remaining < QUICKEST_MOVE)
    }

    /// What it says, if anything, when it is to move and has chosen `mv`. `score` is from its own side.
    ///
    /// Its own search is shallow, and scores a move that may be a blunder. So if that score leads to a
    /// declaration, ask again with the score of a search of [`Self::CONFIRMING_NODES`] at full strength.
    pub fn declaration(&self, game: &Game, mv: Move, score: Score) -> Option<Declaration> {
        let (rating, seed) = (self.strength.rating, self.seed);
        let may_win_on_time =
            self.other_clock.is_some_and(|other| clock::seconds_in_hand(other) < ABOUT_TO_FLAG);
        if manners::claims_draw(game, mv, score) {
            Some(Declaration::ClaimDraw)
        } else if may_win_on_time {
            None
        } else if manners::resigns(game, rating, seed, score) {
            Some(Declaration::Resign)
        } else {
            manners::offers_draw(game, rating, seed, score).then_some(Declaration::OfferDraw)
        }
    }
}
