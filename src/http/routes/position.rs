//! `/v1/position`.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::chess::{Bitboard, Board, Color, File, Man, Piece, Rank, Square};
use crate::http::answer::{About, Answer, Lost, OpeningAnswer, name};
use crate::http::endpoint::{Input, Question, Spec};
use crate::http::problem::Problem;
use crate::http::request::params::COMMON;
use crate::http::request::{Arguments, Subject};
use crate::service::Service;

pub(super) struct Convert;

impl Question for Convert {
    type Answer = PositionAnswer;

    const SPEC: Spec = Spec {
        name: "position",
        summary: "Validate and convert a position",
        description: "The position as FEN, as a listing, square by square and as bitboards. As text: a diagram.",
        params: &[COMMON],
        input: Input::Position,
        lasts: true,
        example: r#"{"listing": "WK 60, WP 52, BK 04, TURN W", "moves": ["52-36"]}"#,
    };

    async fn answer(subject: &Subject, _: &Arguments, service: &Service) -> Result<PositionAnswer, Problem> {
        Ok(PositionAnswer::new(subject, OpeningAnswer::of(&subject.game, service.openings())))
    }

    fn example(subject: &Subject) -> PositionAnswer {
        PositionAnswer::new(subject, None)
    }
}

/// A position in every form.
#[derive(Serialize, ToSchema)]
pub(super) struct PositionAnswer {
    #[serde(flatten)]
    about: About,
    /// The FEN letter on each occupied square.
    pieces: BTreeMap<&'static str, char>,
    /// Sixteen sets of squares: `white_` and `black_` `pawns`, `knights`, `bishops`, `rooks`, `queens`
    /// and `king`, then `white`, `black`, `occupied` and `empty`. Bit 0 is a8 and bit 63 is h1. They are
    /// decimal strings because JavaScript's numbers cannot hold 64 bits.
    bitboards: BTreeMap<String, String>,
    /// The men that each side has lost.
    lost: Lost,
    /// The opening, or null.
    #[schema(required)]
    opening: Option<OpeningAnswer>,
}

impl PositionAnswer {
    fn new(subject: &Subject, opening: Option<OpeningAnswer>) -> Self {
        let (board, mut about) = (subject.position().board(), About::new(subject));
        about.listing = Some(subject.position().listing(subject.numbering.unwrap_or_default()));

        Self {
            about,
            pieces: board.iter().map(|(square, man)| (name(square), man.letter())).collect(),
            bitboards: bitboards(board),
            lost: Lost::on(board),
            opening,
        }
    }
}

fn bitboards(board: &Board) -> BTreeMap<String, String> {
    let mut sets = vec![("occupied".into(), board.occupied()), ("empty".into(), !board.occupied())];
    for color in Color::ALL {
        sets.push((color.name().into(), board.side(color)));
        for piece in Piece::ALL {
            let plural = if piece == Piece::King { "" } else { "s" };
            sets.push((format!("{}_{}{plural}", color.name(), piece.name()), board.men(color, piece)));
        }
    }
    // Swapping the ranks moves bit 0 from a1 to a8.
    sets.into_iter().map(|(name, Bitboard(bits))| (name, bits.swap_bytes().to_string())).collect()
}

impl Answer for PositionAnswer {
    fn text(&self, subject: &Subject) -> String {
        let board = subject.position().board();
        let mut diagram = String::new();
        for rank in Rank::ALL.into_iter().rev() {
            diagram.push(rank.to_char());
            for file in File::ALL {
                diagram.extend([' ', board.man_at(Square::new(file, rank)).map_or('.', Man::letter)]);
            }
            diagram.push('\n');
        }
        diagram + "  a b c d e f g h\n"
    }
}
