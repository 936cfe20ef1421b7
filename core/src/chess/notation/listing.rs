//! The piece-square listing: `WK 60`, `BK 04`, `TURN W`.

use std::fmt;
use std::str::FromStr;

use super::text::{self, SyntaxError, counter, is_number, quoted, unreadable};
use super::{Numbering, Warning, castling_field, fen};
use crate::chess::{
    Board, Color, ColoredPiece, IllegalPosition, Piece, Position, Repair, Rules, Setup, Square,
};

/// A piece-square listing that has been read but not yet checked against any rules.
///
/// Each entry is a colour, a piece and a square's [number](Numbering). The flags `TURN`, `CASTLE`,
/// `EP`, `CLOCK`, `MOVE`, `PIECES` and `BASE` may stand anywhere among them.
///
/// ```
/// use autochess::chess::Rules;
/// use autochess::chess::notation::Listing;
///
/// let listing: Listing = "WK 60, WR 63, BK 04, TURN B".parse()?;
/// let (position, _warnings) = listing.resolve(Rules::Standard)?;
/// assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/4K2R b K - 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    setup: Setup,
    numbering: Numbering,
    has_turn: bool,
    has_castling: bool,
}

impl Listing {
    /// Whether `text` was meant as a listing and not as a FEN: it has an entry, and no ranks.
    pub fn resembles(text: &str) -> bool {
        let is_bishop_move = |pair: &[&str]| pair[0].eq_ignore_ascii_case("Bb") && pair[1].len() == 1;
        let is_entry =
            |pair: &[&str]| read_piece(pair[0]).is_some() && is_number(pair[1]) && !is_bishop_move(pair);
        text.matches('/').count() < 4 && words(&text::plain(text)).windows(2).any(is_entry)
    }

    /// How the listing numbers its squares.
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// Where the pieces stand, which need not be a legal position.
    pub fn board(&self) -> &Board {
        &self.setup.board
    }

    /// The position under `rules`, with what had to be assumed or dropped.
    pub fn resolve(&self, rules: Rules) -> Result<(Position, Vec<Warning>), IllegalPosition> {
        let mut setup = self.setup;
        if !self.has_castling {
            setup.castling_rooks = castling_field::from_home_squares(&setup.board, rules);
        }
        let (position, repairs) = setup.validate(rules)?;
        let repairs = repairs.into_iter().map(|repair| match repair {
            Repair::EnPassant(skipped) => Warning::NoDoubleStep(skipped.offset(-setup.turn.forward())),
            repair => Warning::Repaired(repair),
        });
        Ok((position, (!self.has_turn).then_some(Warning::TurnAssumed).into_iter().chain(repairs).collect()))
    }
}

const FLAGS: [&str; 7] = ["TURN", "CASTLE", "EP", "CLOCK", "MOVE", "PIECES", "BASE"];

impl FromStr for Listing {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let text = text::plain(text);
        let Parts { entries, flags: [turn, castling, double_step, clock, move_number, pieces, base] } =
            Parts::of(&text)?;
        if let Some(promised) = pieces
            && counter(promised, "PIECES")? as usize != entries.len()
        {
            unreadable!("PIECES is {promised}, but the listing has {}. Was it cut off?", entries.len());
        }
        let numbering = match base.map(|base| counter(base, "BASE")).transpose()? {
            None | Some(0) => Numbering::FromZero,
            Some(1) => Numbering::FromOne,
            Some(other) => unreadable!("BASE must be 0 or 1, not {other}."),
        };
        let board = place(&entries, numbering)?;
        let mut setup = Setup::new(board, turn.map_or(Ok(Color::White), fen::read_turn)?);
        setup.castling_rooks = castling_field::read(castling.unwrap_or("-"), &board)?;
        setup.halfmove_clock = counter(clock.unwrap_or("0"), "CLOCK")?;
        setup.fullmove_number = counter(move_number.unwrap_or("1"), "MOVE")?;
        if let Some(number) = double_step.filter(|&number| number != "-" && number.parse() != Ok(0)) {
            setup.en_passant = Some(numbering.square(number)?.offset(setup.turn.forward()));
        }
        Ok(Self { setup, numbering, has_turn: turn.is_some(), has_castling: castling.is_some() })
    }
}

/// A listing's words, sorted. Numbers wait, since `BASE` may come last.
struct Parts<'a> {
    entries: Vec<(ColoredPiece, &'a str)>,
    /// The value of each of [`FLAGS`].
    flags: [Option<&'a str>; FLAGS.len()],
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Result<Self, SyntaxError> {
        let mut parts = Self { entries: Vec::new(), flags: [None; FLAGS.len()] };
        let mut words = words(text).into_iter();
        while let Some(word) = words.next() {
            if let Some(piece) = read_piece(word) {
                let Some(number) = words.next().filter(|number| is_number(number)) else {
                    unreadable!(
                        "Entry {}, {}, needs a square's number.",
                        parts.entries.len() + 1,
                        quoted(word)
                    )
                };
                parts.entries.push((piece, number));
            } else if let Some(flag) = flag_index(word) {
                let Some(value) = words.next() else { unreadable!("{} needs a value.", FLAGS[flag]) };
                if parts.flags[flag].replace(value).is_some_and(|earlier| earlier != value) {
                    unreadable!("{} is given twice, with different values.", FLAGS[flag]);
                }
            } else {
                unreadable!(
                    "At entry {}, {} is neither a piece such as WK nor one of the flags {}.",
                    parts.entries.len() + 1,
                    quoted(word),
                    FLAGS.join(", ")
                );
            }
        }
        if parts.entries.is_empty() {
            unreadable!(
                "The listing has no pieces. An entry is a colour, a piece and a square, such as WK 60."
            );
        }
        Ok(parts)
    }
}

/// Splits at separators, and also where one is missing: `curl -d @file` drops a file's line ends.
fn words(text: &str) -> Vec<&str> {
    let separates =
        |symbol: char| symbol.is_whitespace() || text::is_quote(symbol) || ",;:=+_".contains(symbol);
    let mut words: Vec<&str> = Vec::new();
    let mut runs = text.split(separates).flat_map(runs_of_letters).peekable();
    while let Some(run) = runs.next() {
        let ends_with = |flag: &&str| run.len() > flag.len() && run.to_ascii_uppercase().ends_with(flag);
        let is_value = words.last().is_some_and(|last| flag_index(last).is_some());
        let next_word = match FLAGS.into_iter().find(ends_with) {
            _ if !is_value || !run.is_ascii() => 0,
            Some(flag) => flag.len(),
            None if run.len() > 2 && runs.peek().is_some_and(|next| is_number(next)) => 2,
            None => 0,
        };
        let (value, rest) = run.split_at(run.len() - next_word);
        words.push(value);
        words.extend((!rest.is_empty()).then_some(rest));
    }
    words
}

/// Letters and all else by turns, as in `WK60`.
fn runs_of_letters(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let letters = rest.chars().next()?.is_ascii_alphabetic();
        let end = rest.find(|symbol: char| symbol.is_ascii_alphabetic() != letters).unwrap_or(rest.len());
        let run;
        (run, rest) = rest.split_at(end);
        Some(run)
    })
}

fn flag_index(word: &str) -> Option<usize> {
    FLAGS.iter().position(|flag| flag.eq_ignore_ascii_case(word))
}

fn read_piece(word: &str) -> Option<ColoredPiece> {
    let &[color, piece] = word.as_bytes() else { return None };
    let color =
        Color::ALL.into_iter().find(|&side| color_letter(side) == char::from(color.to_ascii_uppercase()))?;
    Some(ColoredPiece::new(color, Piece::from_letter(piece.into())?))
}

fn color_letter(color: Color) -> char {
    ['W', 'B'][color.index()]
}

fn place(entries: &[(ColoredPiece, &str)], numbering: Numbering) -> Result<Board, SyntaxError> {
    let mut board = Board::default();
    for &(piece, number) in entries {
        let square = numbering.square(number)?;
        if board.occupied().contains(square) {
            unreadable!("Square {} ({square}) is listed twice.", numbering.number(square));
        }
        board.put(square, piece);
    }
    Ok(board)
}

/// A piece a line from a8 to h1, then the flags. `TURN` and `CASTLE` are written only if they were read.
impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { setup, numbering, .. } = self;
        let mut pieces: Vec<_> =
            setup.board.iter().map(|(square, piece)| (numbering.number(square), piece)).collect();
        pieces.sort_unstable_by_key(|&(number, _)| number);
        for (number, piece) in pieces {
            writeln!(f, "{}{} {number:02}", color_letter(piece.color), piece.piece.letter())?;
        }
        if self.has_turn {
            writeln!(f, "TURN {}", color_letter(setup.turn))?;
        }
        if self.has_castling {
            writeln!(f, "CASTLE {}", castling_field::of_setup(setup))?;
        }
        let pawn = |skipped: Square| numbering.number(skipped.offset(-setup.turn.forward()));
        let double_step = setup.en_passant.map_or(0, pawn);
        write!(f, "EP {double_step}\nCLOCK {}\nMOVE {}", setup.halfmove_clock, setup.fullmove_number)?;
        f.write_str(if *numbering == Numbering::FromOne { "\nBASE 1" } else { "" })
    }
}

impl Position {
    /// The piece-square listing: a piece a line from a8 to h1, then the flags.
    pub fn listing(&self, numbering: Numbering) -> String {
        Listing { setup: self.into(), numbering, has_turn: true, has_castling: true }.to_string()
    }
}
