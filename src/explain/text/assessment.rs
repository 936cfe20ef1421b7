//! Who is better, and why.

use std::fmt;

use super::audience::Audience;
use super::words::{list, number, paragraph, side};
use crate::chess::{Color, State};
use crate::explain::assessment::{Assessment, Verdict};
use crate::explain::factors::{Factor, FactorKind};

/// In a level position, a factor is told only if it is worth this many centipawns.
const NOTABLE: i32 = 25;

impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.state.is_over() {
            return write!(f, "The game is over: {}.", self.end());
        }
        let standing = self.verdict.clause(self.leader);
        let why = self.reasons().map(|why| format!(": {why}")).unwrap_or_default();
        let structure =
            self.structure.filter(|_| self.audience > Audience::Beginner && self.tactic.is_none());
        let method = self
            .ending
            .as_ref()
            .map(ToString::to_string)
            .or(structure.map(|structure| structure.to_string()));
        f.write_str(&paragraph([Some(format!("{standing}{why}.")), method]))
    }
}

impl Verdict {
    /// "White is a little better", if `leader` is White.
    pub fn clause(self, leader: Option<Color>) -> String {
        match (self, leader.map(side).unwrap_or_default()) {
            (Verdict::Winning, leader) => format!("{leader} is winning"),
            (Verdict::Better, leader) => format!("{leader} is better"),
            (Verdict::SlightlyBetter, leader) => format!("{leader} is a little better"),
            (Verdict::Equal, _) => "The position is about equal".into(),
            (Verdict::Drawn, _) => "The position is a draw".into(),
        }
    }
}

impl Assessment {
    fn end(&self) -> String {
        match self.state {
            State::Checkmate => format!("{} has won by checkmate", self.leader.map(side).unwrap_or_default()),
            State::Stalemate => "it is a draw by stalemate".into(),
            State::FivefoldRepetition => "it is a draw by repetition".into(),
            State::SeventyFiveMoves => "it is a draw by the 75-move rule".into(),
            _ => "it is a draw, as neither side can mate".into(),
        }
    }

    fn reasons(&self) -> Option<String> {
        if let Some(line) = &self.tactic {
            let moves = line.written_out(self.audience);
            match (line.mate.or(line.mated), line.draw) {
                (Some(count), _) => {
                    return Some(format!("there is a mate in {} ({moves})", number(count as usize)));
                }
                (_, Some(draw)) if self.ending.is_none() => {
                    return Some(format!("best play leads to {} ({moves})", draw.phrase()));
                }
                _ => {}
            }
        }
        if self.verdict == Verdict::Drawn
            || self.ending.as_ref().is_some_and(|ending| ending.result.is_some())
        {
            return None;
        }
        let Some(leader) = self.leader else {
            let mut notable = self.factors.iter().filter(|factor| factor.centipawns >= NOTABLE);
            let first = notable.next()?;
            return Some(format!(
                "{}, but {}",
                first.clause(),
                notable.find(|other| other.color != first.color)?.clause()
            ));
        };
        let ours: Vec<_> = self.factors.iter().filter(|factor| factor.color == leader).collect();
        let least = ours.first()?.centipawns / 5;
        let told: Vec<_> = ours
            .into_iter()
            .filter(|factor| factor.centipawns >= least)
            .take(self.audience.ideas())
            .collect();
        let after = self
            .tactic
            .as_ref()
            .map(|line| format!("after {}, ", line.written_out(self.audience)))
            .unwrap_or_default();
        let against = self.factors.iter().find(|factor| {
            factor.color != leader
                && (factor.kind == FactorKind::Material
                    || (factor.centipawns >= NOTABLE.max(2 * least) && self.audience > Audience::Beginner))
        });
        let though = against.map(|factor| format!(", though {}", factor.clause())).unwrap_or_default();
        Some(format!("{after}{}{though}", joined(&told)))
    }
}

/// The factors' clauses, with "White has" said only once.
fn joined(factors: &[&Factor]) -> String {
    let clauses: Vec<_> =
        factors.iter().map(|factor| (factor.clause(), format!("{} has ", side(factor.owner())))).collect();
    let runs = clauses.chunk_by(|a, b| a.0.starts_with(&a.1) && b.0.starts_with(&a.1));
    let run = |run: &[(String, String)]| {
        let rest = run[1..].iter().map(|(clause, subject)| clause[subject.len()..].to_owned());
        let parts: Vec<_> = [run[0].0.clone()].into_iter().chain(rest).collect();
        if parts.len() == 2 && parts[0].contains(" and ") { parts.join(", and ") } else { list(parts) }
    };
    runs.map(run).collect::<Vec<_>>().join(", and ")
}
