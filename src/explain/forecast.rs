//! An engine's line, followed until the board accounts for its score, and where to stop showing it.

use super::analyst::{Analyst, SearchBudget};
use super::board::exchange::{is_quiet, net_gain, profit};
use super::board::replay::{Ply, balance, moves_of};
use super::compensation::compensation;
use super::evaluation::clamped;
use super::factors::Features;
use super::line::{Draw, Line};
use crate::chess::{Game, Move, Piece};
use crate::engine::{Query, Score, ScoredLine};

/// The plies of a search's line that are taken on trust: of the first search, and of each that carries it on.
const TRUSTED_PLIES: [usize; 2] = [8, 6];
/// A line is carried on to this length, and further only while the board does not account for its score.
const USUAL_PLIES: usize = 14;
const MOST_EXTENSIONS: u32 = 4;
/// A gain must last this many plies to count.
const LASTING_PLIES: usize = 6;
/// The least of that which must have been seen, since the end of a line is its least sure part.
const SEEN_PLIES: usize = 3;
/// By when a pawn must fall, and by when anything more. If the score is not yet accounted for, a gain may come later.
const DEADLINES: [usize; 2] = [7, 12];
const LATEST_GAIN: usize = 18;
/// A side with this score can afford to give material back, and a search will often do so for no reason.
const COMFORTABLE: f32 = 400.0;
/// A gain of this much still stands if a pawn is given back.
const A_PIECE: i32 = 3;
/// About a queen. What a line wins after that is beside the point, and seldom forced.
const AMPLE_GAIN: i32 = 8;
/// A line with a longer mate stops sooner, if it wins material on the way.
const LONGEST_PLAIN_MATE: usize = 7;

/// A quiet position in a line.
#[derive(Clone, Copy)]
struct Stop {
    plies: usize,
    /// What the first mover has gained by then.
    material: i32,
}

impl Stop {
    /// Whether its gain is there for anyone to see, whatever the score makes of it: the first exchange, or a piece just after.
    fn is_plain(&self) -> bool {
        self.plies <= 4 + usize::from(self.material.abs() >= A_PIECE)
    }
}

/// The play expected from a game's position.
#[derive(Clone)]
pub(super) struct Forecast {
    pub(super) game: Game,
    pub(super) plies: Vec<Ply>,
    /// That of the side that moves first.
    pub(super) score: Score,
    stops: Vec<Stop>,
    /// Whether it ends the game.
    is_over: bool,
    /// Whether it ends in the mate or draw that its score promised.
    is_complete: bool,
    /// A gain that comes later than this, or is larger, has been found to depend on the defence.
    forced: Stop,
}

impl Analyst<'_> {
    /// Carries on `line`, whose first `known` moves are not the search's own. Each further search has `budget`.
    pub(super) fn forecast(
        &mut self,
        game: &Game,
        line: &ScoredLine,
        known: usize,
        budget: SearchBudget,
    ) -> Forecast {
        let mut played = Continuation::of(game, line, known + TRUSTED_PLIES[0]);
        if let Some(index) = needless_sacrifice(&played.plies, line.score).filter(|&index| index >= known) {
            played = Continuation::of(
                game,
                &ScoredLine { score: line.score, moves: moves_of(&played.plies[..index]) },
                index,
            );
            let mut query = Query::new(&played.game);
            let position = played.game.position();
            query.searchmoves =
                position.legal_moves().into_iter().filter(|&mv| !is_gift(&Ply::new(*position, mv))).collect();
            let defence = self.search(query, budget).lines.pop().map(|line| line.moves).unwrap_or_default();
            played.play(&defence[..defence.len().min(TRUSTED_PLIES[1])], line.score);
        }
        for _ in 0..MOST_EXTENSIONS {
            let is_settled = played.plies.len() >= USUAL_PLIES
                && stops(&played.plies).any(|stop| {
                    stop.plies + SEEN_PLIES <= played.plies.len()
                        && accounts_for(&played.plies[..stop.plies], line.score)
                });
            if played.is_over || is_settled {
                break;
            }
            let Some(more) = self.best_by_theory(&played.game, budget) else { break };
            let trusted = if matches!(more.score, Score::Mate(_)) { usize::MAX } else { TRUSTED_PLIES[1] };
            played.play(&more.moves[..more.moves.len().min(trusted)], line.score);
        }
        Forecast::new(game, played, line.score)
    }
}

struct Continuation {
    game: Game,
    plies: Vec<Ply>,
    is_over: bool,
}

impl Continuation {
    /// The first `trusted` moves of `line`, or all of them if they lead to the mate or draw that it promises.
    fn of(game: &Game, line: &ScoredLine, trusted: usize) -> Self {
        let start = |moves: &[Move]| {
            let mut played = Self { game: game.clone(), plies: Vec::new(), is_over: false };
            played.play(moves, line.score);
            played
        };
        match start(&line.moves) {
            whole if matches!(line.score, Score::Mate(_)) || (whole.is_over && is_level(line.score)) => whole,
            _ => start(&line.moves[..line.moves.len().min(trusted)]),
        }
    }

    /// Plays as many of `moves` as are legal, up to the game's end. Checks that repeat end it only if `score` is level.
    fn play(&mut self, moves: &[Move], score: Score) {
        for &mv in moves {
            let before = *self.game.position();
            if self.is_over || self.game.play(mv).is_none() {
                return;
            }
            self.plies.push(Ply::new(before, mv));
            let draw = Draw::of(&self.game, &self.plies);
            self.is_over = self.game.winner().is_some()
                || draw.is_some_and(|draw| draw != Draw::PerpetualCheck || is_level(score));
        }
    }
}

/// Whether `ply` gives up a piece that was in no danger.
fn is_gift(ply: &Ply) -> bool {
    ply.before.checkers().is_empty()
        && net_gain(&ply.before, ply.mv) <= -2
        && profit(ply.before.board(), ply.from) == 0
}

/// The first gift by a side that has already lost a piece in `plies`, and with it the game. A search hardly minds what
/// else it loses then, and no reader would believe it.
fn needless_sacrifice(plies: &[Ply], score: Score) -> Option<usize> {
    let Score::Centipawns(score) = score else { return None };
    let is_needless = |&index: &usize| {
        let sign = if index % 2 == 0 { 1 } else { -1 };
        (sign * score) as f32 <= -COMFORTABLE
            && sign * balance(&plies[..index]) <= -A_PIECE
            && is_gift(&plies[index])
    };
    (1..plies.len()).find(is_needless)
}

fn stops(plies: &[Ply]) -> impl Iterator<Item = Stop> {
    let is_stop = |&count: &usize| {
        plies.get(count).is_none_or(|next| next.gain() == 0) && is_quiet(&plies[count - 1].after)
    };
    (1..=plies.len()).filter(is_stop).map(|count| Stop { plies: count, material: balance(&plies[..count]) })
}

/// Whether the factors on the board after `plies` come to about `score`, which is that of the first mover.
pub(super) fn accounts_for(plies: &[Ply], score: Score) -> bool {
    unexplained(plies, score).is_some_and(|excess| excess.abs() <= 1.0)
}

/// By how much `score` is above those factors, in units of what they may be off by.
fn unexplained(plies: &[Ply], score: Score) -> Option<f32> {
    let estimate = Features::of(&plies.last()?.after).total(plies.first()?.color).clamp(-700.0, 700.0);
    let score = clamped(score, 700);
    Some((score - estimate) / (110.0 + 0.25 * score.abs()))
}

/// After how many of `plies` they are next quiet, from ply `least` on.
pub(super) fn quiet_from(plies: &[Ply], least: usize) -> Option<usize> {
    stops(plies).map(|stop| stop.plies).find(|&count| count >= least)
}

/// Whether `plies`, which end in a draw, are short or leave one side no choice. A level search drifts into many others.
fn is_forced_draw(plies: &[Ply]) -> bool {
    let forces = |side: usize| plies.iter().skip(2 - side).step_by(2).all(Ply::is_forcing);
    plies.len() <= 4 || (plies.len() <= DEADLINES[1] && (forces(0) || forces(1)))
}

/// Whether `score` may be that of a forced draw.
fn is_level(score: Score) -> bool {
    matches!(score, Score::Centipawns(-5..=5))
}

impl Forecast {
    /// `line` as it is, with no further search.
    pub(super) fn unextended(game: &Game, line: &ScoredLine) -> Self {
        Self::new(game, Continuation::of(game, line, usize::MAX), line.score)
    }

    fn new(game: &Game, Continuation { plies, is_over, game: end }: Continuation, score: Score) -> Self {
        let mate_in = |color| (end.winner() == Some(color)).then_some(plies.len().div_ceil(2) as i32);
        let is_complete = match score {
            Score::Mate(moves @ 1..) => mate_in(game.position().turn()).is_some_and(|found| found <= moves),
            Score::Mate(moves) => mate_in(!game.position().turn()).is_some_and(|found| found <= -moves),
            _ => is_level(score) && Draw::of(&end, &plies).is_some() && is_forced_draw(&plies),
        };
        let (stops, forced) = (stops(&plies).collect(), Stop { plies: usize::MAX, material: i32::MAX });
        Self { game: game.clone(), stops, plies, score, is_over, is_complete, forced }
    }

    /// All of it, as a search would give it.
    pub(super) fn as_line(&self) -> ScoredLine {
        ScoredLine { score: self.score, moves: moves_of(&self.plies) }
    }

    /// The game after the first `count` plies.
    pub(super) fn game_after(&self, count: usize) -> Game {
        let mut game = self.game.clone();
        self.plies.iter().take(count).for_each(|ply| _ = game.play(ply.mv));
        game
    }

    /// The line of the first `count` plies.
    fn first(&self, count: usize) -> Option<Line> {
        self.part(0, count)
    }

    /// The line of the plies after the first `skipped`, up to ply `count`.
    pub(super) fn part(&self, skipped: usize, count: usize) -> Option<Line> {
        let mut line = Line::part_of(
            &self.game_after(skipped),
            self.plies.get(skipped..)?,
            count.checked_sub(skipped)?,
        )?;
        let score = self.score.for_white(self.game.position().turn());
        line.score = Some(score);
        line.compensation = compensation(&line, score);
        Some(line)
    }

    /// The line as far as it takes to make its point: a mate or draw, or a lasting gain for either side.
    pub(super) fn point(&self) -> Option<Line> {
        self.point_for(&[1, -1], usize::MAX)
    }

    /// The same, within `most` plies. Gains count for the first mover (1) or the other side (-1), as `signs` say.
    pub(super) fn point_for(&self, signs: &[i32], most: usize) -> Option<Line> {
        // What the side that is mated wins on the way is not the point.
        let is_mated = |sign: i32| matches!(self.score, Score::Mate(moves) if moves.signum() == -sign);
        let mut signs = signs.iter().filter(|&&sign| !is_mated(sign));
        let gain =
            signs.find_map(|&sign| self.gain(sign, most.min(self.forced.plies))).map(|stop| stop.plies);
        let end = (self.is_complete && self.plies.len() <= most).then_some(self.plies.len());
        let plain_end = end.filter(|&plies| plies <= 2 * LONGEST_PLAIN_MATE);
        self.first(plain_end.or(gain).or(end)?)
    }

    /// From now on, its point is no gain that takes more than `plies`, or is of more than `material`.
    pub(super) fn doubt_beyond(&mut self, plies: usize, material: i32) {
        self.forced =
            Stop { plies: plies.min(self.forced.plies), material: material.min(self.forced.material) };
    }

    /// From now on, its point is no gain of more than `material`, unless its first exchange already wins that much.
    pub(super) fn doubt_more_than(&mut self, material: i32) {
        let at_once = self.stops.iter().filter(|stop| stop.is_plain()).map(|stop| stop.material.abs()).max();
        self.doubt_beyond(usize::MAX, material.max(at_once.unwrap_or(0)));
    }

    /// For the best play: the line to what its first mover wins. Failing that it stops level, from ply `least` on if it can.
    /// It ends behind only if it is never level again.
    pub(super) fn best_line(&self, least: usize) -> Option<Line> {
        let line =
            self.point_for(&[1], usize::MAX).or_else(|| self.to_stop(least, |stop| stop.material == 0));
        line.map(Line::into_best)
    }

    /// For a bad move: the line to its point. Failing that it stops where the other side is not behind, from ply `least` on.
    pub(super) fn outcome(&self, least: usize) -> Option<Line> {
        let taken = self.plies.first()?.gain();
        let point = self.point_for(&[-1], usize::MAX);
        let settled = self.material_by(DEADLINES[0]);
        point.or_else(|| {
            self.to_stop(least.max(2), |stop| {
                stop.plies > 1
                    && (0..=taken).contains(&stop.material)
                    && stop.material == settled.clamp(0, taken)
            })
        })
    }

    /// The line to where the other side has won back what the first move took, if that is within `most` plies.
    pub(super) fn regained(&self, most: usize) -> Option<Line> {
        self.first(self.stops.first().filter(|stop| stop.plies <= most && stop.material <= 0)?.plies)
    }

    /// The line to the first stop that `fits`, from ply `least` on if there is one soon. With none, it goes to where the material settles.
    fn to_stop(&self, least: usize, fits: impl Fn(&Stop) -> bool) -> Option<Line> {
        let fitting = || self.stops.iter().filter(|stop| fits(stop) && stop.plies <= DEADLINES[1]);
        let settled = self.material_by(DEADLINES[1]);
        let stop = fitting().find(|stop| stop.plies >= least).or(fitting().next_back());
        let stop =
            stop.or(self.stops.iter().find(|stop| stop.plies >= least.min(2) && stop.material == settled));
        self.first(stop.map_or(self.plies.len(), |stop| stop.plies))
    }

    /// What the first mover has gained at the last quiet position within `plies`.
    pub(super) fn material_by(&self, plies: usize) -> i32 {
        self.stops
            .iter()
            .rfind(|stop| stop.plies <= plies)
            .or(self.stops.first())
            .map_or_else(|| balance(&self.plies), |stop| stop.material)
    }

    /// Where to show a lasting gain for the first mover (`sign` 1) or the other side (-1): at the first, unless a much
    /// larger one follows at once, or is needed to account for the score.
    fn gain(&self, sign: i32, most: usize) -> Option<Stop> {
        let is_accounted = |stop: &Stop| accounts_for(&self.plies[..stop.plies], self.score);
        let latest = self
            .stops
            .iter()
            .find(|stop| is_accounted(stop))
            .map_or(0, |stop| stop.plies)
            .clamp(DEADLINES[1], LATEST_GAIN);
        let is_gain = |&(index, stop): &(usize, &Stop)| {
            let gain = sign * stop.material;
            let mut later =
                self.stops[index..].iter().take_while(|later| later.plies <= stop.plies + LASTING_PLIES);
            let is_seen = self.is_over || stop.plies + SEEN_PLIES <= self.plies.len() || stop.plies <= 2;
            // A pawn that falls ten plies on is seldom why a move is good or bad.
            let deadline = if self.is_mere_pawn(stop) { DEADLINES[0] } else { latest };
            (1..=self.forced.material).contains(&gain)
                && self.plies[..stop.plies]
                    .iter()
                    .rposition(|ply| self.gains(sign, ply))
                    .is_some_and(|last| last < deadline)
                && stop.plies <= most.min(LATEST_GAIN)
                && is_seen
                && (stop.is_plain() || !self.is_paid_for(sign, stop))
                && later.all(|later| sign * later.material >= gain - i32::from(gain >= A_PIECE))
                && self.is_direct(sign, stop)
        };
        let gains = self.stops.iter().enumerate().filter(is_gain).map(|(_, stop)| *stop);
        gains.reduce(|first, later| {
            let [had, has] = [first, later].map(|stop| sign * stop.material);
            let is_much_more = has >= had + 2 && 3 * has >= 5 * had && had < AMPLE_GAIN;
            if is_much_more && (later.plies <= first.plies + 2 || !is_accounted(&first)) {
                later
            } else {
                first
            }
        })
    }

    /// Whether the score is far better than the board at `stop` for the side that has given up material. The loss is then
    /// a sacrifice, or one of its choices.
    fn is_paid_for(&self, sign: i32, stop: &Stop) -> bool {
        sign as f32 * unexplained(&self.plies[..stop.plies], self.score).unwrap_or(0.0) < -1.0
    }

    /// Whether one pawn has changed hands by `stop`, and not a piece for two.
    fn is_mere_pawn(&self, stop: &Stop) -> bool {
        let pieces_taken = self.plies[..stop.plies]
            .iter()
            .filter(|ply| ply.captured.is_some_and(|piece| piece != Piece::Pawn));
        stop.material.abs() == 1 && pieces_taken.count() % 2 == 0
    }

    /// Whether `ply` takes or promotes for the side that `sign` stands for.
    fn gains(&self, sign: i32, ply: &Ply) -> bool {
        ply.gain() > 0 && (ply.color == self.game.position().turn()) == (sign > 0)
    }

    /// Whether the gaining side gets to `stop` by force. Each move that threatens nothing gives the defender a
    /// choice, and a piece that the defender gives up after such a move was not won.
    fn is_direct(&self, sign: i32, stop: &Stop) -> bool {
        let last = self.plies[..stop.plies].iter().rposition(|ply| self.gains(sign, ply)).unwrap_or(0);
        let slow: Vec<_> = (usize::from(sign < 0)..last)
            .step_by(2)
            .filter(|&index| !self.plies[index].is_forcing())
            .collect();
        let is_generous = sign as f32 * clamped(self.score, 1000) <= -COMFORTABLE;
        (!is_generous || (slow.is_empty() && last < 4))
            && slow.len() <= 1 + usize::from(sign * stop.material > 1)
            && !slow
                .iter()
                .any(|&index| index > 1 && (sign * stop.material == 1 || is_gift(&self.plies[index + 1])))
    }
}
