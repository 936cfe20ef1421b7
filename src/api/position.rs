//! A position in every form.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::answer::{About, Answer, Captured, FactorAnswer, Format, Lost, OpeningAnswer};
use super::limits::Limits;
use super::params::{GameParams, Plies, flag};
use super::problem::Problem;
use crate::chess::{Bitboard, Board, Color, Piece, Square};
use crate::explain::{Attackers, Pattern, PatternKind, attacks, features, patterns};
use crate::openings::Openings;

/// A position to convert.
#[derive(Default, Deserialize, ToSchema)]
pub struct PositionRequest {
    /// The game.
    #[serde(flatten)]
    pub game: GameParams,
    /// The number of plies of the game to stop after; 0 is its start. By default it is all of them.
    pub ply: Option<Plies>,
    /// Adds `attacks`: who attacks each square.
    #[serde(default, deserialize_with = "flag")]
    pub attacks: bool,
    /// Adds `patterns`: the forks, pins, skewers, batteries and discovered checks on the board.
    #[serde(default, deserialize_with = "flag")]
    pub patterns: bool,
    /// Adds `features`: each side's weak and passed pawns, open files, good and bad pieces, and so on.
    #[serde(default, deserialize_with = "flag")]
    pub features: bool,
    /// The form of the answer; by default the one that `Accept` prefers, or else `json`.
    pub format: Option<Format>,
}

/// A position in every form.
#[derive(Serialize, ToSchema)]
pub struct PositionAnswer {
    /// The position.
    #[serde(flatten)]
    pub about: About,
    /// The FEN letter on each occupied square.
    #[schema(examples(json!({"e1": "K", "e4": "P", "e8": "k"})))]
    pub pieces: BTreeMap<String, char>,
    #[serde(skip)]
    board: Board,
    /// Sixteen sets of squares: `white_` and `black_` `pawns`, `knights`, `bishops`, `rooks`, `queens`
    /// and `king`, then `white`, `black`, `occupied` and `empty`. Bit 0 is a8 and bit 63 is h1. They are
    /// decimal strings because JavaScript's numbers cannot hold 64 bits.
    pub bitboards: BTreeMap<String, String>,
    /// The pieces that each side has lost.
    pub lost: Lost,
    /// The pieces that were really captured, which after a promotion `lost` cannot tell.
    pub captured: Captured,
    /// The opening, or null.
    #[schema(required)]
    pub opening: Option<OpeningAnswer>,
    /// With `attacks`: for each square that any piece attacks or defends, who does.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub attacks: Option<BTreeMap<String, AttackersAnswer>>,
    /// With `patterns`: the shapes that tactics are made of, whether or not they win anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub patterns: Option<Vec<PatternAnswer>>,
    /// With `features`: those on the board, the weightiest first. No search has shown that they matter here.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub features: Option<Vec<FactorAnswer>>,
}

/// A shape on the board.
#[derive(Serialize, ToSchema)]
#[schema(as = Pattern)]
pub struct PatternAnswer {
    /// Which shape.
    pub name: PatternKind,
    /// The side that has it.
    pub color: Color,
    /// The piece that acts and then its targets, the nearer of a line first. For a battery, its pieces. For a check,
    /// those that give it, as they stand after the move.
    pub squares: Vec<Square>,
    /// For a check: the move that gives it, in UCI.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub uci: Option<String>,
    /// All that in English.
    pub text: String,
}

impl From<&Pattern> for PatternAnswer {
    fn from(pattern: &Pattern) -> Self {
        Self {
            name: pattern.kind,
            color: pattern.color,
            squares: pattern.pieces.iter().map(|one| one.square).collect(),
            uci: pattern.mv.map(|mv| pattern.position.uci(mv)),
            text: pattern.to_string(),
        }
    }
}

/// The pieces that attack one square, by where they stand.
#[derive(Serialize, ToSchema)]
#[schema(as = Attackers)]
pub struct AttackersAnswer {
    /// White's pieces that attack or defend it, pinned or not.
    pub white: Vec<Square>,
    /// Black's, likewise.
    pub black: Vec<Square>,
    /// Those that could take the piece there, were it their move, and lose nothing in the exchange.
    pub safe_captures: Vec<Square>,
}

impl PositionRequest {
    /// The answer, which needs no search.
    pub fn answer(&self, limits: &Limits, openings: &Openings) -> Result<PositionAnswer, Problem> {
        let input = self.game.read(limits)?.at_ply(self.ply)?;
        let board = input.position().board();
        Ok(PositionAnswer {
            about: About::new(input.position(), Some(input.numbering.unwrap_or_default()), &input.warnings),
            pieces: board.iter().map(|(square, piece)| (square.to_string(), piece.letter())).collect(),
            board: *board,
            bitboards: bitboards(board),
            lost: Lost::on(board),
            captured: Captured::during(&input.game),
            opening: OpeningAnswer::of(&input.game, openings),
            attacks: self.attacks.then(|| attacks(input.position()).into_iter().map(attackers).collect()),
            features: self.features.then(|| features(input.position()).iter().map(Into::into).collect()),
            patterns: self.patterns.then(|| patterns(input.position()).iter().map(Into::into).collect()),
        })
    }
}

fn attackers(Attackers { square, white, black, safe_captures }: Attackers) -> (String, AttackersAnswer) {
    let [white, black, safe_captures] =
        [white, black, safe_captures].map(|squares| squares.into_iter().collect());
    (square.to_string(), AttackersAnswer { white, black, safe_captures })
}

fn bitboards(board: &Board) -> BTreeMap<String, String> {
    let mut sets = vec![("occupied".into(), board.occupied()), ("empty".into(), !board.occupied())];
    for color in Color::ALL {
        sets.push((color.name().into(), board.side(color)));
        for piece in Piece::ALL {
            let plural = if piece == Piece::King { "" } else { "s" };
            sets.push((format!("{}_{}{plural}", color.name(), piece.name()), board.pieces_of(color, piece)));
        }
    }
    // Swapping the ranks moves bit 0 from a1 to a8.
    sets.into_iter().map(|(name, Bitboard(bits))| (name, bits.swap_bytes().to_string())).collect()
}

impl Answer for PositionAnswer {
    fn warnings(&self) -> &[String] {
        &self.about.warnings
    }

    fn text(&self) -> String {
        self.board.diagram()
    }

    fn is_cacheable(&self) -> bool {
        true
    }
}
