//! Rated games, and the moves in them that the model learns from.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use autochess::chess::notation::pgn::{PgnGame, Reader};
use autochess::chess::{Color, Game, Move};
use autochess::engine::human::{History, Pool, Situation};
use autochess::engine::opponent::clock::seconds_in_hand;
use autochess::engine::{Clock, Elo};
use flate2::read::MultiGzDecoder;

/// The plies that count as the opening, which figures for accuracy leave out.
pub const OPENING_PLIES: usize = 10;
/// The width of a band of ratings.
pub const BAND: u16 = 200;

/// The plies before Lichess starts the clocks.
pub const UNTIMED_PLIES: usize = 2;

/// The least seconds in hand of the band that `clock` is in.
pub fn clock_band(clock: Clock) -> u16 {
    [10, 30, 60, 120, 300].into_iter().rfind(|&from| f32::from(from) <= seconds_in_hand(clock)).unwrap_or(0)
}

pub struct RatedGame {
    pub game: Game,
    /// White's, then Black's.
    pub ratings: [u16; 2],
    pub blitz: bool,
    bullet: bool,
    pub winner: Option<Color>,
    /// For each move, the mover's clock before it and the time that it took. Empty if they are not recorded.
    pub clocks: Vec<(Clock, Duration)>,
}

/// A move that a person played.
pub struct Example {
    pub situation: Situation,
    pub played: Move,
}

impl RatedGame {
    /// `None` without ratings.
    fn new(record: &PgnGame) -> Option<Self> {
        let event = record.tag("Event").unwrap_or_default().to_lowercase();
        let rating = |tag| record.tag(tag)?.parse().ok();
        Some(Self {
            game: record.game().clone(),
            ratings: [rating("WhiteElo")?, rating("BlackElo")?],
            blitz: event.contains("blitz"),
            bullet: event.contains("bullet"),
            winner: Color::ALL.into_iter().find(|color| record.result() == ["1-0", "0-1"][color.index()]),
            clocks: clocks(record).unwrap_or_default(),
        })
    }

    /// The rating of `color`, brought within the engine's range.
    pub fn elo(&self, color: Color) -> Elo {
        Elo::new(self.ratings[color.index()].min(Elo::MAX.rating())).unwrap_or(Elo::MIN)
    }

    /// For each move: the game before it, the mover's rating, and the move.
    pub fn turns(&self) -> impl Iterator<Item = (Game, Elo, Move)> {
        self.game.moves().iter().scan(Game::new(*self.game.start()), |game, &played| {
            let turn = (game.clone(), self.elo(game.position().turn()), played);
            game.play(played).map(|_| turn)
        })
    }

    /// The moves at the plies, counted from 0, that are `wanted`.
    pub fn examples(&self, foreign: bool, mut wanted: impl FnMut(usize) -> bool) -> Vec<Example> {
        let pool = Pool { blitz: self.blitz, foreign };
        let example = |(game, elo, played): (Game, Elo, Move)| {
            let (position, history) = (*game.position(), History::of(&game));
            Example { situation: Situation { position, history, rating: elo.rating(), pool }, played }
        };
        self.turns().filter(|(game, ..)| wanted(game.moves().len())).map(example).collect()
    }
}

/// The clock that each move was made on, and the time that it took. `None` if any is not recorded.
fn clocks(record: &PgnGame) -> Option<Vec<(Clock, Duration)>> {
    let (base, increment) = record.tag("TimeControl")?.split_once('+')?;
    let (base, increment) =
        (Duration::from_secs(base.parse().ok()?), Duration::from_secs(increment.parse().ok()?));
    let shown = |comment: &&str| {
        let parts = comment.split_once("[%clk ")?.1.split_once(']')?.0.split(':');
        parts.into_iter().try_fold(0, |total, part| Some(60 * total + part.parse::<u64>().ok()?))
    };
    let (mut remaining, mut clocks, mut last) = ([base; 2], Vec::new(), None);
    for (index, node) in record.tree().iter().enumerate() {
        if node.parent == last {
            let after = Duration::from_secs(node.comments.iter().find_map(shown)?);
            let before = std::mem::replace(&mut remaining[node.position.turn().index()], after);
            clocks.push((Clock::new(before, increment), (before + increment).saturating_sub(after)));
            last = Some(index);
        }
    }
    Some(clocks)
}

/// The rated games of a PGN file, but for bullet, whose errors are the clock's.
pub fn read(path: &Path) -> Result<Vec<RatedGame>> {
    Ok(read_all(path)?.into_iter().filter(|game| !game.bullet).collect())
}

/// The rated games of a PGN file, which is gzipped if its name ends in `.gz`.
pub fn read_all(path: &Path) -> Result<Vec<RatedGame>> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let gzipped = path.extension().is_some_and(|extension| extension == "gz");
    let input: Box<dyn Read> = if gzipped { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let games: Vec<_> = Reader::new(input).flatten().filter_map(|record| RatedGame::new(&record)).collect();
    ensure!(!games.is_empty(), "{} has no games with WhiteElo and BlackElo", path.display());
    Ok(games)
}
