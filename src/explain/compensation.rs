//! What a side has in return for the material that a line gives up.

use super::evaluation::clamped;
use super::factors::{Factor, FactorKind, Feature, Features};
use super::line::Line;
use crate::engine::Score;

/// Less than this many centipawns is not worth naming.
const LEAST_FACTOR: i32 = 20;
/// A side that scores less than this has not been paid, whatever else it has.
const UNPAID: f32 = -200.0;
const MOST_FACTORS: usize = 3;

/// The factors at the end of `line` that pay for what it gives up. There are none unless `score`, from White's
/// side, is above what the material alone would give by at least half of the loss.
pub(super) fn compensation(line: &Line, score: Score) -> Vec<Factor> {
    let us = line.start.turn();
    let Some(end) = line.plies().pop().filter(|_| line.material < 0 && line.mate.or(line.mated).is_none())
    else {
        return Vec::new();
    };
    let features = Features::of(&end.after);
    let material = features.worth(FactorKind::Material, us);
    let loss = Features::of(&line.start).worth(FactorKind::Material, us) - material;
    let surplus = clamped(score.for_white(us), 1000) - material;
    if surplus < loss.max(50.0) / 2.0 || material + surplus < UNPAID.min(material + loss) {
        return Vec::new();
    }
    let pays = |factor: &Factor| {
        // Where an enemy piece happens to stand at the end of a line pays for nothing.
        let is_passing = matches!(
            factor.feature,
            Feature::PassivePiece | Feature::OffsideKnight | Feature::PawnUnderPressure
        );
        factor.color == us
            && factor.kind != FactorKind::Material
            && !is_passing
            && factor.centipawns >= LEAST_FACTOR.max((loss / 6.0) as i32)
    };
    let mut factors: Vec<_> = features.factors().into_iter().filter(pays).take(MOST_FACTORS).collect();
    if factors.is_empty() {
        factors.push(Factor::initiative(us, surplus));
    }
    factors
}
