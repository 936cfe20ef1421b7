//! Answering the lines of a batch.

use std::sync::Arc;

use futures_util::FutureExt;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::lines::Line;
use super::request::Request;
use crate::http::answer::Answer;
use crate::http::endpoint::Question;
use crate::http::json;
use crate::http::limits::Limits;
use crate::http::problem::{Problem, ProblemDetails};
use crate::http::request::Arguments;
use crate::http::request::params::FORMAT;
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
    Slow(Box<Task>),
}

pub(super) struct Task {
    head: BatchLine,
    request: Request,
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
                Box::pin(task.answer(&defaults.service, &mut out)).await;
                out
            }
        }
    }
}

pub(super) fn begin_all(lines: Vec<Line>, defaults: &Defaults) -> Vec<Piece> {
    let (mut pieces, mut out) = (Vec::new(), Vec::new());
    for Line { number, text, .. } in lines {
        let mut head = BatchLine::new(number);
        match text.and_then(|text| Request::read(text, &mut head.id, defaults)) {
            Err(problem) => head.fail(problem, &mut out),
            Ok(request) if request.waits() => {
                pieces.extend((!out.is_empty()).then(|| Piece::Written(std::mem::take(&mut out))));
                pieces.push(Piece::Slow(Box::new(Task { head, request })));
            }
            Ok(request) => {
                if (Task { head, request }).answer(&defaults.service, &mut out).now_or_never().is_none() {
                    debug_assert!(false, "a line that waits was taken for a quick one");
                    BatchLine::new(number).fail(Refusal::Crashed.into(), &mut out);
                }
            }
        }
    }
    pieces.extend((!out.is_empty()).then_some(Piece::Written(out)));
    pieces
}

impl Task {
    async fn answer(mut self, service: &Service, out: &mut Vec<u8>) {
        let outcome = match self.request.route {
            "status" => self.ask::<GameStatus>(service, out).await,
            "bestmove" => self.ask::<BestMove>(service, out).await,
            "position" => self.ask::<Convert>(service, out).await,
            _ => self.ask::<Moves>(service, out).await,
        };
        if let Err(problem) = outcome {
            self.head.fail(problem, out);
        }
    }

    async fn ask<Q: Question>(&mut self, service: &Service, out: &mut Vec<u8>) -> Result<(), Problem> {
        let Request { arguments, subject, .. } = &self.request;
        let as_text = arguments.choice(&FORMAT)? == Some("text");
        let answer = Q::answer(subject, arguments, service).await?;
        if as_text {
            self.head.text = Some(answer.text(subject).trim_end().into());
            self.head.write(out);
            return Ok(());
        }
        // The two objects become one: the first's closing brace goes, and the second's opening one is a comma.
        json::write(&self.head, out);
        out.pop();
        let seam = out.len();
        answer.write_json(out);
        out[seam] = b',';
        out.push(b'\n');
        Ok(())
    }
}
