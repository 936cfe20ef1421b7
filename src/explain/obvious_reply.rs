//! Why the capture or the defence that a pupil would try does not work.

use super::analyst::{Analyst, SearchBudget};
use super::board::exchange::{net_gain, profit};
use super::board::replay::Ply;
use super::compensation::compensation;
use super::effects::{Effect, EffectKind};
use super::evaluation::{Evaluation, clamped, rank};
use super::forecast::quiet_from;
use super::line::Line;
use super::threats::CLUB_RATING;
use crate::chess::{Game, Move, Piece, Position};
use crate::engine::{Elo, Query, Score, likely_moves};

/// What answers the obvious reply must be over within this many plies of it.
const LONGEST_ANSWER_PLIES: usize = 8;
/// The engine chooses the obvious defence among this many of people's likeliest.
const LIKELY_DEFENCES: usize = 2;

impl Analyst<'_> {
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
            line.obvious_reply = self.failed_defence(game, line, budget).map(Box::new);
            return;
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

    /// If the other side gives up a piece in `line`, or leaves one attacked: the defence that a person would try, and what comes of it.
    fn failed_defence(&mut self, game: &Game, line: &Line, budget: SearchBudget) -> Option<Line> {
        let plies = line.plies();
        let (index, mut defences) =
            flights(line, &plies).map(|flights| (1, flights)).or_else(|| ways_to_keep(line, &plies))?;
        let mut attacked = game.clone();
        plies[..index].iter().for_each(|ply| _ = attacked.play(ply.mv));
        let likely = likely_moves(&attacked, Elo::new(CLUB_RATING)?).into_iter().map(|likely| likely.mv);
        defences = likely.filter(|mv| defences.contains(mv)).take(LIKELY_DEFENCES).collect();
        defences.first()?;
        let mut query = Query::new(&attacked);
        query.searchmoves = defences;
        let defence = self.search(query, budget).lines.pop()?;
        let answer =
            self.forecast(&attacked, &defence, 0, budget.part(40)).point_for(&[-1], LONGEST_ANSWER_PLIES);
        answer.filter(|answer| answer.draw.is_none() && (answer.mated.is_some() || answer.material < -1))
    }
}

/// The capture of the piece that the first of `line` has moved, if it seems to take back or to pay, and the reply is another move.
pub(super) fn declined_capture(line: &[Ply]) -> Option<Move> {
    let [ply, reply, ..] = line else { return None };
    let captures = ply
        .after
        .legal_moves()
        .into_iter()
        .filter(|mv| mv.to() == ply.to && ply.after.captured_by(*mv).is_some());
    let capture = captures.max_by_key(|&mv| net_gain(&ply.after, mv))?;
    let least = if ply.gain() > 0 { ply.gain() } else { reply.gain() + 1 };
    (net_gain(&ply.after, capture) >= least && !reply.takes_on(ply.to)).then_some(capture)
}

/// The safe moves of a piece that `line` attacks and wins, if the reply leaves it there for no plain reason.
fn flights(line: &Line, plies: &[Ply]) -> Option<Vec<Move>> {
    let [first, reply, ..] = plies else { return None };
    let is_left = |effect: &&Effect| {
        effect.kind == EffectKind::Attacks
            && effect.piece.piece != Piece::Pawn
            && line.won.contains(&effect.piece.piece)
            && (reply.from != effect.piece.square || net_gain(&reply.before, reply.mv) < 0)
    };
    let is_plain = line.motifs.iter().any(|motif| motif.ply == 1)
        || line.effects.iter().filter(|effect| effect.kind.is_forcing()).count() > 1;
    let target = line.effects.iter().find(is_left).filter(|_| !is_plain)?;
    Some(safe_moves(&first.after).filter(|mv| mv.from() == target.piece.square).collect())
}

/// The first or second answer in a winning `line`, if it throws a piece away: its place, and the moves that do not.
fn ways_to_keep(line: &Line, plies: &[Ply]) -> Option<(usize, Vec<Move>)> {
    let is_thrown_away = |&index: &usize| {
        let ply = &plies[index];
        net_gain(&ply.before, ply.mv) <= -2 && profit(ply.before.board(), ply.from) == 0
    };
    let index = (1..plies.len().min(4))
        .step_by(2)
        .find(is_thrown_away)
        .filter(|_| line.wins() && line.mate.is_none())?;
    Some((index, safe_moves(&plies[index].before).collect()))
}

/// The moves that take nothing, and leave the piece where it cannot be won.
fn safe_moves(position: &Position) -> impl Iterator<Item = Move> {
    position
        .legal_moves()
        .into_iter()
        .filter(|&mv| position.captured_by(mv).is_none() && net_gain(position, mv) == 0)
}
