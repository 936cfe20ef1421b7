//! One position's entry in the remote cache: its name, and its value, which is not trusted.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::api::Analysis;
use crate::chess::zobrist::scramble;
use crate::chess::{Move, Position};
use crate::engine::{MAX_DEPTH, Score, ScoredLine, bench};
use crate::service::results::Analyses;

const LARGEST_SCORE: u32 = 100_000;
const CHECKSUM_DIGITS: usize = 16;

pub(in crate::service) struct Slot {
    name: String,
    position: Position,
    /// Empty for all moves.
    searchmoves: Vec<Move>,
}

#[derive(Serialize, Deserialize)]
struct StoredAnalysis {
    lines: Vec<StoredLine>,
    depth: u32,
    nodes: u64,
    micros: u32,
    processor_micros: u32,
    multipv: usize,
    threads: usize,
    solved: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredLine {
    score: i32,
    mate: bool,
    moves: Vec<u16>,
}

impl Slot {
    /// Engines that could answer differently share nothing, so the name has the version, the search's
    /// signature and the number of endgame `tables`.
    pub(in crate::service) fn new(
        digest: u64,
        tables: usize,
        position: &Position,
        searchmoves: &[Move],
    ) -> Self {
        let name =
            format!("autochess:{}:{}:{tables}:{digest:016x}", env!("CARGO_PKG_VERSION"), bench::SIGNATURE);
        Self { name, position: *position, searchmoves: searchmoves.into() }
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// A checksum, then JSON.
    pub(super) fn encode(&self, analyses: &[Arc<Analysis>]) -> Vec<u8> {
        let stored: Vec<_> = analyses.iter().map(|analysis| StoredAnalysis::from(&**analysis)).collect();
        let json = serde_json::to_vec(&stored).unwrap_or_default();
        [self.checksum(&json).into_bytes(), json].concat()
    }

    /// The analyses, if the value is whole, was written for this position, and obeys the rules.
    pub(super) fn decode(&self, value: &[u8]) -> Option<Analyses> {
        let (checksum, json) = value.split_at_checked(CHECKSUM_DIGITS)?;
        if checksum != self.checksum(json).as_bytes() {
            return None;
        }
        let stored: Vec<StoredAnalysis> = serde_json::from_slice(json).ok()?;
        stored.into_iter().map(|analysis| self.validate(analysis).map(Arc::new)).collect()
    }

    fn checksum(&self, json: &[u8]) -> String {
        let bytes = self.name.as_bytes().iter().chain(json);
        format!("{:016x}", bytes.fold(self.position.key(), |sum, &byte| scramble(sum ^ u64::from(byte))))
    }

    fn validate(&self, stored: StoredAnalysis) -> Option<Analysis> {
        let StoredAnalysis { lines, depth, nodes, micros, processor_micros, multipv, threads, solved } =
            stored;
        let lines: Vec<_> = lines.iter().map(|line| self.replay(line)).collect::<Option<_>>()?;
        (depth <= MAX_DEPTH && (1..=multipv).contains(&lines.len())).then_some(Analysis {
            lines,
            depth,
            nodes,
            time: Duration::from_micros(micros.into()),
            processor_time: Duration::from_micros(processor_micros.into()),
            multipv,
            threads,
            solved,
            ..Analysis::default()
        })
    }

    fn replay(&self, line: &StoredLine) -> Option<ScoredLine> {
        let moves: Vec<_> = line.moves.iter().map(|&bits| Move::from_bits(bits)).collect::<Option<_>>()?;
        moves.iter().try_fold(self.position, |position, &mv| position.play(mv))?;
        let allowed = self.searchmoves.contains(moves.first()?) || self.searchmoves.is_empty();
        let score = if line.mate { Score::Mate(line.score) } else { Score::Centipawns(line.score) };
        (allowed && line.score.unsigned_abs() <= LARGEST_SCORE).then_some(ScoredLine { score, moves })
    }
}

impl From<&Analysis> for StoredAnalysis {
    fn from(analysis: &Analysis) -> Self {
        let line = |line: &ScoredLine| {
            let (Score::Centipawns(score) | Score::Mate(score)) = line.score;
            let moves = line.moves.iter().map(|mv| mv.bits()).collect();
            StoredLine { score, mate: matches!(line.score, Score::Mate(_)), moves }
        };
        let micros = |time: Duration| time.as_micros().try_into().unwrap_or(u32::MAX);
        Self {
            lines: analysis.lines.iter().map(line).collect(),
            depth: analysis.depth,
            nodes: analysis.nodes,
            micros: micros(analysis.time),
            processor_micros: micros(analysis.processor_time),
            multipv: analysis.multipv,
            threads: analysis.threads,
            solved: analysis.solved,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn analysis_of(moves: &[Move]) -> [Arc<Analysis>; 1] {
        let lines = vec![ScoredLine { score: Score::Mate(-3), moves: moves.to_vec() }];
        [Arc::new(Analysis { lines, depth: 7, multipv: 1, ..Analysis::default() })]
    }

    #[test]
    fn only_a_whole_and_legal_value_of_the_same_position_is_believed() {
        let start = Position::initial();
        let [e4, d4] = ["e2e4", "d2d4"].map(|uci| start.parse_uci(uci).unwrap());
        let slot = Slot::new(1, 0, &start, &[]);
        let value = slot.encode(&analysis_of(&[e4]));
        assert_eq!(slot.decode(&value).unwrap()[0].lines, analysis_of(&[e4])[0].lines);

        for index in 0..value.len() {
            let mut changed = value.clone();
            changed[index] ^= 1;
            assert!(slot.decode(&changed).is_none() && slot.decode(&value[..index]).is_none(), "{index}");
        }
        assert!(Slot::new(2, 0, &start, &[]).decode(&value).is_none());
        assert!(Slot::new(1, 0, &start, &[d4]).decode(&value).is_none());
        assert!(slot.decode(&slot.encode(&analysis_of(&[e4, d4]))).is_none());
        assert!(slot.decode(&slot.encode(&analysis_of(&[]))).is_none());
    }
}
