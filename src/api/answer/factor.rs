//! Features of the board, and what they are worth.

use serde::Serialize;
use utoipa::ToSchema;

use crate::chess::{Color, Square};
use crate::explain::{Change, Difference, Factor, FactorKind, Feature};

/// A feature of the board, the side that it favours, and about what it is worth.
#[derive(Serialize, ToSchema)]
#[schema(as = Factor)]
pub struct FactorAnswer {
    /// The heading that it comes under.
    pub name: FactorKind,
    /// What exactly is on the board.
    pub feature: Feature,
    /// The side that it favours. A weakness belongs to the other side.
    pub color: Color,
    /// Where the pieces stand that make it so.
    pub squares: Vec<Square>,
    /// About what it is worth to that side, in centipawns.
    pub cp: i32,
    /// All that in English.
    pub text: String,
}

/// A factor by which the better of two lines ends better. Its `cp` is that of the difference.
#[derive(Serialize, ToSchema)]
#[schema(as = Difference)]
pub struct DifferenceAnswer {
    /// As it stands after `san` if it is gained or conceded, and otherwise before.
    #[serde(flatten)]
    pub factor: FactorAnswer,
    /// `gained` and `removed` happen in the better line, and `conceded` and `given_up` in the worse.
    pub change: Change,
    /// That line as far as the change, in standard algebraic notation.
    pub san: Vec<String>,
}

impl From<&Factor> for FactorAnswer {
    fn from(factor: &Factor) -> Self {
        Self {
            name: factor.kind,
            feature: factor.feature,
            color: factor.color,
            squares: factor.pieces.iter().map(|one| one.square).collect(),
            cp: factor.centipawns,
            text: factor.to_string(),
        }
    }
}

impl From<&Difference> for DifferenceAnswer {
    fn from(difference: &Difference) -> Self {
        Self {
            factor: FactorAnswer { text: difference.to_string(), ..(&difference.factor).into() },
            change: difference.change,
            san: difference.start.along(&difference.moves).map(|(before, mv)| before.san(mv)).collect(),
        }
    }
}
