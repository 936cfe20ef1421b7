//! Published files, many of them awkward on purpose. They are not in the repository:
//! `AUTOCHESS_TEST_DATA` names the folder that holds `pgn/`, by default `../shared/data`.

use std::fs;

use autochess::chess::notation::pgn::{PgnError, PgnGame};

use super::{assert_round_trip, read_all};

/// Each file with its games and their plies, as python-chess also counts them.
const SOUND: &[(&str, usize, usize)] = &[
    ("chess-library/backslash_header", 1, 95),
    ("chess-library/basic", 1, 130),
    ("chess-library/book", 1, 16),
    ("chess-library/castling", 1, 6),
    ("chess-library/comment_before_moves", 1, 139),
    ("chess-library/empty_body", 2, 252),
    ("chess-library/multiple", 4, 532),
    ("chess-library/newline", 1, 6),
    ("chess-library/no_moves", 1, 0),
    ("chess-library/no_moves_but_comment_followed_by_termination_marker", 2, 0),
    ("chess-library/no_moves_but_game_termination", 1, 0),
    ("chess-library/no_moves_but_game_termination_2", 1, 0),
    ("chess-library/no_moves_but_game_termination_3", 1, 0),
    ("chess-library/no_moves_but_game_termination_multiple", 2, 126),
    ("chess-library/no_moves_but_game_termination_multiple_2", 3, 0),
    ("chess-library/no_moves_two_games", 2, 0),
    ("chess-library/no_result", 1, 0),
    ("chess-library/non_ascii", 1, 20),
    ("chess-library/skip", 2, 260),
    ("chess-library/square_bracket_in_header", 1, 130),
    ("chess-library/threefold_repetition", 1, 9),
    ("chess-library/unescaped_quote_header", 1, 20),
    ("chess-library/variations", 1, 108),
    ("chess.js/0", 1, 77),
    ("chess.js/1", 1, 81),
    ("chess.js/2", 1, 4),
    ("chess.js/3", 1, 4),
    ("lichess-analysed-100", 100, 7_885),
    ("lichess_db_1000k", 438, 28_538),
    ("python-chess/anastasian-lewis", 1, 84),
    ("python-chess/chessbase-empty-line", 1, 134),
    ("python-chess/cutechess-fischerrandom", 4, 396),
    ("python-chess/kasparov-deep-blue-1997", 6, 519),
    ("python-chess/molinari-bordais-1979", 1, 10),
    ("python-chess/nepomniachtchi-liren-game1", 1, 97),
    ("python-chess/stockfish-learning", 1, 154),
    ("python-chess/uci-moves", 1, 113),
    ("python-chess/utf8-bom", 2, 0),
    ("twic1599_1000k", 1110, 101_487),
];

/// Each file with its games, all refused, and the error in the first.
const REFUSED: &[(&str, usize, &str)] = &[
    ("chess-library/black2move", 1, "line 4, Black's move 1: O-O-O is illegal"),
    ("chess-library/corrupted", 1, "line 57: 'Kx' is not a move"),
    ("python-chess/antichess-programfox", 2, "line 1: The variant 'Antichess'"),
    ("python-chess/knightvuillaume-jannlee-zh-lichess", 1, "line 10: The variant 'Crazyhouse'"),
    ("python-chess/saturs-jannlee-zh-lichess", 1, "line 10: The variant 'Crazyhouse'"),
];

fn games(name: &str) -> Vec<Result<PgnGame, PgnError>> {
    let path = crate::public_sets::data(&format!("pgn/{name}.pgn"));
    read_all(fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display())))
}

#[test]
#[ignore = "needs the PGN files"]
fn sound_files_are_read_whole() {
    for &(name, count, plies) in SOUND {
        let games: Vec<_> = games(name).into_iter().collect::<Result<_, _>>().unwrap();
        let found: usize = games.iter().map(|pgn| pgn.game().moves().len()).sum();
        assert_eq!((games.len(), found), (count, plies), "{name}");
        games.iter().for_each(assert_round_trip);
    }
}

#[test]
#[ignore = "needs the PGN files"]
fn broken_files_and_other_variants_are_refused() {
    for &(name, count, error) in REFUSED {
        let errors: Vec<_> = games(name).into_iter().map(|game| game.unwrap_err().to_string()).collect();
        assert!(
            errors.len() == count && errors[0].starts_with(&format!("Game 1, {error}")),
            "{name}: {errors:?}"
        );
    }
}
