//! Whether the computer takes a draw that it is offered.

use crate::chess::{Color, Game, Piece};
use crate::engine::Score;

/// Centipawns behind at which a draw is welcome at any stage.
const CLEARLY_WORSE: i32 = 150;
/// Centipawns ahead at which the computer always plays on.
const BETTER: i32 = 40;
/// The move from which a game is late.
const LATE: u32 = 30;
/// Plies without a capture or pawn move after which a late game counts as making no progress.
const IDLE: u32 = 16;
/// With this many pieces or fewer, a level game has little left in it.
const FEW_PIECES: u32 = 8;

/// Whether `computer` accepts a draw, given its own score for the game's present position.
///
/// It accepts when it is clearly worse, has only its king, or is no better in a game that has few
/// pieces left or is making no progress. Otherwise it plays on.
pub fn accepts_draw(game: &Game, computer: Color, score_for_computer: Score) -> bool {
    let centipawns = match score_for_computer {
        Score::Mate(moves) => return moves <= 0,
        Score::Centipawns(centipawns) => centipawns,
    };
    let (position, board) = (game.position(), game.position().board());
    let late = position.fullmove_number() >= LATE;
    board.side(computer) == board.pieces_of(computer, Piece::King)
        || centipawns <= -CLEARLY_WORSE
        || (late && centipawns <= -BETTER)
        || (is_drawish(game) && centipawns < BETTER)
}

/// Whether the game has few pieces left, or is making no progress.
pub(super) fn is_drawish(game: &Game) -> bool {
    let position = game.position();
    position.board().occupied().count() <= FEW_PIECES
        || game.repetitions() >= 3
        || (position.fullmove_number() >= LATE
            && (position.halfmove_clock() >= IDLE || game.repetitions() > 1))
}

/// Whether the side with this score would rather play on than draw.
pub(super) fn is_better(score: Score) -> bool {
    matches!(score, Score::Mate(1..) | Score::Centipawns(BETTER..))
}

/// Whether neither side would.
pub(super) fn is_level(score: Score) -> bool {
    matches!(score, Score::Centipawns(centipawns) if (1 - BETTER..BETTER).contains(&centipawns))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Position, Rules};

    fn accepts(fen: &str, score: Score) -> bool {
        accepts_draw(&Game::new(Position::from_fen(fen, Rules::Standard).unwrap()), Color::Black, score)
    }

    #[test]
    fn a_draw_is_taken_when_worse_or_when_nothing_is_left() {
        let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
        let rooks = |counters| format!("r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - {counters}");
        for (fen, centipawns, accepted) in [
            (start, 0, false),
            (start, -60, false),
            (start, -300, true),
            (&rooks("0 45"), 0, false),
            (&rooks("0 45"), -60, true),
            (&rooks("20 45"), 10, true),
            (&rooks("20 45"), 120, false),
            ("r5k1/8/8/8/8/8/8/1R4K1 w - - 0 1", 0, true),
            ("6k1/8/8/8/8/8/P7/6K1 w - - 0 1", 50, true),
        ] {
            assert_eq!(accepts(fen, Score::Centipawns(centipawns)), accepted, "{fen} at {centipawns}");
        }
        assert!(accepts(start, Score::Mate(-5)) && !accepts(&rooks("60 90"), Score::Mate(5)));
    }
}
