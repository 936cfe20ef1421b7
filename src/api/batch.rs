//! A batch: what each line asks, and how its answer is written.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;

use super::answer::{Answer, Format, json_line, write_json};
use super::limits::Limits;
use super::params::{Pairs, json_pairs, string_enum};
use super::problem::{Code, Problem, ProblemDetails};
use super::{
    best_move::BestMoveRequest, explain::ExplainRequest, moves::MovesRequest, position::PositionRequest,
    status::StatusRequest,
};
use crate::chess::notation::{TextKind, epd};

const LARGEST_ID: usize = 16 << 10;

#[derive(Clone, Copy, Default)]
pub(crate) enum BatchRoute {
    #[default]
    Moves,
    Status,
    BestMove,
    Position,
    Explain,
}

string_enum!(
    BatchRoute,
    "A route that a batch can ask.",
    [BatchRoute::Moves, BatchRoute::Status, BatchRoute::BestMove, BatchRoute::Position, BatchRoute::Explain],
    |route| ["moves", "status", "bestmove", "position", "explain"][route as usize]
);

#[derive(Deserialize, ToSchema)]
pub(crate) struct RouteParams {
    /// What to ask about each line; `moves` by default.
    pub(crate) route: Option<BatchRoute>,
}

/// The parameters of every route that a line can ask.
#[derive(Deserialize, ToSchema)]
#[expect(dead_code, reason = "each line reads them as the request of its own route")]
pub(crate) struct BatchDefaults {
    #[serde(flatten)]
    route: RouteParams,
    #[serde(flatten)]
    moves: MovesRequest,
    #[serde(flatten)]
    status: StatusRequest,
    #[serde(flatten)]
    best_move: BestMoveRequest,
    #[serde(flatten)]
    position: PositionRequest,
    #[serde(flatten)]
    explain: ExplainRequest,
}

pub(crate) struct InputLine {
    /// From 1, counting the lines that are skipped too.
    pub(crate) number: u64,
    pub(crate) text: Result<String, Problem>,
    /// Whether this is the error that cut the body short.
    pub(crate) ends_input: bool,
}

/// One line of a batch's answer. A line with no `error` also has the fields of its route's answer.
#[derive(Clone, Serialize, ToSchema)]
pub(crate) struct BatchLine {
    /// The input's line, from 1.
    line: u64,
    /// The input's `id`: any JSON value, or the text of an EPD operation.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Value, required = false)]
    pub(crate) id: Option<Box<RawValue>>,
    /// Under `format=text`: the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    text: Option<String>,
    /// Under `format=text`: what had to be assumed or dropped to read the line.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    /// Why this line has no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    error: Option<Box<ProblemDetails>>,
}

impl BatchLine {
    pub(crate) fn new(line: u64) -> Self {
        Self { line, id: None, text: None, warnings: Vec::new(), error: None }
    }

    pub(crate) fn failed(&self, problem: Problem) -> Vec<u8> {
        json_line(&Self { error: Some(problem.0), ..self.clone() })
    }

    pub(crate) fn answered(&self, format: Option<Format>, answer: &impl Answer) -> Vec<u8> {
        if format == Some(Format::Text) {
            let (text, warnings) = (Some(answer.text().trim_end().into()), answer.warnings().into());
            return json_line(&Self { text, warnings, ..self.clone() });
        }
        // The two objects become one: the first's closing brace goes, and the second's opening one is a comma.
        let mut out = Vec::with_capacity(1024);
        write_json(self, &mut out);
        out.pop();
        let seam = out.len();
        answer.write_json(&mut out);
        out[seam] = b',';
        out.push(b'\n');
        out
    }
}

/// The line's parameters. Sets `id` even if the rest of the line is wrong.
pub(crate) fn pairs(line: String, id: &mut Option<Box<RawValue>>, limits: &Limits) -> Result<Pairs, Problem> {
    if line.starts_with('{') {
        let object = line.trim_end_matches(',');
        let mut pairs = json_pairs(object, limits)?;
        if pairs.extract_if(.., |(name, _)| name == "id").count() > 0 {
            // As it was written, since a number may have more digits than any of ours.
            let members = serde_json::from_str::<HashMap<String, &RawValue>>(object).unwrap_or_default();
            *id = members.get("id").map(|&id| id.to_owned());
        }
        if id.take_if(|id| id.get().len() > LARGEST_ID).is_some() {
            let detail = format!("id can be at most {} kB long.", LARGEST_ID >> 10);
            return Err(Problem::new(Code::LimitExceeded, detail).about("id"));
        }
        return Ok(pairs);
    }
    if line.starts_with("[{") || line == "[" {
        let detail = "Send one JSON object a line, not an array. jq -c '.[]' does that.";
        return Err(Problem::new(Code::InvalidParameter, detail));
    }
    let boards = || line.split(' ').filter(|word| word.matches('/').count() >= 7).count();
    if line.bytes().filter(|&byte| byte == b'/').count() >= 14 && boards() > 1 {
        let detail = "The line holds more than one position. If this is a file, note that curl -d joins its lines: \
                      use --data-binary.";
        return Err(Problem::new(Code::InvalidFen, detail).about("fen"));
    }
    *id = epd::id(&line).and_then(|id| to_raw_value(&id).ok());
    let is_listing = !line.contains('/') && TextKind::of(&line) == Some(TextKind::Listing);
    Ok(vec![(if is_listing { "listing" } else { "fen" }.into(), line.into())])
}
