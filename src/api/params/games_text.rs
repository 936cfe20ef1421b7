//! The parameter `pgn`: a text, or the files that were uploaded.

use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::lenient::text;
use crate::chess::notation::Warning;
use crate::chess::notation::pgn::{PgnError, PgnGame};
use crate::encoding::{self, Encoding};
use crate::import;

/// Games in any format that [`import::games`] reads. Make one from a string, or from files.
#[derive(Clone, Debug, Default)]
pub struct GamesText(Vec<GamesFile>);

/// One file of games. No game runs on from one file into the next.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(from = "Carried", into = "Carried")]
pub struct GamesFile {
    /// For errors.
    pub name: Option<String>,
    /// Its content.
    pub bytes: Vec<u8>,
    /// Its encoding, if that was declared.
    pub encoding: Option<&'static Encoding>,
    /// If it is part of a larger text whose encoding had to be guessed: the guess.
    pub guess: Option<&'static Encoding>,
}

/// A file among a request's other values, which are JSON and so cannot be bytes.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Carried {
    name: Option<String>,
    /// A character for each byte.
    latin1: String,
    encoding: Option<String>,
    guess: Option<String>,
}

impl From<GamesFile> for Carried {
    fn from(file: GamesFile) -> Self {
        let [encoding, guess] = [file.encoding, file.guess].map(|encoding| Some(encoding?.name().into()));
        Self { name: file.name, latin1: decode_latin1(&file.bytes).into(), encoding, guess }
    }
}

impl From<Carried> for GamesFile {
    fn from(Carried { name, latin1, encoding, guess }: Carried) -> Self {
        let [encoding, guess] = [encoding, guess].map(|label| encoding::named(&label?));
        let is_bytes = encoding_rs::mem::is_str_latin1(&latin1);
        let bytes = if is_bytes { encode_latin1_lossy(&latin1).into() } else { latin1.into() };
        Self { name, bytes, encoding, guess }
    }
}

impl GamesFile {
    /// `files` as a value of `pgn`.
    pub(crate) fn to_value(files: Vec<Self>) -> Value {
        serde_json::to_value(files).unwrap_or_default()
    }
}

impl GamesText {
    pub(crate) fn bytes(&self) -> usize {
        self.0.iter().map(|file| file.bytes.len()).sum()
    }

    /// The games of each file in turn. They are numbered through all the files, and lines within each.
    #[expect(clippy::result_large_err, reason = "a game is larger still")]
    pub(crate) fn games(&self, options: import::Options) -> impl Iterator<Item = Result<PgnGame, PgnError>> {
        let of_each = self.0.iter().flat_map(move |file| {
            let options = import::Options { encoding: file.encoding, ..options };
            import::games(&file.bytes[..], options).map(move |game| (file, game))
        });
        of_each.zip(1..).map(|((file, game), number)| match game {
            Ok(game) => Ok(game.with_warning(file.guess.map(Warning::EncodingAssumed))),
            Err(mut error) => {
                error.game = number;
                error.file = file.name.clone().filter(|_| self.0.len() > 1);
                error.guessed_encoding = error.guessed_encoding.or(file.guess);
                Err(error)
            }
        })
    }
}

impl From<String> for GamesText {
    fn from(text: String) -> Self {
        Self(vec![GamesFile { bytes: text.into(), ..GamesFile::default() }])
    }
}

impl From<&str> for GamesText {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl FromIterator<GamesFile> for GamesText {
    fn from_iter<I: IntoIterator<Item = GamesFile>>(files: I) -> Self {
        Self(files.into_iter().collect())
    }
}

impl<'de> Deserialize<'de> for GamesText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        if value.is_object() || value[0].is_object() {
            if let Ok(files) = Vec::deserialize(&value) {
                return Ok(Self(files));
            }
            // A script may pass on an export that it has parsed.
            let json = value.to_string();
            if import::is_export(&json) {
                return Ok(json.into());
            }
        }
        Ok(text(value).map_err(serde::de::Error::custom)?.unwrap_or_default().into())
    }
}
