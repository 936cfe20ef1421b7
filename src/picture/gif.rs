//! An animation as a GIF file, in which each frame holds only the pixels that changed.

use std::cmp::Reverse;

use foldhash::HashMap;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use resvg::tiny_skia::{Color, Pixmap, PixmapMut, Transform};

use super::{Animation, Picture, lettering};

/// The last position stays this many times as long, before the game starts again.
const LAST_FRAME_DELAYS: u128 = 3;
/// The index of a pixel that keeps its colour from the frame before.
const UNCHANGED: u8 = 0;
/// Two colours of a palette differ by more than this, as the sum of their channels' squared differences.
const LEAST_DISTANCE: i32 = 40;

type Rgb = [u8; 3];

impl Animation {
    /// A GIF file that loops, or `None` as soon as `stop` returns true.
    pub fn gif_until(&self, stop: &dyn Fn() -> bool) -> Option<Vec<u8>> {
        let mut canvas = self.canvas()?;
        let mut encoder =
            Encoder::new(Vec::new(), canvas.width() as u16, canvas.height() as u16, &[]).ok()?;
        encoder.set_repeat(Repeat::Infinite).ok()?;
        // No pixel of a picture is transparent, so all of the first frame differs from this.
        let mut shown = Pixmap::new(canvas.width(), canvas.height())?;
        for (index, picture) in self.frames.iter().enumerate() {
            if stop() {
                return None;
            }
            let top = (canvas.height() - canvas.width()) / 2;
            resvg::render(&picture.tree()?, Transform::from_translate(0.0, top as f32), &mut canvas.as_mut());
            let delays = if index + 1 == self.frames.len() { LAST_FRAME_DELAYS } else { 1 };
            let delay = u16::try_from((delays * self.delay.as_millis()).div_ceil(10)).unwrap_or(u16::MAX);
            encoder.write_frame(&Frame { delay, ..changes(&shown, &canvas) }).ok()?;
            shown.data_mut().copy_from_slice(canvas.data());
        }
        encoder.into_inner().ok()
    }

    /// Room for the board, between the players' names.
    fn canvas(&self) -> Option<Pixmap> {
        let first: &Picture = self.frames.first()?;
        let (width, bar) = (first.width(), if self.players.is_some() { first.width() / 14 } else { 0 });
        let mut canvas = Pixmap::new(width, width + 2 * bar)?;
        canvas.fill(Color::from_rgba8(0x2b, 0x33, 0x30, 0xff));
        if let Some(players) = &self.players {
            for (color, top) in [(!first.orientation, 0), (first.orientation, bar + width)] {
                let rows = &mut canvas.data_mut()[4 * (top * width) as usize..][..4 * (bar * width) as usize];
                // A name with nothing to draw leaves its bar empty.
                lettering::write(&mut PixmapMut::from_bytes(rows, width, bar)?, &players[color.index()]);
            }
        }
        Some(canvas)
    }
}

/// The smallest frame that turns `old` into `new`.
fn changes(old: &Pixmap, new: &Pixmap) -> Frame<'static> {
    let width = new.width() as usize;
    let rows = old.data().chunks(4 * width).zip(new.data().chunks(4 * width)).enumerate();
    let mut changed: Vec<(usize, usize, Rgb)> = Vec::new();
    for (y, (old, new)) in rows.filter(|(_, (old, new))| old != new) {
        let pixels = old.as_chunks::<4>().0.iter().zip(new.as_chunks::<4>().0).enumerate();
        changed.extend(
            pixels
                .filter(|(_, (old, new))| old != new)
                .map(|(x, (_, &[red, green, blue, _]))| (x, y, [red, green, blue])),
        );
    }
    let span = |of: fn(&(usize, usize, Rgb)) -> usize| {
        let start = changed.iter().map(of).min().unwrap_or(0);
        (start, changed.iter().map(of).max().unwrap_or(0) + 1 - start)
    };
    let ((left, across), (top, down)) = (span(|pixel| pixel.0), span(|pixel| pixel.1));
    let (palette, indices) = palette(changed.iter().map(|pixel| pixel.2));
    let mut buffer = vec![UNCHANGED; across * down];
    for (x, y, color) in changed {
        buffer[(y - top) * across + x - left] = indices[&color];
    }
    let [left, top, width, height] = [left, top, across, down].map(|pixels| pixels as u16);
    let (transparent, palette) = (Some(UNCHANGED), Some(palette.into_flattened()));
    Frame {
        left,
        top,
        width,
        height,
        transparent,
        palette,
        dispose: DisposalMethod::Keep,
        buffer: buffer.into(),
        ..Frame::default()
    }
}

/// A palette, and each colour's index in it. The commonest colours are kept exactly, so that a square which is
/// drawn again shows no seam. The crate's own quantiser would shift them.
fn palette(pixels: impl Iterator<Item = Rgb>) -> (Vec<Rgb>, HashMap<Rgb, u8>) {
    let mut counts = HashMap::<Rgb, u32>::default();
    pixels.for_each(|color| *counts.entry(color).or_default() += 1);
    let mut colors: Vec<_> = counts.into_iter().collect();
    colors.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));

    let nearest = |palette: &[Rgb], color: Rgb| {
        let distance = |other: &Rgb| {
            (0..3).map(|channel| (i32::from(color[channel]) - i32::from(other[channel])).pow(2)).sum::<i32>()
        };
        palette.iter().map(distance).zip(0..=u8::MAX).skip(1).min().unwrap_or((i32::MAX, UNCHANGED))
    };
    let mut palette = vec![Rgb::default()];
    for &(color, _) in &colors {
        if palette.len() <= usize::from(u8::MAX) && nearest(&palette, color).0 > LEAST_DISTANCE {
            palette.push(color);
        }
    }
    let indices = colors.iter().map(|&(color, _)| (color, nearest(&palette, color).1)).collect();
    (palette, indices)
}
