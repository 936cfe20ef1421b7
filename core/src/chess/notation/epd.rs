//! The operations that follow the position in an EPD record.

use super::text;

/// The operand of an EPD record's `id`. Another operation's quoted text may hold that word too.
pub fn id(record: &str) -> Option<String> {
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
