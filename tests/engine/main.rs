//! The engine, through the public API.

mod house_rules;
mod levels;
mod persona;
#[path = "../common/public_sets.rs"]
mod public_sets;
mod rated_endings;
mod ratings;
mod table_files;
mod tablebase;
#[cfg(feature = "cli")]
mod uci;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, process};

use autochess::chess::{Bitboard, Board, Color, ColoredPiece, Game, Move, Piece, Position, Rules, Setup};
use autochess::engine::{Control, Query, Report, ScoredLine, Searcher, Table, Tablebase};

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(Position::from_fen(fen, Rules::Standard).unwrap());
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    game
}

/// Searches with nothing learnt, and checks that every line can be played.
fn search(game: &Game, query: &Query) -> Report {
    let table = Table::new(query.strength().map_or(1, |strength| strength.table_megabytes()));
    let report = Searcher::new().search(query, &table, &Control::new(), &mut |_| {});
    for line in &report.lines {
        end_of(game, line);
    }
    report
}

fn end_of(game: &Game, line: &ScoredLine) -> Game {
    let mut end = game.clone();
    let legal = line.moves.iter().all(|&mv| end.play(mv).is_some());
    assert!(legal && !line.moves.is_empty(), "{}: {line:?}", game.position().fen());
    end
}

fn to_depth(game: &Game, depth: u32) -> Query {
    let mut query = Query::new(game);
    query.limits.depth = Some(depth);
    query
}

fn best_move(game: &Game, query: &Query) -> Move {
    search(game, query).lines[0].moves[0]
}

/// Plays on until the game ends or a draw can be claimed. `first` has the move.
fn play_out(mut game: Game, first: &dyn Fn(&Game) -> Move, second: &dyn Fn(&Game) -> Move) -> Game {
    for player in [first, second].into_iter().cycle() {
        if game.state().is_over() || !game.claims().is_empty() {
            break;
        }
        game.play(player(&game)).unwrap();
    }
    game
}

/// Random positions with pieces such as `KQk`, White to move.
fn scattered(ending: &str, rules: Rules) -> impl Iterator<Item = Game> {
    let (mut random, mut squares) = (fastrand::Rng::with_seed(1), Vec::from_iter(Bitboard::FULL));
    let attempt = move || {
        random.shuffle(&mut squares);
        let mut board = Board::default();
        ending
            .chars()
            .zip(&squares)
            .for_each(|(letter, &square)| board.put(square, ColoredPiece::from_letter(letter).unwrap()));
        Setup::new(board, Color::White).validate(rules).ok().map(|(position, _)| Game::new(position))
    };
    std::iter::repeat_with(attempt).flatten().filter(|game| !game.state().is_over())
}

fn count(game: &Game, color: Color, piece: Piece) -> u32 {
    game.position().board().pieces_of(color, piece).count()
}

/// The tables for three and four pieces.
fn syzygy() -> PathBuf {
    public_sets::data("syzygy")
}

fn open(dir: &Path) -> Arc<Tablebase> {
    Arc::new(Tablebase::open(dir).unwrap())
}

fn with_tables(game: &Game, tablebase: &Arc<Tablebase>) -> Query {
    let mut query = Query::new(game);
    (query.tablebase, query.limits.nodes) = (Some(tablebase.clone()), Some(10_000));
    query
}

/// An empty folder that is removed afterwards.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name} {}", process::id()));
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.join(name), bytes).unwrap();
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}
