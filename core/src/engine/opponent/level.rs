//! The two ways to ask for a weaker opponent: a rating, or one of eight levels.

use crate::engine::Strength;

/// A rating on the scale of Lichess's rapid games, from 400 to 2800.
///
/// With [`Query::elo`](crate::engine::Query::elo), the engine plays as a person of that rating:
///
/// ```
/// use autochess::chess::Game;
/// use autochess::engine::{Control, Elo, Query, Searcher, Table};
///
/// let game = Game::default();
/// let mut query = Query::new(&game);
/// query.elo = Elo::new(1200);
/// query.seed = 7;
/// let report = Searcher::new().search(&query, &Table::new(1), &Control::new(), &mut |_| {});
/// assert!(report.best_move().is_some_and(|mv| game.position().is_legal(mv)));
/// assert_eq!(Elo::new(3000), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Elo(u16);

impl Elo {
    /// The lowest rating, 400.
    pub const MIN: Self = Self(400);
    /// The highest rating, 2800.
    pub const MAX: Self = Self(2800);

    /// This rating, if it is from 400 to 2800.
    pub fn new(rating: u16) -> Option<Self> {
        (Self::MIN.0..=Self::MAX.0).contains(&rating).then_some(Self(rating))
    }

    /// From 400 to 2800.
    pub const fn rating(self) -> u16 {
        self.0
    }
}

impl From<Elo> for Strength {
    fn from(elo: Elo) -> Self {
        Self::at(elo.0)
    }
}

/// How well the computer plays, from 1 (a beginner) to 8 (beyond any person).
///
/// Each level is a preset rating. It is set by nodes and not by time, so it plays the same on a busy machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// The levels' ratings. The first and the last are beyond the ends of [`Elo`].
const RATINGS: [u16; 8] = [200, 700, 1300, 1950, 2250, 2550, 2750, 3200];

impl Level {
    /// The level of this number, from 1 to 8.
    pub fn new(number: u8) -> Option<Self> {
        (1..=8).contains(&number).then_some(Self(number))
    }

    /// From 1 to 8.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The same as [`Strength::nodes`].
    pub fn nodes(self) -> u64 {
        Strength::from(self).nodes()
    }

    /// The same as [`Strength::table_megabytes`].
    pub fn table_megabytes(self) -> usize {
        Strength::from(self).table_megabytes()
    }
}

impl From<Level> for Strength {
    fn from(level: Level) -> Self {
        Self::at(RATINGS[usize::from(level.0) - 1])
    }
}
