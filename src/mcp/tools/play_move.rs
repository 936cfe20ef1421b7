//! `play_move`.

use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::evaluate_moves::USUAL_ELO;
use crate::api::{
    Code, DeclaredParams, DrawOffer, MoveAnswer, MoveList, PlayAnswer, PlayRequest, Problem, Seed,
    StrengthParams, flag, optional_flag,
};
use crate::chess::{Color, Game, Position, Rules};
use crate::engine::Elo;
use crate::mcp::game::GameArguments;
use crate::mcp::move_number::{MoveNumber, last_move, moves_from};
use crate::mcp::reply::Reply;
use crate::mcp::tool::{Call, Tool};
use crate::mcp::words::{army, score_after, side, spelled};

/// For this many moves the opening's name is news.
const OPENING_MOVES: u32 = 8;

#[derive(Default, Deserialize, ToSchema)]
pub(super) struct PlayMove {
    #[serde(flatten)]
    game: GameArguments,
    /// The player's new move. Without it, the computer moves if it is its turn.
    #[schema(value_type = Option<String>)]
    r#move: Option<MoveList>,
    /// The computer's rating; by default 1500.
    elo: Option<Elo>,
    /// The computer's side; by default the one to move after move.
    computer: Option<Color>,
    /// Makes its choices repeatable.
    seed: Option<Seed>,
    /// False leaves out the coaching: the verdict on move, and the idea of the reply.
    #[serde(default, deserialize_with = "optional_flag")]
    explain: Option<bool>,
    /// Claims a draw if the rules allow, and otherwise offers one.
    #[serde(default, deserialize_with = "flag")]
    offer_draw: bool,
}

impl Tool for PlayMove {
    const NAME: &str = "play_move";
    const TITLE: &str = "Play a turn of chess";
    const DESCRIPTION: &str = "Use to play chess against the user; never choose the reply yourself. Checks and plays \
        their move, and replies as a person of the rating would. Gives the new position, and the arguments for the \
        next turn.";

    async fn call(self, Call { service, .. }: Call<'_>) -> Result<Reply, Problem> {
        let given = self.game.read(service).await?;
        let mover = given.position().turn();
        if self.r#move.is_some() && self.computer == Some(mover) && !given.game().is_over() {
            let detail = format!(
                "It is {}'s turn, and that is the computer. Leave move out, and it will play.",
                side(mover)
            );
            return Err(Problem::invalid("move", detail));
        }
        let request = PlayRequest {
            game: given.params(),
            strength: StrengthParams { elo: self.elo.or(Elo::new(USUAL_ELO)), seed: self.seed, level: None },
            endings: DeclaredParams { claim: self.offer_draw, ..DeclaredParams::default() },
            r#move: self.r#move,
            computer: self.computer,
            offer_draw: self.offer_draw,
            explain: self.explain != Some(false),
            ..PlayRequest::default()
        };
        let answer = service.play(request).await.map_err(|problem| match last_move(given.game()) {
            Some(last) if problem.0.code == Code::IllegalMove => {
                problem.adding(&format!("The game so far ends with {last}."))
            }
            _ => problem,
        })?;

        let mut reply = given.reply();
        let is_new =
            |warning: &&String| given.input.warnings.iter().all(|known| known.to_string() != **warning);
        reply.extend(answer.about.warnings.iter().filter(is_new).map(|warning| format!("Note: {warning}")));
        turn(&mut reply, given.game(), &answer);
        let position = &answer.about.position;
        reply.say(&answer.status.text);
        reply.extend(
            (!answer.status.claims.is_empty()).then(|| "A draw can be claimed, with offer_draw.".into()),
        );
        reply.field("state", answer.status.state);
        reply.fact("fen", position.fen(), format!("FEN: {}", position.fen()));
        reply.extend(Color::ALL.map(|color| army(position.board(), color)));
        let game = as_arguments(&answer.history.0);
        if answer.status.over {
            reply.fact(
                "game",
                &game,
                format!("The result is {}. For review_game: {game}", answer.status.result),
            );
        } else {
            let mut next = game;
            (next["elo"], next["computer"]) = (json!(answer.next.elo), json!(answer.next.computer));
            next["seed"] = json!(answer.next.seed);
            reply.fact("next", &next, format!("Send the player's next move with: {next}"));
        }
        Ok(reply)
    }
}

/// What each side did, after the game `before`.
fn turn(reply: &mut Reply, before: &Game, answer: &PlayAnswer) {
    let mut number = MoveNumber::of(before.position());
    if let Some(played) = &answer.played {
        reply.say(told("player", number, played));
        reply.field("played", played.san);
        number = number.next();
    }
    if let Some(explanation) = &answer.explanation {
        let after = *answer.history.0.up_to(before.moves().len() + 1).position();
        let score = explanation.score.map(|value| format!(" {}", score_after(&after, value)));
        let (class, text) = (explanation.classification.name(), &explanation.line.shown.text);
        reply.say(format!("Classification: {class}.{} {text}", score.unwrap_or_default()));
        reply.field("classification", explanation.classification);
    }
    reply.extend(answer.draw_offer.map(|offer| {
        format!(
            "The computer {} the draw.",
            if offer == DrawOffer::Accepted { "accepts" } else { "declines" }
        )
    }));
    if let Some(mv) = &answer.reply {
        reply.say(told("computer", number, mv));
        reply.field("reply", mv.san);
    }
    reply.extend(answer.reply_explanation.iter().map(|explanation| explanation.line.shown.text.clone()));
    reply.extend(
        answer
            .opening
            .iter()
            .filter(|_| number.number <= OPENING_MOVES)
            .map(|opening| format!("Opening: {}.", opening.name)),
    );
}

fn told(who: &str, number: MoveNumber, mv: &MoveAnswer) -> String {
    format!("The {who} ({}) played {} ({}).", side(number.color), number.of_move(&mv.san), spelled(mv))
}

/// `game` as a tool takes it, with no argument that could be left out.
fn as_arguments(game: &Game) -> Value {
    let (start, mut arguments) = (game.start(), json!({"moves": moves_from(game, 0)}));
    if *start != Position::initial_under(start.rules()) {
        arguments["fen"] = start.fen().into();
    }
    if start.rules() != Rules::Standard {
        arguments["rules"] = json!(start.rules());
    }
    arguments
}
