//! Who is better, and why.

use serde::Serialize;
use utoipa::ToSchema;

use super::factor::FactorAnswer;
use crate::chess::{Color, Square};
use crate::explain::{Assessment, EndingKind, Plan, PlanKind, StructureKind, Verdict};

/// Who is better, why, and what each side should do.
#[derive(Serialize, ToSchema)]
#[schema(as = Assessment)]
pub struct AssessmentAnswer {
    /// How the position stands. It is `drawn` only where that is known, and not only likely.
    pub verdict: Verdict,
    /// The side that is better, or null.
    #[schema(required)]
    pub leader: Option<Color>,
    /// What makes it so, the weightiest first.
    pub factors: Vec<FactorAnswer>,
    /// The pawn structure's name, or null.
    #[schema(required)]
    pub structure: Option<StructureKind>,
    /// The ending's name, or null.
    #[schema(required)]
    pub ending: Option<EndingKind>,
    /// What each side's best lines have in common.
    pub plans: Vec<PlanAnswer>,
    /// The verdict and its reasons in English, with the method of a named structure or ending.
    pub text: String,
}

/// What one side does in most of the good lines.
#[derive(Serialize, ToSchema)]
#[schema(as = Plan)]
pub struct PlanAnswer {
    /// Whose plan it is.
    pub color: Color,
    /// What kind of plan.
    pub name: PlanKind,
    /// That side's moves which carry it out. Other moves may come between them.
    pub san: Vec<String>,
    /// For drawing: a route, or a move and its target.
    pub squares: Vec<Square>,
    /// All that in English.
    pub text: String,
}

impl From<&Assessment> for AssessmentAnswer {
    fn from(assessment: &Assessment) -> Self {
        let plan = |plan: &Plan| PlanAnswer {
            color: plan.color,
            name: plan.kind,
            san: plan.san.clone(),
            squares: plan.squares.clone(),
            text: plan.to_string(),
        };
        Self {
            verdict: assessment.verdict,
            leader: assessment.leader,
            factors: assessment.factors.iter().map(FactorAnswer::from).collect(),
            structure: assessment.structure.map(|structure| structure.kind),
            ending: assessment.ending.as_ref().map(|ending| ending.kind),
            plans: assessment.plans.iter().map(plan).collect(),
            text: assessment.to_string(),
        }
    }
}
