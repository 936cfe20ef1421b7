//! `evaluate_moves`.

use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::api::{CandidateAnswer, Candidates, Code, ExplainRequest, MoveAnswer, MoveList, Problem};
use crate::chess::notation::MoveError;
use crate::chess::{Move, Outcome, Position};
use crate::engine::Elo;
use crate::mcp::effort::Effort;
use crate::mcp::game::GameArguments;
use crate::mcp::move_number::MoveNumber;
use crate::mcp::place::Place;
use crate::mcp::reply::Reply;
use crate::mcp::tool::{Call, Tool};
use crate::mcp::words::{LINE_PLIES, score_after, spelled};

/// In the proportion in which an analyst shares them, so that asking about one more move changes no other's search.
const NODES: u64 = 230_000;
const NODES_A_MOVE: u64 = 100_000;
const USUAL_COUNT: usize = 3;
/// A move that this share of people play is shown, however bad it is.
const POPULAR: f64 = 0.1;
pub(super) const USUAL_ELO: u16 = 1500;

#[derive(Default, Deserialize, ToSchema)]
pub(super) struct EvaluateMoves {
    #[serde(flatten)]
    game: GameArguments,
    #[serde(flatten)]
    place: Place,
    /// Alternatives for the side to move, to judge and compare: Nf3, d4
    #[schema(value_type = Option<String>)]
    candidates: Option<MoveList>,
    /// How many of the best moves to give; by default 3, or 1 beside other moves.
    count: Option<Candidates>,
    /// The player's rating; by default 1500.
    elo: Option<Elo>,
    #[serde(default)]
    effort: Effort,
}

impl Tool for EvaluateMoves {
    const NAME: &str = "evaluate_moves";
    const TITLE: &str = "Evaluate chess moves";
    const DESCRIPTION: &str = "Use for \"what should I play?\", \"why is this move bad?\" and \"why not that one?\". \
        Gives the best moves and any candidates, each with its score, classification, reason, best play, and how \
        often people choose it. To judge a move that was played, send the game with before_move.";

    async fn call(self, Call { service, .. }: Call<'_>) -> Result<Reply, Problem> {
        let given = self.game.read_at(self.place, service).await?;
        let (game, position) = (given.game(), given.position());
        if game.is_over() {
            let end = Outcome::of(game).sentence(game);
            let detail = format!("The game is over. {end} To judge its last move, set before_move to last.");
            return Err(Problem::new(Code::GameOver, detail));
        }
        let asked = self.candidates.map(|list| given.input.choices("candidates", &list)).transpose();
        let mut asked = asked.map_err(with_hint)?.unwrap_or_default();
        asked.extend(given.next_move.filter(|mv| !asked.contains(mv)));
        let count = self.count.map_or(if asked.is_empty() { USUAL_COUNT } else { 1 }, Candidates::get);
        // So that the best move is the same, whatever is asked.
        let searched = count.max(USUAL_COUNT);
        let elo = self.elo.or(Elo::new(USUAL_ELO));
        let include: Vec<_> = asked.iter().map(|&mv| position.uci(mv)).collect();
        let request = ExplainRequest {
            game: given.params(),
            limits: self.effort.limits(NODES + NODES_A_MOVE * (2 * searched + asked.len()) as u64),
            elo,
            candidates: Candidates::new(searched),
            include: Some(include.join(" ").as_str().into()),
            ..ExplainRequest::default()
        };
        let answer = service.explain(request).await?;

        let mut reply = given.reply_about_position();
        let (mut lines, mut moves) = (Vec::new(), Vec::new());
        for (rank, candidate) in answer.candidates.iter().flatten().enumerate() {
            let Some(mv) = candidate.pv.first().and_then(|san| position.parse_move(san).ok()) else {
                continue;
            };
            let is_popular = asked.is_empty() && candidate.probability >= Some(POPULAR);
            if rank < count || is_popular || asked.contains(&mv) {
                let (line, fields) = told(position, mv, candidate, given.next_move == Some(mv));
                lines.push(line);
                moves.push(fields);
            }
        }
        let rating = elo.map_or(USUAL_ELO, Elo::rating);
        reply.say(format!("The best move is first. Each share is of players rated {rating}."));
        reply.fact("moves", moves, lines.join("\n"));
        reply.extend(answer.known_draw.map(|draw| draw.text));
        Ok(reply)
    }
}

/// A candidate of the other side's is the sign of a line, sent in place of alternatives.
fn with_hint(problem: Problem) -> Problem {
    match &problem.0.refused {
        Some((position, MoveError::Illegal(illegal))) if illegal.suits_other_side(position) => {
            problem.adding("All candidates are for the side to move. For a series of moves, use then.")
        }
        _ => problem,
    }
}

/// A move as a line of text, and as structured content.
fn told(position: &Position, mv: Move, candidate: &CandidateAnswer, was_played: bool) -> (String, Value) {
    let (number, explanation, described) =
        (MoveNumber::of(position), &candidate.explanation, MoveAnswer::new(position, mv, None));
    let played = if was_played { ", played in the game" } else { "" };
    let mut sentences = vec![format!(
        "{} ({}){played}: {}.",
        number.of_move(&described.san),
        spelled(&described),
        explanation.classification.name()
    )];
    sentences.extend(explanation.score.map(|value| score_after(&position.after(mv), value)));
    sentences.extend(candidate.probability.map(|probability| match (100.0 * probability).round() {
        0.0 => "Under 1% choose it.".into(),
        percent => format!("{percent}% choose it."),
    }));
    sentences.push(explanation.line.shown.text.clone());
    if candidate.pv.len() > 1 {
        sentences.push(format!("Best play: {}.", number.of_line(candidate.pv.iter().take(LINE_PLIES))));
    }
    let text = sentences.join(" ");
    let fields = json!({
        "san": described.san,
        "uci": described.uci,
        "classification": explanation.classification,
        "score": explanation.score,
        "probability": candidate.probability,
        "text": text,
    });
    (text, fields)
}
