//! How a game stands.

use serde::Serialize;
use utoipa::ToSchema;

use super::{name, names};
use crate::chess::{Claim, Color, Game, State};

/// How a game stands.
#[derive(Serialize, ToSchema)]
pub(in crate::http) struct Status {
    /// The first that applies of `checkmate`, `stalemate`, `insufficient_material`,
    /// `fivefold_repetition`, `seventy_five_moves` and `ongoing`. Later versions may add endings.
    pub(in crate::http) state: &'static str,
    /// Whether the game has ended.
    pub(in crate::http) over: bool,
    /// `1-0`, `0-1`, `1/2-1/2`, or `*` while play goes on.
    result: &'static str,
    /// `white`, `black`, or null.
    #[schema(required)]
    winner: Option<&'static str>,
    /// A sentence to show to the players.
    text: String,
    /// The draws that can be claimed now, of `fifty_moves` and `threefold_repetition`.
    claims: Vec<&'static str>,
    /// The check that the side to move is in, or null.
    #[schema(required)]
    check: Option<Check>,
    /// The men of the side to move that are pinned to their king.
    pinned: Vec<Pin>,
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
    pub(in crate::http) fn new(game: &Game) -> Self {
        let (position, state, winner) = (game.position(), game.state(), game.winner());
        Self {
            state: state.name(),
            over: state.is_over(),
            result: match winner {
                Some(Color::White) => "1-0",
                Some(Color::Black) => "0-1",
                None if state.is_over() => "1/2-1/2",
                None => "*",
            },
            winner: winner.map(Color::name),
            text: sentence(state, position.turn(), position.checkers().any()),
            claims: game.claims().into_iter().map(Claim::name).collect(),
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

fn sentence(state: State, turn: Color, in_check: bool) -> String {
    let [mover, other] = [turn, !turn].map(|color| ["White", "Black"][color.index()]);
    match state {
        State::Checkmate => format!("{other} wins by checkmate."),
        State::Stalemate => format!("Draw: {mover} is stalemated."),
        State::InsufficientMaterial => "Draw: neither side has the material to mate.".into(),
        State::FivefoldRepetition => "Draw: the position has stood five times.".into(),
        State::SeventyFiveMoves => "Draw: 75 moves have passed with no capture or pawn move.".into(),
        _ if state.is_over() => "Draw: neither side can mate by any series of legal moves.".into(),
        _ if in_check => format!("{mover} is in check."),
        _ => format!("{mover} to move."),
    }
}
