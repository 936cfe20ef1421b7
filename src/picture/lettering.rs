//! A player's name as pixels. It is drawn from a font's outlines, so no text of a user's is ever markup.

use resvg::tiny_skia::{FillRule, Paint, PathBuilder, PixmapMut, Transform};
use ttf_parser::{Face, OutlineBuilder};

/// More than fit a line.
const MOST_LETTERS: usize = 80;

/// Writes `text` in white across `bar`, made smaller if it would not fit.
pub(super) fn write(bar: &mut PixmapMut, text: &str) -> Option<()> {
    let font = Face::parse(dejavu::sans::regular(), 0).ok()?;
    let mut outline = Outline { path: PathBuilder::new(), advance: 0.0 };
    for letter in text.chars().filter(|letter| !letter.is_control()).take(MOST_LETTERS) {
        let glyph = font.glyph_index(letter).or_else(|| font.glyph_index('?'))?;
        font.outline_glyph(glyph, &mut outline);
        outline.advance += f32::from(font.glyph_hor_advance(glyph)?);
    }
    let (width, height) = (bar.width() as f32, bar.height() as f32);
    let margin = height / 3.0;
    let scale =
        (0.55 * height / f32::from(font.units_per_em())).min((width - 2.0 * margin) / outline.advance);
    let mut paint = Paint::default();
    paint.set_color_rgba8(255, 255, 255, 255);
    let place = Transform::from_row(scale, 0.0, 0.0, -scale, margin, 0.7 * height);
    bar.fill_path(&outline.path.finish()?, &paint, FillRule::Winding, place, None);
    Some(())
}

struct Outline {
    path: PathBuilder,
    /// Where the present letter starts.
    advance: f32,
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.advance + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.advance + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.advance + x1, y1, self.advance + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.advance + x1, y1, self.advance + x2, y2, self.advance + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
