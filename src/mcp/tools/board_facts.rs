//! What `describe_position` says of the board, with no search.

use std::collections::BTreeMap;

use serde_json::json;

use crate::api::{MoveAnswer, PatternAnswer, PositionAnswer, Status};
use crate::chess::notation::{MoveError, WrittenMove};
use crate::chess::{
    Bitboard, Board, CastlingSide, Claim, Color, IllegalReason, Piece, Position, Square, attacks,
};
use crate::explain::PatternKind;
use crate::mcp::game::GivenGame;
use crate::mcp::move_number::MoveNumber;
use crate::mcp::reply::Reply;
use crate::mcp::words::{self, all, army, counted, either, piece_on, side};

/// What forbids castling where it looks legal.
const FOR_NOW: [IllegalReason; 3] =
    [IllegalReason::CastlingThroughCheck, IllegalReason::IntoCheck, IllegalReason::CastlingRookAttacked];
/// From this many plies on, the fifty-move rule is worth a thought.
const NOTABLE_CLOCK: u32 = 40;

/// Where the pieces are, the material, and the rights to castle.
pub(super) fn pieces(reply: &mut Reply, position: &Position) {
    let board = position.board();
    for color in Color::ALL {
        let kinds: BTreeMap<_, _> =
            words::pieces(board, color).map(|(piece, squares)| (piece.name(), squares.join(" "))).collect();
        reply.fact(color.name(), kinds, army(board, color));
    }
    reply.say(material(board));
    let rights = |color| {
        let wings = [(CastlingSide::King, "kingside"), (CastlingSide::Queen, "queenside")].into_iter();
        let wings = wings.filter(|&(wing, _)| position.castling_rook(color, wing).is_some());
        let wings = all(wings.map(|(_, name)| name));
        format!("{} {}", side(color), if wings.is_empty() { "none" } else { &wings })
    };
    if position.castling_rooks().any() {
        reply.say(format!("Castling rights: {}.", Color::ALL.map(rights).join("; ")));
    }
}

fn material(board: &Board) -> String {
    let extra = |color: Color| {
        all(Piece::ALL.into_iter().rev().filter_map(|piece| {
            let [ours, theirs] = [color, !color].map(|color| board.pieces_of(color, piece).count() as usize);
            (ours > theirs).then(|| counted(ours - theirs, piece.name()))
        }))
    };
    match Color::ALL.map(extra).each_ref().map(String::as_str) {
        ["", ""] => "Material is even.".into(),
        [white, ""] => format!("Material: White is up {white}."),
        ["", black] => format!("Material: Black is up {black}."),
        [white, black] => format!("Material: White is up {white}, and Black is up {black}."),
    }
}

/// Check, the game's end, draws to claim, and a capture en passant.
pub(super) fn status(reply: &mut Reply, given: &GivenGame, status: &Status, moves: &[MoveAnswer]) {
    let position = given.position();
    reply.field("state", status.state);
    if let Some(check) = &status.check {
        let by = all(check.checkers.iter().map(|&square| piece_on(position.board(), square)));
        reply.say(format!("{} is in check from {by}.", piece_on(position.board(), check.king)));
        reply.field("checkers", &check.checkers);
    }
    if status.over {
        reply.say(format!("{} The result is {}.", status.text, status.result));
        return reply.extend(moves.is_empty().then(|| why_no_move(position, status)).into_iter().flatten());
    }
    let castlings = CastlingSide::ALL.map(|wing| position.parse_move(wing.san()));
    reply.extend(castlings.into_iter().filter_map(|castling| match castling {
        Err(MoveError::Illegal(why)) if FOR_NOW.contains(&why.reason()) => Some(why.to_string()),
        _ => None,
    }));
    if position.halfmove_clock() >= NOTABLE_CLOCK {
        reply.say(format!(
            "{} moves have passed with no capture or pawn move.",
            position.halfmove_clock() / 2
        ));
    }
    reply.extend((given.game().repetitions() == 2).then(|| "This position has stood once before.".into()));
    let finished = given.input.pgn.iter().filter(|pgn| pgn.result() != "*" && pgn.game() == given.game());
    reply.extend(
        finished.map(|pgn| format!("The PGN's result is {}, though play could go on.", pgn.result())),
    );
    if !status.claims.is_empty() {
        let rule =
            |&claim: &Claim| if claim == Claim::FiftyMoves { "the fifty-move rule" } else { "repetition" };
        reply.say(format!("A draw can be claimed by {}.", either(status.claims.iter().map(rule))));
    }
    let in_passing = moves.iter().filter(|mv| mv.capture.as_ref().is_some_and(|taken| taken.square != mv.to));
    reply.extend(
        in_passing.map(|mv| format!("{} would take en passant.", MoveNumber::of(position).of_move(&mv.san))),
    );
}

/// After mate or stalemate: what is wrong with each move that looks possible.
fn why_no_move(position: &Position, status: &Status) -> Vec<String> {
    let (board, turn) = (position.board(), position.turn());
    let answers: Bitboard = match &status.check {
        Some(check) => check.checkers.iter().chain(&check.ray).copied().collect(),
        None => Bitboard::FULL,
    };
    let of_piece =
        |from| refusals(position, from, if from == position.king(turn) { Bitboard::FULL } else { answers });
    board.side(turn).into_iter().flat_map(of_piece).collect()
}

/// Why the piece on `from` may not go to those of `targets` that it could reach, were it not for its king.
fn refusals(position: &Position, from: Square, targets: Bitboard) -> Vec<String> {
    let refusal = |to| match WrittenMove::between(from, to, Some(Piece::Queen)).resolve(position) {
        Err(MoveError::Illegal(why)) => {
            let is_for_king = matches!(
                why.reason(),
                IllegalReason::IntoCheck | IllegalReason::InCheck | IllegalReason::Pinned
            );
            is_for_king.then(|| why.to_string())
        }
        _ => None,
    };
    // A king's leap is read as castling, which is told apart.
    let is_king = from == position.king(position.turn());
    let targets = if is_king { targets & attacks::king(from) } else { targets };
    targets.into_iter().filter_map(refusal).collect()
}

/// SAN by UCI.
fn notations<'a>(moves: impl IntoIterator<Item = &'a MoveAnswer>) -> BTreeMap<&'a str, &'a str> {
    moves.into_iter().map(|mv| (mv.uci.as_str(), mv.san.as_str())).collect()
}

fn listed<'a>(moves: impl IntoIterator<Item = &'a MoveAnswer>) -> String {
    let sans: Vec<_> = moves.into_iter().map(|mv| mv.san.as_str()).collect();
    if sans.is_empty() { "none".into() } else { sans.join(", ") }
}

pub(super) fn legal_moves(reply: &mut Reply, position: &Position, moves: &[MoveAnswer]) {
    let mut lines = vec![format!("{} has {}.", side(position.turn()), counted(moves.len(), "legal move"))];
    let of_piece = |moves: &[MoveAnswer]| {
        format!("The {} on {}: {}.", moves[0].piece.name(), moves[0].from, listed(moves))
    };
    lines.extend(moves.chunk_by(|one, other| one.from == other.from).map(of_piece));
    lines.push(format!("Checks: {}.", listed(moves.iter().filter(|mv| mv.check))));
    lines.push(format!("Captures: {}.", listed(moves.iter().filter(|mv| mv.capture.is_some()))));
    reply.fact("legal_moves", notations(moves), lines.join("\n"));
}

/// `answer` has `attacks` and `patterns`.
pub(super) fn square(reply: &mut Reply, answer: &PositionAnswer, moves: &[MoveAnswer], square: Square) {
    let (position, board) = (&answer.about.position, answer.about.position.board());
    let attackers_of = |square: Square| answer.attacks.as_ref()?.get(&square.to_string());
    let attackers = |square, color: Color| {
        attackers_of(square).map_or(&[][..], |by| [&by.white, &by.black][color.index()].as_slice())
    };
    let named = |squares: &[Square]| match squares {
        [] => "nothing".into(),
        _ => all(squares.iter().map(|&square| piece_on(board, square))),
    };
    let [white, black] = Color::ALL.map(|color| attackers(square, color));
    let mut facts = json!({"name": square, "white_attackers": white, "black_attackers": black});
    let Some(color) = board.colored_piece_at(square).map(|one| one.color) else {
        let [white, black] = [white, black].map(named);
        return reply.fact(
            "square",
            facts,
            format!("{square} is empty. For White it is covered by {white}, and for Black by {black}."),
        );
    };

    let reach = |among: Bitboard| -> Vec<_> {
        among.into_iter().filter(|&other| attackers(other, color).contains(&square)).collect()
    };
    let (attacked, empty) = (reach(board.side(!color)), reach(!board.occupied()));
    let defended = reach(board.side(color) & !board.pieces(Piece::King));
    let takers = attackers_of(square).map_or(&[][..], |by| &by.safe_captures);
    let mut lines = vec![
        format!("{} is attacked by {}.", piece_on(board, square), named(attackers(square, !color))),
        format!("It is defended by {}.", named(attackers(square, color))),
    ];
    if !attackers(square, !color).is_empty() && board.piece_at(square) != Some(Piece::King) {
        lines.push(format!("Counting only the exchange there, {} can take it without loss.", named(takers)));
    }
    lines.push(format!("It attacks {}. It defends {}.", named(&attacked), named(&defended)));
    lines.extend((!empty.is_empty()).then(|| format!("The empty squares that it covers: {}.", all(&empty))));
    let mut pins = answer.patterns.iter().flatten().filter(|pattern| pattern.name == PatternKind::Pin);
    if let Some(by) = pins.find(|pin| pin.squares[1] == square).map(|pin| pin.squares[0]) {
        lines.push(format!(
            "It is pinned to its king by {}, and may not leave that line.",
            piece_on(board, by)
        ));
        facts["pinned_by"] = json!(by);
    }
    if color == position.turn() {
        let own = || moves.iter().filter(|mv| mv.from == square);
        lines.push(format!("Its legal moves: {}.", listed(own())));
        if square == position.king(color) && !moves.is_empty() {
            let refusals = refusals(position, square, Bitboard::FULL);
            facts["illegal_moves"] = json!(refusals);
            lines.extend(refusals);
        }
        facts["legal_moves"] = json!(notations(own()));
    }
    facts["piece"] = json!(piece_on(board, square));
    for (name, squares) in
        [("attacks", &*attacked), ("defends", &defended), ("covers", &empty), ("safe_captures", takers)]
    {
        facts[name] = json!(squares);
    }
    reply.fact("square", facts, lines.join("\n"));
}

pub(super) fn patterns(reply: &mut Reply, patterns: &[PatternAnswer]) {
    let heading = match patterns {
        [] => "There is no fork, pin to a king, skewer, battery, or discovered check.",
        _ => "These patterns are on the board, whether or not they win anything:",
    };
    let lines: Vec<_> = [heading].into_iter().chain(patterns.iter().map(|pattern| &*pattern.text)).collect();
    reply.fact("patterns", patterns, lines.join("\n"));
}
