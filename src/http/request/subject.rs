//! The game that a request is about.

use super::params::{FEN, LISTING, MOVES, PGN, Param, RULES};
use super::{Arguments, moves};
use crate::chess::notation::pgn::{PgnError, PgnGame, Reader};
use crate::chess::notation::{Fen, Listing, MoveError, Numbering, Warning, WrittenMove};
use crate::chess::{Game, Move, Piece, Position, Rules, Square};
use crate::http::limits::Limits;
use crate::http::problem::{Code, Problem};

/// More than any position has moves.
const MOST_CHOICES: usize = 1000;

#[derive(Clone)]
pub(in crate::http) struct Subject {
    pub(in crate::http) game: Game,
    /// Set when the request used a listing.
    pub(in crate::http) numbering: Option<Numbering>,
    pub(in crate::http) warnings: Vec<Warning>,
}

/// The rules that the request names, if it does.
pub(in crate::http) fn rules(arguments: &Arguments) -> Result<Option<Rules>, Problem> {
    let named = arguments.choice(&RULES)?;
    Ok(Rules::ALL.iter().copied().find(|rules| Some(rules.name()) == named))
}

pub(in crate::http) fn games<'a>(
    pgn: &'a str,
    rules: Option<Rules>,
    limits: &Limits,
) -> impl Iterator<Item = Result<PgnGame, PgnError>> + use<'a> {
    Reader::new(pgn.as_bytes()).rules(rules).limits(limits.pgn())
}

pub(in crate::http) fn no_game() -> Problem {
    Problem::new(Code::InvalidPgn, "The PGN holds no game.").about(PGN.name)
}

impl Subject {
    pub(in crate::http) fn from_arguments(arguments: &Arguments, limits: &Limits) -> Result<Self, Problem> {
        Self::before_moves(arguments, limits)?.with_moves(arguments, limits)
    }

    pub(in crate::http) fn at(position: Position) -> Self {
        Self { game: Game::new(position), numbering: None, warnings: Vec::new() }
    }

    /// Plays the request's `moves`.
    pub(in crate::http) fn with_moves(
        mut self,
        arguments: &Arguments,
        limits: &Limits,
    ) -> Result<Self, Problem> {
        let room = limits.plies.saturating_sub(self.game.moves().len());
        let list = moves::read_list(arguments.list(&MOVES), self.numbering, room + 1);
        if list.len() > room {
            return Err(limits.history_too_long().about(MOVES.name));
        }
        for (written, ply) in list.into_iter().zip(1..) {
            let mv = self.resolve(written, false).map_err(|problem| problem.about(MOVES.name).at_ply(ply))?;
            self.play(mv);
        }
        Ok(self)
    }

    fn before_moves(arguments: &Arguments, limits: &Limits) -> Result<Self, Problem> {
        let named = rules(arguments)?;
        let rules = named.unwrap_or_default();
        let given = (arguments.text(&FEN)?, arguments.text(&LISTING)?, arguments.text(&PGN)?);
        let (param, resolved, numbering) = match given {
            (None, None, None) => return Ok(Self::at(Position::initial_under(rules))),
            (None, None, Some(text)) => return Self::of_pgn(&text, named, limits),
            (Some(text), None, None) => {
                let fen: Fen =
                    text.parse().map_err(|fault| Problem::new(Code::InvalidFen, fault).about(FEN.name))?;
                (FEN, fen.resolve(rules), None)
            }
            (None, Some(text), None) => {
                let listing: Listing = text
                    .parse()
                    .map_err(|fault| Problem::new(Code::InvalidListing, fault).about(LISTING.name))?;
                (LISTING, listing.resolve(rules), Some(listing.numbering()))
            }
            (Some(_), Some(_), None) => {
                return Err(Problem::invalid(&LISTING, "Give fen or listing, not both."));
            }
            (.., Some(_)) => return Err(Problem::invalid(&PGN, "Give only one of fen, listing and pgn.")),
        };
        let (position, warnings) = resolved.map_err(|fault| Problem::from(fault).about(param.name))?;
        Ok(Self { game: Game::new(position), numbering, warnings })
    }

    fn of_pgn(text: &str, rules: Option<Rules>, limits: &Limits) -> Result<Self, Problem> {
        let mut games = games(text, rules, limits);
        let game = games.next().ok_or_else(no_game)?.map_err(|error| Problem::from(&error))?;
        match games.next() {
            None => {
                Ok(Self { game: game.game().clone(), numbering: None, warnings: game.warnings().to_vec() })
            }
            Some(Err(error)) => Err(Problem::from(&error)),
            Some(Ok(_)) => {
                let detail =
                    "The PGN holds more than one game. Give one at a time, or send them to /v1/review.";
                Err(Problem::new(Code::InvalidPgn, detail).about(PGN.name))
            }
        }
    }

    /// Plays a move that is known to be legal.
    pub(in crate::http) fn play(&mut self, mv: Move) {
        let played = self.game.play(mv);
        debug_assert!(played.is_some(), "{mv:?} is illegal");
    }

    /// The one legal move that `param` gives, if it is there.
    pub(in crate::http) fn choice(
        &self,
        arguments: &Arguments,
        param: &Param,
        auto_queen: bool,
    ) -> Result<Option<Move>, Problem> {
        if !arguments.has(param) {
            return Ok(None);
        }
        let mut list = moves::read_list(arguments.list(param), self.numbering, 2);
        let written = match list.len() {
            1 => list.remove(0),
            _ => Err(Problem::new(Code::InvalidMove, format!("{} must be one move.", param.name))),
        };
        self.resolve(written, auto_queen).map(Some).map_err(|problem| problem.about(param.name))
    }

    pub(in crate::http) fn position(&self) -> &Position {
        self.game.position()
    }

    /// The moves that `param` lists, each legal in the present position.
    pub(in crate::http) fn choices(
        &self,
        arguments: &Arguments,
        param: &Param,
    ) -> Result<Vec<Move>, Problem> {
        let resolve = |written| self.resolve(written, false).map_err(|problem| problem.about(param.name));
        moves::read_list(arguments.list(param), self.numbering, MOST_CHOICES)
            .into_iter()
            .map(resolve)
            .collect()
    }

    pub(in crate::http) fn square(
        &self,
        arguments: &Arguments,
        param: &Param,
    ) -> Result<Option<Square>, Problem> {
        let square = arguments.word(param).map(|text| moves::read_square(&text, self.numbering));
        square.transpose().map_err(|detail| Problem::invalid(param, detail))
    }

    fn resolve(&self, written: Result<WrittenMove, Problem>, auto_queen: bool) -> Result<Move, Problem> {
        let error = match written?.resolve(self.position()) {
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
