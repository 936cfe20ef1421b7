//! The material that a line wins or gives up.

use super::audience::Audience;
use super::words::{counted, list, side};
use crate::chess::Color;
use crate::explain::effects::EffectKind;
use crate::explain::line::Line;

impl Line {
    /// What a line that ends ahead wins.
    pub(super) fn winnings(&self, audience: Audience) -> String {
        let is_double =
            self.has(EffectKind::Traps) || (self.is_double_attack() && !self.has(EffectKind::Checks));
        let takes_more_than_it_keeps =
            self.plies()[0].gain() > self.material && !self.has(EffectKind::Trades);
        if self.is_uncountable(audience) || (self.material == 1 && is_double) {
            // The defence only puts a greater loss off, and to count would make light of it.
            "wins material".into()
        } else if takes_more_than_it_keeps && self.promoted.is_empty() && self.lost.is_empty() {
            format!("gains {} on balance", counted(&self.won, ""))
        } else {
            self.gain_of(self.start.turn())
        }
    }

    /// Whether pieces go both ways in more moves than are written out, so that the reader could not check the count.
    pub(super) fn is_uncountable(&self, audience: Audience) -> bool {
        self.shown().len() > audience.max(Audience::Club).longest_line()
            && !self.won.is_empty()
            && !self.lost.is_empty()
    }

    /// What a line that ends behind gives up, and what for.
    pub(super) fn cost(&self, audience: Audience) -> String {
        let us = self.start.turn();
        let [taken, given, ..] = self.spoils_of(us);
        let factors = self.compensation.iter().take(audience.ideas().min(2)).map(|factor| factor.as_asset());
        match (self.compensation.is_empty(), self.is_least_loss) {
            _ if given.is_empty() => self.loss_of(us),
            (false, _) if taken.is_empty() => format!("gives up {given} for {}", list(factors)),
            (false, _) => format!("gives up {given} for {taken}, and gets {} in return", list(factors)),
            (true, true) => {
                format!("holds the damage to {given}{}", with(" for ", &taken).unwrap_or_default())
            }
            (true, false) => self.loss_of(us),
        }
    }

    /// What `color` has taken and given, and the new pieces of its own and of the other side.
    fn spoils_of(&self, color: Color) -> [String; 4] {
        let new = |color| {
            let pieces = self.promoted.iter().filter(|new| new.color == color).map(|new| new.piece);
            let mut pieces: Vec<_> = pieces.collect();
            pieces.sort_by_key(|piece| piece.index());
            counted(&pieces, "new ")
        };
        let (taken, given) =
            if color == self.start.turn() { (&self.won, &self.lost) } else { (&self.lost, &self.won) };
        [counted(taken, ""), counted(given, ""), new(color), new(!color)]
    }

    /// "wins a rook for a knight".
    fn gain_of(&self, color: Color) -> String {
        let [taken, given, ours, theirs] = self.spoils_of(color);
        let gains = [with("wins ", &taken), with("gets ", &ours)].into_iter().flatten();
        let but = with(&format!(", though {} gets ", side(!color)), &theirs);
        [Some(list(gains)), with(" for ", &given), but].into_iter().flatten().collect()
    }

    /// "loses a rook for a knight".
    pub(super) fn loss_of(&self, color: Color) -> String {
        let [taken, given, ours, theirs] = self.spoils_of(color);
        let losses = [with("loses ", &given), with(&format!("lets {} get ", side(!color)), &theirs)];
        let returns = list([taken, ours].into_iter().filter(|text| !text.is_empty()));
        [Some(list(losses.into_iter().flatten())), with(" for ", &returns)].into_iter().flatten().collect()
    }
}

fn with(prefix: &str, text: &str) -> Option<String> {
    (!text.is_empty()).then(|| format!("{prefix}{text}"))
}
