//! Why a move is bad, by what its line and the better one show.

use super::board::exchange::net_gain;
use super::board::replay::{Ply, origin};
use super::differences::Contrast;
use super::evaluation::clamped;
use super::factors::FactorKind;
use super::forecast::Forecast;
use super::line::Line;
use super::named::named_enum;
use crate::chess::Piece;

/// The plies within which two lines' material is compared, unless their points come later.
pub(super) const COMPARED_PLIES: usize = 12;
/// The centipawns of material by which the lines must differ on average, if they do not at the end.
const LASTING_GAP: f32 = 45.0;

/// A loss within this many plies is a direct one.
const SOON: usize = 5;
/// The least that each pawn of a direct loss shows for in a score, up to a piece's worth.
const CENTIPAWNS_A_PAWN: f32 = 55.0;
const A_PIECE: i32 = 3;

named_enum! {
    /// Why a move is bad.
    Cause {
        /// The refutation ends in mate.
        AllowsMate = "allows_mate",
        /// The move and its refutation lose material, and the better line loses less or none.
        LosesMaterial = "loses_material",
        /// The better line ends in mate.
        MissesMate = "misses_mate",
        /// The better line wins material, and the move wins less or none.
        MissesMaterial = "misses_material",
        /// The mover was ahead, and the move or its refutation ends in a draw.
        AllowsDraw = "allows_draw",
        /// None of those can be shown.
        Positional = "positional",
    }
}

impl Cause {
    pub(super) fn of(played: &Forecast, best: &Forecast, contrast: &Contrast) -> Self {
        let (Some(outcome), Some(better)) = (played.outcome(2), best.best_line(1)) else {
            return Self::Positional;
        };
        if outcome.mated.is_some() && better.mated.is_none() {
            return Self::AllowsMate;
        } else if outcome.draw.is_some() {
            return Self::AllowsDraw;
        } else if better.mate.is_some() {
            return Self::MissesMate;
        }

        // Material that would have gone anyway, or that can still be had, is no cause.
        let horizon = COMPARED_PLIES.max(outcome.moves.len()).max(better.moves.len());
        let [ours, instead] = [played, best].map(|forecast| forecast.material_by(horizon));
        let gap = clamped(best.score, 1000) - clamped(played.score, 1000);
        let differs = instead > ours
            || (instead == ours && contrast.gap(FactorKind::Material).min(gap / 2.0) >= LASTING_GAP);
        if outcome.material == -1 && better.material == 0 && falls_anyway(&outcome.plies(), &best.plies) {
            return Self::Positional;
        } else if !differs || better.material <= outcome.material {
            return Self::at_once([played, best], [&outcome, &better], gap);
        }
        let material = |point: Option<Line>| point.map_or(0, |line| line.material);
        let (lost, won) =
            (-material(played.point_for(&[-1], usize::MAX)), material(best.point_for(&[1], usize::MAX)));
        let is_missed = won > material(played.point()).max(0) && better.draw.is_none();
        // What takes one move to see is the lesson, sooner than a long line.
        let is_plain_loss = lost >= 2 && outcome.moves.len() <= 3 && better.moves.len() > 4;
        let weighs_more = won > lost || (won == lost && better.moves.len() <= 2);
        match lost {
            _ if is_missed && weighs_more && !is_plain_loss => Self::MissesMaterial,
            1.. => Self::LosesMaterial,
            _ => Self::at_once([played, best], [&outcome, &better], gap),
        }
    }

    /// What goes or is missed in the first moves is the cause, whatever either line does much later for its own reasons.
    fn at_once([played, best]: [&Forecast; 2], [outcome, better]: [&Line; 2], gap: f32) -> Self {
        let is_plain = |line: &Line| {
            line.moves.len() <= SOON && gap >= CENTIPAWNS_A_PAWN * line.material.abs().min(A_PIECE) as f32
        };
        let is_apart = better.material > outcome.material;
        if is_apart && outcome.material < 0 && is_plain(outcome) && best.material_by(SOON + 1) >= 0 {
            Self::LosesMaterial
        } else if is_apart && better.material > 0 && is_plain(better) && played.material_by(SOON + 1) <= 0 {
            Self::MissesMaterial
        } else {
            Self::Positional
        }
    }
}

/// Whether the pawn that the other side takes for nothing in `outcome` is taken as soon in the `best` line, and not taken back.
fn falls_anyway(outcome: &[Ply], best: &[Ply]) -> bool {
    let fallen = |line: &[Ply], plies: usize| {
        let is_free = |&index: &usize| {
            let ply = &line[index];
            ply.captured == Some(Piece::Pawn)
                && !line[index - 1].takes_on(ply.to)
                && net_gain(&ply.before, ply.mv) > 0
        };
        let index = (1..line.len().min(plies)).step_by(2).find(is_free)?;
        Some(origin(&line[..index], line[index].mv.capture_square()))
    };
    fallen(outcome, outcome.len()).is_some_and(|pawn| fallen(best, outcome.len() + 1) == Some(pawn))
}
