//! The verdicts in files that version 0.1 annotated. They have no checksum, so their wording shows where they end.

use std::ops::Range;

use super::signature::SIGNATURE;
use crate::chess::notation::WrittenMove;

const HEADINGS: [&str; 3] = ["Inaccuracy. ", "Mistake. ", "Blunder. "];

/// What may follow a move in the sentences after "Nf3 misses mate in two".
const AFTER_A_MISS: [&str; 16] = [
    "also loses ",
    "also lets ",
    "is a smothered mate",
    "is a back-rank mate",
    "gives check with two",
    "forks the ",
    "skewers the ",
    "uncovers a check",
    "uncovers the ",
    "leaves the ",
    "takes the ",
    "exploits the pin",
    "draws the ",
    "lures the ",
    "comes before taking",
    "sacrifices the ",
];

/// Where the last verdict in `text` is, unless it has been reworded.
pub(super) fn find(text: &str) -> Option<Range<usize>> {
    let last_heading = |prefix: &str| {
        let heading = |heading| {
            let opening = format!("{prefix}{heading}");
            text.rfind(&opening).map(|start| (start, start + opening.len()))
        };
        HEADINGS.into_iter().filter_map(heading).max()
    };
    // The earliest files have no signature either.
    let (start, reason) = last_heading(SIGNATURE).or_else(|| last_heading(""))?;
    Some(start..reason + reason_length(&text[reason..])?)
}

/// A reason has up to three sentences. It ends with the better move, unless it starts with that.
fn reason_length(text: &str) -> Option<usize> {
    let sentences: Vec<_> = text.split_inclusive('.').take(3).filter(|text| text.ends_with('.')).collect();
    let goes_on = |sentence: &&&str| {
        after_move(sentence).is_some_and(|words| AFTER_A_MISS.iter().any(|start| words.starts_with(start)))
    };
    let is_advice = |words: &str| {
        matches!(words, "was best." | "was better." | "would have stopped it.")
            || words.starts_with("was better: it ")
    };
    let last = if after_move(sentences.first()?)?.starts_with("misses ") {
        sentences[1..].iter().take_while(goes_on).count()
    } else {
        sentences.iter().position(|sentence| after_move(sentence).is_some_and(is_advice))?
    };
    Some(sentences[..=last].concat().len())
}

/// The rest of a sentence that starts with a move.
fn after_move(sentence: &str) -> Option<&str> {
    let (first, rest) = sentence.trim_start().split_once(' ')?;
    first.parse::<WrittenMove>().is_ok().then_some(rest)
}
