//! From the bytes of a request to named arguments, and from those to a game.

mod arguments;
mod body;
mod moves;
pub(super) mod params;
mod subject;

use actix_web::HttpRequest;
use actix_web::http::Method;
use actix_web::web::Payload;
pub(super) use arguments::Arguments;
pub(super) use body::{body_too_large, body_too_slow};
use serde_json::Value;
pub(super) use subject::Subject;

use self::params::Param;
use super::problem::{Code, Problem};

const LONGEST_QUERY: usize = 32 << 10;

/// Names and values as they were sent.
type Pairs = Vec<(String, Value)>;

/// The query's and the body's arguments, for a route that takes `own` beside the common parameters.
pub(super) async fn arguments(
    request: &HttpRequest,
    payload: Payload,
    own: &'static [Param],
) -> Result<Arguments, Problem> {
    let query = request.query_string();
    if query.len() > LONGEST_QUERY {
        return Err(url_too_long());
    }
    let in_body = body::read(request, payload).await?;
    if request.method() == Method::POST && in_body.is_none() && query.is_empty() {
        let detail = "The body and the query are both empty. For the initial position, send fen=startpos.";
        return Err(Problem::new(Code::InvalidParameter, detail));
    }
    Arguments::gather([form_pairs(query), in_body.unwrap_or_default()], own)
}

pub(super) fn url_too_long() -> Problem {
    Problem::new(Code::UrlTooLong, format!("The query is over {} kB. Send it by POST.", LONGEST_QUERY >> 10))
}

fn form_pairs(form: &str) -> Pairs {
    form_urlencoded::parse(form.as_bytes()).map(|(name, value)| (name.into(), value.into())).collect()
}
