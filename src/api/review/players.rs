//! What a review's games say of each player.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::coaching::{OpeningRecordAnswer, ResultsByColor, WeaknessAnswer};
use crate::api::answer::tenths;
use crate::explain::{Cause, MotifKind};
use crate::review::{Phase, PlayerSummary, Players, Rating};

/// How one name in the `White` and `Black` tags played, over all its games.
#[derive(Serialize, ToSchema)]
#[schema(as = PlayerSummary)]
pub struct SummaryAnswer {
    /// As the tags have it.
    pub name: String,
    /// How many games.
    pub games: u32,
    /// The mean of the games' accuracies; null with no moves.
    #[schema(required)]
    pub accuracy: Option<f64>,
    /// The same in each phase.
    pub accuracy_by_phase: ByPhase,
    /// The count of inaccuracies.
    pub inaccuracies: u32,
    /// The count of mistakes.
    pub mistakes: u32,
    /// The count of blunders.
    pub blunders: u32,
    /// The bad moves, counted by their `cause`.
    #[schema(value_type = BTreeMap<String, u32>, examples(json!({"loses_material": 3})))]
    pub causes: BTreeMap<Cause, u32>,
    /// The bad moves, counted by the motifs that they allowed or missed.
    #[schema(value_type = BTreeMap<String, u32>, examples(json!({"fork": 2})))]
    pub motifs: BTreeMap<MotifKind, u32>,
    /// The part of `motifs` that were missed.
    #[schema(value_type = BTreeMap<String, u32>, examples(json!({"fork": 1})))]
    pub missed_motifs: BTreeMap<MotifKind, u32>,
    /// Wins, draws and losses with each colour.
    pub results: ResultsByColor,
    /// One estimate from all the games; null if the moves are too few.
    #[schema(required)]
    pub rating: Option<RatingAnswer>,
    /// White's openings and then Black's, those with the most games first.
    pub repertoire: Vec<OpeningRecordAnswer>,
    /// Up to five habits, the costliest first. There are none with fewer than five games.
    pub weaknesses: Vec<WeaknessAnswer>,
}

/// The Lichess rapid rating that some moves suggest, with an 80% interval.
#[derive(Serialize, ToSchema)]
#[schema(as = Rating)]
pub struct RatingAnswer {
    /// The true rating is as likely to be above as below.
    pub estimate: u16,
    /// One in ten such players is rated lower.
    pub low: u16,
    /// One in ten is rated higher.
    pub high: u16,
}

impl From<Rating> for RatingAnswer {
    fn from(Rating { estimate, low, high }: Rating) -> Self {
        Self { estimate, low, high }
    }
}

/// An accuracy for each phase, or null with no move in it.
#[derive(Serialize, ToSchema)]
#[schema(as = AccuracyByPhase)]
pub struct ByPhase {
    /// In the opening.
    #[schema(required)]
    pub opening: Option<f64>,
    /// In the middlegame.
    #[schema(required)]
    pub middlegame: Option<f64>,
    /// In the endgame.
    #[schema(required)]
    pub endgame: Option<f64>,
}

impl From<[Option<f64>; 3]> for ByPhase {
    fn from(accuracies: [Option<f64>; 3]) -> Self {
        let [opening, middlegame, endgame] = accuracies.map(|accuracy| accuracy.map(tenths));
        Self { opening, middlegame, endgame }
    }
}

impl SummaryAnswer {
    pub(crate) fn all(players: &Players) -> Vec<Self> {
        players.summaries().into_iter().map(Self::new).collect()
    }

    fn new(player: &PlayerSummary) -> Self {
        let [inaccuracies, mistakes, blunders] = player.judgements;
        Self {
            name: player.name.clone(),
            games: player.games,
            accuracy: player.accuracy().map(tenths),
            accuracy_by_phase: Phase::ALL.map(|phase| player.accuracy_in(phase)).into(),
            inaccuracies,
            mistakes,
            blunders,
            causes: player.causes.clone(),
            motifs: player.motifs.clone(),
            missed_motifs: player.missed_motifs.clone(),
            results: ResultsByColor { white: player.results[0].into(), black: player.results[1].into() },
            rating: player.rating().map(Into::into),
            repertoire: player.repertoire().into_iter().map(Into::into).collect(),
            weaknesses: player.weaknesses().iter().map(Into::into).collect(),
        }
    }
}
