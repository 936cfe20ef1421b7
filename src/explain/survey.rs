//! The questions that an analyst answers, and how its effort is shared among their searches.

use super::analyst::{Analyst, SearchBudget};
use super::assessment::Assessment;
use super::board::hanging::{Hanging, hanging};
use super::board::pins::{Pin, pins};
use super::candidates::Candidate;
use super::compensation::compensation;
use super::evaluation::{Evaluation, rank};
use super::explanation::{Explanation, Findings};
use super::forecast::Forecast;
use super::judgement::Judgement;
use super::known_draw::KnownDraw;
use super::line::Line;
use super::text::Audience;
use crate::chess::{Game, Move, Position};
use crate::engine::Score;

/// What the searches of one question may take. The rest is for all that is not search.
const SEARCHING_PERCENT: u32 = 92;
/// The position, where there is no move to judge, and where there is.
const POSITION_ALONE: SearchBudget = SearchBudget::at_full_depth(42);
const POSITION: SearchBudget = SearchBudget::at_full_depth(23);
/// The move. Its rival gets half as much, having had most of the position's search as well.
pub(super) const MOVE: SearchBudget = SearchBudget::at_full_depth(29);
const RIVAL: SearchBudget = MOVE.part(50);
const PASS: SearchBudget = SearchBudget::at_full_depth(4);
const LAST_MOVE: SearchBudget = SearchBudget::at_full_depth(2);
/// Each of the small searches that carry a line on, or check it.
pub(super) const DETAIL: SearchBudget = SearchBudget::shallow(2);
const PLANS_ALONE: SearchBudget = SearchBudget::at_full_depth(28);
const PLANS: SearchBudget = SearchBudget::at_full_depth(10);
/// About what one candidate's searches ask for.
const CANDIDATE_PERCENT: u32 = 40;

/// What to explain in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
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
    /// Who is better and why, and each side's plans.
    pub assessment: Assessment,
    /// Both sides' hanging pieces.
    pub hanging: Vec<Hanging>,
    /// Both sides' pins.
    pub pins: Vec<Pin>,
    /// The mate or material that the other side would win if it could move now. `None` in check.
    pub threat: Option<Line>,
    /// The best play; `None` if the game is over.
    pub best: Option<Line>,
    /// The best play as far as the search saw, which is often past the point of `best`.
    pub pv: Vec<Move>,
    /// The move by which a defender reaches a textbook draw, if the position is not yet one.
    pub known_draw: Option<KnownDraw>,
    /// The move or line that was asked about; `None` too if that is illegal.
    pub played: Option<Explanation>,
    /// The candidate moves that were asked for, the best first.
    pub candidates: Vec<Candidate>,
    /// Whom its sentences are for.
    pub audience: Audience,
}

impl Analyst<'_> {
    /// What is going on in the game's present position and, with a `subject`, why that is good or bad.
    pub fn survey(&mut self, game: &Game, subject: Option<&Subject>) -> Survey {
        self.survey_with_candidates(game, subject, 0, &[])
    }

    /// The same, with the engine's `count` best moves explained and, [with a rating](Self::for_rating), as many of
    /// people's likeliest. Unless `count` is 0, so are the `included` moves. They all share the analyst's limits.
    pub fn survey_with_candidates(
        &mut self,
        game: &Game,
        subject: Option<&Subject>,
        count: usize,
        included: &[Move],
    ) -> Survey {
        let candidates = count.min(game.position().legal_moves().len()) as u32
            * if self.elo.is_some() { 2 } else { 1 }
            + included.len() as u32;
        self.within(SEARCHING_PERCENT + CANDIDATE_PERCENT * candidates, SEARCHING_PERCENT, |analyst| {
            let position = *game.position();
            let passed = if game.is_over() { None } else { analyst.after_pass(&position, PASS) };
            let judged = subject.and_then(|subject| analyst.judge(game, subject, passed.as_ref()));
            let (mut evaluation, played, plans) = match judged {
                Some((evaluation, played)) => (evaluation, Some(played), PLANS),
                None => (analyst.evaluate(game, POSITION_ALONE, false), None, PLANS_ALONE),
            };
            let candidates = analyst.candidates(
                game,
                (count, included),
                &mut evaluation,
                played.as_ref(),
                passed.as_ref(),
            );
            let mut explained =
                played.iter().chain(candidates.iter().map(|candidate| &candidate.explanation));
            let is_best = |line: &&Line| line.moves.first() == evaluation.moves.first();
            let known = explained.find_map(|one| {
                one.bad_move
                    .as_ref()
                    .map(|bad| &bad.better)
                    .or((!one.is_given).then_some(&one.line))
                    .filter(is_best)
            });
            let best = match known {
                _ if evaluation.over => None,
                Some(line) => Some(line.clone()),
                None => {
                    let mut forecast = analyst.forecast(game, &evaluation.best(), 0, DETAIL);
                    analyst.told_line(&mut forecast, passed.as_ref(), DETAIL).map(|(line, _)| line)
                }
            };
            Survey {
                position,
                score: evaluation.shown_score(),
                win_percent: evaluation.win_percent(),
                assessment: analyst.assess(game, &evaluation, best.as_ref(), plans),
                hanging: hanging(&position),
                pins: pins(&position),
                threat: passed
                    .as_ref()
                    .and_then(|passed| passed.threat(evaluation.for_side(!position.turn()))),
                best,
                known_draw: analyst.known_draw(game, &evaluation),
                pv: if evaluation.over { Vec::new() } else { evaluation.moves },
                played,
                candidates,
                audience: Audience::of(analyst.elo),
            }
        })
    }

    /// Why `mv` is good or bad in the game's present position; `None` if it is illegal there.
    pub fn explain(&mut self, game: &Game, mv: Move) -> Option<Explanation> {
        self.within(SEARCHING_PERCENT, SEARCHING_PERCENT, |analyst| {
            let passed = analyst.after_pass(game.position(), PASS);
            Some(analyst.judge(game, &Subject::Move(mv), passed.as_ref())?.1)
        })
    }

    /// The same for the reader's opponent: what `mv` does, and what it threatens.
    pub fn explain_reply(&mut self, game: &Game, mv: Move) -> Option<Explanation> {
        self.within(SEARCHING_PERCENT + 10, SEARCHING_PERCENT, |analyst| {
            let passed = analyst.after_pass(game.position(), PASS);
            let (_, mut explanation) = analyst.judge(game, &Subject::Move(mv), passed.as_ref())?;
            if explanation.line.threat.is_none() && explanation.line.mate.is_none() {
                explanation.line.threat = analyst.threat_of(&explanation.line, PASS);
            }
            Some(Explanation { is_reply: true, ..explanation })
        })
    }

    /// How the position stands, and the explanation; `None` if the subject is illegal.
    fn judge(
        &mut self,
        game: &Game,
        subject: &Subject,
        passed: Option<&Forecast>,
    ) -> Option<(Evaluation, Explanation)> {
        let (mv, given) = match subject {
            Subject::Move(mv) => (*mv, None),
            Subject::Line(moves) => (*moves.first()?, Some(Line::new(game, moves)?)),
        };
        game.position().play(mv).filter(|_| !mv.is_null())?;
        // In this order, the second search finds in the table what the move leads to.
        let after = self.evaluate_after(game, mv, MOVE);
        let first = self.evaluate(game, POSITION, false);
        let is_choice = first.moves.first() == Some(&mv);
        let (mut before, mut next_best) = (first.clone(), None);
        if !is_choice {
            before = self.with_rival_searched(game, mv, &first, None, RIVAL);
            next_best = Some(before.best()).filter(|line| !line.moves.is_empty());
        } else if let Some(other) = self.best_but(game, mv, RIVAL) {
            before.adopt(mv, &after);
            let rival = Evaluation::new(game, Some(other.clone()), false);
            // The position's search may have been too short to see what is wrong with its own choice.
            if rank(other.score) > rank(after.reached_by(mv).score) && rival.judge(mv, &after).is_some() {
                before = self.with_rival_searched(game, mv, &rival, None, RIVAL);
            }
            next_best = Some(other);
        }
        before.learn_from(mv, &after);

        let may_be_miss = before.judge(mv, &after) >= Some(Judgement::Mistake);
        let before_last_move = may_be_miss.then(|| self.before_last_move(game)).flatten();
        let findings =
            Findings { evaluations: [&before, &after], next_best, before_last_move, classification: None };
        let mut explanation = self.explain_with(game, mv, &findings, passed, DETAIL)?;
        if let Some(line) = given {
            (explanation.line, explanation.is_given) = (self.with_compensation(game, line), true);
        }
        Some((before, explanation))
    }

    /// The mover's score before the opponent's last move, if the game has one.
    pub(super) fn before_last_move(&mut self, game: &Game) -> Option<Score> {
        let earlier = game.up_to(game.moves().len().checked_sub(1)?);
        Some(self.evaluate(&earlier, LAST_MOVE, false).for_side(game.position().turn()))
    }

    /// `line`, with what pays for any material that it gives up.
    fn with_compensation(&mut self, game: &Game, mut line: Line) -> Line {
        if line.material < 0 {
            let mut end = game.clone();
            line.moves.iter().for_each(|&mv| _ = end.play(mv));
            line.compensation = compensation(&line, self.evaluate(&end, DETAIL, false).score);
        }
        line
    }
}
