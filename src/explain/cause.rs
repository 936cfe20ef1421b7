//! Why a move is bad, by what its line and the better one show.

use super::differences::Contrast;
use super::evaluation::clamped;
use super::factors::FactorKind;
use super::forecast::Forecast;
use super::line::Line;
use super::named::named_enum;

/// The plies within which two lines' material is compared, unless their points come later.
pub(super) const COMPARED_PLIES: usize = 12;
/// The centipawns of material by which the lines must differ on average, if they do not at the end.
const LASTING_GAP: f32 = 45.0;

/// A loss within this many plies is a direct one.
const SOON: usize = 5;
/// The least that a piece shows for in a score.
const A_PIECE: f32 = 250.0;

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
        // A piece that goes at once is the cause, whatever the better line gives up much later for its own reasons.
        let is_dropped = outcome.material <= -2
            && outcome.moves.len() <= SOON
            && best.material_by(SOON) >= 0
            && gap >= A_PIECE;
        if !differs || better.material <= outcome.material {
            return if is_dropped { Self::LosesMaterial } else { Self::Positional };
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
            _ => Self::Positional,
        }
    }
}
