//! A position with the moves that led to it.

use super::status::SEVENTY_FIVE_MOVES;
use super::{Move, Position, State};

/// A starting position and the legal moves played from it.
///
/// ```
/// use autochess::chess::{Color, Game};
///
/// let mut game = Game::default();
/// for text in ["e4", "c7c5", "Nf3"] {
///     let mv = game.position().parse_move(text)?;
///     game.play(mv).ok_or("illegal move")?;
/// }
/// assert_eq!((game.moves().len(), game.position().turn()), (3, Color::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// The keys of the positions before this one, back to the last capture, pawn move or null move.
    earlier_keys: Vec<u64>,
    /// The first draw by repetition or by the clock that a move was played after, and the plies before it.
    pub(super) played_past: Option<(State, usize)>,
}

impl Game {
    /// A game that starts at `position`.
    pub fn new(position: Position) -> Self {
        Self { start: position, position, moves: Vec::new(), earlier_keys: Vec::new(), played_past: None }
    }

    /// Where the game started.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The game as it stood after its first `plies`, or all of it if it is shorter.
    pub fn up_to(&self, plies: usize) -> Self {
        let mut game = Self::new(self.start);
        self.moves.iter().take(plies).for_each(|&mv| _ = game.play(mv));
        game
    }

    /// The stretches of real moves before, between and after the null moves; one more than there are of those.
    pub fn parts(&self) -> Vec<Self> {
        let mut parts = vec![Self::new(self.start)];
        for (before, mv) in self.start.along(&self.moves) {
            match parts.last_mut() {
                Some(part) if !mv.is_null() => _ = part.play(mv),
                _ => parts.push(Self::new(before.after(mv))),
            }
        }
        parts
    }

    /// Every position, from the start to the present one.
    #[doc(hidden)]
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.start.along(&self.moves).map(|(before, _)| before).chain([self.position])
    }

    /// Plays `mv` and returns the new position, or changes nothing if it is not legal.
    /// Play may go on past an automatic draw, with a [warning](Self::warning). After a [null move](Position::null_move), repetitions
    /// are counted afresh.
    #[must_use = "the move may be illegal"]
    pub fn play(&mut self, mv: Move) -> Option<&Position> {
        let next = self.position.play(mv)?;
        if self.played_past.is_none() {
            self.played_past = self.automatic_draw().map(|state| (state, self.moves.len()));
        }
        if next.halfmove_clock() == 0 || mv.is_null() {
            self.earlier_keys.clear();
        } else {
            self.earlier_keys.push(self.position.key());
        }
        self.moves.push(mv);
        self.position = next;
        Some(&self.position)
    }

    fn automatic_draw(&self) -> Option<State> {
        // A position needs four plies to come back.
        if self.earlier_keys.len() >= 16 && self.repetitions() >= 5 {
            return Some(State::FivefoldRepetition);
        }
        (self.position.halfmove_clock() >= SEVENTY_FIVE_MOVES).then_some(State::SeventyFiveMoves)
    }

    /// Takes back up to `plies` moves, and returns how many there were to take back.
    pub fn undo(&mut self, plies: usize) -> usize {
        let undone = plies.min(self.moves.len());
        if undone > 0 {
            *self = self.up_to(self.moves.len() - undone);
        }
        undone
    }

    /// How many times the present position has stood, this time included.
    pub fn repetitions(&self) -> usize {
        if self.earlier_keys.is_empty() {
            return 1;
        }
        let key = self.position.key();
        1 + self.earlier_keys.iter().filter(|&&earlier| earlier == key).count()
    }

    /// The sorted keys of the recent positions that have stood twice: to reach one again is a draw.
    pub(crate) fn repeated_keys(&self) -> Vec<u64> {
        self.keys_that_stood(2)
    }

    /// The sorted keys of the recent positions that have stood at least this many `times`, which is over 1.
    pub(super) fn keys_that_stood(&self, times: usize) -> Vec<u64> {
        if self.earlier_keys.is_empty() {
            return Vec::new();
        }
        let mut keys = [&self.earlier_keys[..], &[self.position.key()]].concat();
        keys.sort_unstable();
        keys.chunk_by(u64::eq).filter(|run| run.len() >= times).map(|run| run[0]).collect()
    }
}

impl Default for Game {
    /// A standard game with no move played.
    fn default() -> Self {
        Self::new(Position::initial())
    }
}
