//! The motifs against the themes of Lichess's puzzles.

use autochess::explain::{Line, MotifKind};

use crate::public_sets::data;
use crate::{game, gzip, moves_from};

/// The least F1 of each kind, in the order of `MotifKind`: about 0.02 under what is measured.
const FLOORS: [f64; 15] =
    [0.98, 0.88, 0.97, 0.76, 0.94, 0.94, 0.97, 0.95, 0.74, 0.59, 0.67, 0.91, 0.83, 0.85, 0.98];

#[test]
#[ignore = "needs the puzzles, and gzip"]
fn motifs_agree_with_lichess() {
    let puzzles = gzip::read_to_string(&data("tactics/lichess-themes.csv.gz"));
    // For each kind: found and labelled, found, labelled.
    let mut counts: Vec<_> = MotifKind::all().map(|kind| (kind, [0.0; 3])).collect();
    // The motifs were tuned on the other rows.
    for row in puzzles.lines().skip(2).step_by(2) {
        let [_, fen, moves, _, themes] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let (first, solution) = moves.split_once(' ').unwrap();
        let game = game(fen, first);
        let line = Line::new(&game, &moves_from(&game, solution)).unwrap();
        for (kind, counts) in &mut counts {
            let found = line.motifs.iter().any(|motif| motif.kind == *kind);
            let name = kind.name().replace('_', "");
            let labelled = themes.split(' ').any(|theme| theme.eq_ignore_ascii_case(&name));
            counts
                .iter_mut()
                .zip([found && labelled, found, labelled])
                .for_each(|(count, is)| *count += f64::from(is));
        }
    }
    let f1 = |&(kind, [both, found, labelled]): &(MotifKind, [f64; 3])| {
        let f1 = 2.0 * both / (found + labelled);
        println!(
            "{:<20} precision {:.2}, recall {:.2}, F1 {f1:.2}",
            kind.name(),
            both / found,
            both / labelled
        );
        f1
    };
    let scores: Vec<_> = counts.iter().map(f1).collect();
    println!("Mean F1 of all {}: {:.3}", scores.len(), scores.iter().sum::<f64>() / scores.len() as f64);
    assert_eq!(scores.len(), FLOORS.len());
    for ((kind, score), floor) in MotifKind::all().zip(scores).zip(FLOORS) {
        assert!(score >= floor, "{}: {score:.3}", kind.name());
    }
}
