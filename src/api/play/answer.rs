//! All that a board shows after a turn.

use std::ops::Not;
use std::time::Duration;

use serde::Serialize;
use utoipa::ToSchema;

use super::request::PlayInput;
use crate::api::answer::{
    About, Answer, Captured, Dests, ExplanationAnswer, History, LegalMoves, Lost, MoveAnswer, OpeningAnswer,
    Premoves, Status, move_line,
};
use crate::api::params::{DeclaredParams, Opponent, Seed};
use crate::chess::notation::pgn::PgnGame;
use crate::chess::notation::uci::UciText;
use crate::chess::{Bitboard, Color, Rules, Square};
use crate::engine::Turn;
use crate::openings::Openings;

/// The JSON of one move of the history, with its part of the PGN and of `next`.
const BYTES_A_PLY: usize = 160;

/// A game after a turn.
#[derive(Serialize, ToSchema)]
pub struct PlayAnswer {
    /// The position.
    #[serde(flatten)]
    pub about: About,
    /// How the game stands.
    pub status: Status,
    /// The request's `move`, or null.
    #[schema(required)]
    pub played: Option<MoveAnswer>,
    /// The computer's move, or null.
    #[schema(required)]
    pub reply: Option<MoveAnswer>,
    #[serde(skip)]
    reply_line: String,
    /// If the computer had a turn: the milliseconds that such a person would have taken. The server does not
    /// wait. With a `reply`, it is at most half of the computer's clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, examples(4200))]
    pub think_ms: Option<u64>,
    /// With `explain` and a `move`: why that move is good or bad.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub explanation: Option<ExplanationAnswer>,
    /// With `explain` and a `reply`: what that move does, and what it threatens.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub reply_explanation: Option<ExplanationAnswer>,
    /// After `offer_draw`: the computer's answer. With `manners`: `offered` while its own offer stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub draw_offer: Option<DrawOffer>,
    /// With `level` or `elo`: the seed of its choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub seed: Option<u64>,
    /// Every move of the game, these two included.
    #[schema(value_type = Vec<MoveAnswer>)]
    pub history: History,
    /// The moves that can be played now; none once the game is over.
    #[schema(value_type = Vec<MoveAnswer>)]
    pub legal_moves: LegalMoves,
    /// For each piece that can move, the squares that it can be dropped on.
    #[schema(value_type = BTreeMap<String, Vec<Square>>, examples(json!({"g1": ["f3", "h3"]})))]
    pub dests: Dests,
    /// With `premoves`: like `dests`, for the side that is waiting. Only the way that a piece moves counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, Vec<Square>>>, nullable = false, examples(json!({"g8": ["e7", "f6", "h6"]})))]
    pub premoves: Option<Premoves>,
    /// With `premoves` and a `reply`: the player's premoves on the board that is shown during `think_ms`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, Vec<Square>>>, nullable = false, examples(json!({"g1": ["e2", "f3", "h3"]})))]
    pub premoves_before_reply: Option<Premoves>,
    /// The pieces that each side has lost.
    pub lost: Lost,
    /// The pieces that were really captured, which after a promotion `lost` cannot tell.
    pub captured: Captured,
    /// The opening, or null.
    #[schema(required)]
    pub opening: Option<OpeningAnswer>,
    /// The game as PGN, with the tags, clocks, comments and variations of any `pgn` in the request.
    pub pgn: String,
    /// What to send to go on.
    pub next: Next,
}

/// What the computer says to a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum DrawOffer {
    Accepted,
    Declined,
    Offered,
}

impl DrawOffer {
    fn of(turn: &Turn) -> Option<Self> {
        let answer =
            turn.draw_accepted().map(|accepted| if accepted { Self::Accepted } else { Self::Declined });
        answer.or(turn.is_draw_offered().then_some(Self::Offered))
    }
}

/// A whole game as parameters of `/v1/play`. Those that do not apply are absent.
#[derive(Serialize, ToSchema)]
pub struct Next {
    /// Where the game started, unless that was given as a listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// Where the game started, if that was given as a listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub listing: Option<String>,
    /// The moves, in UCI.
    #[schema(value_type = Vec<String>)]
    pub moves: Vec<UciText>,
    /// The rules.
    pub rules: Rules,
    /// The computer's level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// The rating that the computer plays at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elo: Option<u16>,
    /// The computer's side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computer: Option<Color>,
    /// The seed of the computer's choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// Whether the computer may resign, and offer and claim draws.
    #[serde(skip_serializing_if = "Not::not")]
    pub manners: bool,
    /// What the players have declared.
    #[serde(flatten)]
    pub endings: DeclaredParams,
    /// True with `claim`. It tells that claim from a new one, which would follow a `move`.
    #[serde(skip_serializing_if = "Not::not")]
    pub claimed: bool,
    /// True while the computer's offer of a draw stands.
    #[serde(skip_serializing_if = "Not::not")]
    pub draw_offered: bool,
}

impl PlayAnswer {
    pub(crate) fn new(
        input: &PlayInput,
        turn: &Turn,
        think_time: Option<Duration>,
        [explanation, reply_explanation]: [Option<ExplanationAnswer>; 2],
        openings: &Openings,
    ) -> Self {
        let (numbering, (asked, undone)) = (input.game.numbering, input.undo);
        let (game, position) = (turn.game(), turn.game().position());
        let describe = |(before, mv)| MoveAnswer::new(&before, mv, numbering);
        let movers = if turn.outcome().is_over() { Bitboard::EMPTY } else { Bitboard::FULL };
        let legal_moves = LegalMoves::new(position, numbering, movers);
        let opening = OpeningAnswer::of(game, openings);
        let mut about = About::new(position, numbering, &input.game.warnings);
        if undone < asked {
            about.warnings.push(format!("undo is {asked}, and the game had only {undone} to take back."));
        }
        Self {
            about,
            status: Status::new(game, turn.outcome()),
            played: turn.played().map(describe),
            reply: turn.reply().map(describe),
            explanation,
            reply_explanation,
            reply_line: move_line(turn.reply(), numbering),
            draw_offer: DrawOffer::of(turn),
            think_ms: think_time.map(|time| time.as_millis() as u64),
            seed: input.opponent.map(|(_, seed)| seed),
            dests: Dests(legal_moves.clone()),
            legal_moves,
            premoves: input.request.premoves.then(|| Premoves::new(position, movers)),
            premoves_before_reply: (turn.reply().filter(|_| input.request.premoves))
                .map(|(before, _)| Premoves::new(&before, Bitboard::FULL)),
            lost: Lost::on(position.board()),
            captured: Captured::during(game),
            pgn: pgn(input, turn, opening.as_ref()),
            opening,
            next: Next::new(input, turn),
            history: History(game.clone(), numbering),
        }
    }
}

impl Next {
    fn new(input: &PlayInput, turn: &Turn) -> Self {
        let (start, outcome) = (turn.game().start(), turn.outcome());
        let (request, (opponent, seed)) = (&input.request, input.opponent.unzip());
        Self {
            fen: input.game.numbering.is_none().then(|| start.fen()),
            listing: input.game.numbering.map(|numbering| start.listing(numbering)),
            moves: start.along(turn.game().moves()).map(|(before, mv)| before.uci_text(mv)).collect(),
            rules: start.rules(),
            level: opponent.and_then(Opponent::level),
            elo: opponent.and_then(Opponent::elo),
            computer: request.computer,
            seed: seed.or(request.strength.seed.map(Seed::get)),
            endings: DeclaredParams::new(
                outcome.declared(),
                outcome.proof().and(request.endings.proof_nodes),
            ),
            claimed: outcome.declared().claim,
            manners: request.manners,
            draw_offered: turn.is_draw_offered(),
        }
    }
}

fn pgn(input: &PlayInput, turn: &Turn, opening: Option<&OpeningAnswer>) -> String {
    let (game, outcome) = (turn.game(), turn.outcome());
    let mut pgn = input.game.pgn.clone().map_or_else(|| PgnGame::new(game), |pgn| pgn.with_game(game));
    if let (Some(computer), Some((opponent, _))) = (input.request.computer, input.opponent) {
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
    fn warnings(&self) -> &[String] {
        &self.about.warnings
    }

    fn text(&self) -> String {
        self.reply_line.clone()
    }

    fn size_hint(&self) -> usize {
        BYTES_A_PLY * self.next.moves.len() + self.pgn.len()
    }
}
