//! The motifs against the themes of Lichess's puzzles.

use autochess::explain::{Line, MotifKind};

use crate::public_sets::data;
use crate::{game, gzip, moves_from};

/// The kinds that come first in `MotifKind`, over which the mean is taken.
const MAIN_MOTIFS: usize = 9;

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
    let mean =
        counts.iter().map(f1).collect::<Vec<_>>()[..MAIN_MOTIFS].iter().sum::<f64>() / MAIN_MOTIFS as f64;
    println!("Mean F1 of the first {MAIN_MOTIFS}: {mean:.3}");
    assert!(mean >= 0.85);
}
