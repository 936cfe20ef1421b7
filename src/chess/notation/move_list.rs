//! Splitting a run of moves into single ones.

use super::Numbering;
use super::text::{self, is_number};
use super::written_move::without_annotations;

/// The moves in `text`, without the move numbers, annotations and final result among them.
/// A `numbering` says that squares may be numbers, which makes `1-0` a move.
///
/// ```
/// use autochess::chess::notation::split_moves;
///
/// assert_eq!(split_moves("1.e4 e5, 2. Nf3 !? 2... Nc6 *", None), ["e4", "e5", "Nf3", "Nc6"]);
/// ```
pub fn split_moves(text: &str, numbering: Option<Numbering>) -> Vec<String> {
    let text = text::plain(text);
    // A plus is either a check or a space that was not decoded, and neither is needed.
    let separates =
        |symbol: char| symbol.is_whitespace() || text::is_quote(symbol) || ",;+_[]".contains(symbol);
    let mut words = text.split(separates).map(without_move_number).filter(|word| !is_remark(word)).peekable();
    let mut moves = Vec::new();
    while let Some(word) = words.next() {
        let skipped = match words.peek() {
            Some(next) => numbering.is_none() && is_number(word) && !is_number(next),
            None => {
                matches!(word, "*" | "1/2-1/2" | "½-½")
                    || (numbering.is_none() && matches!(word, "1-0" | "0-1"))
            }
        };
        if !skipped {
            moves.push(word.to_owned());
        }
    }
    moves
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

fn is_remark(word: &str) -> bool {
    without_annotations(word).is_empty() || word.strip_prefix('$').is_some_and(is_number)
}
