//! A position's moves, described only when they are written, and as quickly as can be.

use serde::{Serialize, Serializer};

use super::format::write_json;
use super::moves::MoveAnswer;
use crate::ascii::Writer;
use crate::chess::notation::Numbering;
use crate::chess::notation::fen_writer::Placement;
use crate::chess::notation::fen_writer::lifted::Lifted;
use crate::chess::{Bitboard, ColoredPiece, Move, Piece, Position, Square};

/// Room for one move: in UCI with its line end; as JSON if it is plain; and its share of `dests`.
const UCI_ROOM: usize = 9;
const JSON_ROOM: usize = 264;
const DEST_ROOM: usize = 13;

/// Moves in the order of their UCI. It serialises as a list of [`MoveAnswer`]s.
#[derive(Clone)]
pub struct LegalMoves {
    position: Position,
    moves: Vec<Move>,
    numbering: Option<Numbering>,
}

/// The same moves as a map from each starting square to its targets.
pub struct Dests(pub(crate) LegalMoves);

impl LegalMoves {
    /// The legal moves of the pieces on `from`.
    pub(crate) fn new(position: &Position, numbering: Option<Numbering>, from: Bitboard) -> Self {
        Self { position: *position, moves: position.alphabetical_moves(from), numbering }
    }

    /// Describes each move.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = MoveAnswer> {
        self.moves.iter().map(|&mv| MoveAnswer::new(&self.position, mv, self.numbering))
    }

    /// One move a line, in UCI.
    pub(crate) fn text(&self) -> String {
        let mut text = Vec::new();
        Writer::append(&mut text, UCI_ROOM * self.moves.len(), |text| {
            for &mv in &self.moves {
                if mv.is_plain() {
                    text.extend(&mv.from().letters());
                    text.extend(&mv.to().letters());
                } else {
                    text.copy(&self.position.uci_text(mv));
                }
                text.push('\n');
            }
        });
        String::from_utf8(text).unwrap_or_default()
    }

    /// Appends what [`Serialize`] gives, sharing the work on each piece's FENs.
    pub(crate) fn write_json(&self, out: &mut Vec<u8>) {
        if self.numbering.is_some() {
            return write_json(self, out);
        }
        out.reserve(JSON_ROOM * self.moves.len());
        let board = self.position.board();
        let placement = Placement::of(board);
        out.push(b'[');
        for moves in self
            .moves
            .chunk_by(|left, right| left.from() == right.from() && left.is_plain() && right.is_plain())
        {
            if !moves[0].is_plain() {
                write_json(&MoveAnswer::new(&self.position, moves[0], None), out);
                out.push(b',');
                continue;
            }
            let lifted = placement.lift(moves[0].from(), board.occupied());
            Writer::append(out, JSON_ROOM * moves.len(), |json| {
                for &mv in moves {
                    self.write_plain_move(mv, &lifted, json);
                }
            });
        }
        close(out, b']');
    }

    #[inline(always)]
    fn write_plain_move(&self, mv: Move, lifted: &Lifted, json: &mut Writer) {
        let (played, from, to) = (self.position.played(mv), mv.from().letters(), mv.to().letters());

        json.extend(br#"{"uci":""#);
        json.extend(&from);
        json.extend(&to);
        json.extend(br#"","san":""#);
        played.write_san(json);
        json.extend(br#"","from":""#);
        json.extend(&from);
        json.extend(br#"","to":""#);
        json.extend(&to);
        json.extend(br#"","piece":""#);
        write_name(played.piece, json);
        json.extend(br#"","fen":""#);
        lifted.write_fen(ColoredPiece::new(self.position.turn(), played.piece), mv.to(), &played.after, json);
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
    pub(crate) fn write_dests(&self, out: &mut Vec<u8>) {
        out.push(b'{');
        Writer::append(out, DEST_ROOM * self.moves.len(), |json| {
            for (from, targets) in self.by_piece() {
                let ([file, rank], mut separator) = (from.letters(), b'[');
                json.extend(&[b'"', file, rank, b'"', b':']);
                for [file, rank] in targets.map(Square::letters) {
                    json.extend(&[std::mem::replace(&mut separator, b','), b'"', file, rank, b'"']);
                }
                json.extend(b"],");
            }
        });
        close(out, b'}');
    }

    /// The four promotions to a square make one target.
    fn by_piece(&self) -> impl Iterator<Item = (Square, impl Iterator<Item = Square>)> {
        self.moves.chunk_by(|left, right| left.from() == right.from()).map(|moves| {
            let by_target = moves.chunk_by(|left, right| left.to() == right.to());
            (moves[0].from(), by_target.map(|moves| self.position.destination(moves[0])))
        })
    }
}

#[inline(always)]
fn write_name(piece: Piece, json: &mut Writer) {
    const PADDED: [[u8; 8]; 6] =
        [*b"pawn    ", *b"knight  ", *b"bishop  ", *b"rook    ", *b"queen   ", *b"king    "];
    json.extend_padded(&PADDED[piece.index()], piece.name().len());
}

/// Ends a list whose items were each followed by a comma.
fn close(out: &mut Vec<u8>, bracket: u8) {
    out.pop_if(|last| *last == b',');
    out.push(bracket);
}

impl Serialize for LegalMoves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl Serialize for Dests {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.by_piece().map(|(from, targets)| (from, targets.collect::<Vec<_>>())))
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
                    let (moves, mut quick) = (LegalMoves::new(&position, None, Bitboard::FULL), Vec::new());
                    moves.write_json(&mut quick);
                    moves.write_dests(&mut quick);
                    let mut slow = Vec::new();
                    let sorted = MoveAnswer::sorted(&position, &position.legal_moves(), None);
                    assert!(moves.text().lines().eq(sorted.iter().map(|mv| mv.uci.as_str())));
                    write_json(&sorted, &mut slow);
                    write_json(&Dests(moves), &mut slow);
                    assert_eq!(String::from_utf8(quick), String::from_utf8(slow));
                    next = random.choice(position.legal_moves()).map(|mv| position.after(mv));
                }
            }
        }
    }
}
