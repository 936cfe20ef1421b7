//! How a game ended, by its board and its tags.

use crate::chess::notation::pgn::PgnGame;
use crate::chess::{Claim, Color, Game, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finish {
    Won(Color, Win),
    /// With the words that say how, if that is known.
    Drawn(Option<&'static str>),
    /// The flag fell, and the other side could not have mated.
    DrawnOnTime,
    Unfinished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Win {
    Checkmate,
    Resignation,
    Time,
    Abandonment,
    Unknown,
}

impl Finish {
    pub(super) fn of(pgn: &PgnGame) -> Self {
        Self::new(pgn.game(), pgn.result(), pgn.tag("Termination").unwrap_or_default())
    }

    /// `termination` has the PGN standard's words, as on Lichess, or Chess.com's sentence, which starts with a name.
    pub(super) fn new(game: &Game, result: &str, termination: &str) -> Self {
        let termination = termination.trim().to_lowercase();
        let says = |endings: &[&str]| endings.iter().any(|words| termination.ends_with(words));
        let on_time = says(&["time forfeit", "on time", "timeout vs insufficient material"]);
        let winner = Color::ALL.into_iter().find(|color| result == ["1-0", "0-1"][color.index()]);
        match (game.winner(), winner) {
            (Some(color), _) if winner == Some(color) || result == "*" => Self::Won(color, Win::Checkmate),
            (_, Some(color)) if on_time => Self::Won(color, Win::Time),
            (_, Some(color)) if says(&["abandoned"]) => Self::Won(color, Win::Abandonment),
            (None, Some(color)) if says(&["resignation", "normal"]) => Self::Won(color, Win::Resignation),
            (_, Some(color)) => Self::Won(color, Win::Unknown),
            _ if result == "*" && !game.is_over() => Self::Unfinished,
            _ if on_time && !game.is_over() => Self::DrawnOnTime,
            _ => Self::Drawn(draw_by_the_rules(game).or(says(&["agreement"]).then_some("by agreement"))),
        }
    }

    /// What `color` scored: 1, a half or 0. `None` if the game is not over.
    pub(super) fn points(self, color: Color) -> Option<f64> {
        match self {
            Self::Won(winner, _) => Some(f64::from(winner == color)),
            Self::Drawn(_) | Self::DrawnOnTime => Some(0.5),
            Self::Unfinished => None,
        }
    }
}

fn draw_by_the_rules(game: &Game) -> Option<&'static str> {
    Some(match (game.state(), game.claims().first()) {
        (State::Stalemate, _) => "by stalemate",
        (State::InsufficientMaterial | State::DeadPosition, _) => "with no way left to mate",
        (State::FivefoldRepetition, _) | (_, Some(Claim::ThreefoldRepetition)) => "by repetition",
        (State::SeventyFiveMoves, _) | (_, Some(Claim::FiftyMoves)) => "by the fifty-move rule",
        _ => return None,
    })
}
