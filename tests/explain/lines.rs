//! What a given line shows.

use autochess::chess::{Piece, Position};
use autochess::explain::{Draw, Line, Motif, MotifKind};

use crate::{START, game, moves_from};

fn line(fen: &str, before: &str, moves: &str) -> Line {
    let game = game(fen, before);
    Line::new(&game, &moves_from(&game, moves)).unwrap()
}

/// Each motif as its name, its ply and its squares.
fn motifs(line: &Line) -> Vec<String> {
    let squares =
        |motif: &Motif| motif.pieces.iter().map(|one| format!(" {}", one.square)).collect::<String>();
    line.motifs.iter().map(|motif| format!("{} {}{}", motif.kind.name(), motif.ply, squares(motif))).collect()
}

#[test]
fn each_motif_is_found_with_its_squares() {
    let cases = [
        ("6rk/6pp/8/6N1/8/8/8/K7 w - -", "", "Nf7#", "smothered_mate 1 f7 h8"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "", "Ra8#", "back_rank_mate 1 a8 g8"),
        ("4k3/8/8/8/4N3/8/8/K3R3 w - -", "", "Nf6+", "double_check 1 e1 f6 e8"),
        ("r3k3/8/8/3N4/8/8/7P/4K3 w - -", "", "Nc7+ Kd7 Nxa8", "fork 1 c7 e8 a8"),
        ("8/8/8/1q2k3/8/8/8/K6R w - -", "", "Rh5+ Kd4 Rxb5", "skewer 1 h5 e5 b5"),
        ("3q2k1/8/8/8/8/3B4/8/K2R4 w - -", "", "Bh7+ Kxh7 Rxd8", "discovered_attack 1 d1 d8"),
        ("4k3/8/8/8/8/8/bPP5/2K4R w - -", "b3 Ke7", "Kb2 Bxb3 cxb3", "trapped_piece 1 b2 a2"),
        ("4k3/8/8/4n3/8/8/7P/K3R3 w - -", "", "Rxe5+", "hanging_piece 1 e1 e5"),
        ("4k3/8/3p4/4n3/8/8/5P2/K3R3 w - -", "", "f4 Kd7 fxe5", "pin 1 e1 e5 e8"),
        ("6k1/6p1/5n2/3b2B1/8/8/8/K2R4 w - -", "", "Bxf6 gxf6 Rxd5", "capturing_defender 1 g5 f6 d5"),
        ("3qk3/5p2/8/8/2B5/8/8/K2Q4 w - -", "", "Bxf7+ Kxf7 Qxd8", "deflection 1 f7 e8"),
        ("6k1/8/3q4/4N3/8/8/1P6/K6R w - -", "", "Rh8+ Kxh8 Nf7+ Kg7 Nxd6", "attraction 1 h8 g8"),
        ("6k1/8/3q4/4N3/8/8/1P6/K6R w - -", "", "Rh8+ Kxh8 Nf7+ Kg7 Nxd6", "sacrifice 1 h8 g8"),
        ("6k1/8/8/8/1b6/2N5/1P6/K6R b - -", "Bxc3", "Rg1+ Kf7 bxc3", "intermezzo 1 g1 c3"),
        ("8/P6k/8/8/8/8/8/K7 w - -", "", "a8=Q", "promotion 1 a8"),
    ];
    for (fen, before, moves, motif) in cases {
        let found = motifs(&line(fen, before, moves));
        assert!(found.iter().any(|found| found == motif), "{moves}: {found:?}");
    }
    assert!(MotifKind::all().all(|kind| cases.iter().any(|case| case.3.starts_with(kind.name()))));
}

#[test]
fn what_only_looks_like_a_motif_is_none() {
    for (fen, before, moves) in [
        // The queens are only traded.
        ("8/6pk/7p/2pq4/3p4/5PP1/P3QK1P/8 w - -", "", "Qe4+ Qxe4 fxe4"),
        // Taking back is not winning a hanging piece.
        (START, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6", "dxc6"),
        // The rook behind the king is defended.
        ("8/8/rk5p/3R2p1/4p1P1/4P3/3K4/8 w - -", "", "Rd6+ Ka5 Rxa6+ Kxa6"),
    ] {
        assert_eq!(motifs(&line(fen, before, moves)), [""; 0], "{moves}");
    }
}

#[test]
fn material_is_counted_as_players_count_it() {
    let exchange = line("r3k3/1p6/8/3N4/8/8/7P/4K3 w - -", "", "Nc7+ Kd7 Nxa8 Kc8 h4 Kb8 h5 Kxa8");
    assert_eq!((exchange.material, exchange.won, exchange.lost), (2, vec![Piece::Rook], vec![Piece::Knight]));
    let even = line(START, "e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6 dxc6");
    assert_eq!(
        (even.material, even.to_string().as_str()),
        (0, "Bxc6 trades off the attacked bishop and spoils Black's pawns.")
    );
    let promoted = line("7r/P5k1/8/8/8/8/8/KR6 w - -", "", "Rb8 Rxb8 axb8=Q");
    assert_eq!((promoted.material, promoted.won.len(), promoted.promoted.len()), (8, 0, 1));
    let taken_at_once = line("7r/P5k1/8/8/8/8/8/KR6 w - -", "", "a8=Q Rxa8+");
    assert_eq!((taken_at_once.material, taken_at_once.lost), (-1, vec![Piece::Pawn]));
    assert_eq!(line(START, "e4 a6 e5 d5", "exd6").material, 1);
}

#[test]
fn a_line_says_how_it_ends() {
    let mated = line(START, "", "f3 e5 g4 Qh4#");
    assert_eq!((mated.mate, mated.mated), (None, Some(2)));
    assert_eq!(line(START, "f3", "e5 g4 Qh4#").mate, Some(2));
    assert_eq!(line("7k/8/6K1/8/8/8/8/5Q2 w - -", "", "Qf7").draw, Some(Draw::Stalemate));
    let checks = line("6k1/6p1/8/7Q/8/8/qr6/7K w - -", "", "Qe8+ Kh7 Qh5+ Kg8");
    assert_eq!(checks.draw, Some(Draw::PerpetualCheck));
    assert_eq!(line(START, "", "Nf3 Nf6 Ng1 Ng8").draw, None);
}

#[test]
fn an_empty_or_illegal_line_is_none() {
    let e4 = Position::initial().parse_move("e4").unwrap();
    assert_eq!([&[][..], &[e4, e4]].map(|moves| Line::new(&game(START, ""), moves)), [None, None]);
}
