//! What is going on in a position, a fact to a line.

use std::fmt;

use super::audience::Audience;
use super::words::{list, paragraph, side, the};
use crate::chess::{Color, Square};
use crate::explain::board::replay::placed;
use crate::explain::survey::Survey;

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.score.is_none() {
            return self.assessment.fmt(f);
        }
        let (board, audience) = (self.position.board(), self.audience);
        let named = |squares: &mut dyn Iterator<Item = Square>| list(placed(board, squares).iter().map(the));
        let owned = |square: Square| {
            let one = board.colored_piece_at(square)?;
            Some(format!("{}'s {} on {square}", side(one.color), one.piece.name()))
        };
        let hanging = self.hanging.iter().filter_map(|one| {
            let guard =
                if one.defenders.is_empty() { "has no defender" } else { "is not defended well enough" };
            Some(format!(
                "{} is attacked by {}, and {guard}.",
                owned(one.square)?,
                named(&mut one.attackers.into_iter())
            ))
        });
        let pins = self.pins.iter().filter_map(|pin| {
            let [by, to] = [pin.by, pin.to].map(|square| named(&mut [square].into_iter()));
            Some(format!("{} is pinned to {to} by {by}.", owned(pin.square)?))
        });
        let threat = self.threat.iter().filter_map(|line| {
            Some(format!(
                "{} threatens {}, which {}.",
                side(line.start.turn()),
                line.first_move(),
                line.predicate(audience)?
            ))
        });
        let is_told = self
            .played
            .as_ref()
            .is_some_and(|played| played.bad_move.is_some() || (played.is_best && !played.is_given));
        let best = self.best.iter().filter(|_| !is_told).map(|line| {
            let which =
                line.predicate(audience).map(|predicate| format!(", which {predicate}")).unwrap_or_default();
            let sentence =
                format!("{}'s best move is {}{which}.", side(line.start.turn()), line.first_move());
            paragraph([Some(sentence), line.why_not_take(audience)])
        });
        let turn = self.position.turn();
        let plans = [turn, !turn].into_iter().take(audience.ideas()).filter_map(|color| self.plans_of(color));
        let candidates = self.candidates.iter().map(|candidate| match candidate.probability {
            Some(probability) => {
                format!("{} ({:.0}% of players choose it.)", candidate.explanation, 100.0 * probability)
            }
            None => candidate.explanation.to_string(),
        });
        let lines =
            [self.assessment.to_string()].into_iter().chain(self.played.iter().map(ToString::to_string));
        let facts = hanging.chain(pins.filter(|_| audience > Audience::Beginner));
        f.write_str(
            &lines
                .chain(threat)
                .chain(facts)
                .chain(best)
                .chain(self.known_draw_text())
                .chain(plans)
                .chain(candidates)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}

impl Survey {
    /// Three sentences that lead to the best move: the idea, the piece, and the move. `None` if the game is over.
    pub fn hints(&self) -> Option<[String; 3]> {
        self.best.as_ref().map(|line| line.hints(self.audience))
    }

    /// The sentences about [`known_draw`](Self::known_draw), with the ending's method.
    pub fn known_draw_text(&self) -> Option<String> {
        let draw = self.known_draw.as_ref()?;
        Some(format!("{} reaches a known draw. {}", self.position.san(draw.mv), draw.ending))
    }

    fn plans_of(&self, color: Color) -> Option<String> {
        let plans =
            self.assessment.plans.iter().filter(|plan| plan.color == color).take(self.audience.ideas());
        let aims: Vec<_> = plans.map(|plan| plan.aim()).collect();
        (!aims.is_empty()).then(|| format!("{}'s plan is to {}.", side(color), aims.join(", and to ")))
    }
}
