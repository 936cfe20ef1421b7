//! What `review_game` says of one game.

use serde_json::{Value, json};

use super::reviewing::Whose;
use crate::api::{ByPhase, GameAnswer, PlayerAnswer, PlyAnswer, RatingAnswer};
use crate::chess::notation::pgn::PgnGame;
use crate::chess::{Color, Game};
use crate::explain::Classification;
use crate::mcp::move_number::MoveNumber;
use crate::mcp::reply::Reply;
use crate::mcp::words::{all, figure, quoted_name, score_after, side, spelled};
use crate::review::player_name;

const MOST_MOMENTS: usize = 5;
/// Of the bad moves that are not key moments.
const MOST_OTHERS: usize = 8;
pub(super) const NAMES_ARE_QUOTED: &str = "Names in quotes are copied from the PGN.";

pub(super) fn write(reply: &mut Reply, pgn: &PgnGame, review: &GameAnswer, whose: Whose, every_move: bool) {
    let plies = review.plies.as_deref().unwrap_or_default();
    heading(reply, pgn, review, plies);
    reply.extend(review.text.clone());
    for (color, player) in Color::ALL.into_iter().zip([&review.white, &review.black]) {
        let Some(player) = player.as_ref().filter(|player| player.accuracy.is_some()) else { continue };
        let text = format!("{}: {}", side(color), how_well(player));
        reply.fact(
            color.name(),
            json!({"accuracy": player.accuracy, "rating": player.rating, "text": text}),
            text,
        );
    }

    let mut bad: Vec<_> = (0..plies.len())
        .filter(|&index| is_bad(&plies[index]) && whose.includes(plies[index].color))
        .collect();
    bad.sort_by(|&one, &other| loss(&plies[other]).total_cmp(&loss(&plies[one])));
    let mut moments: Vec<_> = match whose.0 {
        None => review.key_moments.iter().flatten().map(|ply| ply - 1).collect(),
        Some(_) => bad.iter().copied().take(MOST_MOMENTS).collect(),
    };
    moments.sort_unstable();
    let (lines, fields): (Vec<_>, Vec<_>) =
        moments.iter().map(|&index| moment(pgn.game(), review, plies, index)).unzip();
    let heading = match (whose.0, lines.is_empty()) {
        (None, false) => "Key moments:".into(),
        (None, true) => "The game has no key moment.".into(),
        (Some(color), false) => format!("{}'s costliest moves:", side(color)),
        (Some(color), true) => format!("{} made no bad move.", side(color)),
    };
    reply.fact("key_moments", fields, [heading].into_iter().chain(lines).collect::<Vec<_>>().join("\n"));

    bad.retain(|index| !moments.contains(index));
    if every_move {
        reply.say(format!("Every move, with the score after it: {}.", list(plies.iter())));
    } else if !bad.is_empty() {
        let heading =
            if bad.len() > MOST_OTHERS { "The worst of the other bad moves" } else { "Other bad moves" };
        bad.truncate(MOST_OTHERS);
        bad.sort_unstable();
        reply.say(format!(
            "{heading}, with the score after each: {}.",
            list(bad.iter().map(|&index| &plies[index]))
        ));
    }
    reply.say("For more on any move, send this game to evaluate_moves with before_move.");
}

fn heading(reply: &mut Reply, pgn: &PgnGame, review: &GameAnswer, plies: &[PlyAnswer]) {
    let name =
        |color| player_name(pgn, color).map(|name| format!("{} is {}.", side(color), quoted_name(name)));
    let names: Vec<_> = Color::ALL.into_iter().filter_map(name).collect();
    reply.extend((!names.is_empty()).then(|| format!("{} {NAMES_ARE_QUOTED}", names.join(" "))));
    let result =
        if pgn.result() == "*" { "no result".into() } else { format!("the result {}", pgn.result()) };
    reply.extend(plies.last().map(|last| format!("The game ends at {}, with {result}.", numbered(last))));
    reply.field("result", pgn.result());
    if let Some(Some(opening)) = &review.opening {
        let departure = opening.plies.and_then(|count| plies.get(count));
        let departure =
            departure.map(|ply| format!(" The first move past named theory was {}.", numbered(ply)));
        reply.say(format!("Opening: {} ({}).{}", opening.name, opening.eco, departure.unwrap_or_default()));
    }
}

fn how_well(player: &PlayerAnswer) -> String {
    let shown = [Classification::Brilliant, Classification::Great];
    let counts = player
        .classifications
        .iter()
        .filter(|&(class, &count)| count > 0 && (class.is_bad() || shown.contains(class)));
    let counts = all(counts.map(|(class, count)| format!("{} {count}", class.name())));
    let counts = (!counts.is_empty()).then(|| format!("Moves by class: {counts}."));
    let sentences =
        [accuracy(player.accuracy, &player.accuracy_by_phase), player.rating.as_ref().map(rating), counts];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(super) fn accuracy(
    whole: Option<f64>,
    ByPhase { opening, middlegame, endgame }: &ByPhase,
) -> Option<String> {
    let phases = [("opening", opening), ("middlegame", middlegame), ("endgame", endgame)];
    let phases: Vec<_> = phases
        .into_iter()
        .filter_map(|(name, &accuracy)| Some(format!("{name} {:.0}%", accuracy?)))
        .collect();
    Some(format!("accuracy {:.0}% ({}).", whole?, phases.join(", ")))
}

pub(super) fn rating(RatingAnswer { estimate, low, high }: &RatingAnswer) -> String {
    format!("The moves suggest a Lichess rapid rating of about {estimate} ({low} to {high}).")
}

fn is_bad(ply: &PlyAnswer) -> bool {
    ply.classification.is_some_and(Classification::is_bad)
}

/// In points of winning chances.
fn loss(ply: &PlyAnswer) -> f64 {
    ply.explanation.as_ref().map_or(0.0, |why| (why.win_percent - why.win_percent_before).abs())
}

fn numbered(ply: &PlyAnswer) -> String {
    MoveNumber { number: ply.number, color: ply.color }.of_move(&ply.r#move.san)
}

/// The ply at `index`, as a line of text and as structured content.
fn moment(game: &Game, review: &GameAnswer, plies: &[PlyAnswer], index: usize) -> (String, Value) {
    let ply = &plies[index];
    let class = ply.classification.map_or("a pass", Classification::name);
    let turning = if review.turning_point == Some(Some(index + 1)) { ", and the turning point" } else { "" };
    let before = index.checked_sub(1).and_then(|earlier| plies[earlier].score);
    let sentences = [
        Some(format!(
            "{} ({}'s {}): {class}{turning}.",
            numbered(ply),
            side(ply.color),
            spelled(&ply.r#move)
        )),
        before.map(|score| format!("Before it: {}.", figure(score))),
        ply.score.map(|score| score_after(game.up_to(index + 1).position(), score)),
        ply.explanation.as_ref().map(|why| why.line.shown.text.clone()),
        ply.clock.filter(|_| ply.time_trouble).map(|clock| format!("The clock was down to {clock:.0} s.")),
        ply.spent.filter(|_| is_bad(ply)).map(|spent| format!("It took {spent:.0} s.")),
    ];
    let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let fields = json!({"ply": index + 1, "classification": ply.classification, "text": text});
    (text, fields)
}

/// "14...Nf6 mistake +1.20 (better Bd7); 15. e5 best +1.25".
fn list<'a>(plies: impl Iterator<Item = &'a PlyAnswer>) -> String {
    let brief = |ply: &PlyAnswer| {
        let better = ply.best_move.as_ref().filter(|_| is_bad(ply)).map(|mv| format!("(better {})", mv.san));
        let words = [
            Some(numbered(ply)),
            ply.classification.map(|class| class.name().into()),
            ply.score.map(figure),
            better,
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    plies.map(brief).collect::<Vec<_>>().join("; ")
}
