//! Splitting a run of moves into single ones.

use super::move_reader::{is_null_move, without_annotations};
use super::text::{self, is_number};
use super::{Language, Numbering, SyntaxError, WrittenMove};

/// The moves in `text`, without the move numbers, annotations and final result among them.
/// A `numbering` says that squares may be numbers, which makes `1-0` a move.
///
/// ```
/// use autochess::chess::notation::split_moves;
///
/// assert_eq!(split_moves("1.e4 e5, 2. Nf3 !? 2... Nc6 *", None), ["e4", "e5", "Nf3", "Nc6"]);
/// ```
pub fn split_moves(text: &str, numbering: Option<Numbering>) -> Vec<String> {
    split(text, numbering).into_iter().map(|mv| mv.text).collect()
}

/// Reads each of the [moves](split_moves) in `text`, [null moves](WrittenMove::NULL) among them. One that
/// is marked as Black's, as in `5... O-O`, does not resolve to White's where Black could play it too.
pub fn read_moves(
    text: &str,
    numbering: Option<Numbering>,
    language: Option<Language>,
) -> impl Iterator<Item = Result<WrittenMove, SyntaxError>> + use<> {
    split(text, numbering).into_iter().map(move |mv| mv.read(numbering, language))
}

/// A move among others, in a list or in PGN.
pub(super) struct MoveText {
    pub(super) text: String,
    /// Whether dots come before it, as in `5... O-O`.
    pub(super) marked_as_black: bool,
}

impl MoveText {
    pub(super) fn read(
        &self,
        numbering: Option<Numbering>,
        language: Option<Language>,
    ) -> Result<WrittenMove, SyntaxError> {
        let mut written = WrittenMove::read_ply(&self.text, numbering, language)?;
        written.marks.by_black = self.marked_as_black;
        Ok(written)
    }
}

fn split(text: &str, numbering: Option<Numbering>) -> Vec<MoveText> {
    let text = text::plain(text);
    // A plus is either a check or a space that was not decoded, and neither is needed.
    let separates =
        |symbol: char| symbol.is_whitespace() || text::is_quote(symbol) || ",;+_[]".contains(symbol);
    let mut dots = 0;
    let mut words = text
        .split(separates)
        .filter_map(|word| {
            let word = without_move_number(word, &mut dots);
            (!is_remark(word)).then(|| (word, std::mem::take(&mut dots) > 1))
        })
        .peekable();
    let mut moves: Vec<MoveText> = Vec::new();
    while let Some((word, marked_as_black)) = words.next() {
        let skipped = match words.peek() {
            _ if is_null_move(word) => false,
            Some((next, _)) => {
                numbering.is_none() && is_number(word) && (!is_number(next) || is_null_move(next))
            }
            None => {
                matches!(word, "*" | "1/2-1/2" | "½-½")
                    || (numbering.is_none() && matches!(word, "1-0" | "0-1"))
            }
        };
        match moves.last_mut() {
            _ if skipped => {}
            // The plus in `gxh1+=Q` parted the promotion from its move.
            Some(last) if word.starts_with('=') => last.text += word,
            _ => moves.push(MoveText { text: word.into(), marked_as_black }),
        }
    }
    moves
}

/// Counts in `dots` those that follow the last number.
fn without_move_number<'a>(word: &'a str, dots: &mut usize) -> &'a str {
    let after_digits = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let rest = after_digits.trim_start_matches('.');
    if rest.len() == after_digits.len() {
        return word;
    }
    *dots = after_digits.len() - rest.len() + if after_digits.len() == word.len() { *dots } else { 0 };
    rest
}

fn is_remark(word: &str) -> bool {
    without_annotations(word).is_empty() || word.strip_prefix('$').is_some_and(is_number)
}
