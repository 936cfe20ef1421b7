//! "But why not take it?"

use super::audience::Audience;
use super::words::{list, number, numbered, side, the};
use crate::chess::{Game, Piece, attacks};
use crate::explain::board::replay::placed;
use crate::explain::effects::EffectKind;
use crate::explain::line::Line;

impl Line {
    /// The sentence that answers "but why not take it?".
    pub(super) fn why_not_take(&self, audience: Audience) -> Option<String> {
        let reply = self
            .obvious_reply
            .as_deref()
            .filter(|reply| audience > Audience::Beginner || reply.moves.len() <= 4)?;
        let plies = reply.plies();
        let (capture, answer) = (plies.first()?, plies.get(1)?);
        let moves = reply.written_out(audience);
        let mut taken = Game::new(reply.start);
        taken.play(capture.mv)?;
        let punishment = Line::new(&taken, &reply.moves[1..])?;
        let Some(offered) = capture.victim().map(|victim| the(&victim)) else {
            let blow = punishment
                .blow()
                .filter(|_| punishment.opens_with_tactic())
                .map(|blow| format!("{} {blow}", numbered(answer)));
            let why = match (reply.mated, blow.or_else(|| punishment.follow_up(audience))) {
                (Some(count), _) => format!("it allows mate in {}", number(count as usize)),
                (None, Some(tactic)) => format!("then {tactic}"),
                (None, None) => format!("that {}", reply.loss_of(capture.color)),
            };
            return Some(format!("{} is no help, because {why} ({moves}).", numbered(capture)));
        };
        if reply.material > 0 && reply.mated.is_none() {
            let factors =
                self.compensation.iter().take(audience.ideas().min(2)).map(|factor| factor.as_asset());
            let payment = Some(list(factors)).filter(|payment| !payment.is_empty() && self.material >= 0)?;
            return Some(format!(
                "If {} takes {offered}, {} gets {payment} for it ({moves}).",
                side(capture.color),
                side(answer.color)
            ));
        }
        let was_pinned = plies.iter().skip(1).step_by(2).take(2).any(|later| {
            later.captured.is_some() && attacks::between(later.from, later.to).contains(capture.from)
        }) && capture.piece != Piece::King;
        let why = match reply.mated {
            Some(count) => format!("it allows mate in {}", number(count as usize)),
            None if was_pinned => {
                format!("{} is pinned", the(&placed(reply.start.board(), [capture.from]).pop()?))
            }
            None => match punishment.blow() {
                Some(blow) => format!("{} {blow}", numbered(answer)),
                None if reply.material == 0 => format!("{} wins it back", side(answer.color)),
                None => format!("it {}", reply.loss_of(capture.color)),
            },
        };
        let what = if reply.has(EffectKind::Recaptures) { "back".into() } else { offered };
        Some(format!("Taking {what} fails, because {why} ({moves})."))
    }
}
