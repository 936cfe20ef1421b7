//! One turn of a game against the computer.

use crate::chess::{Color, Declared, Game, Move, Outcome, Position};
use crate::engine::{Score, accepts_draw};

/// A game, and what one turn has done to it. Once the game is over, no step changes it.
///
/// The caller runs the searches, so it chooses where they run.
///
/// ```
/// use autochess::chess::{Color, Game, Outcome};
/// use autochess::engine::Turn;
///
/// let game = Game::new("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1".parse()?);
/// let mate = game.position().parse_move("Ra8")?;
/// let mut turn = Turn::new(game.clone(), Outcome::of(&game));
/// turn.play(mate);
/// assert!(!turn.awaits(Color::Black));
/// assert_eq!(turn.outcome().sentence(turn.game()), "White wins by checkmate.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Turn {
    game: Game,
    outcome: Outcome,
    played: Option<(Position, Move)>,
    reply: Option<(Position, Move)>,
    draw_accepted: Option<bool>,
    draw_offered: bool,
}

impl Turn {
    /// Begins a turn in `game`, which stands at `outcome`.
    pub fn new(game: Game, outcome: Outcome) -> Self {
        Self { game, outcome, played: None, reply: None, draw_accepted: None, draw_offered: false }
    }

    /// Plays the player's move, if it is legal.
    pub fn play(&mut self, mv: Move) {
        self.played = self.advance(mv).or(self.played);
    }

    /// Claims a draw, if there is one to claim.
    pub fn claim_draw(&mut self) {
        if !self.outcome.is_over() {
            self.outcome = self.game.outcome(Declared { claim: true, ..Declared::default() });
        }
    }

    /// Offers `computer` a draw. `score` is a search's, for the side to move. If the computer's own offer
    /// stands, that is an agreement.
    pub fn offer_draw(&mut self, computer: Color, score: Score) {
        if self.outcome.is_over() {
            return;
        }
        let for_computer = score.for_white(self.game.position().turn()).for_white(computer);
        let accepted = self.draw_offered || accepts_draw(&self.game, computer, for_computer);
        if accepted {
            self.outcome = Outcome::Agreement;
        }
        self.draw_accepted = Some(accepted);
    }

    /// Whether the game goes on with `side` to move.
    pub fn awaits(&self, side: Color) -> bool {
        !self.outcome.is_over() && self.game.position().turn() == side
    }

    /// Plays the computer's move, if it is legal.
    pub fn reply_with(&mut self, mv: Move) {
        self.reply = self.advance(mv).or(self.reply);
    }

    /// The computer offers a draw, unless it has just declined one. The offer stands until the next move.
    pub fn computer_offers_draw(&mut self) {
        self.draw_offered = self.draw_accepted.is_none();
    }

    /// Ends the game by a declaration, such as a resignation. [`Game::outcome`] gives its `outcome`.
    pub fn end(&mut self, outcome: Outcome) {
        if !self.outcome.is_over() {
            self.outcome = outcome;
        }
    }

    /// The game, with this turn's moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How the game stands now.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// The player's move, and the position that it was played in.
    pub fn played(&self) -> Option<(Position, Move)> {
        self.played
    }

    /// The computer's move, and the position that it was played in.
    pub fn reply(&self) -> Option<(Position, Move)> {
        self.reply
    }

    /// Whether the computer accepted, if it was offered a draw.
    pub fn draw_accepted(&self) -> Option<bool> {
        self.draw_accepted
    }

    /// Whether the computer's offer of a draw stands.
    pub fn is_draw_offered(&self) -> bool {
        self.draw_offered && !self.outcome.is_over()
    }

    fn advance(&mut self, mv: Move) -> Option<(Position, Move)> {
        if self.outcome.is_over() {
            return None;
        }
        let before = *self.game.position();
        self.game.play(mv)?;
        (self.outcome, self.draw_offered) = (Outcome::of(&self.game), false);
        Some((before, mv))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_step_changes_a_game_that_is_over() {
        let game = Game::new(Position::initial());
        let mv = game.position().parse_move("e4").unwrap();
        let mut turn = Turn::new(game.clone(), Outcome::Forfeit(Color::White));
        turn.play(mv);
        turn.claim_draw();
        turn.offer_draw(Color::White, Score::Mate(-1));
        turn.reply_with(mv);
        turn.computer_offers_draw();
        turn.end(Outcome::Agreement);
        assert!(!turn.is_draw_offered());
        assert_eq!((turn.game(), turn.outcome()), (&game, &Outcome::Forfeit(Color::White)));
        assert_eq!((turn.played(), turn.reply(), turn.draw_accepted()), (None, None, None));
    }
}
