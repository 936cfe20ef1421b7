//! Finding the legal move that a written one stands for.

use super::written_move::{Form, Step};
use super::{Language, SyntaxError, Warning, WrittenMove};
use crate::chess::cpu::Portable;
use crate::chess::movegen::{self, Each, Wanted};
use crate::chess::{
    CastlingSide, Color, File, IllegalMove, Move, MoveList, Piece, Position, Rank, Rules, Square, illegal,
};

/// Why a move's text gave no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text cannot be read.
    #[error(transparent)]
    Unreadable(#[from] SyntaxError),
    /// The rules forbid the move.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The text fits each of these moves, which start from different squares.
    #[error("More than one piece can make that move: name its starting square.")]
    Ambiguous(Vec<Move>),
    /// The text fits each of these promotions.
    #[error("The pawn promotes: name the piece that it becomes.")]
    PromotionRequired(Vec<Move>),
}

impl Position {
    /// The legal move that `text` stands for, in any form that [`WrittenMove`] reads.
    ///
    /// ```
    /// use autochess::chess::Position;
    ///
    /// let start = Position::initial();
    /// assert_eq!(start.parse_move("Nf3"), start.parse_move("g1-f3"));
    /// let refusal = start.parse_move("Bc4").unwrap_err();
    /// assert_eq!(refusal.to_string(), "Bf1-c4 is illegal: the pawn on e2 is in the way.");
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        text.parse::<WrittenMove>()?.resolve(self)
    }
}

impl WrittenMove {
    /// The one legal move of `position` that fits.
    pub fn resolve(&self, position: &Position) -> Result<Move, MoveError> {
        if self.is_blacks_out_of_turn(position) {
            let message =
                format!("'{self}' is marked as Black's move, but it is White's turn. For a pass, write --.");
            return Err(SyntaxError(message).into());
        }
        match self.form {
            Form::Null => position.null_move().ok_or_else(|| illegal::null_move().into()),
            Form::Castling(side) => castle(position, side, position.castling_rook(position.turn(), side)),
            Form::Step(step) => resolve_step(position, &step),
            Form::Either(likelier, other) => match resolve_step(position, &likelier) {
                Err(MoveError::Illegal(first)) => match resolve_step(position, &other) {
                    Err(MoveError::Illegal(second)) => Err(first.or_nearer(second).into()),
                    second => second,
                },
                first => first,
            },
            Form::Doubtful(step) => self.resolve_doubtful(position, &step),
            Form::Dragged(step) => {
                let promotes = step.from().is_some_and(|from| promotes(position, Move::plain(from, step.to)));
                resolve_step(position, &Step { promotion: step.promotion.filter(|_| promotes), ..step })
            }
        }
    }

    /// Whether it is White's turn, and this is marked as Black's move and would be legal as one.
    pub(super) fn is_blacks_out_of_turn(&self, position: &Position) -> bool {
        self.marks.by_black
            && position.turn() == Color::White
            && position.null_move().is_some_and(|pass| self.resolve(&position.after(pass)).is_ok())
    }

    /// A warning if this is written as a capture, a check or a mate, and `mv`, which it resolved to
    /// in `position`, is none. That is often the sign of a mistyped move.
    pub fn false_mark(&self, position: &Position, mv: Move) -> Option<Warning> {
        let (color, number) = (position.turn(), position.fullmove_number());
        if self.marks.capture && position.captured_by(mv).is_none() {
            Some(Warning::NoCapture(color, number))
        } else if self.marks.mate && !position.play(mv)?.is_checkmate() {
            Some(Warning::NoMate(color, number))
        } else {
            (self.marks.check && position.play(mv)?.checkers().is_empty())
                .then_some(Warning::NoCheck(color, number))
        }
    }

    /// The English reading, unless the capital letter, as another language's piece, gives another move.
    fn resolve_doubtful(&self, position: &Position, step: &Step) -> Result<Move, MoveError> {
        let english = resolve_step(position, step);
        let rival = Language::foreign().find_map(|language| {
            let piece = language.piece(step.file?.to_char())?;
            match resolve_step(position, &Step { piece: Some(piece), file: None, ..*step }) {
                Err(MoveError::Illegal(_)) => None,
                foreign => (foreign != english).then_some((language, piece)),
            }
        });
        let Some((language, piece)) = rival else { return english };
        Err(MoveError::Unreadable(SyntaxError(format!(
            "'{self}' could be a {}'s move in {}. Name its language, or write the file as a small letter.",
            piece.name(),
            language.name()
        ))))
    }
}

fn promotes(position: &Position, mv: Move) -> bool {
    position.board().pieces(Piece::Pawn).contains(mv.from())
        && mv.to().rank() == Rank::Eighth.relative_to(position.turn())
}

fn castle(position: &Position, side: CastlingSide, rook: Option<Square>) -> Result<Move, MoveError> {
    let mv = rook.map(|rook| Move::castling(position.king(position.turn()), rook));
    mv.filter(|&mv| position.is_legal(mv)).ok_or_else(|| illegal::castling(position, side, rook).into())
}

fn resolve_step(position: &Position, step: &Step) -> Result<Move, MoveError> {
    if let Some((side, rook)) = as_castling(position, step) {
        return castle(position, side, rook);
    }
    let board = position.board();
    let movers = step.origins() & step.piece.map_or(board.occupied(), |piece| board.pieces(piece));
    let mut fits = MoveList::new();
    let mut keep =
        Each(|mv: Move| fits.extend((mv.to() == step.to && mv.castling_side().is_none()).then_some(mv)));
    movegen::generate(
        Portable,
        position,
        &position.constraints(),
        Wanted { from: movers, ..Wanted::ALL },
        &mut keep,
    );
    let Some(&first) = fits.first() else {
        return Err(illegal::step(position, step.piece, step.origins(), step.to).into());
    };
    if let Some(piece) = step.promotion {
        fits.retain(|mv| promotes(position, *mv) && mv.promotion().unwrap_or(Piece::Pawn) == piece);
    }
    match fits[..] {
        [] => Err(illegal::promotion(position, first, promotes(position, first)).into()),
        [only] => Ok(only),
        _ if fits.iter().all(|mv| mv.from() == first.from()) => {
            Err(MoveError::PromotionRequired(fits.to_vec()))
        }
        _ => Err(MoveError::Ambiguous(fits.to_vec())),
    }
}

/// The wing and the rook with the right, if `step` takes the king onto its rook or leaps to where it castles.
fn as_castling(position: &Position, step: &Step) -> Option<(CastlingSide, Option<Square>)> {
    let (us, king) = (position.turn(), position.king(position.turn()));
    let home = Rank::First.relative_to(us);
    let by_the_king = step.from() == Some(king) && step.piece.is_none_or(|piece| piece == Piece::King);
    let could_be_unmoved =
        king.rank() == home && (king.file() == File::E || position.rules() == Rules::Chess960);
    if !by_the_king || !could_be_unmoved || step.to.rank() != home || step.promotion.is_some() {
        return None;
    }
    // In Chess960 a king may castle without leaving its square.
    let on_the_spot = CastlingSide::ALL.into_iter().find(|side| step.to == king && side.king_to(us) == king);
    let side = on_the_spot.unwrap_or(CastlingSide::of(king, step.to));
    let rook = position.castling_rook(us, side);
    if rook == Some(step.to) || (step.to == side.king_to(us) && king.index().abs_diff(step.to.index()) != 1) {
        return Some((side, rook));
    }
    let could_have_castled = step.to == side.corner(us) || position.rules() == Rules::Chess960;
    (could_have_castled && position.board().pieces_of(us, Piece::Rook).contains(step.to))
        .then_some((side, None))
}
