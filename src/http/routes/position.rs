//! `/v1/position`.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::Route;
use crate::chess::{Bitboard, Board, Color, File, Man, Piece, Rank, Square};
use crate::http::answer::{About, Answer, name};
use crate::http::problem::Problem;
use crate::http::request::{Arguments, Subject};
use crate::service::Service;

pub(super) struct Convert;

impl Route for Convert {
    type Answer = PositionAnswer;

    const NAME: &str = "position";
    const SUMMARY: &str = "Validate and convert a position";
    const DESCRIPTION: &str =
        "The position as FEN, as a listing, square by square and as bitboards. As text: a diagram.";
    const EXAMPLE: &str = r#"{"listing": "WK 60, WP 52, BK 04, TURN W", "moves": ["52-36"]}"#;

    async fn answer(subject: &Subject, _: &Arguments, _: &Service) -> Result<PositionAnswer, Problem> {
        Ok(PositionAnswer::new(subject))
    }

    fn example(subject: &Subject) -> PositionAnswer {
        PositionAnswer::new(subject)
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
}

/// What each side lacks of its sixteen men. An extra piece is taken for a promoted pawn.
#[derive(Serialize, ToSchema)]
struct Lost {
    /// White's, pawns first.
    white: Vec<&'static str>,
    /// Black's, pawns first.
    black: Vec<&'static str>,
}

impl PositionAnswer {
    fn new(subject: &Subject) -> Self {
        let (board, mut about) = (subject.position().board(), About::new(subject));
        about.listing = Some(subject.position().listing(subject.numbering.unwrap_or_default()));
        let [white, black] = Color::ALL.map(|color| board.lost(color).into_iter().map(Piece::name).collect());
        Self {
            about,
            pieces: board.iter().map(|(square, man)| (name(square), man.letter())).collect(),
            bitboards: bitboards(board),
            lost: Lost { white, black },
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
