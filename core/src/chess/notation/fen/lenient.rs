//! A reader for FEN and EPD as people type and paste them.

use super::Fen;
use crate::chess::notation::castling_field;
use crate::chess::notation::text::{self, SyntaxError, counter, is_number, quoted, unreadable};
use crate::chess::{Board, Color, ColoredPiece, File, Position, Rank, Setup, Square};

/// The text that is still to be read. A field may be only the start of a word, as spaces get lost.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.0.split_whitespace().next()
    }

    /// Takes as many bytes of the next word as `length` gives, unless that is none.
    fn take_start(&mut self, length: impl FnOnce(&'a str) -> usize) -> Option<&'a str> {
        let length = length(self.peek()?);
        let field;
        (field, self.0) = self.0.trim_start().split_at(length);
        (length > 0).then_some(field)
    }

    fn take_if(&mut self, wanted: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        self.take_start(|word| if wanted(word) { word.len() } else { 0 })
    }
}

pub(super) fn read(text: &str) -> Result<Fen, SyntaxError> {
    let text = without_wrapping(text);
    if text.split_whitespace().filter(|word| word.matches('/').count() >= 7).count() > 1 {
        unreadable!("The text holds more than one position. Give one at a time.");
    }
    let (fields, operations) = text.split_once(';').unwrap_or((&text, ""));
    let mut words = Words(fields);
    let mut fen = read_fields(&mut words)?;
    match words.peek() {
        Some("moves") => unreadable!("A FEN cannot be followed by moves. Give them separately."),
        Some(word) if !is_opcode(word, text.contains(';')) => {
            unreadable!("{} is neither a FEN counter nor an EPD operation.", quoted(word))
        }
        _ => read_operation(words.0, &mut fen.setup)?,
    }
    for operation in operations.split(';') {
        read_operation(operation, &mut fen.setup)?;
    }
    Ok(fen)
}

/// The text with spaces for all that stands for one, and for all that only encloses a FEN.
fn without_wrapping(text: &str) -> String {
    // What is left of JSON's and a URL's escapes when text is escaped once too often.
    // Last, the backslashes that one GUI parts the ranks with.
    const ESCAPES: [(&str, &str); 7] =
        [("\\/", "/"), ("\\\"", "\""), ("%2F", "/"), ("%2f", "/"), ("%20", " "), ("\\\\", "/"), ("\\", "/")];
    let mut text = text::plain(text);
    if text.contains(['\\', '%']) {
        text = ESCAPES
            .iter()
            .fold(text.into_owned(), |text, (escape, meant)| text.replace(escape, meant))
            .into();
    }
    let text = with_inert_operands(&text)
        .replace(|symbol| matches!(symbol, '_' | '+') || text::is_quote(symbol), " ");
    let text = text.trim_end_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | '.'));
    let text = text.trim_start();
    text.strip_prefix('[').and_then(|tag| tag.strip_suffix(']')).unwrap_or(text).to_owned()
}

/// `text` with nothing in EPD's quoted operands that could pass for an operation or another board.
fn with_inert_operands(text: &str) -> String {
    let (start, rest) = text.split_at(text.find('/').unwrap_or(text.len()));
    let mut quoting = false;
    let mut previous = '/';
    let inert = rest.chars().map(|symbol| {
        // A quotation mark that is set close to the FEN ends the FEN, and opens nothing.
        if symbol == '"' {
            quoting = !quoting && previous == ' ';
        }
        previous = symbol;
        if quoting && matches!(symbol, ';' | '/') { ' ' } else { symbol }
    });
    start.chars().chain(inert).collect()
}

fn read_fields(words: &mut Words) -> Result<Fen, SyntaxError> {
    let is_one_of = |word: &str, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    while words.take_if(|word| is_one_of(word, &["position", "fen", "fen:"])).is_some() {}
    if words.take_if(|word| is_one_of(word, &["startpos", "start"])).is_some() {
        return Ok(Fen { setup: Setup::from(&Position::initial()), has_turn: true, has_castling: true });
    }
    let board = read_board(words)?;
    let turn = words.take_start(turn_length);
    let mut setup = Setup::new(board, turn.map_or(Ok(Color::White), read_turn)?);
    let castling = words.take_start(castling_length);
    setup.castling_rooks = castling_field::read(castling.unwrap_or("-"), &board)?;
    setup.en_passant = words.take_start(en_passant_length).map_or(Ok(None), read_en_passant)?;
    for (name, count) in
        [("The halfmove clock", &mut setup.halfmove_clock), ("The move number", &mut setup.fullmove_number)]
    {
        match words.take_if(|word| !word.starts_with(char::is_alphabetic)) {
            None | Some("-") => {}
            Some(word) => *count = counter(word, name)?,
        }
    }
    Ok(Fen { setup, has_turn: turn.is_some(), has_castling: castling.is_some() })
}

/// The side to move may run into the castling rights, as in `wKQkq`.
fn turn_length(word: &str) -> usize {
    if matches!(word.as_bytes(), [b'w' | b'b', b'K' | b'Q' | b'k' | b'q' | b'A'..=b'H' | b'-', ..]) {
        1
    } else {
        word.len()
    }
}

/// The rights end where an en-passant square or a counter begins, and may be left out before either.
fn castling_length(word: &str) -> usize {
    let letters = word.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    match (letters.as_bytes(), &word.as_bytes()[letters.len()..]) {
        ([.., b'a'..=b'h'], [b'3' | b'6', ..]) => letters.len() - 1,
        ([.., b'-'] | [], _) => letters.len(),
        _ => word.len(),
    }
}

/// The field may be left out before the counters or an operation, and may run into the clock.
fn en_passant_length(word: &str) -> usize {
    let runs_into_clock = |length: &usize| word.get(*length..).is_some_and(is_number);
    match word.as_bytes() {
        _ if is_number(word) => 0,
        [b'-', ..] => Some(1).filter(runs_into_clock).unwrap_or(word.len()),
        [b'a'..=b'h', b'3' | b'6', ..] => Some(2).filter(runs_into_clock).unwrap_or(word.len()),
        _ if OPCODES.contains(&word) => 0,
        _ => word.len(),
    }
}

fn read_board(words: &mut Words) -> Result<Board, SyntaxError> {
    // No piece is a `w`. A `b` after a full last rank is the turn if castling rights follow.
    let before_rights = words.0.split_whitespace().nth(1).is_some_and(|next| read_turn(next).is_err());
    let board_length = |word: &str| {
        let last = word.rfind('/').map_or(word.len(), |slash| slash + 1);
        let mut squares = 0;
        let turn = word[last..].find(|symbol: char| {
            let is_full = squares == 8;
            squares += symbol.to_digit(10).unwrap_or(1) as usize;
            is_full && (symbol == 'w' || (symbol == 'b' && (before_rights || word.contains('-'))))
        });
        turn.map_or(word.len(), |turn| last + turn)
    };
    let Some(mut placement) = words.take_start(board_length).map(String::from) else {
        unreadable!("The FEN is empty. For the initial position, use startpos.")
    };
    // A wrapped line breaks the board beside a slash.
    while let Some(more) = words.take_if(|next| {
        next.starts_with('/') || (placement.ends_with('/') && placement.matches('/').count() < 8)
    }) {
        placement += more;
    }
    let rows: Vec<_> = placement.strip_suffix('/').unwrap_or(&placement).split('/').collect();
    if rows.len() != 8 {
        unreadable!(
            "A FEN starts with 8 ranks between slashes, and {} has {}.",
            quoted(&placement),
            rows.len()
        );
    }
    let mut board = Board::default();
    for (row, rank) in rows.into_iter().zip(Rank::ALL.into_iter().rev()) {
        read_rank(row, rank, &mut board)?;
    }
    Ok(board)
}

fn read_rank(row: &str, rank: Rank, board: &mut Board) -> Result<(), SyntaxError> {
    let mut squares = 0;
    for symbol in row.chars() {
        if let Some(piece) = ColoredPiece::from_letter(symbol) {
            if let Some(&file) = File::ALL.get(squares) {
                board.put(Square::new(file, rank), piece);
            }
            squares += 1;
        } else if let Some(gap @ 1..) = symbol.to_digit(10) {
            squares += gap as usize;
        } else {
            let symbol = quoted(&symbol.to_string());
            unreadable!(
                "Rank {rank} holds {symbol}, which is neither a piece letter nor a count from 1 to 8."
            );
        }
    }
    if squares != 8 {
        unreadable!("Rank {rank}, {}, has {squares} squares instead of 8.", quoted(row));
    }
    Ok(())
}

pub(in crate::chess::notation) fn read_turn(word: &str) -> Result<Color, SyntaxError> {
    match word.to_ascii_lowercase().as_str() {
        "w" | "white" => Ok(Color::White),
        "b" | "black" => Ok(Color::Black),
        _ => unreadable!("The side to move must be w or b, not {}.", quoted(word)),
    }
}

fn read_en_passant(word: &str) -> Result<Option<Square>, SyntaxError> {
    match Square::from_name(word) {
        None if word != "-" => {
            unreadable!("The en-passant field must be a square or -, not {}.", quoted(word))
        }
        square => Ok(square),
    }
}

const OPCODES: [&str; 14] =
    ["acd", "acn", "acs", "am", "bm", "ce", "dm", "eco", "fmvn", "hmvc", "id", "pm", "pv", "sm"];

/// Without its semicolon, only a well-known opcode can be told from a mistyped counter.
fn is_opcode(word: &str, terminated: bool) -> bool {
    let numbered = word.strip_prefix(['c', 'v', 'D']).is_some_and(is_number);
    numbered
        || OPCODES.contains(&word)
        || (terminated && word.len() > 1 && word.starts_with(char::is_alphabetic))
}

/// Only the two operations that carry EPD's counters say anything about the position.
fn read_operation(operation: &str, setup: &mut Setup) -> Result<(), SyntaxError> {
    let mut words = operation.split_whitespace();
    match (words.next(), words.next()) {
        (Some("hmvc"), Some(count)) => setup.halfmove_clock = counter(count, "The halfmove clock")?,
        (Some("fmvn"), Some(count)) => setup.fullmove_number = counter(count, "The move number")?,
        _ => {}
    }
    Ok(())
}
