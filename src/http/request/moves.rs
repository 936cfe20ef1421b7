//! Moves and squares among a request's arguments.

use serde_json::{Map, Value};

use super::arguments::plain_text;
use crate::chess::notation::text::quoted;
use crate::chess::notation::{Numbering, WrittenMove, split_moves};
use crate::chess::{Piece, Square};
use crate::http::problem::{Code, Problem};

/// Each move of a list, or why it cannot be read. An item is an object, or text with any number of moves.
/// Reading stops after `most`.
pub(super) fn read_list(
    items: &[Value],
    numbering: Option<Numbering>,
    most: usize,
) -> Vec<Result<WrittenMove, Problem>> {
    let both_text = |left: &Value, right: &Value| left.is_string() && right.is_string();
    let mut moves = Vec::new();
    // Neighbouring strings are split as one, as a move number or a result depends on its place.
    for run in items.chunk_by(both_text) {
        match &run[0] {
            Value::String(_) => {
                let text = run.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" ");
                moves.extend(
                    split_moves(&text, numbering)
                        .iter()
                        .take(most - moves.len())
                        .map(|text| read_text(text, numbering)),
                );
            }
            Value::Object(members) => moves.push(read_object(members, numbering)),
            other => {
                let other = quoted(&other.to_string());
                moves.push(Err(unreadable(format!("A move is a string or an object, not {other}."))));
            }
        }
        // Nothing after a fault is used.
        if moves.len() == most || moves.last().is_some_and(Result::is_err) {
            break;
        }
    }
    moves
}

fn unreadable(detail: impl ToString) -> Problem {
    Problem::new(Code::InvalidMove, detail)
}

fn read_text(text: &str, numbering: Option<Numbering>) -> Result<WrittenMove, Problem> {
    WrittenMove::read(text, numbering).map_err(unreadable)
}

/// Other members are let be, so that a move can be sent back just as it was received.
fn read_object(members: &Map<String, Value>, numbering: Option<Numbering>) -> Result<WrittenMove, Problem> {
    let member = |name| members.get(name).filter(|value| !value.is_null()).map(plain_text);
    // In Chess960, `from` and `to` do not always tell castling from a king's step.
    if let Some(uci) = member("uci") {
        return read_text(&uci, numbering);
    }
    let square = |name| {
        let text =
            member(name).ok_or_else(|| unreadable(format!("A move given as an object needs {name}.")))?;
        read_square(&text, numbering).map_err(unreadable)
    };
    let promotion = member("promotion").filter(|name| !name.is_empty()).map(|name| read_piece(&name));
    Ok(WrittenMove::between(square("from")?, square("to")?, promotion.transpose()?))
}

fn read_piece(name: &str) -> Result<Piece, Problem> {
    let is_named = |piece: &Piece| {
        name.eq_ignore_ascii_case(piece.name()) || name.eq_ignore_ascii_case(&piece.letter().to_string())
    };
    let piece = Piece::ALL.into_iter().find(is_named);
    piece.ok_or_else(|| {
        unreadable(format!("promotion must be a piece such as q or queen, not {}.", quoted(name)))
    })
}

/// A square's name or, beside a listing, its number. The error is a sentence.
pub(in crate::http) fn read_square(text: &str, numbering: Option<Numbering>) -> Result<Square, String> {
    match (Square::from_name(text), numbering) {
        (Some(square), _) => Ok(square),
        (None, Some(numbering)) => numbering.square(text).map_err(|fault| fault.to_string()),
        (None, None) => Err(format!("{} is not a square such as e2.", quoted(text))),
    }
}
