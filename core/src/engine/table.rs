//! The transposition table: what searches have learnt about positions, shared without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

use super::memory::{self, Pages};
use super::value::Value;
use crate::chess::Move;

const WAYS: usize = 3;
const CHECK_BITS: usize = 21;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const GENERATIONS: u8 = 32;
/// How many generations pass while as many entries are written as the table holds.
const GENERATIONS_A_FILL: u64 = 8;
/// Keys spread evenly, so the first clusters are as full as any. The smallest table has more.
const SAMPLED_CLUSTERS: usize = 1024;
/// Keeps stored depths positive, so that an empty slot is the shallowest of all.
const DEPTH_OFFSET: i32 = 2;

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// Nothing: only the evaluation is known.
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    #[inline(always)]
    pub(super) fn is_upper(self) -> bool {
        self as u8 & Self::Upper as u8 != 0
    }

    #[inline(always)]
    pub(super) fn is_lower(self) -> bool {
        self as u8 & Self::Lower as u8 != 0
    }
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// Keys can collide, so this may not be legal.
    pub(super) best: Option<Move>,
    pub(super) score: Value,
    /// The network's own output, before any correction.
    pub(super) eval: Value,
    pub(super) depth: i32,
    pub(super) bound: Bound,
    /// Whether the position has been on a best line.
    pub(super) was_pv: bool,
}

impl Entry {
    /// Whether the bound proves on which side of `threshold` the true score lies.
    #[inline(always)]
    pub(super) fn is_cutoff_at(&self, threshold: Value) -> bool {
        if self.score >= threshold { self.bound.is_lower() } else { self.bound.is_upper() }
    }

    #[inline(always)]
    fn pack(self, generation: u8) -> u64 {
        u64::from(self.best.map_or(0, Move::bits))
            | u64::from(self.score as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from((self.depth + DEPTH_OFFSET) as u8) << 48
            | (self.bound as u64) << 56
            | u64::from(self.was_pv) << 58
            | u64::from(generation) << 59
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        Self {
            best: Move::from_bits(word as u16),
            score: ((word >> 16) as i16).into(),
            eval: ((word >> 32) as i16).into(),
            depth: i32::from((word >> 48) as u8) - DEPTH_OFFSET,
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][(word >> 56) as usize & 3],
            was_pv: word >> 58 & 1 != 0,
        }
    }
}

/// Three entries and their checks, in half a cache line.
///
/// A check is a hash of the key and the entry. If two threads write at once and leave an entry with
/// the other's check, it matches no key, so no lock is needed.
#[derive(Zeroable)]
#[repr(C, align(32))]
struct Cluster {
    entries: [AtomicU64; WAYS],
    checks: AtomicU64,
}

#[inline(always)]
fn check(key: u64, word: u64) -> u64 {
    (key ^ word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CHECK_BITS)) & CHECK_MASK
}

#[inline(always)]
fn age(word: u64, generation: u8) -> i32 {
    (generation.wrapping_sub((word >> 59) as u8) % GENERATIONS).into()
}

impl Cluster {
    #[inline(always)]
    fn find(&self, key: u64) -> Option<(usize, u64)> {
        let checks = self.checks.load(Relaxed);
        for way in 0..WAYS {
            let word = self.entries[way].load(Relaxed);
            if check(key, word) == checks >> (way * CHECK_BITS) & CHECK_MASK && word != 0 {
                return Some((way, word));
            }
        }
        None
    }

    /// The way whose entry is shallowest and oldest.
    #[inline(always)]
    fn least_useful(&self, generation: u8) -> usize {
        let worth = |way: usize| {
            let word = self.entries[way].load(Relaxed);
            if word == 0 { i32::MIN } else { Entry::unpack(word).depth - 2 * age(word, generation) }
        };
        let (first, second, third) = (worth(0), worth(1), worth(2));
        if third < first.min(second) { 2 } else { usize::from(second < first) }
    }
}

/// A transposition table. Any number of searches may use one at once, and each gains from the rest.
///
/// Entries age by how much has been written since, not by the number of searches, so many short
/// searches do not push out deep results.
pub struct Table {
    clusters: Pages<Cluster>,
    written: AtomicU64,
}

impl Table {
    /// An empty table of this size, at least 1 MB. If memory is short, the largest half, quarter
    /// and so on that fits.
    pub fn new(megabytes: usize) -> Self {
        let clusters_in = |megabytes: usize| megabytes.saturating_mul((1 << 20) / size_of::<Cluster>());
        let clusters = std::iter::successors(Some(megabytes), |size| Some(size / 2))
            .take_while(|&size| size > 1)
            .find_map(|size| Pages::try_zeroed(clusters_in(size)))
            .unwrap_or_else(|| Pages::zeroed(clusters_in(1)));
        Self { clusters, written: AtomicU64::new(0) }
    }

    /// Forgets everything.
    pub fn clear(&self) {
        for cluster in self.clusters.iter() {
            cluster.entries.iter().chain([&cluster.checks]).for_each(|word| word.store(0, Relaxed));
        }
        self.written.store(0, Relaxed);
    }

    /// The share of the entries that are in use, from 0 to 1, judged from a sample.
    pub fn fill(&self) -> f64 {
        let sample = self.clusters.iter().take(SAMPLED_CLUSTERS).flat_map(|cluster| &cluster.entries);
        sample.filter(|word| word.load(Relaxed) != 0).count() as f64 / (SAMPLED_CLUSTERS * WAYS) as f64
    }

    /// Counts `entries` more as written, and returns the generation to write from now on.
    pub(super) fn advance(&self, entries: u64) -> u8 {
        let a_generation = (self.clusters.len() * WAYS) as u64 / GENERATIONS_A_FILL;
        (self.written.fetch_add(entries, Relaxed) / a_generation) as u8 % GENERATIONS
    }

    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[((u128::from(key) * self.clusters.len() as u128) >> 64) as usize]
    }

    /// Starts loading the entries for `key` into the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        memory::prefetch(self.cluster(key));
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<Entry> {
        self.cluster(key).find(key).map(|(_, word)| Entry::unpack(word))
    }

    /// Stores `entry`, unless a much deeper one for the same position is still young.
    #[inline(always)]
    pub(super) fn store(&self, key: u64, mut entry: Entry, generation: u8) {
        let cluster = self.cluster(key);
        let way = match cluster.find(key) {
            Some((way, word)) => {
                let old = Entry::unpack(word);
                let allowance = 3 + 2 * i32::from(entry.was_pv) + age(word, generation) / 2;
                let best = entry.best.or(old.best);
                if entry.bound != Bound::Exact && entry.depth + allowance < old.depth {
                    entry = old;
                }
                // An exact score belongs to its own move. Otherwise the newest is the best guess.
                if entry.bound != Bound::Exact {
                    entry.best = best;
                }
                way
            }
            None => cluster.least_useful(generation),
        };
        let (word, shift) = (entry.pack(generation), way * CHECK_BITS);
        cluster.entries[way].store(word, Relaxed);
        let others = cluster.checks.load(Relaxed) & !(CHECK_MASK << shift);
        cluster.checks.store(others | check(key, word) << shift, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Square;
    use crate::chess::zobrist::scramble;

    fn entry(depth: i32, score: Value) -> Entry {
        let best = Some(Move::plain(Square::E2, Square::E4));
        Entry { best, score, eval: -7, depth, bound: Bound::Lower, was_pv: false }
    }

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let table = Table::new(1);
        table.store(99, entry(-1, -31_990), 31);
        assert_eq!(table.probe(99), Some(entry(-1, -31_990)));
        assert_eq!(table.probe(98), None);
        table.clear();
        assert_eq!(table.probe(99), None);
    }

    #[test]
    fn the_fill_is_the_share_of_entries_in_use() {
        let table = Table::new(1);
        assert_eq!(table.fill(), 0.0);
        let tenth = (table.clusters.len() * WAYS / 10) as u64;
        (0..tenth).for_each(|key| table.store(scramble(key), entry(3, 0), 0));
        assert!((table.fill() - 0.1).abs() < 0.02, "{}", table.fill());
    }

    #[test]
    fn deep_entries_outlast_shallow_ones_until_they_are_old() {
        let table = Table::new(1);
        table.store(1, entry(20, 0), 0);
        (2..50).for_each(|key| table.store(key, entry(3, 0), 0));
        assert!(table.probe(1).is_some());
        (2..50).for_each(|key| table.store(key, entry(3, 0), 16));
        assert_eq!(table.probe(1), None);
    }

    #[test]
    fn a_deep_exact_score_keeps_its_own_move() {
        let (table, deep) = (Table::new(1), Entry { bound: Bound::Exact, ..entry(20, 5) });
        table.store(1, deep, 0);
        table.store(1, Entry { best: Some(Move::plain(Square::A2, Square::A3)), ..entry(1, 9) }, 0);
        assert_eq!(table.probe(1), Some(deep));
    }

    #[test]
    fn generations_pass_by_writing_not_by_searching() {
        let table = Table::new(1);
        assert!((0..1000).all(|_| table.advance(1) == 0));
        table.advance(50_000);
        assert_eq!(table.advance(0), 4);
    }

    #[test]
    fn racing_threads_never_read_another_keys_entry() {
        let table = Table::new(1);
        std::thread::scope(|scope| {
            for thread in 0..4 {
                let table = &table;
                scope.spawn(move || {
                    for step in 0..100_000 {
                        // Small keys all fall into one cluster.
                        let key = 1 + scramble(step * 4 + thread) % 8;
                        table.store(key, entry(5, key as Value), 0);
                        assert!(table.probe(9 - key).is_none_or(|found| found.score == 9 - key as Value));
                    }
                });
            }
        });
    }
}
