//! What one line of a batch asks.

use serde_json::Value;

use crate::chess::notation::{TextKind, epd};
use crate::http::extract::{Pairs, json_pairs, text_bytes};
use crate::http::limits::Limits;
use crate::http::problem::{Code, Problem};

const LARGEST_ID: usize = 16 << 10;

/// The line's parameters. Sets `id` even if the rest of the line is at fault.
pub(super) fn pairs(line: String, id: &mut Option<Value>, limits: &Limits) -> Result<Pairs, Problem> {
    if line.starts_with('{') {
        let mut pairs = json_pairs(line.trim_end_matches(','), limits)?;
        *id = pairs.extract_if(.., |(name, _)| name == "id").last().map(|(_, id)| id);
        if id.take_if(|id| text_bytes(id) > LARGEST_ID).is_some() {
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
    *id = epd::id(&line).map(Value::from);
    let is_listing = !line.contains('/') && TextKind::of(&line) == Some(TextKind::Listing);
    Ok(vec![(if is_listing { "listing" } else { "fen" }.into(), line.into())])
}
