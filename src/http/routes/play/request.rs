//! What a turn is asked to do, and doing it.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::chess::notation::Numbering;
use crate::chess::notation::pgn::PgnGame;
use crate::chess::notation::text;
use crate::chess::{Color, Declared, Rules, Setup};
use crate::engine::Turn;
use crate::http::api::Api;
use crate::http::params::{DeclaredParams, GameInput, GameParams, MoveList, Opponent, StrengthParams};
use crate::http::problem::{Code, Problem};
use crate::http::reply::Format;
use crate::service::{Effort, SearchRequest};

/// A game, and what to do in it.
#[derive(Deserialize, ToSchema)]
pub(in crate::http::routes) struct PlayRequest {
    #[serde(flatten)]
    pub(super) game: GameParams,
    #[serde(flatten)]
    strength: StrengthParams,
    #[serde(flatten)]
    endings: DeclaredParams,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub(super) format: Option<Format>,
    /// The player's move, in UCI or SAN.
    #[schema(value_type = Option<String>, format = "move", examples("e2e4"))]
    r#move: Option<MoveList>,
    /// Promotes to a queen if `move` names no piece. Without it, the answer is `promotion_required`.
    #[serde(default)]
    auto_queen: bool,
    /// The number of plies to take back first. Any declared ending is taken back with them.
    #[schema(maximum = 2147483647, examples(2))]
    undo: Option<u32>,
    /// The side that the computer plays; by default the side to move after `move`. It moves only with a
    /// `level` or an `elo`.
    computer: Option<Color>,
    /// Offers the computer a draw, after `move`.
    #[serde(default)]
    offer_draw: bool,
    /// Adds `explanation`: why `move` is good or bad, at full strength. It takes 100 ms more.
    #[serde(default)]
    pub(super) explain: bool,
    /// From `next`: the game has ended by a claim, so that no `move` is played before it.
    #[serde(default)]
    claimed: bool,
}

/// A turn, and the settings that `next` must carry on.
pub(super) struct Played {
    pub(super) turn: Turn,
    pub(super) numbering: Option<Numbering>,
    /// The PGN that the game was given as.
    pub(super) pgn: Option<Box<PgnGame>>,
    pub(super) warnings: Vec<String>,
    pub(super) opponent: Option<Opponent>,
    pub(super) seed: Option<u64>,
    pub(super) computer: Option<Color>,
    pub(super) proof_nodes: Option<u64>,
}

impl PlayRequest {
    pub(super) async fn take_turn(mut self, api: &Api) -> Result<Played, Problem> {
        let opponent = self.strength.opponent()?;
        self.shuffle()?;
        let undo = self.undo.unwrap_or(0) as usize;
        let (before_move, claims) = self.declarations(undo);
        let (game, limits) = (self.game, api.limits);
        let bytes = game.bytes();
        let read = move || game.read_now(&limits).map(|input| undone(input, undo));
        let (mut input, short_undo) = api.compute(bytes, read).await?;

        let outcome = api.service.judge(&input.game, before_move, self.endings.proof_nodes).await?;
        let mv = match &self.r#move {
            Some(_) if outcome.is_over() => {
                let detail = format!("The game is over. {}", outcome.sentence(&input.game));
                return Err(Problem::new(Code::GameOver, detail).about("move"));
            }
            list => list.as_ref().map(|list| input.one_move("move", list, self.auto_queen)).transpose()?,
        };
        let mut turn = Turn::new(input.game, outcome);
        if let Some(mv) = mv {
            turn.play(mv);
        }
        if claims {
            turn.claim_draw();
        }
        let computer = self.computer.unwrap_or(turn.game().position().turn());
        if self.offer_draw && !turn.outcome().is_over() {
            turn.offer_draw(computer, api.service.assess(turn.game()).await?.score);
        }
        if let Some((opponent, seed)) = opponent.filter(|_| turn.awaits(computer)) {
            let search =
                SearchRequest::new(turn.game(), Effort::UNLIMITED).at_strength(opponent.strength(), seed);
            turn.reply_with(api.service.best_line(search).await?.moves[0]);
        }
        let (opponent, seed) = opponent.unzip();
        Ok(Played {
            turn,
            numbering: input.numbering,
            pgn: input.pgn,
            warnings: input.warnings.iter().map(ToString::to_string).chain(short_undo).collect(),
            opponent,
            seed: seed.or(self.strength.seed),
            computer: self.computer.or(opponent.map(|_| computer)),
            proof_nodes: self.endings.proof_nodes,
        })
    }

    /// What ends the game before the move, and whether a draw is claimed after it.
    fn declarations(&self, undo: usize) -> (Declared, bool) {
        let declared = self.endings.declared();
        if undo > 0 {
            // The ending that `next` carries is taken back, but a new claim stands.
            (Declared::default(), declared.claim && !self.claimed)
        } else {
            (Declared { claim: self.claimed, ..declared }, declared.claim)
        }
    }

    /// Puts a Chess960 array in the place of `fen=random960`.
    fn shuffle(&mut self) -> Result<(), Problem> {
        let is_random = |fen: &&mut String| text::bare(fen).eq_ignore_ascii_case("random960");
        let Some(fen) = self.game.fen.as_mut().filter(is_random) else { return Ok(()) };
        if *self.game.rules.get_or_insert(Rules::Chess960) != Rules::Chess960 {
            return Err(Problem::invalid("rules", "fen=random960 is played only under rules=chess960."));
        }
        let number = self.strength.seed.unwrap_or_else(|| fastrand::u64(..)) % 960;
        let setup = Setup::chess960(number as u32).expect("every number under 960 has an array");
        *fen = setup.validate(Rules::Chess960)?.0.fen();
        Ok(())
    }
}

/// The game with `plies` taken back, and a warning if it had fewer.
fn undone(mut input: GameInput, plies: usize) -> (GameInput, Option<String>) {
    let undone = input.game.undo(plies);
    (
        input,
        (undone < plies).then(|| format!("undo is {plies}, and the game had only {undone} to take back.")),
    )
}
