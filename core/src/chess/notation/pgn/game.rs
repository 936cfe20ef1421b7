//! A game with everything that PGN says about it.

use super::{tag, words};
use crate::chess::notation::{Warning, text};
use crate::chess::{Color, Game, Move, Outcome};

/// A game with its tags, comments, glyphs and variations.
///
/// It displays in PGN's export format, with an empty line after it. That text always reads back as
/// the same game: missing tags are filled in, and `FEN` and `Variant` are made to agree with it.
///
/// ```
/// use autochess::chess::notation::pgn::PgnGame;
/// use autochess::chess::{Game, Position};
///
/// let mut game = Game::new(Position::initial());
/// game.play(game.position().parse_move("e4")?).ok_or("illegal move")?;
/// let mut pgn = PgnGame::new(&game);
/// pgn.set_tag("Result", "1-0");
/// assert!(pgn.to_string().ends_with("[Result \"1-0\"]\n\n1. e4 1-0\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PgnGame {
    pub(super) tags: Vec<(String, String)>,
    pub(super) game: Game,
    /// The comments before the first move.
    pub(super) preface: Vec<String>,
    /// One for each move of `game`.
    pub(super) notes: Vec<Notes>,
    /// The termination marker.
    pub(super) result: &'static str,
    pub(super) warnings: Vec<Warning>,
}

/// What follows a move of the main line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Notes {
    pub nags: Vec<u16>,
    pub list: Vec<Note>,
}

impl Notes {
    pub(super) fn add_comment(&mut self, text: &str) {
        self.list.extend(Some(tidy_comment(text)).filter(|text| !text.is_empty()).map(Note::Comment));
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Note {
    Comment(String),
    /// What might have been played instead, in reading order and without its own brackets.
    Variation(Vec<Item>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Item {
    /// A legal move, or `None` for a pass, with its glyphs.
    Move(Option<Move>, Vec<u16>),
    Comment(String),
    /// Starts an alternative to the last move.
    Open,
    Close,
}

impl PgnGame {
    /// `game` with the seven tags that every game has, and those that its start and rules need.
    /// The result is set if the rules have ended it.
    pub fn new(game: &Game) -> Self {
        let result = result_by_the_rules(game);
        let notes = vec![Notes::default(); game.moves().len()];
        let (tags, preface, warnings) = Default::default();
        let mut pgn = Self { tags, game: game.clone(), preface, notes, result, warnings };
        pgn.tags = pgn.exported_tags().into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        pgn
    }

    /// The names and values of the tags, as they were read or set.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// The value of the tag called `name`, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tag::find(&self.tags, name)
    }

    /// Adds a tag, or changes its value. `Result` also sets the marker that ends the moves.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        if name.eq_ignore_ascii_case("Result") {
            self.result = read_result(value).unwrap_or("*");
        }
        match self.tags.iter_mut().rfind(|(other, _)| other.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.into(),
            None => self.tags.push((name.into(), value.into())),
        }
    }

    /// [`Self::set_tag`], unless the tag already has a value other than `?`.
    pub fn fill_tag(&mut self, name: &str, value: &str) {
        if matches!(self.tag(name), None | Some("" | "?")) {
            self.set_tag(name, value);
        }
    }

    /// If the game is over, sets `Result`, and `Termination` where PGN has a word for how it ended.
    pub fn set_outcome(&mut self, outcome: &Outcome) {
        if outcome.is_over() {
            self.set_tag("Result", outcome.result(self.game().position().turn()));
        }
        match outcome {
            Outcome::Timeout(..) => self.set_tag("Termination", "time forfeit"),
            Outcome::Forfeit(_) => self.set_tag("Termination", "abandoned"),
            _ => {}
        }
    }

    /// This record with `game` as its main line, as after a move or a takeback. The tags stay, and so
    /// do the clocks, comments and variations of the moves that both have.
    ///
    /// ```
    /// use autochess::chess::notation::pgn::PgnGame;
    ///
    /// let pgn: PgnGame = "[White \"Ann\"] 1. e4 {[%clk 0:03:00]} *".parse()?;
    /// let mut game = pgn.game().clone();
    /// game.play(game.position().parse_move("c5")?).ok_or("illegal move")?;
    /// let next = pgn.with_game(&game);
    /// assert_eq!(next.tag("White"), Some("Ann"));
    /// assert!(next.to_string().ends_with("1. e4 { [%clk 0:03:00] } 1... c5 *\n\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_game(mut self, game: &Game) -> Self {
        /// The tags that describe how the old moves ended.
        const OUTDATED: [&str; 5] =
            ["PlyCount", "Termination", "CurrentPosition", "WhiteReview", "BlackReview"];
        if *game == self.game {
            return self;
        }
        let pairs = self.game.moves().iter().zip(game.moves());
        self.notes
            .truncate(pairs.take_while(|(old, new)| old == new && self.game.start() == game.start()).count());
        self.notes.resize(game.moves().len(), Notes::default());
        self.tags.retain(|(name, _)| !OUTDATED.iter().any(|outdated| outdated.eq_ignore_ascii_case(name)));
        self.set_tag("Result", result_by_the_rules(game));
        Self { game: game.clone(), ..self }
    }

    /// The main line. It may have [null moves](Move::is_null).
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What the reader had to assume, drop or set aside.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// For a game that was read by other means than a [`Reader`](super::Reader).
    #[doc(hidden)]
    pub fn with_warnings(self, warnings: Vec<Warning>) -> Self {
        Self { warnings, ..self }
    }

    #[doc(hidden)]
    pub fn with_warning(mut self, warning: Option<Warning>) -> Self {
        self.warnings.extend(warning);
        self
    }

    /// The warnings as `%` lines, to write before the game.
    pub fn warning_lines(&self) -> String {
        self.warnings.iter().map(super::escape_line).collect()
    }

    /// The result as the PGN gives it: `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub fn result(&self) -> &'static str {
        self.result
    }

    /// What follows each move of the main line.
    #[doc(hidden)]
    pub fn notes(&self) -> &[Notes] {
        &self.notes
    }

    /// The comments before the first move, to change.
    #[doc(hidden)]
    pub fn preface_mut(&mut self) -> &mut Vec<String> {
        &mut self.preface
    }

    /// What follows each move, to change.
    #[doc(hidden)]
    pub fn notes_mut(&mut self) -> &mut [Notes] {
        &mut self.notes
    }
}

pub(super) fn result_by_the_rules(game: &Game) -> &'static str {
    match game.winner() {
        Some(Color::White) => "1-0",
        Some(Color::Black) => "0-1",
        None if game.state().is_over() => "1/2-1/2",
        None => "*",
    }
}

/// The standard's spelling of a `Result` tag's value.
pub(super) fn read_result(value: &str) -> Option<&'static str> {
    words::result(&text::plain(value).replace(' ', ""))
}

/// `text` as a comment is kept. Line ends stay, except where another program could take what
/// follows for a tag, an escape or the end of the game, or where they split a `[%command]`.
pub(super) fn tidy_comment(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    let mut in_command = false;
    for line in text.lines().map(|line| line.trim_matches(text::is_blank)).filter(|line| !line.is_empty()) {
        if !(tidy.is_empty() || (tidy.ends_with('[') && line.starts_with('%'))) {
            tidy.push(if in_command || line.starts_with(['[', '%']) { ' ' } else { '\n' });
        }
        tidy.extend(line.chars().map(|symbol| match symbol {
            '}' => ')',
            _ if symbol.is_control() => ' ',
            _ => symbol,
        }));
        in_command = line.rmatches(['[', ']']).next().map_or(in_command, |bracket| bracket == "[");
    }
    tidy
}
