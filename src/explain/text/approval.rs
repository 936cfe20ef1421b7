//! Why a move is good.

use std::fmt;

use super::audience::Audience;
use super::criticism::Criticism;
use super::words::{counted, number, paragraph, side, the};
use crate::chess::Color;
use crate::explain::cause::Cause;
use crate::explain::classification::Classification;
use crate::explain::effects::{Effect, EffectKind};
use crate::explain::endings::KnownResult;
use crate::explain::explanation::Explanation;
use crate::explain::line::Line;

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_reply {
            return f.write_str(&self.description());
        }
        let given = self.is_given.then(|| format!("In this line, {}", self.line.text(self.audience)));
        let verdict = match &self.bad_move {
            Some(bad) => Some(Criticism::new(self, bad).text()),
            None => (!self.is_given).then(|| self.approval()),
        };
        f.write_str(&paragraph([given, verdict]))
    }
}

impl Explanation {
    /// What the opponent's move does. Of a bad one it says only that, so that the reader can look for the punishment.
    fn description(&self) -> String {
        let (line, mv) = (&self.line, self.line.first_move());
        let purpose = line.purpose(|_| true, self.audience.max(Audience::Club));
        match self.classification {
            Classification::Forced => self.approval(),
            Classification::Inaccuracy
            | Classification::Mistake
            | Classification::Miss
            | Classification::Blunder => {
                let does = purpose.map(|purpose| format!("{mv} {purpose}, but it")).unwrap_or(mv);
                let is_punished = self
                    .bad_move
                    .as_ref()
                    .is_some_and(|bad| matches!(bad.cause, Cause::AllowsMate | Cause::LosesMaterial));
                format!(
                    "{does} {}.",
                    if is_punished { "is a mistake: look for the answer" } else { "was not the best move" }
                )
            }
            _ if line.wins() => line.text(self.audience),
            _ => self
                .reason()
                .filter(|_| line.material == 0 && line.mated.is_none())
                .or(purpose)
                .map_or_else(|| line.text(self.audience), |reason| format!("{mv} {reason}.")),
        }
    }

    fn approval(&self) -> String {
        let (line, mv, audience) = (&self.line, self.line.first_move(), self.audience);
        if line.mate == Some(1) {
            return line.text(audience);
        }
        let chances =
            if line.start.turn() == Color::White { self.win_percent } else { 100.0 - self.win_percent };
        let verdict = match self.classification {
            Classification::Forced => return format!("{mv} is the only legal move."),
            Classification::Book => "is a book move",
            Classification::Brilliant => "is brilliant",
            Classification::Great => "is the only good move",
            Classification::Best if line.mated.is_some() => "holds out longest",
            Classification::Best => "is the best move",
            _ if self.ending.as_ref().is_some_and(|ending| ending.result == Some(KnownResult::Draw)) => {
                "keeps the draw"
            }
            _ if chances < 25.0 => "is about as good as any",
            Classification::Excellent => "is an excellent move",
            _ => "is a good move",
        };
        let first = match self.reason() {
            Some(reason) if line.mated.is_some() => format!("{mv} {verdict}, though it {reason}."),
            Some(reason) => format!("{mv} {verdict}: it {reason}."),
            None => match line.predicate(audience) {
                Some(predicate) => format!("{mv} {verdict}: it {predicate}."),
                None => format!("{mv} {verdict}{}.", line.in_brackets(audience)),
            },
        };
        paragraph([Some(first), line.why_not_take(audience), self.edge(), self.alternative()])
    }

    /// What the move does, with the move as its subject.
    fn reason(&self) -> Option<String> {
        let (line, audience) = (&self.line, self.audience);
        let offer = self.sacrifice.filter(|_| line.material >= 0).map(|piece| {
            format!(
                "offers {}",
                if piece.square == line.moves[0].to() {
                    format!("the {}", piece.piece.name())
                } else {
                    the(&piece)
                }
            )
        });
        if let Some(result) = line.result(audience) {
            let is_told = result.contains("sacrifices");
            return Some(offer.filter(|_| !is_told).map_or(result.clone(), |offer| {
                if line.is_one_move() {
                    format!("{result} and {offer}")
                } else {
                    format!("{offer}. It {result}")
                }
            }));
        }
        let stops = self
            .prevents
            .as_ref()
            .filter(|prevented| prevented.wins())
            .and_then(|prevented| self.prevention(prevented));
        // One idea is enough beside a threat that has been met.
        let room = if stops.is_some() || offer.is_some() { Audience::Beginner } else { audience };
        let is_defence = |effect: &Effect| stops.is_some() && effect.kind.is_defensive();
        let purpose = line
            .purpose(|effect| !is_defence(effect), room)
            .filter(|_| stops.is_none() || audience > Audience::Beginner);
        let parts: Vec<_> = [offer, stops.clone(), purpose].into_iter().flatten().collect();
        (!parts.is_empty()).then(|| parts.join(if parts[0].contains(',') { ", and " } else { " and " }))
    }

    /// "stops the mate with Qxf7#".
    fn prevention(&self, prevented: &Line) -> Option<String> {
        let (danger, mv) = (*prevented.plies().first()?, prevented.first_move());
        let ply = *self.line.plies().first()?;
        Some(match (prevented.mate, danger.victim()) {
            (Some(1), _) => format!("stops the mate with {mv}"),
            (Some(count), _) => format!("stops a mate in {} that starts with {mv}", number(count as usize)),
            (None, Some(victim)) if victim.square == ply.from => {
                format!("saves the attacked {}", victim.piece.name())
            }
            (None, Some(victim))
                if prevented.moves.len() <= 3
                    && !prevented.won.is_empty()
                    && self.line.has(EffectKind::Protects) =>
            {
                format!("protects {}", the(&victim))
            }
            _ if !prevented.won.is_empty() => format!(
                "stops {}'s threat of {mv}, which would win {}",
                side(danger.color),
                counted(&prevented.won[..1], "")
            ),
            _ => format!("stops {mv}, which would make a new queen"),
        })
    }

    /// What the move's line has over the next best.
    fn edge(&self) -> Option<String> {
        let has_point = self.line.result(self.audience).is_some() && self.line.compensation.is_empty();
        let is_wanted =
            self.audience == Audience::Expert || (self.audience == Audience::Club && self.reason().is_none());
        self.differences
            .iter()
            .find(|one| one.is_in_better_line() && is_wanted && !has_point)
            .map(ToString::to_string)
    }

    /// For a great move: what happens otherwise.
    fn alternative(&self) -> Option<String> {
        let other = self
            .next_best
            .as_ref()
            .filter(|_| self.classification == Classification::Great && self.audience > Audience::Beginner)?;
        let fate = match (other.mated, other.draw) {
            (Some(count), _) => format!("is met by mate in {}", number(count as usize)),
            (_, Some(draw)) => format!("allows {}", draw.phrase()),
            _ if other.material < 0 => other.loss_of(other.start.turn()),
            _ => return None,
        };
        Some(format!("The next best, {}, {fate}{}.", other.first_move(), other.in_brackets(self.audience)))
    }
}
