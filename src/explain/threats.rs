//! What would happen after a pass.

use super::analyst::{Analyst, SearchBudget};
use super::board::exchange::net_gain;
use super::board::replay::{Ply, after_pass};
use super::effects::{EffectKind, parry};
use super::evaluation::{clamped, negated};
use super::forecast::Forecast;
use super::line::Line;
use crate::chess::{Game, Move, Position};
use crate::engine::{Elo, Score, likely_moves};

/// What takes longer than this to win material is a plan, and not a threat.
const LONGEST_THREAT_PLIES: usize = 6;
const LONGEST_THREATENED_MATE: u32 = 4;
/// The centipawns that carrying out a threat must gain.
const LEAST_THREAT: f32 = 50.0;
/// A move that people play this often is one that they want to play.
const WANTED: f32 = 0.08;
pub(super) const CLUB_RATING: u16 = 1800;
/// A threat that gains this many centipawns may take one quiet move.
const GRAVE_THREAT: f32 = 200.0;

impl Analyst<'_> {
    /// The other side's best play if the mover could pass, which in check it cannot.
    pub(super) fn after_pass(&mut self, position: &Position, budget: SearchBudget) -> Option<Forecast> {
        let passed = Game::new(after_pass(position)?);
        let best = self.best(&passed, budget.part(70))?;
        let glance = Forecast::unextended(&passed, &best);
        let may_win = glance.plies.iter().step_by(2).take(LONGEST_THREAT_PLIES / 2).any(|ply| ply.gain() > 0);
        Some(if may_win { self.forecast(&passed, &best, 0, budget.part(20)) } else { glance })
    }

    /// Sets what the first move of `line` threatens, unless the line wins and that move is plainly forcing.
    pub(super) fn add_threat(&mut self, line: &mut Line, budget: SearchBudget) {
        let is_mystery = line.mate.is_none()
            && !line
                .effects
                .iter()
                .any(|effect| effect.kind.is_forcing() || effect.kind <= EffectKind::Captures);
        if !line.wins() || is_mystery {
            line.threat = self.threat_of(line, budget);
        }
    }

    /// What the first move of `line` threatens.
    pub(super) fn threat_of(&mut self, line: &Line, budget: SearchBudget) -> Option<Box<Line>> {
        let first = *line.plies().first()?;
        let score = line.score.unwrap_or(Score::Centipawns(0)).for_white(first.color);
        // The threat of a line that wins is already in its score.
        let score = if line.wins() { Score::Mate(-1) } else { score };
        let is_new = |threat: &Line| {
            let blow = threat.plies()[0];
            let was_there = blow.from != first.to
                && (first.before.is_check()
                    || (first.before.is_legal(blow.mv) && net_gain(&first.before, blow.mv) > 0));
            let offers_trade = blow.from == first.to && blow.captured == Some(first.piece);
            threat.mate.map_or(!was_there && !offers_trade, |moves| moves <= LONGEST_THREATENED_MATE)
        };
        let is_recaptured =
            first.captured.is_some() && line.plies().get(1).is_some_and(|reply| reply.takes_on(first.to));
        if is_recaptured {
            return None;
        }
        self.after_pass(&first.after, budget)?.threat(score).filter(is_new).map(Box::new)
    }
}

impl Forecast {
    /// The mate or material that the first mover soon wins by force. `score` is that side's if it were not given the move.
    pub(super) fn threat(&self, score: Score) -> Option<Line> {
        let most = if matches!(self.score, Score::Mate(_)) { usize::MAX } else { LONGEST_THREAT_PLIES };
        // What is no gain on the score has a defence, or was coming anyway.
        let is_real = |line: &Line| {
            let plies = line.plies();
            let gain = clamped(self.score, 2000) - clamped(score, 2000);
            let quiet_moves = plies.iter().step_by(2).filter(|ply| !ply.is_forcing()).count();
            let is_direct = quiet_moves <= usize::from(gain >= GRAVE_THREAT && line.material > 1)
                && (line.material > 1 || !plies[0].is_quiet());
            let is_gain = gain >= LEAST_THREAT;
            line.mate.is_some() || (line.wins() && is_direct && (is_gain || plies[0].gain() >= line.material))
        };
        self.point_for(&[1], most).filter(is_real)
    }
}

/// What `played` stops: the other side's threat, or else a move that it wanted to make. `passed` is its best play after a pass.
pub(super) fn prevented(played: &Forecast, passed: &Forecast) -> Option<Line> {
    let ply = played.plies.first()?;
    if let Some(threat) = passed.threat(negated(played.score)) {
        let still_works = played.plies.get(1).is_some_and(|reply| reply.mv == threat.moves[0]);
        let loses = played.point_for(&[-1], usize::MAX).is_some_and(|line| {
            line.mated.is_some() || -line.material >= threat.material.max(1) && threat.mate.is_none()
        });
        // A check or a capture only puts a threat off.
        let is_put_off = !ply.is_quiet()
            && ply.after.board().piece_at(threat.moves[0].from()).is_some()
            && threat.moves[0].to() != ply.from;
        return (!still_works && !loses && !is_put_off).then_some(threat);
    }
    let liked = likely_moves(&passed.game, Elo::new(CLUB_RATING)?)
        .into_iter()
        .filter(|likely| likely.probability >= WANTED);
    let planned = passed
        .plies
        .iter()
        .step_by(2)
        .take(2)
        .map(|ply| ply.mv)
        .filter(|&mv| passed.game.position().is_legal(mv));
    let is_stopped = |&mv: &Move| {
        let wanted = Ply::new(*passed.game.position(), mv);
        wanted.captured.is_none()
            && parry(ply, &wanted).is_some_and(|effect| effect.kind != EffectKind::Sidesteps)
            && !played.plies.iter().take(4).any(|later| later.mv == mv)
    };
    Line::new(&passed.game, &[planned.chain(liked.map(|likely| likely.mv)).find(is_stopped)?])
}
