//! The features of a board that a chess book would name, and what each is worth.
//!
//! Each [`FactorKind`] has a file, which says how much of its [`Feature`]s one side has. Their weights are
//! fitted to the engine's scores by `lab reasons fit`.

mod bad_bishop;
mod bishop_pair;
mod centre;
mod development;
mod feature;
mod initiative;
mod king_activity;
mod king_safety;
mod material;
mod open_file;
mod opposition;
mod outpost;
mod passed_pawn;
mod piece_activity;
mod pin;
mod seventh_rank;
mod space;
mod weak_pawn;
mod weights;

use std::cmp::Reverse;

pub use self::feature::{FactorKind, Feature};
use super::board::pieces::officers;
use super::board::replay::{Placed, placed};
use crate::chess::{Bitboard, Color, Piece, Position};

/// A feature of the board, the side that it favours, and about what it is worth. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Factor {
    /// The heading that it comes under.
    pub kind: FactorKind,
    /// What is on the board.
    pub feature: Feature,
    /// The side that it favours. A weakness belongs to the other side.
    pub color: Color,
    /// The pieces that make it so.
    pub pieces: Vec<Placed>,
    /// About what it is worth to that side, in centipawns.
    pub centipawns: i32,
    /// For material: what that side has and the other lacks.
    pub extra: Vec<Piece>,
    /// For material: what the other side has in return.
    pub against: Vec<Piece>,
}

impl Factor {
    /// What is left of a score when nothing that stays on the board accounts for it: the moves of `color` come with threats.
    pub(super) fn initiative(color: Color, centipawns: f32) -> Self {
        let (kind, feature, centipawns) =
            (FactorKind::Initiative, Feature::Threats, centipawns.round() as i32);
        Self { kind, feature, color, pieces: Vec::new(), centipawns, extra: Vec::new(), against: Vec::new() }
    }

    /// The side that has the feature.
    pub fn owner(&self) -> Color {
        if self.feature.is_weakness() { !self.color } else { self.color }
    }
}

/// How much of a feature one side has, as a factor's file reports it.
type Found = (Feature, f32, Bitboard);
type Finder = fn(&Position, Color) -> Vec<Found>;

const FINDERS: [Finder; 17] = [
    material::find,
    passed_pawn::find,
    weak_pawn::find,
    king_safety::find,
    outpost::find,
    open_file::find,
    seventh_rank::find,
    bishop_pair::find,
    bad_bishop::find,
    piece_activity::find,
    pin::find,
    space::find,
    centre::find,
    development::find,
    king_activity::find,
    opposition::find,
    initiative::find,
];

/// One side's amount of one feature.
#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub(super) feature: Feature,
    pub(super) owner: Color,
    pub(super) squares: Bitboard,
    amount: f32,
    /// In centipawns, to the side that it favours.
    pub(super) worth: f32,
}

impl Term {
    pub(super) fn favours(&self) -> Color {
        if self.feature.is_weakness() { !self.owner } else { self.owner }
    }

    pub(super) fn worth_to(&self, color: Color) -> f32 {
        if self.favours() == color { self.worth } else { -self.worth }
    }
}

/// Every feature of a position, weighed.
#[derive(Clone, Debug)]
pub(super) struct Features {
    pub(super) position: Position,
    pub(super) terms: Vec<Term>,
}

impl Features {
    pub(super) fn of(position: &Position) -> Self {
        let middlegame = middlegame_part(position);
        let mut terms = Vec::new();
        for owner in Color::ALL {
            let found = FINDERS.into_iter().flat_map(|find| find(position, owner));
            terms.extend(found.filter(|&(_, amount, _)| amount > 0.0).map(|(feature, amount, squares)| {
                let [early, late] = weights::of(feature).map(f32::from);
                Term {
                    feature,
                    owner,
                    squares,
                    amount,
                    worth: amount * (early * middlegame + late * (1.0 - middlegame)),
                }
            }));
        }
        Self { position: *position, terms }
    }

    /// What they all come to for `color`, in centipawns.
    pub(super) fn total(&self, color: Color) -> f32 {
        self.terms.iter().map(|term| term.worth_to(color)).sum()
    }

    /// What those of one kind come to.
    pub(super) fn worth(&self, kind: FactorKind, color: Color) -> f32 {
        self.terms.iter().filter(|term| term.feature.kind() == kind).map(|term| term.worth_to(color)).sum()
    }

    /// The weightiest term of `feature` that `owner` has.
    fn term(&self, feature: Feature, owner: Color) -> Option<&Term> {
        let terms = self.terms.iter().filter(|term| (term.feature, term.owner) == (feature, owner));
        terms.max_by(|a, b| a.worth.total_cmp(&b.worth))
    }

    /// `term` as a factor that is worth `centipawns`.
    pub(super) fn factor(&self, term: &Term, centipawns: f32) -> Factor {
        let (board, kind, color) = (self.position.board(), term.feature.kind(), term.favours());
        let [extra, against] = [color, !color].map(|color| {
            if kind == FactorKind::Material { material::surplus(board, color) } else { Vec::new() }
        });
        let pieces = placed(board, term.squares);
        Factor {
            kind,
            feature: term.feature,
            color,
            pieces,
            centipawns: centipawns.round() as i32,
            extra,
            against,
        }
    }

    /// A factor for each kind in which the sides differ, the weightiest first. It shows the feature in which they differ most.
    pub(super) fn factors(&self) -> Vec<Factor> {
        let of_kind = |&kind: &FactorKind| {
            let worth = self.worth(kind, Color::White);
            let color = if worth > 0.0 { Color::White } else { Color::Black };
            let edge = |term: &Term| {
                term.worth - self.term(term.feature, !term.owner).map_or(0.0, |other| other.worth)
            };
            let terms =
                self.terms.iter().filter(|term| term.feature.kind() == kind && term.favours() == color);
            let factor = self.factor(terms.max_by(|a, b| edge(a).total_cmp(&edge(b)))?, worth.abs());
            (factor.centipawns > 0).then_some(factor)
        };
        let mut factors: Vec<_> = FactorKind::ALL.iter().filter_map(of_kind).collect();
        factors.sort_by_key(|factor| Reverse(factor.centipawns));
        factors
    }
}

/// Each side's positional features, the weightiest first. No search has shown that they matter here, and each has its
/// average worth.
pub fn features(position: &Position) -> Vec<Factor> {
    use FactorKind::{Centre, Development, Initiative, KingActivity, Material, PieceActivity, Space};
    const LEAST_WORTH: i32 = 4;
    // Both sides have some of each of these, so only the difference is told.
    let is_relative = |kind| matches!(kind, PieceActivity | Space | Centre | Development | KingActivity);
    let all = Features::of(position);
    let of_one_side =
        all.terms.iter().map(|term| all.factor(term, term.worth)).filter(|one| !is_relative(one.kind));
    let mut factors: Vec<_> =
        of_one_side.chain(all.factors().into_iter().filter(|one| is_relative(one.kind))).collect();
    factors.retain(|one| one.centipawns >= LEAST_WORTH && !matches!(one.kind, Material | Initiative));
    factors.sort_by_key(|factor| Reverse(factor.centipawns));
    factors
}

/// From 1 with all the pieces on the board, to 0 with none.
fn middlegame_part(position: &Position) -> f32 {
    let board = position.board();
    let pieces = Color::ALL.into_iter().flat_map(|color| officers(board, color));
    let units: u32 = pieces.map(|square| [0, 1, 1, 2, 4, 0][board.piece_on(square).index()]).sum();
    units.min(24) as f32 / 24.0
}

/// For the lab's fit: what each of [`Feature::ALL`] has its middlegame and endgame weights multiplied by, from White's side.
#[doc(hidden)]
pub fn feature_amounts(position: &Position) -> Vec<[f32; 2]> {
    let (middlegame, mut amounts) = (middlegame_part(position), vec![[0.0; 2]; Feature::ALL.len()]);
    for term in Features::of(position).terms {
        let amount = if term.favours() == Color::White { term.amount } else { -term.amount };
        let [early, late] = &mut amounts[term.feature as usize];
        (*early, *late) = (*early + amount * middlegame, *late + amount * (1.0 - middlegame));
    }
    amounts
}

/// `feature`, once for each of `squares`.
fn each(feature: Feature, squares: Bitboard) -> Found {
    (feature, squares.count() as f32, squares)
}
