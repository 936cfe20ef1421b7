//! The factors by which one line ends better than another.
//!
//! One position of a line says little, as the next move may undo it. So each factor is averaged over the line's
//! quiet positions, and only what lasts is told.

use super::board::pieces::has_queen;
use super::board::replay::{Ply, moves_of, origin};
use super::factors::{Factor, FactorKind, Feature, Features, Term};
use super::named::named_enum;
use crate::chess::{Color, Move, Position, Square};

/// How many plies of each line are compared.
const COMPARED_PLIES: usize = 10;
/// The last ply at which a difference may first show: a passing one, a lasting one, and one that is weighty too.
/// What comes later depends on too many choices to be the reason for the first move.
const DEADLINES: [usize; 3] = [2, 4, 7];
const WEIGHTY: f32 = 35.0;
/// The centipawns by which the lines must differ: in a factor, and in the one feature that is named for it.
const LEAST_GAP: f32 = 14.0;
const LEAST_FEATURE_GAP: f32 = 8.0;
const MOST_DIFFERENCES: usize = 3;

named_enum! {
    /// How a feature comes to differ between two lines.
    Change {
        /// The better line brings it about, in the mover's favour.
        Gained = "gained",
        /// It counts against the mover now, and the better line lessens it or does away with it.
        Removed = "removed",
        /// The worse line brings it about, in the other side's favour.
        Conceded = "conceded",
        /// It counts for the mover now, and the worse line lessens it or gives it up.
        GivenUp = "given_up",
    }
}

/// A factor by which the better of two lines ends better. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// As it stands after `moves` if it is gained or conceded, and otherwise at `start`. Its worth is that of the difference.
    pub factor: Factor,
    /// Which line changes it, and how.
    pub change: Change,
    /// Whether what is removed or given up is wholly gone.
    pub is_gone: bool,
    /// Where both lines start.
    pub start: Position,
    /// That line, as far as the change.
    pub moves: Vec<Move>,
}

impl Difference {
    /// Whether the change brings a feature about, and does not only lessen one.
    pub(super) fn is_new(&self) -> bool {
        matches!(self.change, Change::Gained | Change::Conceded)
    }

    /// Whether it is the better line that makes the change.
    pub fn is_in_better_line(&self) -> bool {
        matches!(self.change, Change::Gained | Change::Removed)
    }
}

/// What is followed along a line: a side's feature and, for activity, the piece by its first square.
#[derive(Clone, Copy, PartialEq)]
struct Key {
    feature: Feature,
    owner: Color,
    piece: Option<Square>,
}

/// A position of a line, with the plies that lead to it.
struct Snapshot<'a> {
    plies: &'a [Ply],
    features: Features,
}

impl Snapshot<'_> {
    fn key(&self, term: &Term) -> Key {
        let is_of_piece = term.feature.kind() == FactorKind::PieceActivity;
        let piece = term.squares.first().filter(|_| is_of_piece).map(|square| origin(self.plies, square));
        Key { feature: term.feature, owner: term.owner, piece }
    }

    fn term(&self, key: Key) -> Option<&Term> {
        self.features.terms.iter().find(|term| term.feature == key.feature && self.key(term) == key)
    }

    fn worth(&self, key: Key) -> f32 {
        self.term(key).map_or(0.0, |term| term.worth)
    }
}

/// Two lines from one position, side by side.
pub(super) struct Contrast<'a> {
    start: Snapshot<'a>,
    better: Vec<Snapshot<'a>>,
    worse: Vec<Snapshot<'a>>,
}

impl<'a> Contrast<'a> {
    pub(super) fn new(start: &Position, better: &'a [Ply], worse: &'a [Ply]) -> Self {
        let snapshots = |line: &'a [Ply]| {
            let is_calm = |&count: &usize| line.get(count).is_none_or(|next| next.gain() == 0);
            let counts = (1..=line.len())
                .filter(is_calm)
                .enumerate()
                .take_while(|&(index, count)| index < 2 || count <= COMPARED_PLIES);
            counts
                .map(|(_, count)| Snapshot {
                    plies: &line[..count],
                    features: Features::of(&line[count - 1].after),
                })
                .collect()
        };
        Self {
            start: Snapshot { plies: &[], features: Features::of(start) },
            better: snapshots(better),
            worse: snapshots(worse),
        }
    }

    fn mover(&self) -> Color {
        self.start.features.position.turn()
    }

    /// By how many centipawns the better line is ahead in `kind`.
    pub(super) fn gap(&self, kind: FactorKind) -> f32 {
        let worth = |snapshot: &Snapshot| snapshot.features.worth(kind, self.mover());
        mean(&self.better, worth) - mean(&self.worse, worth)
    }

    /// The same, counting only the features that favour `color`.
    pub(super) fn gap_for(&self, kind: FactorKind, color: Color) -> f32 {
        let counts = |term: &&Term| term.feature.kind() == kind && term.favours() == color;
        let worth =
            |snapshot: &Snapshot| snapshot.features.terms.iter().filter(counts).map(|term| term.worth).sum();
        (mean(&self.better, worth) - mean(&self.worse, worth))
            * if color == self.mover() { 1.0 } else { -1.0 }
    }

    /// The differences besides material and threats, which the lines themselves tell, the weightiest first. Together they are worth at most `score_gap` centipawns.
    pub(super) fn differences(&self, score_gap: f32) -> Vec<Difference> {
        let kinds = FactorKind::ALL
            .iter()
            .filter(|kind| !matches!(kind, FactorKind::Material | FactorKind::Initiative));
        let mut found: Vec<_> = kinds.filter_map(|&kind| self.difference(kind)).collect();
        found.sort_by_key(|difference| -difference.factor.centipawns);
        found.truncate(MOST_DIFFERENCES);
        let total: i32 = found.iter().map(|difference| difference.factor.centipawns).sum();
        let scale = (score_gap / total.max(1) as f32).min(1.0);
        found.iter_mut().for_each(|difference| {
            difference.factor.centipawns = (difference.factor.centipawns as f32 * scale) as i32
        });
        found.retain(|difference| difference.factor.centipawns >= LEAST_FEATURE_GAP as i32);
        found
    }

    fn difference(&self, kind: FactorKind) -> Option<Difference> {
        let gap = Some(self.gap(kind)).filter(|&gap| gap >= LEAST_GAP)?;
        let terms = self.better.iter().chain(&self.worse).flat_map(|snapshot| {
            let of_kind = snapshot.features.terms.iter().filter(move |term| term.feature.kind() == kind);
            of_kind.map(|term| (snapshot.key(term), term.favours() == self.mover()))
        });
        let means = |key| [&self.better, &self.worse].map(|line| mean(line, |snapshot| snapshot.worth(key)));
        let weighed = terms.map(|(key, is_ours)| {
            let [better, worse] = means(key);
            (key, is_ours, if is_ours { better - worse } else { worse - better })
        });
        let (key, is_ours, _) =
            weighed.max_by(|a, b| a.2.total_cmp(&b.2)).filter(|&(.., gap)| gap >= LEAST_FEATURE_GAP)?;

        // The change is told of the line that moves further from the start.
        let ([better, worse], now) = (means(key), self.start.worth(key));
        let (change, line, later) = match (is_ours, (better - now).abs() >= (worse - now).abs()) {
            (true, true) => (Change::Gained, &self.better, better),
            (true, false) => (Change::GivenUp, &self.worse, worse),
            (false, true) => (Change::Removed, &self.better, better),
            (false, false) => (Change::Conceded, &self.worse, worse),
        };
        let grows = matches!(change, Change::Gained | Change::Conceded);
        let shows = |snapshot: &&Snapshot| (snapshot.worth(key) - now) / (later - now) >= 0.7;
        let shown = line
            .iter()
            .find(shows)
            .filter(|snapshot| grows == (later > now) && follows(key, snapshot.plies, grows, gap))?;
        let board = if grows { shown } else { &self.start };
        Some(Difference {
            factor: board.features.factor(board.term(key)?, gap),
            change,
            is_gone: shown.term(key).is_none(),
            start: self.start.features.position,
            moves: moves_of(shown.plies),
        })
    }
}

/// Whether a change that is worth `gap`, and shows after `plies`, can be put down to the first of them.
fn follows(key: Key, plies: &[Ply], grows: bool, gap: f32) -> bool {
    let is_soon = plies.len() <= DEADLINES[0];
    match key.feature {
        // Any piece gains and loses a few moves as the play goes by.
        Feature::ActivePiece | Feature::PassivePiece | Feature::OffsideKnight => {
            let is_moved = |ply: &Ply| Some(ply.from) == key.piece && ply.captured.is_none();
            is_soon
                && (plies.first().is_some_and(is_moved)
                    || (key.feature == Feature::ActivePiece && plies.iter().any(is_moved)))
        }
        Feature::PawnUnderPressure
        | Feature::PinnedPiece
        | Feature::HalfOpenFile
        | Feature::UncastledKing => is_soon,
        Feature::ExposedKing | Feature::KingInCentre
            if grows && plies.last().is_some_and(|last| !has_queen(last.after.board(), !key.owner)) =>
        {
            false
        }
        _ => plies.len() <= DEADLINES[if gap >= WEIGHTY { 2 } else { 1 }],
    }
}

fn mean(line: &[Snapshot], of: impl Fn(&Snapshot) -> f32) -> f32 {
    line.iter().map(of).sum::<f32>() / line.len().max(1) as f32
}
