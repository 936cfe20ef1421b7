//! What a coach would set as homework: the habits that cost a player most.

use std::fmt;

use super::habits::Habit;
use crate::chess::notation::pgn::PgnGame;
use crate::chess::{Color, Move, Position};
use crate::review::Review;
use crate::review::words::numbered;

/// With fewer games than the first, or a habit in fewer than the second, nothing is said.
pub(super) const FEWEST_GAMES: u32 = 5;
const FEWEST_GAMES_WITH_HABIT: u32 = 3;
const MOST_WEAKNESSES: usize = 5;
const MOST_EXAMPLES: usize = 3;
/// A habit that is rarer than this, beside other such players, is no weakness.
const LEAST_RATIO: f64 = 0.8;
/// The standard deviations by which a count must pass the usual one to be called higher.
/// A dozen habits are tried, so the usual two would too often pass by chance.
const SIGNIFICANT: f64 = 2.33;

/// A habit that costs a player games. It displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weakness {
    /// Which habit.
    pub habit: Habit,
    /// The games that show it.
    pub games: u32,
    /// The games that could have: all of them, or those with an endgame, a won position or clocks.
    pub out_of: u32,
    /// How many times it happened.
    pub count: u32,
    /// How many times it would in such games for others rated `peers`. For time trouble, the opponents' count.
    pub usual_count: f64,
    /// The rating that it is compared with: the player's estimate, to the nearest hundred.
    pub peers: u16,
    /// The points of win percent that it costs in an average game.
    pub cost: f64,
    /// Up to three, the costliest first.
    pub examples: Vec<Example>,
}

/// A move that shows a habit. It displays as the move with its number.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Example {
    /// The game's place among all the games, from 1.
    pub game: usize,
    /// From 1.
    pub ply: usize,
    /// The position that it was played in.
    pub position: Position,
    /// The move.
    pub mv: Move,
    /// The game's web address, if its tags have one.
    pub link: Option<String>,
    cost: f64,
}

/// One habit over a player's games.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tally {
    games: u32,
    out_of: u32,
    count: u32,
    opponents_count: u32,
    chances: usize,
    cost: f64,
    examples: Vec<Example>,
}

impl Tally {
    /// Counts the side `color` of `review`, which is of `pgn`, game number `game`.
    pub(super) fn add(&mut self, habit: Habit, color: Color, review: &Review, pgn: &PgnGame, game: usize) {
        let (chances, lapses) = (habit.chances(review, color), habit.lapses(review, color));
        self.chances += chances;
        self.out_of += u32::from(chances > 0);
        self.count += lapses.len() as u32;
        self.opponents_count += habit.lapses(review, !color).len() as u32;
        // A game can be lost only once.
        self.cost += lapses.iter().map(|lapse| lapse.cost).sum::<f64>().min(100.0);
        let Some(worst) = lapses.iter().max_by(|a, b| a.cost.total_cmp(&b.cost)) else { return };
        let (ply, link) = (&review.plies[worst.ply], link(pgn).map(Into::into));
        self.games += 1;
        self.examples.push(Example {
            game,
            ply: worst.ply + 1,
            position: ply.position,
            mv: ply.mv,
            link,
            cost: worst.cost,
        });
        self.examples.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        self.examples.truncate(MOST_EXAMPLES);
        self.examples.shrink_to_fit();
    }
}

fn link(pgn: &PgnGame) -> Option<&str> {
    let is_link = |text: &&str| text.starts_with("https://") || text.starts_with("http://");
    ["Link", "Site"].into_iter().find_map(|name| pgn.tag(name).filter(is_link))
}

/// `tallies` has one for each habit, over `games` games of someone rated `rating`.
pub(super) fn find(tallies: &[Tally], games: u32, rating: u16) -> Vec<Weakness> {
    let peers = (rating + 50) / 100 * 100;
    let weakness = |(&habit, tally): (&Habit, &Tally)| Weakness {
        habit,
        games: tally.games,
        out_of: tally.out_of,
        count: tally.count,
        usual_count: habit
            .usual_rate(peers)
            .map_or(tally.opponents_count.into(), |rate| rate * tally.chances as f64),
        peers,
        cost: tally.cost / f64::from(games),
        examples: tally.examples.clone(),
    };
    let mut found: Vec<_> =
        Habit::ALL.iter().zip(tallies).map(weakness).filter(Weakness::is_worth_telling).collect();
    found.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    found.truncate(MOST_WEAKNESSES);
    found
}

impl Weakness {
    fn ratio(&self) -> f64 {
        f64::from(self.count) / self.usual_count
    }

    /// Whether chance alone would seldom give so many.
    fn is_unusual(&self) -> bool {
        let count = f64::from(self.count);
        // The square root of a count scatters by about a half. The opponents' count scatters as well.
        let scatter = if self.habit == Habit::TimeTrouble { 0.5_f64.sqrt() } else { 0.5 };
        // Lapses come in runs, as when one threat is ignored for several moves.
        let scatter = scatter * (count / f64::from(self.games.max(1))).sqrt();
        count.sqrt() - self.usual_count.sqrt() >= SIGNIFICANT * scatter && self.ratio() >= 1.2
    }

    /// Everyone makes mistakes in every part of the game, so a broad habit is told only if it stands out.
    fn is_worth_telling(&self) -> bool {
        self.out_of >= FEWEST_GAMES
            && self.games >= FEWEST_GAMES_WITH_HABIT
            && self.cost >= 0.5
            && if self.habit.is_broad() { self.is_unusual() } else { self.ratio() >= LEAST_RATIO }
    }

    fn comparison(&self) -> String {
        match self.ratio() {
            ..1.25 if !self.is_unusual() => "about as often as".into(),
            _ if !self.is_unusual() => "perhaps more often than".into(),
            ratio @ ..1.85 => format!("{:.0}% more often than", (10.0 * (ratio - 1.0)).round() * 10.0),
            ..2.5 => "twice as often as".into(),
            ratio => format!("{ratio:.0} times as often as"),
        }
    }
}

impl fmt::Display for Weakness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, out_of, peers, .. } = self;
        let (did, among) = match self.habit {
            Habit::HangingPieces => ("left a piece hanging", "games"),
            Habit::MissedFreePieces => ("overlooked a piece that you could have taken", "games"),
            Habit::AllowedForks => ("allowed a fork", "games"),
            Habit::MissedForks => ("missed a fork", "games"),
            Habit::AllowedLineTactics => ("allowed a pin, a skewer or a discovered attack", "games"),
            Habit::MissedLineTactics => ("missed a pin, a skewer or a discovered attack", "games"),
            Habit::AllowedMates => ("allowed a short mate", "games"),
            Habit::MissedMates => ("missed a short mate", "games"),
            Habit::HangingPawns => ("left a pawn hanging", "games"),
            Habit::OpeningMistakes => ("went wrong in the opening", "games"),
            Habit::EndgameMistakes => ("went wrong", "endgames"),
            Habit::UnconvertedWins => ("let the win go", "games where you had a won position"),
            Habit::TimeTrouble => {
                let theirs = self.usual_count;
                return write!(
                    f,
                    "You ran short of time in {games} of {out_of} games, and your opponents in {theirs}."
                );
            }
        };
        write!(f, "You {did} in {games} of {out_of} {among}, {} other {peers}s.", self.comparison())
    }
}

impl fmt::Display for Example {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&numbered(&self.position, self.mv))
    }
}
