//! Any position that validation accepts, searched at full strength and at a level, and put to the prover.

#![no_main]

use std::cell::RefCell;

use autochess::chess::winnable::{self, Proof};
use autochess::chess::{Bitboard, Color, ColoredPiece, Game, Piece, Position, Rules, Setup, Square, State};
use autochess::engine::{Control, Level, Query, Report, Score, Searcher, Table};
use autochess_fuzz::{after, start};
use libfuzzer_sys::arbitrary::{self, Arbitrary};

/// Few nodes, so that many positions are tried.
const NODES: u64 = 600;

thread_local! {
    static ENGINE: RefCell<(Searcher, Table)> = RefCell::new((Searcher::new(), Table::new(1)));
}

/// What a board editor and a few moves can make of a busy position or of an empty board.
#[derive(Debug, Arbitrary)]
struct Case {
    start: u8,
    /// If given, the board is cleared but for the kings, which go here.
    kings: Option<[u8; 2]>,
    rules: u8,
    black: bool,
    clock: u8,
    en_passant: u8,
    level: u8,
    seed: u8,
    multipv: u8,
    /// Squares, and the pieces to put on them.
    edits: Vec<(u8, u8)>,
    moves: Vec<u8>,
}

fn pick<T: Copy>(choices: &[T], byte: u8) -> Option<T> {
    choices.get(usize::from(byte) % choices.len().max(1)).copied()
}

fn square(byte: u8) -> Square {
    Square::from_index(usize::from(byte % 64)).expect("it is under 64")
}

impl Case {
    fn game(&self) -> Option<Game> {
        let mut setup = Setup::from(&start(self.start));
        if let Some(kings) = self.kings {
            Bitboard::FULL.into_iter().for_each(|square| setup.board.remove(square));
            for (color, byte) in Color::ALL.into_iter().zip(kings) {
                setup.board.put(square(byte), ColoredPiece::new(color, Piece::King));
            }
        }
        for &(byte, kind) in &self.edits {
            match Piece::ALL[usize::from(kind / 2 % 6)] {
                Piece::King => setup.board.remove(square(byte)),
                piece => setup.board.put(square(byte), ColoredPiece::new(pick(&Color::ALL, kind)?, piece)),
            }
        }
        setup.turn = Color::ALL[usize::from(self.black)];
        setup.en_passant = Some(square(self.en_passant));
        setup.halfmove_clock = if self.clock == u8::MAX { u32::MAX } else { self.clock.into() };
        let mut game = Game::new(setup.validate(pick(Rules::ALL, self.rules)?).ok()?.0);
        for &byte in &self.moves {
            let Some(mv) = pick(&game.position().legal_moves(), byte) else { break };
            assert!(game.play(mv).is_some());
        }
        Some(game)
    }
}

fn is_mate_by(winner: Color, position: &Position) -> bool {
    position.turn() != winner && position.checkers().any() && position.legal_moves().is_empty()
}

fn search(query: &Query) -> Report {
    ENGINE.with_borrow_mut(|(searcher, table)| {
        // Or a failure could depend on earlier inputs, and would not repeat.
        searcher.clear();
        table.clear();
        searcher.search(query, table, &Control::new(), &mut |_| {})
    })
}

fn check_report(position: &Position, query: &Query, report: &Report) {
    assert_eq!(report.lines.is_empty(), position.legal_moves().is_empty());
    assert!(report.lines.len() <= query.multipv);
    for (index, line) in report.lines.iter().enumerate() {
        assert!(report.lines[..index].iter().all(|earlier| earlier.moves[0] != line.moves[0]));
        after(position, &line.moves);
        if line.score == Score::Mate(1) {
            assert!(is_mate_by(position.turn(), &after(position, &line.moves[..1])));
        }
    }
}

fn check_proofs(game: &Game, score: Option<Score>) {
    let position = game.position();
    for winner in Color::ALL {
        match winnable::prove(position, winner, NODES, &|| false) {
            Proof::Winnable(helpmate) => {
                assert!(is_mate_by(winner, &after(position, &helpmate)));
                assert!(!matches!(game.state(), State::DeadPosition | State::InsufficientMaterial));
                // The moves played, and then the helpmate, are a mate from the start too.
                assert_ne!(winnable::prove(game.start(), winner, NODES, &|| false), Proof::Unwinnable);
            }
            Proof::Unwinnable => {
                let mates = |moves: i32| (moves > 0) == (winner == position.turn());
                assert!(!matches!(score, Some(Score::Mate(moves)) if mates(moves)));
                assert!(!is_mate_by(winner, position));
            }
            Proof::Undetermined => {}
        }
    }
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let Some(game) = case.game() else { return };
    let mut query = Query::new(&game);
    query.limits.nodes = Some(NODES);
    query.multipv = usize::from(case.multipv % 3) + 1;
    let report = search(&query);
    check_report(game.position(), &query, &report);
    check_proofs(&game, report.lines.first().map(|line| line.score));

    (query.level, query.seed) = (Level::new(case.level % 8 + 1), case.seed.into());
    check_report(game.position(), &query, &search(&query));
});
