//! Finished searches, kept for whoever asks next.

use std::sync::Arc;
use std::time::Duration;

use moka::sync::Cache;

use super::{Analysis, Effort, Ending};
use crate::chess::{Board, Move};
use crate::engine::{Line, Query};

/// A warm table reaches a depth in fewer nodes, so a newer search need not supersede an older one.
const ANALYSES_A_KEY: usize = 4;
/// What moka and the allocator add to an entry, rounded up.
const ENTRY_OVERHEAD: usize = 448;
const ALLOCATION_OVERHEAD: usize = 32;

/// What a search's answer depends on, apart from effort.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    hash: u64,
    /// So that not even a collision of hashes can give another board's move.
    board: Board,
    searchmoves: Vec<Move>,
}

impl Key {
    pub(super) fn new(query: &Query, board: Board) -> Self {
        let mut searchmoves = query.searchmoves.clone();
        searchmoves.sort_unstable();
        searchmoves.dedup();
        searchmoves.shrink_to_fit();
        Self { hash: query.key(), board, searchmoves }
    }
}

type Analyses = Arc<[Arc<Analysis>]>;

/// A handle to the cache, which is bounded by bytes.
#[derive(Clone)]
pub(super) struct Results(Cache<Key, Analyses>);

impl Results {
    pub(super) fn new(megabytes: usize) -> Self {
        Self(Cache::builder().max_capacity((megabytes as u64) << 20).weigher(bytes).build())
    }

    /// The deepest stored analysis that is enough for `effort`.
    pub(super) fn find(
        &self,
        key: &Key,
        effort: &Effort,
        longest: Duration,
    ) -> Option<(Arc<Analysis>, Ending)> {
        let stored = self.0.get(key)?;
        let enough = stored.iter().filter_map(|analysis| Some((analysis, effort.met_by(analysis, longest)?)));
        let (analysis, ending) = enough.max_by_key(|(analysis, _)| (analysis.solved, analysis.depth))?;
        Some((analysis.clone(), ending))
    }

    pub(super) fn store(&self, key: Key, new: &Arc<Analysis>) {
        self.0.entry(key).and_upsert_with(|stored| {
            let older =
                stored.iter().flat_map(|entry| entry.value().iter()).filter(|old| !new.supersedes(old));
            std::iter::once(new).chain(older).take(ANALYSES_A_KEY).cloned().collect()
        });
    }
}

fn bytes(key: &Key, analyses: &Analyses) -> u32 {
    let of_line = |line: &Line| size_of::<Line>() + size_of_val(&line.moves[..]) + ALLOCATION_OVERHEAD;
    let of_analysis = |analysis: &Arc<Analysis>| {
        size_of::<Analysis>() + 2 * ALLOCATION_OVERHEAD + analysis.lines.iter().map(of_line).sum::<usize>()
    };
    let of_key = size_of::<Key>() + size_of_val(&key.searchmoves[..]);
    (ENTRY_OVERHEAD + of_key + analyses.iter().map(of_analysis).sum::<usize>()) as u32
}
