use resvg::tiny_skia::Pixmap;

use super::*;
use crate::chess::{Position, Rules};

const FOOLS_MATE: &str = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
const LIGHT: [u8; 3] = [0xee, 0xea, 0xd8];
const DARK: [u8; 3] = [0x7a, 0x9c, 0x8b];

const READER: MarkReader =
    MarkReader { numbering: None, position: Some(Position::initial()), language: None };

fn square(name: &str) -> Square {
    Square::from_name(name).unwrap()
}

fn plain(position: &Position) -> Picture {
    Picture { size: 160, ..Picture::of_game(&Game::new(*position)) }
}

/// The colour at a point, counted in squares from the top left.
fn colour(pixels: &Pixmap, x: f32, y: f32) -> [u8; 3] {
    let [x, y] = [x, y].map(|squares| (squares * pixels.width() as f32 / 8.0) as u32);
    let pixel = pixels.pixel(x, y).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

/// The squares on which two pictures, both from White's side, differ.
fn differences(one: Picture, other: Picture) -> Vec<String> {
    let (one, other) = (one.pixels().unwrap(), other.pixels().unwrap());
    let side = one.width() as usize;
    let mut names: Vec<_> = (0..side * side)
        .filter(|&at| one.pixels()[at] != other.pixels()[at])
        .map(|at| Square::from_index(at / side * 8 / side * 8 + at % side * 8 / side).unwrap())
        .map(|square| square.flip_rank().to_string())
        .collect();
    names.sort();
    names.dedup();
    names
}

#[test]
fn every_piece_is_drawn_in_its_colour_from_either_side() {
    let position = Position::initial();
    for orientation in Color::ALL {
        let pixels = Picture { orientation, ..plain(&position) }.pixels().unwrap();
        assert_eq!([colour(&pixels, 0.5, 2.5), colour(&pixels, 0.5, 3.5)], [LIGHT, DARK]);
        for (column, row) in (0..8).flat_map(|column| [0, 1, 6, 7].map(|row| (column, row))) {
            let [red, ..] = colour(&pixels, column as f32 + 0.58, row as f32 + 0.83);
            let is_white = (row > 3) == (orientation == Color::White);
            assert!(if is_white { red > 0xa0 } else { red < 0x60 }, "{orientation:?} {column} {row}: {red}");
            assert!(![LIGHT[0], DARK[0]].contains(&red));
        }
    }
}

#[test]
fn marks_touch_only_their_squares() {
    let position = Position::initial();
    let picture = plain(&position);
    let last_move = Some((square("g1"), square("f3")));
    assert_eq!(differences(picture.clone(), Picture { last_move, ..picture.clone() }), ["f3", "g1"]);
    let arrows = ["e2e4", "b5b5"].map(|text| READER.arrow(text).unwrap()).into();
    assert_eq!(differences(picture.clone(), Picture { arrows, ..picture }), ["b5", "e2", "e3", "e4"]);
}

#[test]
fn a_king_in_check_glows_red() {
    let position = Position::from_fen(FOOLS_MATE, Rules::Standard).unwrap();
    for (orientation, x, y) in [(Color::White, 4.0, 7.0), (Color::Black, 3.0, 0.0)] {
        let pixels = Picture { orientation, ..plain(&position) }.pixels().unwrap();
        let [red, green, _] = colour(&pixels, x + 0.3, y + 0.22);
        assert!(red > 180 && green < 100, "{red} {green}");
    }
}

#[test]
fn a_png_has_the_size_asked_for_within_the_limits_and_no_gaps() {
    let position = Position::initial();
    for (size, expected) in [(0, SMALLEST_SIZE), (203, 203)] {
        let picture = Picture { size, ..plain(&position) };
        let pixels = Pixmap::decode_png(&picture.png().unwrap()).unwrap();
        assert_eq!((pixels.width(), pixels.height()), (expected, expected));
        assert!(Some(pixels) == picture.pixels());
    }
    let largest = Picture { size: u32::MAX, ..plain(&position) };
    assert!(largest.svg().contains(&format!(r#"width="{LARGEST_SIZE}""#)));
}

#[test]
fn an_arrow_has_the_colour_that_it_names() {
    let shaft = |text| {
        let arrows = vec![READER.arrow(text).unwrap()];
        colour(&Picture { arrows, ..Picture::of_board(Board::default()) }.pixels().unwrap(), 4.5, 5.5)
    };
    assert!(matches!(shaft("e2e4:red"), [180..=255, 0..80, 0..80]));
    assert!(matches!(shaft("e2-e4:GREEN"), [0..80, 110..=255, 0..80]));
    assert!(matches!(shaft("e4:blue"), [0..80, 0..120, 170..=255]));
    assert!(matches!(shaft("e2e4:yellow"), [200..=255, 180..=255, 0..80]));
    for text in ["e2e4:pink", "e2e4:", "e2e4red", "e2e4r", "e2e4:red:red", "e2e4:#f00", "red"] {
        assert!(READER.arrow(text).is_err(), "{text}");
    }
    assert_eq!(READER.arrow("e7e8q"), READER.arrow("e7e8"));
}

#[test]
fn a_large_png_has_no_seams_and_can_be_stopped() {
    let position = Position::initial();
    // The first band ends among White's pawns.
    let picture = Picture { size: 800, ..plain(&position) };
    let (banded, whole) = (Pixmap::decode_png(&picture.png().unwrap()).unwrap(), picture.pixels().unwrap());
    // Clipping a curve moves its smoothed edge by a fraction of a pixel.
    let far_off = banded.data().iter().zip(whole.data()).filter(|(one, other)| one.abs_diff(**other) > 96);
    assert_eq!((banded.height(), far_off.count()), (800, 0));
    assert_eq!(plain(&position).png_until(&|| true), None);
}
