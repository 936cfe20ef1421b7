//! What a side achieves in a line.

use serde::Serialize;
use utoipa::ToSchema;

use crate::chess::{Piece, Square};
use crate::explain::{Achievement, AchievementKind};

/// Something that the side which moves first in `san` brings about.
#[derive(Serialize, ToSchema)]
#[schema(as = Achievement)]
pub struct AchievementAnswer {
    /// What is achieved.
    pub name: AchievementKind,
    /// The line, as far as it takes to show it, in standard algebraic notation.
    pub san: Vec<String>,
    /// Which of those moves bring it about, from 1.
    pub plies: Vec<usize>,
    /// Where the pieces concerned stand.
    pub squares: Vec<Square>,
    /// What those pieces are.
    pub pieces: Vec<Piece>,
    /// About how many centipawns it accounts for.
    pub cp: i32,
    /// All that in English.
    pub text: String,
}

impl From<&Achievement> for AchievementAnswer {
    fn from(achievement: &Achievement) -> Self {
        Self {
            name: achievement.kind,
            san: achievement.start.along(&achievement.moves).map(|(before, mv)| before.san(mv)).collect(),
            plies: achievement.plies.clone(),
            squares: achievement.pieces.iter().map(|one| one.square).collect(),
            pieces: achievement.pieces.iter().map(|one| one.piece).collect(),
            cp: achievement.centipawns,
            text: achievement.to_string(),
        }
    }
}
