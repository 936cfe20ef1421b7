//! Moves and squares as parameters.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::api::problem::{Code, Problem};
use crate::chess::notation::text::{self, quoted};
use crate::chess::notation::{Language, Numbering, WrittenMove, read_moves};
use crate::chess::{Piece, Square};

/// Moves as they were sent: text with any number of them, and objects.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Value")]
pub struct MoveList(Vec<Item>);

#[derive(Clone)]
enum Item {
    Text(String),
    /// Other members are dropped, so that a move can be sent back just as it was received.
    Object {
        uci: Option<String>,
        from: Option<String>,
        to: Option<String>,
        promotion: Option<String>,
        /// An arrow's.
        color: Option<String>,
    },
    /// What is neither, quoted.
    Other(String),
}

impl From<&str> for MoveList {
    fn from(text: &str) -> Self {
        Self(vec![Item::Text(text.into())])
    }
}

impl From<Value> for MoveList {
    fn from(list: Value) -> Self {
        let mut items = Vec::new();
        for value in if let Value::Array(values) = list { values } else { vec![list] } {
            match (value, items.last_mut()) {
                // Neighbouring strings are split as one, as a move number or a result depends on its place.
                (Value::String(more), Some(Item::Text(text))) => text.extend([" ", &more]),
                (Value::String(text), _) => items.push(Item::Text(text)),
                (Value::Object(members), _) => items.push(Item::object(&members)),
                (other, _) => {
                    items.push(Item::Other(quoted(&other.to_string())));
                    break;
                }
            }
        }
        Self(items)
    }
}

impl Item {
    fn object(members: &Map<String, Value>) -> Self {
        let member = |name| match members.get(name)? {
            Value::Null => None,
            Value::String(member) => Some(text::bare(member)),
            other => Some(other.to_string()),
        };
        Self::Object {
            uci: member("uci"),
            from: member("from"),
            to: member("to"),
            promotion: member("promotion"),
            color: member("color"),
        }
    }
}

impl MoveList {
    /// Roughly how much text there is to read.
    pub(crate) fn bytes(&self) -> usize {
        self.0.iter().map(|item| if let Item::Text(text) = item { text.len() } else { "e2e4 ".len() }).sum()
    }

    /// Each move, or why it cannot be read. Reading stops after `most`.
    pub(crate) fn read(
        &self,
        numbering: Option<Numbering>,
        language: Option<Language>,
        most: usize,
    ) -> Vec<Result<WrittenMove, Problem>> {
        let square = |name, text: &Option<String>| match text {
            Some(text) => read_square(text, numbering).map_err(unreadable),
            None => Err(unreadable(format!("A move given as an object needs {name}."))),
        };
        let between = |from, to, promotion: &Option<String>| {
            let (from, to) = (square("from", from)?, square("to", to)?);
            let promotion = promotion.as_deref().filter(|name| !name.is_empty()).map(read_piece);
            Ok(WrittenMove::between(from, to, promotion.transpose()?))
        };
        let mut moves = Vec::new();
        for item in &self.0 {
            match item {
                Item::Text(text) => {
                    let read = read_moves(text, numbering, language).take(most - moves.len());
                    moves.extend(read.map(|written| written.map_err(unreadable)));
                }
                // In Chess960, `from` and `to` do not always tell castling from a king's step.
                Item::Object { uci: Some(uci), .. } => {
                    moves.push(WrittenMove::read_ply(uci, numbering, None).map_err(unreadable))
                }
                Item::Object { from, to, promotion, .. } => moves.push(between(from, to, promotion)),
                Item::Other(other) => {
                    moves.push(Err(unreadable(format!("A move is a string or an object, not {other}."))));
                }
            }
            // Nothing after an error is used.
            if moves.len() == most || moves.last().is_some_and(Result::is_err) {
                break;
            }
        }
        moves
    }

    /// The items as one text, for what is drawn and not played.
    pub(crate) fn text(&self) -> String {
        // A move from chess.js has the mover's `color`.
        let is_side = |color: &str| matches!(color, "w" | "b" | "white" | "black");
        let text = |item: &Item| match item {
            Item::Text(text) | Item::Other(text) => text.clone(),
            Item::Object { from: Some(from), to: Some(to), color: Some(color), .. } if !is_side(color) => {
                format!("{from}-{to}:{color}")
            }
            Item::Object { from: Some(from), to: Some(to), .. } => format!("{from}-{to}"),
            Item::Object { uci, .. } => uci.clone().unwrap_or_else(|| "{}".into()),
        };
        self.0.iter().map(text).collect::<Vec<_>>().join(" ")
    }
}

fn unreadable(detail: impl ToString) -> Problem {
    Problem::new(Code::InvalidMove, detail)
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
pub(crate) fn read_square(text: &str, numbering: Option<Numbering>) -> Result<Square, String> {
    match (Square::from_name(text), numbering) {
        (Some(square), _) => Ok(square),
        (None, Some(numbering)) => numbering.square(text).map_err(|error| error.to_string()),
        (None, None) => Err(format!("{} is not a square such as e2.", quoted(text))),
    }
}
