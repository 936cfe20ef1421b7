//! Why a move is good or bad.

use super::analyst::{Analyst, Share};
use super::evaluation::Evaluation;
use super::flaws::{self, Flaw};
use super::forecast::Forecast;
use super::judgement::Judgement;
use super::line::Line;
use crate::chess::{Game, Move};
use crate::engine::Score;

/// The plies within which two lines' material is compared.
const COMPARED_PLIES: usize = 12;

/// A move with what comes of it. It displays as a few sentences.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The move, and the play that follows.
    pub line: Line,
    /// Whether the caller gave that play, which then need not be the best.
    pub is_given: bool,
    /// Whether the move is the engine's choice, or scores better.
    pub is_best: bool,
    /// The score after the move, from White's side; `None` if the game is then over.
    pub score: Option<Score>,
    /// White's chances after it.
    pub win_percent: f64,
    /// White's chances before it.
    pub win_percent_before: f64,
    /// What is wrong with it, if it is a fault.
    pub fault: Option<Fault>,
}

/// What is wrong with a move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fault {
    /// How bad it is.
    pub judgement: Judgement,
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
}

/// Why a move is a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// The refutation ends in mate.
    AllowsMate,
    /// The move and its refutation lose material, and the better line loses less or none.
    LosesMaterial,
    /// The better line ends in mate.
    MissesMate,
    /// The better line wins material, and the move wins less or none.
    MissesMaterial,
    /// The mover was ahead, and the move or its refutation ends in a draw.
    AllowsDraw,
    /// None of those can be shown.
    Positional,
}

impl Cause {
    /// Every cause.
    pub const ALL: &[Self] = &[
        Self::AllowsMate,
        Self::LosesMaterial,
        Self::MissesMate,
        Self::MissesMaterial,
        Self::AllowsDraw,
        Self::Positional,
    ];

    /// The variant's name in snake case.
    pub const fn name(self) -> &'static str {
        ["allows_mate", "loses_material", "misses_mate", "misses_material", "allows_draw", "positional"]
            [self as usize]
    }

    fn of(played: &Forecast, best: &Forecast) -> Self {
        let is_poorer =
            played.line(2).zip(best.line(1)).is_some_and(|(ours, better)| ours.material < better.material);
        let (outcome, better) = (played.point(usize::MAX), best.point(usize::MAX));
        let shows = |line: &Option<Line>, fact: fn(&Line) -> bool| line.as_ref().is_some_and(fact);
        let [ours, instead] = [&outcome, &better].map(|line| line.as_ref().map_or(0, |line| line.material));
        // Material that would have gone anyway, or that can still be had, is no cause.
        let matters = is_poorer
            && instead > ours
            && best.material_by(COMPARED_PLIES) > played.material_by(COMPARED_PLIES);
        if shows(&outcome, |line| line.mated.is_some()) {
            Self::AllowsMate
        } else if shows(&outcome, |line| line.draw.is_some()) {
            Self::AllowsDraw
        } else if shows(&better, |line| line.mate.is_some()) {
            Self::MissesMate
        } else if matters && instead > 0 && instead > -ours && shows(&better, |line| line.draw.is_none()) {
            Self::MissesMaterial
        } else if matters && ours < 0 {
            Self::LosesMaterial
        } else {
            Self::Positional
        }
    }
}

impl Fault {
    /// The line that shows the cause: the refutation of what is allowed, or the better line that was missed.
    pub fn evidence(&self) -> Option<&Line> {
        match self.cause {
            Cause::AllowsMate | Cause::LosesMaterial | Cause::AllowsDraw => self.refutation.as_ref(),
            Cause::MissesMate | Cause::MissesMaterial => Some(&self.better),
            Cause::Positional => None,
        }
    }

    fn new(game: &Game, judgement: Judgement, played: &Forecast, best: &Forecast) -> Option<Self> {
        let (outcome, better) = (played.line(2)?, best.line(1)?);
        let cause = Cause::of(played, best);
        let flaw = match cause {
            Cause::AllowsMate if outcome.mated != Some(1) => None,
            Cause::AllowsMate => flaws::oversight(&played.plies),
            // The first capture may be only part of a trade.
            Cause::LosesMaterial => flaws::oversight(&played.plies)
                .filter(|_| played.plies[1].captured.is_some_and(|piece| outcome.lost.contains(&piece))),
            Cause::Positional => flaws::concession(&played.plies, &best.plies),
            _ => None,
        };
        let (&mv, rest) = outcome.moves.split_first()?;
        let mut after = game.clone();
        after.play(mv)?;
        Some(Self { judgement, cause, flaw, refutation: Line::new(&after, rest), outcome, better })
    }
}

impl Analyst<'_> {
    /// Explains `mv`, given how the game stood `before` and `after` it. Each further search has `share`.
    pub(crate) fn explain_between(
        &mut self,
        game: &Game,
        mv: Move,
        [before, after]: [&Evaluation; 2],
        share: Share,
    ) -> Option<Explanation> {
        let mut played = self.forecast(game, &after.reached_by(mv), 1, share);
        let fault = before.judge(mv, after).and_then(|judgement| {
            let mut best = self.forecast(game, &before.best(), 0, share);
            self.doubt_unforced_gains(&mut played, &mut best, judgement, share.for_two_lines());
            Fault::new(game, judgement, &played, &best)
        });
        Some(Explanation {
            line: fault.as_ref().map(|fault| fault.outcome.clone()).or_else(|| played.line(1))?,
            is_given: false,
            is_best: before.moves.first() == Some(&mv),
            score: after.shown_score(),
            win_percent: after.win_percent(),
            win_percent_before: before.win_percent(),
            fault,
        })
    }

    /// Leaves no gain of material as the cause, unless it is forced. Doubting one line can make the other the cause.
    fn doubt_unforced_gains<'a>(
        &mut self,
        played: &mut Forecast<'a>,
        best: &mut Forecast<'a>,
        judgement: Judgement,
        share: Share,
    ) {
        let mut checked = Vec::new();
        loop {
            let cause = Cause::of(played, best);
            let evidence = match cause {
                _ if checked.contains(&cause) => return,
                Cause::LosesMaterial => &mut *played,
                Cause::MissesMaterial => &mut *best,
                _ => return,
            };
            self.keep_forced_gain(evidence, judgement, share);
            checked.push(cause);
        }
    }
}
