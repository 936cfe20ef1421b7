//! What every reader does to text that has been through editors, browsers and clipboards.

use std::borrow::Cow;

/// Text that cannot be read. The message says where it goes wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SyntaxError(#[doc(hidden)] pub String);

/// Returns a [`SyntaxError`] with a formatted message.
macro_rules! unreadable {
    ($($message:tt)*) => {
        return Err($crate::chess::notation::SyntaxError(format!($($message)*)))
    };
}
pub(super) use unreadable;

/// `text` without invisible marks, and with plain dashes, quotes, dots and spaces.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let plain = |symbol| match symbol {
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{fe0e}' | '\u{fe0f}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{2018}'..='\u{201f}' | '«' | '»' => Some('"'),
        // The full-width forms of East Asian keyboards.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(symbol as u32 - 0xfee0),
        // Some published EPD files end each line with a NUL.
        _ if symbol.is_whitespace() || symbol.is_control() => Some(' '),
        _ => Some(symbol),
    };
    text.replace('…', "...").chars().filter_map(plain).collect()
}

/// White space, byte-order marks, and control characters such as DOS's Ctrl-Z.
pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || symbol.is_control() || symbol == '\u{feff}'
}

/// Whether `symbol` is a quotation mark that [`plain`] leaves.
pub fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '`')
}

/// `text` without the spaces and quotation marks around it.
pub(super) fn unwrapped(text: &str) -> &str {
    text.trim_matches(|symbol: char| symbol.is_whitespace() || is_quote(symbol))
}

/// A value as it was meant: [`plain`], and `unwrapped`.
pub fn bare(text: &str) -> String {
    unwrapped(&plain(text)).into()
}

/// Somebody's text, fit for a message: in quotes, cut short, and with no control characters.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut excerpt = String::from('\'');
    for symbol in text.chars().take(LONGEST) {
        if is_quote(symbol) { excerpt.push(symbol) } else { excerpt.extend(symbol.escape_debug()) }
    }
    excerpt + if text.chars().nth(LONGEST).is_some() { "…'" } else { "'" }
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads a counter, which the error calls `name`.
pub(super) fn counter(word: &str, name: &str) -> Result<u32, SyntaxError> {
    match word.parse() {
        Ok(count) => Ok(count),
        Err(_) if is_number(word) => unreadable!("{name} {} is too large.", quoted(word)),
        Err(_) => unreadable!("{name} must be a whole number from 0 up, not {}.", quoted(word)),
    }
}
