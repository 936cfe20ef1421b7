//! The finder: follows a line while each of the solver's moves is the only good one, until its point is made.

use super::attempt::mates;
use super::{Goal, Puzzle};
use crate::chess::{Game, Move, Piece, Position};
use crate::engine::{Query, Score, ScoredLine};
use crate::explain::board::replay::Ply;
use crate::explain::board::{geometry, pieces};
use crate::explain::{Analyst, SearchBudget, centipawns, rank};

/// In centipawns: the least score that counts as a win, and the most that counts as none. The gap keeps out what a
/// deeper search could see the other way.
const WIN: i32 = 200;
const NO_WIN: i32 = 60;
/// The same for a move that saves the game, where the others lose; and the least by which the two must differ.
const SAVED: i32 = -90;
const LOST: i32 = -200;
const SAVE_GAP: i32 = 210;
const MOST_STEPS: usize = 6;
/// With a mate this near, no gain of material is the point.
const SHORT_MATE: i32 = 3;
/// In pawns.
pub(super) const LEAST_GAIN: i32 = 2;
/// How far the search's line is read, to see whether a gain lasts or grows.
const FORESEEN_PLIES: usize = 6;

impl Goal {
    /// Whether a move that scores `best` reaches the goal, and one that scores `second` clearly does not.
    fn separates(self, best: Score, second: Option<Score>) -> bool {
        let (least, most, gap) = match self {
            Self::Win => (WIN, NO_WIN, WIN - NO_WIN),
            _ => (SAVED, LOST, SAVE_GAP),
        };
        let falls_short = |second| rank(second) <= (rank(best) - i64::from(gap)).min(most.into());
        rank(best) >= least.into() && second.is_none_or(falls_short)
    }
}

/// A move of the solver's that is the only good one, with the play expected after it.
struct Step {
    plies: Vec<Ply>,
    score: Score,
}

impl Step {
    /// The solver's lead in material after each ply.
    fn leads(&self) -> [i32; FORESEEN_PLIES] {
        std::array::from_fn(|index| {
            self.plies[index.min(self.plies.len() - 1)].after.board().lead(self.plies[0].color)
        })
    }

    /// After how many plies, one or two, the material is settled, and the solver's lead then.
    fn settled(&self) -> Option<(usize, i32)> {
        let [moved, answered, next, ..] = self.leads();
        if answered == moved || next >= moved {
            Some((1, moved))
        } else {
            (next == answered).then_some((2, answered))
        }
    }

    /// Whether the next two moves keep `lead`, but for a pawn.
    fn keeps(&self, lead: i32) -> bool {
        let [.., answered, next, _] = self.leads();
        answered.max(next) >= lead - 1
    }

    /// Whether they add much to it, or mate within `steps_left`.
    fn promises_more(&self, lead: i32, steps_left: usize) -> bool {
        let most = self.leads()[2..].chunks(2).map(|pair| pair[0].min(pair[1])).max();
        most >= Some(lead + LEAST_GAIN)
            || matches!(self.score, Score::Mate(moves) if moves as usize <= steps_left)
    }

    /// Whether the move wins an ending with nothing to show yet: it leaves only pawns, or takes a pawn far.
    fn is_technique(&self) -> bool {
        let Ply { before, after, piece, color, to, .. } = self.plies[0];
        let officers = pieces::officers(after.board(), color) | pieces::officers(after.board(), !color);
        let is_far = piece == Piece::Pawn && geometry::rank_for(color, to) >= 6;
        before.legal_moves().len() > 1 && (officers.is_empty() || (officers.count() <= 2 && is_far))
    }
}

impl Puzzle {
    /// The puzzle in the game's present position, if the side to move has only one way to win it, or to save it.
    /// The analyst's limits are those of each step.
    ///
    /// ```
    /// use autochess::chess::Game;
    /// use autochess::engine::{Limits, Searcher, Table};
    /// use autochess::explain::Analyst;
    /// use autochess::puzzle::{Goal, Puzzle};
    ///
    /// let game = Game::new("q3k3/5ppp/8/P2N4/8/8/5PPP/6K1 w - - 0 30".parse()?);
    /// let (mut searcher, table) = (Searcher::new(), Table::new(4));
    /// let puzzle = Puzzle::find(&game, &mut Analyst::new(&mut searcher, &table, Limits::nodes(20_000)));
    /// let puzzle = puzzle.ok_or("no puzzle")?;
    /// assert_eq!((puzzle.goal(), puzzle.steps()), (Goal::Win, 2));
    /// assert_eq!(puzzle.solution().san()[0], "Nc7+");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find(game: &Game, analyst: &mut Analyst) -> Option<Self> {
        Self::find_within(game, analyst, SearchBudget::at_full_depth(100))
    }

    /// The same, with `budget` for each step.
    pub(crate) fn find_within(game: &Game, analyst: &mut Analyst, budget: SearchBudget) -> Option<Self> {
        if game.is_over() || game.position().legal_moves().len() < 2 {
            return None;
        }
        // An id has no history, so a solution must not depend on any.
        let alone = Game::new(*game.position());
        let mut finder = Finder { analyst, budget, goal: Goal::Win };
        let (best, second) = finder.two_best(&alone)?;
        let is_win = rank(best.score) >= WIN.into();
        finder.goal = if is_win { Goal::Win } else { Goal::Save };
        if !finder.goal.separates(best.score, second) {
            return None;
        }
        let owed = owed(game, best.moves[0]);
        let puzzle = |moves: &[Move]| {
            Self::unrated(game, if is_win { Goal::Win } else { Goal::Save }, moves, centipawns(best.score))
        };
        let level = game.position().board().lead(game.position().turn()) + owed;
        match finder.follow(&alone, best.clone(), level) {
            Some(moves) => Some(puzzle(&moves).rated()),
            // To hold the game is a point in itself, unless it is only to take back.
            None if !is_win && owed == 0 => {
                let shown = analyst.line_to_point(&alone, &best, budget.part(10))?;
                Some(Self { steps: 1, ..puzzle(&shown.moves) }.rated())
            }
            None => None,
        }
    }
}

struct Finder<'a, 'b> {
    analyst: &'a mut Analyst<'b>,
    budget: SearchBudget,
    goal: Goal,
}

impl Finder<'_, '_> {
    /// The solution that starts with `first`, if it makes a point. Material counts from a lead of `level`.
    fn follow(&mut self, start: &Game, first: ScoredLine, level: i32) -> Option<Vec<Move>> {
        let (mut game, promised, mut best) = (start.clone(), first.score, Some(first));
        // Where to stop, should a later step have a second solution.
        let (mut gain, mut technique) = (None, None);
        for number in 1..=MOST_STEPS {
            let Some(line) = best.take().or_else(|| self.only_move(&game)) else { return gain.or(technique) };
            game.play(line.moves[0])?;
            if game.position().is_checkmate() {
                // If the mate has come sooner than was promised, some reply was not the best.
                return if promised == Score::Mate(number as i32) {
                    Some(game.moves().to_vec())
                } else {
                    gain
                };
            }
            let is_mating = matches!(line.score, Score::Mate(..=SHORT_MATE));
            let Some(step) = self.step(&game, line, is_mating) else { return gain.or(technique) };
            game.play(step.plies[1].mv)?;
            if is_mating {
                (gain, technique) = (None, None);
                continue;
            }
            let Some((plies, lead)) = step.settled() else { continue };
            let so_far = game.moves()[..2 * (number - 1) + plies].to_vec();
            if lead - level >= LEAST_GAIN && step.keeps(lead) {
                if !step.promises_more(lead, MOST_STEPS - number) {
                    return Some(so_far);
                } else if step.plies[0].gain() > 0 || gain.is_none() {
                    gain = Some(so_far);
                }
            } else if self.goal == Goal::Win && number > 1 && step.is_technique() {
                technique = Some(so_far);
            }
        }
        gain
    }

    /// `line`, whose first move is the last of `game`, carried on if it is too short to judge by. `None` if the game is over.
    fn step(&mut self, game: &Game, mut line: ScoredLine, is_mating: bool) -> Option<Step> {
        if line.moves.len() < if is_mating { 2 } else { FORESEEN_PLIES - 1 } {
            line.moves.truncate(1);
            line.moves.extend(self.analyst.best(game, self.budget.part(25))?.moves);
        }
        Some(Step { plies: Ply::all(&Ply::last_of(game)?.before, &line.moves), score: line.score })
    }

    fn only_move(&mut self, game: &Game) -> Option<ScoredLine> {
        let (best, second) = self.two_best(game)?;
        [self.goal, Goal::Win].iter().any(|goal| goal.separates(best.score, second)).then_some(best)
    }

    /// The best line, and the score of the next best move. Mates in one count as one move, since any will do.
    fn two_best(&mut self, game: &Game) -> Option<(ScoredLine, Option<Score>)> {
        let (position, mut query) = (game.position(), Query::new(game));
        let Some(mate) = mate_in_one(position) else {
            query.multipv = 2;
            let mut lines = self.analyst.search(query, self.budget).lines.into_iter();
            return Some((lines.next()?, lines.next().map(|second| second.score)));
        };
        query.searchmoves = position.legal_moves().into_iter().filter(|&mv| !mates(position, mv)).collect();
        let others =
            (!query.searchmoves.is_empty()).then(|| self.analyst.search(query, self.budget.part(50)));
        let second = others.and_then(|others| Some(others.lines.first()?.score));
        Some((ScoredLine { score: Score::Mate(1), moves: vec![mate] }, second))
    }
}

/// A move that mates, with no underpromotion that is not needed.
pub(crate) fn mate_in_one(position: &Position) -> Option<Move> {
    let mating = position.legal_moves().into_iter().filter(|&mv| mates(position, mv));
    mating.min_by_key(|mv| mv.promotion().is_some_and(|piece| piece != Piece::Queen))
}

/// The material that `mv` only wins back, if it carries on an exchange.
fn owed(game: &Game, mv: Move) -> i32 {
    let lead = |position: &Position| position.board().lead(game.position().turn());
    let plies = Ply::all(game.start(), game.moves());
    let exchange = plies.iter().rev().take_while(|ply| ply.to == mv.to() && ply.gain() > 0);
    exchange.last().map_or(0, |first| (lead(&first.before) - lead(game.position())).max(0))
}
