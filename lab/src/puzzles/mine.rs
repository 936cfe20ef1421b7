//! `lab puzzles mine`: three searches, each far costlier than the last, and each of far fewer positions.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use autochess::chess::notation::pgn::Reader;
use autochess::chess::{Game, Piece};
use autochess::engine::{Control, Limits, Query, Score, Searcher, Table};
use autochess::explain::Analyst;
use autochess::puzzle::{Goal, Puzzle, Theme};
use flate2::read::MultiGzDecoder;

use super::record;
use crate::{files, progress};

const SHARD_GAMES: usize = 250;
const TABLE_MEGABYTES: usize = 4;
/// Nothing happens sooner.
const FIRST_PLY: usize = 7;
/// With this many pawns' lead, more than one move wins.
const AMPLE_LEAD: i32 = 3;
/// In centipawns: a score that may be a win, and the rise that a mistake makes in it.
const PROMISING: i32 = 170;
const RISE: i32 = 120;

#[derive(clap::Args)]
pub struct Args {
    /// Gzipped PGN files.
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The folder for the shards, each of which has the puzzles of 250 games.
    #[arg(long)]
    out: PathBuf,
    /// The nodes of the scan, for every position.
    #[arg(long, default_value_t = 300)]
    scan: u64,
    /// The nodes of each step of the trial, for those that promise a win.
    #[arg(long, default_value_t = 3500)]
    trial: u64,
    /// The nodes of each step of the proof, for the puzzles that the trial found.
    #[arg(long, default_value_t = 40_000)]
    proof: u64,
}

struct Miner<'a> {
    args: &'a Args,
    searcher: Searcher,
    table: Table,
}

/// Whether the position after `ply` of `game` may have a win that is new, by the `scores` of the scan.
fn is_promising(game: &Game, scores: &[Option<i32>], ply: usize) -> bool {
    let Some(score) = scores[ply] else { return false };
    let (before, position) = (*game.up_to(ply - 1).position(), *game.up_to(ply).position());
    let has_risen = score >= RISE - scores[ply - 1].unwrap_or(0);
    let is_behind_for_it =
        before.captured_by(game.moves()[ply - 1]).is_none() && position.board().lead(position.turn()) <= 0;
    // The player may have seen further than the scan.
    let was_forcing = game.moves().get(ply).is_some_and(|&mv| {
        position.captured_by(mv).is_some() || position.play(mv).is_some_and(|after| after.is_check())
    });
    let has_paid =
        scores.get(ply + 2).copied().flatten().is_some_and(|later| later >= (score + 200).max(250));
    (score >= PROMISING && (has_risen || is_behind_for_it)) || (was_forcing && has_paid)
}

/// Most wins are a piece that is simply taken, or a mate in one. Only a share of those is worth proving.
fn is_wanted(puzzle: &Puzzle) -> bool {
    let (position, themes) = (puzzle.position(), puzzle.themes());
    let percent = match [Theme::OneMove, Theme::Mate].map(|theme| themes.contains(&theme)) {
        [true, false] => 12,
        [true, true] => 60,
        _ => 100,
    };
    let board = position.board();
    let is_rare = (board.occupied() & !board.pieces(Piece::Pawn)).count() <= 4
        || themes.contains(&Theme::SmotheredMate);
    position.key() % 100 < percent * if is_rare { 3 } else { 1 }
}

impl Miner<'_> {
    /// The score of each position for its side to move. The last is searched first, so that each search finds in the
    /// table what its move led to.
    fn scan(&mut self, whole: &Game) -> Vec<Option<i32>> {
        let (mut game, mut scores) = (whole.clone(), vec![None; whole.moves().len() + 1]);
        for score in scores.iter_mut().skip(FIRST_PLY).rev() {
            if game.position().board().lead(game.position().turn()) < AMPLE_LEAD {
                let mut query = Query::new(&game);
                query.limits = Limits::nodes(self.args.scan);
                let report = self.searcher.search(&query, &self.table, &Control::new(), &mut |_| {});
                *score = report.lines.first().map(|line| match line.score {
                    Score::Centipawns(centipawns) => centipawns,
                    Score::Mate(moves) => 10_000 * moves.signum(),
                });
            }
            game.undo(1);
        }
        scores
    }

    fn find(&mut self, game: &Game, nodes: u64) -> Option<Puzzle> {
        let mut analyst = Analyst::new(&mut self.searcher, &self.table, Limits::nodes(nodes));
        Puzzle::find(game, &mut analyst).filter(|puzzle| puzzle.goal() == Goal::Win)
    }

    fn mine(&mut self, whole: &Game) -> Vec<Puzzle> {
        let (scores, mut puzzles) = (self.scan(whole), Vec::new());
        // One idea can stand for several moves, and the rest of a solution is a puzzle too.
        let mut used = Vec::new();
        for ply in (1..scores.len()).filter(|&ply| is_promising(whole, &scores, ply)) {
            let game = whole.up_to(ply);
            let Some(trial) = self.find(&game, self.args.trial) else { continue };
            let moves = trial.solution().moves;
            if !used.contains(&moves[0]) {
                used.extend(moves);
                puzzles.extend(is_wanted(&trial).then(|| self.find(&game, self.args.proof)).flatten());
            }
        }
        puzzles
    }

    fn mine_file(&mut self, path: &Path) -> Result<()> {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let bar = progress::bar(0, file.metadata()?.len(), "bytes");
        let mut games = Reader::new(MultiGzDecoder::new(bar.wrap_read(file))).flatten().peekable();
        for shard in 0.. {
            if games.peek().is_none() {
                break;
            }
            let batch: Vec<_> = games.by_ref().take(SHARD_GAMES).collect();
            let out = self
                .args
                .out
                .join(format!("{}-{shard:04}.csv", path.file_prefix().unwrap_or_default().display()));
            if !out.exists() {
                self.searcher.clear();
                self.table.clear();
                let puzzles = batch.iter().flat_map(|pgn| self.mine(pgn.game()));
                files::write(
                    &out,
                    puzzles.map(|puzzle| record::write(&puzzle)).collect::<String>().as_bytes(),
                )?;
            }
        }
        Ok(())
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut miner = Miner { args, searcher: Searcher::new(), table: Table::new(TABLE_MEGABYTES) };
    args.games.iter().try_for_each(|path| miner.mine_file(path))
}
