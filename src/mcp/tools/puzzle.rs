//! `puzzle`.

use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::describe_position::hints;
use super::reviewing::{Whose, reviewed};
use crate::api::{
    Code, MoveList, Problem, PuzzleAnswer, PuzzleParams, PuzzleRating, PuzzleRequest, ReviewPuzzle,
    ReviewRequest, Seed, flag, text, themes,
};
use crate::chess::{Color, Position};
use crate::mcp::effort::Effort;
use crate::mcp::game::GameArguments;
use crate::mcp::move_number::MoveNumber;
use crate::mcp::reply::Reply;
use crate::mcp::tool::{Call, Tool};
use crate::mcp::words::{all, army, counted, spelled};
use crate::puzzle::{Progress, Theme};
use crate::review::DEFAULT_NODES;

/// Of a game's other puzzles.
const MOST_LISTED: usize = 5;

#[derive(Default, Deserialize, ToSchema)]
pub(super) struct Puzzle {
    #[serde(flatten)]
    game: GameArguments,
    /// With a game: white, black or a name.
    #[serde(default, deserialize_with = "text")]
    player: Option<String>,
    /// How hard.
    rating: Option<PuzzleRating>,
    /// Such as fork, pin, mate_in_2, endgame.
    #[serde(default, deserialize_with = "themes")]
    #[schema(value_type = String)]
    themes: Vec<Theme>,
    /// Repeats the choice.
    seed: Option<Seed>,
    /// A puzzle that was given earlier.
    #[serde(default, deserialize_with = "text")]
    id: Option<String>,
    /// With id: the solver's try.
    #[schema(value_type = Option<String>)]
    r#move: Option<MoveList>,
    /// Also give hints.
    #[serde(default, deserialize_with = "flag")]
    hints: bool,
    /// Also give the solution.
    #[serde(default, deserialize_with = "flag")]
    solution: bool,
    #[serde(default)]
    effort: Effort,
}

impl Tool for Puzzle {
    const NAME: &str = "puzzle";
    const TITLE: &str = "Set or check a chess puzzle";
    const DESCRIPTION: &str = "Use to set a chess puzzle, by rating and themes or from the user's own game, and to \
        check each try. Never judge a try yourself: send id, the moves so far, and move.";

    async fn call(self, call: Call<'_>) -> Result<Reply, Problem> {
        let Self { game, player, rating, themes, seed, mut id, r#move, .. } = self;
        let (mut moves, mut others) = (None, Vec::new());
        if id.is_some() {
            // The id holds the position, so a model that repeats the FEN adds nothing.
            moves = game.moves.as_deref().map(Into::into);
        } else if game.is_given() && r#move.is_none() {
            if rating.is_some() || !themes.is_empty() {
                return Err(Problem::invalid("themes", "Give either a game, or rating and themes."));
            }
            others = of_game(call, game, player.as_deref(), self.effort).await?;
            id = Some(others.remove(0).facts.id);
        }
        // A model tends to repeat what chose the puzzle.
        let choice =
            if id.is_some() { PuzzleParams::default() } else { PuzzleParams { rating, themes, seed } };
        let request = PuzzleRequest {
            choice,
            id,
            moves,
            r#move,
            solution: Some(self.solution),
            ..PuzzleRequest::default()
        };
        let answer = call.service.puzzle(request).await?;

        let mut reply = Reply::default();
        reply.extend(answer.warnings.iter().map(|warning| format!("Note: {warning}")));
        describe(&mut reply, &answer, self.hints)?;
        if !others.is_empty() {
            let listed = |other: &ReviewPuzzle| {
                format!("{} ({}, rated {})", other.facts.id, other.facts.turn.name(), other.facts.rating)
            };
            reply.say(format!(
                "The ids of more from this game: {}.",
                all(others.iter().take(MOST_LISTED).map(listed))
            ));
        }
        Ok(reply)
    }
}

/// At least one, those that the player got wrong first.
async fn of_game(
    call: Call<'_>,
    game: GameArguments,
    player: Option<&str>,
    effort: Effort,
) -> Result<Vec<ReviewPuzzle>, Problem> {
    let pgn = game.read(call.service).await?.input.into_pgn();
    let whose = Whose::in_game(player, &pgn)?;
    let mut request =
        ReviewRequest { puzzles: true, limits: effort.limits(DEFAULT_NODES), ..ReviewRequest::default() };
    request.game.pgn = Some(pgn.to_string().into());
    let games = reviewed(call, request).await?.games;
    let mut puzzles: Vec<_> = games.into_iter().filter_map(|game| game.puzzles).flatten().collect();
    puzzles.retain(|puzzle| whose.includes(puzzle.facts.turn));
    puzzles.sort_by_key(|puzzle| puzzle.found);
    if puzzles.is_empty() {
        let detail = "That game has no puzzle: no blunder, and no win or defence with only one solution. \
            Ask for a puzzle with no game, or for hints from describe_position.";
        return Err(Problem::new(Code::NoPuzzle, detail));
    }
    Ok(puzzles)
}

fn describe(reply: &mut Reply, answer: &PuzzleAnswer, with_hints: bool) -> Result<(), Problem> {
    let (facts, is_solved) = (&answer.facts, answer.attempt == Some(Progress::Solved));
    let read = |fen| {
        Position::from_fen(fen, facts.rules.unwrap_or_default())
            .map_err(|error| Problem::new(Code::Internal, error))
    };
    let (first, current) = (MoveNumber::of(&read(&facts.fen)?), read(&answer.current_fen)?);
    match answer.attempt {
        None => {
            reply.say(format!(
                "A puzzle rated {}, with {} to find.",
                facts.rating,
                counted(facts.steps, "move")
            ));
            let last = facts.last_move.iter().map(|mv| (first.previous().of_move(&mv.san), spelled(mv)));
            reply
                .extend(last.map(|(numbered, spelled)| format!("The last move was {numbered} ({spelled}).")));
        }
        Some(attempt) => reply.field("attempt", attempt),
    }
    reply.say(&answer.text);
    reply.extend(
        (answer.attempt == Some(Progress::Wrong)).then(|| "The move is taken back, for another try.".into()),
    );
    reply.fact("fen", &answer.current_fen, format!("FEN: {}", answer.current_fen));
    reply.extend(Color::ALL.map(|color| army(current.board(), color)));
    if with_hints && !is_solved {
        hints(reply, &facts.hints);
    }
    if let Some(solution) = answer.solution.as_ref().map(|line| &line.shown) {
        reply.say(format!("Solution: {}. {}", first.of_line(&solution.san), solution.text));
        reply.field("solution", &solution.san);
    }
    if is_solved || answer.solution.is_some() {
        reply.say(format!("Themes: {}.", all(facts.themes.iter().map(|theme| theme.name()))));
    }
    if !is_solved {
        let mut next = json!({"id": facts.id});
        if !answer.next.moves.is_empty() {
            next["moves"] = answer.next.moves.join(" ").into();
        }
        reply.fact("next", &next, format!("Send the solver's move with: {next}"));
    }
    Ok(())
}
