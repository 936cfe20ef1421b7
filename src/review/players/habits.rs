//! The bad habits that a game can show, and how often people of each rating show them.

use crate::chess::{Color, Piece};
use crate::engine::human::skill;
use crate::explain::board::exchange::{gain, net_gain};
use crate::explain::{BadMove, Cause, MotifKind, named_enum};
use crate::puzzle::Theme;
use crate::review::finish::{Finish, Win};
use crate::review::turning_point::Course;
use crate::review::{Judgement, Phase, Ply, Review};

/// A longer mate is too hard to count against anyone.
const SHORT_MATE: u32 = 3;
/// With these chances on two turns running, a side should win.
const WON_PERCENT: f64 = 80.0;

named_enum! {
    /// A kind of lapse. A move shows at most one of the first nine, and the rest sum up a part of the game.
    Habit {
        /// Leaving a piece where it can simply be taken.
        HangingPieces = "hanging_pieces",
        /// Not taking a piece that can simply be taken.
        MissedFreePieces = "missed_free_pieces",
        /// Losing material to a fork.
        AllowedForks = "allowed_forks",
        /// Missing a fork that wins material.
        MissedForks = "missed_forks",
        /// Losing material to a pin, a skewer or a discovered attack.
        AllowedLineTactics = "allowed_line_tactics",
        /// Missing a pin, a skewer or a discovered attack that wins material.
        MissedLineTactics = "missed_line_tactics",
        /// Allowing mate in three moves or fewer, in a game that was not lost.
        AllowedMates = "allowed_mates",
        /// Missing mate in three moves or fewer.
        MissedMates = "missed_mates",
        /// Leaving a pawn where it can simply be taken.
        HangingPawns = "hanging_pawns",
        /// Mistakes and blunders in the opening.
        OpeningMistakes = "opening_mistakes",
        /// Mistakes and blunders in the endgame.
        EndgameMistakes = "endgame_mistakes",
        /// Not winning a won position.
        UnconvertedWins = "unconverted_wins",
        /// Running short of time.
        TimeTrouble = "time_trouble",
    }
}

/// For each habit but the last, the logarithm of its lapses for each chance: at 1500, and more for each 500 points.
/// `lab review habits` fits them.
const RATES: [[f64; 2]; 12] = [
    [-4.14, -0.83], // hanging_pieces
    [-5.22, -0.90], // missed_free_pieces
    [-5.46, -0.26], // allowed_forks
    [-6.27, -0.31], // missed_forks
    [-5.21, -0.39], // allowed_line_tactics
    [-5.89, -0.55], // missed_line_tactics
    [-5.43, -0.69], // allowed_mates
    [-6.08, -1.28], // missed_mates
    [-4.83, -0.45], // hanging_pawns
    [-2.81, -0.74], // opening_mistakes
    [-2.50, -0.23], // endgame_mistakes
    [-1.61, -0.56], // unconverted_wins
];

/// A habit, shown once.
#[doc(hidden)]
pub struct Lapse {
    /// From 0.
    pub ply: usize,
    /// In points of win percent.
    pub cost: f64,
}

impl Habit {
    /// The themes of the puzzles that train it. Ask for one at a time.
    pub const fn themes(self) -> &'static [Theme] {
        match self {
            Self::HangingPieces | Self::HangingPawns => &[Theme::HangingPiece, Theme::DefensiveMove],
            Self::MissedFreePieces => &[Theme::HangingPiece],
            Self::AllowedForks | Self::MissedForks => &[Theme::Fork],
            Self::AllowedLineTactics | Self::MissedLineTactics => {
                &[Theme::Pin, Theme::Skewer, Theme::DiscoveredAttack]
            }
            Self::AllowedMates => &[Theme::DefensiveMove, Theme::MateIn1, Theme::MateIn2],
            Self::MissedMates => &[Theme::MateIn1, Theme::MateIn2, Theme::MateIn3],
            Self::OpeningMistakes => &[Theme::Opening],
            Self::EndgameMistakes => &[Theme::Endgame],
            Self::UnconvertedWins => &[Theme::DefensiveMove, Theme::Endgame],
            Self::TimeTrouble => &[Theme::OneMove, Theme::Short],
        }
    }

    /// Whether it sums up a part of the game, whose moves may show the other habits too.
    pub(super) fn is_broad(self) -> bool {
        self >= Self::OpeningMistakes
    }

    /// The lapses for each chance of people rated `rating`. It is not known for time trouble, which depends on the clock.
    #[doc(hidden)]
    pub fn usual_rate(self, rating: u16) -> Option<f64> {
        RATES.get(self as usize).map(|[base, slope]| (base + slope * f64::from(skill(rating))).exp())
    }

    /// How many chances `color` had to show it: moves, or else 1 for a game that could show it.
    #[doc(hidden)]
    pub fn chances(self, review: &Review, color: Color) -> usize {
        let moves_in = |phase| own(review, color).filter(|(_, ply)| ply.phase == phase).count();
        match self {
            Self::OpeningMistakes => moves_in(Phase::Opening),
            Self::EndgameMistakes => moves_in(Phase::Endgame),
            Self::UnconvertedWins => won_position(review, color).is_some().into(),
            Self::TimeTrouble => own(review, color).any(|(_, ply)| ply.clock.is_some()).into(),
            _ => own(review, color).count(),
        }
    }

    /// Where `color` showed it.
    #[doc(hidden)]
    pub fn lapses(self, review: &Review, color: Color) -> Vec<Lapse> {
        let is_mistake_in =
            |ply: &Ply, phase| ply.phase == phase && ply.judgement >= Some(Judgement::Mistake);
        let shows_it = |(_, ply): &(usize, &Ply)| match self {
            Self::OpeningMistakes => is_mistake_in(ply, Phase::Opening),
            Self::EndgameMistakes => is_mistake_in(ply, Phase::Endgame),
            _ => Self::of_move(ply) == Some(self),
        };
        match self {
            Self::UnconvertedWins => unconverted_win(review, color).into_iter().collect(),
            Self::TimeTrouble => time_trouble(review, color).into_iter().collect(),
            _ => own(review, color)
                .filter(shows_it)
                .map(|(index, ply)| Lapse { ply: index, cost: ply.loss() })
                .collect(),
        }
    }

    fn of_move(ply: &Ply) -> Option<Self> {
        let bad = ply.explanation.as_ref()?.bad_move.as_ref()?;
        let line = bad.evidence()?;
        let is_short_mate = line.mate.is_some_and(|moves| moves <= SHORT_MATE);
        let has = |kinds: &[MotifKind]| {
            line.motifs.iter().any(|motif| kinds.contains(&motif.kind) && motif.ply <= 3)
        };
        let [piece, fork, along_line] = match bad.cause {
            Cause::AllowsMate => {
                return (is_short_mate && bad.judgement == Some(Judgement::Blunder))
                    .then_some(Self::AllowedMates);
            }
            Cause::MissesMate => return is_short_mate.then_some(Self::MissedMates),
            Cause::LosesMaterial => [Self::HangingPieces, Self::AllowedForks, Self::AllowedLineTactics],
            Cause::MissesMaterial => [Self::MissedFreePieces, Self::MissedForks, Self::MissedLineTactics],
            _ => return None,
        };
        match taken_for_nothing(bad) {
            Some(Piece::Pawn) if bad.cause == Cause::LosesMaterial && line.material == 1 => {
                Some(Self::HangingPawns)
            }
            Some(taken) if taken != Piece::Pawn => Some(piece),
            _ if has(&[MotifKind::Fork]) => Some(fork),
            _ => has(&[MotifKind::Pin, MotifKind::Skewer, MotifKind::DiscoveredAttack]).then_some(along_line),
        }
    }
}

/// What the first move of a bad move's evidence takes, if that exchange alone wins a pawn or most of a piece.
fn taken_for_nothing(bad: &BadMove) -> Option<Piece> {
    let line = bad.evidence()?;
    let first = *line.moves.first()?;
    let paid =
        if bad.cause == Cause::LosesMaterial { gain(&bad.outcome.start, bad.outcome.moves[0]) } else { 0 };
    let least = |piece| if piece == Piece::Pawn { 1 } else { 2 };
    line.start.captured_by(first).filter(|&piece| net_gain(&line.start, first) - paid >= least(piece))
}

/// The moves of `color`, each with its ply from 0.
fn own(review: &Review, color: Color) -> impl Iterator<Item = (usize, &Ply)> {
    review.plies.iter().enumerate().filter(move |(_, ply)| ply.position.turn() == color && !ply.mv.is_null())
}

/// The last ply that `color` played from a won position, in a game that has a result.
fn won_position(review: &Review, color: Color) -> Option<usize> {
    let is_won = |position| Course(&review.plies).chances(position, color) >= WON_PERCENT;
    review.finish.points(color)?;
    own(review, color).map(|(ply, _)| ply).filter(|&ply| ply >= 2 && is_won(ply) && is_won(ply - 2)).last()
}

fn unconverted_win(review: &Review, color: Color) -> Option<Lapse> {
    let (last, points) =
        (won_position(review, color)?, review.finish.points(color).filter(|&points| points < 1.0)?);
    let ply = Course(&review.plies).worst_move(color, last..review.plies.len()).unwrap_or(last);
    Some(Lapse { ply, cost: WON_PERCENT - 100.0 * points })
}

/// It costs the bad moves that were made in it, and the chances that were left when the flag fell.
fn time_trouble(review: &Review, color: Color) -> Option<Lapse> {
    let has_flagged = review.finish == Finish::Won(!color, Win::Time);
    let hurried = || own(review, color).filter(|(_, ply)| ply.time_trouble);
    let (first, _) = hurried().next()?;
    let left = if has_flagged { Course(&review.plies).chances(review.plies.len(), color) } else { 0.0 };
    let lost: f64 = hurried().filter(|(_, ply)| ply.judgement.is_some()).map(|(_, ply)| ply.loss()).sum();
    Some(Lapse { ply: first, cost: (left + lost).min(100.0) })
}
