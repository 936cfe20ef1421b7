//! From one line of a batch to its answer.

use std::sync::Arc;

use futures_util::FutureExt;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::lines::Line;
use super::{Batch, ROUTE};
use crate::chess::notation::{Listing, text};
use crate::http::answer::Answer;
use crate::http::endpoint::{Question, Route};
use crate::http::json;
use crate::http::limits::Limits;
use crate::http::problem::{Code, Problem, ProblemDetails};
use crate::http::request::params::{self, FEN, FORMAT, LISTING, PGN};
use crate::http::request::{Arguments, Pairs, body, declared};
use crate::http::routes::{bestmove::BestMove, moves::Moves, position::Convert, status::GameStatus};
use crate::service::{Refusal, Service};

/// What all the lines of a batch share.
pub(super) struct Defaults {
    pub(super) arguments: Arguments,
    pub(super) limits: Limits,
    pub(super) service: Service,
}

/// One line of a batch's answer. A line with no `error` also has the fields of its route's answer.
#[derive(Serialize, ToSchema)]
pub(super) struct BatchLine {
    /// The input's line, from 1.
    line: u64,
    /// The input's `id`: any JSON value, or the text of an EPD operation.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Value, required = false)]
    id: Option<Value>,
    /// Under `format=text`: the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    text: Option<String>,
    /// Why this line has no answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    error: Option<Box<ProblemDetails>>,
}

impl BatchLine {
    fn new(line: u64) -> Self {
        Self { line, id: None, text: None, error: None }
    }

    pub(super) fn example() -> Self {
        Self { id: Some("back rank".into()), text: Some("a1a8".into()), ..Self::new(1) }
    }

    fn write(&self, out: &mut Vec<u8>) {
        json::write(self, out);
        out.push(b'\n');
    }

    fn fail(self, problem: Problem, out: &mut Vec<u8>) {
        Self { error: Some(problem.0), ..self }.write(out);
    }
}

/// A stretch of the answer.
pub(super) enum Piece {
    Written(Vec<u8>),
    /// A line that has to wait for a search thread of its own.
    Slow(Task),
}

pub(super) struct Task {
    head: BatchLine,
    route: &'static str,
    pairs: Pairs,
}

impl Piece {
    pub(super) fn failed(number: u64, problem: Problem) -> Self {
        let mut out = Vec::new();
        BatchLine::new(number).fail(problem, &mut out);
        Self::Written(out)
    }

    pub(super) async fn finish(self, defaults: Arc<Defaults>) -> Vec<u8> {
        match self {
            Self::Written(bytes) => bytes,
            Self::Slow(task) => {
                let mut out = Vec::new();
                Box::pin(task.answer(&defaults, &mut out)).await;
                out
            }
        }
    }
}

pub(super) fn begin_all(lines: Vec<Line>, defaults: &Defaults) -> Vec<Piece> {
    let (mut pieces, mut out) = (Vec::new(), Vec::new());
    for line in lines {
        let mut head = BatchLine::new(line.number);
        match line.text.and_then(|text| read(text, &mut head.id, defaults)) {
            Err(problem) => head.fail(problem, &mut out),
            Ok((route, pairs, true)) => {
                pieces.extend((!out.is_empty()).then(|| Piece::Written(std::mem::take(&mut out))));
                pieces.push(Piece::Slow(Task { head, route, pairs }));
            }
            Ok((route, pairs, false)) => {
                if (Task { head, route, pairs }).answer(defaults, &mut out).now_or_never().is_none() {
                    debug_assert!(false, "a line that waits was taken for a quick one");
                    BatchLine::new(line.number).fail(Refusal::Crashed.into(), &mut out);
                }
            }
        }
    }
    pieces.extend((!out.is_empty()).then_some(Piece::Written(out)));
    pieces
}

/// The line's route and parameters, and whether it needs a search thread.
fn read(
    text: String,
    id: &mut Option<Value>,
    defaults: &Defaults,
) -> Result<(&'static str, Pairs, bool), Problem> {
    let (mut route, mut needs_proof) =
        (defaults.arguments.choice(&ROUTE)?, declared::needs_proof(&defaults.arguments));
    let pairs = if text.starts_with('{') {
        let mut pairs = body::json_pairs(text.trim_end_matches(','))?;
        *id = pairs.extract_if(.., |(name, _)| name == "id").last().map(|(_, id)| id);
        let own = Arguments::gather(pairs.clone(), Batch::SPEC.params)?;
        (route, needs_proof) = (own.choice(&ROUTE)?.or(route), needs_proof || declared::needs_proof(&own));
        pairs.retain(|(name, _)| !name.eq_ignore_ascii_case(ROUTE.name));
        pairs
    } else if text.starts_with("[{") || text == "[" {
        return Err(Problem::new(
            Code::InvalidParameter,
            "Send one JSON object a line, not an array. jq -c '.[]' does that.",
        ));
    } else {
        *id = epd_id(&text).map(Value::from);
        let is_listing = !text.contains('/') && Listing::resembles(&text);
        vec![(if is_listing { LISTING.name } else { FEN.name }.into(), text.into())]
    };
    let route = route.unwrap_or("moves");
    Ok((route, pairs, route == "bestmove" || (route == "status" && needs_proof)))
}

/// The operand of an EPD record's `id`. Another operation's quoted text may hold that word too.
fn epd_id(record: &str) -> Option<String> {
    if !record.contains("id") {
        return None;
    }
    let (record, mut quoted) = (text::plain(record), false);
    let (start, _) = record.char_indices().find(|&(index, symbol)| {
        quoted ^= symbol == '"';
        !quoted && matches!(symbol, ' ' | ';') && record[index + 1..].starts_with("id ")
    })?;
    let operand = record[start + 4..].trim_start();
    let id =
        operand.strip_prefix('"').map_or_else(|| operand.split(';').next(), |rest| rest.split('"').next());
    id.map(|id| id.trim().into())
}

impl Task {
    async fn answer(self, defaults: &Defaults, out: &mut Vec<u8>) {
        let Self { mut head, route, pairs } = self;
        let outcome = match route {
            "status" => ask::<GameStatus>(&mut head, pairs, defaults, out).await,
            "bestmove" => ask::<BestMove>(&mut head, pairs, defaults, out).await,
            "position" => ask::<Convert>(&mut head, pairs, defaults, out).await,
            _ => ask::<Moves>(&mut head, pairs, defaults, out).await,
        };
        if let Err(problem) = outcome {
            head.fail(problem, out);
        }
    }
}

async fn ask<Q: Question>(
    head: &mut BatchLine,
    pairs: Pairs,
    defaults: &Defaults,
    out: &mut Vec<u8>,
) -> Result<(), Problem> {
    let mut arguments = Arguments::gather(pairs, Q::SPEC.params)?;
    // A position of the line's own replaces the query's, in whichever notation each is.
    let positions = [&FEN, &LISTING, &PGN];
    let has_position = positions.iter().any(|param| arguments.has(param));
    let replaced = |name| has_position && positions.iter().any(|param| param.name == name);
    arguments.fall_back_on(
        &defaults.arguments,
        params::each(Q::SPEC.params).filter(|param| !replaced(param.name)),
    );

    let as_text = arguments.choice(&FORMAT)? == Some("text");
    let subject = Q::subject(&arguments, &defaults.limits)?;
    let answer = Q::answer(&subject, &arguments, &defaults.service).await?;
    if as_text {
        head.text = Some(answer.text(&subject).trim_end().into());
        head.write(out);
        return Ok(());
    }
    // The two objects become one: the first's closing brace goes, and the second's opening one is a comma.
    json::write(head, out);
    out.pop();
    let seam = out.len();
    answer.write_json(out);
    out[seam] = b',';
    out.push(b'\n');
    Ok(())
}
