//! What is read, but must not pass in silence; and what cannot be read, but must not be lost.

use autochess::chess::State;
use autochess::chess::notation::Warning;
use autochess::chess::notation::pgn::Reader;

use super::{main_line, read};

#[test]
fn moves_after_a_draw_that_needs_no_claim_are_warned_of() {
    let fivefold = "Nf3 Nf6 Ng1 Ng8 ".repeat(4);
    assert_eq!(read(&fivefold).warnings(), []);
    let mated = read(&(fivefold + "f3 e5 g4 Qh4#"));
    assert_eq!(mated.warnings(), [Warning::PlayedPastDraw(State::FivefoldRepetition, 16)]);

    let late = |moves: &str| read(&format!("[FEN \"k7/8/1K6/8/8/8/8/7R w - - 149 99\"] {moves}"));
    assert_eq!(late("Rh8#").warnings(), []);
    assert_eq!(late("Rh2 Kb8 Rh8#").warnings(), [Warning::PlayedPastDraw(State::SeventyFiveMoves, 1)]);
}

#[test]
fn a_result_that_the_board_contradicts_is_kept_with_a_warning() {
    for (text, state) in [
        ("1. f3 e5 2. g4 Qh4# 1-0", State::Checkmate),
        ("1. f3 e5 2. g4 Qh4# 1/2-1/2", State::Checkmate),
        ("[FEN \"k7/8/1K6/8/8/8/8/2Q5 w - - 0 1\"] 1. Qc7 1-0", State::Stalemate),
        ("[FEN \"k7/1Q6/8/8/8/8/8/K7 b - - 0 1\"] 1... Kxb7 0-1", State::InsufficientMaterial),
    ] {
        let game = read(text);
        assert!(
            game.warnings() == [Warning::ResultAgainstBoard(state)] && text.ends_with(game.result()),
            "{text}"
        );
    }
}

#[test]
fn a_brace_in_a_comment_hides_no_move_in_silence() {
    for (text, moves, warnings) in [
        ("1. e4 { sad :-{ } e5 2. Nf3 { happy :-} } Nc6 *", "e4 e5 Nf3 Nc6", &[Warning::StrayBrace(1)][..]),
        ("1. e4 e5 { left open\n2. Nf3 Nc6 { good } Bc4 *", "e4 e5 Bc4", &[Warning::MovesInComment(1)]),
        ("1. e4 { see {this} d4 is better } e5 *", "e4 e5", &[Warning::MovesInComment(1)]),
        ("1. e4 { one {within} another } e5 { sad :-{ } *", "e4 e5", &[]),
    ] {
        let game = read(text);
        assert_eq!((&*main_line(&game), game.warnings()), (moves, warnings), "{text}");
    }
}

#[test]
fn a_refused_game_keeps_its_text() {
    let refused = [
        "{About it}\n[White \"Ann\"]\n\n1.e4   e5 2.Ke3 {my note} (2. d4) 1-0 {after}",
        "[Variant \"Crazyhouse\"]\n1. e4 N@f6 *",
        "[White \"Ben\"]\n1. e4 { never closed",
        &format!("[White \"Cy\"]\n1. e5 {{{}}} *", "long ".repeat(200_000)),
    ];
    let good = "[White \"Di\"]\n\n1. d4 *\n\n";
    let rewritten = |text: &str| -> String {
        let games = Reader::new(text.as_bytes()).keep_text(true);
        games.map(|game| game.map_or_else(|error| error.to_pgn(), |_| good.into())).collect()
    };
    let file: String =
        refused.iter().map(|game| format!("{game}\n\n{good}")).collect::<String>() + refused[1];
    let twice = rewritten(&rewritten(&file));
    assert_eq!(twice.matches("% Game ").count(), 5);
    let kept: String = twice.split_inclusive('\n').filter(|line| !line.starts_with('%')).collect();
    assert!(kept.trim_end() == file, "{kept:.600}");
}
