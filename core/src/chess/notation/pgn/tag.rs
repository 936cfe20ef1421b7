//! Tag pairs, whose values real files often quote badly.

/// A tag at the start of some text.
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) value: String,
    /// The bytes that it takes.
    pub(super) length: usize,
}

/// The value of the last tag called `name`, in any letter case.
pub(super) fn find<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().rfind(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

/// Whether `text` starts as a tag does, up to the quotation mark.
pub(super) fn begins(text: &str) -> bool {
    split_at_quote(text).is_some()
}

/// Reads `[Name "value"]`.
pub(super) fn read(text: &str) -> Option<Tag> {
    let (name, rest) = split_at_quote(text)?;
    let opening = rest.chars().next()?;
    let (value, rest) = split_value(&rest[opening.len_utf8()..], opening)?;
    Some(Tag { name, value: unescaped(value), length: text.len() - rest.trim_start_matches(']').len() })
}

/// Reads `[Name value]`, alone on `line`.
pub(super) fn read_unquoted(line: &str) -> Option<Tag> {
    let (name, rest) = split_name(line).filter(|(name, _)| name.starts_with(char::is_alphabetic))?;
    let value = rest.trim_end().strip_suffix(']').filter(|value| !value.contains(['[', ']']))?;
    let value = value.trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, '"' | '\\'));
    Some(Tag { name: name.into(), value: value.into(), length: line.len() })
}

fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '\u{2018}'..='\u{201f}' | '«' | '»')
}

fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let end =
        text.find(|symbol: char| symbol.is_whitespace() || is_quote(symbol) || "[]{}".contains(symbol))?;
    let name = text[..end].trim_end_matches([':', '=']);
    name.starts_with(char::is_alphanumeric).then(|| (name, text[end..].trim_start()))
}

/// The name, and the text from the opening quotation mark on. `White Elo` is `WhiteElo`.
fn split_at_quote(text: &str) -> Option<(String, &str)> {
    const MOST_WORDS: usize = 4;
    let (first, rest) = split_name(text)?;
    let (mut name, mut rest) = (first.to_owned(), rest.trim_start_matches([':', '=', ' ']));
    for _ in 0..MOST_WORDS {
        if rest.starts_with(is_quote) {
            return Some((name, rest));
        }
        let (word, after) = rest.split_at(rest.find(|symbol: char| !symbol.is_alphanumeric())?);
        name += word;
        rest = after
            .strip_prefix([' ', '\t'])
            .or(after.starts_with('"').then_some(after))?
            .trim_start_matches(' ');
    }
    None
}

/// The value ends at a quotation mark before a bracket, so that others may stand in it unescaped.
fn split_value(text: &str, opening: char) -> Option<(&str, &str)> {
    let (mut escaped, mut fallback, mut wrapped) = (false, None, false);
    for (index, symbol) in text.char_indices() {
        if symbol == opening || (opening != '"' && is_quote(symbol)) {
            let (value, rest) = (&text[..index], &text[index + symbol.len_utf8()..]);
            match rest.trim_start().strip_prefix(']') {
                Some(rest) if !escaped => return Some((value, rest)),
                // The value may end in a lone backslash.
                Some(rest) => fallback = Some((value, rest)),
                // The bracket may be missing.
                None if rest.trim_start_matches(' ').starts_with('\n') => fallback = Some((value, rest)),
                None => {}
            }
        } else if symbol == '\n' {
            // Mail wraps a long value, once.
            if wrapped || fallback.is_some() || text[index..].trim_start().starts_with('[') {
                break;
            }
            wrapped = true;
        }
        escaped = symbol == '\\' && !escaped;
    }
    fallback
}

fn unescaped(value: &str) -> String {
    let mut symbols = value.chars().peekable();
    let mut text = String::with_capacity(value.len());
    while let Some(symbol) = symbols.next() {
        text.push(match symbol {
            '\\' => symbols.next_if(|next| matches!(next, '\\' | '"')).unwrap_or('\\'),
            '\n' => ' ',
            _ => symbol,
        });
    }
    text
}
