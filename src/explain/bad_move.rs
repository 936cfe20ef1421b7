//! What is wrong with a move: its cause, the line that shows it, and what was better.

use super::analyst::{Analyst, SearchBudget};
use super::board::replay::Ply;
use super::differences::{Contrast, Difference};
use super::effects::parry;
use super::endings::KnownResult;
use super::evaluation::{Evaluation, clamped, negated};
use super::factors::FactorKind;
use super::flaws::{self, Flaw, FlawKind, Lines};
use super::forecast::Forecast;
use super::judgement::Judgement;
use super::line::Line;
use super::named::named_enum;

/// The plies within which two lines' material is compared, unless their points come later.
const COMPARED_PLIES: usize = 12;
/// The centipawns of material by which the lines must differ on average, if they do not at the end.
const LASTING_GAP: f32 = 45.0;

/// The least that a pawn's worth of material should show for in a score.
const CENTIPAWNS_A_PAWN: f32 = 45.0;

/// What is wrong with a move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BadMove {
    /// How bad it is; `None` if it gives a piece away in a game too lopsided for that to change the chances.
    pub judgement: Option<Judgement>,
    /// Why.
    pub cause: Cause,
    /// The oversight or the concession behind that, if one can be shown.
    pub flaw: Option<Flaw>,
    /// The move with best play after it, which is the explanation's line unless that was given.
    pub outcome: Line,
    /// The same from the other side's reply on; `None` if the move ends the game.
    pub refutation: Option<Line>,
    /// What should have been played.
    pub better: Line,
    /// The results before and after the move, in an ending where both are certain.
    pub known_results: Option<[KnownResult; 2]>,
}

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
    fn of(played: &Forecast, best: &Forecast, contrast: &Contrast) -> Self {
        let (outcome, better) = (played.outcome(2), best.best_line(1));
        let shows = |line: &Option<Line>, fact: fn(&Line) -> bool| line.as_ref().is_some_and(fact);
        let material = |line: Option<Line>| line.map_or(0, |line| line.material);
        let (lost, won) =
            (-material(played.point_for(&[-1], usize::MAX)), material(best.point_for(&[1], usize::MAX)));
        let horizon = [&outcome, &better]
            .into_iter()
            .flatten()
            .map(|line| line.moves.len())
            .fold(COMPARED_PLIES, usize::max);
        let [ours, instead] = [played, best].map(|forecast| forecast.material_by(horizon));
        // Material that would have gone anyway, or that can still be had, is no cause.
        let differs =
            instead > ours || (instead == ours && contrast.gap(FactorKind::Material) >= LASTING_GAP);
        let matters = differs && material(better.clone()) > material(outcome.clone());
        let is_missed = won > material(played.point()).max(0) && shows(&better, |line| line.draw.is_none());
        // A piece that is simply taken is the lesson, sooner than a long line that was missed.
        let is_plain_gain = shows(&better, |line| line.moves.len() <= 2);
        let is_plain_loss = lost >= 2
            && shows(&outcome, |line| line.moves.len() <= 3)
            && shows(&better, |line| line.moves.len() > 4);
        if shows(&outcome, |line| line.mated.is_some()) && !shows(&better, |line| line.mated.is_some()) {
            Self::AllowsMate
        } else if shows(&outcome, |line| line.draw.is_some()) {
            Self::AllowsDraw
        } else if shows(&better, |line| line.mate.is_some()) {
            Self::MissesMate
        } else if matters && is_missed && (won > lost || (won == lost && is_plain_gain)) && !is_plain_loss {
            Self::MissesMaterial
        } else if matters && lost > 0 {
            Self::LosesMaterial
        } else {
            Self::Positional
        }
    }
}

impl BadMove {
    /// The line that shows the cause: the refutation of what is allowed, or the better line that was missed.
    pub fn evidence(&self) -> Option<&Line> {
        match self.cause {
            Cause::AllowsMate | Cause::LosesMaterial | Cause::AllowsDraw => self.refutation.as_ref(),
            Cause::MissesMate | Cause::MissesMaterial => Some(&self.better),
            Cause::Positional => None,
        }
    }
}

impl Analyst<'_> {
    /// Why `played` is worse than the best move, and the differences between them. `passed` is the other side's best
    /// play after a pass. Each further search has about `budget`.
    pub(super) fn criticize(
        &mut self,
        mut played: Forecast,
        [before, after]: [&Evaluation; 2],
        passed: Option<&Forecast>,
        budget: SearchBudget,
    ) -> Option<(BadMove, Vec<Difference>)> {
        let (game, mv) = (played.game.clone(), played.plies.first()?.mv);
        let mut best = self.forecast(&game, &before.best(), 0, budget);
        let gap = clamped(best.score, 1500) - clamped(played.score, 1500);
        // A gain far beyond what the scores differ by is one line's accident, or is paid for.
        let credible = 1 + (gap / CENTIPAWNS_A_PAWN) as i32;
        let (lost, won) = (-played.material_by(COMPARED_PLIES), best.material_by(COMPARED_PLIES));
        played.doubt_more_than(credible + (-won).max(0));
        best.doubt_more_than(credible + (-lost).max(0));
        let plies = [best.plies.clone(), played.plies.clone()];
        let contrast = Contrast::new(game.position(), &plies[0], &plies[1]);
        let cause = self.forced_cause(&mut played, &mut best, &contrast, budget.part(150));
        let is_mate = matches!(cause, Cause::AllowsMate | Cause::MissesMate | Cause::AllowsDraw);
        let differences = if is_mate { Vec::new() } else { contrast.differences(gap) };
        // A positional line goes on until its ideas and differences are on the board.
        let length = |in_better: bool| {
            let shown = differences
                .iter()
                .filter(|one| one.is_in_better_line() == in_better)
                .map(|one| one.moves.len());
            if cause == Cause::Positional { shown.fold(4 - usize::from(in_better), usize::max) } else { 1 }
        };
        let (outcome, mut better) = (played.outcome(length(false))?, best.best_line(length(true))?);
        let mut refutation = played.part(1, outcome.moves.len());
        refutation
            .iter_mut()
            .for_each(|line| line.is_least_loss = line.material < 0 && line.compensation.is_empty());

        match (cause, &mut refutation) {
            (Cause::LosesMaterial | Cause::AllowsMate, Some(refutation)) => {
                let mut next = game.clone();
                _ = next.play(mv);
                self.add_threat(refutation, budget.part(150));
                self.add_obvious_reply(&next, refutation, &played.plies[1..], budget);
            }
            (Cause::MissesMaterial | Cause::MissesMate, _) => {
                self.add_threat(&mut better, budget.part(150));
                self.add_obvious_reply(&game, &mut better, &best.plies, budget);
            }
            (Cause::Positional, Some(refutation)) => {
                self.add_threat(refutation, budget.part(150));
                self.add_threat(&mut better, budget.part(150));
                self.add_obvious_reply(&game, &mut better, &best.plies, budget);
            }
            _ => {}
        }
        let (previous, threat) =
            (Ply::last_of(&game), passed.and_then(|passed| passed.threat(negated(best.score))));
        let unrecaptured = unrecaptured(previous.as_ref(), &played.plies[0], &best.plies[0]);
        let flaw = match (cause, &refutation) {
            (Cause::AllowsMate | Cause::LosesMaterial, Some(refutation)) => {
                flaws::in_pawn_ending(&played.plies, &best.plies)
                    .or_else(|| flaws::oversight(&played.plies, refutation, threat.as_ref()))
            }
            (Cause::MissesMaterial, _) => unrecaptured,
            (Cause::Positional, Some(refutation)) => unrecaptured.or_else(|| {
                let passed = passed.and_then(|passed| passed.plies.first());
                let lines = Lines {
                    previous: previous.as_ref(),
                    played: &played.plies,
                    best: &best.plies,
                    refutation,
                    better: &better,
                    passed,
                };
                flaws::positional(&lines, &contrast)
            }),
            _ => None,
        };
        // Where the move itself made the reply possible, any other move would have stopped it.
        let is_self_inflicted = flaw.is_some_and(|flaw| flaw.kind.is_self_inflicted());
        better.add_effect(
            played.plies.get(1).and_then(|reply| parry(&best.plies[0], reply)).filter(|_| !is_self_inflicted),
        );
        let known_results = self.known_results(&played, [before, after]);
        Some((
            BadMove {
                judgement: before.judge(mv, after),
                cause,
                flaw,
                outcome,
                refutation,
                better,
                known_results,
            },
            differences,
        ))
    }

    /// The cause, once every gain of material that might be told has stood up to other defences.
    fn forced_cause(
        &mut self,
        played: &mut Forecast,
        best: &mut Forecast,
        contrast: &Contrast,
        budget: SearchBudget,
    ) -> Cause {
        if !matches!(Cause::of(played, best, contrast), Cause::AllowsMate | Cause::AllowsDraw) {
            self.keep_forced_gain(played, -1, budget);
        }
        self.keep_forced_gain(best, 1, budget);
        Cause::of(played, best, contrast)
    }

    fn known_results(
        &mut self,
        played: &Forecast,
        [before, after]: [&Evaluation; 2],
    ) -> Option<[KnownResult; 2]> {
        let mut next = played.game.clone();
        next.play(played.plies.first()?.mv)?;
        let had = self.result_by_tables(&played.game).or(before.known)?;
        let has = after.known.or_else(|| self.result_by_tables(&next))?;
        (had != has).then_some([had, has])
    }
}

/// The piece that has just captured, if `better` takes it and `ply` takes less.
fn unrecaptured(previous: Option<&Ply>, ply: &Ply, better: &Ply) -> Option<Flaw> {
    let last = previous.filter(|last| {
        last.captured.is_some()
            && better.takes_on(last.to)
            && !ply.takes_on(last.to)
            && ply.gain() < better.gain()
    })?;
    Flaw::at(FlawKind::FailsToRecapture, ply.before.board(), last.to)
}
