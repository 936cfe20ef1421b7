//! A `{` inside a comment. By the standard it is plain text, but people nest comments, and forget to close them.

use super::token::Token;
use super::{tag, words};

/// The length of the comment that `text` starts with, if it has others inside it and all are closed.
/// By the standard it would end at the first `}`, and leave the last with nothing to close.
pub(super) fn nested_comment(text: &str) -> Option<usize> {
    const DEEPEST: usize = 4;
    let mut depth = 0;
    for (index, symbol) in text.match_indices(['{', '}', '[']) {
        match symbol {
            "{" if depth < DEEPEST => depth += 1,
            "}" if depth > 1 => depth -= 1,
            "}" => {
                let comment = &text[..=index];
                // After a `;` the standard does have a place for this brace, and moves may come before that.
                let (_, after_first) = text[..index].split_once('}')?;
                let is_in_line_comment = after_first.rsplit('\n').next()?.contains(';');
                return (!is_in_line_comment && !is_two_comments(comment)).then_some(comment.len());
            }
            "[" if !(text[..index].ends_with('\n') && tag::begins(&text[index..])) => {}
            _ => break,
        }
    }
    None
}

/// Whether the standard would find a move in what was read as one `nested` comment.
pub(super) fn hides_moves(nested: &str) -> bool {
    outside(nested).any(has_move)
}

/// Whether a `comment` that ends by the standard may be one left open, which ran over moves into the next.
pub(super) fn runs_over_moves(comment: &str) -> bool {
    comment.rsplit_once('{').is_some_and(|(before, _)| has_move(before))
}

/// Whether only moves stand between the comments that the standard finds, as in `{ :-{ } e5 { :-} }`.
fn is_two_comments(nested: &str) -> bool {
    let is_movetext = |text| tokens(text).iter().all(|token| !matches!(token, Token::Unknown(..)));
    let between = nested.split('}').skip(1).filter_map(|piece| Some(piece.split_once('{')?.0));
    outside(nested).all(is_movetext) && between.into_iter().any(has_move)
}

/// The stretches that are outside any comment by the standard.
fn outside(nested: &str) -> impl Iterator<Item = &str> {
    nested.split('}').skip(1).filter_map(|piece| piece.split('{').next())
}

fn has_move(text: &str) -> bool {
    tokens(text).iter().any(|token| matches!(token, Token::Move(_)))
}

fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let separates = |symbol: char| symbol.is_whitespace() || matches!(symbol, '(' | ')' | ',');
    text.split(separates).for_each(|word| words::split(word, &mut 0, &mut |token| tokens.push(token)));
    tokens
}
