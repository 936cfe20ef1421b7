//! Why a move is good or bad.

use super::analyst::{Analyst, SearchBudget};
use super::bad_move::BadMove;
use super::board::replay::Placed;
use super::classification::{Classification, Evidence, sacrificed};
use super::differences::{Contrast, Difference};
use super::effects::parry;
use super::endings::Ending;
use super::evaluation::{Evaluation, clamped, rank};
use super::forecast::Forecast;
use super::line::Line;
use super::text::Audience;
use super::threats::prevented;
use crate::chess::{Game, Move};
use crate::engine::{Score, ScoredLine};

/// A move with what comes of it. It displays as a few sentences.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The move, and the play that follows.
    pub line: Line,
    /// Whether the caller gave that play, which then need not be the best.
    pub is_given: bool,
    /// Whether the move is the opponent's. Its sentences then say what it does, and leave the reader to find what is wrong with it.
    pub is_reply: bool,
    /// Whether the move is the engine's choice, or scores as well.
    pub is_best: bool,
    /// The one word for it.
    pub classification: Classification,
    /// The score after the move, from White's side; `None` if the game is then over.
    pub score: Option<Score>,
    /// White's chances after it.
    pub win_percent: f64,
    /// White's chances before it.
    pub win_percent_before: f64,
    /// For a bad move, the factors by which the better line ends better. For a good one, those by which it beats the next best.
    pub differences: Vec<Difference>,
    /// For a good move: the other side's threat, or a move that it wanted to make, which this one stops.
    pub prevents: Option<Line>,
    /// For a great or brilliant move: the best of the others.
    pub next_best: Option<Line>,
    /// For a brilliant move: the piece that it offers.
    pub sacrifice: Option<Placed>,
    /// The textbook ending that the move is played in or, failing that, that the best play leads to at once.
    pub ending: Option<Ending>,
    /// What is wrong with it, if it is bad.
    pub bad_move: Option<BadMove>,
    /// Whom its sentences are for.
    pub audience: Audience,
}

/// What the searches have found of a move.
pub(crate) struct Findings<'a> {
    /// How the game stood before the move, and after it.
    pub(crate) evaluations: [&'a Evaluation; 2],
    /// The best line that starts with another move, where that is known.
    pub(crate) next_best: Option<ScoredLine>,
    /// The mover's score before the opponent's last move, where that is known.
    pub(crate) before_last_move: Option<Score>,
    /// Its class, where that is settled already.
    pub(crate) classification: Option<Classification>,
}

impl Analyst<'_> {
    /// Explains `mv` in a review. Each further search has about `budget`.
    pub(crate) fn explain_found(
        &mut self,
        game: &Game,
        mv: Move,
        findings: &Findings,
        budget: SearchBudget,
    ) -> Option<Explanation> {
        let passed = self.after_pass(game.position(), budget);
        self.explain_with(game, mv, findings, passed.as_ref(), budget)
    }

    /// The same, given the other side's best play after a pass.
    pub(super) fn explain_with(
        &mut self,
        game: &Game,
        mv: Move,
        findings: &Findings,
        passed: Option<&Forecast>,
        budget: SearchBudget,
    ) -> Option<Explanation> {
        let [before, after] = findings.evaluations;
        let (reached, best) = (after.reached_by(mv), before.best());
        let mut played = self.forecast(game, &reached, 1, budget);
        let line = played.as_line();
        let evidence = Evidence {
            game,
            played: &line,
            best: &best,
            judgement: before.judge(mv, after),
            next_best: findings.next_best.as_ref().map(|line| line.score),
            before_last_move: findings.before_last_move,
            is_book: self.is_book(&played.plies.first()?.after),
            elo: self.elo,
        };
        let mut classification = findings.classification.unwrap_or_else(|| evidence.classify());
        let unpraised = evidence.plain_class();

        let (mut bad_move, mut differences, mut prevents, mut next_best) = (None, Vec::new(), None, None);
        let line = if classification.is_bad() {
            let criticism = self.criticize(played.clone(), findings.evaluations, passed, budget)?;
            differences = criticism.1;
            bad_move.insert(criticism.0).outcome.clone()
        } else {
            if let Some(other) =
                findings.next_best.as_ref().filter(|other| rank(other.score) < rank(reached.score))
            {
                let other = self.forecast(game, other, 0, budget);
                let gap = clamped(played.score, 1500) - clamped(other.score, 1500);
                differences = Contrast::new(game.position(), &played.plies, &other.plies).differences(gap);
                next_best = other
                    .outcome(2)
                    .filter(|_| matches!(classification, Classification::Great | Classification::Brilliant));
            }
            let line;
            (line, prevents) = self.told_line(&mut played, passed, budget)?;
            line
        };
        // Praise must say why, and nothing is seen to pay for this sacrifice.
        if classification == Classification::Brilliant && is_for_nothing(&line, reached.score, findings) {
            (classification, next_best) = (unpraised, None);
        }
        let leads_to =
            best.moves.first().and_then(|&best| Ending::of(&game.position().after(best), before.score));
        Some(Explanation {
            line,
            is_given: false,
            is_reply: false,
            is_best: best.moves.first() == Some(&mv),
            classification,
            score: after.shown_score(),
            win_percent: after.win_percent(),
            win_percent_before: before.win_percent(),
            differences,
            prevents,
            next_best,
            sacrifice: sacrificed(&played.plies).filter(|_| classification == Classification::Brilliant),
            ending: Ending::of(game.position(), before.score).or(leads_to),
            bad_move,
            audience: Audience::of(self.elo),
        })
    }

    /// The line of a sound move, with what it wins by force or else threatens, and what it prevents.
    pub(super) fn told_line(
        &mut self,
        forecast: &mut Forecast,
        passed: Option<&Forecast>,
        budget: SearchBudget,
    ) -> Option<(Line, Option<Line>)> {
        self.keep_forced_gain(forecast, 1, budget.part(150));
        let mut line = forecast.best_line(1)?;
        let prevents = passed.and_then(|passed| prevented(forecast, passed));
        let parried = prevents.as_ref().and_then(|danger| parry(&forecast.plies[0], &danger.plies()[0]));
        if line.effects.is_empty() && parried.is_none() && line.material == 0 {
            line = forecast.best_line(3)?;
        }
        line.add_effect(parried);
        self.add_threat(&mut line, budget.part(150));
        self.add_obvious_reply(&forecast.game, &mut line, &forecast.plies, budget);
        Some((line, prevents))
    }
}

/// Whether the sacrifice that starts `line` only limits a loss, or shows no return and scores like a quiet move.
fn is_for_nothing(line: &Line, score: Score, findings: &Findings) -> bool {
    const CLEAR_MARGIN: i64 = 50;
    let shows_return = line.mate.is_some()
        || line.draw.is_some()
        || line.obvious_reply.is_some()
        || !line.compensation.is_empty()
        || (line.material > 0 && line.moves.len() > 1);
    let stands_out =
        findings.next_best.as_ref().is_some_and(|other| rank(score) - rank(other.score) >= CLEAR_MARGIN);
    line.is_least_loss || !(shows_return || stands_out)
}
