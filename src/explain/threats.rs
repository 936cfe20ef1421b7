//! What would happen after a pass, and why the obvious capture fails.

use super::analyst::{Analyst, SearchBudget};
use super::board::exchange::net_gain;
use super::board::replay::{Ply, after_pass};
use super::compensation::compensation;
use super::effects::{Effect, EffectKind, parry};
use super::evaluation::{Evaluation, clamped, negated, rank};
use super::forecast::{Forecast, quiet_from};
use super::line::Line;
use crate::chess::{Game, Move, Piece, Position};
use crate::engine::{Elo, Query, Score, likely_moves};

/// What takes longer than this to win material is a plan, and not a threat.
const LONGEST_THREAT_PLIES: usize = 6;
/// The same for what answers the obvious reply, which is counted from that reply.
const LONGEST_ANSWER_PLIES: usize = 8;
const LONGEST_THREATENED_MATE: u32 = 4;
/// The centipawns that carrying out a threat must gain.
const LEAST_THREAT: f32 = 50.0;
/// A move that people play this often is one that they want to play.
const WANTED: f32 = 0.08;
const CLUB_RATING: u16 = 1800;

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
            threat.mate.map_or(!was_there, |moves| moves <= LONGEST_THREATENED_MATE)
        };
        let is_recaptured =
            first.captured.is_some() && line.plies().get(1).is_some_and(|reply| reply.takes_on(first.to));
        if is_recaptured {
            return None;
        }
        self.after_pass(&first.after, budget)?.threat(score).filter(is_new).map(Box::new)
    }

    /// If one of the first two moves of `line` offers a piece that the other side declines: sets why it must.
    pub(super) fn add_obvious_reply(
        &mut self,
        game: &Game,
        line: &mut Line,
        later: &[Ply],
        budget: SearchBudget,
    ) {
        let Some((index, capture)) = [0, 2]
            .into_iter()
            .filter(|&index| index < line.moves.len())
            .find_map(|index| Some((index, declined_capture(&later[index..])?)))
        else {
            return self.add_flight(game, line, budget);
        };
        let capture_is_of_piece = later[index].piece != Piece::Pawn;
        let mut offered = game.clone();
        later[..=index].iter().for_each(|ply| _ = offered.play(ply.mv));
        let taken: Evaluation = self.evaluate_after(&offered, capture, budget);
        let (us, score) = (line.start.turn(), line.score.unwrap_or(Score::Centipawns(0)));
        let holds = clamped(taken.for_side(us), 600) >= clamped(score.for_white(us), 600) - 50.0;
        let forecast = self.forecast(&offered, &taken.reached_by(capture), 1, budget.part(40));
        // The capture loses more, or is won back, or leaves a sacrifice that the score bears out.
        let answer = forecast.point_for(
            &[-1],
            if rank(forecast.score) < -100_000 { usize::MAX } else { LONGEST_ANSWER_PLIES },
        );
        let answer =
            answer.or_else(|| forecast.regained(LONGEST_ANSWER_PLIES).filter(|_| later[index].gain() > 0));
        let answer = answer.or_else(|| {
            forecast.part(0, quiet_from(&forecast.plies, 3)?).filter(|_| index == 0 && capture_is_of_piece)
        });
        line.obvious_reply = answer.filter(|answer| holds && answer.draw.is_none()).map(Box::new);
        if let Some(accepted) = line
            .obvious_reply
            .as_ref()
            .filter(|answer| answer.material > 0 && answer.mated.is_none() && line.material >= 0)
        {
            let whole = Line::new(game, &[&line.moves[..1], &accepted.moves].concat());
            line.compensation = whole.map(|whole| compensation(&whole, taken.score)).unwrap_or_default();
        }
    }

    /// If `line` wins a piece by attacking it, and the other side leaves it there: sets what comes of moving it.
    fn add_flight(&mut self, game: &Game, line: &mut Line, budget: SearchBudget) {
        let plies = line.plies();
        let [first, reply, ..] = &plies[..] else { return };
        let is_left = |effect: &&Effect| {
            effect.kind == EffectKind::Attacks
                && effect.piece.piece != Piece::Pawn
                && line.won.contains(&effect.piece.piece)
                && reply.from != effect.piece.square
        };
        let is_plain = line.motifs.iter().any(|motif| motif.ply == 1)
            || line.effects.iter().filter(|effect| effect.kind.is_forcing()).count() > 1;
        let Some(target) = line.effects.iter().find(is_left).filter(|_| !is_plain) else { return };
        let mut attacked = game.clone();
        _ = attacked.play(first.mv);
        let is_flight = |&mv: &Move| {
            mv.from() == target.piece.square
                && first.after.captured_by(mv).is_none()
                && net_gain(&first.after, mv) == 0
        };
        let mut query = Query::new(&attacked);
        query.searchmoves = first.after.legal_moves().into_iter().filter(is_flight).collect();
        if !query.searchmoves.is_empty()
            && let Some(flight) = self.search(query, budget).lines.pop()
        {
            let answer =
                self.forecast(&attacked, &flight, 0, budget.part(40)).point_for(&[-1], LONGEST_ANSWER_PLIES);
            line.obvious_reply = answer.filter(|answer| answer.draw.is_none()).map(Box::new);
        }
    }
}

impl Forecast {
    /// The mate or material that the first mover soon wins by force. `score` is that side's if it were not given the move.
    pub(super) fn threat(&self, score: Score) -> Option<Line> {
        let most = if matches!(self.score, Score::Mate(_)) { usize::MAX } else { LONGEST_THREAT_PLIES };
        // What is no gain on the score has a defence, or was coming anyway.
        let is_real = |line: &Line| {
            let plies = line.plies();
            let is_direct =
                plies.iter().step_by(2).all(Ply::is_forcing) && (line.material > 1 || !plies[0].is_quiet());
            let is_gain = clamped(self.score, 2000) - clamped(score, 2000) >= LEAST_THREAT;
            line.mate.is_some() || (line.wins() && is_direct && (is_gain || plies[0].gain() >= line.material))
        };
        self.point_for(&[1], most).filter(is_real)
    }
}

/// The capture of the piece that the first of `line` has moved, if it seems to pay and the reply is another move.
fn declined_capture(line: &[Ply]) -> Option<Move> {
    let [ply, reply, ..] = line else { return None };
    let captures = ply
        .after
        .legal_moves()
        .into_iter()
        .filter(|mv| mv.to() == ply.to && ply.after.captured_by(*mv).is_some());
    let capture = captures.max_by_key(|&mv| net_gain(&ply.after, mv))?;
    (net_gain(&ply.after, capture) > (ply.gain() - 1).max(reply.gain()).max(0) && !reply.takes_on(ply.to))
        .then_some(capture)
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
