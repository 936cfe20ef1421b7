//! All that a board shows after a turn.

use std::ops::Not;

use serde::Serialize;
use utoipa::ToSchema;

use super::request::Played;
use crate::chess::notation::pgn::PgnGame;
use crate::chess::{Bitboard, Color, Rules, Square};
use crate::http::answer::{
    About, Captured, Dests, ExplanationAnswer, LegalMoves, Lost, MoveAnswer, OpeningAnswer, Status, move_line,
};
use crate::http::params::{DeclaredParams, Opponent};
use crate::http::reply::Answer;
use crate::openings::Openings;

/// A game after a turn.
#[derive(Serialize, ToSchema)]
pub(super) struct PlayAnswer {
    #[serde(flatten)]
    about: About,
    /// How the game stands.
    status: Status,
    /// The request's `move`, or null.
    #[schema(required)]
    played: Option<MoveAnswer>,
    /// The computer's move, or null.
    #[schema(required)]
    reply: Option<MoveAnswer>,
    #[serde(skip)]
    reply_line: String,
    /// With `explain` and a `move`: why that move is good or bad.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    explanation: Option<ExplanationAnswer>,
    /// After `offer_draw`: the computer's answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    draw_offer: Option<DrawOffer>,
    /// With `level` or `elo`: the seed of its choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    seed: Option<u64>,
    /// Every move of the game, these two included.
    history: Vec<MoveAnswer>,
    /// The moves that can be played now; none once the game is over.
    #[schema(value_type = Vec<MoveAnswer>)]
    legal_moves: LegalMoves,
    /// For each piece that can move, the squares that it can be dropped on.
    #[schema(value_type = BTreeMap<String, Vec<Square>>, examples(json!({"g1": ["f3", "h3"]})))]
    dests: Dests,
    /// The pieces that each side has lost.
    lost: Lost,
    /// The pieces that were really captured, which after a promotion `lost` cannot tell.
    captured: Captured,
    /// The opening, or null.
    #[schema(required)]
    opening: Option<OpeningAnswer>,
    /// The game as PGN, with the tags, clocks, comments and variations of any `pgn` in the request.
    pgn: String,
    /// What to send to go on.
    next: Next,
}

/// What the computer says to a draw.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum DrawOffer {
    Accepted,
    Declined,
}

/// A whole game as parameters of `/v1/play`. Those that do not apply are absent.
#[derive(Serialize, ToSchema)]
struct Next {
    /// Where the game started, unless that was given as a listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<String>,
    /// Where the game started, if that was given as a listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    listing: Option<String>,
    /// The moves, in UCI.
    moves: Vec<String>,
    /// The rules.
    rules: Rules,
    /// The computer's level.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    /// The rating that the computer plays at.
    #[serde(skip_serializing_if = "Option::is_none")]
    elo: Option<u16>,
    /// The computer's side.
    #[serde(skip_serializing_if = "Option::is_none")]
    computer: Option<Color>,
    /// The seed of the computer's choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(flatten)]
    endings: DeclaredParams,
    /// True with `claim`. It tells that claim from a new one, which would follow a `move`.
    #[serde(skip_serializing_if = "Not::not")]
    claimed: bool,
}

impl PlayAnswer {
    pub(super) fn new(played: &Played, explanation: Option<ExplanationAnswer>, openings: &Openings) -> Self {
        let Played { turn, numbering, .. } = played;
        let (game, position) = (turn.game(), turn.game().position());
        let describe = |(before, mv)| MoveAnswer::new(&before, mv, *numbering);
        let movers = if turn.outcome().is_over() { Bitboard::EMPTY } else { Bitboard::FULL };
        let legal_moves = LegalMoves::new(position, *numbering, movers);
        let history = MoveAnswer::history(game, *numbering);
        let opening = OpeningAnswer::of(game, openings);
        let mut about = About::new(position, *numbering, &[]);
        about.warnings.clone_from(&played.warnings);
        Self {
            about,
            status: Status::new(game, turn.outcome()),
            played: turn.played().map(describe),
            reply: turn.reply().map(describe),
            explanation,
            reply_line: move_line(turn.reply(), *numbering),
            draw_offer: turn
                .draw_accepted()
                .map(|yes| if yes { DrawOffer::Accepted } else { DrawOffer::Declined }),
            seed: played.opponent.and(played.seed),
            dests: Dests(legal_moves.clone()),
            legal_moves,
            lost: Lost::on(position.board()),
            captured: Captured::during(game),
            pgn: pgn(played, opening.as_ref()),
            opening,
            next: Next::new(played, &history),
            history,
        }
    }
}

impl Next {
    fn new(played: &Played, history: &[MoveAnswer]) -> Self {
        let (start, outcome) = (played.turn.game().start(), played.turn.outcome());
        Self {
            fen: played.numbering.is_none().then(|| start.fen()),
            listing: played.numbering.map(|numbering| start.listing(numbering)),
            moves: history.iter().map(|mv| mv.uci.as_str().into()).collect(),
            rules: start.rules(),
            level: played.opponent.and_then(Opponent::level),
            elo: played.opponent.and_then(Opponent::elo),
            computer: played.computer,
            seed: played.seed,
            endings: DeclaredParams::new(outcome.declared(), outcome.proof().and(played.proof_nodes)),
            claimed: outcome.declared().claim,
        }
    }
}

fn pgn(played: &Played, opening: Option<&OpeningAnswer>) -> String {
    let (game, outcome) = (played.turn.game(), played.turn.outcome());
    let mut pgn = played.pgn.clone().map_or_else(|| PgnGame::new(game), |pgn| pgn.with_game(game));
    if let (Some(computer), Some(opponent)) = (played.computer, played.opponent) {
        pgn.fill_tag(["White", "Black"][computer.index()], &opponent.name());
        if let Some(elo) = opponent.elo() {
            pgn.fill_tag(["WhiteElo", "BlackElo"][computer.index()], &elo.to_string());
        }
    }
    if let Some(opening) = opening {
        pgn.fill_tag("ECO", &opening.eco);
        pgn.fill_tag("Opening", &opening.name);
    }
    pgn.set_outcome(outcome);
    pgn.to_string()
}

impl Answer for PlayAnswer {
    fn text(&self) -> String {
        self.reply_line.clone()
    }
}
