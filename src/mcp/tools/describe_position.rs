//! `describe_position`.

use serde::Deserialize;
use utoipa::ToSchema;

use super::board_facts;
use crate::api::{
    ExplainAnswer, ExplainRequest, MovesRequest, PositionRequest, Problem, StatusRequest, flag,
    optional_flag, square,
};
use crate::engine::Elo;
use crate::mcp::effort::Effort;
use crate::mcp::game::GameArguments;
use crate::mcp::move_number::MoveNumber;
use crate::mcp::place::Place;
use crate::mcp::reply::Reply;
use crate::mcp::tool::{Call, Tool};
use crate::mcp::words::{LINE_PLIES, figure};

const NODES: u64 = 400_000;

#[derive(Default, Deserialize, ToSchema)]
pub(super) struct DescribePosition {
    #[serde(flatten)]
    game: GameArguments,
    #[serde(flatten)]
    place: Place,
    /// Also list every legal move, and which are checks and captures.
    #[serde(default, deserialize_with = "flag")]
    legal_moves: bool,
    /// Also tell who attacks and defends this square, and what its piece attacks, defends and can play.
    #[serde(default, deserialize_with = "square")]
    square: Option<String>,
    /// Also list every fork, pin, skewer, battery, and discovered or double check.
    #[serde(default, deserialize_with = "flag")]
    patterns: bool,
    /// Also list weak and passed pawns, open files, king safety, and good and bad pieces.
    #[serde(default, deserialize_with = "flag")]
    features: bool,
    /// False leaves out the score, threats, best move and plans, so as to spoil nothing.
    #[serde(default, deserialize_with = "optional_flag")]
    analysis: Option<bool>,
    /// Give hints towards the best move, in place of the analysis.
    #[serde(default, deserialize_with = "flag")]
    hints: bool,
    /// The player's rating, to pitch the reasons to.
    elo: Option<Elo>,
    #[serde(default)]
    effort: Effort,
}

impl Tool for DescribePosition {
    const NAME: &str = "describe_position";
    const TITLE: &str = "Describe a chess position";
    const DESCRIPTION: &str = "Use before saying anything about a chess position. Tells where every piece is, the FEN, \
        check or the game's end, the opening, who is better and why, threats, hanging and pinned pieces, the best \
        move, each side's plans, and the method of a known ending.";

    async fn call(self, Call { service, .. }: Call<'_>) -> Result<Reply, Problem> {
        let given = self.game.read_at(self.place, service).await?;
        let square = self.square.map(|name| given.input.square("square", &name)).transpose()?;
        let (attacks, patterns) = (square.is_some(), self.patterns || square.is_some());
        let request = PositionRequest {
            game: given.params(),
            attacks,
            patterns,
            features: self.features,
            ..PositionRequest::default()
        };
        let position = service.position(request).await?;
        let status =
            service.status(StatusRequest { game: given.params(), ..StatusRequest::default() }).await?.status;
        let moves = service.moves(MovesRequest { game: given.params(), ..MovesRequest::default() }).await?;
        let moves: Vec<_> = moves.legal_moves.iter().collect();

        let mut reply = given.reply_about_position();
        board_facts::pieces(&mut reply, given.position());
        board_facts::status(&mut reply, &given, &status, &moves);
        reply.extend(
            position.opening.iter().map(|opening| format!("Opening: {} ({}).", opening.name, opening.eco)),
        );
        if !status.over && (self.hints || self.analysis != Some(false)) {
            let limits = self.effort.limits(NODES);
            let request =
                ExplainRequest { game: given.params(), limits, elo: self.elo, ..ExplainRequest::default() };
            let answer = service.explain(request).await?;
            if self.hints { hints(&mut reply, &answer.hints) } else { analysis(&mut reply, &answer) }
        }
        if self.legal_moves {
            board_facts::legal_moves(&mut reply, given.position(), &moves);
        }
        if let Some(square) = square {
            board_facts::square(&mut reply, &position, &moves, square);
        }
        if let Some(features) = &position.features {
            let lines: Vec<_> = features.iter().map(|feature| feature.text.as_str()).collect();
            let lines = if lines.is_empty() { "none.".into() } else { lines.join(" ") };
            reply.say(format!("Features, the weightiest first: {lines}"));
        }
        if self.patterns {
            board_facts::patterns(&mut reply, &position.patterns.unwrap_or_default());
        }
        Ok(reply)
    }
}

fn analysis(reply: &mut Reply, answer: &ExplainAnswer) {
    let position = &answer.about.position;
    let chances = format!("which gives White about {:.0}% of the points", answer.win_percent);
    reply.extend(
        answer
            .score
            .filter(|score| score.cp.is_some())
            .map(|score| format!("Score: {}, {chances}.", figure(score))),
    );
    reply.say(&answer.text);
    if answer.pv.len() > 1 {
        reply.say(format!(
            "Best play: {}.",
            MoveNumber::of(position).of_line(answer.pv.iter().take(LINE_PLIES))
        ));
    }
    reply.field("score", answer.score);
    reply.field("verdict", answer.assessment.verdict);
    reply.field("leader", answer.assessment.leader);
    reply.field("best_move", answer.pv.first());
}

pub(super) fn hints(reply: &mut Reply, hints: &[String]) {
    let lines: Vec<_> =
        hints.iter().zip(1..).map(|(hint, number)| format!("Hint {number}: {hint}")).collect();
    reply.fact("hints", hints, lines.join("\n"));
}
