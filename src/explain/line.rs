//! Moves, and what replaying them shows.

use super::board::replay::{Ply, balance, moves_of, spoils};
use super::effects::{self, Effect};
use super::factors::Factor;
use super::motifs::{self, Motif};
use crate::chess::{Claim, ColoredPiece, Game, Move, Piece, Position, State};
use crate::engine::Score;

/// Moves, and what they bring about for the side that moves first. It displays as one sentence.
///
/// ```
/// use autochess::chess::{Game, Position, Rules};
/// use autochess::explain::{Line, MotifKind};
///
/// let start = Position::from_fen("r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1", Rules::Standard)?;
/// let mut game = Game::new(start);
/// for text in ["Nc7+", "Kd7", "Nxa8"] {
///     game.play(game.position().parse_move(text)?).ok_or("illegal move")?;
/// }
/// let line = Line::new(&Game::new(start), game.moves()).ok_or("illegal move")?;
/// assert_eq!((line.material, line.motifs[0].kind), (5, MotifKind::Fork));
/// assert_eq!(line.to_string(), "Nc7+ forks the king and the rook on a8, and wins a rook (1. Nc7+ Kd7 2. Nxa8).");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Where it starts.
    pub start: Position,
    /// At least one move.
    pub moves: Vec<Move>,
    /// What has been gained at its end, in pawns (1, 3, 3, 5, 9).
    pub material: i32,
    /// The pieces taken, best first, less those traded evenly. A piece promoted in the line counts as its pawn.
    pub won: Vec<Piece>,
    /// The pieces given up, likewise.
    pub lost: Vec<Piece>,
    /// Either side's new pieces that are still on the board at its end.
    pub promoted: Vec<ColoredPiece>,
    /// If it ends with that side giving mate: in how many moves.
    pub mate: Option<u32>,
    /// If it ends with the other side giving mate: in how many moves.
    pub mated: Option<u32>,
    /// The draw that it ends in.
    pub draw: Option<Draw>,
    /// Its tactics, in the order of play.
    pub motifs: Vec<Motif>,
    /// What its first move does, the most telling first.
    pub effects: Vec<Effect>,
    /// The engine's score for it, from White's side; `None` for moves that were given.
    pub score: Option<Score>,
    /// If it ends behind in material, or would after its obvious reply: what that side has in return, as far as the
    /// score bears it out.
    pub compensation: Vec<Factor>,
    /// Whether it ends behind in material with no compensation, and yet is the best that there is.
    pub is_least_loss: bool,
    /// What its first move would win if the other side passed, where that is the point of it.
    pub threat: Option<Box<Line>>,
    /// Why the other side does not simply take the piece that it offers, move the one that it attacks, or keep one that it
    /// gives up: a line that starts with that move.
    pub obvious_reply: Option<Box<Line>>,
}

/// How a line ends in a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Draw {
    /// The side to move has no move, and is not in check.
    Stalemate,
    /// Neither side can mate, for want of pieces or of a way through.
    DeadPosition,
    /// A position has come back, with one side checking all the while.
    PerpetualCheck,
    /// A position has stood three times.
    Repetition,
    /// Each side has made 50 moves with no capture or pawn move.
    FiftyMoves,
}

impl Draw {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Stalemate, Self::DeadPosition, Self::PerpetualCheck, Self::Repetition, Self::FiftyMoves];

    /// The variant's name in snake case.
    pub const fn name(self) -> &'static str {
        ["stalemate", "dead_position", "perpetual_check", "repetition", "fifty_moves"][self as usize]
    }

    /// The draw in `game`, whose last moves are `plies`.
    pub(super) fn of(game: &Game, plies: &[Ply]) -> Option<Self> {
        match game.state() {
            State::Checkmate => None,
            State::Stalemate => Some(Self::Stalemate),
            State::InsufficientMaterial | State::DeadPosition => Some(Self::DeadPosition),
            State::FivefoldRepetition => Some(Self::Repetition),
            State::SeventyFiveMoves => Some(Self::FiftyMoves),
            State::Ongoing if is_perpetual_check(plies) => Some(Self::PerpetualCheck),
            State::Ongoing => game.claims().first().map(|claim| match claim {
                Claim::FiftyMoves => Self::FiftyMoves,
                Claim::ThreefoldRepetition => Self::Repetition,
            }),
        }
    }
}

fn is_perpetual_check(plies: &[Ply]) -> bool {
    let key = plies.last().map(|last| last.after.key());
    let cycle = plies.iter().rposition(|ply| Some(ply.before.key()) == key).map(|start| &plies[start..]);
    cycle.is_some_and(|cycle| {
        [0, 1].into_iter().any(|side| cycle[side..].iter().step_by(2).all(Ply::is_check))
    })
}

impl Line {
    /// What `moves` show when played on from `game`, with no search. `None` if there is none, or one
    /// is illegal or null.
    pub fn new(game: &Game, moves: &[Move]) -> Option<Self> {
        let mut end = game.clone();
        moves.iter().try_for_each(|&mv| end.play(mv).filter(|_| !mv.is_null()).map(drop))?;
        Self::part_of(game, &Ply::all(game.position(), moves), moves.len())
    }

    /// The first `count` of `plies`, which are legal in `game`. The rest show what the first move is for.
    pub(super) fn part_of(game: &Game, all: &[Ply], count: usize) -> Option<Self> {
        let (start, previous, plies) = (*game.position(), Ply::last_of(game), all.get(..count)?);
        let (moves, mut end) = (moves_of(plies), game.clone());
        moves.first()?;
        moves.iter().for_each(|&mv| _ = end.play(mv));
        let mate_by = |color| (end.winner() == Some(color)).then_some(count.div_ceil(2) as u32);
        let (won, lost, promoted) = spoils(plies);
        Some(Self {
            start,
            moves,
            material: balance(plies),
            won,
            lost,
            promoted,
            mate: mate_by(start.turn()),
            mated: mate_by(!start.turn()),
            draw: Draw::of(&end, plies),
            motifs: motifs::find(previous.as_ref(), plies),
            effects: effects::find(previous.as_ref(), all),
            score: None,
            compensation: Vec::new(),
            is_least_loss: false,
            threat: None,
            obvious_reply: None,
        })
    }

    pub(super) fn plies(&self) -> Vec<Ply> {
        Ply::all(&self.start, &self.moves)
    }

    /// The line, as the best that its side has.
    pub(super) fn into_best(mut self) -> Self {
        let ends_game = self.mate.or(self.mated).is_some() || self.draw.is_some();
        self.is_least_loss = self.material < 0 && self.compensation.is_empty() && !ends_game;
        self
    }

    /// Adds what the first move does about a move that is not in the line.
    pub(super) fn add_effect(&mut self, effect: Option<Effect>) {
        if let Some(effect) = effect.filter(|effect| !self.effects.contains(effect)) {
            self.effects.insert(self.effects.partition_point(|other| other.kind <= effect.kind), effect);
        }
    }

    /// The same side's next line: this one from its third ply on.
    pub(super) fn rest(&self) -> Option<Self> {
        let reply = *self.plies().get(1)?;
        let mut game = Game::new(reply.before);
        game.play(reply.mv)?;
        Self::new(&game, &self.moves[2..])
    }

    /// Whether the side that moves first mates, or wins material and does not throw it away.
    pub(super) fn wins(&self) -> bool {
        self.mate.is_some() || (self.material > 0 && self.mated.is_none() && self.draw.is_none())
    }

    /// The moves in SAN.
    pub fn san(&self) -> Vec<String> {
        self.written(Position::san)
    }

    /// The moves in UCI notation.
    pub fn uci(&self) -> Vec<String> {
        self.written(Position::uci)
    }

    fn written(&self, write: fn(&Position, Move) -> String) -> Vec<String> {
        let step =
            |position: &mut Position, &mv| Some(write(&std::mem::replace(position, position.play(mv)?), mv));
        self.moves.iter().scan(self.start, step).collect()
    }
}
