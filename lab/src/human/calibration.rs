//! `lab human calibration`: fits the corrections for early mates, their threats, and early free pieces.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use autochess::chess::{Move, Position};
use autochess::engine::human::calibration::{
    FREE_PIECE_FADE, MATE_FADE, earliness, free_captures, ignoring_mate, mates,
};
use autochess::engine::human::matrix::softmax;
use autochess::engine::human::{Lookahead, Model, Situation};

use super::games::{self, Example};
use super::regression::{Family, Observation};
use crate::players::profit;

#[derive(clap::Args)]
pub struct Args {
    /// Rated games from which short ones have not been left out.
    #[arg(required = true)]
    pgn: Vec<PathBuf>,
}

/// The plies in which the corrections for mates apply in full.
const PLIES: usize = 2 * MATE_FADE.start as usize;

fn has_mate(position: &Position) -> bool {
    let mut found = false;
    position.for_each_successor(|_, next| found |= next.is_checkmate());
    found
}

/// A quick test that spares the model the positions to which no correction can apply.
fn may_be_corrected(Situation { position, history, .. }: &Situation) -> bool {
    let wins_a_piece = |&mv: &Move| profit(position, mv) >= 2 && !history.is_recapture(mv);
    position.legal_moves().iter().filter(|&&mv| position.captured_by(mv).is_some()).any(wins_a_piece)
        || has_mate(position)
        || position.null_move().and_then(|pass| position.play(pass)).is_some_and(|passed| has_mate(&passed))
}

pub fn run(args: &Args) -> Result<()> {
    let (mut found, mut ignored, mut taken) = (Vec::new(), Vec::new(), Vec::new());
    let mut lookahead = Lookahead::default();
    for path in &args.pgn {
        let games = games::read(path)?;
        for Example { situation, played } in
            games.iter().flat_map(|record| record.examples(false, |ply| ply < PLIES))
        {
            if earliness(&situation, MATE_FADE) < 1.0 || !may_be_corrected(&situation) {
                continue;
            }
            let (sample, logits) = Model::embedded().uncalibrated(&situation, &mut lookahead);
            let (shares, skill) = (softmax(&logits), situation.skill());
            let was_played =
                |moves: &[usize]| moves.iter().any(|&index| sample.candidates[index].mv == played);
            let log_odds = |moves: &[usize]| {
                let share =
                    moves.iter().map(|&index| f64::from(shares[index])).sum::<f64>().clamp(1e-6, 1.0 - 1e-6);
                (share / (1.0 - share)).ln()
            };
            let [mates, losers, captures] =
                [mates, ignoring_mate, free_captures].map(|kind| kind(&situation, &sample));
            let feature = earliness(&situation, FREE_PIECE_FADE) * skill;
            if !mates.is_empty() {
                found.push(Observation::new([1.0, skill], was_played(&mates)));
            } else if (1..shares.len()).contains(&losers.len()) {
                ignored.push(Observation {
                    offset: log_odds(&losers),
                    ..Observation::new([1.0, skill], was_played(&losers))
                });
            } else if !captures.is_empty() && feature > 0.0 {
                taken.push(Observation {
                    offset: log_odds(&captures),
                    ..Observation::new([feature], was_played(&captures))
                });
            }
        }
    }
    let mut out = io::stdout();
    writeln!(out, "EARLY_MATE {:.2?}, from {} positions", Family::Logistic.fit(&found), found.len())?;
    writeln!(out, "IGNORED_THREAT {:.2?}, from {} positions", Family::Logistic.fit(&ignored), ignored.len())?;
    writeln!(out, "FREE_PIECE {:.2?}, from {} positions", Family::Logistic.fit(&taken), taken.len())?;
    Ok(())
}
