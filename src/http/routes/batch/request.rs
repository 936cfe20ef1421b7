//! What one line of a batch asks.

use serde_json::Value;

use super::task::Defaults;
use super::{Batch, ROUTE};
use crate::chess::notation::{Listing, text};
use crate::http::endpoint::{Question, Route};
use crate::http::problem::{Code, Problem};
use crate::http::request::params::{self, FEN, LISTING, PGN};
use crate::http::request::{self, Arguments, Pairs, Subject, declared, object};
use crate::http::routes::{bestmove::BestMove, moves::Moves, position::Convert, status::GameStatus};

const LARGEST_ID: usize = 16 << 10;

pub(super) struct Request {
    pub(super) route: &'static str,
    pub(super) arguments: Arguments,
    pub(super) subject: Subject,
}

impl Request {
    /// Sets `id` even if the rest of the line is at fault.
    pub(super) fn read(line: String, id: &mut Option<Value>, defaults: &Defaults) -> Result<Self, Problem> {
        let mut pairs = pairs(line, id, defaults)?;
        let named = pairs.extract_if(.., |(name, _)| name.eq_ignore_ascii_case(ROUTE.name));
        let named = Arguments::gather(named, <Batch as Route>::SPEC.params)?.choice(&ROUTE)?;
        let route = named.or(defaults.arguments.choice(&ROUTE)?).unwrap_or("moves");
        let params = match route {
            "status" => <GameStatus as Question>::SPEC.params,
            "bestmove" => <BestMove as Question>::SPEC.params,
            "position" => <Convert as Question>::SPEC.params,
            _ => <Moves as Question>::SPEC.params,
        };
        let mut arguments = Arguments::gather(pairs, params)?;
        // A position of the line's own replaces the query's, in whichever notation each is.
        let positions = [&FEN, &LISTING, &PGN];
        let has_position = positions.iter().any(|param| arguments.has(param));
        let replaced = |name| has_position && positions.iter().any(|param| param.name == name);
        arguments
            .fall_back_on(&defaults.arguments, params::each(params).filter(|param| !replaced(param.name)));
        let subject = Subject::from_arguments(&arguments, &defaults.limits)?;
        arguments.forget_game();
        Ok(Self { route, arguments, subject })
    }

    /// Whether it needs a search thread of its own.
    pub(super) fn waits(&self) -> bool {
        self.route == "bestmove" || declared::needs_proof(&self.arguments)
    }
}

fn pairs(line: String, id: &mut Option<Value>, defaults: &Defaults) -> Result<Pairs, Problem> {
    if line.starts_with('{') {
        let mut pairs = object::json_pairs(line.trim_end_matches(','), &defaults.limits)?;
        *id = pairs.extract_if(.., |(name, _)| name == "id").last().map(|(_, id)| id);
        if id.take_if(|id| request::bytes(id) > LARGEST_ID).is_some() {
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
        return Err(Problem::new(Code::InvalidFen, detail).about(FEN.name));
    }
    *id = epd_id(&line).map(Value::from);
    let is_listing = !line.contains('/') && Listing::resembles(&line);
    Ok(vec![(if is_listing { LISTING.name } else { FEN.name }.into(), line.into())])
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
