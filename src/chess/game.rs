//! A position with the moves that led to it.

use super::{Move, Position};

/// A starting position and the legal moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    position: Position,
    moves: Vec<Move>,
    /// The keys of the positions since the last capture or pawn move, the present one last.
    recent_keys: Vec<u64>,
}

impl Game {
    /// A game that starts at `position`.
    pub fn new(position: Position) -> Self {
        Self { start: position, position, moves: Vec::new(), recent_keys: vec![position.key()] }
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

    /// Plays `mv` and returns the new position, or changes nothing if it is not legal.
    /// Play may go on past an automatic draw.
    #[must_use = "the move may be illegal"]
    pub fn play(&mut self, mv: Move) -> Option<&Position> {
        self.position = self.position.play(mv)?;
        self.moves.push(mv);
        if self.position.halfmove_clock() == 0 {
            self.recent_keys.clear();
        }
        self.recent_keys.push(self.position.key());
        Some(&self.position)
    }

    /// How many times the present position has stood, this time included.
    pub fn repetitions(&self) -> usize {
        self.recent_keys.iter().filter(|&key| Some(key) == self.recent_keys.last()).count()
    }

    /// The sorted keys of the recent positions that have stood twice: to reach one again is a draw.
    pub(crate) fn repeated_keys(&self) -> Vec<u64> {
        let mut keys = self.recent_keys.clone();
        keys.sort_unstable();
        keys.chunk_by(u64::eq).filter(|run| run.len() > 1).map(|run| run[0]).collect()
    }
}
