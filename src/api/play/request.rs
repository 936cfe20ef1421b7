//! What a turn is asked to do, and its steps that need no search.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::api::answer::Format;
use crate::api::limits::Limits;
use crate::api::params::{
    ClockParams, DeclaredParams, GameInput, GameParams, MoveList, Opponent, Plies, Seed, StrengthParams, flag,
};
use crate::api::problem::{Code, Problem};
use crate::chess::notation::text;
use crate::chess::{Color, Declared, Outcome, Rules, Setup};
use crate::engine::{Persona, Turn};

/// A game, and what to do in it.
#[derive(Default, Deserialize, ToSchema)]
pub struct PlayRequest {
    /// The game.
    #[serde(flatten)]
    pub game: GameParams,
    /// How well the computer plays.
    #[serde(flatten)]
    pub strength: StrengthParams,
    /// The clocks, which the caller keeps.
    #[serde(flatten)]
    pub clocks: ClockParams,
    /// What the players have declared.
    #[serde(flatten)]
    pub endings: DeclaredParams,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub format: Option<Format>,
    /// The player's move, in UCI or SAN.
    #[schema(value_type = Option<String>, examples("e2e4"))]
    pub r#move: Option<MoveList>,
    /// Promotes to a queen if `move` names no piece. Without it, the answer is `promotion_required`.
    #[serde(default, deserialize_with = "flag")]
    pub auto_queen: bool,
    /// The number of plies to take back first. Any declared ending is taken back with them.
    pub undo: Option<Plies>,
    /// The side that the computer plays; by default the side to move after `move`. It moves only with a
    /// `level` or an `elo`.
    pub computer: Option<Color>,
    /// Offers the computer a draw, after `move`.
    #[serde(default, deserialize_with = "flag")]
    pub offer_draw: bool,
    /// Lets the computer end the game as a person of its rating does: it resigns, offers and claims draws,
    /// and can lose on time.
    #[serde(default, deserialize_with = "flag")]
    pub manners: bool,
    /// Adds `premoves`, and with a `reply`, `premoves_before_reply`.
    #[serde(default, deserialize_with = "flag")]
    pub premoves: bool,
    /// Adds `explanation`, which says why `move` is good or bad, and `reply_explanation`. Both are at full strength, and
    /// pitched to `elo`. They take 150 ms more.
    #[serde(default, deserialize_with = "flag")]
    pub explain: bool,
    /// From `next`: the game has ended by a claim, so that no `move` is played before it.
    #[serde(default, deserialize_with = "flag")]
    pub claimed: bool,
    /// From `next`: the computer's offer of a draw stands. `agreed` accepts it, and a `move` declines it.
    #[serde(default, deserialize_with = "flag")]
    pub draw_offered: bool,
}

/// A request that has been read.
pub(crate) struct PlayInput {
    pub(crate) request: PlayRequest,
    /// After `undo`.
    pub(crate) game: GameInput,
    /// With its seed.
    pub(crate) opponent: Option<(Opponent, u64)>,
    /// The plies that `undo` asked for, and those that there were to take back.
    pub(super) undo: (usize, usize),
}

impl PlayInput {
    /// What ends the game before the move. `undo` takes back the ending that `next` carries.
    pub(crate) fn declared(&self) -> Declared {
        let declared = Declared { claim: self.request.claimed, ..self.request.endings.declared() };
        if self.undo.0 > 0 { Declared::default() } else { declared }
    }

    /// Plays the move and makes the claim, in a game that stands at `outcome`.
    pub(crate) fn begin_turn(&mut self, outcome: Outcome) -> Result<Turn, Problem> {
        let Self { request, game: input, undo: (undo, _), .. } = self;
        if request.r#move.is_some() && outcome.is_over() {
            let detail = format!("The game is over. {}", outcome.sentence(&input.game));
            return Err(Problem::new(Code::GameOver, detail).about("move"));
        }
        let mut turn = Turn::new(input.game.clone(), outcome);
        if request.draw_offered && *undo == 0 {
            turn.computer_offers_draw();
        }
        if let Some(list) = &request.r#move {
            turn.play(input.one_move("move", list, request.auto_queen)?);
        }
        // The claim that `next` carries is taken back too, but a new one stands.
        if request.endings.claim && !(*undo > 0 && request.claimed) {
            turn.claim_draw();
        }
        if self.opponent.is_some() {
            request.computer.get_or_insert(turn.game().position().turn());
        }
        Ok(turn)
    }

    /// The computer as a player, if it is now its turn.
    pub(crate) fn persona(&self, turn: &Turn) -> Result<Option<Persona>, Problem> {
        let (computer, clocks) =
            (self.request.computer.filter(|&side| turn.awaits(side)), self.request.clocks);
        let Some(((opponent, seed), computer)) = self.opponent.zip(computer) else { return Ok(None) };
        let mut persona = Persona::new(opponent.strength(), seed);
        (persona.clock, persona.other_clock) = (clocks.of_mover(computer)?, clocks.of(!computer));
        Ok(Some(persona))
    }
}

impl PlayRequest {
    pub(crate) fn read(mut self, limits: &Limits) -> Result<PlayInput, Problem> {
        let opponent = self.strength.opponent()?;
        self.shuffle()?;
        let (mut game, plies) = (self.game.read(limits)?, self.undo.map_or(0, Plies::get));
        let undo = (plies, game.game.undo(plies));
        Ok(PlayInput { request: self, game, opponent, undo })
    }

    /// Puts a Chess960 array in the place of `fen=random960`.
    fn shuffle(&mut self) -> Result<(), Problem> {
        let is_random = |fen: &&mut String| text::bare(fen).eq_ignore_ascii_case("random960");
        let Some(fen) = self.game.fen.as_mut().filter(is_random) else { return Ok(()) };
        if *self.game.rules.get_or_insert(Rules::Chess960) != Rules::Chess960 {
            return Err(Problem::invalid("rules", "fen=random960 is played only under rules=chess960."));
        }
        let number = self.strength.seed.map_or_else(|| fastrand::u64(..), Seed::get) % 960;
        let setup = Setup::chess960(number as u32).expect("every number under 960 has an array");
        *fen = setup.validate(Rules::Chess960)?.0.fen();
        Ok(())
    }
}
