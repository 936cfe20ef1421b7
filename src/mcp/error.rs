//! A refusal as a tool error, with what a model needs to correct itself.

use rmcp::model::{CallToolResult, ContentBlock};

use super::move_number::MoveNumber;
use super::words::{army, either, side};
use crate::api::{CURL_HINT, Code, Problem};
use crate::chess::notation::MoveError;
use crate::chess::{Color, Move, Position};

/// With no more legal moves than this, all are listed.
const FEW_MOVES: usize = 8;

pub(super) fn result(Problem(problem): &Problem) -> CallToolResult {
    let mut lines =
        vec![problem.detail.replace(CURL_HINT, "").replace("/v1/review", "review_game with a player's name")];
    if let Some((name, ply)) = problem.param.as_ref().zip(problem.ply).filter(|_| problem.line.is_none()) {
        lines.push(format!("That is half-move {ply} of {name}."));
    }
    if let Some((position, error)) = &problem.refused {
        lines.extend(about_move(position, error));
    }
    if problem.code == Code::InvalidFen {
        lines.push("fen takes a position. Moves go in moves.".into());
    }
    if problem.code == Code::Busy {
        lines.push(format!("Try again in {} s.", problem.wait.as_secs() + 1));
    }
    CallToolResult::error(vec![ContentBlock::text(lines.join("\n"))])
}

fn about_move(position: &Position, error: &MoveError) -> Vec<String> {
    let (turn, legal) = (position.turn(), position.legal_moves());
    let moves =
        |moves: &[Move]| either(moves.iter().map(|&mv| MoveNumber::of(position).of_move(&position.san(mv))));
    let mut lines = vec![format!("It is {}'s turn, at move {}.", side(turn), position.fullmove_number())];
    if let MoveError::Illegal(illegal) = error {
        lines.extend(
            illegal.suits_other_side(position).then(|| format!("Only {} could make that move.", side(!turn))),
        );
        let near = illegal.near_misses(position);
        lines.extend(match legal.len() {
            0 => Some(format!("The game is over: {} has no legal move.", side(turn))),
            1..=FEW_MOVES => Some(format!("{} can play only {}.", side(turn), moves(&legal))),
            _ => (!near.is_empty()).then(|| format!("Did you mean {}?", moves(&near))),
        });
    }
    lines.push(format!("FEN there: {}", position.fen()));
    lines.extend(Color::ALL.map(|color| army(position.board(), color)));
    lines
}
