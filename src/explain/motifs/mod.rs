//! Tactical motifs. Each has a file, which looks at one move of a line and says which pieces take part.

mod attraction;
mod back_rank_mate;
mod capturing_defender;
mod deflection;
mod discovered_attack;
mod double_check;
mod fork;
mod hanging_piece;
mod intermezzo;
mod moment;
mod pin;
mod promotion;
mod sacrifice;
mod skewer;
mod smothered_mate;
mod trapped_piece;

use self::moment::Moment;
use super::board::replay::{Placed, Ply, balance};

/// A tactical idea. Each says what its [`Motif::pieces`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MotifKind {
    /// A knight mates a king that its own pieces surround: the knight, and the king.
    SmotheredMate,
    /// Mate along the back rank, with the king shut in by its own pieces: the checker, and the king.
    BackRankMate,
    /// Two pieces check at once: both, and the king.
    DoubleCheck,
    /// One piece attacks several: it, and its targets.
    Fork,
    /// A piece steps out of an attack, and the one behind it falls: the attacker, the front piece and the back one.
    Skewer,
    /// A move uncovers another piece's attack: that piece, and its target.
    DiscoveredAttack,
    /// An attacked piece has no safe square: an attacker, and the piece.
    TrappedPiece,
    /// An undefended piece is taken: the taker and the piece, before the capture.
    HangingPiece,
    /// A pinned piece cannot flee or take: the pinner, the pinned piece and the one behind it.
    Pin,
    /// A defender is taken, and then what it defended: the taker, the defender and that piece, before the capture.
    CapturingDefender,
    /// A defender is drawn from its duty: the piece that moved, and the defender.
    Deflection,
    /// A piece is lured to where it is attacked: the bait, and the piece.
    Attraction,
    /// A check or threat comes before the expected recapture: the piece that moved, and the one taken later.
    Intermezzo,
    /// Material is given up for more: the piece offered, and its taker.
    Sacrifice,
    /// A pawn promotes: the new piece.
    Promotion,
}

type Finder = fn(&Moment) -> Option<Vec<Placed>>;

/// In the order of [`MotifKind`], which puts first what best explains a line.
const KINDS: [(MotifKind, &str, Finder); 15] = [
    (MotifKind::SmotheredMate, "smothered_mate", smothered_mate::find),
    (MotifKind::BackRankMate, "back_rank_mate", back_rank_mate::find),
    (MotifKind::DoubleCheck, "double_check", double_check::find),
    (MotifKind::Fork, "fork", fork::find),
    (MotifKind::Skewer, "skewer", skewer::find),
    (MotifKind::DiscoveredAttack, "discovered_attack", discovered_attack::find),
    (MotifKind::TrappedPiece, "trapped_piece", trapped_piece::find),
    (MotifKind::HangingPiece, "hanging_piece", hanging_piece::find),
    (MotifKind::Pin, "pin", pin::find),
    (MotifKind::CapturingDefender, "capturing_defender", capturing_defender::find),
    (MotifKind::Deflection, "deflection", deflection::find),
    (MotifKind::Attraction, "attraction", attraction::find),
    (MotifKind::Intermezzo, "intermezzo", intermezzo::find),
    (MotifKind::Sacrifice, "sacrifice", sacrifice::find),
    (MotifKind::Promotion, "promotion", promotion::find),
];

impl MotifKind {
    /// Every kind.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.into_iter().map(|(kind, ..)| kind)
    }

    /// The name of Lichess's puzzle theme in snake case, such as `back_rank_mate`.
    pub const fn name(self) -> &'static str {
        KINDS[self as usize].1
    }
}

/// A tactical idea at one move of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motif {
    /// Which idea.
    pub kind: MotifKind,
    /// The move that carries it out, from 1.
    pub ply: usize,
    /// The piece that acts and then its targets, as they stand after that move unless the kind says otherwise.
    pub pieces: Vec<Placed>,
}

/// The motifs of the side that moves first, each kind at its first use. A line that only loses has none.
pub(super) fn find(previous: Option<&Ply>, line: &[Ply]) -> Vec<Motif> {
    let mates = line.len() % 2 == 1 && line.last().is_some_and(|last| last.after.is_checkmate());
    let material = balance(line);
    if material < 0 && !mates {
        return Vec::new();
    }
    let first_use = |(kind, _, find): (MotifKind, &str, Finder)| {
        (0..line.len()).step_by(2).find_map(|index| {
            let pieces = find(&Moment { line, index, previous, material, mates })?;
            Some(Motif { kind, ply: index + 1, pieces })
        })
    };
    let mut motifs: Vec<_> = KINDS.into_iter().filter_map(first_use).collect();
    motifs.sort_by_key(|motif| motif.ply);
    motifs
}
