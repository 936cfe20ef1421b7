//! Lines, with what they show.

use std::ops::Not;

use serde::Serialize;
use utoipa::ToSchema;

use super::factor::FactorAnswer;
use crate::chess::{Color, Piece, Square};
use crate::explain::{Audience, Draw, EffectKind, Line, Motif, MotifKind};

/// Moves, and what they bring about for the side that moves first. It ends where the point has been made.
#[derive(Serialize, ToSchema)]
pub struct ExplainedLine {
    /// The moves, and what they show.
    #[serde(flatten)]
    pub shown: PlainLine,
    /// What the first move would win if the other side passed, where that is the point of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub threat: Option<Box<PlainLine>>,
    /// Why the other side does not take a piece that is offered, move one that is attacked, or keep one that it gives up:
    /// a line that starts with that move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub obvious_reply: Option<Box<PlainLine>>,
}

/// Moves and what they show, with no side lines.
#[derive(Serialize, ToSchema)]
pub struct PlainLine {
    /// The position that it starts from.
    pub fen: String,
    /// The moves in UCI.
    #[schema(examples("h5f7"))]
    pub uci: Vec<String>,
    /// The moves in standard algebraic notation.
    #[schema(examples("Qxf7#"))]
    pub san: Vec<String>,
    /// What has been gained at its end, in pawns (1, 3, 3, 5, 9).
    pub material: i32,
    /// The pieces taken, less those traded evenly.
    pub won: Vec<Piece>,
    /// The pieces given up, likewise.
    pub lost: Vec<Piece>,
    /// Either side's new pieces that are still on the board at its end.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub promoted: Vec<Promoted>,
    /// If it ends with that side giving mate: in how many moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub mate: Option<u32>,
    /// If it ends with the other side giving mate: in how many moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub mated: Option<u32>,
    /// The draw that it ends in.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub draw: Option<Draw>,
    /// If it ends behind in material, or would after its `obvious_reply`: what pays for that, as far as the score bears it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub compensation: Option<Vec<FactorAnswer>>,
    /// True if it ends behind with no compensation, and yet is the best that there is.
    #[serde(skip_serializing_if = "Not::not")]
    pub least_loss: bool,
    /// That side's tactics, in the order of play.
    pub motifs: Vec<MotifAnswer>,
    /// What the first move does, the most telling first.
    pub effects: Vec<EffectAnswer>,
    /// All that in English.
    pub text: String,
}

/// A piece that a pawn became.
#[derive(Serialize, ToSchema)]
pub struct Promoted {
    /// What it is.
    pub piece: Piece,
    /// Whose it is.
    pub color: Color,
}

/// A tactical idea at one move of a line.
#[derive(Serialize, ToSchema)]
#[schema(as = Motif)]
pub struct MotifAnswer {
    /// Which idea.
    pub name: MotifKind,
    /// The move of the line that carries it out, from 1.
    pub ply: usize,
    /// For drawing: the piece that acts, and then its targets. They stand there after that move or, for
    /// `hanging_piece` and `capturing_defender`, before it.
    pub squares: Vec<Square>,
    /// The piece on each of those squares.
    pub pieces: Vec<Piece>,
}

/// Something useful that a move does.
#[derive(Serialize, ToSchema)]
#[schema(as = Effect)]
pub struct EffectAnswer {
    /// What it does.
    pub name: EffectKind,
    /// Where the piece concerned stands.
    pub square: Square,
    /// What that piece is.
    pub piece: Piece,
}

impl ExplainedLine {
    /// `line`, with its sentences pitched to `audience`.
    pub fn new(line: &Line, audience: Audience) -> Self {
        let side_line =
            |line: &Option<Box<Line>>| line.as_ref().map(|line| Box::new(PlainLine::new(line, audience)));
        Self {
            shown: PlainLine::new(line, audience),
            threat: side_line(&line.threat),
            obvious_reply: side_line(&line.obvious_reply),
        }
    }
}

impl PlainLine {
    fn new(line: &Line, audience: Audience) -> Self {
        let effects = line.effects.iter();
        Self {
            fen: line.start.fen(),
            uci: line.uci(),
            san: line.san(),
            material: line.material,
            won: line.won.clone(),
            lost: line.lost.clone(),
            promoted: line
                .promoted
                .iter()
                .map(|new| Promoted { piece: new.piece, color: new.color })
                .collect(),
            mate: line.mate,
            mated: line.mated,
            draw: line.draw,
            compensation: (line.material < 0 || !line.compensation.is_empty())
                .then(|| line.compensation.iter().map(FactorAnswer::from).collect()),
            least_loss: line.is_least_loss,
            motifs: line.motifs.iter().map(MotifAnswer::from).collect(),
            effects: effects
                .map(|one| EffectAnswer { name: one.kind, square: one.piece.square, piece: one.piece.piece })
                .collect(),
            text: line.text(audience),
        }
    }
}

impl From<&Motif> for MotifAnswer {
    fn from(motif: &Motif) -> Self {
        let (squares, pieces) = motif.pieces.iter().map(|one| (one.square, one.piece)).unzip();
        Self { name: motif.kind, ply: motif.ply, squares, pieces }
    }
}
