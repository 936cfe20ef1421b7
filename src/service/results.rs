//! Finished searches, kept for whoever asks next.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use foldhash::quality::RandomState;
use moka::policy::EvictionPolicy;
use moka::sync::Cache;

use crate::api::{Analysis, Effort, StopReason};
use crate::chess::zobrist::scramble;
use crate::chess::{Board, Move};
use crate::engine::{Query, ScoredLine};

/// A warm table reaches a depth in fewer nodes, so a newer search need not supersede an older one.
const ANALYSES_A_KEY: usize = 4;
/// What moka and the allocator add to an entry, rounded up.
const ENTRY_OVERHEAD: usize = 448;
const ALLOCATION_OVERHEAD: usize = 32;

/// What a search's answer depends on, apart from effort.
#[derive(Clone, Debug, PartialEq, Eq)]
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

    /// The key as one number, which is the same on every machine.
    pub(super) fn digest(&self) -> u64 {
        self.searchmoves.iter().fold(self.hash, |digest, mv| scramble(digest ^ u64::from(mv.bits())))
    }
}

/// The digest covers the board already, and hashing that too would be much of a hit's time.
impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.digest());
    }
}

pub(super) type Analyses = Arc<[Arc<Analysis>]>;

/// The cache, which is bounded by bytes.
pub(super) struct Results(Cache<Key, Analyses, RandomState>);

impl Results {
    pub(super) fn new(megabytes: usize) -> Self {
        let builder = Cache::builder().max_capacity((megabytes as u64) << 20).weigher(bytes);
        // The default policy turns away a new entry that has been asked for less often than an old one.
        Self(builder.eviction_policy(EvictionPolicy::lru()).build_with_hasher(RandomState::default()))
    }

    pub(super) fn find(
        &self,
        key: &Key,
        effort: &Effort,
        longest: Duration,
    ) -> Option<(Arc<Analysis>, StopReason)> {
        best_for(&self.0.get(key)?, effort, longest)
    }

    pub(super) fn store(&self, key: Key, new: &Arc<Analysis>) {
        self.0
            .entry(key)
            .and_upsert_with(|stored| merge(new, stored.as_ref().map_or(&[], |entry| entry.value())));
    }

    pub(super) fn bytes(&self) -> u64 {
        self.0.run_pending_tasks();
        self.0.weighted_size()
    }
}

/// The deepest of `analyses` that is enough for `effort`.
pub(super) fn best_for(
    analyses: &[Arc<Analysis>],
    effort: &Effort,
    longest: Duration,
) -> Option<(Arc<Analysis>, StopReason)> {
    let enough = analyses.iter().filter_map(|analysis| Some((analysis, effort.met_by(analysis, longest)?)));
    let (analysis, stop_reason) = enough.max_by_key(|(analysis, _)| (analysis.solved, analysis.depth))?;
    Some((analysis.clone(), stop_reason))
}

/// What is worth keeping for one key.
pub(super) fn merge(new: &Arc<Analysis>, older: &[Arc<Analysis>]) -> Analyses {
    let older = older.iter().filter(|old| !new.supersedes(old));
    std::iter::once(new).chain(older).take(ANALYSES_A_KEY).cloned().collect()
}

fn bytes(key: &Key, analyses: &Analyses) -> u32 {
    let of_line =
        |line: &ScoredLine| size_of::<ScoredLine>() + size_of_val(&line.moves[..]) + ALLOCATION_OVERHEAD;
    let of_analysis = |analysis: &Arc<Analysis>| {
        size_of::<Analysis>() + 2 * ALLOCATION_OVERHEAD + analysis.lines.iter().map(of_line).sum::<usize>()
    };
    let of_key = size_of::<Key>() + size_of_val(&key.searchmoves[..]);
    (ENTRY_OVERHEAD + of_key + analyses.iter().map(of_analysis).sum::<usize>()) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    #[test]
    fn a_full_cache_keeps_what_was_just_searched() {
        let results = Results::new(1);
        let solved = Arc::new(Analysis { multipv: 1, solved: true, ..Analysis::default() });
        let key = |hash| Key { hash, board: *Position::initial().board(), searchmoves: Vec::new() };
        let has = |hash| results.find(&key(hash), &Effort::UNLIMITED, Duration::MAX).is_some();
        for hash in 0..4000 {
            results.store(key(hash), &solved);
            assert!(results.bytes() <= 1 << 20);
            // Asked for again and again, so that each is more popular than the next when that is stored.
            assert!((0..3).all(|_| has(hash)), "{hash}");
        }
        assert!(!has(0));
    }
}
