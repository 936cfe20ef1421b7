//! A position's moves, described only when they are written, and as quickly as can be.

use arrayvec::ArrayVec;
use serde::{Serialize, Serializer};

use super::{MoveAnswer, name};
use crate::ascii::Ascii;
use crate::chess::moves::MAX_MOVES;
use crate::chess::notation::Numbering;
use crate::chess::notation::fen_writer::Placement;
use crate::chess::{Man, Move, Piece, Position, Square};
use crate::http::response;

/// Room for one move's JSON, and the usual size of it.
const LONGEST_MOVE: usize = 288;
const USUAL_MOVE: usize = 180;

/// Moves in the order of their UCI. It serialises as a list of [`MoveAnswer`]s.
#[derive(Clone)]
pub(in crate::http) struct LegalMoves {
    position: Position,
    moves: Vec<Move>,
    numbering: Option<Numbering>,
}

/// The same moves as a map from each starting square to its targets.
pub(in crate::http) struct Dests(pub(in crate::http) LegalMoves);

impl LegalMoves {
    /// The legal moves that are `wanted`.
    pub(in crate::http) fn new(
        position: &Position,
        numbering: Option<Numbering>,
        wanted: impl Fn(Move) -> bool,
    ) -> Self {
        let by_name = |square: Square| (square.index() % 8 * 8 + square.index() / 8) as u32;
        let mut keys = ArrayVec::<u32, MAX_MOVES>::new();
        position.each_legal_move(|mv| {
            if wanted(mv) {
                // Promotions go b, n, q, r.
                let letter = mv.promotion().map_or(0, |piece| [0, 1, 0, 3, 2, 0][piece.index()]);
                let order = by_name(mv.from()) << 8 | by_name(position.destination(mv)) << 2 | letter;
                keys.push(order << 16 | u32::from(mv.bits()));
            }
        });
        keys.sort_unstable();
        let mut moves = Vec::with_capacity(keys.len());
        moves.extend(keys.iter().filter_map(|&key| Move::from_bits(key as u16)));
        Self { position: *position, moves, numbering }
    }

    /// One move a line, in UCI.
    pub(in crate::http) fn text(&self) -> String {
        let mut text = Ascii::<{ 6 * MAX_MOVES + 8 }>::new();
        for &mv in &self.moves {
            text.append(&self.position.uci_text(mv));
            text.push('\n');
        }
        text.as_str().into()
    }

    /// Appends what [`Serialize`] gives, in a quarter of the time. No field can need escaping.
    pub(in crate::http) fn write_json(&self, out: &mut Vec<u8>) {
        out.reserve(USUAL_MOVE * self.moves.len());
        let (placement, mut json) = (Placement::of(self.position.board()), Ascii::<LONGEST_MOVE>::new());
        out.push(b'[');
        for &mv in &self.moves {
            if mv.is_plain() && self.numbering.is_none() {
                json.clear();
                self.write_plain_move(mv, placement, &mut json);
                out.extend_from_slice(json.as_bytes());
            } else {
                response::write_json(&MoveAnswer::new(&self.position, mv, self.numbering), out);
                out.push(b',');
            }
        }
        close(out, b']');
    }

    #[inline(always)]
    fn write_plain_move(&self, mv: Move, mut placement: Placement, json: &mut Ascii<LONGEST_MOVE>) {
        let (played, from, to) = (self.position.played(mv), mv.from().letters(), mv.to().letters());
        let occupied = played.after.board().occupied();
        placement.put(mv.from(), None, occupied);
        placement.put(mv.to(), Some(Man::new(self.position.turn(), played.piece)), occupied);

        json.extend(br#"{"uci":""#);
        json.extend(&[from[0], from[1], to[0], to[1]]);
        json.extend(br#"","san":""#);
        played.write_san(json);
        json.extend(br#"","from":""#);
        json.extend(&from);
        json.extend(br#"","to":""#);
        json.extend(&to);
        json.extend(br#"","piece":""#);
        write_name(played.piece, json);
        json.extend(br#"","fen":""#);
        placement.write_fen(&played.after, json);
        json.push('"');
        if let Some(piece) = played.captured {
            json.extend(br#","capture":{"piece":""#);
            write_name(piece, json);
            json.extend(br#"","square":""#);
            json.extend(&[to[0], to[1], b'"', b'}']);
        }
        if played.check {
            json.extend(if played.checkmate {
                br#","check":true,"checkmate":true"#
            } else {
                br#","check":true"#
            });
        }
        json.extend(b"},");
    }

    /// Appends what [`Dests`] serialises as.
    pub(in crate::http) fn write_dests(&self, out: &mut Vec<u8>) {
        out.push(b'{');
        for (from, targets) in self.by_man() {
            let [file, rank] = from.letters();
            out.extend_from_slice(&[b'"', file, rank, b'"', b':', b'[']);
            for [file, rank] in targets.map(Square::letters) {
                out.extend_from_slice(&[b'"', file, rank, b'"', b',']);
            }
            close(out, b']');
            out.push(b',');
        }
        close(out, b'}');
    }

    /// The four promotions to a square make one target.
    fn by_man(&self) -> impl Iterator<Item = (Square, impl Iterator<Item = Square>)> {
        self.moves.chunk_by(|left, right| left.from() == right.from()).map(|moves| {
            let by_target = moves.chunk_by(|left, right| left.to() == right.to());
            (moves[0].from(), by_target.map(|moves| self.position.destination(moves[0])))
        })
    }
}

#[inline(always)]
fn write_name(piece: Piece, json: &mut Ascii<LONGEST_MOVE>) {
    const PADDED: [[u8; 8]; 6] =
        [*b"pawn    ", *b"knight  ", *b"bishop  ", *b"rook    ", *b"queen   ", *b"king    "];
    json.extend_padded(PADDED[piece.index()], piece.name().len());
}

/// Ends a list whose items were each followed by a comma.
fn close(out: &mut Vec<u8>, bracket: u8) {
    out.pop_if(|last| *last == b',');
    out.push(bracket);
}

impl Serialize for LegalMoves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_seq(self.moves.iter().map(|&mv| MoveAnswer::new(&self.position, mv, self.numbering)))
    }
}

impl Serialize for Dests {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            self.0.by_man().map(|(from, targets)| (name(from), targets.map(name).collect::<Vec<_>>())),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;

    #[test]
    fn the_quick_writers_agree_with_serde() {
        let mut random = fastrand::Rng::with_seed(1);
        for (fen, rules) in [
            ("startpos", Rules::Standard),
            (
                "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 4294967295 4294967295",
                Rules::Standard,
            ),
            ("1r2krr1/pppppppp/8/8/8/8/PPPPPPPP/1R2KRR1 w FBfb - 95 99", Rules::Chess960),
            ("4k3/PP4PP/8/8/8/8/1p4p1/RNBQKBNR w KQ -", Rules::Autochess),
            ("3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - -", Rules::Standard),
        ] {
            for _ in 0..5 {
                let mut next = Position::from_fen(fen, rules).ok();
                for _ in 0..120 {
                    let Some(position) = next else { break };
                    let (moves, mut quick) = (LegalMoves::new(&position, None, |_| true), Vec::new());
                    moves.write_json(&mut quick);
                    moves.write_dests(&mut quick);
                    let slow =
                        serde_json::to_string(&MoveAnswer::sorted(&position, &position.legal_moves(), None));
                    let slow = slow.unwrap() + &serde_json::to_string(&Dests(moves)).unwrap();
                    assert_eq!(String::from_utf8(quick).unwrap(), slow);
                    next = random.choice(position.legal_moves()).map(|mv| position.after(mv));
                }
            }
        }
    }
}
