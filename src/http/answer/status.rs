//! How a game stands.

use serde::Serialize;
use utoipa::ToSchema;

use super::{name, names};
use crate::chess::winnable::Proof;
use crate::chess::{Claim, Color, Game, Position, State};
use crate::service::Standing;

/// How a game stands.
#[derive(Serialize, ToSchema)]
pub(in crate::http) struct Status {
    /// The first that applies of `checkmate`, `stalemate`, `insufficient_material`,
    /// `dead_position`, `fivefold_repetition` and `seventy_five_moves`; then of the declared `timeout`,
    /// `resignation`, `forfeit`, `agreement`, `threefold_repetition` and `fifty_moves`; else `ongoing`.
    /// Later versions may add endings.
    pub(in crate::http) state: &'static str,
    /// Whether the game has ended.
    pub(in crate::http) over: bool,
    /// `1-0`, `0-1`, `1/2-1/2`, or `*` while play goes on.
    result: &'static str,
    /// `white`, `black`, or null.
    #[schema(required)]
    winner: Option<&'static str>,
    /// A sentence to show to the players.
    pub(in crate::http) text: String,
    /// The draws that can be claimed now, of `fifty_moves` and `threefold_repetition`.
    claims: Vec<&'static str>,
    /// The check that the side to move is in, or null.
    #[schema(required)]
    check: Option<Check>,
    /// The men of the side to move that are pinned to their king.
    pinned: Vec<Pin>,
    /// After a timeout or resignation: whether the opponent could still have mated.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    proof: Option<ProofAnswer>,
}

/// Whether a side can mate by any series of legal moves (FIDE 5.1.2 and 6.9).
#[derive(Serialize, ToSchema)]
#[schema(as = Proof)]
struct ProofAnswer {
    /// `winnable`; `unwinnable`, which makes the game a draw; or `undetermined`, which is scored as a
    /// loss, and which a higher `proof_nodes` may settle.
    verdict: &'static str,
    /// If `winnable`: both sides' moves from here to that mate, in UCI.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    helpmate: Option<Vec<String>>,
}

impl ProofAnswer {
    fn new(start: &Position, proof: &Proof) -> Self {
        match proof {
            Proof::Winnable(moves) => Self {
                verdict: "winnable",
                helpmate: Some(start.along(moves).map(|(before, mv)| before.uci(mv)).collect()),
            },
            Proof::Unwinnable => Self { verdict: "unwinnable", helpmate: None },
            Proof::Undetermined => Self { verdict: "undetermined", helpmate: None },
        }
    }
}

/// A check, and the ways out of it.
#[derive(Serialize, ToSchema)]
struct Check {
    /// The square of the king in check.
    king: &'static str,
    /// The squares of the men that give it.
    checkers: Vec<&'static str>,
    /// The squares between them and the king.
    ray: Vec<&'static str>,
    /// The squares of the ray that a legal move interposes on.
    blocks: Vec<&'static str>,
    /// The squares that the king can go to.
    escapes: Vec<&'static str>,
}

/// A man pinned to its king.
#[derive(Serialize, ToSchema)]
struct Pin {
    /// Where it stands.
    square: &'static str,
    /// Where the man that pins it stands.
    by: &'static str,
}

impl Status {
    pub(in crate::http) fn new(game: &Game, standing: &Standing) -> Self {
        let (position, turn, over) = (game.position(), game.position().turn(), standing.is_over());
        Self {
            state: standing.name(),
            over,
            result: standing.result(turn),
            winner: standing.winner(turn).map(Color::name),
            text: sentence(standing, turn, position.checkers().any()),
            claims: if over { Vec::new() } else { game.claims().into_iter().map(Claim::name).collect() },
            proof: standing.proof().map(|proof| ProofAnswer::new(position, proof)),
            check: position.check().map(|check| Check {
                king: name(check.king),
                checkers: names(check.checkers),
                ray: names(check.ray),
                blocks: names(check.blocks),
                escapes: names(check.escapes),
            }),
            pinned: position
                .pins()
                .iter()
                .map(|pin| Pin { square: name(pin.square), by: name(pin.by) })
                .collect(),
        }
    }
}

fn sentence(standing: &Standing, turn: Color, in_check: bool) -> String {
    let side = |color: Color| ["White", "Black"][color.index()];
    let (mover, other) = (side(turn), side(!turn));
    let conceded = |loser: Color, did: &str| match standing.winner(turn) {
        Some(winner) => format!("{} wins: {} {did}.", side(winner), side(loser)),
        None => format!(
            "Draw: {} {did}, but {} cannot mate by any series of legal moves.",
            side(loser),
            side(!loser)
        ),
    };
    match *standing {
        Standing::ByRule(state) => match state {
            State::Checkmate => format!("{other} wins by checkmate."),
            State::Stalemate => format!("Draw: {mover} is stalemated."),
            State::InsufficientMaterial => "Draw: neither side has the material to mate.".into(),
            State::DeadPosition => "Draw: neither side can mate by any series of legal moves.".into(),
            State::FivefoldRepetition => "Draw: the position has stood five times.".into(),
            State::SeventyFiveMoves => "Draw: 75 moves have passed with no capture or pawn move.".into(),
            State::Ongoing => [mover, if in_check { " is in check." } else { " to move." }].concat(),
        },
        Standing::Timeout(loser, _) => conceded(loser, "ran out of time"),
        Standing::Resignation(loser, _) => conceded(loser, "resigned"),
        Standing::Forfeit(loser) => conceded(loser, "forfeited"),
        Standing::Agreement => "Draw by agreement.".into(),
        Standing::Claimed(Claim::ThreefoldRepetition) => "Draw: the position has stood three times.".into(),
        Standing::Claimed(Claim::FiftyMoves) => {
            "Draw: 50 moves have passed with no capture or pawn move.".into()
        }
    }
}
