//! A move as somebody wrote it, before any board gives it a meaning.

use std::fmt;

use crate::chess::{Bitboard, CastlingSide, File, Piece, Rank, Square};

/// What a move's text says: UCI, SAN, long algebraic, figurines or a listing's numbers, in any
/// letter case and with any annotation. It displays in English letters.
///
/// ```
/// use autochess::chess::Position;
/// use autochess::chess::notation::WrittenMove;
///
/// let written: WrittenMove = "♘f3!?".parse()?;
/// assert_eq!(written.to_string(), "Nf3");
/// let start = Position::initial();
/// assert_eq!(start.uci(written.resolve(&start)?), "g1f3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenMove {
    pub(super) form: Form,
    pub(super) marks: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Null,
    Castling(CastlingSide),
    Step(Step),
    /// Two readings, the likelier first.
    Either(Step, Step),
    /// A step whose file is a capital, as in `Dxe5`, and so may be another language's piece.
    Doubtful(Step),
    /// A step whose promotion piece counts only if it promotes.
    Dragged(Step),
}

/// What the text says about the move, beyond what is needed to find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Marks {
    pub(super) capture: bool,
    pub(super) check: bool,
    pub(super) mate: bool,
    /// Whether it stood after dots, as in `5... O-O`.
    pub(super) by_black: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    /// `None` is whatever stands on the starting square.
    pub(super) piece: Option<Piece>,
    pub(super) file: Option<File>,
    pub(super) rank: Option<Rank>,
    pub(super) captures: bool,
    pub(super) to: Square,
    pub(super) promotion: Option<Piece>,
}

impl Step {
    pub(super) fn between(from: Square, to: Square, promotion: Option<Piece>) -> Self {
        Self { piece: None, file: Some(from.file()), rank: Some(from.rank()), captures: false, to, promotion }
    }

    /// The starting square, if all of it was written.
    pub(super) fn from(&self) -> Option<Square> {
        Some(Square::new(self.file?, self.rank?))
    }

    /// The squares that the move may start from.
    pub(super) fn origins(&self) -> Bitboard {
        let files = match self.file {
            Some(file) => file.bitboard(),
            None if self.piece != Some(Piece::Pawn) => Bitboard::FULL,
            // A bare square is an advance, never a capture.
            None if self.captures => !self.to.file().bitboard(),
            None => self.to.file().bitboard(),
        };
        files & self.rank.map_or(Bitboard::FULL, Rank::bitboard)
    }
}

impl WrittenMove {
    /// A [null move](crate::chess::Position::null_move).
    pub const NULL: Self = Self::unmarked(Form::Null);

    /// The move of whatever stands on `from` to `to`. A promotion piece is ignored unless the move
    /// promotes, since board widgets send one with every move.
    pub fn between(from: Square, to: Square, promotion: Option<Piece>) -> Self {
        Self::unmarked(Form::Dragged(Step::between(from, to, promotion)))
    }

    /// Whether this is a null move.
    pub fn is_null(&self) -> bool {
        self.form == Form::Null
    }

    const fn unmarked(form: Form) -> Self {
        Self { form, marks: Marks { capture: false, check: false, mate: false, by_black: false } }
    }
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = match self.form {
            Form::Null => "--".into(),
            Form::Castling(side) => side.san().into(),
            Form::Step(step) | Form::Either(step, _) | Form::Doubtful(step) | Form::Dragged(step) => {
                spell(&step)
            }
        };
        if let Form::Doubtful(_) = self.form {
            text[..1].make_ascii_uppercase();
        }
        text.extend(if self.marks.mate { Some('#') } else { self.marks.check.then_some('+') });
        f.pad(&text)
    }
}

fn spell(step: &Step) -> String {
    let letter = step.piece.filter(|&piece| piece != Piece::Pawn || step.rank.is_some()).map(Piece::letter);
    let mut text: String = letter.into_iter().chain(step.file.map(File::to_char)).collect();
    text.extend(step.rank.map(Rank::to_char).into_iter().chain(step.captures.then_some('x')));
    text += &step.to.to_string();
    text.extend(step.promotion.into_iter().flat_map(|piece| ['=', piece.letter()]));
    text
}
