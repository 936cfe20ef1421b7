//! Quick games of the engine against itself. The samples are positions that its searches evaluate,
//! so that the network learns where it will be asked.

use std::sync::Arc;

use autochess::chess::{Bitboard, Game, Piece, Position};
use autochess::engine::eval::Network;
use autochess::engine::{Control, Query, Score, Searcher, Table, has_winning_capture};
use fastrand::Rng;

use super::{Sample, starts};
use crate::teacher::Labeller;

/// A side this far ahead, in centipawns, is winning.
const WINNING: i32 = 220;
/// Shuffling teaches little, so a game ends at this halfmove clock.
const LONGEST_LULL: u32 = 24;
/// How often a side line leaves the game, and how long it runs.
const SIDE_LINE_CHANCE: f32 = 0.3;
const SIDE_LINE_PLIES: usize = 28;

pub struct Player<'a> {
    searcher: Searcher,
    table: Table,
    labeller: Labeller<'a>,
    random: Rng,
    depth: u32,
    keep: f32,
}

impl<'a> Player<'a> {
    /// Searches to `depth`, and keeps the share `keep` of the most useful kind of position.
    pub fn new(network: Arc<Network>, labeller: Labeller<'a>, seed: u64, depth: u32, keep: f32) -> Self {
        let mut searcher = Searcher::with_network(network);
        searcher.evaluated();
        Self { searcher, table: Table::new(1), labeller, random: Rng::with_seed(seed), depth, keep }
    }

    /// Plays one game, adding its samples and those of the side lines that leave it.
    pub fn play(&mut self, samples: &mut Vec<Sample>) {
        let mut position = starts::draw(&mut self.random);
        let random_plies = self.random.usize(..4);
        let loose_plies = random_plies + self.random.usize(6..16);
        // In most games the leader slips now and then, which keeps them close into the ending.
        let handicapped = self.random.u32(..5) > 0;
        let mut lead = 0;
        for ply in 0.. {
            let slips = ply < random_plies || (handicapped && lead > WINNING && self.random.u32(..4) == 0);
            let mut query = Query::new(&Game::new(position));
            (query.limits.depth, query.multipv) = (Some(self.depth), if ply < loose_plies { 3 } else { 1 });
            if slips {
                query.searchmoves.extend(self.random.choice(position.legal_moves()));
            }
            // Every game opens alike, so few of its first positions are kept.
            let novelty = (ply as f32 / 14.0).min(1.0);
            let Some(next) = self.step(&position, &query, novelty / 3.0, samples) else { return };
            (position, lead) = next;
            if lead.abs() > 3 * WINNING && self.random.u32(..12) == 0 {
                return;
            }
            if lead.abs() < 2 * WINNING && self.random.f32() < novelty * SIDE_LINE_CHANCE {
                self.side_line(position, samples);
            }
        }
    }

    /// Plays on from `position` with a glance at a few moves, as the depths of a search tree do.
    ///
    /// A network soon learns a game's pawns and kings by heart, so what counts is the number of
    /// moves played, not of samples, and these moves cost a fifth of the others.
    fn side_line(&mut self, mut position: Position, samples: &mut Vec<Sample>) {
        for _ in 0..SIDE_LINE_PLIES {
            let (board, them) = (position.board(), !position.turn());
            let pieces = board.side(!them) & !board.pieces(Piece::Pawn);
            let attacked: Bitboard =
                pieces.into_iter().filter(|&square| board.attackers(square, them).any()).collect();
            let mut query = Query::new(&Game::new(position));
            query.limits.depth = Some(1);
            query.searchmoves.extend(position.legal_moves().into_iter().filter(|mv| {
                board.side(them).contains(mv.to())
                    || self.random.u32(..if attacked.contains(mv.from()) { 2 } else { 5 }) == 0
            }));
            match self.step(&position, &query, 1.0, samples) {
                Some((next, lead)) if lead.abs() < 3 * WINNING => position = next,
                _ => return,
            }
        }
    }

    /// Searches, and plays one of the best moves found. Returns the new position with its mover's
    /// lead, unless there is little more to be had from this line.
    fn step(
        &mut self,
        position: &Position,
        query: &Query,
        share: f32,
        samples: &mut Vec<Sample>,
    ) -> Option<(Position, i32)> {
        let lines = self.searcher.search(query, &self.table, &Control::new(), &mut |_| {}).lines;
        self.collect(samples, share);
        let centipawns = |score| match score {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(moves) => 2000 * moves.signum(),
        };
        let line = lines.iter().max_by_key(|line| centipawns(line.score) + self.random.i32(0..50))?;
        let next = position.play(line.moves[0])?;
        let lively = next.halfmove_clock() < LONGEST_LULL && !next.board().has_insufficient_material();
        lively.then_some((next, -centipawns(line.score)))
    }

    /// Labels some of what was just evaluated: fewer of the positions that are decided, or about to
    /// change by a capture, since a search seldom turns on their exact value.
    fn collect(&mut self, samples: &mut Vec<Sample>, share: f32) {
        for (position, value) in self.searcher.evaluated().drain(..) {
            let closeness = (800.0 / value.abs().max(800) as f32).powi(2).max(0.1);
            let luck = self.random.f32() / (self.keep * share * closeness);
            if luck < 0.4 || (luck < 1.0 && !has_winning_capture(&position)) {
                samples.push(Sample::new(&position, self.labeller.label(&position)));
            }
        }
    }
}
