//! The names of openings. They go by position, so every move order finds the same name.
//! Lichess's whole table is built in, from the `esca` crate, with the feature `api`.
//!
//! ```
//! use autochess::chess::{Game, Position};
//! use autochess::openings::Openings;
//!
//! let mut game = Game::new(Position::initial());
//! for text in ["Nf3", "Nc6", "e4", "e5", "Bb5"] {
//!     let mv = game.position().parse_move(text)?;
//!     game.play(mv).ok_or("illegal move")?;
//! }
//! let openings = Openings::embedded();
//! # #[cfg(feature = "api")]
//! assert_eq!(openings.of_game(&game).ok_or("no name")?.name, "Ruy Lopez");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod table;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use crate::chess::{Bitboard, Board, Color, Game, Position, Square};
use crate::encoding;

/// No built-in line is longer than 36 plies. The rest allows for moves that were wasted on the way.
const MOST_PLIES: usize = 48;

/// What a position is called.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, `A00` to `E99`.
    pub eco: String,
    /// The family, then any variation: `Sicilian Defense: Najdorf Variation`.
    pub name: String,
    /// How long the game followed named theory: the plies up to that position, or to a repetition before it.
    pub plies: usize,
}

impl Opening {
    /// The name without its variation: `Sicilian Defense`.
    pub fn family(&self) -> &str {
        self.name.split([':', ',']).next().unwrap_or_default()
    }
}

/// Why a folder of openings could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningsError {
    /// The folder, or a file in it, cannot be read.
    #[error("Cannot read openings from {}: {cause}", path.display())]
    Unreadable {
        /// The folder or file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// This folder has no table with an opening in it.
    #[error("{} has no openings: expected .tsv files with the columns eco, name and pgn.", .0.display())]
    Empty(PathBuf),
    /// A line of a table is wrong.
    #[error("{}, line {line}: {cause}", file.display())]
    BadLine {
        /// The table.
        file: PathBuf,
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
}

/// Named positions.
#[derive(Clone, Debug, Default)]
pub struct Openings {
    /// Those that were loaded, which come before the built-in ones.
    loaded: Arc<HashMap<Key, Opening>>,
}

impl Openings {
    /// The built-in openings.
    pub fn embedded() -> Self {
        // This builds the table, so that no request waits for it.
        #[cfg(feature = "api")]
        esca::openings::count();
        Self::default()
    }

    /// The built-in openings, and over them every `.tsv` file in `dir`, in order of file name.
    ///
    /// The format is that of Lichess's `chess-openings`: a header that names the columns `eco`, `name`
    /// and `pgn`, then one opening a line. Where two lines reach one position, the later names it.
    pub fn load(dir: &Path) -> Result<Self, OpeningsError> {
        let mut rows = Vec::new();
        for file in tables_in(dir).map_err(|cause| OpeningsError::Unreadable { path: dir.into(), cause })? {
            let bytes =
                fs::read(&file).map_err(|cause| OpeningsError::Unreadable { path: file.clone(), cause })?;
            let table = table::read(&encoding::decode(&bytes));
            rows.extend(table.map_err(|(line, cause)| OpeningsError::BadLine { file, line, cause })?);
        }
        if rows.is_empty() {
            return Err(OpeningsError::Empty(dir.into()));
        }
        let loaded = rows.into_iter().map(|(position, opening)| (key(&position), opening)).collect();
        let mut openings = Self::embedded();
        openings.loaded = Arc::new(loaded);
        Ok(openings)
    }

    /// Whether `position` has a name.
    pub fn has(&self, position: &Position) -> bool {
        self.loaded.contains_key(&key(position)) || built_in(position).is_some()
    }

    /// The name of the last position of `game` that has one. The move counters play no part.
    pub fn of_game(&self, game: &Game) -> Option<Opening> {
        let plies = if self.loaded.is_empty() { MOST_PLIES } else { usize::MAX };
        let positions: Vec<_> = game.positions().take(plies).collect();
        let (named, opening) = positions.iter().enumerate().rev().find_map(|(ply, position)| {
            let loaded = self.loaded.get(&key(position)).cloned();
            Some((ply, loaded.or_else(|| (ply < MOST_PLIES).then(|| built_in(position))?)?))
        })?;
        // To go out and back is no theory, even if the game then reaches a name.
        let repeated = (1..named)
            .find(|&ply| positions[..ply].iter().any(|earlier| earlier.key() == positions[ply].key()));
        let last_named = |end: usize| (0..end).rfind(|&ply| self.has(&positions[ply])).unwrap_or(0);
        Some(Opening { plies: repeated.map_or(named, last_named), ..opening })
    }
}

#[cfg(feature = "api")]
fn built_in(position: &Position) -> Option<Opening> {
    let opening = esca::openings::lookup(&esca::Position::from_fen(position.fen_text().as_str()).ok()?)?;
    Some(Opening { eco: opening.eco.into(), name: opening.name.into(), plies: 0 })
}

#[cfg(not(feature = "api"))]
fn built_in(_: &Position) -> Option<Opening> {
    None
}

/// A position without its counters and rule set: an opening is called the same under the house rules.
type Key = (Board, Color, Bitboard, Option<Square>);

fn key(position: &Position) -> Key {
    (*position.board(), position.turn(), position.castling_rooks(), position.en_passant())
}

fn tables_in(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(dir)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        // macOS leaves a binary `._a.tsv` beside each file that it copies or zips.
        let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !hidden && !path.is_dir() && path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("tsv"))
    });
    paths.sort();
    Ok(paths)
}
