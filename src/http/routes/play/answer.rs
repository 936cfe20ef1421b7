//! All that a board shows after a turn.

use std::ops::Not;

use serde::Serialize;
use utoipa::ToSchema;

use super::turn::Turn;
use crate::chess::notation::pgn::PgnGame;
use crate::chess::{Bitboard, Color};
use crate::engine::Level;
use crate::http::answer::{
    About, Answer, Dests, LegalMoves, Lost, MoveAnswer, OpeningAnswer, Status, move_line,
};
use crate::http::request::Subject;
use crate::openings::Openings;
use crate::service::Standing;

/// A game after a turn.
#[derive(Serialize, ToSchema)]
pub(in crate::http) struct PlayAnswer {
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
    /// After `offer_draw`: `accepted` or `declined`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    draw_offer: Option<&'static str>,
    /// With a level: the seed of its choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    seed: Option<u64>,
    /// Every move of the game, these two included.
    history: Vec<MoveAnswer>,
    /// The moves that can be played now; none once the game is over.
    #[schema(value_type = Vec<MoveAnswer>)]
    legal_moves: LegalMoves,
    /// For each man that can move, the squares that it can be dropped on.
    #[schema(value_type = BTreeMap<String, Vec<String>>)]
    dests: Dests,
    /// The men that each side has lost.
    lost: Lost,
    /// The opening, or null.
    #[schema(required)]
    opening: Option<OpeningAnswer>,
    /// The game as PGN.
    pgn: String,
    /// What to send to go on.
    next: Next,
}

/// A whole game as parameters of `/v1/play`. Those that do not apply are absent.
#[derive(Default, Serialize, ToSchema)]
struct Next {
    /// Where the game started, unless that was given as a listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    fen: Option<String>,
    /// Where the game started, if that was given as a listing.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    listing: Option<String>,
    /// The moves, in UCI.
    moves: Vec<String>,
    /// The rules.
    rules: &'static str,
    /// The computer's level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    level: Option<u8>,
    /// The computer's side.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    computer: Option<&'static str>,
    /// The seed of the computer's choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    seed: Option<u64>,
    /// The side that ran out of time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    timeout: Option<&'static str>,
    /// The side that resigned.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    resign: Option<&'static str>,
    /// The side that forfeited.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    forfeit: Option<&'static str>,
    /// The limit that a timeout or resignation was judged with.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    proof_nodes: Option<u64>,
    /// True if a draw was agreed.
    #[serde(skip_serializing_if = "Not::not")]
    agreed: bool,
    /// True if a draw was claimed.
    #[serde(skip_serializing_if = "Not::not")]
    claim: bool,
    /// True with `claim`. It tells that claim from a new one, which would follow a `move`.
    #[serde(skip_serializing_if = "Not::not")]
    claimed: bool,
}

impl PlayAnswer {
    pub(super) fn new(turn: &Turn, openings: &Openings) -> Self {
        let (subject, game) = (&turn.subject, &turn.subject.game);
        let history = MoveAnswer::history(game, subject.numbering);
        let mut latest = history.iter().rev().cloned();
        let reply = turn.replied.then(|| latest.next()).flatten();
        let played = turn.played.then(|| latest.next()).flatten();
        let legal_moves = LegalMoves::new(
            subject.position(),
            subject.numbering,
            if turn.standing.is_over() { Bitboard::EMPTY } else { Bitboard::FULL },
        );
        let (opening, mut about) = (OpeningAnswer::of(game, openings), About::new(subject));
        about.warnings.extend(turn.warning.clone());
        Self {
            about,
            status: Status::new(game, &turn.standing),
            played,
            reply,
            reply_line: reply_line(turn),
            draw_offer: turn.draw_accepted.map(|accepted| if accepted { "accepted" } else { "declined" }),
            seed: turn.level.and(turn.seed),
            dests: Dests(legal_moves.clone()),
            legal_moves,
            lost: Lost::on(subject.position().board()),
            pgn: pgn(turn, opening.as_ref()),
            opening,
            next: Next::new(turn, &history),
            history,
        }
    }
}

impl Next {
    fn new(turn: &Turn, history: &[MoveAnswer]) -> Self {
        let (start, numbering) = (turn.subject.game.start(), turn.subject.numbering);
        let next = Self {
            fen: numbering.is_none().then(|| start.fen()),
            listing: numbering.map(|numbering| start.listing(numbering)),
            moves: history.iter().map(|mv| mv.uci.as_str().into()).collect(),
            rules: start.rules().name(),
            level: turn.level.map(Level::number),
            computer: turn.computer.map(Color::name),
            seed: turn.seed,
            proof_nodes: turn.standing.proof().and(turn.proof_nodes),
            ..Self::default()
        };
        match turn.standing {
            Standing::ByRule(_) => next,
            Standing::Timeout(side, _) => Self { timeout: Some(side.name()), ..next },
            Standing::Resignation(side, _) => Self { resign: Some(side.name()), ..next },
            Standing::Forfeit(side) => Self { forfeit: Some(side.name()), ..next },
            Standing::Agreement => Self { agreed: true, ..next },
            Standing::Claimed(_) => Self { claim: true, claimed: true, ..next },
        }
    }
}

fn reply_line(turn: &Turn) -> String {
    let game = &turn.subject.game;
    let last = turn.replied.then(|| game.start().along(game.moves()).last()).flatten();
    let (before, reply) = last.unzip();
    move_line(&before.unwrap_or(*game.position()), reply, turn.subject.numbering)
}

fn pgn(turn: &Turn, opening: Option<&OpeningAnswer>) -> String {
    let mut pgn = PgnGame::new(&turn.subject.game);
    pgn.set_tag("Result", turn.standing.result(turn.subject.position().turn()));
    if let (Some(computer), Some(level)) = (turn.computer, turn.level) {
        pgn.set_tag(["White", "Black"][computer.index()], &format!("Autochess level {}", level.number()));
    }
    if let Some(opening) = opening {
        pgn.set_tag("ECO", &opening.eco);
        pgn.set_tag("Opening", &opening.name);
    }
    match turn.standing {
        Standing::Timeout(..) => pgn.set_tag("Termination", "time forfeit"),
        Standing::Forfeit(_) => pgn.set_tag("Termination", "abandoned"),
        _ => {}
    }
    pgn.to_string()
}

impl Answer for PlayAnswer {
    fn text(&self, _: &Subject) -> String {
        self.reply_line.clone()
    }
}
