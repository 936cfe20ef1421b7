//! An engine's line carried on far enough to trust, and where to stop showing it.

use super::analyst::{Analyst, Share};
use super::exchange::is_quiet;
use super::line::{Draw, Line};
use super::replay::{Ply, balance};
use crate::chess::{Game, Move};
use crate::engine::{self, Score};

/// The plies of a search's line that are taken on trust. The rest are searched again from there.
const TRUSTED_PLIES: usize = 6;
/// How many times a line is carried on.
pub(super) const EXTENSIONS: u32 = 2;
/// The same, for the rare line in which the captures and checks have not yet stopped.
const MOST_EXTENSIONS: u32 = 8;
/// A gain must last this many plies to count.
const LASTING_PLIES: usize = 6;
/// The least of that which must have been seen, since the end of a line is its least sure part.
const SEEN_PLIES: usize = 3;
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

/// The play expected from a game's position.
pub(super) struct Forecast<'a> {
    pub(super) game: &'a Game,
    pub(super) plies: Vec<Ply>,
    stops: Vec<Stop>,
    /// Whether it ends the game.
    is_over: bool,
    /// Whether it ends in the mate or draw that its score promised.
    is_complete: bool,
    /// A gain that comes later than this, or is larger, has been found to depend on the defence.
    forced: Stop,
}

impl Analyst<'_> {
    /// Carries on `line`, whose first `known` moves are not the search's own. Each further search has `share`.
    pub(super) fn forecast<'a>(
        &mut self,
        game: &'a Game,
        line: &engine::Line,
        known: usize,
        share: Share,
    ) -> Forecast<'a> {
        let promises_an_end = matches!(line.score, Score::Mate(_) | Score::Centipawns(0));
        let mut played = Continuation { game: game.clone(), plies: Vec::new(), is_over: false };
        let mut whole = played.clone();
        whole.play(&line.moves, line.score);
        if whole.is_over && promises_an_end || matches!(line.score, Score::Mate(_)) {
            played = whole;
        } else {
            played.play(&line.moves[..line.moves.len().min(known + TRUSTED_PLIES)], line.score);
        }
        for extension in 0..MOST_EXTENSIONS {
            if played.is_over || (extension >= EXTENSIONS && stops(&played.plies).any(|stop| stop.plies > 1))
            {
                break;
            }
            let Some(more) = self.best(&played.game, share) else { break };
            let trusted = if matches!(more.score, Score::Mate(_)) { usize::MAX } else { TRUSTED_PLIES };
            played.play(&more.moves[..more.moves.len().min(trusted)], line.score);
        }
        Forecast::new(game, played, line.score)
    }
}

#[derive(Clone)]
struct Continuation {
    game: Game,
    plies: Vec<Ply>,
    is_over: bool,
}

impl Continuation {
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

fn stops(plies: &[Ply]) -> impl Iterator<Item = Stop> {
    let is_stop = |&count: &usize| {
        is_quiet(&plies[count - 1].after) && plies.get(count).is_none_or(|next| next.gain() == 0)
    };
    (1..=plies.len()).filter(is_stop).map(|count| Stop { plies: count, material: balance(&plies[..count]) })
}

/// What the first mover has gained when `plies` are next quiet, from ply `least` on, or else at their end.
pub(super) fn material_after(plies: &[Ply], least: usize) -> i32 {
    stops(plies).find(|stop| stop.plies >= least).map_or_else(|| balance(plies), |stop| stop.material)
}

/// Whether `score` may be that of a forced draw.
fn is_level(score: Score) -> bool {
    matches!(score, Score::Centipawns(-5..=5))
}

impl<'a> Forecast<'a> {
    /// `score` is that of the side that moves first.
    fn new(game: &'a Game, Continuation { plies, is_over, .. }: Continuation, score: Score) -> Self {
        let stops = stops(&plies).collect();
        let forced = Stop { plies: usize::MAX, material: i32::MAX };
        let mut forecast = Self { game, stops, plies, is_over, is_complete: false, forced };
        forecast.is_complete = forecast.first(forecast.plies.len()).is_some_and(|whole| match score {
            Score::Mate(moves @ 1..) => whole.mate == Some(moves.unsigned_abs()),
            Score::Mate(moves) => whole.mated == Some(moves.unsigned_abs()),
            _ => is_level(score) && whole.draw.is_some() && whole.moves.len() <= 2 * TRUSTED_PLIES,
        });
        forecast
    }

    /// The line of the first `plies`.
    fn first(&self, plies: usize) -> Option<Line> {
        Line::new(self.game, &self.plies.iter().take(plies).map(|ply| ply.mv).collect::<Vec<_>>())
    }

    /// The line as far as it takes to make its point, if that is within `most` plies: a mate or draw, or
    /// a lasting gain for either side.
    pub(super) fn point(&self, most: usize) -> Option<Line> {
        // What the side that is mated wins on the way is not the point.
        let mates = self.plies.last().is_some_and(|last| last.after.is_checkmate());
        let mut signs =
            [1, -1].into_iter().filter(|&sign| !mates || (sign == 1) == (self.plies.len() % 2 == 1));
        let gain = signs.find_map(|sign| self.gain(sign, most.min(self.forced.plies))).map(|stop| stop.plies);
        let end = (self.is_complete && self.plies.len() <= most).then_some(self.plies.len());
        let plain_end = end.filter(|&plies| plies <= 2 * LONGEST_PLAIN_MATE);
        self.first(plain_end.or(gain).or(end)?)
    }

    /// From now on, its point is no gain that takes more than `plies`, or is of more than `material`.
    pub(super) fn doubt_beyond(&mut self, plies: usize, material: i32) {
        self.forced = Stop { plies, material };
    }

    /// The line to its point or, if it has none, to its first level position from ply `least` on.
    pub(super) fn line(&self, least: usize) -> Option<Line> {
        self.point(usize::MAX).or_else(|| {
            let stops = || self.stops.iter().filter(|stop| stop.plies >= least);
            let stop =
                stops().find(|stop| stop.material == 0 && stop.plies <= 2 * TRUSTED_PLIES).or(stops().next());
            self.first(stop.map_or(self.plies.len(), |stop| stop.plies))
        })
    }

    /// What the first mover has gained at the last quiet position within `plies`.
    pub(super) fn material_by(&self, plies: usize) -> i32 {
        self.stops
            .iter()
            .rfind(|stop| stop.plies <= plies)
            .or(self.stops.first())
            .map_or(0, |stop| stop.material)
    }

    /// Where best to show a lasting gain for the first mover (`sign` 1) or the other side (-1): a large one,
    /// soon, of which little is given back.
    fn gain(&self, sign: i32, most: usize) -> Option<Stop> {
        let merit = |(index, stop): (usize, &Stop)| {
            let later =
                self.stops[index..].iter().take_while(|later| later.plies <= stop.plies + LASTING_PLIES);
            let kept = later.map(|later| sign * later.material).min()?;
            let given_back = sign * stop.material - kept;
            // A pawn that falls ten plies on is seldom why a move is good or bad.
            let is_seen = self.is_over || stop.plies + SEEN_PLIES <= self.plies.len();
            let in_time = is_seen
                && stop.plies
                    <= most.min(match kept {
                        ..=0 => 0,
                        1 => 7,
                        _ => 12,
                    });
            (in_time && kept <= self.forced.material)
                .then_some((10 * kept.min(AMPLE_GAIN) - 8 * given_back - 3 * stop.plies as i32, *stop))
        };
        self.stops
            .iter()
            .enumerate()
            .rev()
            .filter_map(merit)
            .max_by_key(|&(merit, _)| merit)
            .map(|(_, stop)| stop)
    }
}
