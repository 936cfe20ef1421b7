//! Any bytes as a PGN file.

#![no_main]

use std::io::{self, Read};

use autochess::chess::notation::pgn::{PgnGame, Reader};
use autochess_fuzz::check_message;

/// Input that arrives a few bytes at a time, as from a pipe.
struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(self.0.len() % 3 + 1);
        self.0.read(&mut buffer[..most])
    }
}

/// A game's error, and what could be read before it.
type Failure = (String, Option<Box<PgnGame>>);

fn read(input: impl Read) -> Vec<Result<PgnGame, Failure>> {
    Reader::new(input).map(|game| game.map_err(|error| (error.to_string(), error.partial))).collect()
}

/// What is written reads back as the same game, and is then written the same again.
fn check_round_trip(game: &PgnGame) {
    let written = game.to_string();
    // Twice over, since a game must also end where it should.
    let games = read(written.repeat(2).as_bytes());
    let [Ok(first), Ok(second)] = &games[..] else { panic!("{written}\nreads back as {games:?}") };
    for again in [first, second] {
        assert_eq!(again.game(), game.game(), "{written}");
        assert_eq!(again.to_string(), written);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let games = read(bytes);
    assert_eq!(read(Drip(bytes)), games);
    for game in &games {
        match game {
            Ok(game) => {
                game.warnings().iter().for_each(check_message);
                check_round_trip(game);
            }
            Err((message, partial)) => {
                check_message(message);
                partial.iter().for_each(|game| check_round_trip(game));
            }
        }
    }
});
