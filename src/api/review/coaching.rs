//! A player's results, openings and weaknesses.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::answer::tenths;
use crate::chess::Color;
use crate::puzzle::Theme;
use crate::review::{Example, Habit, OpeningRecord, RepeatedMistake, Results, Weakness};

/// Results with each colour.
#[derive(Serialize, ToSchema)]
pub struct ResultsByColor {
    /// As White.
    pub white: ResultsAnswer,
    /// As Black.
    pub black: ResultsAnswer,
}

/// How some games ended. One with no result is not counted.
#[derive(Serialize, ToSchema)]
#[schema(as = Results)]
pub struct ResultsAnswer {
    /// The games won.
    pub wins: u32,
    /// The games drawn.
    pub draws: u32,
    /// The games lost.
    pub losses: u32,
}

/// How a player does in one opening, with one colour.
#[derive(Serialize, ToSchema)]
#[schema(as = OpeningRecord)]
pub struct OpeningRecordAnswer {
    /// The player's colour.
    pub color: Color,
    /// The opening, without its variation.
    #[schema(examples("Sicilian Defense"))]
    pub name: String,
    /// How many games.
    pub games: u32,
    /// How they ended.
    pub results: ResultsAnswer,
    /// The share of the points, from 0 to 100; null with no finished game.
    #[schema(required)]
    pub score: Option<f64>,
    /// The mean of the games' accuracies; null with no moves.
    #[schema(required)]
    pub accuracy: Option<f64>,
    /// The move number at which the first mistake or blunder most often comes; null if there is none by move 20.
    #[schema(required)]
    pub goes_wrong_at: Option<u32>,
    /// A bad move that was played more than once in the same position, or null.
    #[schema(required)]
    pub repeated_mistake: Option<RepeatedMistakeAnswer>,
}

/// A bad move that a player repeats.
#[derive(Serialize, ToSchema)]
#[schema(as = RepeatedMistake)]
pub struct RepeatedMistakeAnswer {
    /// The move, with its number.
    #[schema(examples("5...Nxd5"))]
    pub played: String,
    /// What to play instead.
    #[schema(examples("5...Na5"))]
    pub better: String,
    /// In how many games.
    pub games: u32,
}

/// A habit that costs a player games.
#[derive(Serialize, ToSchema)]
#[schema(as = Weakness)]
pub struct WeaknessAnswer {
    /// Which habit.
    pub name: Habit,
    /// A sentence for the player.
    pub text: String,
    /// The games that show it.
    pub games: u32,
    /// The games that could have: all of them, or those with an endgame, a won position or clocks.
    pub out_of: u32,
    /// How many times it happens in such a game.
    pub rate: f64,
    /// The same for other players rated `peers` or, for `time_trouble`, for the opponents.
    pub usual_rate: f64,
    /// The player's estimated rating, to the nearest hundred.
    pub peers: u16,
    /// The points of win percent that it costs in an average game.
    pub cost: f64,
    /// Up to three plies that show it, the costliest first.
    pub examples: Vec<ExampleAnswer>,
    /// The puzzle themes that train it. Ask `/v1/puzzle` for one at a time.
    pub themes: Vec<Theme>,
}

/// A ply that shows a habit.
#[derive(Serialize, ToSchema)]
#[schema(as = ExamplePly)]
pub struct ExampleAnswer {
    /// Its game's place in `games`, from 1.
    pub game: usize,
    /// Its place in that game's `plies`, from 1.
    pub ply: usize,
    /// The position that it was played in.
    pub fen: String,
    /// The move.
    pub san: String,
}

impl From<Results> for ResultsAnswer {
    fn from(Results { wins, draws, losses }: Results) -> Self {
        Self { wins, draws, losses }
    }
}

impl From<&OpeningRecord> for OpeningRecordAnswer {
    fn from(record: &OpeningRecord) -> Self {
        let repeated =
            |RepeatedMistake { played, better, games }| RepeatedMistakeAnswer { played, better, games };
        Self {
            color: record.color,
            name: record.name.clone(),
            games: record.games,
            results: record.results.into(),
            score: record.results.score().map(tenths),
            accuracy: record.accuracy().map(tenths),
            goes_wrong_at: record.goes_wrong_at(),
            repeated_mistake: record.repeated_mistake().map(repeated),
        }
    }
}

impl From<&Weakness> for WeaknessAnswer {
    fn from(weakness: &Weakness) -> Self {
        let rate = |count: f64| (100.0 * count / f64::from(weakness.out_of)).round() / 100.0;
        let example = |&Example { game, ply, position, mv, .. }: &Example| ExampleAnswer {
            game,
            ply,
            fen: position.fen(),
            san: position.san(mv),
        };
        Self {
            name: weakness.habit,
            text: weakness.to_string(),
            games: weakness.games,
            out_of: weakness.out_of,
            rate: rate(weakness.count.into()),
            usual_rate: rate(weakness.usual_count),
            peers: weakness.peers,
            cost: tenths(weakness.cost),
            examples: weakness.examples.iter().map(example).collect(),
            themes: weakness.habit.themes().into(),
        }
    }
}
