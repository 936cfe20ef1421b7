//! What puzzles are said to be about.

use autochess::explain::MotifKind;
use autochess::puzzle::Theme::{self, *};

use crate::{FORK, held_out, puzzle};

#[test]
fn every_motif_is_a_theme() {
    MotifKind::all().for_each(|motif| assert!(Theme::of_motif(motif).is_some(), "{motif:?}"));
}

#[test]
fn a_puzzle_has_its_tactics_its_phase_and_its_length() {
    let cases: [(&str, &str, &[Theme]); 6] = [
        (FORK, "Nc7+ Kd7 Nxa8", &[Fork, Endgame, Short]),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", &[Mate, MateIn1, BackRankMate, Endgame, RookEndgame, OneMove]),
        ("7k/R7/5N2/8/8/8/8/4K3 w", "Rh7#", &[Mate, MateIn1, ArabianMate, Endgame, OneMove]),
        ("2k5/8/1KP5/8/8/8/8/8 w", "c7 Kd7 Kb7", &[AdvancedPawn, Endgame, PawnEndgame, Short]),
        (
            "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4",
            "Qxf7#",
            &[AttackingF2F7, Mate, MateIn1, Opening, OneMove],
        ),
        (
            "r1bq1rk1/pppn1pp1/3b4/6NQ/8/3B4/PPP2PPP/R1B2RK1 w - - 0 20",
            "Qh7#",
            &[KingsideAttack, Mate, MateIn1, Middlegame, OneMove],
        ),
    ];
    for (fen, solution, themes) in cases {
        assert_eq!(puzzle(fen, "", solution).themes(), themes, "{solution}");
    }
}

/// The motifs have a test of their own. The themes left out here are defined otherwise than Lichess's.
#[test]
#[ignore = "needs the puzzles, and gzip"]
fn themes_agree_with_lichess() {
    let puzzles: Vec<_> =
        held_out(8).into_iter().map(|(puzzle, _, labels)| (puzzle.themes(), labels)).collect();
    let endings = [Endgame, KnightEndgame, BishopEndgame, RookEndgame, QueenEndgame];
    let mates = [Mate, MateIn1, MateIn2, MateIn3, MateIn4, AnastasiaMate, ArabianMate, HookMate];
    let others = [DiscoveredCheck, AdvancedPawn, AttackingF2F7, Middlegame, OneMove, Short, Long, VeryLong];
    for theme in endings.into_iter().chain(mates).chain(others) {
        let name = theme.name().replace('_', "");
        let (mut both, mut either) = (0, 0);
        for (themes, labels) in &puzzles {
            let has =
                [themes.contains(&theme), labels.split(' ').any(|label| label.eq_ignore_ascii_case(&name))];
            both += 2 * u32::from(has == [true; 2]);
            either += has.map(u32::from).iter().sum::<u32>();
        }
        let f1 = f64::from(both) / f64::from(either);
        println!("{theme:?}: {f1:.2}");
        // Ours counts a double check as a discovered one too.
        assert!(f1 >= if theme == DiscoveredCheck { 0.8 } else { 0.9 }, "{theme:?}: {f1:.2}");
    }
}
