//! The questions that an analyst answers, and how its effort is shared among their searches.

use super::analyst::{Analyst, Share};
use super::defence::CHECKED_MOVES;
use super::evaluation::Evaluation;
use super::explanation::Explanation;
use super::forecast::EXTENSIONS;
use super::hanging::{Hanging, hanging};
use super::line::Line;
use super::pins::{Pin, pins};
use super::replay::after_pass;
use crate::chess::{Game, Move, Position};
use crate::engine::Score;

const BEFORE: Share = Share::at_full_depth(28);
const AFTER: Share = Share::at_full_depth(23);
const THREAT: Share = Share::at_full_depth(8);
const EXTENSION: Share = Share::shallow(3);
// Three lines are carried on, one's defence is checked, and a tenth of the time is left for all that is not search.
const _: () = {
    let further = 3 * EXTENSIONS * EXTENSION.percent + CHECKED_MOVES * EXTENSION.for_two_lines().percent;
    assert!(BEFORE.percent + AFTER.percent + THREAT.percent + further <= 90);
};

/// What takes longer than this to win material is a plan, and not a threat.
const LONGEST_THREAT_PLIES: usize = 6;

/// What to explain in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Played {
    /// A move, with the engine's continuation.
    Move(Move),
    /// These moves, as they are. The first is judged.
    Line(Vec<Move>),
}

/// What is going on in a position. It displays as a sentence or a few on each line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// The position.
    pub position: Position,
    /// From White's side; `None` if the game is over.
    pub score: Option<Score>,
    /// White's chances.
    pub win_percent: f64,
    /// Both sides' hanging pieces.
    pub hanging: Vec<Hanging>,
    /// Both sides' pins.
    pub pins: Vec<Pin>,
    /// The mate or material that the other side would win if it could move now. `None` in check.
    pub threat: Option<Line>,
    /// The best play; `None` if the game is over.
    pub best: Option<Line>,
    /// The move or line that was asked about; `None` too if that is illegal.
    pub played: Option<Explanation>,
}

impl Analyst<'_> {
    /// What is going on in the game's present position and, with `played`, why that is good or bad.
    pub fn survey(&mut self, game: &Game, played: Option<&Played>) -> Survey {
        let position = *game.position();
        let (evaluation, played) = match played {
            None => (self.evaluate(game, Share::at_full_depth(BEFORE.percent + AFTER.percent), false), None),
            Some(played) => self.judge(game, played),
        };
        let best = match &played {
            _ if evaluation.over => None,
            Some(Explanation { fault: Some(fault), .. }) => Some(fault.better.clone()),
            Some(Explanation { is_best: true, is_given: false, line, .. }) => Some(line.clone()),
            _ => self.forecast(game, &evaluation.best(), 0, EXTENSION).line(1),
        };
        Survey {
            position,
            score: evaluation.shown_score(),
            win_percent: evaluation.win_percent(),
            hanging: hanging(&position),
            pins: pins(&position),
            threat: if evaluation.over { None } else { self.threat(&position) },
            best,
            played,
        }
    }

    /// Why `mv` is good or bad in the game's present position; `None` if it is illegal there.
    pub fn explain(&mut self, game: &Game, mv: Move) -> Option<Explanation> {
        self.judge(game, &Played::Move(mv)).1
    }

    fn evaluate(&mut self, game: &Game, share: Share, stops: bool) -> Evaluation {
        Evaluation::new(game, self.best(game, share), stops)
    }

    /// How the position stands, and the explanation.
    fn judge(&mut self, game: &Game, played: &Played) -> (Evaluation, Option<Explanation>) {
        let (mv, given) = match played {
            Played::Move(mv) => (Some(*mv), None),
            Played::Line(moves) => {
                let line = Line::new(game, moves);
                (line.as_ref().map(|line| line.moves[0]), line)
            }
        };
        let mut next = game.clone();
        let Some(mv) = mv.filter(|&mv| !mv.is_null() && next.play(mv).is_some()) else {
            return (self.evaluate(game, BEFORE, false), None);
        };
        // In this order, the second search finds in the table what the move leads to.
        let after = self.evaluate(&next, AFTER, true);
        let mut before = self.evaluate(game, BEFORE, false);
        before.learn_from(mv, &after);
        let mut explanation = self.explain_between(game, mv, [&before, &after], EXTENSION);
        if let (Some(explanation), Some(line)) = (&mut explanation, given) {
            (explanation.line, explanation.is_given) = (line, true);
        }
        (before, explanation)
    }

    fn threat(&mut self, position: &Position) -> Option<Line> {
        let passed = Game::new(after_pass(position)?);
        let best = self.best(&passed, THREAT)?;
        let most = if matches!(best.score, Score::Mate(_)) { usize::MAX } else { LONGEST_THREAT_PLIES };
        let line = self.forecast(&passed, &best, 0, EXTENSION).point(most)?;
        (line.mate.is_some() || (line.material > 0 && line.mated.is_none() && line.draw.is_none()))
            .then_some(line)
    }
}
