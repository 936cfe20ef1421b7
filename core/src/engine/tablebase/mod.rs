//! Syzygy endgame tables: finding and checking the files, and asking them about positions.

mod bytes;
mod ending;
mod file;
mod index;
#[cfg(all(test, target_arch = "x86_64"))]
mod oracle;
mod probe;
mod ranking;
mod values;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use self::ending::Ending;
use self::file::{Kind, TableFile};
pub(super) use self::ranking::{LOSS, RankedMove, WIN, can_only_end_in_mate};
use crate::chess::{Position, Rules};

/// A set of Syzygy tables, to put in a [`Query`](super::Query).
///
/// The files are mapped into memory, and must not change while it lives.
pub struct Tablebase {
    path: PathBuf,
    /// The WDL files of the endings that can be probed: those from which every capture leads to another.
    results: HashMap<Ending, TableFile>,
    /// The DTZ files of the endings whose moves can be ranked as well.
    distances: HashMap<Ending, TableFile>,
    tables: usize,
    max_pieces: u32,
    skipped: Vec<TablebaseError>,
}

/// Why a folder of tables cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TablebaseError {
    /// The folder or a file in it is missing, or cannot be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    /// The folder has no WDL file.
    #[error("{} has no Syzygy tables (files such as KQvK.rtbw)", .0.display())]
    NoTables(PathBuf),
    /// The file ends before its table does.
    #[error("{} is cut off: download it again", .0.display())]
    CutOff(PathBuf),
    /// The file is not the table that its name says.
    #[error("{} is corrupt, or is not the Syzygy table of that name", .0.display())]
    Corrupt(PathBuf),
}

/// What the tables say of a position, from the mover's side. They know nothing of repetitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TablebaseProbe {
    /// 2 for a win, 0 for a draw, -2 for a loss. 1 and -1 are a win and a loss that the fifty-move
    /// rule makes a draw, counting from the position's own clock.
    pub wdl: i32,
    /// Plies to the next capture, pawn move or mate with best play; negative for the loser, and 0 in
    /// a draw. The tables may round it down by one. Without the DTZ table it is always 0.
    pub dtz: i32,
}

impl TablebaseProbe {
    /// [`Self::dtz`], if it is known.
    pub fn distance(self) -> Option<i32> {
        (self.dtz != 0 || self.wdl == 0).then_some(self.dtz)
    }
}

impl Tablebase {
    /// Checks and maps every `.rtbw` and `.rtbz` file in a folder, or in a list of folders written as
    /// in `PATH`: with `;` between them on Windows, and `:` elsewhere.
    ///
    /// Tables may be missing: the endings that need them are searched. So may a folder, as long as
    /// another has tables: see [`Self::skipped`]. A damaged file is an error.
    pub fn open(path: &Path) -> Result<Self, TablebaseError> {
        Self::load(path, Err)
    }

    /// [`Self::open`], but a damaged file is skipped too.
    pub fn open_sound_files(path: &Path) -> Result<Self, TablebaseError> {
        Self::load(path, Ok)
    }

    /// The folders and files that could not be used, each with the reason.
    pub fn skipped(&self) -> &[TablebaseError] {
        &self.skipped
    }

    fn load(
        path: &Path,
        tolerate: fn(TablebaseError) -> Result<TablebaseError, TablebaseError>,
    ) -> Result<Self, TablebaseError> {
        let (mut results, mut distances) = (HashMap::new(), HashMap::new());
        let (files, mut skipped) = list_files(path);
        for file in files {
            let ending = file.file_stem().and_then(|stem| Ending::named(stem.to_str()?));
            let Some((ending, kind)) = ending.zip(Kind::of(&file)) else { continue };
            let tables = if kind == Kind::Wdl { &mut results } else { &mut distances };
            match TableFile::open(&file, ending, kind) {
                Ok(table) => _ = tables.entry(ending).or_insert(table),
                Err(error) => skipped.push(tolerate(error)?),
            }
        }
        if results.is_empty() {
            return Err(skipped.into_iter().next().unwrap_or_else(|| TablebaseError::NoTables(path.into())));
        }
        let tables = results.len();
        let usable = ending::closed_under_captures(results.keys().copied().collect());
        results.retain(|ending, _| usable.contains(ending));
        distances
            .retain(|ending, _| ending.after_promotion().chain([*ending]).all(|next| usable.contains(&next)));
        let max_pieces = usable.iter().map(Ending::piece_count).max().unwrap_or(0);
        Ok(Self { path: path.into(), results, distances, tables, max_pieces, skipped })
    }

    /// How many endings have a WDL table.
    pub fn tables(&self) -> usize {
        self.tables
    }

    /// The most pieces, kings included, of any ending that can be probed.
    pub fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    /// The ending of a position that plays by the tables' rules, and is small enough for them.
    fn ending_of(&self, position: &Position) -> Option<Ending> {
        let fits = position.board().occupied().count() <= self.max_pieces
            && position.castling_rooks().is_empty()
            && position.rules() != Rules::Autochess;
        fits.then(|| Ending::on(position.board()))
    }
}

/// The files of each folder in turn, and the folders that cannot be read. A folder with a separator in its
/// own name is not taken for a list.
fn list_files(path: &Path) -> (Vec<PathBuf>, Vec<TablebaseError>) {
    let folders = if path.is_dir() { vec![path.into()] } else { env::split_paths(path).collect() };
    let (mut files, mut unreadable) = (Vec::new(), Vec::new());
    for folder in folders.into_iter().filter(|folder| !folder.as_os_str().is_empty()) {
        let listing: io::Result<BTreeSet<_>> =
            fs::read_dir(&folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        match listing {
            Ok(listing) => files.extend(listing),
            Err(error) => unreadable.push(TablebaseError::Unreadable(folder, error)),
        }
    }
    (files, unreadable)
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase").field("path", &self.path).finish_non_exhaustive()
    }
}
