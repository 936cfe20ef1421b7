//! The SVG document, layer by layer. A square is 100 units wide, like a piece.

use std::fmt::{self, Display, Formatter};
use std::sync::LazyLock;

use super::{Arrow, ArrowColor, Picture, coordinates};
use crate::chess::{Color, File, Rank, Square};

const LIGHT: &str = "#eeead8";
const DARK: &str = "#7a9c8b";
const LAST_MOVE: &str = "#f2d13e";
const CHECK: &str = "#e8261c";
/// Under this many pixels the coordinates would be smudges.
const SMALLEST_SIZE_WITH_COORDINATES: u32 = 200;

/// The `<defs>` of the piece set, without their indentation.
static PIECES: LazyLock<String> = LazyLock::new(|| {
    let lines = include_str!("../../web/pieces.svg").lines().map(str::trim);
    lines.skip_while(|&line| line != "<defs>").skip(1).take_while(|&line| line != "</defs>").collect()
});

pub(super) struct Drawing<'a>(pub(super) &'a Picture);

impl Display for Drawing<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let size = self.0.width();
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" viewBox="0 0 800 800" role="img">"#
        )?;
        match self.0.turn {
            Some(turn) => writeln!(out, "<title>A chess position, {} to move</title>", turn.name())?,
            None => writeln!(out, "<title>A chess diagram</title>")?,
        }
        writeln!(out, "<defs>{}</defs>", *PIECES)?;
        self.squares(out)?;
        self.check(out)?;
        if size >= SMALLEST_SIZE_WITH_COORDINATES {
            self.coordinates(out)?;
        }
        for (square, piece) in self.0.board.iter() {
            let (x, y) = self.corner(square);
            writeln!(
                out,
                r##"<use href="#{}-{}" x="{x}" y="{y}"/>"##,
                piece.color.name(),
                piece.piece.name()
            )?;
        }
        for &arrow in &self.0.arrows {
            self.arrow(out, arrow)?;
        }
        if let Some((square, badge)) = self.0.badge {
            badge.draw(out, self.corner(square))?;
        }
        writeln!(out, "</svg>")
    }
}

impl Drawing<'_> {
    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (i32, i32) {
        let (file, rank) = (square.file().index() as i32, square.rank().index() as i32);
        match self.0.orientation {
            Color::White => (100 * file, 100 * (7 - rank)),
            Color::Black => (100 * (7 - file), 100 * rank),
        }
    }

    fn centre(&self, square: Square) -> (i32, i32) {
        let (x, y) = self.corner(square);
        (x + 50, y + 50)
    }

    /// Edges are crisp, or a size that 8 does not divide would blur them.
    fn squares(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, r#"<g shape-rendering="crispEdges"><path fill="{LIGHT}" d="M0 0h800v800H0z"/>"#)?;
        // Every other file and every other rank: where two cross, the even-odd rule leaves a hole.
        write!(out, r#"<path fill="{DARK}" fill-rule="evenodd" d=""#)?;
        for edge in [100, 300, 500, 700] {
            write!(out, "M{edge} 0h100v800h-100zM0 {edge}h800v100H0z")?;
        }
        write!(out, r#""/>"#)?;
        let last_move =
            self.0.last_move.into_iter().flat_map(<[Square; 2]>::from).map(|square| (square, LAST_MOVE));
        for (square, tint) in
            last_move.chain(self.0.highlights.iter().map(|&(square, color)| (square, ink(color))))
        {
            let (x, y) = self.corner(square);
            write!(out, r#"<path fill="{tint}" fill-opacity=".5" d="M{x} {y}h100v100h-100z"/>"#)?;
        }
        writeln!(out, "</g>")
    }

    fn check(&self, out: &mut Formatter) -> fmt::Result {
        let Some(king) = self.0.check else { return Ok(()) };
        let (x, y) = self.corner(king);
        write!(out, r#"<radialGradient id="check" r=".68"><stop offset=".35" stop-color="{CHECK}"/>"#)?;
        write!(out, r#"<stop offset="1" stop-color="{CHECK}" stop-opacity="0"/></radialGradient>"#)?;
        writeln!(out, r#"<path fill="url(#check)" d="M{x} {y}h100v100h-100z"/>"#)
    }

    /// Along the bottom and left edges, each in the colour that its square is not.
    fn coordinates(&self, out: &mut Formatter) -> fmt::Result {
        let nearest = match self.0.orientation {
            Color::White => Square::new(File::A, Rank::ALL[0]),
            Color::Black => Square::new(File::H, Rank::ALL[7]),
        };
        let files =
            File::ALL.map(|file| (Square::new(file, nearest.rank()), coordinates::file(file), 87, 81));
        let ranks = Rank::ALL.map(|rank| (Square::new(nearest.file(), rank), coordinates::rank(rank), 5, 6));
        write!(out, r#"<g fill="none" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">"#)?;
        for (square, strokes, right, down) in files.into_iter().chain(ranks) {
            let (x, y) = self.corner(square);
            let ink = if (x + y) % 200 == 0 { DARK } else { LIGHT };
            let (x, y) = (x + right, y + down);
            write!(out, r#"<path transform="translate({x} {y})" stroke="{ink}" d="{strokes}"/>"#)?;
        }
        writeln!(out, "</g>")
    }

    fn arrow(&self, out: &mut Formatter, Arrow { squares: (from, to), color }: Arrow) -> fmt::Result {
        let ink = ink(color);
        let ((x, y), (tip_x, tip_y)) = (self.centre(from), self.centre(to));
        if from == to {
            write!(out, r#"<circle cx="{x}" cy="{y}" r="45" fill="none" "#)?;
            return writeln!(out, r#"stroke="{ink}" stroke-opacity=".85" stroke-width="7"/>"#);
        }
        let (across, down) = (f64::from(tip_x - x), f64::from(tip_y - y));
        let (neck, angle) = (across.hypot(down) - 40.0, down.atan2(across).to_degrees());
        write!(out, r#"<path transform="translate({x} {y}) rotate({angle:.1})" "#)?;
        writeln!(out, r#"fill="{ink}" fill-opacity=".85" d="M24-9H{neck:.0}v-16l40 25-40 25V9H24z"/>"#)
    }
}

fn ink(color: Option<ArrowColor>) -> &'static str {
    match color {
        None => "#e8791a",
        Some(ArrowColor::Green) => "#1b7d2c",
        Some(ArrowColor::Red) => "#cf2020",
        Some(ArrowColor::Blue) => "#1f58c9",
        Some(ArrowColor::Yellow) => "#eec20c",
    }
}
