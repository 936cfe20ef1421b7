//! From the bytes of a request to named arguments, and from those to a game.

mod arguments;
pub(super) mod body;
mod content;
pub(super) mod declared;
pub(super) mod effort;
pub(super) mod encoding;
mod moves;
pub(super) mod object;
pub(super) mod params;
mod query;
pub(super) mod subject;

use actix_http::{Payload, Request};
use actix_web::http::Method;
pub(super) use arguments::{Arguments, bytes};
pub(super) use moves::read_square;
use query::form_pairs;
use serde_json::Value;
pub(super) use subject::Subject;

use super::endpoint::{Context, Spec};
use super::limits::Limits;
use super::problem::{Code, Problem};
use super::response::has_body;
use crate::service::Cost;

/// About a millisecond's worth.
const LONGEST_READ_AT_ONCE: usize = 16 << 10;

/// Names and values as they were sent.
pub(super) type Pairs = Vec<(String, Value)>;

/// The query's and the body's arguments.
pub(super) async fn arguments(
    request: &Request,
    payload: Payload,
    spec: &Spec,
    context: &Context,
) -> Result<Arguments, Problem> {
    let in_query = in_query(request, spec, context)?;
    if !has_body(request) && request.method() != Method::POST {
        return Ok(in_query);
    }
    match Box::pin(body::read(request, payload, spec.input, context)).await? {
        Some(pairs) => in_query.merge(Arguments::gather(pairs, spec.params)?),
        None if request.method() == Method::POST && request.uri().query().is_none_or(str::is_empty) => {
            let detail =
                "The body and the query are both empty. For the initial position, send fen=startpos.";
            Err(Problem::new(Code::InvalidParameter, detail))
        }
        None => Ok(in_query),
    }
}

/// The arguments, and the game that `read` finds in them. A long one is read on a search thread, so
/// that the other requests of this worker do not wait for it.
pub(super) async fn read_game(
    request: &Request,
    payload: Payload,
    spec: &Spec,
    context: &Context,
    read: fn(&Arguments, &Limits) -> Result<Subject, Problem>,
) -> Result<(Arguments, Subject), Problem> {
    let arguments = arguments(request, payload, spec, context).await?;
    let (bytes, limits) = (arguments.bytes(), context.limits);
    let work = move || read(&arguments, &limits).map(|subject| (arguments, subject));
    if bytes <= LONGEST_READ_AT_ONCE {
        work()
    } else {
        Box::pin(context.service.run(Cost::of_reading(bytes), |_| work())).await?
    }
}

pub(super) fn in_query(request: &Request, spec: &Spec, context: &Context) -> Result<Arguments, Problem> {
    let query = request.uri().query().unwrap_or_default();
    if query.len() > context.limits.query_kilobytes << 10 {
        return Err(context.limits.url_too_long());
    }
    Arguments::gather(form_pairs(query), spec.params)
}
