//! Win, draw and loss chances, from a score and the material left.

use super::{Score, TablebaseProbe};
use crate::chess::{Board, Color, Game, Move, Position};

/// The chances of each result between two copies of the engine, in thousandths that add up to 1,000.
///
/// ```
/// use autochess::chess::Position;
/// use autochess::engine::{Score, Wdl};
///
/// let chances = Wdl::new(Score::Centipawns(250), &Position::initial(), None);
/// assert!(chances.win > chances.draw && chances.win + chances.draw + chances.loss == 1000);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Wdl {
    pub win: u16,
    pub draw: u16,
    pub loss: u16,
}

impl Wdl {
    /// The chances for the side to move in `position`, given its `score`. `tablebase` is the
    /// [report's](super::Report::tablebase): a score from the tables is certain.
    pub fn new(score: Score, position: &Position, tablebase: Option<TablebaseProbe>) -> Self {
        let certain = |win: bool, loss: bool| [win, loss].map(f64::from);
        let [win, loss] = match score {
            Score::Mate(moves) => certain(moves > 0, moves <= 0),
            _ if Game::new(*position).is_over() => certain(false, false),
            Score::Centipawns(centipawns) if tablebase.is_some() => certain(centipawns > 0, centipawns < 0),
            Score::Centipawns(centipawns) => WdlModel::FITTED.chances(centipawns, position.board()),
        }
        .map(|chance| (1000.0 * chance).round() as u16);
        let loss = loss.min(1000 - win);
        Self { win, draw: 1000 - win - loss, loss }
    }

    /// [`Self::new`] for a line that starts with `first`, counting the repetitions of `game`. Nobody can win
    /// a game that is drawn already, or that this move draws.
    pub fn in_game(
        score: Score,
        game: &Game,
        first: Option<Move>,
        tablebase: Option<TablebaseProbe>,
    ) -> Self {
        let is_drawn = |game: &Game| game.is_over() && game.winner().is_none();
        let draws = |mv| {
            let mut next = game.clone();
            next.play(mv).is_some() && is_drawn(&next)
        };
        if is_drawn(game) || (score == Score::Centipawns(0) && first.is_some_and(draws)) {
            return Self { win: 0, draw: 1000, loss: 0 };
        }
        Self::new(score, game.position(), tablebase)
    }

    /// The chances from White's side, given that they are from the side of `turn`.
    pub fn for_white(self, turn: Color) -> Self {
        match turn {
            Color::White => self,
            Color::Black => Self { win: self.loss, loss: self.win, ..self },
        }
    }
}

/// The chance of a win is a logistic curve in the score, and that of a loss its mirror image. Each
/// number is given for bare kings and for a full board, and is linear in the material between.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct WdlModel {
    /// The centipawns at which half of the games are won.
    pub midpoint: [f64; 2],
    /// The centipawns that multiply the odds of a win by e.
    pub scale: [f64; 2],
}

impl WdlModel {
    /// What `lab wdl` printed for the embedded network.
    pub const FITTED: Self = Self { midpoint: [100.0, 57.0], scale: [20.5, 31.0] };

    /// The chances of a win and of a loss, from 0 to 1.
    pub fn chances(&self, centipawns: i32, board: &Board) -> [f64; 2] {
        let material = |board: &Board| board.material(Color::White) + board.material(Color::Black);
        let fullness = (f64::from(material(board)) / f64::from(material(&Board::INITIAL))).min(1.0);
        let [midpoint, scale] =
            [self.midpoint, self.scale].map(|[bare, full]| bare + (full - bare) * fullness);
        [1.0, -1.0].map(|side| 1.0 / (1.0 + ((midpoint - side * f64::from(centipawns)) / scale).exp()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;

    fn chances(score: Score, fen: &str, tablebase: Option<TablebaseProbe>) -> [u16; 3] {
        let Wdl { win, draw, loss } =
            Wdl::new(score, &Position::from_fen(fen, Rules::Standard).unwrap(), tablebase);
        [win, draw, loss]
    }

    #[test]
    fn the_chances_add_up_grow_with_the_score_and_treat_both_sides_alike() {
        for fen in ["startpos", "k7/8/8/8/8/8/P7/K7 w", "kqqqqqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQQQQK w"] {
            let at = |centipawns| chances(Score::Centipawns(centipawns), fen, None);
            for centipawns in -1500..1500 {
                let [win, draw, loss] = at(centipawns);
                assert!(win + draw + loss == 1000 && win <= at(centipawns + 1)[0]);
                assert_eq!(at(-centipawns), [loss, draw, win]);
            }
            assert_eq!(at(19_990), [1000, 0, 0]);
        }
    }

    #[test]
    fn what_is_known_is_certain() {
        let (level, drawn) = (Score::Centipawns(0), Some(TablebaseProbe { wdl: 0, dtz: 0 }));
        assert_eq!(chances(Score::Mate(30), "startpos", None), [1000, 0, 0]);
        assert_eq!(chances(Score::Mate(0), "R5k1/5ppp/8/8/8/8/8/4K3 b", None), [0, 0, 1000]);
        assert_eq!(chances(level, "k7/2Q5/1K6/8/8/8/8/8 b", None), [0, 1000, 0]);
        assert_eq!(chances(level, "k7/8/8/8/8/8/8/KN6 w", None), [0, 1000, 0]);
        assert_eq!(chances(level, "k7/8/8/8/8/8/P7/K7 w", drawn), [0, 1000, 0]);
        assert_eq!(chances(Score::Centipawns(9), "4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w", None), [0, 1000, 0]);
        assert_eq!(chances(Score::Centipawns(700), "k7/8/8/8/8/8/8/4K2R w - - 150 99", None), [0, 1000, 0]);
    }

    #[test]
    fn a_fifth_repetition_is_a_certain_draw_and_so_is_the_move_that_makes_it() {
        let (mut game, mut draws) = (Game::default(), Vec::new());
        for text in ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle().take(17) {
            let mv = game.position().parse_move(text).unwrap();
            draws.push(Wdl::in_game(Score::Centipawns(0), &game, Some(mv), None).draw == 1000);
            game.play(mv).unwrap();
        }
        assert_eq!(draws[14..], [false, true, true]);
    }
}
