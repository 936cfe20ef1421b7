//! What `review_game` says of one player's games.

use serde_json::json;

use super::game_report::{NAMES_ARE_QUOTED, accuracy, rating};
use crate::api::{OpeningRecordAnswer, ResultsAnswer, ReviewAnswer, WeaknessAnswer};
use crate::mcp::move_number::MoveNumber;
use crate::mcp::reply::Reply;
use crate::mcp::words::{all, counted, either, quoted_name, side};

/// With each colour.
const MOST_OPENINGS: usize = 4;
const MOST_ERRORS: usize = 3;

pub(super) fn reply(review: &ReviewAnswer) -> Reply {
    let mut reply = Reply::default();
    let errors = review.games.iter().filter_map(|game| game.heading.error.as_ref());
    reply
        .extend(errors.take(MOST_ERRORS).map(|error| format!("Note: a game was left out. {}", error.detail)));
    for player in &review.players {
        reply.say(format!(
            "{} played {}. {NAMES_ARE_QUOTED}",
            quoted_name(&player.name),
            counted(player.games as usize, "game")
        ));
        reply.say(format!(
            "As White: {}. As Black: {}.",
            results(&player.results.white),
            results(&player.results.black)
        ));
        reply.extend(
            accuracy(player.accuracy, &player.accuracy_by_phase)
                .map(|accuracy| format!("Overall {accuracy}")),
        );
        reply.extend(player.rating.as_ref().map(rating));
        let by_color = player.repertoire.chunk_by(|one, other| one.color == other.color);
        reply.extend(by_color.flat_map(|openings| openings.iter().take(MOST_OPENINGS)).map(opening));
        reply.extend(
            player
                .weaknesses
                .is_empty()
                .then(|| "No weakness stands out, or the games are too few or too short to show one.".into()),
        );
        reply.extend(player.weaknesses.iter().map(|habit| weakness(habit, review)));
        reply.field("games", player.games);
        reply.field("accuracy", player.accuracy);
        reply.field("rating", &player.rating);
        reply
            .field("weaknesses", json!(player.weaknesses.iter().map(|habit| habit.name).collect::<Vec<_>>()));
    }
    reply
}

fn results(ResultsAnswer { wins, draws, losses }: &ResultsAnswer) -> String {
    format!("{wins} won, {draws} drawn, {losses} lost")
}

fn opening(record: &OpeningRecordAnswer) -> String {
    let sentences = [
        Some(format!("{} as {}: {}.", record.name, side(record.color), results(&record.results))),
        record.goes_wrong_at.map(|number| format!("The first mistake most often comes at move {number}.")),
        record.repeated_mistake.as_ref().map(|mistake| {
            format!(
                "{} was played in {} games, where {} is better.",
                mistake.played, mistake.games, mistake.better
            )
        }),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn weakness(habit: &WeaknessAnswer, review: &ReviewAnswer) -> String {
    let examples = all(habit.examples.iter().filter_map(|example| {
        let ply = review.games.get(example.game - 1)?.plies.as_ref()?.get(example.ply - 1)?;
        Some(format!(
            "{} in game {}",
            MoveNumber { number: ply.number, color: ply.color }.of_move(&example.san),
            example.game
        ))
    }));
    let themes = either(habit.themes.iter().map(|theme| theme.name()));
    let sentences = [
        Some(format!("Weakness: {}", habit.text)),
        (!examples.is_empty()).then(|| format!("For example, {examples}.")),
        (!themes.is_empty()).then(|| format!("To train it, set puzzles with the theme {themes}.")),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
