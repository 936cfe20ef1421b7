//! The search under `rules=autochess`: forced promotions, and pawns left dead on the last rank.

use autochess::chess::{Color, Game, Piece, Position, Rules};
use autochess::engine::{Control, Level, Query, Score, Searcher, Table};

use crate::{count, end_of, scattered, search, to_depth};

fn game(fen: &str) -> Game {
    Game::new(Position::from_fen(fen, Rules::Autochess).unwrap())
}

fn best(game: &Game) -> (String, Score) {
    let line = search(game, &to_depth(game, 8)).lines.remove(0);
    (game.position().uci(line.moves[0]), line.score)
}

#[test]
fn a_forced_promotion_is_found_and_a_forbidden_one_is_not_counted_on() {
    // With a queen on the board the pawn becomes a rook, which mates as well.
    assert_eq!(best(&game("7k/1P4pp/8/8/8/8/8/K5Q1 w")), ("b7b8r".into(), Score::Mate(1)));
    // Only a knight would mate, and the missing queen comes first.
    let fen = "6nb/5Ppk/7p/7P/8/8/8/K7 w";
    let standard = crate::game(fen, "");
    assert_eq!(best(&standard), ("f7f8n".into(), Score::Mate(1)));
    assert_ne!(best(&game(fen)).1, Score::Mate(1));
}

#[test]
fn a_pawn_with_nothing_to_become_stays_one() {
    let game = game("7k/1P4pp/8/8/8/8/2PPPPPP/RNBQKBNR w - -");
    let mut query = to_depth(&game, 4);
    query.searchmoves = vec![game.position().parse_move("b7b8").unwrap()];
    let mut line = search(&game, &query).lines.remove(0);
    assert_ne!(line.score, Score::Mate(1));
    line.moves.truncate(1);
    assert_eq!(count(&end_of(&game, &line), Color::White, Piece::Pawn), 7);
}

#[test]
fn a_dead_pawn_does_not_win() {
    for fen in ["1P6/8/8/4k3/8/8/8/4K3 w", "1P6/8/8/4k3/8/8/8/2B1K3 w"] {
        assert!(matches!(best(&game(fen)).1, Score::Centipawns(-20..=20)), "{fen}");
    }
}

#[test]
fn a_rook_under_attack_does_not_castle() {
    let game = game("4k2r/8/8/8/8/8/8/4K2R w K");
    let mut query = to_depth(&game, 3);
    query.multipv = 50;
    let lines = search(&game, &query).lines;
    assert!(lines.len() > 10 && lines.iter().all(|line| line.moves[0].castling_side().is_none()));
}

#[test]
fn games_full_of_promotions_have_only_legal_lines_on_a_table_shared_with_standard_chess() {
    let (mut searcher, table) = (Searcher::new(), Table::new(1));
    let (mut dead_pawns, mut underpromotions) = (0, 0);
    let full = scattered("KQRRBBNNPPPPPPkqrrbbnnpppppp", Rules::Autochess).take(10);
    let thin = scattered("KQRPPPPPkqrrpppp", Rules::Autochess).take(10);
    for (mut game, turn) in full.chain(thin).zip(0u8..) {
        while game.moves().len() < 12 && !game.state().is_over() {
            if let Ok(twin) = Position::from_fen(&game.position().fen(), Rules::Standard) {
                searcher.search(&to_depth(&Game::new(twin), 2), &table, &Control::new(), &mut |_| {});
            }
            let mut query = Query::new(&game);
            (query.limits.nodes, query.level, query.multipv) = (Some(1_000), Level::new(turn % 9), 2);
            let report = searcher.search(&query, &table, &Control::new(), &mut |_| {});
            for line in &report.lines {
                let board = *end_of(&game, line).position().board();
                dead_pawns += usize::from(board.pieces(Piece::Pawn).0 & 0xff00_0000_0000_00ff != 0);
                let pieces = line.moves.iter().filter_map(|mv| mv.promotion());
                underpromotions += pieces.filter(|&piece| piece != Piece::Queen).count();
            }
            game.play(report.lines[0].moves[0]).unwrap();
        }
    }
    assert!(dead_pawns > 10 && underpromotions > 5, "{dead_pawns} {underpromotions}");
}
