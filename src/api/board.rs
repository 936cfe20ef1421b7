//! Drawing a board.

use serde::Deserialize;
use utoipa::ToSchema;

use super::answer::Format;
use super::limits::Limits;
use super::params::{GameParams, MoveList, Pixels, Plies, text};
use super::problem::{Code, Problem};
use crate::chess::notation::text::bare;
use crate::chess::notation::{Numbering, split_moves};
use crate::chess::{Color, Position};
use crate::picture::{MarkReader, Picture};

const MOST_ARROWS: usize = 64;

/// A position, and how to draw it.
#[derive(Default, Deserialize, ToSchema)]
pub struct BoardRequest {
    /// The game.
    #[serde(flatten)]
    pub game: GameParams,
    /// The number of plies of the game to stop after; 0 is its start. By default it is all of them.
    pub ply: Option<Plies>,
    /// Has no effect on a picture.
    pub format: Option<Format>,
    /// The side at the bottom; `white` by default.
    pub orientation: Option<Color>,
    /// The width and height in pixels; 480 by default.
    pub size: Option<Pixels>,
    /// The two squares to mark as the last move, in place of the last of `moves`.
    #[serde(default)]
    #[schema(value_type = String, examples("e2e4"))]
    pub last_move: MoveList,
    /// Up to 64 arrows, each any two squares or a legal move, and then perhaps `:green`, `:red`, `:blue` or
    /// `:yellow`.
    #[serde(default)]
    #[schema(value_type = Vec<String>, examples("g8f6:red"))]
    pub arrows: MoveList,
    /// Squares to tint, each perhaps with one of the arrows' colours.
    #[serde(default)]
    #[schema(value_type = Vec<String>, examples("e4:red"))]
    pub highlights: MoveList,
    /// A mark that judges the last move: a review's classification, such as `blunder`, or a glyph, such as `??`.
    /// `e4:blunder` puts it on another square.
    #[serde(default, deserialize_with = "text")]
    #[schema(examples("brilliant"))]
    pub badge: Option<String>,
}

/// A picture.
pub struct BoardAnswer<T> {
    /// The picture itself.
    pub image: T,
    /// What had to be assumed or dropped to read the position.
    pub warnings: Vec<String>,
}

impl BoardRequest {
    /// Roughly how much text there is to read.
    pub(crate) fn bytes(&self) -> usize {
        self.game.bytes() + self.arrows.bytes() + self.highlights.bytes() + self.last_move.bytes()
    }

    pub(crate) fn read(&self, limits: &Limits) -> Result<BoardAnswer<Picture>, Problem> {
        let mut warnings = Vec::new();
        let (mut picture, numbering, position) = match self.game.read(limits) {
            Ok(input) => {
                let input = input.at_ply(self.ply)?;
                warnings = input.about().warnings;
                (Picture::of_game(&input.game), input.numbering, Some(*input.position()))
            }
            Err(problem) => {
                let placement = self.game.placement().filter(|_| self.ply.is_none_or(|ply| ply.get() == 0));
                let (board, numbering) = placement.ok_or(problem)?;
                (Picture::of_board(board), numbering, None)
            }
        };
        self.frame(&mut picture);
        self.mark(&mut picture, numbering, position)?;
        Ok(BoardAnswer { image: picture, warnings })
    }

    /// Sets the size and the orientation.
    pub(super) fn frame(&self, picture: &mut Picture) {
        picture.orientation = self.orientation.unwrap_or(picture.orientation);
        picture.size = self.size.map_or(picture.size, Pixels::get);
    }

    pub(super) fn mark(
        &self,
        picture: &mut Picture,
        numbering: Option<Numbering>,
        position: Option<Position>,
    ) -> Result<(), Problem> {
        let reader = MarkReader { numbering, position, language: self.game.language };
        let words = |name, list: &MoveList, most| match split_moves(&list.text(), numbering) {
            words if words.len() <= most => Ok(words),
            words => {
                let detail = format!("{name} can hold at most {most}, not {}.", words.len());
                Err(Problem::new(Code::LimitExceeded, detail).about(name))
            }
        };
        let invalid = |name: &'static str| move |error| Problem::invalid(name, format!("{name} {error}"));
        for word in words("last_move", &self.last_move, 1)? {
            picture.last_move = Some(reader.pair(&word).map_err(invalid("last_move"))?);
        }
        for word in words("arrows", &self.arrows, MOST_ARROWS)? {
            picture.arrows.push(reader.arrow(&word).map_err(invalid("arrows"))?);
        }
        let highlights = self.highlights.text().replace(',', " ");
        for word in highlights.split_whitespace() {
            let highlight = reader.highlight(&bare(word)).map_err(invalid("highlights"))?;
            picture.highlights.retain(|(square, _)| *square != highlight.0);
            picture.highlights.push(highlight);
        }
        if let Some(badge) = self.badge.as_deref().map(bare).filter(|badge| !badge.is_empty()) {
            let (square, badge) = reader.badge(&badge).map_err(invalid("badge"))?;
            let no_move = || {
                Problem::invalid(
                    "badge",
                    "There is no last move to put the badge on. Name a square, as in e4:best.",
                )
            };
            picture.badge =
                Some((square.or(picture.last_move.map(|(_, to)| to)).ok_or_else(no_move)?, badge));
        }
        Ok(())
    }
}
