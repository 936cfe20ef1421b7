//! The game that a request is about.

use super::params::{FEN, LISTING, MOVES, Param, RULES};
use super::{Arguments, moves};
use crate::chess::notation::{Fen, Listing, Numbering, Warning, WrittenMove};
use crate::chess::{Game, Move, Position, Rules, Square};
use crate::http::problem::{Code, Problem};

pub(in crate::http) struct Subject {
    pub(in crate::http) game: Game,
    /// Set when the request used a listing.
    pub(in crate::http) numbering: Option<Numbering>,
    pub(in crate::http) warnings: Vec<Warning>,
}

impl Subject {
    pub(in crate::http) fn from_arguments(arguments: &Arguments) -> Result<Self, Problem> {
        let mut subject = Self::before_moves(arguments)?;
        for (written, ply) in moves::read_list(arguments.list(&MOVES), subject.numbering).into_iter().zip(1..)
        {
            let mv = subject.resolve(written).map_err(|problem| problem.about(MOVES.name).at_ply(ply))?;
            let played = subject.game.play(mv);
            debug_assert!(played.is_some(), "a resolved move is legal");
        }
        Ok(subject)
    }

    fn before_moves(arguments: &Arguments) -> Result<Self, Problem> {
        let named = arguments.choice(&RULES)?;
        let rules = Rules::ALL.iter().copied().find(|rules| Some(rules.name()) == named).unwrap_or_default();
        let (param, resolved, numbering) = match (arguments.text(&FEN)?, arguments.text(&LISTING)?) {
            (None, None) => (FEN, Ok((Position::initial_under(rules), Vec::new())), None),
            (Some(text), None) => {
                let fen: Fen =
                    text.parse().map_err(|fault| Problem::new(Code::InvalidFen, fault).about(FEN.name))?;
                (FEN, fen.resolve(rules), None)
            }
            (None, Some(text)) => {
                let listing: Listing = text
                    .parse()
                    .map_err(|fault| Problem::new(Code::InvalidListing, fault).about(LISTING.name))?;
                (LISTING, listing.resolve(rules), Some(listing.numbering()))
            }
            (Some(_), Some(_)) => return Err(Problem::invalid(&LISTING, "Give fen or listing, not both.")),
        };
        let (position, warnings) = resolved.map_err(|fault| Problem::from(fault).about(param.name))?;
        Ok(Self { game: Game::new(position), numbering, warnings })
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
        let resolve = |written| self.resolve(written).map_err(|problem| problem.about(param.name));
        moves::read_list(arguments.list(param), self.numbering).into_iter().map(resolve).collect()
    }

    pub(in crate::http) fn square(
        &self,
        arguments: &Arguments,
        param: &Param,
    ) -> Result<Option<Square>, Problem> {
        let square = arguments.word(param).map(|text| moves::read_square(&text, self.numbering));
        square.transpose().map_err(|detail| Problem::invalid(param, detail))
    }

    fn resolve(&self, written: Result<WrittenMove, Problem>) -> Result<Move, Problem> {
        written?
            .resolve(self.position())
            .map_err(|error| Problem::of_move(error, self.position(), self.numbering))
    }
}
