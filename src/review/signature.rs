//! Telling the words of a review's comment from those that the user has typed into it.

use std::ops::Range;

use super::released_wording;

/// Ends each of our comments and lines. Chess programs hide such commands.
pub(super) const MARK: &str = "[%autochess]";
/// The same, where the move's glyph is ours too.
const MARK_WITH_NAG: &str = "[%autochess nag]";
/// Follows the mark. The user cannot see the mark, and types before it, so this shows where our words end.
const CHECKSUM: &str = "[%autochess sum ";
/// Opens each of our comments, so that a reader can tell our verdict from the author's.
pub(super) const SIGNATURE: &str = "Autochess: ";

/// `verdict` as a comment that [`remove`] will know again.
pub(super) fn sign(verdict: &str, with_nag: bool) -> String {
    let text = format!("{SIGNATURE}{verdict}");
    let sum = checksums(&text).last().map_or(0, |(_, sum)| sum);
    format!("{text} {} {CHECKSUM}{sum:06x}]", if with_nag { MARK_WITH_NAG } else { MARK })
}

/// Takes our verdict out of `comment`, which another program may have wrapped, or joined to the user's.
/// A verdict that the user has reworded is the user's, and loses only its marks.
/// If the move's glyph was ours too, returns the text from the verdict on, which tells what glyph it was.
pub(super) fn remove(comment: &mut String) -> Option<String> {
    // The same length, so that a range of one is a range of the other.
    let flat = comment.replace('\n', " ");
    let mark = [MARK_WITH_NAG, MARK].into_iter().find_map(|mark| find(&flat, mark))?;
    let command =
        find(&flat, CHECKSUM).and_then(|name| Some(name.start..name.end + flat[name.end..].find(']')? + 1));
    let verdict = match &command {
        Some(command) => with_checksum(&flat, &flat[command.start + CHECKSUM.len()..command.end - 1]),
        None => released_wording::find(&flat[..mark.start]),
    };
    let start = verdict.as_ref().map(|verdict| verdict.start).or_else(|| flat[..mark.start].rfind(SIGNATURE));
    let heading = start.filter(|_| flat[mark.clone()] == *MARK_WITH_NAG).map(|start| &flat[start..]);

    let mut ours: Vec<_> = [verdict, Some(mark), command].into_iter().flatten().collect();
    ours.sort_by_key(|range| range.start);
    let (mut kept, mut from) = (Vec::new(), 0);
    for range in ours {
        kept.push(&comment[from..range.start.max(from)]);
        from = range.end.max(from);
    }
    kept.push(&comment[from..]);
    *comment = joined(&kept);
    heading.map(|text| text.trim_start_matches(SIGNATURE).into())
}

pub(super) fn joined(pieces: &[&str]) -> String {
    pieces.iter().map(|piece| piece.trim()).filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" ")
}

fn find(text: &str, part: &str) -> Option<Range<usize>> {
    text.find(part).map(|start| start..start + part.len())
}

/// The stretch of `text` that starts with the last signature, and has the checksum `sum`.
fn with_checksum(text: &str, sum: &str) -> Option<Range<usize>> {
    let (start, sum) = (text.rfind(SIGNATURE)?, u32::from_str_radix(sum.trim(), 16).ok()?);
    checksums(&text[start..]).find(|&(_, other)| other == sum).map(|(length, _)| start..start + length)
}

/// The length and the 24-bit FNV-1a hash of each start of `text`. Only visible ASCII counts, which every
/// program saves as it is. Files hold these sums, so the method must never change.
fn checksums(text: &str) -> impl Iterator<Item = (usize, u32)> {
    let visible = text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_graphic());
    visible.scan(0x811c_9dc5_u32, |hash, (index, byte)| {
        *hash = (*hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Some((index + 1, *hash >> 8))
    })
}
