//! Writing a game as PGN.

use autochess::chess::Color;

use super::game::{Record, plies};

const LINE_WIDTH: usize = 79;

pub fn write(record: &Record, round: &str, [white, black]: [&str; 2]) -> String {
    let result = ["0-1", "1/2-1/2", "1-0"][record.half_points(Color::White)];
    let tags = [
        ("Event", "Engine match"),
        ("Site", "?"),
        ("Date", "????.??.??"),
        ("Round", round),
        ("White", white),
        ("Black", black),
        ("Result", result),
        ("SetUp", "1"),
        ("FEN", &record.game.start().fen()),
        ("Termination", &record.ending),
    ];
    let escaped =
        |value: &str| value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ");
    let mut text: String = tags.map(|(name, value)| format!("[{name} \"{}\"]\n", escaped(value))).concat();

    let moves = plies(&record.game).enumerate().map(|(ply, (position, mv))| match (position.turn(), ply) {
        (Color::White, _) => format!("{}. {}", position.fullmove_number(), position.san(mv)),
        (Color::Black, 0) => format!("{}... {}", position.fullmove_number(), position.san(mv)),
        (Color::Black, _) => position.san(mv),
    });
    let mut width = LINE_WIDTH;
    for token in moves.chain([result.into()]) {
        let wraps = width + 1 + token.len() > LINE_WIDTH;
        width = if wraps { token.len() } else { width + 1 + token.len() };
        text.extend([if wraps { "\n" } else { " " }, &token]);
    }
    text + "\n\n"
}

#[cfg(test)]
mod tests {
    use super::super::game::tests::scripted;

    #[test]
    fn moves_are_numbered_and_names_stay_text() {
        let text = super::write(&scripted("f2f3 e7e5 g2g4 d8h4"), "1.1", ["a \"b\"\n", "c\\"]);
        assert!(text.contains("[White \"a \\\"b\\\" \"]\n[Black \"c\\\\\"]\n"), "{text}");
        assert!(text.ends_with("]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"), "{text}");
    }
}
