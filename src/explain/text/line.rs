//! What a line does, with its first move as the subject.

use std::fmt;

use super::audience::Audience;
use super::words::{number, numbered, paragraph, written};
use crate::explain::board::exchange::net_gain;
use crate::explain::board::replay::Ply;
use crate::explain::effects::EffectKind;
use crate::explain::evaluation::rank;
use crate::explain::line::{Draw, Line};

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Audience::default()))
    }
}

impl Line {
    /// What it displays as, pitched to `audience`.
    pub fn text(&self, audience: Audience) -> String {
        let predicate = self.predicate(audience).unwrap_or_else(|| self.standing(audience));
        paragraph([Some(format!("{} {predicate}.", self.first_move())), self.why_not_take(audience)])
    }

    pub(super) fn first_move(&self) -> String {
        self.moves.first().map(|&mv| self.start.san(mv)).unwrap_or_default()
    }

    /// The same with its number, for a move that is not the reader's own.
    pub(super) fn first_numbered(&self) -> String {
        self.plies().first().map(numbered).unwrap_or_default()
    }

    /// The moves, or the first few of many.
    pub(super) fn written_out(&self, audience: Audience) -> String {
        let (plies, most) = (self.shown(), audience.longest_line());
        if plies.len() <= most {
            written(&plies)
        } else {
            format!("{} and so on", written(&plies[..most - 2]))
        }
    }

    /// " (1. Nc7+ Kd7 2. Nxa8)", unless the first move is all there is to see.
    pub(super) fn in_brackets(&self, audience: Audience) -> String {
        if self.is_one_move() { String::new() } else { format!(" ({})", self.written_out(audience)) }
    }

    /// Whether the first move makes the whole point.
    pub(super) fn is_one_move(&self) -> bool {
        self.shown().len() == 1
    }

    /// The plies that are worth writing. Last moves that change nothing in a gain or loss are left off.
    pub(super) fn shown(&self) -> Vec<Ply> {
        let mut plies = self.plies();
        if self.material != 0 && self.draw.is_none() && self.mate.or(self.mated).is_none() {
            let first_is_all = self.lost.is_empty()
                && self.won.as_slice() == plies[0].captured.as_slice()
                && !plies.get(1).is_some_and(|reply| reply.takes_on(plies[0].to));
            let last = plies
                .iter()
                .rposition(|ply| ply.gain() > 0)
                .filter(|_| !first_is_all || !self.promoted.is_empty());
            plies.truncate(last.map_or(1, |last| last + 1));
        }
        plies
    }

    pub(super) fn has(&self, kind: EffectKind) -> bool {
        self.effects.iter().any(|effect| effect.kind == kind)
    }

    /// What the first move does, if there is anything to say.
    pub(super) fn predicate(&self, audience: Audience) -> Option<String> {
        let prepares = || self.next_blow().map(|(next, blow)| format!("prepares {next}, which {blow}"));
        self.result(audience).or_else(|| self.purpose(|_| true, audience)).or_else(prepares)
    }

    /// The mate, draw or change in material that the line ends in, with how it comes about.
    pub(super) fn result(&self, audience: Audience) -> Option<String> {
        let moves = self.in_brackets(audience);
        let result = match (self.mate, self.mated, self.draw) {
            (Some(1), ..) => return Some(format!("is {}", self.mate_pattern().unwrap_or("checkmate"))),
            (Some(count), ..) => format!("mates in {}", number(count as usize)),
            (_, Some(count), _) => {
                return Some(format!("is met by mate in {}{moves}", number(count as usize)));
            }
            (.., Some(Draw::DeadPosition)) => return Some(format!("leads to a dead draw{moves}")),
            (.., Some(draw)) => format!("leads to {}", draw.phrase()),
            _ if self.material < 0 => return Some(format!("{}{moves}", self.cost(audience))),
            _ if self.material == 0 => return None,
            _ if self.is_one_move() && self.promoted.is_empty() => return self.blow(),
            _ => self.winnings(audience),
        };
        let first = self.plies()[0];
        let is_all_in_capture =
            self.mate.is_none() && net_gain(&first.before, first.mv) >= self.material.max(2);
        let blow = self.blow().filter(|_| self.mate.is_none() || self.opens_with_tactic());
        Some(match (blow, self.follow_up(audience).filter(|_| self.draw.is_none() && !is_all_in_capture)) {
            (Some(blow), None) => format!("{blow}, and {result}{moves}"),
            (Some(blow), Some(then))
                if audience > Audience::Beginner
                    && self.plies()[0].is_quiet()
                    && self.has(EffectKind::Attacks) =>
            {
                format!("{blow}, and {result}, because {then}{moves}")
            }
            (_, Some(then)) => format!("{result}, because {then}{moves}"),
            (None, None) => format!("{result}{moves}"),
        })
    }

    /// The rank of its score, for the side that moves first.
    pub(super) fn own_score(&self) -> Option<i64> {
        self.score.map(|score| rank(score.for_white(self.start.turn())))
    }

    /// For a line with nothing else to show: where it leaves the game.
    fn standing(&self, audience: Audience) -> String {
        let Some(first) = self.plies().into_iter().next() else { return String::new() };
        let goes = format!("puts the {} on {}", first.piece.name(), first.to);
        let keeps = match self.own_score() {
            None => return format!("{goes}{}", self.in_brackets(audience)),
            Some(250..) => "keeps a winning position",
            Some(40..) => "keeps the advantage",
            Some(-39..) => "holds the balance",
            Some(_) => "puts up a fight",
        };
        format!("{goes} and {keeps}{}", self.in_brackets(audience))
    }
}

impl Draw {
    pub(super) fn phrase(self) -> &'static str {
        match self {
            Self::Stalemate => "a draw by stalemate",
            Self::DeadPosition => "a draw, as neither side can mate",
            Self::PerpetualCheck => "a draw by perpetual check",
            Self::Repetition => "a draw by repetition",
            Self::FiftyMoves => "a draw by the fifty-move rule",
        }
    }
}
