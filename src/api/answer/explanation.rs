//! Lines with what they show, and why a move is good or bad.

use serde::Serialize;
use utoipa::ToSchema;

use super::score::{ScoreAnswer, tenths};
use crate::chess::{Color, Piece, Square};
use crate::explain::{Cause, Draw, EffectKind, Explanation, FlawKind, Judgement, Line, Motif, MotifKind};

/// Moves, and what they bring about for the side that moves first. It ends where the point has been made.
#[derive(Serialize, ToSchema)]
pub struct ExplainedLine {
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

/// The oversight or the concession in a move.
#[derive(Serialize, ToSchema)]
#[schema(as = Flaw)]
pub struct FlawAnswer {
    /// What is wrong.
    pub name: FlawKind,
    /// Where the piece concerned stands.
    pub square: Square,
    /// What that piece is.
    pub piece: Piece,
}

/// A line that starts with a move, and why that move is good or bad.
#[derive(Serialize, ToSchema)]
#[schema(as = Explanation)]
pub struct ExplanationAnswer {
    /// The move, and the play that follows.
    #[serde(flatten)]
    pub line: ExplainedLine,
    /// The score after the move, or null if the game is then over.
    #[schema(required)]
    pub score: Option<ScoreAnswer>,
    /// White's winning chances after it, from 0 to 100.
    pub win_percent: f64,
    /// The same before it.
    pub win_percent_before: f64,
    /// Whether it is the engine's choice.
    pub is_best: bool,
    /// How bad it is, if it is a fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub judgement: Option<Judgement>,
    /// For a fault: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cause: Option<Cause>,
    /// For a fault: what was overlooked or conceded, if that can be shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub flaw: Option<FlawAnswer>,
    /// For a fault that does not end the game: the other side's line, from the position after the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub refutation: Option<ExplainedLine>,
    /// For a fault: the line that should have been played.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub better: Option<ExplainedLine>,
}

impl From<&Line> for ExplainedLine {
    fn from(line: &Line) -> Self {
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
            motifs: line.motifs.iter().map(MotifAnswer::from).collect(),
            effects: effects
                .map(|one| EffectAnswer { name: one.kind, square: one.piece.square, piece: one.piece.piece })
                .collect(),
            text: line.to_string(),
        }
    }
}

impl From<&Motif> for MotifAnswer {
    fn from(motif: &Motif) -> Self {
        let (squares, pieces) = motif.pieces.iter().map(|one| (one.square, one.piece)).unzip();
        Self { name: motif.kind, ply: motif.ply, squares, pieces }
    }
}

impl From<&Explanation> for ExplanationAnswer {
    fn from(explanation: &Explanation) -> Self {
        let fault = explanation.fault.as_ref();
        let flaw = fault.and_then(|fault| fault.flaw);
        Self {
            line: ExplainedLine { text: explanation.to_string(), ..(&explanation.line).into() },
            score: explanation.score.map(ScoreAnswer::from),
            win_percent: tenths(explanation.win_percent),
            win_percent_before: tenths(explanation.win_percent_before),
            is_best: explanation.is_best,
            judgement: fault.map(|fault| fault.judgement),
            cause: fault.map(|fault| fault.cause),
            flaw: flaw.map(|flaw| FlawAnswer {
                name: flaw.kind,
                square: flaw.piece.square,
                piece: flaw.piece.piece,
            }),
            refutation: fault.and_then(|fault| fault.refutation.as_ref()).map(ExplainedLine::from),
            better: fault.map(|fault| (&fault.better).into()),
        }
    }
}
