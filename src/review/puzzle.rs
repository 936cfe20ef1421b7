//! A missed win, set as a puzzle.

use crate::chess::Game;
use crate::chess::notation::pgn::{Note, PgnGame};
use crate::explain::Line;

/// The tags that a puzzle takes from its game.
const KEPT_TAGS: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];

/// A win or a saving tactic that was missed, and that has one solution at every step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The ply that missed it, from 1.
    pub ply: usize,
    /// It starts at the puzzle's position, and may end with the opponent's reply.
    pub solution: Line,
}

impl Puzzle {
    /// The puzzle as a game of its own, with the names of `source`, the game that it is from.
    /// The solution is the main line, and its sentence follows the last move.
    pub fn to_pgn(&self, source: &PgnGame) -> PgnGame {
        let mut game = Game::new(self.solution.start);
        self.solution.moves.iter().try_for_each(|&mv| game.play(mv).map(drop));
        let mut pgn = PgnGame::new(&game);
        for name in KEPT_TAGS {
            source.tag(name).iter().for_each(|value| pgn.set_tag(name, value));
        }
        if !self.solution.motifs.is_empty() {
            let themes: Vec<_> = self.solution.motifs.iter().map(|motif| motif.kind.name()).collect();
            pgn.set_tag("Themes", &themes.join(" "));
        }
        if let Some(notes) = pgn.notes_mut().last_mut() {
            notes.list.push(Note::Comment(self.solution.to_string()));
        }
        pgn
    }
}
