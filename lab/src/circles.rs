//! `lab circles`: whether any defence can make play from the tables go round in a circle.
//!
//! The winner gets each position alone, with no history and no clock, so only its own choice of
//! moves can keep it from repeating.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use autochess::chess::{Game, Position, Rules, Setup};
use autochess::engine::{Query, Tablebase};

use crate::endings::won_start;
use crate::players::BuiltIn;
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    /// The winner's pieces, then the defender's, such as KRRvK.
    #[arg(required = true)]
    endings: Vec<String>,
    /// The folder of Syzygy tables.
    #[arg(long)]
    syzygy: PathBuf,
    /// Random starts are followed until this many positions of each ending have been seen.
    #[arg(long, default_value_t = 1000)]
    positions: usize,
}

struct Walk {
    engine: BuiltIn,
    /// By the key of each of the winner's positions: whether it is on the present path.
    on_path: HashMap<u64, bool>,
    most_positions: usize,
    circles: usize,
}

impl Walk {
    /// Follows the winner's move and every defence, up to the next capture or pawn move.
    fn follow(&mut self, position: &Position) -> Result<()> {
        if let Some(&on_path) = self.on_path.get(&position.key()) {
            self.circles += usize::from(on_path);
            return Ok(());
        }
        if self.on_path.len() >= self.most_positions {
            return Ok(());
        }
        self.on_path.insert(position.key(), true);
        let (alone, _) = Setup { halfmove_clock: 0, ..position.into() }.validate(Rules::Standard)?;
        let report = self.engine.search(Query::new(&Game::new(alone)));
        ensure!(report.tablebase.is_some_and(|probe| probe.wdl == 2), "the win is gone in {}", alone.fen());
        let next = alone.play(report.lines[0].moves[0]).context("an illegal move")?;
        for defended in next.legal_moves().into_iter().filter_map(|mv| next.play(mv)) {
            if defended.halfmove_clock() == 2 {
                self.follow(&defended)?;
            }
        }
        self.on_path.insert(position.key(), false);
        Ok(())
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut walk = Walk {
        engine: BuiltIn::new(None),
        on_path: HashMap::new(),
        most_positions: args.positions,
        circles: 0,
    };
    (walk.engine.tablebase, walk.engine.forgetful) = (Some(Arc::new(Tablebase::open(&args.syzygy)?)), true);
    for ending in &args.endings {
        let (mut random, bar) =
            (fastrand::Rng::with_seed(1), progress::bar(0, args.positions as u64, ending));
        while walk.on_path.len() < args.positions {
            let start = won_start(ending, &mut random, &mut walk.engine)?;
            walk.follow(&start)?;
            bar.set_position(walk.on_path.len() as u64);
        }
        bar.finish_and_clear();
        writeln!(io::stdout(), "{ending}: {} circles in {} positions", walk.circles, walk.on_path.len())?;
        (walk.on_path, walk.circles) = Default::default();
    }
    Ok(())
}
