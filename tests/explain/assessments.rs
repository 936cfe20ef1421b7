//! Who is better and why, plans and structures.

use autochess::chess::Color::{self, Black, White};
use autochess::engine::{Limits, Searcher, Table};
use autochess::explain::{Analyst, Assessment, Feature, PlanKind, StructureKind, Verdict, feature_amounts};

use crate::{START, game, survey};

fn assess(fen: &str, moves: &str) -> Assessment {
    survey(&game(fen, moves), None).assessment
}

#[test]
fn each_feature_is_found_for_the_side_that_it_favours() {
    let cases: [(&str, Color, &[Feature]); 13] = [
        (
            "4k3/8/8/8/8/8/P7/RNBQK3 w - -",
            White,
            &[
                Feature::ExtraPawn,
                Feature::ExtraKnight,
                Feature::ExtraBishop,
                Feature::ExtraRook,
                Feature::ExtraQueen,
            ],
        ),
        (
            "7k/7p/8/PP6/8/8/7P/7K w - -",
            White,
            &[Feature::PassedPawn, Feature::ConnectedPassedPawns, Feature::DistantPassedPawn],
        ),
        ("3rk3/ppp5/8/8/2P5/2P5/8/4K3 w - -", Black, &[Feature::IsolatedPawn, Feature::DoubledPawns]),
        ("4k3/8/3p4/4p3/4P3/8/8/3RK3 w - -", White, &[Feature::BackwardPawn, Feature::PawnUnderPressure]),
        ("r5k1/pp1q4/8/6NQ/8/3B4/PP3PPP/6K1 w - -", White, &[Feature::ExposedKing, Feature::KingAttack]),
        ("r2qk2r/ppp2ppp/8/8/8/8/PPP2PPP/R1Q2RK1 w kq -", White, &[Feature::UncastledKing]),
        ("r2qk2r/ppp2ppp/8/8/8/8/PPP2PPP/R1Q2RK1 w - -", White, &[Feature::KingInCentre]),
        (
            "6k1/pp1R1ppp/8/3N4/4P3/8/PP3PPP/2R3K1 w - -",
            White,
            &[Feature::Outpost, Feature::OpenFile, Feature::SeventhRank, Feature::ActivePiece],
        ),
        (
            "2b1k3/pp3p1p/4p1p1/3pP2n/3P4/8/PP3PPP/2BBK3 w - -",
            White,
            &[
                Feature::BishopPair,
                Feature::BadBishop,
                Feature::OffsideKnight,
                Feature::PassivePiece,
                Feature::Space,
            ],
        ),
        (
            "rnbqkbnr/pppp1ppp/8/8/2BPP3/5N2/PP3PPP/RN1QK2R b KQkq -",
            White,
            &[Feature::Development, Feature::PawnCentre],
        ),
        ("4k3/pp2nppp/8/8/8/8/PP3PPP/4R1K1 b - -", White, &[Feature::PinnedPiece]),
        ("6k1/pp2pppp/8/2n5/1P6/8/P4PPP/4R1K1 b - -", White, &[Feature::Threats, Feature::HalfOpenFile]),
        ("8/8/8/2k5/p7/P1K5/8/8 w - -", Black, &[Feature::Opposition, Feature::ActiveKing]),
    ];
    for (fen, color, features) in cases {
        let amounts = feature_amounts(game(fen, "").position());
        for &feature in features {
            let amount: f32 = amounts[feature as usize].iter().sum();
            assert!(amount * if color == White { 1.0 } else { -1.0 } > 0.0, "{feature:?} in {fen}: {amount}");
        }
    }
    assert!(Feature::ALL.iter().all(|feature| cases.iter().any(|case| case.2.contains(feature))));
    assert!(feature_amounts(game(START, "").position()).iter().flatten().all(|amount| amount.abs() < 1e-4));
}

#[test]
fn the_first_factor_is_what_makes_it_so() {
    for (fen, leader, name, words) in [
        (
            "4r1k1/pp3ppp/8/8/8/5N2/PP3PPP/2RR2K1 w - -",
            White,
            "material",
            "White is winning: White has an extra rook and an extra knight.",
        ),
        ("2r3k1/p4ppp/8/8/3p4/1P6/P1p2PPP/2R3K1 w - -", Black, "passed_pawn", "passed pawn"),
        ("r3k3/7p/8/3N4/8/8/5PPP/4K3 w - -", White, "material", "after 1. Nc7+"),
    ] {
        let assessment = assess(fen, "");
        assert!(assessment.to_string().contains(words), "{assessment}");
        let first = &assessment.factors[0];
        assert_eq!(
            (assessment.leader, first.color, first.kind.name()),
            (Some(leader), leader, name),
            "{assessment}"
        );
        assert!(assessment.factors.is_sorted_by(|a, b| a.centipawns >= b.centipawns));
    }
}

#[test]
fn a_piece_that_is_about_to_be_taken_back_is_not_extra() {
    let assessment = assess(START, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6");
    assert!(assessment.factors.iter().all(|factor| factor.kind.name() != "material"), "{assessment}");
}

#[test]
fn a_level_position_is_equal_and_not_drawn() {
    let level = assess("r5k1/5pp1/7p/8/8/7P/5PP1/1R4K1 w - -", "");
    assert_eq!((level.verdict, level.leader), (Verdict::Equal, None));
    assert_eq!(assess("7k/5Q2/6K1/8/8/8/8/8 b - -", "").verdict, Verdict::Drawn);
}

#[test]
fn each_structure_is_named_for_either_side() {
    let pawns = [
        "pp3ppp/4p3/8/3P4/8/PP3PPP",
        "pp3ppp/4p3/8/2PP4/8/P4PPP",
        "pp3ppp/2p5/3p4/3P4/4P3/PP3PPP",
        "5ppp/pp1pp3/8/2P1P3/8/PP3PPP",
        "pp2pp1p/3p2p1/8/2P1P3/8/PP3PPP",
        "ppp2ppp/4p3/3p4/3P1P2/2P1P3/PP4PP",
        "ppp2ppp/4p3/3pP3/3P4/8/PPP2PPP",
        "ppp2ppp/3p4/3Pp3/2P1P3/8/PP3PPP",
        "pp3ppp/3p4/2pP4/4P3/8/PP3PPP",
        "pp3ppp/3pp3/8/4P3/8/PPP2PPP",
        "pp2pp1p/3p2p1/8/4P3/8/PPP2PPP",
        "pp3ppp/3p4/4p3/4P3/8/PPP2PPP",
        "pp3ppp/2p1p3/8/3P4/8/PPP2PPP",
        "pp3ppp/2p1p3/8/3P4/4P3/PP3PPP",
    ];
    assert_eq!(pawns.len(), StructureKind::ALL.len());
    let swapped = |rank: &str| {
        rank.chars().map(|one| if one == 'p' { 'P' } else { one.to_ascii_lowercase() }).collect::<String>()
    };
    for (ranks, &kind) in pawns.into_iter().zip(StructureKind::ALL) {
        let mirrored = ranks.rsplit('/').map(swapped).collect::<Vec<_>>().join("/");
        for (ranks, color) in [(ranks, White), (mirrored.as_str(), Black)] {
            let game = game(&format!("r2q1rk1/{ranks}/R2Q1RK1 w - -"), "");
            let survey =
                Analyst::new(&mut Searcher::new(), &Table::new(1), Limits::nodes(500)).survey(&game, None);
            assert_eq!(
                survey.assessment.structure.map(|one| (one.kind, one.color)),
                Some((kind, color)),
                "{ranks}"
            );
        }
    }
    let black = assess("r2q1rk1/pp3ppp/8/3p4/8/4P3/PP3PPP/R2Q1RK1 b - -", "").to_string();
    assert!(
        black.contains("Black has an isolated queen's pawn") && black.contains("blockade on d4"),
        "{black}"
    );
}

#[test]
fn plans_are_what_the_good_lines_share() {
    for (fen, moves, color, kind, first) in [
        (START, "e4 e6 d4 d5 e5", Black, PlanKind::PawnBreak, "c5"),
        (START, "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Nf6", White, PlanKind::Castling, "O-O"),
        ("6k1/pp3ppp/2n5/8/8/2N5/PP3PPP/6K1 w - -", "", White, PlanKind::KingMarch, "Kf"),
    ] {
        let survey = Analyst::new(&mut Searcher::new(), &Table::new(4), Limits::nodes(200_000))
            .survey(&game(fen, moves), None);
        let is_it = |plan: &autochess::explain::Plan| {
            (plan.color, plan.kind) == (color, kind) && plan.san[0].starts_with(first)
        };
        assert!(survey.assessment.plans.iter().any(is_it), "{survey}");
    }
    assert_eq!(assess("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "").plans, []);
}
