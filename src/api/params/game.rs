//! The game that a request is about.

use serde::Deserialize;
use utoipa::ToSchema;

use super::games_text::GamesText;
use super::lenient::text;
use super::moves::{MoveList, read_square};
use super::numbers::Plies;
use crate::api::answer::About;
use crate::api::limits::Limits;
use crate::api::problem::{Code, Problem};
use crate::chess::notation::pgn::{PgnError, PgnGame};
use crate::chess::notation::{
    Fen, Language, Listing, MoveError, Numbering, Warning, WrittenMove, split_moves,
};
use crate::chess::{Board, Game, Move, Piece, Position, Rules, Square};
use crate::import::{self, Link};

/// More than any position has moves.
const MOST_CHOICES: usize = 1000;
/// Any more would only say the same again.
const MOST_WARNINGS: usize = 16;
pub(crate) const SEVERAL_GAMES: &str =
    "The PGN holds more than one game. Give one at a time, or send them to /v1/review.";

/// A position, and the moves played from it.
#[derive(Clone, Default, Deserialize, ToSchema)]
pub struct GameParams {
    /// The position as FEN or EPD; only the board is required. Without this, `listing` or `pgn`, or with
    /// `startpos`, it is the initial position. An analysis link of Lichess or Chess.com gives what it holds.
    #[schema(examples("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"))]
    #[serde(default, deserialize_with = "text")]
    pub fen: Option<String>,
    /// The position as pieces and square numbers, from 0 (a8) to 63 (h1), with the optional flags `TURN`,
    /// `CASTLE`, `EP`, `CLOCK`, `MOVE`, `PIECES` and `BASE`. Not together with `fen` or `pgn`.
    #[schema(examples("WK 60, WP 52, BK 04, TURN W"))]
    #[serde(default, deserialize_with = "text")]
    pub listing: Option<String>,
    /// A game. The position is the end of its main line, and its moves are the history. A review takes
    /// many games. The JSON exports and the analysis links of Lichess and Chess.com are read too.
    #[schema(value_type = Option<String>, examples("1. e4 e5 2. Nf3"))]
    pub pgn: Option<GamesText>,
    /// The moves played from that position, in UCI or SAN. Repetitions are seen only through these.
    #[schema(value_type = Vec<String>, required = false, examples("e4"))]
    pub moves: Option<MoveList>,
    /// The rules; by default those of a PGN's `Variant` tag, or else `standard`. Under `autochess` an
    /// attacked rook may not castle, and a pawn promotes to the highest piece that its side lacks.
    pub rules: Option<Rules>,
    /// The language of the piece letters in every move and PGN of the request. By default it is English, or
    /// for a whole game the one that makes it legal.
    pub language: Option<Language>,
}

/// What [`GameParams`] give.
#[derive(Clone)]
pub struct GameInput {
    /// The game.
    pub game: Game,
    /// Set when the request used a listing.
    pub(crate) numbering: Option<Numbering>,
    /// As the request named it.
    pub(crate) language: Option<Language>,
    /// Set when the request used PGN.
    pub(crate) pgn: Option<Box<PgnGame>>,
    /// What had to be assumed or dropped to read it.
    pub warnings: Vec<Warning>,
}

pub(crate) fn no_game() -> Problem {
    Problem::new(Code::InvalidPgn, "The PGN holds no game.").about("pgn")
}

impl GameParams {
    /// The games of a lone `pgn`, or else the one game that the parameters give.
    pub(crate) fn games(
        &self,
        limits: &Limits,
    ) -> Result<Box<dyn Iterator<Item = Result<PgnGame, PgnError>> + '_>, Problem> {
        Ok(match self {
            Self { pgn: Some(pgn), fen: None, listing: None, moves: None, .. } => {
                Box::new(self.reader(pgn, limits))
            }
            _ => Box::new([Ok(self.read(limits)?.into_pgn())].into_iter()),
        })
    }

    fn reader<'a>(
        &self,
        pgn: &'a GamesText,
        limits: &Limits,
    ) -> impl Iterator<Item = Result<PgnGame, PgnError>> + use<'a> {
        let (rules, language) = (self.rules, self.language);
        pgn.games(import::Options { rules, language, encoding: None, limits: limits.pgn(), keep_text: true })
    }

    /// The game, with its moves played.
    pub fn read(&self, limits: &Limits) -> Result<GameInput, Problem> {
        let mut input = match self.without_link()? {
            Some(plain) => plain.play_moves(limits)?,
            None => self.play_moves(limits)?,
        };
        input.warnings.extend(input.game.warning().filter(|warning| !input.warnings.contains(warning)));
        Ok(input)
    }

    /// If `fen` is a link: the same parameters, with what it holds in its place.
    fn without_link(&self) -> Result<Option<Self>, Problem> {
        let Some(link) = self.fen.as_deref().filter(|_| self.pgn.is_none()).and_then(Link::read) else {
            return Ok(None);
        };
        let link = link.map_err(|error| Problem::new(Code::InvalidFen, error).about("fen"))?;
        let pgn = link.pgn.is_some().then(|| link.to_pgn().into());
        let fen = link.fen.filter(|_| pgn.is_none());
        Ok(Some(Self { fen, pgn, rules: self.rules.or(link.rules), ..self.clone() }))
    }

    fn play_moves(&self, limits: &Limits) -> Result<GameInput, Problem> {
        let mut input = self.before_moves(limits)?;
        let Some(moves) = &self.moves else { return Ok(input) };
        let Err(problem) = input.play_all("moves", moves, self.language, limits) else { return Ok(input) };

        // Only a list that fails in English is worth trying in the other languages.
        let mut input = self.before_moves(limits)?;
        let texts = split_moves(&moves.text(), input.numbering);
        if self.language.is_some() || texts.len() < 2 {
            return Err(problem);
        }
        let unclear = |error| Problem::new(Code::InvalidMove, error).about("moves");
        let language = Language::of_game(input.position(), &texts).map_err(unclear)?;
        if language == Language::ENGLISH {
            return Err(problem);
        }
        input.warnings.push(Warning::LanguageAssumed(language));
        input.play_all("moves", moves, Some(language), limits).map(|()| input)
    }

    /// The pieces of a lone `fen` or `listing`, however they stand.
    pub(crate) fn placement(&self) -> Option<(Board, Option<Numbering>)> {
        let plain = self.without_link().ok()?;
        let Self { fen, listing, pgn, .. } = plain.as_ref().unwrap_or(self);
        match (fen, listing, pgn) {
            _ if self.moves.as_ref().is_some_and(|moves| !moves.text().trim().is_empty()) => None,
            (Some(fen), None, None) => Some((*fen.parse::<Fen>().ok()?.board(), None)),
            (None, Some(listing), None) => {
                listing.parse::<Listing>().ok().map(|listing| (*listing.board(), Some(listing.numbering())))
            }
            _ => None,
        }
    }

    /// Roughly how much text there is to read.
    pub(crate) fn bytes(&self) -> usize {
        let texts = [&self.fen, &self.listing].into_iter().flatten().map(String::len);
        texts
            .chain(self.pgn.as_ref().map(GamesText::bytes))
            .chain(self.moves.as_ref().map(MoveList::bytes))
            .sum()
    }

    fn before_moves(&self, limits: &Limits) -> Result<GameInput, Problem> {
        let rules = self.rules.unwrap_or_default();
        let (name, resolved, numbering) = match (&self.fen, &self.listing, &self.pgn) {
            (None, None, None) => ("fen", Ok((Position::initial_under(rules), Vec::new())), None),
            (None, None, Some(pgn)) => return self.one_game(pgn, limits),
            (Some(fen), None, None) => {
                let unreadable = |error| Problem::new(Code::InvalidFen, error).about("fen");
                ("fen", fen.parse::<Fen>().map_err(unreadable)?.resolve(rules), None)
            }
            (None, Some(listing), None) => {
                let unreadable = |error| Problem::new(Code::InvalidListing, error).about("listing");
                let listing = listing.parse::<Listing>().map_err(unreadable)?;
                ("listing", listing.resolve(rules), Some(listing.numbering()))
            }
            (Some(_), Some(_), None) => {
                return Err(Problem::invalid("listing", "Give fen or listing, not both."));
            }
            (.., Some(_)) => return Err(Problem::invalid("pgn", "Give only one of fen, listing and pgn.")),
        };
        let (position, warnings) = resolved.map_err(|error| Problem::from(error).about(name))?;
        Ok(GameInput { game: Game::new(position), numbering, language: self.language, pgn: None, warnings })
    }

    fn one_game(&self, pgn: &GamesText, limits: &Limits) -> Result<GameInput, Problem> {
        let mut games = self.reader(pgn, limits);
        let game = games.next().ok_or_else(no_game)?.map_err(|error| Problem::from(&error))?;
        match games.next() {
            None => Ok(GameInput {
                game: game.game().clone(),
                numbering: None,
                language: self.language,
                warnings: game.warnings().into(),
                pgn: Some(game.into()),
            }),
            Some(Err(error)) => Err(Problem::from(&error)),
            Some(Ok(_)) => Err(Problem::new(Code::InvalidPgn, SEVERAL_GAMES).about("pgn")),
        }
    }
}

impl GameInput {
    pub(crate) fn position(&self) -> &Position {
        self.game.position()
    }

    pub(crate) fn about(&self) -> About {
        About::new(self.position(), self.numbering, &self.warnings)
    }

    /// The game with its warnings, and with the tags and notes of any PGN that it began with.
    pub(crate) fn into_pgn(self) -> PgnGame {
        let pgn = self.pgn.map_or_else(|| PgnGame::new(&self.game), |pgn| pgn.with_game(&self.game));
        pgn.with_warnings(self.warnings)
    }

    /// Takes the game back to where it stood after `ply` plies, if that is given.
    pub(crate) fn at_ply(mut self, ply: Option<Plies>) -> Result<Self, Problem> {
        let Some(ply) = ply.map(Plies::get) else { return Ok(self) };
        let plies = self.game.moves().len();
        if ply > plies {
            return Err(Problem::invalid("ply", format!("ply is {ply}, and the game has only {plies}.")));
        }
        self.game = self.game.up_to(ply);
        Ok(self)
    }

    /// Plays the moves that the parameter `name` gives.
    pub(crate) fn play_all(
        &mut self,
        name: &str,
        moves: &MoveList,
        language: Option<Language>,
        limits: &Limits,
    ) -> Result<(), Problem> {
        let room = limits.plies.saturating_sub(self.game.moves().len());
        let list = moves.read(self.numbering, language, room + 1);
        if list.len() > room {
            return Err(limits.history_too_long().about(name));
        }
        for (written, ply) in list.into_iter().zip(1..) {
            let mv = written.and_then(|written| self.resolve_and_warn(written, false));
            let played = self.game.play(mv.map_err(|problem| problem.about(name).at_ply(ply))?);
            debug_assert!(played.is_some(), "a move that was resolved can be played");
        }
        Ok(())
    }

    /// The one legal move that the parameter `name` gives.
    pub(crate) fn one_move(
        &mut self,
        name: &str,
        list: &MoveList,
        auto_queen: bool,
    ) -> Result<Move, Problem> {
        let mut moves = list.read(self.numbering, self.language, 2);
        let written = match moves.len() {
            1 => moves.remove(0),
            _ => Err(Problem::new(Code::InvalidMove, format!("{name} must be one move."))),
        };
        written
            .and_then(not_null)
            .and_then(|written| self.resolve_and_warn(written, auto_queen))
            .map_err(|problem| problem.about(name))
    }

    /// The moves that the parameter `name` lists, each legal in the present position.
    pub(crate) fn choices(&self, name: &str, list: &MoveList) -> Result<Vec<Move>, Problem> {
        let resolve = |written: Result<_, _>| self.resolve(not_null(written?)?, false);
        let moves = list.read(self.numbering, self.language, MOST_CHOICES).into_iter().map(resolve);
        moves.collect::<Result<_, _>>().map_err(|problem| problem.about(name))
    }

    /// The square that the parameter `name` gives.
    pub(crate) fn square(&self, name: &str, text: &str) -> Result<Square, Problem> {
        read_square(text, self.numbering).map_err(|detail| Problem::invalid(name, detail))
    }

    fn resolve_and_warn(&mut self, written: WrittenMove, auto_queen: bool) -> Result<Move, Problem> {
        let mv = self.resolve(written, auto_queen)?;
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.extend(written.false_mark(self.game.position(), mv));
        }
        Ok(mv)
    }

    fn resolve(&self, written: WrittenMove, auto_queen: bool) -> Result<Move, Problem> {
        let error = match written.resolve(self.position()) {
            Ok(mv) => return Ok(mv),
            Err(error) => error,
        };
        if let (MoveError::PromotionRequired(moves), true) = (&error, auto_queen)
            && let Some(&mv) = moves.iter().find(|mv| mv.promotion() == Some(Piece::Queen))
        {
            return Ok(mv);
        }
        Err(Problem::of_move(error, self.position(), self.numbering))
    }
}

/// A game's record may have a null move, but nobody may choose one.
fn not_null(written: WrittenMove) -> Result<WrittenMove, Problem> {
    let refusal = || Problem::new(Code::InvalidMove, "A null move can be given only in moves or pgn.");
    if written.is_null() { Err(refusal()) } else { Ok(written) }
}
