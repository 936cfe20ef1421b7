//! The mark that judges a move, told by its shape as well as its colour.

use std::fmt::{self, Formatter};

/// What a move is marked as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Badge {
    Book,
    Forced,
    Brilliant,
    Great,
    Best,
    Excellent,
    Good,
    Interesting,
    Inaccuracy,
    Mistake,
    Miss,
    Blunder,
}

const EXCLAMATION: &str = "m0-9v11m0 6.5v.5";
const QUESTION: &str = "m-4-5q.5-4.5 4-4.5t4 4q0 2.5-2 4t-2 4m0 6v.5";

/// A badge, its name, its glyph with the number that PGN gives that, its colour, and its strokes.
type Row = (Badge, &'static str, Option<(&'static str, u16)>, &'static str, &'static [&'static str]);

const BADGES: [Row; 12] = [
    (Badge::Book, "book", None, "#8a6a48", &["m0-5q-4-3-9-2v13q5-1 9 2 4-3 9-2v-13q-5-1-9 2v13"]),
    (Badge::Forced, "forced", None, "#66727c", &["m-8 0h16m-6-6 6 6-6 6"]),
    (Badge::Brilliant, "brilliant", Some(("!!", 3)), "#0e8f8c", &[EXCLAMATION, EXCLAMATION]),
    (Badge::Great, "great", Some(("!", 1)), "#2f6fc4", &[EXCLAMATION]),
    (
        Badge::Best,
        "best",
        None,
        "#2e8537",
        &["m0-9 2.6 5.8 6.3.6-4.7 4.2 1.4 6.2-5.6-3.2-5.6 3.2 1.4-6.2-4.7-4.2 6.3-.6z"],
    ),
    (Badge::Excellent, "excellent", None, "#2e8537", &["m-8 0 8-7 8 7m-16 8 8-7 8 7"]),
    (Badge::Good, "good", None, "#5b7f52", &["m-8 1 5 6 11-13"]),
    (Badge::Interesting, "interesting", Some(("!?", 5)), "#8a4fb5", &[EXCLAMATION, QUESTION]),
    (Badge::Inaccuracy, "inaccuracy", Some(("?!", 6)), "#b08300", &[QUESTION, EXCLAMATION]),
    (Badge::Mistake, "mistake", Some(("?", 2)), "#d4660f", &[QUESTION]),
    (Badge::Miss, "miss", None, "#c9406e", &["m-6-6 12 12m0-12-12 12"]),
    (Badge::Blunder, "blunder", Some(("??", 4)), "#c82222", &[QUESTION, QUESTION]),
];

impl Badge {
    /// By its name, such as `blunder`, or its glyph, such as `??`.
    pub fn named(word: &str) -> Option<Self> {
        let is_meant = |(_, name, glyph, ..): &&Row| {
            word.eq_ignore_ascii_case(name) || glyph.is_some_and(|(glyph, _)| glyph == word)
        };
        BADGES.iter().find(is_meant).map(|row| row.0)
    }

    /// By the number of its glyph in PGN.
    pub fn of_nag(nag: u16) -> Option<Self> {
        BADGES
            .iter()
            .find(|(_, _, glyph, ..)| glyph.is_some_and(|(_, number)| number == nag))
            .map(|row| row.0)
    }

    /// Every name.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BADGES.iter().map(|row| row.1)
    }

    /// Draws it in the top right of the square whose corner is given.
    pub(super) fn draw(self, out: &mut Formatter, (x, y): (i32, i32)) -> fmt::Result {
        let (_, name, _, color, strokes) = BADGES[self as usize];
        write!(
            out,
            r##"<g transform="translate({} {})" stroke="#fff"><title>{name}</title>"##,
            x + 79,
            y + 21
        )?;
        write!(out, r#"<circle r="19" fill="{color}" stroke-width="2"/>"#)?;
        for (index, stroke) in strokes.iter().enumerate() {
            let across = 14 * index as i32 - 7 * (strokes.len() as i32 - 1);
            write!(
                out,
                r#"<path d="M{across} 0{stroke}" fill="none" stroke-width="3.4" stroke-linecap="round" stroke-linejoin="round"/>"#
            )?;
        }
        writeln!(out, "</g>")
    }
}
