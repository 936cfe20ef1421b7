//! A picture as pixels.

use std::io::Write;
use std::ops::Range;

use png::{ColorType, DeflateCompression, Encoder, Filter};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use super::Picture;

/// A large PNG is drawn in bands, so that it takes little memory and can be paused or stopped.
const BAND_PIXELS: u32 = 512 * 1024;
const CHUNK_BYTES: usize = 64 << 10;

impl Picture {
    /// A PNG file. It is `None` only if the rasteriser fails, which no picture should cause.
    pub fn png(&self) -> Option<Vec<u8>> {
        self.png_until(&|| false)
    }

    /// [`Self::png`], or `None` as soon as `stop` returns true.
    pub fn png_until(&self, stop: &dyn Fn() -> bool) -> Option<Vec<u8>> {
        let tree = self.tree()?;
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width(), self.width());
        encoder.set_color(ColorType::Rgb);
        // A fifth of the default's time, for a file a fifth larger.
        encoder.set_deflate_compression(DeflateCompression::Level(1));
        encoder.set_filter(Filter::Up);
        let mut writer = encoder.write_header().ok()?;
        let mut rows = writer.stream_writer_with_size(CHUNK_BYTES).ok()?;
        let band_height = BAND_PIXELS / self.width();
        for top in (0..self.width()).step_by(band_height as usize) {
            let band = self.render(&tree, top..self.width().min(top + band_height))?;
            for row in band.pixels().chunks(self.width() as usize) {
                if stop() {
                    return None;
                }
                // Every pixel is opaque, so nothing is lost with the alpha channel.
                let rgb: Vec<_> =
                    row.iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
                rows.write_all(rgb.as_flattened()).ok()?;
            }
        }
        rows.finish().ok()?;
        writer.finish().ok()?;
        Some(file)
    }

    pub(super) fn tree(&self) -> Option<Tree> {
        Tree::from_str(&self.svg(), &Options::default()).ok()
    }

    fn render(&self, tree: &Tree, rows: Range<u32>) -> Option<Pixmap> {
        let mut pixels = Pixmap::new(self.width(), rows.end - rows.start)?;
        resvg::render(tree, Transform::from_translate(0.0, -(rows.start as f32)), &mut pixels.as_mut());
        Some(pixels)
    }

    #[cfg(test)]
    pub(super) fn pixels(&self) -> Option<Pixmap> {
        self.render(&self.tree()?, 0..self.width())
    }
}
