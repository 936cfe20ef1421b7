//! What is wrong with a move: its cause, the line that shows it, and what was better.

use super::achievements::{Achievement, Threat, allowed_and_missed};
use super::analyst::{Analyst, SearchBudget};
use super::board::replay::{Placed, Ply};
use super::cause::{COMPARED_PLIES, Cause};
use super::counterfactual::lost_anyway;
use super::differences::{Contrast, Difference};
use super::effects::parry;
use super::endings::KnownResult;
use super::evaluation::{Evaluation, clamped, negated};
use super::flaws::{self, Flaw, FlawKind, Lines};
use super::forecast::Forecast;
use super::judgement::Judgement;
use super::line::Line;

/// The least that a pawn's worth of material should show for in a score.
const CENTIPAWNS_A_PAWN: f32 = 65.0;
/// To miss no more than this many pawns is seldom all that is wrong with a move.
const SMALL_GAIN: i32 = 2;
/// The plies that show the idea of a positional line: each side's first two moves.
const IDEA_PLIES: usize = 4;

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
    /// The same from the other side's reply on, if it can be without a loss for that side; `None` if the move ends the game.
    pub refutation: Option<Line>,
    /// What should have been played.
    pub better: Line,
    /// What the other side achieves after the move, and would not after the better one. The weightiest is first.
    pub allows: Vec<Achievement>,
    /// What the better line achieves, and the move's does not.
    pub misses: Vec<Achievement>,
    /// The piece that the reply takes, if the better move does not save it either.
    pub lost_anyway: Option<Placed>,
    /// The results before and after the move, in an ending where both are certain.
    pub known_results: Option<[KnownResult; 2]>,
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
        let mut best = self.forecast(&played.game, &before.best(), 0, budget);
        let gap = clamped(best.score, 1500) - clamped(played.score, 1500);
        self.keep_credible_gains(&mut played, &mut best, gap, budget.part(150));
        let contrast = Contrast::new(played.game.position(), &best.plies, &played.plies);
        let cause = Cause::of(&played, &best, &contrast);
        let ends_game = matches!(cause, Cause::AllowsMate | Cause::MissesMate | Cause::AllowsDraw);
        let differences = if ends_game { Vec::new() } else { contrast.differences(gap) };

        // A line that wins nothing goes on until its ideas and differences are on the board.
        let length = |in_better: bool| {
            let shown = differences.iter().filter(|one| one.is_in_better_line() == in_better);
            shown.map(|one| one.moves.len()).fold(IDEA_PLIES - usize::from(in_better), usize::max)
        };
        let better = best.best_line(if cause == Cause::Positional { length(true) } else { 1 })?;
        let is_subtle =
            cause == Cause::Positional || (cause == Cause::MissesMaterial && better.material <= SMALL_GAIN);
        let outcome = played.outcome(if is_subtle { length(false) } else { 2 })?;
        let anyway = if ends_game { None } else { self.reply_anyway(&played, &best, budget.part(150)) };
        let mut bad = BadMove {
            lost_anyway: anyway.and_then(|anyway| lost_anyway(&played.plies[1], &anyway, &best.plies[0])),
            judgement: before.judge(outcome.moves[0], after),
            cause,
            flaw: None,
            refutation: played.refutation(outcome.moves.len()),
            outcome,
            better,
            allows: Vec::new(),
            misses: Vec::new(),
            known_results: self.known_results(&played, [before, after]),
        };
        self.add_side_lines(&mut bad, &played, &best, is_subtle, budget);
        if !ends_game {
            let threats = self.first_threats(&bad, [&played, &best], budget);
            [bad.allows, bad.misses] =
                allowed_and_missed([&played, &best], &contrast, threats, anyway.as_ref());
        }
        bad.flaw = bad.find_flaw([&played, &best], passed, anyway.as_ref(), is_subtle.then_some(&contrast));
        // Where the move itself made the reply possible, any other move would have stopped it.
        if !bad.flaw.is_some_and(|flaw| flaw.kind.is_self_inflicted()) {
            bad.better.add_effect(played.plies.get(1).and_then(|reply| parry(&best.plies[0], reply)));
        }
        Some((bad, differences))
    }

    /// The first threat of the refutation, and of the better line. Beside a positional move it may come after a check or a trade.
    fn first_threats(
        &mut self,
        bad: &BadMove,
        [played, best]: [&Forecast; 2],
        budget: SearchBudget,
    ) -> [Option<Threat>; 2] {
        [(played, 1, bad.refutation.as_ref()), (best, 0, Some(&bad.better))].map(|(forecast, first, line)| {
            if let Some(threat) = &line?.threat {
                return Some((first, threat.clone()));
            }
            let [ply, reply, ..] = forecast.plies.get(first..)? else { return None };
            (bad.cause == Cause::Positional && (ply.is_check() || ply.is_even_trade(Some(reply))))
                .then_some(())?;
            Some((first + 2, self.threat_of(&forecast.part(first + 2, first + 4)?, budget)?))
        })
    }

    /// Leaves in two lines only the gains that their scores, `gap` apart, bear out, and that stand against other defences.
    fn keep_credible_gains(
        &mut self,
        played: &mut Forecast,
        best: &mut Forecast,
        gap: f32,
        budget: SearchBudget,
    ) {
        self.prefer_recapture(played, 2, budget);
        self.prefer_recapture(best, 1, budget);
        let credible = ((gap / CENTIPAWNS_A_PAWN).round() as i32).max(1);
        let [ours, instead] = [&*played, &*best].map(|forecast| forecast.material_by(COMPARED_PLIES));
        played.doubt_more_than(credible + (-instead).max(0));
        best.doubt_more_than(credible + ours.max(0));
        self.keep_forced_gain(played, -1, budget);
        self.keep_forced_gain(best, 1, budget);
    }

    /// Adds threats and obvious replies to those lines of `bad` that its sentences dwell on.
    fn add_side_lines(
        &mut self,
        bad: &mut BadMove,
        played: &Forecast,
        best: &Forecast,
        is_subtle: bool,
        budget: SearchBudget,
    ) {
        let is_punished = matches!(bad.cause, Cause::LosesMaterial | Cause::AllowsMate);
        if let Some(refutation) = bad.refutation.as_mut().filter(|_| is_punished || is_subtle) {
            self.add_threat(refutation, budget.part(150));
            if is_punished {
                self.add_obvious_reply(&played.game_after(1), refutation, &played.plies[1..], budget);
            }
        }
        if !is_punished || (bad.cause == Cause::LosesMaterial && bad.outcome.material == -1) {
            self.add_threat(&mut bad.better, budget.part(150));
            self.add_obvious_reply(&best.game, &mut bad.better, &best.plies, budget);
        }
    }

    fn known_results(
        &mut self,
        played: &Forecast,
        [before, after]: [&Evaluation; 2],
    ) -> Option<[KnownResult; 2]> {
        let had = self.result_by_tables(&played.game).or(before.known)?;
        let has = after.known.or_else(|| self.result_by_tables(&played.game_after(1)))?;
        (had != has).then_some([had, has])
    }
}

impl BadMove {
    /// With a `contrast`, concessions are looked for too.
    fn find_flaw(
        &self,
        [played, best]: [&Forecast; 2],
        passed: Option<&Forecast>,
        anyway: Option<&Ply>,
        contrast: Option<&Contrast>,
    ) -> Option<Flaw> {
        let (previous, refutation) = (Ply::last_of(&played.game), self.refutation.as_ref()?);
        match self.cause {
            Cause::AllowsMate | Cause::LosesMaterial => flaws::in_pawn_ending(&played.plies, &best.plies)
                .or_else(|| {
                    let threat = passed.and_then(|passed| passed.threat(negated(best.score)));
                    flaws::oversight(&played.plies, refutation, threat.as_ref())
                }),
            Cause::MissesMaterial | Cause::Positional => {
                unrecaptured(previous.as_ref(), &played.plies[0], &best.plies[0]).or_else(|| {
                    let lines = Lines {
                        previous: previous.as_ref(),
                        played: &played.plies,
                        best: &best.plies,
                        refutation,
                        allows: &self.allows,
                        misses: &self.misses,
                        anyway,
                        passed: passed.and_then(|passed| passed.plies.first()),
                        gap: clamped(best.score, 1500) - clamped(played.score, 1500),
                    };
                    let contrast = contrast?;
                    if self.cause == Cause::Positional {
                        flaws::positional(&lines, contrast)
                    } else {
                        flaws::besides_miss(&lines, contrast)
                    }
                })
            }
            Cause::MissesMate | Cause::AllowsDraw => None,
        }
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
