//! The puzzles that ship, and choosing among them.
//!
//! The file is [`MAGIC`]; a count of the sets of themes that occur, and each as a mask; and then a record for each
//! puzzle, the easiest first: the index of its set, the length of its [bits](super::bits) in bytes, and those. A mask
//! has eight bytes, a count or index two and a length one, all little-endian.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{Puzzle, Theme, bits, rating};

const MAGIC: &[u8] = b"autochess puzzles 1\n";
/// How far a puzzle's rating may be from the one asked for: as a rule, and where that leaves little choice.
const NEAR: [u16; 2] = [100, Collection::CLOSE_ENOUGH];
/// With fewer to choose from, a pupil would soon see the same one again.
const ENOUGH_CHOICE: usize = 20;

/// Puzzles to choose from. Each is unpacked only when it is chosen.
pub struct Collection<'a> {
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    rating: u16,
    themes: u64,
    bytes: &'a [u8],
}

fn mask(themes: &[Theme]) -> u64 {
    themes.iter().fold(0, |mask, &theme| mask | 1 << theme as usize)
}

impl Entry<'_> {
    fn puzzle(&self) -> Option<Puzzle> {
        bits::read(self.bytes, 8)
    }
}

impl<'a> Collection<'a> {
    /// A puzzle that is further than this from the rating asked for is chosen only for want of nearer ones.
    pub const CLOSE_ENOUGH: u16 = 150;

    /// The puzzles that ship: wins from real games.
    pub fn embedded() -> &'static Collection<'static> {
        static EMBEDDED: LazyLock<Collection> = LazyLock::new(|| {
            Collection::from_bytes(include_bytes!("collection.bin")).expect("a test reads this file")
        });
        &EMBEDDED
    }

    /// Reads a collection's file.
    #[doc(hidden)]
    pub fn from_bytes(bytes: &'a [u8]) -> Option<Self> {
        let (count, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (sets, mut rest) = rest.split_at_checked(8 * usize::from(u16::from_le_bytes(*count)))?;
        let mut entries = Vec::new();
        while let Some(&[low, high, length]) = rest.split_off(..3) {
            let themes =
                u64::from_le_bytes(*sets.as_chunks().0.get(usize::from(u16::from_le_bytes([low, high])))?);
            let bytes = rest.split_off(..usize::from(length))?;
            entries.push(Entry {
                rating: rating::LOWEST + rating::STEP * u16::from(*bytes.first()?),
                themes,
                bytes,
            });
        }
        rest.is_empty().then_some(Self { entries })
    }

    /// The file that holds `puzzles`. `None` if they have more sets of themes than it can count.
    #[doc(hidden)]
    pub fn file_of(puzzles: &[Puzzle]) -> Option<Vec<u8>> {
        let record =
            |puzzle: &Puzzle| (bits::write(puzzle).groups(8).collect::<Vec<_>>(), mask(&puzzle.themes()));
        let records: BTreeSet<_> = puzzles.iter().map(record).collect();
        let sets = Vec::from_iter(records.iter().map(|&(_, themes)| themes).collect::<BTreeSet<_>>());
        let mut file = [MAGIC, &u16::try_from(sets.len()).ok()?.to_le_bytes()].concat();
        file.extend(sets.iter().flat_map(|set| set.to_le_bytes()));
        for (bytes, themes) in records {
            file.extend((sets.binary_search(&themes).ok()? as u16).to_le_bytes());
            file.push(bytes.len().try_into().ok()?);
            file.extend(bytes);
        }
        Some(file)
    }

    /// Every puzzle, the easiest first.
    pub fn iter(&self) -> impl Iterator<Item = Puzzle> {
        self.entries.iter().filter_map(Entry::puzzle)
    }

    /// How many puzzles have all of `themes`.
    pub fn count(&self, themes: &[Theme]) -> usize {
        self.with(themes).count()
    }

    fn with(&self, themes: &[Theme]) -> impl Iterator<Item = &Entry<'a>> {
        let wanted = mask(themes);
        self.entries.iter().filter(move |entry| entry.themes & wanted == wanted)
    }

    /// `count` different puzzles with all of `themes`, the easiest first, or as many as there are. They are drawn
    /// from those within 100 of `rating`; if those are few, from those within 150; and failing that, from the nearest.
    pub fn choose(&self, rating: Option<u16>, themes: &[Theme], count: usize, seed: u64) -> Vec<Puzzle> {
        let mut pool: Vec<_> = self.with(themes).collect();
        if let Some(rating) = rating {
            let distance = |entry: &Entry| entry.rating.abs_diff(rating);
            let [near, close] = NEAR.map(|most| pool.iter().filter(|entry| distance(entry) <= most).count());
            let most = if near >= count.saturating_add(ENOUGH_CHOICE) {
                NEAR[0]
            } else if close >= count {
                NEAR[1]
            } else {
                let mut distances: Vec<_> = pool.iter().map(|entry| distance(entry)).collect();
                distances.sort_unstable();
                distances.get(count.max(ENOUGH_CHOICE / 4) - 1).copied().unwrap_or(u16::MAX)
            };
            pool.retain(|entry| distance(entry) <= most);
        }
        // The first steps of a Fisher-Yates shuffle, in numbers that are the same on every processor.
        let (mut random, count) = (fastrand::Rng::with_seed(seed), count.min(pool.len()));
        for place in 0..count {
            let other = random.u32(place as u32..pool.len() as u32);
            pool.swap(place, other as usize);
        }
        pool[..count].sort_by_key(|entry| entry.rating);
        pool[..count].iter().filter_map(|entry| entry.puzzle()).collect()
    }
}
